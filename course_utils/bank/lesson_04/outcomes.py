"""What lesson 04 teaches, and the exam questions that test it."""

from course_utils.marking.kinds import Answer, Outcome, Question

_PENCIL = "With a pencil"
_TOTALS = "What the totals hide"
_TIES = "Where the better model changes"
_SEGMENTS = "Segment first"
_FOLDS = "Cross-validation"
_EXTREMES = "The extreme sales"
_ONE_TEST = "Would one test have found this?"

_COMPARISON_EXAM = [
    Question(
        "exam_truck_share_of_squares",
        "A model predicts the loads of five trucks. Its absolute errors are 1, 1, 1, 1 and 6 tonnes. "
        "What share of the total squared error comes from the last truck?",
        [
            Answer("20%", "That is its share of the rows. Its error is larger than the others."),
            Answer("60%", "That is its share of the absolute error, 6 / 10."),
            Answer("90%", "The squares are 1, 1, 1, 1 and 36, and 36 / 40 = 90%.", right=True),
            Answer("36%", "That divides 36 by 10². Square each error before adding."),
        ],
        section=_TOTALS,
    ),
    Question(
        "exam_percent_lower_mae",
        "An old model of crop yield has an MAE of 50 kg, and a new model has an MAE of 40 kg. How "
        "much lower is the new MAE than the old MAE?",
        [
            Answer("10%", "The difference is 10 kg. It must still be divided by the old MAE."),
            Answer("20%", "The difference divided by the old MAE is 10 / 50.", right=True),
            Answer("25%", "That is how much higher the old MAE is than the new one, 10 / 40."),
            Answer("80%", "That is the new MAE as a percentage of the old one."),
        ],
        section=_PENCIL,
    ),
    Question(
        "exam_closer_on_most_days",
        "Model P is closer than model Q on 95 of 100 days, but Q has the lower MAE. What must be true?",
        [
            Answer(
                "Q also has the lower RMSE on these 100 days",
                "That is possible, but the MAE does not decide the RMSE.",
            ),
            Answer(
                "The actual values on the other 5 days were recorded wrongly",
                "Large errors can come from correct data. The scores do not show the cause.",
            ),
            Answer(
                "One of the two MAEs was calculated wrongly",
                "MAE adds up the errors. It does not count the days on which a model is closer.",
            ),
            Answer(
                "P loses more on the other 5 days than it gains on those 95",
                "The total error decides the MAE, so a few large errors can decide the comparison.",
                right=True,
            ),
        ],
        section=_TOTALS,
    ),
    Question(
        "exam_error_for_a_tie",
        "On three orders, model P has absolute errors of 5, 5 and 20. Model Q has absolute errors of 1 "
        "and 2 on the first two orders. Which error on the third order gives Q the same MAE as P?",
        [
            Answer("27", "P's total is 30. Q has used 3, so 27 is left.", right=True),
            Answer("20", "Q would then have the lower MAE, because it is closer on the other two."),
            Answer("13", "Q's lead of 7 allows it a larger third error, not a smaller one."),
            Answer("10", "That is P's MAE. It is the totals of the errors that must be equal."),
        ],
        section=_TIES,
    ),
]

_SEGMENT_EXAM = [
    Question(
        "exam_segment_known_at_booking",
        "A taxi firm predicts the duration of each ride when the ride is booked. It wants to use a "
        "different model for one segment. Which segment can it use for this?",
        [
            Answer("Rides that last over an hour", "The duration is the target, and is unknown."),
            Answer("Rides with a large error", "The error is known only after the ride."),
            Answer(
                "Rides booked to the airport",
                "The destination is known when the prediction is made.",
                right=True,
            ),
            Answer("Rides that arrive later than promised", "That is known only after the ride."),
        ],
        section=_SEGMENTS,
    ),
    Question(
        "exam_only_small_bills_scored",
        "An analyst compares models of electricity bills, and scores only the bills that were actually "
        "under 100 dollars. Which kind of model gains an unfair advantage?",
        [
            Answer(
                "One that predicts too low",
                "Its largest errors are on the high bills, and those bills are removed.",
                right=True,
            ),
            Answer(
                "One that predicts too high",
                "Its largest errors are on the low bills, and those bills are kept.",
            ),
            Answer("One with many features", "The number of features does not matter to the mask."),
            Answer(
                "None, because all are scored on the same rows",
                "The rows are the same, but they were selected by the actual value.",
            ),
        ],
        section=_SEGMENTS,
    ),
    Question(
        "exam_model_for_cars_only",
        "A garage will use a model only for cars, and never for trucks. P has an MAE of 2 hours on cars "
        "and 9 on all vehicles. Q has an MAE of 4 hours on cars and 6 on all vehicles. Which model does "
        "this evidence support?",
        [
            Answer(
                "Q, because its score on all vehicles uses more rows",
                "The extra rows are trucks, which the model will never be used for.",
            ),
            Answer(
                "P, because it is better on the cars",
                "Cars are the model's job, and the type of vehicle is known in advance.",
                right=True,
            ),
            Answer(
                "Q, because its two scores are closer",
                "Similar scores do not help. Only the error on cars affects the garage.",
            ),
            Answer(
                "Neither, because the scores disagree",
                "The scores describe different rows. The model's job says which rows matter.",
            ),
        ],
        section=_SEGMENTS,
    ),
    Question(
        "exam_two_segments_combined",
        "A model has an MAE of 2 on 90 small shops, and an MAE of 22 on 10 large shops. What is its "
        "MAE on all 100 shops?",
        [
            Answer("12", "That treats the two segments as equally large."),
            Answer("24", "That adds two means. Add the total errors, and divide by 100."),
            Answer("2", "That is the small shops' MAE. The large shops cause over half the error."),
            Answer("4", "The total error is 90 × 2 + 10 × 22 = 400, on 100 shops.", right=True),
        ],
        section=_SEGMENTS,
    ),
]

