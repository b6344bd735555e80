"""The questions to click on the way from a file to a verdict."""

from course_utils.marking.kinds import Answer, Question

QUESTIONS = [
    Question(
        "capstone_choose_metric",
        "For a company that rents out bikes, an error of 20 bikes hardly matters. One error of 200 is "
        "far worse than ten errors of 20. Too many is as bad as too few. Which metric comes closest "
        "to that cost?",
        [
            Answer("MAE", "MAE counts ten errors of 20 the same as one error of 200."),
            Answer(
                "RMSE",
                "The cost rises faster than the error, and is the same in both directions.",
                right=True,
            ),
            Answer(
                "MAPE",
                "In a night hour with 2 rentals, an error of 4 bikes is 200%, but it costs almost nothing.",
            ),
            Answer(
                "Pinball loss at 0.8",
                "That is for an asymmetric cost, where too few is worse than too many.",
            ),
        ],
        section="Choose the metric from the cost",
    ),
    Question(
        "capstone_guess_overlap",
        "On the same rows, the model `boosting` has an RMSE of 47.3, and the model `forest` has "
        "51.5. Their confidence intervals overlap a lot. Could these rows still show that "
        "`boosting` is really better?",
        [
            Answer(
                "No: overlapping intervals mean that the difference could be chance",
                "That ignores the fact that both models were scored on the same days.",
            ),
            Answer(
                "Yes: 47.3 is below 51.5, and nothing more is needed",
                "Other days would give other scores. The difference needs an interval of its own.",
            ),
            Answer(
                "Perhaps: it depends on the paired difference",
                "The difference has its own interval, which can be much narrower than those two.",
                right=True,
            ),
        ],
        guess=True,
    ),
    Question(
        "capstone_worst_rows",
        "A bike forecast's three largest errors are on the day after a public holiday, when many "
        "people did not go to work. The counts are right, and large errors are what cost most. "
        "What should you do?",
        [
            Answer(
                "Keep that day in the score, and give the next model a holiday feature",
                "The counts are real and the day comes every year. Test the new model on new rows, "
                "because these rows gave you the idea.",
                right=True,
            ),
            Answer(
                "Delete that day's rows as outliers, since they distort the RMSE of every model",
                "The score would improve, but the forecasts would not. Those errors still cost money.",
            ),
            Answer(
                "Make MAE the primary metric, so that the day counts for less",
                "We chose RMSE because large errors cost most. These errors do not change that cost.",
            ),
        ],
        section="Find the weak segment",
    ),
    Question(
        "capstone_input_too_late",
        "On Saturday, a model forecasts the bikes rented next Thursday at 5 pm. In its test, each "
        "feature was copied from the records for that hour. Which feature is not known on Saturday?",
        [
            Answer("The day of the year", "A calendar gives that, however far ahead you look."),
            Answer(
                "Whether it is a working day", "Weekends and public holidays are fixed in advance."
            ),
            Answer(
                "The temperature and the rain",
                "The records hold the actual weather. On Saturday you have only a weather forecast.",
                right=True,
            ),
            Answer(
                "None: the model was trained on earlier days only",
                "The training rows are all from the past. But the features of a test row can still come "
                "from the future.",
            ),
        ],
        section="Before you send the result",
    ),
    Question(
        "capstone_guess_known_inputs",
        "With the actual weather as a feature, the bike model `boosting` had an RMSE of 47. The "
        "baseline had 65. We train `boosting` again, without any weather features. What will its "
        "RMSE be?",
        [
            Answer(
                "About 50: most of its advantage remains",
                "It depended on the actual weather much more than that.",
            ),
            Answer(
                "About 57: half of its advantage remains",
                "It loses more than half of its advantage.",
            ),
            Answer(
                "About 70: none of its advantage remains",
                "It becomes worse than the baseline.",
                right=True,
            ),
        ],
        guess=True,
    ),
]
