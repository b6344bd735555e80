"""The interval score's idea, with the prices of a real business."""

from course_utils.bank.lesson_11.bands import band_cases
from course_utils.bank.shared_mistakes import shared
from course_utils.marking.kinds import Function, Mistake, twists

_COST = "width + early_price * early + late_price * late"


def _after_terms(value: str) -> str:
    return f"""
        early_price = 4
        late_price = 15
        width = upper - lower
        early = np.maximum(lower - y_true, 0)
        late = np.maximum(y_true - upper, 0)
        {value}
    """


def _reading(name: str, row_cost: str, message: str, near: bool = False) -> Mistake:
    return Mistake(name, _after_terms(f"np.mean({row_cost})"), message, near, is_reading=True)


WINDOW_COST = Function(
    "window_cost",
    title="The cost of a delivery window",
    section="The interval score",
    explorer="band_edges",
    level=2,
    points=3,
    prompt="""
        A courier gives each customer a window (a range of times), from `lower` to `upper` minutes.
        `y_true` holds the minutes that the deliveries took. In the interval score, a minute early
        costs the same as a minute late. For this courier, the two costs differ.
        Write a function that returns the **mean cost** of a delivery.

        - Every delivery costs 1 for each minute of its window's width.
        - A delivery before its lower edge also costs something for each minute before that edge.
        - A delivery after its upper edge also costs something for each minute after that edge.
    """,
    sheet_task="Each minute early costs 4, and each minute late costs 15.",
    parameters="y_true, lower, upper",
    example=([52, 38, 75, 31], [45, 40, 50, 25], [60, 55, 70, 50]),
    cases=band_cases,
    solution=_after_terms(f"np.mean({_COST})"),
    mistakes=[
        _reading(
            "prices_swapped",
            "width + late_price * early + early_price * late",
            "The two prices have changed places. A delivery is late when it is above its upper edge.",
            near=True,
        ),
        _reading(
            "width_left_out",
            "early_price * early + late_price * late",
            "The width is left out, so a huge window would cost nothing. Every delivery pays for it.",
        ),
        _reading(
            "covered_rows_only",
            "width * (early + late == 0) + early_price * early + late_price * late",
            "Only the deliveries inside their windows pay for the width. The others pay for it too.",
        ),
        _reading(
            "misses_counted",
            "width + early_price * (early > 0) + late_price * (late > 0)",
            "Each delivery outside pays its price only once. The price is for each minute outside.",
        ),
        _reading(
            "one_edge_checked",
            "width + late_price * late",
            "Early deliveries pay only for the width. Add the cost of the minutes before the window.",
        ),
        Mistake(
            "inside_rewarded",
            _after_terms(
                "np.mean(width + early_price * (lower - y_true) + late_price * (y_true - upper))"
            ),
            "A delivery that is not early gets a negative number of early minutes, and the same "
            "happens with late minutes. What should those numbers be?",
            near=False,
        ),
        shared("sum_for_mean", _after_terms(f"np.sum({_COST})")),
    ],
    hints=[
        "Make three arrays: the widths, the minutes early, and the minutes late.",
        "`np.maximum(lower - y_true, 0)` gives the minutes early, and 0 for a delivery that is not early.",
    ],
    explanation="""
        With equal prices of 2 / α, this cost is the interval score. When lateness is more expensive,
        the best window lets fewer deliveries be late than early.
    """,
    twists=[
        twists.varying(
            "Each minute early costs {early_price}, and each minute late costs {late_price}.",
            early_price=[3, 5, 6, 7, 8, 9] * 4,
            late_price=range(10, 58, 2),
        )
    ],
)
