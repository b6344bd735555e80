"""Lesson 09's questions to click."""

from course_utils.marking.kinds import Answer, Question

QUESTIONS = [
    Question(
        "guess_usual_delivery",
        "A model of delivery times has an MAE of 4 minutes and an RMSE of 12. How large is the "
        "error on most deliveries?",
        [
            Answer(
                "About 4 minutes",
                "That is possible, but the two scores do not show it. One huge error can make the "
                "whole MAE.",
            ),
            Answer(
                "Somewhere between 4 and 12 minutes",
                "The two scores are not the ends of a range. Most errors can be smaller than both.",
            ),
            Answer(
                "It could be zero",
                "A few very large errors can produce both scores, even if all other errors are zero.",
                right=True,
            ),
        ],
        guess=True,
    ),
    Question(
        "three_huge_misses",
        "Three of 600 test rows cause most of a model's squared error. What should you do first?",
        [
            Answer(
                "Delete them as outliers, and score again",
                "Every model looks better without its worst rows. A large error alone doesn't show "
                "that a row is wrong.",
            ),
            Answer(
                "Read those rows in full",
                "They may be wrong records or real failures, and you must know which before you act.",
                right=True,
            ),
            Answer(
                "Report MAE only, since it is less sensitive",
                "That hides the problem. Choose the metric from the cost of an error.",
            ),
            Answer(
                "Train a more complicated model that can fit them",
                "If the records are wrong, that would teach the model their mistakes.",
            ),
        ],
        section="Check the labels",
    ),
    Question(
        "guess_slowest_tenth",
        "An ideal model predicts delivery times: its errors are only chance, with mean 0. Take "
        "the 10% of deliveries that actually took longest. What is the model's mean residual on "
        "them?",
        [
            Answer(
                "Well above zero: predicted too low",
                "The slowest deliveries include many that were slow by chance.",
                right=True,
            ),
            Answer(
                "About zero, because the model is ideal",
                "It is about zero over all rows. But these rows were chosen because they were slow.",
            ),
            Answer(
                "Well below zero: predicted too high",
                "In the slowest deliveries, chance mostly added time.",
            ),
        ],
        guess=True,
    ),
    Question(
        "guess_overlapping_intervals",
        "The current model and a new model are scored on the same 50 deliveries. The confidence "
        "intervals for their MAEs overlap a lot. What does that tell you about the new model?",
        [
            Answer(
                "It is no better than the current model",
                "Wide intervals show that each score is uncertain, not that the two are equal.",
            ),
            Answer(
                "Fifty deliveries are too few to show which model is better",
                "It looks that way. But both models were scored on the same 50 deliveries, so we can "
                "compare them row by row.",
            ),
            Answer(
                "The overlap alone cannot show whether it is better",
                "Each interval is about one score. The difference needs an interval of its own.",
                right=True,
            ),
        ],
        guess=True,
    ),
    Question(
        "what_the_report_lacks",
        "Another team reports: “On 2,000 new orders, MAE was 6 minutes and RMSE was 8.” What do you "
        "most need, to judge whether their model is useful?",
        [
            Answer("The MSE", "That is RMSE squared, 64, so it would tell you nothing new."),
            Answer(
                "A baseline's score",
                "If one constant prediction also has an MAE of 6 minutes, the model adds nothing.",
                right=True,
            ),
            Answer(
                "The score on the training data",
                "That can explain a poor result, but cannot say whether 6 minutes is a poor result.",
            ),
            Answer(
                "The MAE on the slowest orders",
                "Rows chosen by their actual time would reward a model for predicting too high.",
            ),
        ],
        section="Write the report",
    ),
    Question(
        "small_weak_segment",
        "You score a model of delivery times separately for each of 40 drivers. For one driver, "
        "the MAE is twice the overall MAE. That driver made 4 deliveries. What can you conclude?",
        [
            Answer(
                "Little, until you have seen more of that driver's deliveries",
                "One large error can double an MAE of four rows, and you picked the worst of 40 "
                "drivers. Check that driver again on new rows.",
                right=True,
            ),
            Answer(
                "The model is biased for that driver, and needs a correction",
                "MAE has no sign, so it cannot show a bias. And four rows can easily be bad by chance.",
            ),
            Answer(
                "That driver's labels are wrong, and should be left out",
                "That would need evidence other than the size of the errors.",
            ),
        ],
        section="Look for a segment",
    ),
]
