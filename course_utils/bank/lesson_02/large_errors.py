"""What an average does promise about single errors."""

from course_utils.bank.families import after
from course_utils.marking.kinds import Mistake, Number, Twist, twists

_REPORT = (
    "The reported score is the **{metric}**. An error is large if its size is {limit} kg or more."
)
_POWERS = {"MAE": "", "RMSE": "**2"}
_SETUP = """total = n * reported
one_large = 10
by_other_metric = n * reported**2 // 10**2
half_squared = n * reported // 10**2"""


def _report(metric: str, limit: int) -> Twist:
    power = _POWERS[metric]
    other = _POWERS["RMSE" if metric == "MAE" else "MAE"]
    return Twist(
        _REPORT.format(metric=metric, limit=limit),
        values={
            "total": f"n * reported{power}",
            "one_large": f"{limit}{power}",
            "by_other_metric": f"n * reported{other} // {limit}{other}",
            "half_squared": f"n * reported{power} // {limit}{other}",
        },
    )


_MISTAKES = [
    Mistake(
        "average_as_a_limit",
        "0",
        "You answered that no error can be large. But the score is an average, so single errors can "
        "be far above it. Start from the total that the score allows.",
        near=False,
    ),
    Mistake(
        "stopped_at_the_total",
        "total",
        "That is the total for all the parcels. Next, find how much one large error adds to it.",
        near=False,
    ),
    Mistake(
        "other_metric_assumed",
        "by_other_metric",
        "Your method fits the other one of MAE and RMSE. Check whether the reported metric adds up "
        "absolute errors or squared errors.",
        near=False,
    ),
    Mistake(
        "one_side_squared",
        "half_squared",
        "You squared only one of the score and the limit. Both must be in the same units before you "
        "divide.",
        near=False,
    ),
    Mistake(
        "every_row_large",
        "n",
        "That is all the parcels. If every error were large, the score would be higher than the "
        "reported one. Start from the total that the score allows.",
        near=False,
    ),
    Mistake(
        "average_as_the_middle",
        "n / 2",
        "That is half of the parcels, but an average does not divide the errors into two halves. "
        "Start from the total that the score allows.",
        near=False,
    ),
]

MOST_LARGE_ERRORS = Number(
    "most_large_errors",
    title="How many large errors can an average hide?",
    section="Lengths and squares",
    explorer="lengths_and_squares",
    level=2,
    points=3,
    pencil=True,
    prompt="""
        A supplier tested its model on `n` parcels. It tells you only one score, in kilograms, and
        `reported` holds that score. **At most** how many of those parcels can have a large error?
        Round down to a whole number of parcels.
    """,
    sheet_task=_REPORT.format(metric="MAE", limit=10),
    generate=lambda draw: {"n": draw.integer(300, 900, 20), "reported": draw.integer(3, 6)},
    solution="""
        total = n * reported
        one_large = 10
        total // one_large  # // divides and rounds down
    """,
    decimals=0,
    mistakes=after(_SETUP, _MISTAKES),
    twists=[
        twists.one_of(
            *(_report("MAE", limit) for limit in (7, 8, 9, 11, 13, 14, 15, 17, 18)),
            *(_report("RMSE", limit) for limit in (7, 8, 9, 11, 12, 13, 14, 15, 16)),
        )
    ],
    hints=[
        "Work back from the score to a total. MAE comes from the total of the absolute errors, and "
        "RMSE from the total of the squared errors.",
        "To get as many large errors as possible, give each one the smallest size that counts as "
        "large. Give the other parcels no error. How much does one such large error add to the "
        "total?",
    ],
    explanation="""
        The score tells you a total, and each large error uses at least a certain part of that total.
        So an average allows some errors far above it, but only a limited number of them.
    """,
)