_INVESTIGATION_EXAM = [
    Question(
        "exam_two_extreme_meters",
        "Two of 5,000 meter readings cause 80% of a model's squared error. What is the best next step?",
        [
            Answer("Delete both readings", "A large error alone is not a reason to remove a row."),
            Answer(
                "Look for the cause in those two rows",
                "Bad data, an unusual case and a weak model each need a different action.",
                right=True,
            ),
            Answer(
                "Report MAE in place of RMSE", "That hides the errors and does not explain them."
            ),
            Answer(
                "Replace both readings with the mean reading",
                "That invents data. The readings may be correct.",
            ),
        ],
        section=_EXTREMES,
    ),
    Question(
        "exam_reason_to_exclude",
        "A model predicts the prices of used cars. Which of these is a good reason to exclude some "
        "cars from its reported score?",
        [
            Answer("Their errors are the ten largest", "Errors are not known before the sale."),
            Answer(
                "The RMSE meets its goal without them",
                "Removing rows to reach a goal makes the score too optimistic.",
            ),
            Answer(
                "They sold for much more than expected",
                "That selects rows by their errors, which are not known before the sale.",
            ),
            Answer(
                "They are antique cars, which an expert prices",
                "This is known in advance, and the model is not used for such cars.",
                right=True,
            ),
        ],
        section=_EXTREMES,
    ),
    Question(
        "exam_four_fold_rows",
        "You use four-fold cross-validation on 200 patients. Each step fits one model. How many "
        "patients is each model fitted to?",
        [
            Answer("150", "It is fitted to the other three folds of 50 patients.", right=True),
            Answer("200", "The model would then have seen the patients that it predicts."),
            Answer("50", "That is the size of the test fold."),
            Answer("199", "A whole fold is left out, not just one patient."),
        ],
        section=_FOLDS,
    ),
    Question(
        "exam_one_fold_much_worse",
        "In five-fold cross-validation with random folds, a model's RMSEs are 11, 12, 10, 58 and 12. "
        "What is the most likely explanation?",
        [
            Answer(
                "One fold has many more rows than the others",
                "The folds have equal sizes, and RMSE comes from a mean, not a total.",
            ),
            Answer(
                "The true RMSE is near 11, and 58 can be ignored",
                "The rows in that fold are part of the data. Such rows may appear again.",
            ),
            Answer(
                "One fold holds a few very large errors",
                "A few rows can decide an RMSE. Find those rows and investigate them.",
                right=True,
            ),
            Answer(
                "One fold was scored on its own training rows",
                "That would make its score too optimistic, so lower and not higher.",
            ),
        ],
        section=_ONE_TEST,
    ),
]

OUTCOMES = [
    Outcome(
        "rows_behind_a_comparison",
        "compare two models, and find how much each row adds to their scores",
        sections=[_PENCIL, _TOTALS, _TIES],
        exam=_COMPARISON_EXAM,
    ),
    Outcome(
        "score_a_segment",
        "choose a suitable group of rows, and score a model on that group",
        sections=[_SEGMENTS],
        exam=_SEGMENT_EXAM,
    ),
    Outcome(
        "cross_validate_and_investigate",
        "score a model by cross-validation, and decide what to do about extreme residuals",
        sections=["Real sales in Ames", _FOLDS, _EXTREMES, _ONE_TEST],
        exam=_INVESTIGATION_EXAM,
    ),
]
