"""Constant baselines, learned from the training rows of three kinds of split."""

from itertools import product

from course_utils.bank.families import after
from course_utils.bank.shared_mistakes import shared
from course_utils.marking.kinds import Case, Draw, Function, Givens, Mistake, Number, Twist, twists


def _prices(draw: Draw) -> Givens:
    training = [*draw.integers(6, 120, 260, 5), draw.integer(500, 800, 10)]
    return {"y_train": draw.shuffled(training), "y_test": draw.integers(5, 140, 380, 5)}


BASELINE_TEST_MAE = Number(
    "baseline_test_mae",
    title="Score the baseline",
    section="Compare with a baseline",
    explorer="lucky_split",
    pencil=True,
    prompt="""
        `y_train` and `y_test` hold the house prices of a training set and a test set, in thousands.
        Build the best constant baseline for MAE. It may use only what would be known in real use.
        What is its MAE on the test set?
    """,
    generate=_prices,
    solution="""
        constant = np.median(y_train)
        np.mean(np.abs(y_test - constant))
    """,
    decimals=1,
    mistakes=[
        Mistake(
            "baseline_from_test",
            "np.mean(np.abs(y_test - np.median(y_test)))",
            "That baseline predicts the median of the test prices. A real baseline cannot know those "
            "prices, so learn the constant from other rows.",
            near=False,
        ),
        Mistake(
            "baseline_from_test",
            "np.mean(np.abs(y_test - y_test.mean()))",
            "That baseline predicts the mean of the test prices. Check which rows a baseline may learn "
            "from, and which constant is best for MAE.",
            near=False,
        ),
        Mistake(
            "baseline_from_all_rows",
            "np.mean(np.abs(y_test - np.median(np.append(y_train, y_test))))",
            "Your constant comes from both sets, so the test prices leak into it. Learn it from "
            "one set only.",
            near=False,
        ),
        shared(
            "mean_for_median",
            "np.mean(np.abs(y_test - y_train.mean()))",
            "You predicted the training mean. That is the best constant for RMSE. Which is best for MAE?",
        ),
        Mistake(
            "scored_on_training",
            "np.mean(np.abs(y_train - np.median(y_train)))",
            "The constant is right, but you scored it on the rows that it came from. Score it on the "
            "test set.",
            near=False,
        ),
        shared("signed_residuals", "np.mean(y_test - np.median(y_train))"),
        shared("rmse_instead", "np.sqrt(np.mean((y_test - np.median(y_train)) ** 2))"),
        Mistake(
            "prediction_for_score",
            "np.median(y_train)",
            "That is what the baseline predicts. Now compute its MAE on the test set.",
        ),
    ],
    hints=[
        "Which constant makes MAE smallest, and which rows may it be learned from?",
        "Predict that constant for every test house.",
    ],
    explanation="A baseline is a model too. It learns from the training set, and is scored on the test set.",
)


def _growing_sales(draw: Draw) -> list[Case]:
    return [
        ([30 + 4 * day + draw.integer(-9, 9) for day in range(days)],)
        for days in (12, 12, 12, 13, 16, 21, 30)
    ]


_TEST_AND_GAP = (
    "The test set is the last {test_days} days. The gap is the {gap_days} days before it."
)
_OTHER_SPLITS = [split for split in product(range(2, 7), range(2, 5)) if split != (4, 2)]
_SPLIT_IN_TIME = """\
test_days = 4
gap_days = 2
test = y[-test_days:]
train = y[: -(test_days + gap_days)]"""

