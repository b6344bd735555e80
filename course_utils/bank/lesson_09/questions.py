"""Lesson 09's questions to click."""

from course_utils.marking.kinds import Answer, Question

QUESTIONS = [
    Question(
        "guess_usual_delivery",
        "MAE is 4 minutes and RMSE is 12. By how much does the model miss most deliveries?",
        [
            Answer(
                "By about 4 minutes",
                "If every miss were near 4, RMSE would be near 4 too. Run the next cell.",
            ),
            Answer(
                "By somewhere between 4 and 12 minutes",
                "The two scores are not the ends of a range. Run the next cell.",
            ),
            Answer(
                "Possibly by nothing at all",
                "A few huge misses can account for both scores. The next cell shows how.",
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
                "Every model looks better without its worst rows. A large miss alone doesn't show "
                "that a row is wrong.",
            ),
            Answer(
                "Read those rows in full",
                "They may be wrong records or real failures, and the two need opposite treatment.",
                right=True,
            ),
            Answer(
                "Report MAE only, since it is less sensitive",
                "That hides the symptom. The metric should follow from the cost of a miss.",
            ),
            Answer(
                "Train a more flexible model that can fit them",
                "If the records are wrong, that would teach the model their mistakes.",
            ),
        ],
        section="Check the labels",
    ),
    Question(
        "guess_slowest_tenth",
        "Take the tenth of these deliveries that actually took longest. What is the ideal model's "
        "mean residual on them?",
        [
            Answer(
                "Well above zero: predicted too low",
                "The slowest deliveries include many that were unlucky. Run the next cell.",
                right=True,
            ),
            Answer(
                "About zero, because the model is ideal",
                "It is about zero over all rows. But how did these rows get chosen? Run the next cell.",
            ),
            Answer(
                "Well below zero: predicted too high",
                "Did the slowest deliveries mostly have good luck, or bad? Run the next cell.",
            ),
        ],
        guess=True,
    ),
    Question(
        "guess_overlapping_intervals",
        "The two intervals overlap a great deal. What does that tell you about the challenger?",
        [
            Answer(
                "It is no better than the current model",
                "Wide intervals show that each score is uncertain, not that the two are equal.",
            ),
            Answer(
                "Fifty deliveries are too few to tell them apart",
                "It looks that way, but both models met the same 50 deliveries. See what that buys.",
            ),
            Answer(
                "The overlap doesn't settle it",
                "Each interval is about one score. The difference needs an interval of its own.",
                right=True,
            ),
        ],
        guess=True,
    ),
    Question(
        "what_the_report_lacks",
        "Another team reports: “On 2,000 new orders, MAE was 6 minutes and RMSE was 8.” What do you "
        "most need, to judge whether their model is any use?",
        [
            Answer("The MSE", "That is RMSE squared, 64, so it would tell you nothing new."),
            Answer(
                "A baseline's score",
                "If quoting everyone the same time also misses by 6 minutes, the model adds nothing.",
                right=True,
            ),
            Answer(
                "The score on the training data",
                "That can explain a poor result, but cannot say whether 6 minutes is a poor result.",
            ),
            Answer(
                "The MAE on the slowest orders",
                "Rows chosen by their actual time would reward a model for quoting long times.",
            ),
        ],
        section="Write the report",
    ),
    Question(
        "small_weak_segment",
        "You score a model of delivery times separately for each of 40 drivers. The worst has twice "
        "the overall MAE, on 4 deliveries. "
        "What can you conclude?",
        [
            Answer(
                "Little, until you have seen more of that driver's deliveries",
                "One bad miss can double an MAE of four rows, and you picked the worst of 40. Treat "
                "it as a lead, and check it on fresh rows.",
                right=True,
            ),
            Answer(
                "The model is biased for that driver, and needs a correction",
                "MAE has no sign, so it cannot show a lean. And four rows could easily be bad luck.",
            ),
            Answer(
                "That driver's labels are wrong, and should be set aside",
                "That would need evidence other than the size of the misses.",
            ),
        ],
        section="Look for a segment",
    ),
]
