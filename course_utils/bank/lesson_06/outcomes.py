"""What lesson 06 teaches, and the exam questions for each skill."""

from course_utils.marking.kinds import Answer, Outcome, Question

_PIECES = "A loss in two pieces"
_PULLS = "How the pulls choose a prediction"
_LINES = "One bad record, three lines"
_DELTA = "Choosing δ"
_REAL = "Bad records or real values?"

_CALCULATING = [
    Question(
        "exam_huber_of_one_parcel",
        "A model of parcel weights has a residual of −10 kg on one parcel. What is that parcel's "
        "Huber loss, with δ = 4 kg?",
        [
            Answer(
                "8", "This is ½δ², the loss at the threshold. The loss continues to grow beyond δ."
            ),
            Answer("32", "The error is beyond δ, so the loss is 4 × (10 − 2).", right=True),
            Answer("40", "This is δ × |e|. The straight piece first subtracts ½δ from |e|."),
            Answer("50", "This is ½e², which applies only within δ."),
        ],
        section=_PIECES,
    ),
    Question(
        "exam_huber_equals_half_mse",
        "All the errors of a temperature model are between −2 °C and 2 °C. Its MSE is 1.2. What is "
        "its mean Huber loss, with δ = 5 °C?",
        [
            Answer("0.6", "Every error is within δ, so each loss is half of e².", right=True),
            Answer("1.2", "This is the MSE. The curved piece of Huber loss has a ½ in front."),
            Answer("6.0", "This is δ times the MSE. Only the straight piece is multiplied by δ."),
            Answer(
                "It depends on the MAE", "No error is on the straight piece, so the MSE is enough."
            ),
        ],
        section=_PIECES,
    ),
    Question(
        "exam_huber_which_way",
        "You predict one price for four bicycles. The residuals (actual minus predicted) are −3, "
        "−4, −4 and +90 euros. With δ = 5, which change lowers the mean Huber loss?",
        [
            Answer(
                "A slightly higher price, because the residuals add up to +79",
                "That is the rule for squared loss. Huber loss limits the pull of +90 to +5.",
            ),
            Answer(
                "A slightly higher price, because one bicycle has most of the loss",
                "The slopes of the losses decide the direction, not the sizes of the losses.",
            ),
            Answer(
                "A slightly lower price, because the limited residuals add up to −6",
                "The pulls are −3, −4, −4 and +5. Their sum is negative.",
                right=True,
            ),
            Answer(
                "Neither, because the price is already the best", "The pulls do not add up to zero."
            ),
        ],
        section=_PULLS,
    ),
    Question(
        "exam_huber_constant_typing_error",
        "Five readings of a water meter are 10, 11, 11, 12 and 80. You find the constant with the "
        "lowest Huber loss, with δ = 2. If the 80 were 800, what would happen to that constant?",
        [
            Answer(
                "It would rise by 144", "The mean would do that, because its pulls have no limit."
            ),
            Answer(
                "It would rise by 2",
                "The reading already pulls with δ = 2, and that does not change.",
            ),
            Answer("It would move to the median", "The reading still pulls. It is not removed."),
            Answer(
                "It would not change",
                "Both 80 and 800 are far beyond δ, so they have the same pull.",
                right=True,
            ),
        ],
        section=_PULLS,
    ),
]
_LEVERAGE = [
    Question(
        "exam_leverage_of_flat",
        "You fit rent against floor area by Huber loss. Most flats have 30 to 90 m², and rents of "
        "500 to 1,500 euros. Which one wrong record is likely to change the slope most?",
        [
            Answer("60 m² and 9,000 euros", "Its pull is limited, and its area is in the centre."),
            Answer(
                "6,000 m² and 900 euros",
                "Its area is very far from the others, so it has high leverage.",
                right=True,
            ),
            Answer("85 m² and 14,000 euros", "Its error is large, but its pull is limited to δ."),
            Answer("35 m² and 5 euros", "Its area is in the usual range, and its pull is limited."),
        ],
        section=_LINES,
    ),
    Question(
        "exam_small_residual_high_leverage",
        "A Huber line predicts a car's price from its age. All the ages are below 15 years, except "
        "one that was typed as 2019. That row has a small residual. What should you conclude?",
        [
            Answer(
                "The row does no harm, because the line fits it well",
                "It may fit well because it moved the line.",
            ),
            Answer("Huber loss has ignored the row", "Huber loss limits pulls. It ignores no row."),
            Answer(
                "The row may have pulled the line to itself",
                "A row with very high leverage can decide the slope, and then its residual is small.",
                right=True,
            ),
            Answer(
                "δ was too small", "No usual δ protects a fit from such an extreme feature value."
            ),
        ],
        section=_LINES,
    ),
    Question(
        "exam_fix_for_leverage",
        "In a few rows, a patient's height was entered in millimetres instead of metres. Height is "
        "a feature, and these rows have made your Huber line almost flat. What is the best fix?",
        [
            Answer(
                "Switch to absolute loss", "Absolute loss is not robust to high leverage either."
            ),
            Answer("Use a much larger δ", "That gives least squares, which has the same problem."),
            Answer("Remove the largest residuals", "The bad rows may have small residuals."),
            Answer(
                "Correct those heights",
                "Huber loss does not limit leverage, so the feature values must be corrected.",
                right=True,
            ),
        ],
        section=_LINES,
    ),
    Question(
        "exam_sensor_spike_three_fits",
        "You fit power use against temperature. On one day with a fairly warm temperature, a broken "
        "meter reports 50 times the true power use. Which fitted line moves most?",
        [
            Answer(
                "The least-squares line",
                "Under squared loss, the pull grows with the error and has no limit.",
                right=True,
            ),
            Answer(
                "The Huber line", "This is an outlier in the target, and its pull is limited to δ."
            ),
            Answer(
                "The least absolute deviations line", "Every row's pull has the same size there."
            ),
            Answer("All three move equally", "Only one of the three losses has an unlimited pull."),
        ],
        section=_LINES,
    ),
]
_CHOOSING = [
    Question(
        "review_huber_in_grams",
        "Huber loss with δ = 2 suits a target in kilograms. You convert the target to grams, and "
        "leave δ at 2. Which loss does the fit now behave most like?",
        [
            Answer(
                "Absolute loss",
                "δ is now 2 grams, so nearly every residual is on the straight piece.",
                right=True,
            ),
            Answer("Squared loss", "That needs most residuals to be within δ."),
            Answer(
                "The same loss as before", "δ has the target's units, so its meaning has changed."
            ),
            Answer("Percentage error", "Huber loss never divides an error by the actual value."),
        ],
        section=_DELTA,
    ),
    Question(
        "exam_delta_for_blood_pressure",
        "The residuals of a blood pressure model have a median absolute deviation of 4 mmHg. A few "
        "bad records raise their standard deviation to 30 mmHg. Which δ is closest to the usual choice?",
        [
            Answer("1.345 mmHg", "1.345 is a number of robust standard deviations, not δ itself."),
            Answer("8 mmHg", "The usual δ is 1.345 × 1.4826 × 4, which is about 8.", right=True),
            Answer("30 mmHg", "The bad records have made the standard deviation too large."),
            Answer("40 mmHg", "This is 1.345 ordinary standard deviations. Use the robust one."),
        ],
        section=_DELTA,
    ),
    Question(
        "exam_huber_scores_two_deltas",
        "On the same test rows, team A reports a mean Huber loss of 4 with δ = 1. Team B reports 9 "
        "with δ = 5. Whose model is better?",
        [
            Answer(
                "A's, because 4 is less than 9", "A smaller δ lowers the loss of the same errors."
            ),
            Answer(
                "B's, because 9 / 5 is less than 4 / 1",
                "Dividing by δ does not make them comparable.",
            ),
            Answer("B's, because its δ is larger", "δ is a choice. It does not measure quality."),
            Answer(
                "You cannot tell from these numbers",
                "The loss depends on δ, so first score both models with the same δ.",
                right=True,
            ),
        ],
        section=_DELTA,
    ),
    Question(
        "exam_huber_for_insurance_total",
        "An insurer fits its claim amounts by Huber loss. A few claims are very large, and they are "
        "real. It adds up the predictions to plan its budget. What is the likely result?",
        [
            Answer(
                "The total is about right",
                "A right total needs the mean, which squared loss aims at.",
            ),
            Answer(
                "The total is too high", "Limiting the large claims' pull lowers the predictions."
            ),
            Answer(
                "The total is too low",
                "The large claims have a limited pull, so the predictions are below the mean.",
                right=True,
            ),
            Answer(
                "It is right if δ is small", "A small δ aims at the median, which is lower still."
            ),
        ],
        section=_REAL,
    ),
]

OUTCOMES = [
    Outcome(
        "calculate_huber_loss",
        "calculate Huber loss, and explain how it treats an outlier",
        sections=[_PIECES, _PULLS, "Optional: why the pieces join smoothly"],
        exam=_CALCULATING,
    ),
    Outcome(
        "recognise_leverage",
        "say which kinds of bad record can move a Huber line, and why",
        sections=[_LINES],
        exam=_LEVERAGE,
    ),
    Outcome(
        "choose_huber_delta",
        "choose δ, and decide when a robust loss is the wrong choice",
        sections=[_DELTA, _REAL, "Optional: Huber regression in SciPy and scikit-learn"],
        exam=_CHOOSING,
    ),
]