FUTURE_BASELINE_MAE = Function(
    "future_baseline_mae",
    title="A split in time order",
    section="Predicting the future",
    explorer="lucky_split",
    level=2,
    points=2,
    prompt="""
        The array `y` holds a shop's daily sales for at least 12 days, with the oldest day first. The
        shop must make its forecast a few days in advance. To imitate that, leave a *gap* of unused
        days just before the test set. All the days before the gap are the training set.

        Write a function that learns the best constant for MAE from the training set, and returns
        the MAE of that constant on the test set. A negative index counts from the end: `y[-3:]` is
        the last three values, and `y[:-3]` is all the values before them.
    """,
    sheet_task=_TEST_AND_GAP.format(test_days=4, gap_days=2),
    parameters="y",
    example=([20, 24, 23, 35, 31, 40, 44, 43, 52, 50, 61, 65],),
    cases=_growing_sales,
    from_scratch=False,
    solution=f"{_SPLIT_IN_TIME}\nnp.mean(np.abs(test - np.median(train)))",
    mistakes=after(
        _SPLIT_IN_TIME,
        [
            Mistake(
                "gap_in_training",
                "np.mean(abs(test - np.median(y[:-test_days])))",
                "Your training set includes the gap. Those days are not yet known when the forecast "
                "is made, so end the training set earlier.",
                near=False,
                is_reading=True,
            ),
            Mistake(
                "gap_scored",
                "np.mean(abs(y[-(test_days + gap_days) :] - np.median(train)))",
                "You score the gap together with the test set. The gap is not used at all.",
                near=False,
                is_reading=True,
            ),
            shared(
                "mean_for_median",
                "np.mean(abs(test - np.mean(train)))",
                "You predict the training mean, which is best for RMSE. Which constant is best for MAE?",
            ),
            Mistake(
                "baseline_from_all_rows",
                "np.mean(abs(test - np.median(y)))",
                "Your constant comes from all the days, so the future leaks into it. Learn it from "
                "the training set only.",
                near=False,
            ),
            Mistake(
                "baseline_from_test",
                "np.mean(abs(test - np.median(test)))",
                "Your constant comes from the test days, which a real forecast cannot know. Learn it "
                "from the training set.",
                near=False,
            ),
            Mistake(
                "scored_on_training",
                "np.mean(abs(train - np.median(train)))",
                "The constant is right, but you score it on the training set. Score it on the test set.",
                near=False,
            ),
            Mistake(
                "prediction_for_score",
                "np.median(train)",
                "That is what the baseline predicts. Now compute its MAE on the test set.",
                near=False,
            ),
        ],
    ),
    twists=[
        twists.varying(
            _TEST_AND_GAP,
            test_days=[test_days for test_days, _ in _OTHER_SPLITS],
            gap_days=[gap_days for _, gap_days in _OTHER_SPLITS],
        )
    ],
    hints=[
        "Make two slices of `y`. How many days at the end must the training set leave out?",
        "The best constant for MAE is the median. Subtract it from each test day's sales.",
    ],
    explanation="The baseline learns only from the days that are known when the forecast is made, and "
    "is scored on later days.",
)


def _targets(draw: Draw) -> list[Case]:
    return [
        (draw.shuffled([*draw.integers(rows - 1, 10, 60), draw.integer(90, 150)]),)
        for rows in (9, 10, 11, 13, 17, 23, 31)
    ]


_FOLDS_AND_METRIC = "Use {} folds. The metric is {}."
_BY_METRIC = {
    "RMSE": {},
    "MAE": {
        "best_constant": "np.median",
        "other_constant": "np.mean",
        "pooled_score": "np.mean(np.abs(e))",
        "power": "1",
    },
}
_OTHER_FOLDS = twists.one_of(
    *(
        Twist(
            _FOLDS_AND_METRIC.format(n_folds, metric),
            values={"n_folds": str(n_folds)} | _BY_METRIC[metric],
        )
        for metric, n_folds in product(_BY_METRIC, range(2, 9))
        if (metric, n_folds) != ("RMSE", 3)
    )
)


def _cross_validated(constant: str = "best_constant(y[fold != k])") -> str:
    """The whole loop, with the given code for what fold `k` is predicted to be."""
    return f"""\
n_folds = 3
best_constant = np.mean
fold = np.arange(len(y)) % n_folds
y_hat = np.zeros(len(y))
for k in range(n_folds):
    y_hat[fold == k] = {constant}
e = y - y_hat
pooled_score = np.sqrt(np.mean(e**2))
pooled_score"""


