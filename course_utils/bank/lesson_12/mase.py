"""MASE: write it, and read it."""

from course_utils.bank.shared_mistakes import shared
from course_utils.marking.kinds import Case, Choice, Draw, Function, Givens, Mistake, Option

# Assignments from release 2 may say "A miss of 5 or less is free", or a smaller number. That could
# apply to the naive forecast's training errors or not. With none so small, both readings agree.
_SMALLEST_CHANGE = 6


def _training_period(draw: Draw, length: int, season: int) -> list[int]:
    values = draw.integers(season, 10, 50)
    while len(values) < length:
        far = [v for v in range(10, 51) if abs(v - values[-season]) >= _SMALLEST_CHANGE]
        values.append(draw.choice(far))
    return values


def _cases(draw: Draw) -> list[Case]:
    cases: list[Case] = []
    for tested, trained, season in (
        (3, 5, 1),
        (4, 7, 2),
        (5, 9, 3),
        (6, 12, 4),
        (9, 21, 7),
        (7, 10, 1),
        (8, 8, 2),
    ):
        y_true = draw.integers(tested, 20, 60)
        y_train = _training_period(draw, trained, season)
        cases.append((y_true, draw.near(y_true, 1, 12), y_train, season))
    return cases


def _mase(error: str = "np.mean(np.abs(e))", scale: str = "np.mean(np.abs(d))", d: str = "") -> str:
    """A MASE from the test residuals `e` and the naive forecast's training residuals `d`."""
    changes = d or "y_train[season:] - y_train[:-season]"
    return f"e = y_true - y_pred\nd = {changes}\n({error}) / ({scale})"


MASE = Function(
    "mase",
    title="Write MASE",
    section="One scale for many series",
    explorer="horizon_and_season",
    level=2,
    prompt="""
        Write a function that returns the MASE of the forecasts `y_pred`. `y_true` holds the actual values
        of the test period, and `y_train` holds those of the training period. `season` is $m$, a whole
        number of steps, 1 or more.
    """,
    parameters="y_true, y_pred, y_train, season",
    example=([30, 24, 36], [26, 25, 29], [10, 20, 16, 28, 26], 2),
    cases=_cases,
    solution="""
        scale = np.mean(np.abs(y_train[season:] - y_train[:-season]))
        np.mean(np.abs(y_true - y_pred)) / scale
    """,
    mistakes=[
        shared(
            "mae_instead",
            _mase(scale="1"),
            "This is the test MAE. Now divide it by the training MAE of the naive forecast.",
        ),
        Mistake(
            "season_ignored",
            _mase(d="np.diff(y_train)"),
            "Your divisor always compares neighbours, whatever `season` is. Go back `season` steps.",
        ),
        Mistake(
            "repeated_differences",
            _mase(d="np.diff(y_train, season)"),
            "`np.diff(x, 2)` takes differences of differences. It does not look two steps back, "
            "but slices can.",
        ),
        Mistake(
            "scaled_by_test_period",
            _mase(d="y_true[season:] - y_true[:-season]"),
            "The divisor comes from the test period. Which period does MASE take it from?",
            near=False,
        ),
        Mistake(
            "scaled_by_test_period",
            _mase(d="np.diff(y_true)"),
            "The divisor comes from the test period, and ignores `season`. Use `y_train` and `season`.",
            near=False,
        ),
        Mistake(
            "wrapped_round",
            _mase(d="y_train - np.roll(y_train, season)"),
            "The first training values are forecast from the last ones. They have no forecast, so "
            "leave them out.",
        ),
        Mistake(
            "mean_for_naive",
            _mase(d="y_train - np.mean(y_train)"),
            "The divisor is the MAE of the training mean, and not of the naive forecast.",
            near=False,
        ),
        Mistake(
            "scaled_by_level",
            _mase(d="y_train"),
            "You divide by the size of the training values, and not of their changes.",
            near=False,
        ),
        Mistake(
            "rows_skipped",
            _mase(d="np.diff(y_train[::season])"),
            "The divisor uses one value from each season. Every value after the first season has a "
            "forecast.",
        ),
        shared(
            "wrong_denominator",
            _mase(scale="np.sum(np.abs(d)) / len(y_train)"),
            "The divisor is averaged over all the training values. How many have a forecast?",
        ),
        shared(
            "n_minus_one",
            _mase(scale="np.sum(np.abs(d)) / (len(y_train) - 1)"),
            "The divisor is averaged over n − 1 values, which is right only for a season of 1.",
        ),
        shared(
            "sum_for_mean",
            _mase("np.sum(np.abs(e))", "np.sum(np.abs(d))"),
            "You divide one total by another, but the two periods can differ in length.",
        ),
        shared("mean_over_sum", _mase(scale="np.sum(np.abs(d))")),
        shared("mean_over_sum", _mase("np.sum(np.abs(e))")),
        shared("upside_down", _mase("np.mean(np.abs(d))", "np.mean(np.abs(e))")),
        shared("signed_residuals", _mase("np.mean(e)")),
        shared(
            "signed_residuals",
            _mase(scale="np.mean(d)"),
            "In your divisor, rises and falls cancel. Use absolute values.",
        ),
        shared("abs_of_mean", _mase("abs(np.mean(e))")),
        shared("abs_of_mean", _mase(scale="abs(np.mean(d))")),
        shared("squared_for_absolute", _mase("np.mean(e**2)", "np.mean(d**2)")),
        shared("squared_for_absolute", _mase("np.mean(e**2) ** 0.5", "np.mean(d**2) ** 0.5")),
    ],
    hints=[
        "There are two MAEs. The one on top is the usual one, and the divisor uses only `y_train`.",
        "`y_train[season:]` holds the values that have a naive forecast. Which slice holds those "
        "forecasts?",
    ],
    explanation="Both MAEs are in the target's units, so MASE has none.",
)


