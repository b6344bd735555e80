"""What lesson 03 teaches, and the exam questions that test it."""

from course_utils.marking.kinds import Answer, Outcome, Question

_CONSTANT = "The best constant"
_PULLS = "How each row pulls on the prediction"
_SLOPE = "The slope of the MAE"
_VARIANCE = "Variance and standard deviation"
_FEATURES = "Models with features"
_TWO_ANSWERS = "Two right answers"
_TRAINING = "Training and scoring"

_BEST_CONSTANT_EXAM = [
    Question(
        "exam_repair_days_constant",
        "Five repairs took 1, 2, 4, 5 and 18 days. Which constant prediction has the lowest MAE on "
        "these repairs?",
        [
            Answer("6 days", "That is the mean, which has the lowest MSE."),
            Answer("4 days", "The median has two repairs on each side.", right=True),
            Answer("9.5 days", "That is halfway between the extremes, and above four repairs."),
            Answer("3 days", "That is the mean without the 18. Three repairs are above it."),
        ],
        section=_CONSTANT,
    ),
    Question(
        "exam_top_salary_rises",
        "A firm has nine employees. The highest salary rises by 90 thousand, and the others stay the "
        "same. How do the best constant predictions of salary change?",
        [
            Answer(
                "Both rise by 10 thousand",
                "The middle salary is unchanged, so the best constant by MAE is unchanged.",
            ),
            Answer(
                "By MAE it rises by 10 thousand; by MSE it does not change",
                "The losses are exchanged. Squared loss finds the mean, which follows the total.",
            ),
            Answer(
                "By MSE it rises by 90 thousand; by MAE it rises only a little",
                "The mean rises by 90 / 9, and the median does not change at all.",
            ),
            Answer(
                "By MSE it rises by 10 thousand; by MAE it stays",
                "The mean rises by 90 / 9. The middle salary is the same as before.",
                right=True,
            ),
        ],
        section=_PULLS,
    ),
    Question(
        "exam_four_parcels_flat",
        "Four parcels weigh 2, 3, 7 and 20 kg. Which constant predictions have the lowest possible "
        "MAE on these parcels?",
        [
            Answer(
                "Every value from 3 to 7 kg",
                "Each of these values has at most half of the parcels on each side.",
                right=True,
            ),
            Answer("Only 5 kg", "5 is one best value, but 4 and 6 have the same MAE."),
            Answer("Only 8 kg", "8 is the mean. Three parcels are below it, so 7 has a lower MAE."),
            Answer("Only 3 kg and 7 kg", "The MAE curve is flat between these two values."),
        ],
        section=_SLOPE,
    ),
    Question(
        "exam_raise_the_constant",
        "A constant prediction is above 7 of 10 actual values, and below the other 3. You raise it "
        "by 1, and it passes no actual value. What happens to the MAE?",
        [
            Answer("It rises by 0.7", "Seven errors grow by 1, but three errors also shrink by 1."),
            Answer("It falls by 0.4", "The prediction moves away from most values, so MAE rises."),
            Answer(
                "It rises by 0.4",
                "Seven errors grow by 1 and three shrink by 1, so MAE changes by (7 − 3) / 10.",
                right=True,
            ),
            Answer(
                "It depends on the distances",
                "Each absolute error changes by exactly 1, whether the value is near or far.",
            ),
        ],
        section=_SLOPE,
    ),
]

_VARIANCE_EXAM = [
    Question(
        "exam_temperature_constant_mse",
        "Some temperatures have mean 12 and variance 9. A model always predicts 16. What is its MSE "
        "on these temperatures?",
        [
            Answer("13", "That adds the size of the bias, 4. The bias must be squared."),
            Answer("16", "That is only the squared bias. The variance must be added."),
            Answer("25", "The squared bias is 4² = 16, and 16 + 9 = 25.", right=True),
            Answer("97", "That squares the variance, which is already in squared units."),
        ],
        section=_VARIANCE,
    ),
    Question(
        "exam_rmse_of_the_mean",
        "The heights of some trees have a standard deviation of 4 m. A model predicts the mean "
        "height for every tree. What is its RMSE on these trees?",
        [
            Answer("0 m", "The bias is 0, but the individual errors are not."),
            Answer("2 m", "The standard deviation is already a square root. Do not take another."),
            Answer("16 m", "16 is the variance, which is this model's MSE in square metres."),
            Answer(
                "4 m",
                "The MSE of the mean is the variance, so its RMSE is the standard deviation.",
                right=True,
            ),
        ],
        section=_VARIANCE,
    ),
    Question(
        "exam_lowest_mse_left",
        "A constant prediction of daily sales has an MSE of 100 and a bias (mean residual) of 6. What "
        "is the lowest MSE that any constant can have on the same days?",
        [
            Answer("64", "Removing the bias removes 6² = 36. The variance remains.", right=True),
            Answer("94", "The bias adds its square to the MSE, not its size."),
            Answer("36", "That is the part that can be removed. The rest remains."),
            Answer("0", "The sales differ from day to day, and no constant can remove that."),
        ],
        section=_VARIANCE,
    ),
    Question(
        "exam_two_constants_same_bias",
        "Journey times have a mean of 30 minutes and a long tail of slow journeys. One sign always "
        "says 25 minutes, and another always says 35. Which sign has the lower MSE?",
        [
            Answer(
                "35, because it is closer to the slow journeys",
                "The slow journeys are already included in the mean. Both signs are 5 from it.",
            ),
            Answer(
                "Neither, because their squared biases are equal",
                "Each MSE is 5² plus the same variance, whatever the shape of the data.",
                right=True,
            ),
            Answer(
                "25, because most journeys are below the mean",
                "The number of journeys on each side matters for MAE, but not for MSE.",
            ),
            Answer(
                "It depends on how large the variance is",
                "The same variance is added to both scores, so it cannot decide between them.",
            ),
        ],
        section=_VARIANCE,
    ),
]

