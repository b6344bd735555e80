"""What lesson 12 teaches, with the exam questions on each skill."""

from course_utils.marking.kinds import Answer, Outcome, Question

_BACKTESTING = Outcome(
    "backtest_forecasts",
    "backtest a forecast against naive baselines, at the horizon at which it will be used",
    sections=["The baseline in time", "How far ahead?", "Seasons"],
    exam=[
        Question(
            "exam_naive_mae_of_four_days",
            "A kiosk sells 20, 26, 23 and 32 newspapers on four days in a row. What is the MAE of the naive "
            "forecast, one day ahead, over the days that have a forecast?",
            [
                Answer("3.75", "This is the MAE of forecasting the mean of the four days."),
                Answer(
                    "4", "This is the mean of the signed errors, in which +6 and −3 partly cancel."
                ),
                Answer("4.5", "This divides by 4, but the first day has no forecast."),
                Answer("6", "The absolute errors are 6, 3 and 9, and their mean is 6.", right=True),
            ],
            section="The baseline in time",
        ),
        Question(
            "exam_horizon_of_use",
            "A factory must order steel 14 days before it uses it. A supplier reports the MAE of its daily "
            "forecasts one day ahead. What should the factory ask for?",
            [
                Answer(
                    "The same MAE, multiplied by 14",
                    "Errors do not grow by any fixed rule, so they must be measured.",
                ),
                Answer(
                    "The MAE 14 days ahead, from one origin",
                    "One origin gives one error, which may be large or small by chance.",
                ),
                Answer(
                    "The MAE 14 days ahead, from many origins",
                    "That repeats the real use, often enough to give a reliable mean.",
                    right=True,
                ),
                Answer(
                    "The MAE on a random 20% of the days in the data",
                    "A random split lets the model learn from days after the origin.",
                ),
            ],
            section="How far ahead?",
        ),
        Question(
            "exam_seasonal_naive_for_july",
            "A hotel's monthly bookings repeat a yearly pattern. At the end of March 2025, what is the "
            "seasonal naive forecast for July 2025?",
            [
                Answer(
                    "The bookings of July 2024",
                    "That is the last known value from the same place in the pattern.",
                    right=True,
                ),
                Answer(
                    "The bookings of March 2025",
                    "That is the plain naive forecast, which ignores the season.",
                ),
                Answer("The bookings of June 2025", "Those are not known at the end of March."),
                Answer("The mean of the last 12 months", "That mean removes the yearly pattern."),
            ],
            section="Seasons",
        ),
        Question(
            "exam_leak_in_a_backtest",
            "A backtest scores forecasts made 5 days ahead. The forecast for day 20 is a mean of three daily "
            "values. Which three days are the most recent that it may use?",
            [
                Answer(
                    "Days 17, 18 and 19", "The origin is day 15, so none of these is known yet."
                ),
                Answer(
                    "Days 15, 16 and 17", "Days 16 and 17 come after the origin, which is day 15."
                ),
                Answer(
                    "Days 13, 14 and 15",
                    "The origin is day 20 − 5 = 15, and its own value is known.",
                    right=True,
                ),
                Answer(
                    "Days 12, 13 and 14",
                    "These are allowed, but the origin's own value, day 15, is known too.",
                ),
            ],
            section="How far ahead?",
        ),
    ],
)

_SCALING = Outcome(
    "read_mase",
    "compute MASE, and say what it does and does not show",
    sections=["One scale for many series"],
    exam=[
        Question(
            "review_mase_below_one",
            "A forecast has a MASE of 0.9 in the test period. Its MAE there is 10% below the MAE of…",
            [
                Answer(
                    "the naive forecast, in the test period",
                    "The naive forecast may have done better or worse there than before.",
                ),
                Answer(
                    "the naive forecast, in the training period",
                    "That is the divisor. To compare in the test period, score both there.",
                    right=True,
                ),
                Answer(
                    "the training mean, in the test period",
                    "MASE's divisor repeats an earlier value. It does not use a mean.",
                ),
                Answer(
                    "the same model, in the training period",
                    "The divisor does not depend on the model.",
                ),
            ],
            section="One scale for many series",
        ),
        Question(
            "exam_compute_mase",
            "A model's MAE is 12 in the test period and 8 in the training period. The naive forecast's MAE "
            "is 10 in the test period and 16 in the training period. What is the model's test MASE?",
            [
                Answer("0.5", "This uses the model's training MAE on top."),
                Answer(
                    "0.75",
                    "The model's test MAE is divided by the naive forecast's training MAE: 12 / 16.",
                    right=True,
                ),
                Answer(
                    "1.2", "This is the relative MAE, whose divisor comes from the test period."
                ),
                Answer("1.5", "This divides by the model's own training MAE."),
            ],
            section="One scale for many series",
        ),
        Question(
            "exam_mase_above_one",
            "In a stormy test month, a model of ferry passengers has a MASE of 1.3. The naive forecast has a "
            "MASE of 2.0 in the same month. What follows?",
            [
                Answer(
                    "The model beat the naive forecast in that month",
                    "Both have the same divisor, so the lower MASE is the lower test MAE.",
                    right=True,
                ),
                Answer(
                    "The model lost to the naive forecast in that month",
                    "A MASE above 1 compares it only with the naive forecast in training.",
                ),
                Answer(
                    "There is a mistake, as the naive forecast's MASE is always 1",
                    "It is 1 in the training period, and can be anything in the test period.",
                ),
                Answer(
                    "The model's forecasts were 30% too high",
                    "MASE uses absolute errors, so it does not show their direction.",
                ),
            ],
            section="One scale for many series",
        ),
        Question(
            "exam_average_over_products",
            "A shop wants one average score for 500 products. Some sell thousands a day. Others sell about "
            "ten, and none on a few days. Which score lets every product count about equally?",
            [
                Answer(
                    "The mean of their MAEs", "The products that sell thousands would dominate it."
                ),
                Answer(
                    "The mean of their RMSEs",
                    "RMSE is in the target's units, so large products would dominate it.",
                ),
                Answer("The mean of their MAPEs", "MAPE is undefined on a day with no sales."),
                Answer(
                    "The mean of their MASEs",
                    "MASE has no units, and a day with no sales does not break it.",
                    right=True,
                ),
            ],
            section="One scale for many series",
        ),
    ],
)