def _walk(draw: Draw, start: int, steps: int, size: int) -> list[int]:
    values = [start]
    for _ in range(steps):
        values += draw.near(values[-1:], size - 1, size + 1)
    return values[1:]


def _visits(draw: Draw) -> Givens:
    """The training changes, the test changes and the errors come in any order of size."""
    trained, tested, error = draw.shuffled([3, 7, 12])
    past = _walk(draw, draw.integer(70, 95), 5, trained)
    y = _walk(draw, past[-1], 4, tested)
    y_hat = draw.near(y, error - 1, error + 1)
    return {"past": past, "y": y, "y_hat": y_hat}


_TWO_DIVISORS = "Compare the model's MAE with two others: the naive forecast's in each period."

READ_THE_MASE = Choice(
    "read_the_mase",
    title="Below 1, or better than naive?",
    section="One scale for many series",
    explorer="horizon_and_season",
    level=2,
    pencil=True,
    prompt="""
        `past` holds a clinic's daily visits in the training period, and `y` holds the visits on the test
        days that came directly after. `y_hat` holds a model's forecasts for the test days, each made one day
        ahead. Is the model's MASE, with $m = 1$, below 1? And on the test days, does the model have a
        lower MAE than the naive forecast? For the first test day, the naive forecast is the last value
        of `past`.
    """,
    generate=_visits,
    solution="""
        mae = np.mean(np.abs(y - y_hat))
        below_1 = mae < np.mean(np.abs(past[1:] - past[:-1]))
        naive = np.append(past[-1], y[:-1])  # the last training day, then the test days but the last
        beats_naive = mae < np.mean(np.abs(y - naive))
        if below_1 and beats_naive:
            key = "both"
        elif below_1:
            key = "mase"
        elif beats_naive:
            key = "test"
        else:
            key = "neither"
        key
    """,
    options=[
        Option(
            "both",
            "MASE is below 1, and its test MAE is lower than the naive forecast's",
            "one_period_for_both",
            _TWO_DIVISORS,
        ),
        Option(
            "mase",
            "MASE is below 1, but its test MAE is higher than the naive forecast's",
            "periods_confused",
            "For that, the model's MAE must be below the naive forecast's training MAE, and above its "
            "test MAE. Work out all three.",
        ),
        Option(
            "test",
            "MASE is above 1, but its test MAE is lower than the naive forecast's",
            "periods_confused",
            "For that, the model's MAE must be above the naive forecast's training MAE, and below its "
            "test MAE. Work out all three.",
        ),
        Option(
            "neither",
            "MASE is above 1, and its test MAE is higher than the naive forecast's",
            "one_period_for_both",
            _TWO_DIVISORS,
        ),
    ],
    hints=[
        "You need three MAEs: the model's, the naive forecast's on `past`, and the naive forecast's "
        "on `y`.",
        "MASE compares the model's MAE with the naive MAE on `past`. The second question compares "
        "it with the naive MAE on `y`.",
    ],
    explanation="The two questions use different periods, so one answer does not decide the other.",
)
