"""The questions to click on the way from a file to a verdict."""

from course_utils.marking.kinds import Answer, Question

QUESTIONS = [
    Question(
        "capstone_choose_metric",
        "For a bike-hire operator, a miss of 20 bikes hardly matters, and one of 200 is far worse than "
        "ten of those. Too many is as bad as too few. Which metric comes closest to that cost?",
        [
            Answer("MAE", "MAE treats ten misses of 20 like one of 200. The operator doesn't."),
            Answer(
                "RMSE",
                "The cost rises faster than the miss, and is the same in both directions.",
                right=True,
            ),
            Answer(
                "MAPE",
                "MAPE would call a miss of 4 bikes in a night hour with 2 rentals a 200% error, "
                "though it costs nothing.",
            ),
            Answer("Pinball loss at 0.8", "That is for when too few is worse than too many."),
        ],
        section="Choose the metric from the cost",
    ),
    Question(
        "capstone_guess_overlap",
        "Can these rows still show that `boosting` has the lower RMSE?",
        [
            Answer(
                "No: overlapping intervals mean that the gap could be luck",
                "That would ignore that both were scored on the same days. Run the next cell.",
            ),
            Answer(
                "Yes: 47.3 is below 51.5, and that settles it",
                "Other days would give other scores. The gap needs an interval of its own.",
            ),
            Answer(
                "Perhaps: it depends on the paired difference",
                "The gap has its own interval, which can be much narrower than either.",
                right=True,
            ),
        ],
        guess=True,
    ),
    Question(
        "capstone_worst_rows",
        "A bike forecast's three largest misses fall on the day after Thanksgiving, when commuters stayed "
        "at home. The counts are right, and large misses are what cost most. What should you do?",
        [
            Answer(
                "Keep it in the score, and give the next model a holiday predictor",
                "The counts are real and the day comes every year. Test the new model on new rows, "
                "since these ones gave you the idea.",
                right=True,
            ),
            Answer(
                "Delete its rows as outliers, since they distort the RMSE of every model",
                "The score would improve and the forecasts wouldn't. The vans still go out that day.",
            ),
            Answer(
                "Make MAE the primary metric, so that it counts for less",
                "The cost chose the metric, and large misses like these are what cost most.",
            ),
        ],
        section="Find the weak segment",
    ),
    Question(
        "capstone_input_too_late",
        "On Saturday, a model forecasts the bikes rented next Thursday at 5 pm. In its test, each "
        "predictor was copied from the records for that hour. Which would you not have had on Saturday?",
        [
            Answer("The day of the year", "A calendar gives that, however far ahead you look."),
            Answer(
                "Whether it is a working day", "Weekends and public holidays are fixed in advance."
            ),
            Answer(
                "The temperature and the rain",
                "The records hold the weather that came. On Saturday you have a forecast of it at best.",
                right=True,
            ),
            Answer(
                "None: the model was trained on earlier days only",
                "That keeps the future out of the training. It can still get in through the predictors.",
            ),
        ],
        section="Could it have been known?",
    ),
    Question(
        "capstone_guess_known_inputs",
        "`boosting` had an RMSE of 47, and the baseline 65. What will `boosting` get now?",
        [
            Answer(
                "About 50: most of its lead stays",
                "It leaned on the leak far more. Run the next cell.",
            ),
            Answer(
                "About 57: half of its lead stays", "It loses more than that. Run the next cell."
            ),
            Answer(
                "About 70: none of its lead stays", "It falls behind a plain average.", right=True
            ),
        ],
        guess=True,
    ),
]