_COUNTS = Outcome(
    "score_counts",
    "choose a score for counts, starting from whether you need the mean, the median or a quantile",
    sections=[
        "Counts that are mostly zero",
        "Poisson deviance",
        "RMSLE and sMAPE",
        "First the summary, then the score",
    ],
    exam=[
        Question(
            "review_rare_breakdowns",
            "A lift has no breakdown in 90% of weeks. Of all constant forecasts of its weekly breakdowns, "
            "which has the lowest MAE?",
            [
                Answer(
                    "0", "That is the median, and it is of no use for planning repairs.", right=True
                ),
                Answer(
                    "The mean", "RMSE and Poisson deviance are lowest at the mean, but MAE is not."
                ),
                Answer(
                    "0.5", "The median is the middle week's count, and not halfway between 0 and 1."
                ),
                Answer("1", "That is 1 too high in 90% of weeks."),
            ],
            section="Counts that are mostly zero",
        ),
        Question(
            "exam_deviance_of_two_errors",
            "A clinic forecasts 2 emergencies and gets 6. A hospital forecasts 200 and gets 204. Which "
            "forecast has the larger Poisson deviance?",
            [
                Answer(
                    "The hospital's, because its counts are so much larger",
                    "Large counts vary more, so an error of 4 is less surprising there.",
                ),
                Answer(
                    "The clinic's, because 4 more is unlikely on a mean of 2",
                    "Deviance measures how unlikely the forecast made the count that happened.",
                    right=True,
                ),
                Answer(
                    "Neither, because both forecasts are 4 too low",
                    "That is true of absolute and squared error, but not of deviance.",
                ),
                Answer(
                    "Neither, because deviance counts only forecasts that are too high",
                    "Deviance penalises errors in both directions.",
                ),
            ],
            section="Poisson deviance",
        ),
        Question(
            "exam_rmsle_for_a_budget",
            "An insurer chooses its model of claim sizes by RMSLE. The sizes vary widely. It adds up "
            "the predictions to set next year's budget. What is the risk?",
            [
                Answer(
                    "The budget will be too large",
                    "Logarithms shrink the largest claims, which lowers the predictions.",
                ),
                Answer(
                    "The budget will be too small",
                    "RMSLE rewards predictions below the mean, so their total is too low.",
                    right=True,
                ),
                Answer(
                    "A claim of 0 makes the score undefined",
                    "RMSLE adds 1 before the logarithm, so 0 is allowed.",
                ),
                Answer(
                    "The largest claims will dominate the score",
                    "That happens with RMSE. Logarithms reduce their influence.",
                ),
            ],
            section="RMSLE and sMAPE",
        ),
        Question(
            "exam_score_for_ambulances",
            "A town wants enough ambulances on 99 nights in 100. Which score should choose its model of "
            "nightly calls?",
            [
                Answer(
                    "Poisson deviance",
                    "Calls are counts, but this score is lowest at the mean, which is often too few.",
                ),
                Answer(
                    "MASE with a season of 7",
                    "This is lowest at the median, which is too few on up to half of the nights.",
                ),
                Answer(
                    "Pinball loss at the 0.99 quantile",
                    "The town needs the 0.99 quantile, and this score is lowest there.",
                    right=True,
                ),
                Answer(
                    "The interval score at a level of 99%",
                    "That scores two edges, at the 0.005 and 0.995 quantiles. The town needs one.",
                ),
            ],
            section="First the summary, then the score",
        ),
    ],
)

OUTCOMES = [_BACKTESTING, _SCALING, _COUNTS]
