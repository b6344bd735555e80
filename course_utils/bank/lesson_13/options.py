"""The faults and the remedies that a learner chooses from."""

from course_utils.marking.choice import Option
from course_utils.marking.diagnosis import NO_FAULT, Fault

_FAULTS = [
    Fault(
        "bias",
        "every prediction is wrong by the same amount, in addition to the usual errors",
        "the mean residual, with its sign",
        "number",
        "np.mean(y - y_hat)",
        "offset",
        "The whole strip of residuals is away from zero: in every segment, early and late, for small "
        "predictions and large. One constant fixes that, if it is learned on other rows.",
    ),
    Fault(
        "labels",
        "a few actual values are not real measurements",
        "a list of their row numbers, counted from 0",
        "rows",
        "worst = np.argmax(np.abs(y - y_hat))\nnp.flatnonzero(y == y[worst])",
        "trace",
        "The extreme rows all hold the same actual value: a special number that means “not recorded”. "
        "That, and not the size of the errors, is the reason to doubt them.",
    ),
    Fault(
        "segment",
        "the model fails in one segment",
        "that segment's name, in quotes",
        "name",
        "names = np.unique(segment)\n"
        "maes = []\n"
        "for name in names:\n"
        "    maes.append(np.abs(y - y_hat)[segment == name].mean())\n"
        "names[np.argmax(maes)]",
        "inputs",
        "One segment's errors are more than twice those of the rest, and the overall score hides "
        "that. The model probably lacks a feature that matters in that segment.",
    ),
    Fault(
        "log",
        "the predictions are still logarithms, either natural (undone by `np.exp(y_hat)`) or to base 10 "
        "(undone by `10 ** y_hat`)",
        "the MAE once they are converted back",
        "number",
        "natural = np.abs(y - np.exp(y_hat)).mean()\n"
        "base_10 = np.abs(y - 10**y_hat).mean()\n"
        "min(natural, base_10)",
        "convert",
        "The predictions rise with the actual values, but on a tiny scale of their own. The model "
        "has no fault, but the last step of using it was left out.",
    ),
    Fault(
        "drift",
        "the residuals move further from zero as time passes",
        "the mean residual of the last 30 rows minus the mean residual of the first 30",
        "number",
        "e = y - y_hat\ne[-30:].mean() - e[:30].mean()",
        "refresh",
        "The residuals start around zero and move steadily away. A constant would suit only the "
        "middle of the period, so it would already be out of date.",
    ),
    Fault(
        "stretch",
        "the predictions are spread too wide: high ones are too high, and low ones are too low",
        "the slope of `y` against `y_hat`, from `np.polyfit(y_hat, y, 1)`, with `y_hat` before `y`",
        "number",
        "np.polyfit(y_hat, y, 1)[0]",
        "shrink",
        "The actual value rises by much less than 1 for each 1 of prediction, though the two are "
        "closely related. The predictions are too extreme, as those of overfitted models often are.",
    ),
    Fault(
        "misaligned",
        "the predictions are a few rows away from the rows that they belong to",
        "the `k`, from −5 to 5, for which `np.roll(y_hat, k)` matches `y` best",
        "number",
        "shifts = np.arange(-5, 6)\n"
        "maes = []\n"
        "for k in shifts:\n"
        "    maes.append(np.abs(y - np.roll(y_hat, k)).mean())\n"
        "shifts[np.argmin(maes)]",
        "rejoin",
        "The predictions have the right range, but they do not fit their own rows. After a shift they "
        "fit well, so the fault is in the table. In real work, confirm that with an ID, because "
        "shifting a forecast that lags behind a time series is data leakage.",
    ),
    Fault(
        "leak",
        "some of these rows were also in the training data, and the model remembers them",
        "the MAE of the other rows only: leave out every row that is predicted exactly",
        "number",
        "np.abs(y - y_hat)[y != y_hat].mean()",
        "resplit",
        "Dozens of rows are predicted exactly, while the rest have the usual errors. The score is "
        "too optimistic, and new rows will behave like the rest.",
    ),
    Fault(
        NO_FAULT,
        "nothing is wrong apart from ordinary errors",
        "the MAE",
        "number",
        "np.abs(y - y_hat).mean()",
        "accept",
        "The residuals form a horizontal strip around zero in every plot. Every model has errors, and a "
        "correction fitted to chance patterns would only add error.",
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
        "report one group separately, and look for a feature that the model lacks",
        _WRONG,
        "No group differs clearly from the others here, so there is no group to explain.",
    ),
    Option(
        "offset",
        "add a constant, learned on validation rows, to every prediction",
        _WRONG,
        "A constant moves every row equally. Are all the rows wrong by the same amount?",
    ),
    Option(
        "refresh",
        "retrain on recent rows, and keep checking the residuals",
        _WRONG,
        "The newest rows are no worse than the oldest, so the model's age is not the problem.",
    ),
    Option(
        "rejoin",
        "match predictions to rows by an ID, and score again",
        _WRONG,
        "These predictions are already beside their own rows.",
    ),
    Option(
        "resplit",
        "separate the training and test rows properly, and retrain",
        _WRONG,
        "That fixes a score that is too optimistic because of data leakage. Is there leakage here?",
    ),
    Option(
        "shrink",
        "move the predictions towards their mean, by a factor learned on validation rows",
        _WRONG,
        "That helps where high predictions are too high and low ones too low. Is that the cause?",
    ),
    Option(
        "trace",
        "check the doubtful records. Correct them, or leave them out and say so",
        _WRONG,
        "Nothing here gives a reason to doubt the recorded actual values.",
    ),
]
# Offered with every case, and never right.
TEMPTATIONS = [
    Option(
        "trim",
        "drop the rows with the largest errors, and score again",
        "worst_rows_dropped",
        "Dropping rows for the size of their error improves any model's score, and fixes nothing. "
        "Drop a row only if other evidence shows that it is wrong.",
    ),
    Option(
        "tune",
        "learn a correction from these same test rows, and report the corrected score on them",
        "corrected_on_test_rows",
        "A correction fitted to these rows is certain to look good on them, so their score would no "
        "longer be a test.",
    ),
]
