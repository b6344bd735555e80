"""A model against a baseline, on the same test days and at the same horizon."""

from course_utils.bank.shared_mistakes import shared
from course_utils.marking.kinds import Draw, Givens, Mistake, Number, twists

_DAYS = 40
_TEST_DAYS = 10


def _visits(draw: Draw) -> Givens:
    y = [draw.integer(150, 250)]
    for _ in range(_DAYS - 1):
        y += draw.near(y[-1:], 0, 14)
    return {"y": y, "y_hat": draw.near(y[-_TEST_DAYS:], 4, 22)}


def _ratio(
    known: str = "y[origin - window + 1 : origin + 1]",
    origin: str = "day - horizon",
    value: str = "model_mae / baseline_mae",
) -> str:
    return f"""
        horizon = 2
        window = 4
        test = np.arange(len(y) - len(y_hat), len(y))
        baseline = []
        for day in test:
            origin = {origin}
            baseline.append(np.mean({known}))
        model_mae = np.mean(np.abs(y[test] - y_hat))
        baseline_mae = np.mean(np.abs(y[test] - baseline))
        {value}
    """


AGAINST_THE_BASELINE = Number(
    "model_against_baseline",
    title="Does the model beat the baseline?",
    section="One scale for many series",
    explorer="horizon_and_season",
    level=2,
    points=3,
    prompt="""
        `y` holds a museum's visitors on 40 days, in order. The last 10 days are the test days, and
        `y_hat` holds a model's forecasts for them. Each forecast has its own origin: the test day minus
        the horizon.

        The baseline forecasts each test day from the same origin as the model. Its forecast is the mean
        of the most recent known values, and the origin's own value is the last of those. Give the
        relative MAE on the test days: the model's MAE divided by the baseline's MAE.
    """,
    sheet_task="The horizon is 2 days, and the baseline is the mean of the last 4 known values.",
    generate=_visits,
    decimals=3,
    solution=_ratio(),
    mistakes=[
        Mistake(
            "horizon_ignored",
            _ratio(origin="day - 1"),
            "Your baseline uses the values up to the day before each test day. The model did not know "
            "all of those. Where is each origin?",
            near=False,
        ),
        Mistake(
            "origin_left_out",
            _ratio("y[origin - window : origin]"),
            "Your baseline's values end one day before the origin. The origin's own value is known too, "
            "and a slice stops just before its end.",
        ),
        Mistake(
            "origin_never_moves",
            _ratio(origin="test[0] - horizon"),
            "Your baseline uses the first origin for every test day. Each day has its own origin.",
            near=False,
        ),
        shared("upside_down", _ratio(value="baseline_mae / model_mae")),
        shared(
            "mae_instead",
            _ratio(value="baseline_mae"),
            "This is the baseline's MAE. Now compare the model's MAE with it.",
        ),
        shared(
            "mae_instead",
            _ratio(value="model_mae"),
            "This is the model's MAE. Now make the baseline's forecasts, and find their MAE too.",
        ),
    ],
    hints=[
        "The test days are at positions 30 to 39. Loop over them, and find each day's origin.",
        "The last 3 known values would be `y[origin - 2 : origin + 1]`. Adapt that to your baseline.",
    ],
    explanation="""
        Below 1, the model beats the baseline. Above 1, the baseline beats the model. Unlike MASE, this
        compares the two on the same days and at the same horizon.
    """,
    twists=[
        twists.varying(
            "The horizon is {horizon} days, and the baseline is the mean of the last {window} known values.",
            horizon=[3, 3, 3, 4, 4, 4, 5, 5, 5, 6, 6, 6, 7, 7, 7, 10, 10, 10],
            window=[3, 7, 14, 5, 2, 10, 7, 3, 14, 10, 2, 5, 14, 3, 7, 2, 5, 14],
        )
    ],
)
