"""The lesson's questions to click."""

from course_utils.marking.kinds import Answer, Question

QUESTIONS = [
    Question(
        "guess_beat_the_mean",
        "Five customers waited 8, 12, 15, 21 and 44 minutes. A manager predicts the mean, 20, for "
        "all five. Can any other constant prediction score better on those waits?",
        [
            Answer(
                "No, neither by MSE nor by MAE",
                "The residuals from the mean do add up to zero. The curves below show whether that "
                "is enough for both metrics.",
            ),
            Answer(
                "Yes by MAE, but not by MSE",
                "MSE is lowest at the mean, 20. But MAE is lowest at the middle wait, 15.",
                right=True,
            ),
            Answer(
                "Yes by MSE, but not by MAE",
                "Another number is better by one of the metrics. The curves below show which.",
            ),
            Answer(
                "Yes, both by MSE and by MAE",
                "20 is above most of the waits, but the long wait counts too. See the curves below.",
            ),
        ],
        guess=True,
    ),
    Question(
        "mistyped_longest_wait",
        "For waits of 8, 12, 15, 21 and 44 minutes, the best constant prediction is 20 by MSE and "
        "15 by MAE. Someone then types 444 in place of 44. What happens to the best constant?",
        [
            Answer(
                "By MSE it jumps to 100, and by MAE it stays at 15",
                "The extra 400 minutes raise the mean by 400 / 5. There are still two waits on each "
                "side of 15, so the median stays at 15, although its MAE is now much higher.",
                right=True,
            ),
            Answer(
                "By MSE it jumps to 100, and by MAE it rises a little",
                "The MAE itself rises, but the best constant does not. That wait was already above "
                "15, and under absolute loss it pulls no harder now.",
            ),
            Answer(
                "Neither changes, because four of the five waits are unchanged",
                "That is true only under absolute loss, where all rows pull equally. Under squared "
                "loss, a more distant row pulls harder.",
            ),
        ],
        section="How each row pulls on the prediction",
    ),
    Question(
        "guess_zero_slope",
        "You predict one constant, c, for waits of 1, 1 and 2 minutes. At which c is the slope of "
        "the MAE curve equal to zero?",
        [
            Answer(
                "At 1, the median",
                "The MAE is lowest there. But is the curve flat? Look at each side of 1 below.",
            ),
            Answer(
                "At 4/3, the mean",
                "That is where the slope of the MSE is zero. The slopes of the MAE are shown below.",
            ),
            Answer(
                "From 1 to 2",
                "In that range, two rows pull c down and only one row pulls it up.",
            ),
            Answer(
                "Nowhere",
                "The curve changes directly from falling to rising. But there is still a best c.",
                right=True,
            ),
        ],
        guess=True,
    ),
    Question(
        "guess_share_below_the_mean",
        "At a pharmacy, most waits are short, and a few are very long. A model of the waits is "
        "trained with squared loss, and reaches the lowest possible loss. How many customers wait "
        "less than the model predicts?",
        [
            Answer(
                "Fewer than half",
                "That would need predictions below the median. Which way do the long waits pull?",
            ),
            Answer(
                "Half",
                "That is what absolute loss aims at. In the explorer, increase the skew and count.",
            ),
            Answer(
                "More than half",
                "The model predicts the mean, and the few long waits pull the mean above most of "
                "the waits.",
                right=True,
            ),
        ],
        guess=True,
    ),
    Question(
        "forecast_for_a_total",
        "A model predicts how much an insurance company will pay to each of 10,000 customers. The "
        "company adds up the predictions to plan its budget. Nine customers in ten are paid "
        "nothing. Which loss should train the model?",
        [
            Answer(
                "Absolute loss, because the large payments are outliers",
                "The large payments are real, and the budget must cover them. In any group where "
                "most customers are paid nothing, the median is 0. So the budget would be near 0.",
            ),
            Answer(
                "Squared loss, because the budget needs means",
                "Means add up to about the real total, but medians do not. Here the median would "
                "be 0 for nearly every customer.",
                right=True,
            ),
            Answer(
                "Either, because the errors cancel over so many customers",
                "Residuals from the mean cancel. Residuals from a median of 0 are never negative "
                "here, so they cannot cancel.",
            ),
        ],
        section="Two right answers",
    ),
    Question(
        "guess_report_mae",
        "A model of flight delays was trained with squared loss. You decide to report its MAE "
        "instead of its RMSE. What does the model aim to predict now?",
        [
            Answer("The mean delay", "Scoring a model does not change the model.", right=True),
            Answer(
                "The median delay",
                "The median would have a lower MAE. But has anything changed the predictions?",
            ),
            Answer(
                "Something between the two",
                "That would need training with another loss. Has the model been trained again?",
            ),
        ],
        guess=True,
    ),
]
