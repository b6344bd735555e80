"""The questions to click in lesson 12."""

from course_utils.marking.kinds import Answer, Question

QUESTIONS = [
    Question(
        "guess_week_ahead",
        "The naive forecast repeats the last known value. For bike rentals one day ahead, its MAE "
        "is 17% lower than the MAE of the training mean. How will it compare with the training "
        "mean seven days ahead?",
        [
            Answer(
                "Still better, by about 17%",
                "Its information is now a week old, so its errors are larger.",
            ),
            Answer(
                "Still better, but by less",
                "Its errors grow so much that it loses all of its advantage.",
            ),
            Answer(
                "Worse",
                "Its MAE rises to 962, while the training mean's stays at 828.",
                right=True,
            ),
        ],
        guess=True,
    ),
    Question(
        "baseline_for_the_bakery",
        "A bakery is busy at weekends and quiet on other days. Each Wednesday evening it orders flour "
        "for Saturday. Which of these is the fairest baseline for its forecast of Saturday's sales?",
        [
            Answer(
                "Friday's sales", "They are not known on Wednesday, so no real forecast has them."
            ),
            Answer(
                "Wednesday's sales",
                "That is the last known value, but it ignores the weekend. It is too easy to beat.",
            ),
            Answer(
                "Last Saturday's sales",
                "They are known on Wednesday, and they come from the same day of the week.",
                right=True,
            ),
            Answer(
                "The mean of all days", "It mixes quiet days with busy ones, and is easy to beat."
            ),
        ],
        section="Seasons",
    ),
    Question(
        "guess_mase_of_naive",
        "MASE divides a forecast's test MAE by the seasonal naive forecast's training MAE. What "
        "MASE will the seasonal naive forecast itself get in the test period?",
        [
            Answer("Exactly 0", "That would need every day to equal the same day a week before."),
            Answer(
                "Exactly 1",
                "That is true in the training period, but the test period has other errors.",
            ),
            Answer(
                "It could be above or below 1",
                "The top and the bottom of the fraction come from different periods.",
                right=True,
            ),
        ],
        guess=True,
    ),
    Question(
        "guess_forecast_nothing",
        "We forecast the number of late flights in each hour. Most hours have none. One forecast "
        "is the past mean for that hour of the day, and the other is always 0. Which will have "
        "the lower MAE on new days?",
        [
            Answer(
                "Each hour's mean",
                "It is a little wrong in every quiet hour, and most hours are quiet.",
            ),
            Answer(
                "No flight is ever late",
                "It is exactly right about four times in five, and MAE rewards that.",
                right=True,
            ),
            Answer(
                "They will be about equal",
                "The difference is large: one MAE is over 40% lower than the other.",
            ),
        ],
        guess=True,
    ),
    Question(
        "score_for_spare_parts",
        "A spare part sells on about one day in ten. Its daily forecasts are added up to plan a "
        "year's production. Which score should choose the model?",
        [
            Answer(
                "MAE", "It is lowest at the median, which is 0, so the plan would be to make none."
            ),
            Answer("MASE", "That is MAE divided by a constant, so it also prefers forecasting 0."),
            Answer("MAPE", "It divides by the actual value, which is 0 on nine days in ten."),
            Answer("RMSE", "It is lowest at the mean, and means add up to the total.", right=True),
        ],
        section="Counts that are mostly zero",
    ),
    Question(
        "rmsle_winner_runs_short",
        "A model is trained to minimise RMSLE on daily sales that vary widely. Over a year, its "
        "forecasts will probably add up to…",
        [
            Answer(
                "less than was sold",
                "It aims at the mean of the logarithms. Converted back, that is less than the mean.",
                right=True,
            ),
            Answer(
                "about what was sold",
                "That needs the mean of the sales, and not of their logarithms.",
            ),
            Answer(
                "more than was sold",
                "It is true that 50 too low costs more than 50 too high. But the logarithm shrinks the "
                "largest values, so the model aims below the mean.",
            ),
        ],
        section="RMSLE and sMAPE",
    ),
    Question(
        "summary_for_the_ward",
        "A hospital wants enough beds ready on 19 nights out of 20. What should it forecast, and "
        "how should it score the forecasts?",
        [
            Answer(
                "The mean, by Poisson deviance",
                "Patients are counts, but the mean is not enough: many nights are above it.",
            ),
            Answer("The median, by MASE", "The median is too low on up to half of the nights."),
            Answer(
                "The 0.95 quantile, by pinball loss",
                "Enough on 19 nights in 20 is the 0.95 quantile, and pinball loss is lowest there.",
                right=True,
            ),
            Answer(
                "The 0.95 quantile, by RMSE",
                "RMSE would prefer another model that forecasts the mean.",
            ),
        ],
        section="First the summary, then the score",
    ),
]
