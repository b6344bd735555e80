"""Recognise a metric in a contract's words, and work out what the errors cost."""

from course_utils.bank.families import after
from course_utils.bank.shared_mistakes import shared
from course_utils.marking.kinds import Draw, Givens, Mistake, Number, Twist, twists

# Each rule's words, and the formula for what it charges for.
_PERCENT = (
    "Measure each parcel's error as a percentage of its actual weight. The supplier pays {rate} "
    "cents for each 1%."
)
_ABSOLUTE = "For each parcel, the supplier pays {rate} cents for each kilogram of error."
_SQUARED = (
    "Square each parcel's error in kilograms. The supplier pays {rate} cents times that square."
)
_MEASURES = {_PERCENT: "100 * np.abs(e / y)", _ABSOLUTE: "np.abs(e)", _SQUARED: "e**2"}

_ONLY_IN_PERCENT = ("wape_instead", "divided_by_prediction", "fraction_for_percent")
_SETUP = """rate = 4
e = y - y_hat
errors = 100 * np.abs(e / y)
second_measure = np.abs(e)
third_measure = e**2"""
_OTHER_MEASURE = (
    "You measured the errors in another way than the contract does. Read its rule again: does it "
    "charge for kilograms, for their square, or for a percentage?"
)


def _four_parcels(draw: Draw) -> Givens:
    # Weights that make each percentage a short number.
    weights = draw.shuffled([10, 20, 25, 40, 50])[:4]
    return {"y": weights, "y_hat": draw.near(weights, 1, 6)}


def _contract(rule: str, rate: int) -> Twist:
    second, third = (measure for other, measure in _MEASURES.items() if other != rule)
    return Twist(
        rule.format(rate=rate),
        values={
            "rate": str(rate),
            "errors": _MEASURES[rule],
            "second_measure": second,
            "third_measure": third,
        },
        not_mistakes=() if rule == _PERCENT else _ONLY_IN_PERCENT,
    )


_MISTAKES = [
    Mistake("metric_ignores_cost", "rate * np.mean(second_measure)", _OTHER_MEASURE, near=False),
    Mistake("metric_ignores_cost", "rate * np.mean(third_measure)", _OTHER_MEASURE, near=False),
    shared("sum_for_mean", "rate * np.sum(errors)"),
    Mistake(
        "rate_left_out",
        "np.mean(errors)",
        "That is the metric that matches the contract, but it is not yet in cents. Use the amount "
        "that the contract charges.",
    ),
    shared("signed_residuals", "rate * np.mean(np.sign(e) * errors)"),
    Mistake(
        "wape_instead",
        "rate * 100 * np.sum(np.abs(e)) / np.sum(y)",
        "You divided the total error by the total weight. Work out each parcel's own payment first.",
        near=False,
    ),
    shared("divided_by_prediction", "rate * np.mean(100 * np.abs(e / y_hat))"),
    shared(
        "fraction_for_percent",
        "rate * np.mean(np.abs(e / y))",
        "You used each error as a fraction, but the contract charges for each 1%. Convert it: a "
        "fraction of 0.25 is 25%.",
    ),
]

MEAN_CHARGE = Number(
    "mean_charge",
    title="Which metric is in the contract?",
    section="Errors in percent",
    explorer="two_models",
    level=2,
    points=3,
    pencil=True,
    prompt="""
        `y` holds the actual weights of four parcels in kilograms, and `y_hat` a supplier's
        predictions. By its contract, the supplier pays for its errors in both directions. What is
        its **mean** payment for one parcel, in cents?
    """,
    sheet_task=_PERCENT.format(rate=4),
    generate=_four_parcels,
    solution="""
        rate = 4
        e = y - y_hat
        errors = 100 * np.abs(e / y)
        rate * np.mean(errors)
    """,
    decimals=1,
    mistakes=after(_SETUP, _MISTAKES),
    twists=[
        twists.one_of(
            *(_contract(rule, rate) for rule in _MEASURES for rate in (3, 5, 7, 9, 11, 13))
        )
    ],
    hints=[
        "Does the contract charge for absolute errors, squared errors or percentage errors?",
        "Work out the payment for each parcel. Then take the mean of the four payments.",
    ],
    explanation="""
        The mean payment is the contract's rate times a metric. The metric is MAE for a charge on
        kilograms, MSE for a charge on their square, and MAPE for a charge on percentages.
    """,
)
