"""The faults and the remedies that a learner chooses from."""

from course_utils.marking.choice import Option
from course_utils.marking.diagnosis import NO_FAULT, Fault

_FAULTS = [
    Fault(
        "bias",
        "every prediction is off by the same amount, on top of the usual misses",
        "the mean residual, with its sign",
        "number",
        "np.mean(y - y_hat)",
        "offset",
        "The whole band of residuals is off zero: in every segment, early and late, for small "
        "predictions and large. One constant mends that, if it is learned on other rows.",
    ),
    Fault(
        "labels",
        "a few actual values are not real measurements",
        "a list of their row numbers, counted from 0",
        "rows",
        "worst = np.argmax(np.abs(y - y_hat))\nnp.flatnonzero(y == y[worst])",
        "trace",
        "The wild rows all hold the very same actual value: a code for “not recorded”. That, and "
        "not the size of the misses, is the reason to doubt them.",
    ),
    Fault(
        "segment",
        "the model fails in one segment",
        "that segment's name, in quotes",
        "name",
        "maes = {name: np.abs(y - y_hat)[segment == name].mean() for name in set(segment)}\n"
        "max(maes, key=maes.get)",
        "inputs",
        "One segment's misses are more than twice those of the rest, and the overall score blends "
        "the two. Something matters there that the model cannot see.",
    ),
    Fault(
        "log",
        "the predictions are still logarithms, to base e or 10",
        "the MAE once they are converted back",
        "number",
        "min(np.abs(y - base**y_hat).mean() for base in (np.e, 10))",
        "convert",
        "The predictions rise with the actual values, but on a tiny scale of their own. The model "
        "is sound, and the last step of using it was left out.",
    ),
    Fault(
        "drift",
        "the model falls further behind the world as time passes",
        "the mean residual of the last 30 rows minus that of the first 30",
        "number",
        "e = y - y_hat\ne[-30:].mean() - e[:30].mean()",
        "refresh",
        "The residuals start around zero and move steadily away. A constant would suit only the "
        "middle of the period, and be out of date already.",
    ),
    Fault(
        "stretch",
        "the predictions are spread too wide: high ones too high, low ones too low",
        "the slope of `y` against `y_hat`, from `np.polyfit(y_hat, y, 1)`",
        "number",
        "np.polyfit(y_hat, y, 1)[0]",
        "shrink",
        "The actual value rises by much less than 1 for each 1 of prediction, though the two are "
        "closely related. The model is overconfident, as overfitted models often are.",
    ),
    Fault(
        "misaligned",
        "the predictions sit a few rows from where they belong",
        "the `k`, from −5 to 5, for which `np.roll(y_hat, k)` lines up with `y`",
        "number",
        "min(range(-5, 6), key=lambda k: np.abs(y - np.roll(y_hat, k)).mean())",
        "rejoin",
        "The predictions have the right range, yet say next to nothing about their own rows. "
        "Moved along, they fit well: the model is sound, and the table is not.",
    ),
    Fault(
        "leak",
        "some of these rows were also in the training data, and the model remembers them",
        "the MAE of the other rows",
        "number",
        "np.abs(y - y_hat)[y != y_hat].mean()",
        "resplit",
        "Dozens of rows are predicted exactly, while the rest miss as usual. The score is "
        "flattered, and new rows will behave like the rest.",
    ),
    Fault(
        NO_FAULT,
        "nothing is wrong beyond ordinary misses",
        "the MAE",
        "number",
        "np.abs(y - y_hat).mean()",
        "accept",
        "The residuals form a level band around zero in every view. Every model misses, and a "
        "correction fitted to luck would only add error.",
    ),
]
FAULTS = {fault.key: fault for fault in _FAULTS}

_WRONG = "wrong_remedy"
REMEDIES = [
    Option(
        "accept",
        "change nothing, and report the score beside a baseline",
        _WRONG,
        "You have found a fault, and this would leave it in place.",
    ),
    Option(
        "convert",
        "put the predictions in the target's units, and score again",
        _WRONG,
        "These predictions are in the target's units already.",
    ),
    Option(
        "inputs",
        "report one group separately, and look for an input that it lacks",
        _WRONG,
        "No one group stands apart here, so there is no group to explain.",
    ),
    Option(
        "offset",
        "add a constant, learned on validation rows, to every prediction",
        _WRONG,
        "A constant moves every row alike. Are they all off by the same amount?",
    ),
    Option(
        "refresh",
        "retrain on recent rows, and keep watching the residuals",
        _WRONG,
        "The newest rows are no worse than the oldest, so the model's age is not the trouble.",
    ),
    Option(
        "rejoin",
        "match predictions to rows by an ID, and score again",
        _WRONG,
        "These predictions are already beside their own rows.",
    ),
    Option(
        "resplit",
        "separate the training and test rows properly, and refit",
        _WRONG,
        "That mends a score that is too good to be true. Is this one?",
    ),
    Option(
        "shrink",
        "pull the predictions towards their mean, by a factor learned on validation rows",
        _WRONG,
        "That helps where high predictions are too high and low ones too low. Is that the cause?",
    ),
    Option(
        "trace",
        "look up the doubtful records; correct them, or set them aside and say so",
        _WRONG,
        "Nothing here casts doubt on the recorded actual values.",
    ),
]
# Offered with every case, and never right.
TEMPTATIONS = [
    Option(
        "trim",
        "drop the rows with the largest misses, and score again",
        "worst_rows_dropped",
        "Dropping rows for the size of their miss improves any model's score, and mends nothing. "
        "A row goes only on other evidence that it is wrong.",
    ),
    Option(
        "tune",
        "fit a correction to these rows, and report their new score",
        "corrected_on_test_rows",
        "A correction fitted to these rows is bound to look good on them, so their score would no "
        "longer be a test.",
    ),
]
