"""Score a rule that treats small and large houses differently."""

from course_utils.bank.families import after
from course_utils.bank.shared_mistakes import shared
from course_utils.marking.kinds import Case, Draw, Function, Givens, Mistake, Number, Twist, twists


def _six_sales(draw: Draw) -> Givens:
    area = [draw.integer(low, low + 500, 50) for low in (900, 1500, 2100, 2700, 3300, 4100)]
    y = [size // 100 * 10 + draw.integer(40, 90, 10) for size in area]
    y_hat = [*draw.near(y[:3], 5, 20), *draw.near(y[3:], 30, 90)]
    return {"area": area, "y": y, "y_hat": y_hat}


_EXPERT_TASK = (
    "The limit is {limit:,} square feet. The expert's fee is {fee} dollars for each house. Each "
    "thousand dollars of the model's absolute error costs {rate} dollars."
)
_EXPERT_SETUP = (
    "limit = 3000\nfee = 400\nrate = 10\nlarge = area > limit\nerrors = np.abs(y - y_hat)"
)

_FEE_PAID_ONCE = Mistake(
    "fee_paid_once",
    "fee + rate * errors[~large].sum()",
    "You pay the expert's fee only once. It is paid for each house above the limit, so count "
    "those houses.",
    near=False,
)

COST_WITH_AN_EXPERT = Number(
    "cost_with_an_expert",
    title="The cost of asking an expert",
    section="Segment first",
    explorer="fifth_house",
    level=2,
    points=3,
    pencil=True,
    prompt="""
        An agency asks a human expert to price every house whose `area` is above a limit. For those
        houses, the agency's only cost is the expert's fee. For the other houses, the agency uses a
        model, and its only cost comes from the model's errors.

        `y` holds six prices and `y_hat` holds the model's predictions, in thousands of dollars.
        What is the agency's **total** cost for these six houses, in dollars?
    """,
    sheet_task=_EXPERT_TASK.format(limit=3000, fee=400, rate=10),
    generate=_six_sales,
    solution=f"{_EXPERT_SETUP}\nfee * large.sum() + rate * errors[~large].sum()",
    decimals=0,
    mistakes=after(
        _EXPERT_SETUP,
        [
            Mistake(
                "fees_left_out",
                "rate * errors[~large].sum()",
                "That is only the cost of the model's errors. Add the expert's fees.",
                near=False,
            ),
            shared(
                "segment_ignored",
                "fee * large.sum() + rate * errors.sum()",
                "You count the model's errors on all six houses. The model is not used for the "
                "houses that go to the expert.",
            ),
            Mistake(
                "mask_reversed",
                "fee * (~large).sum() + rate * errors[large].sum()",
                "You send the smaller houses to the expert. Check the direction of your comparison.",
                near=False,
            ),
            shared(
                "signed_residuals",
                "fee * large.sum() + rate * (y - y_hat)[~large].sum()",
                "The residuals keep their signs, so some of them reduce the cost. Use absolute errors.",
            ),
            Mistake(
                "rate_left_out",
                "fee * large.sum() + errors[~large].sum()",
                "You add the errors themselves to the fees. First find what those errors cost.",
            ),
            shared(
                "mean_for_sum",
                "(fee * large.sum() + rate * errors[~large].sum()) / 6",
                "That is the mean cost of one house. The question asks for the total.",
            ),
            _FEE_PAID_ONCE,
        ],
    ),
    twists=[
        twists.varying(
            _EXPERT_TASK,
            limit=[2000, 2600, 3200, 4000, 2050] * 3,
            fee=[250, 300, 350, 450, 500, 550, 600, 650, 700, 750, 800, 850, 900, 950, 200],
            rate=[5, 20, 8, 12, 15, 4, 25, 6, 30, 9, 7, 18, 14, 16, 22],
        )
    ],
    hints=[
        "First divide the houses into two segments by their area.",
        "One segment costs a fee for each house. The other segment's cost comes from its total "
        "absolute error.",
    ],
    explanation="""
        Area is known before the sale, so the agency can follow this rule. Asking the expert saves
        money where the model's errors would cost more than the fee.
    """,
)

_LIMITS = range(1250, 3500, 250)


def _rule_cases(draw: Draw) -> list[Case]:
    """The longest case has a house exactly on every limit that a task can set."""
    spread = [[draw.integer(low, low + 800, 50) for low in (900, 1800, 2700)] for _ in range(3)]
    areas = [
        *spread,
        [900, 1100],
        [3600, 3800, 4100, 4500],
        list(range(1100, 3700, 250)),
        [1000, *_LIMITS],
    ]
    cases: list[Case] = []
    for area in map(draw.shuffled, areas):
        y = draw.integers(len(area), 150, 600, 10)
        cases.append((y, draw.near(y, 20, 45), draw.near(y, 2, 15), area))
    return cases


def _rule_task(small: str, large: str, limit: int) -> str:
    return (
        f"Use model {small} for houses of at most {limit:,} square feet, and model {large} for "
        "larger houses."
    )


_RULE_TWISTS = [
    Twist(
        _rule_task(small, large, limit),
        values={
            "limit": str(limit),
            "for_small": f"y_pred_{small.lower()}",
            "for_large": f"y_pred_{large.lower()}",
        },
    )
    for limit in _LIMITS
    for small, large in ("AB", "BA")
    if (small, limit) != ("B", 2000)
]
_RULE_SETUP = """\
limit = 2000
for_small = y_pred_b
for_large = y_pred_a
y_pred = np.where(area <= limit, for_small, for_large)"""


def _mae_choosing_by(condition: str) -> str:
    return f"np.mean(np.abs(y_true - np.where({condition}, for_small, for_large)))"


TWO_MODEL_MAE = Function(
    "two_model_mae",
    title="One model for each segment",
    section="Segment first",
    explorer="fifth_house",
    level=2,
    points=3,
    prompt="""
        An agency chooses between models A and B by the `area` of each house. Write a function that
        returns the MAE of the chosen predictions, over all the houses together. All four arguments
        are NumPy arrays with one entry for each house. A segment may be empty.

        `np.where(condition, a, b)` takes the value from `a` in the rows where the condition is
        `True`, and the value from `b` in the other rows.
    """,
    sheet_task=_rule_task("B", "A", 2000),
    parameters="y_true, y_pred_a, y_pred_b, area",
    example=([200, 300, 900], [230, 280, 840], [205, 290, 500], [1200, 2000, 4500]),
    cases=_rule_cases,
    from_scratch=False,
    solution=f"{_RULE_SETUP}\nnp.mean(np.abs(y_true - y_pred))",
    mistakes=after(
        _RULE_SETUP,
        [
            shared(
                "boundary_left_out",
                _mae_choosing_by("area < limit"),
                "A house exactly on the limit gets the wrong model. “At most” includes the limit.",
            ),
            Mistake(
                "mask_reversed",
                _mae_choosing_by("area > limit"),
                "Each segment gets the other segment's model. Check which model is for the smaller "
                "houses.",
                near=False,
            ),
            Mistake(
                "one_model_only",
                "np.mean(np.abs(y_true - for_small))",
                "Every house gets the model that is meant for the smaller houses. Choose a model "
                "separately for each house.",
                near=False,
            ),
            Mistake(
                "masked_by_target",
                _mae_choosing_by("y_true <= limit"),
                "You choose the model by the actual price, which is unknown before the sale. "
                "Choose by `area`.",
                near=False,
            ),
            Mistake(
                "segment_maes_averaged",
                "errors = np.abs(y_true - y_pred)\n"
                "(errors[area <= limit].mean() + errors[area > limit].mean()) / 2",
                "You take the mean of the two segments' MAEs. The segments can have different "
                "sizes, so take one mean over all the houses.",
                is_reading=True,
            ),
            shared("signed_residuals", "np.mean(y_true - y_pred)"),
            shared("sum_for_mean", "np.sum(np.abs(y_true - y_pred))"),
            shared("rmse_instead", "np.sqrt(np.mean((y_true - y_pred) ** 2))"),
        ],
    ),
    twists=[twists.one_of(*_RULE_TWISTS)],
    hints=[
        "First make one array that holds the chosen prediction for each house.",
        "The condition for `np.where` compares `area` with the limit. Then take the usual MAE.",
    ],
    explanation="""
        This rule uses area, which is known before the sale. So the agency can follow it for a new
        house, which it cannot do with a rule that uses the price.
    """,
)
