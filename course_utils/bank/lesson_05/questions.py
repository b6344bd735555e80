"""The questions to click in lesson 05."""

from course_utils.marking.kinds import Answer, Question

QUESTIONS = [
    Question(
        "guess_r2_of_point_eight",
        "A model has an R² of 0.80. The baseline always predicts the mean. How large is the "
        "model's RMSE, compared with the baseline's RMSE?",
        [
            Answer(
                "A fifth as large", "The squared error is a fifth as large, but the RMSE is not."
            ),
            Answer(
                "Nearly half as large",
                "R² compares squared errors, and the square root of a fifth is nearly a half.",
                right=True,
            ),
            Answer(
                "Four fifths as large",
                "The 0.80 is the share of squared error that the model removes, not the share that remains.",
            ),
        ],
        guess=True,
    ),
    Question(
        "guess_r2_in_another_orchard",
        "A model of apple harvests has an R² of 0.80 on one farm. On a second farm, the harvests "
        "have half the standard deviation, and the model's errors are exactly the same. What "
        "happens to R²?",
        [
            Answer(
                "It stays at 0.80", "The RMSE stays the same, but the baseline's errors change."
            ),
            Answer(
                "It rises to 0.95",
                "Similar trees make the baseline better, and the model is no better than before.",
            ),
            Answer(
                "It halves, to 0.40",
                "It does fall. But errors that are half as large have squares that are a quarter as large.",
            ),
            Answer(
                "It drops to 0.20",
                "The baseline's squared error falls to a quarter, and the model's stays the same.",
                right=True,
            ),
        ],
        guess=True,
    ),
    Question(
        "guess_thirty_noise_columns",
        "A least-squares model with four features is fitted to 50 rows, and its training R² is "
        "about 0.8. We add 30 columns of noise (random numbers), and fit the model again. What "
        "happens to the training R²?",
        [
            Answer(
                "It rises above 0.9",
                "With only 50 rows, even noise matches some of the residuals by chance.",
                right=True,
            ),
            Answer(
                "It stays at about 0.8",
                "The fit does not know that the columns are noise, so it uses them too.",
            ),
            Answer("It falls below 0.5", "Test R² does fall that far, but training R² does not."),
        ],
        guess=True,
    ),
    Question(
        "r2_gap_first_step",
        "A colleague's model has 60 features and 90 training rows. Its R² is 0.93 on those rows "
        "and −0.15 on the test rows. What is the most promising next step?",
        [
            Answer(
                "Add more features, to make the model fit better",
                "That would raise the training score, but the problem is the test score.",
            ),
            Answer(
                "Fix the scoring code, since R² cannot be negative",
                "R² can be negative. Here the model's squared error is 15% larger than the "
                "baseline's squared error.",
            ),
            Answer(
                "Try a simpler model, and score it on unseen rows",
                "With so few rows for each feature, the model is probably overfitting.",
                right=True,
            ),
            Answer(
                "Report adjusted R², which corrects for the difference",
                "Adjusted R² is 0.79 here. It uses only the training rows, so it cannot show the problem.",
            ),
        ],
        section="When test R² is low",
    ),
    Question(
        "guess_negative_test_r2",
        "Four test trees gave 10, 11, 12 and 13 kg. A model is 2 kg too low on each, so its test "
        "R² is −2.2. Would it have been better to predict the training mean, 5 kg, for every "
        "tree?",
        [
            Answer(
                "Yes: a negative R² means worse than the mean",
                "There are two means here: the training mean and the test mean. R² uses only one of them.",
            ),
            Answer(
                "No: that would have been far worse",
                "Predicting 5 kg gives errors of 5 to 8 kg, and the model's errors are 2 kg.",
                right=True,
            ),
            Answer(
                "It would have made little difference",
                "Compare 5 kg with each of the four harvests. The model's errors are only 2 kg.",
            ),
        ],
        guess=True,
    ),
    Question(
        "what_r2_supports",
        "On the same test rows, model A has an R² of 0.90 and model B has 0.80. Which must be true?",
        [
            Answer(
                "A's MSE is half of B's",
                "They have the same baseline. A's squared error is 10% of the baseline's, and B's is 20%.",
                right=True,
            ),
            Answer(
                "A's MAE is lower than B's",
                "It may be, but R² follows squared error. MAE can rank two models the other way.",
            ),
            Answer(
                "A's RMSE is 10% lower than B's",
                "The RMSEs are in the ratio √(0.10 / 0.20), so A's is 29% lower.",
            ),
            Answer(
                "A is closer than B on most rows",
                "B could be closer on nearly every row, and still have a lower R² because of "
                "one large error.",
            ),
        ],
        section="What R² compares",
    ),
]