CROSS_VALIDATED_BASELINE = Function(
    "cross_validated_baseline",
    title="Write the cross-validation loop",
    section="Compare with a baseline",
    explorer="lucky_split",
    level=2,
    points=3,
    prompt="""
        Write a function that cross-validates a constant baseline on the array of targets `y`, which
        has at least 9 rows.

        1. Put row 0 in fold 0, row 1 in fold 1, and so on. After the last fold, start again at
           fold 0. With three folds, the rows go to folds 0, 1, 2, 0, 1, 2 and so on.
           `fold = np.arange(len(y)) % n_folds` gives these fold numbers,
           because `np.arange` counts from 0, and `%` gives the remainder of a division.
        2. Predict each fold with a constant that is learned from all the other folds. Use the best
           constant for the metric.
        3. Pool the predictions of all the folds, and return their score. To collect them, start
           with an array of zeros, `y_hat = np.zeros(len(y))`. Then `y_hat[fold == k] = constant`
           stores `constant` in every row of fold `k`.
    """,
    sheet_task=_FOLDS_AND_METRIC.format(3, "RMSE"),
    parameters="y",
    example=([4, 9, 2, 30, 7, 12, 5, 16, 8, 21, 3],),
    cases=_targets,
    from_scratch=False,
    solution=_cross_validated(),
    mistakes=[
        Mistake(
            "baseline_from_all_rows",
            _cross_validated("best_constant(y)"),
            "Your constant comes from all the rows, including the fold that it predicts. Learn a new "
            "constant in each round, without that fold.",
            near=False,
        ),
        Mistake(
            "baseline_from_test",
            _cross_validated("best_constant(y[fold == k])"),
            "Each fold is predicted by a constant that comes from that same fold. Learn the constant "
            "from the other folds.",
            near=False,
        ),
        Mistake(
            "wrong_constant",
            "other_constant = np.median\n" + _cross_validated("other_constant(y[fold != k])"),
            "The folds are right, but your constant is the best one for another metric. Check whether "
            "your metric is lowest at the mean or at the median.",
            near=False,
            is_reading=True,
        ),
        Mistake(
            "folds_averaged",
            _cross_validated()
            + "\npower = 2"
            + "\nnp.mean([np.mean(abs(e[fold == k]) ** power) ** (1 / power) for k in range(n_folds)])",
            "This is the mean of the folds' scores. Collect the predictions of all the folds first, "
            "and score them once.",
            is_reading=True,
        ),
        Mistake(
            "last_fold_only",
            _cross_validated()
            + "\npower = 2"
            + "\nnp.mean(abs(e[fold == n_folds - 1]) ** power) ** (1 / power)",
            "This is the score of the last fold only. Keep the predictions of every round.",
            near=False,
        ),
        Mistake(
            "first_fold_only",
            _cross_validated() + "\npower = 2\nnp.mean(abs(e[fold == 0]) ** power) ** (1 / power)",
            "This is the score of the first fold only. Check that `return` comes after the loop.",
            near=False,
        ),
        shared("mse_instead", _cross_validated() + "\nnp.mean(e**2)"),
    ],
    twists=[_OTHER_FOLDS],
    hints=[
        "Start with `y_hat = np.zeros(len(y))`, an array of zeros. Then use `for k in range(n_folds):`.",
        "In round `k`, the training targets are `y[fold != k]`. `y_hat[fold == k] = constant` stores "
        "the prediction for every row of fold `k`.",
        "The mean is the best constant for RMSE, and the median is the best constant for MAE.",
    ],
    explanation="Every row is predicted by a constant that never saw that row. `cross_val_predict` with "
    "a `DummyRegressor` runs the same kind of loop.",
)
