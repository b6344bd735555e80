"""The lesson's questions to click."""

from course_utils.marking.kinds import Answer, Question

QUESTIONS = [
    Question(
        "guess_beat_the_mean",
        "The manager puts up 20, the mean of the five waits. Can any other number score better on "
        "those five?",
        [
            Answer(
                "No, neither by MSE nor by MAE",
                "The mean does make the residuals cancel. See below whether that is enough for both.",
            ),
            Answer(
                "Yes by MAE, but not by MSE",
                "The two metrics are lowest in different places. Find them below.",
                right=True,
            ),
            Answer(
                "Yes by MSE, but not by MAE",
                "One of the two can be beaten. Find out below which it is.",
            ),
            Answer(
                "Yes, both by MSE and by MAE",
                "20 is well above most of the waits, but the long one counts too. Try it below.",
            ),
        ],
        guess=True,
    ),
    Question(
        "mistyped_longest_wait",
        "For waits of 8, 12, 15, 21 and 44 minutes, the best constant prediction is 20 by MSE and "
        "15 by MAE. The 44 is then mistyped as 444. What happens to the best constant?",
        [
            Answer(
                "By MSE it jumps to 100, and by MAE it stays at 15",
                "The extra 400 minutes raise the mean by 400 / 5. The head count has not changed, so "
                "the median stays, although the MAE there is now much worse.",
                right=True,
            ),
            Answer(
                "By MSE it jumps to 100, and by MAE it rises a little",
                "The MAE itself rises. But that row was already above 15, and pulls no harder now.",
            ),
            Answer(
                "Neither moves, because four rows outvote one",
                "Only absolute loss takes a vote. Under squared loss, a far row pulls harder.",
            ),
        ],
        section="A tug of war",
    ),
    Question(
        "guess_zero_slope",
        "For waits of 1, 1 and 2, where is the slope of the MAE equal to zero?",
        [
            Answer(
                "At 1, the median",
                "The MAE is lowest there. But is the curve level? Look at each side of 1 below.",
            ),
            Answer("At 4/3, the mean", "That is where the MSE is level. Run the next cell."),
            Answer(
                "From 1 to 2",
                "In that range two rows pull down and only one pulls up. Run the next cell.",
            ),
            Answer(
                "Nowhere",
                "The curve goes straight from falling to rising. Yet there is a best c.",
                right=True,
            ),
        ],
        guess=True,
    ),
    Question(
        "guess_share_below_the_mean",
        "Most waits are short, and a few are very long. A model is trained on squared loss, and does "
        "as well as any could. How many customers wait less than it predicts?",
        [
            Answer(
                "Fewer than half",
                "That would need predictions on the low side. Which way do the long waits pull?",
            ),
            Answer("Half", "That is what absolute loss aims for. Raise the skew below and count."),
            Answer(
                "More than half",
                "A few large positive residuals balance many small negative ones. Count them below.",
                right=True,
            ),
        ],
        guess=True,
    ),
    Question(
        "forecast_for_a_total",
        "An insurer will add up a model's predictions for 10,000 policies, to budget for next year's "
        "claims. Nine in ten policies claim nothing. Which loss should train the model?",
        [
            Answer(
                "Absolute loss, because the large claims are outliers",
                "The large claims are real, and must be paid. Wherever most policies claim nothing, "
                "the median is 0, and so is the budget.",
            ),
            Answer(
                "Squared loss, because the budget needs means",
                "The mean of a total is the total of the means. Medians don't add up like that: here "
                "they would be 0 for nearly every policy.",
                right=True,
            ),
            Answer(
                "Either, because the misses cancel over so many policies",
                "Misses from the mean cancel. Misses from a median of 0 all go the same way.",
            ),
        ],
        section="Two right answers",
    ),
    Question(
        "guess_report_mae",
        "A model of flight delays was trained on squared loss. You decide to report its MAE instead "
        "of its RMSE. What does it aim to predict now?",
        [
            Answer("The mean delay", "Scoring a model does not alter it.", right=True),
            Answer(
                "The median delay",
                "The median would score better on MAE. But has anything changed the predictions?",
            ),
            Answer(
                "Something in between",
                "That would take training on a blend of the losses. Has there been any more training?",
            ),
        ],
        guess=True,
    ),
]