_CHOICE_OF_LOSS_EXAM = [
    Question(
        "review_totals",
        "Most insurance payments are small, and a few are very large. A model is trained to minimise "
        "MAE, and its predictions are added up to set a budget. What will the budget probably be?",
        [
            Answer("About right", "A right total needs the mean, which squared loss aims at."),
            Answer("Too high", "Under absolute loss, a large payment pulls no harder than others."),
            Answer(
                "Too low",
                "MAE aims at the median. With a few very large values, that is below the mean.",
                right=True,
            ),
            Answer(
                "Too high or too low, with equal chance",
                "That describes each single prediction. In the total, the large payments decide.",
            ),
        ],
        section=_TWO_ANSWERS,
    ),
    Question(
        "exam_half_of_the_rides",
        "A taxi app wants half of its rides to be faster than predicted, and half to be slower. A few "
        "rides are extremely slow. How should its model be trained?",
        [
            Answer(
                "With absolute loss",
                "Absolute loss aims at the conditional median, which has half on each side.",
                right=True,
            ),
            Answer(
                "With squared loss",
                "The slow rides pull the mean up, so more than half would be faster.",
            ),
            Answer(
                "With squared loss, and then scored by MAE",
                "Scoring does not change the predictions. They still aim at the mean.",
            ),
            Answer("With either loss", "On skewed data, the mean and the median are different."),
        ],
        section=_TWO_ANSWERS,
    ),
    Question(
        "exam_dashboard_metric_changed",
        "A model of rents was trained with absolute loss. The team's report now shows RMSE in place of "
        "MAE, and nothing else changes. What happens to the predictions?",
        [
            Answer("They move to the mean rent", "That would need new training with squared loss."),
            Answer("They all rise", "RMSE is never below MAE, but a score is not a prediction."),
            Answer(
                "They stay the same",
                "The loss decided the predictions during training. A metric only scores them.",
                right=True,
            ),
            Answer(
                "They become more sensitive to outliers",
                "The reported score becomes more sensitive, but the model is unchanged.",
            ),
        ],
        section=_TRAINING,
    ),
    Question(
        "exam_weekend_orders",
        "Three weekend orders were 10, 20 and 90 dollars. Three weekday orders were 5, 10 and 15 "
        "dollars. A model learns one prediction for weekends and one for weekdays, with squared loss. "
        "What does it predict for a weekend order?",
        [
            Answer("20 dollars", "That is the weekend median, which absolute loss would find."),
            Answer("25 dollars", "That is the mean of all six orders. It ignores the feature."),
            Answer("50 dollars", "That is halfway between the extremes. The 20 also counts."),
            Answer(
                "40 dollars",
                "Squared loss finds the conditional mean: (10 + 20 + 90) / 3.",
                right=True,
            ),
        ],
        section=_FEATURES,
    ),
]

OUTCOMES = [
    Outcome(
        "best_constant_for_a_loss",
        "find the best constant prediction under squared or absolute loss, and explain why it is best",
        sections=[_CONSTANT, _PULLS, _SLOPE, "Optional: absolute loss, proved"],
        exam=_BEST_CONSTANT_EXAM,
    ),
    Outcome(
        "squared_bias_plus_variance",
        "use variance and bias to calculate the MSE of a constant prediction",
        sections=[_VARIANCE, "Optional: squared loss, proved"],
        exam=_VARIANCE_EXAM,
    ),
    Outcome(
        "loss_for_the_question",
        "choose the loss function that trains a model to predict what you need",
        sections=[_FEATURES, _TWO_ANSWERS, _TRAINING],
        exam=_CHOICE_OF_LOSS_EXAM,
    ),
]
