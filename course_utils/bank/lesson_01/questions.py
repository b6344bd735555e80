"""The lesson's questions to click."""

from course_utils.marking.kinds import Answer, Question

QUESTIONS = [
    Question(
        "sign_of_a_residual",
        "A taxi ride is predicted to take 25 minutes and takes 18. What is the residual?",
        [
            Answer(
                "+7: the prediction was too high",
                "The prediction was too high. But the residual is actual minus predicted, and 18 − "
                "25 is negative.",
            ),
            Answer(
                "−7: the prediction was too low",
                "The number is right. But 25 is above 18, so the prediction was too high.",
            ),
            Answer(
                "−7: the prediction was too high",
                "18 − 25 = −7. You would subtract 7 from the prediction to make it right.",
                right=True,
            ),
        ],
        section="The residual",
    ),
    Question(
        "guess_zero_mean_residual",
        "A bakery forecasts its sales for each day of one week. The mean residual is exactly 0. "
        "How good were the forecasts?",
        [
            Answer(
                "Perfect",
                "Perfect forecasts do give 0. The explorer below shows whether other forecasts can "
                "give 0 too.",
            ),
            Answer(
                "Not perfect, but close",
                "That seems reasonable. In the explorer below, look for a week where it is false.",
            ),
            Answer(
                "They could be very bad",
                "Positive and negative residuals cancel: +100 and −100 have a mean of 0. So a "
                "mean of 0 puts no limit on the size of the errors.",
                right=True,
            ),
        ],
        guess=True,
    ),
    Question(
        "guess_big_miss",
        "One forecast is wrong by 2, and another by 2,000. By squared error, how many times "
        "as bad is the second forecast?",
        [
            Answer(
                "A thousand times",
                "That is the ratio of the absolute errors. Square both errors before you divide.",
            ),
            Answer(
                "A million times",
                "2,000² is 4,000,000 and 2² is 4. So the ratio of 1,000 is squared too.",
                right=True,
            ),
            Answer(
                "Four million times",
                "That is 2,000². You must still divide it by the square of the small error.",
            ),
        ],
        guess=True,
    ),
    Question(
        "silent_mismatch",
        "Which of these mistakes gives a wrong score with no warning, even from the "
        "course's `metrics` module?",
        [
            Answer(
                "The array of predictions was sorted, and the actual values were not",
                "Both arrays still look fine, but the predictions are paired with the wrong rows. "
                "Only you can know which rows belong together. Mixed units give no warning either.",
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
