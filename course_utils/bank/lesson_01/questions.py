"""The lesson's questions to click."""

from course_utils.marking.kinds import Answer, Question

QUESTIONS = [
    Question(
        "sign_of_a_residual",
        "A taxi ride is predicted to take 25 minutes and takes 18. What is the residual?",
        [
            Answer("+7: the prediction was too high", "It was too high, but 18 − 25 is negative."),
            Answer("−7: the prediction was too low", "The number is right, but 25 is above 18."),
            Answer(
                "−7: the prediction was too high",
                "18 − 25 = −7. You would take 7 off the prediction to make it right.",
                right=True,
            ),
        ],
        section="The residual",
    ),
    Question(
        "guess_zero_mean_residual",
        "Next week, the mean residual comes out as exactly 0. How good were the forecasts?",
        [
            Answer("Perfect", "Perfect forecasts do give 0. See below whether anything else does."),
            Answer("Close, at least", "It seems that they must be. Try to break that below."),
            Answer(
                "They could be terrible",
                "A mean of 0 puts no limit on the misses. See how bad you can make them below.",
                right=True,
            ),
        ],
        guess=True,
    ),
    Question(
        "guess_big_miss",
        "One forecast misses by 2 and another by 2,000. By squared error, how many times worse is "
        "the second?",
        [
            Answer("A thousand times", "That is the ratio before squaring. Run the next cell."),
            Answer("A million times", "The ratio of 1,000 gets squared too.", right=True),
            Answer(
                "Four million times", "That is 2,000², but the small miss gets squared as well."
            ),
        ],
        guess=True,
    ),
    Question(
        "silent_mismatch",
        "Which of these slips gives a wrong score with no error message, even from the "
        "course's `metrics` module?",
        [
            Answer(
                "The array of predictions was sorted, and the actual values were not",
                "Both arrays still look fine, but each prediction meets the wrong row. Only you can "
                "know that the rows belong together. Mixed units are just as silent.",
                right=True,
            ),
            Answer(
                "One prediction is missing, stored as NaN (“not a number”)",
                "`metrics` stops and names the row. Plain NumPy would return `nan`.",
            ),
            Answer(
                "There are five actual values and four predictions",
                "`metrics` stops and gives both lengths.",
            ),
        ],
        section="Before any metric",
    ),
]
