"""Split conformal prediction on absolute errors, for one segment."""

from course_utils.bank.lesson_11.ranks import kth_smallest, rank, wrong_ranks
from course_utils.bank.shared_mistakes import shared
from course_utils.marking.kinds import Draw, Givens, Mistake, Number, Twist, twists

# With 22 rows, level × (n + 1) is never whole, so rounding error cannot decide the rank.
_ROWS_A_ZONE = 22


def _deliveries(draw: Draw) -> Givens:
    rows = []
    for zone in (1, 2, 3):
        for tenths in draw.shuffled(range(1, 60 * zone))[:_ROWS_A_ZONE]:
            predicted = draw.integer(20, 30) * zone
            rows.append((predicted + draw.choice((-1, 1)) * tenths / 10, predicted, zone))
    y, y_hat, zones = zip(*draw.shuffled(rows), strict=True)
    return {"y": [round(value, 1) for value in y], "y_hat": list(y_hat), "zone": list(zones)}


def _start(errors: str = "np.abs(y - y_hat)[zone == chosen]") -> str:
    return f"chosen = 2\nlevel = 0.9\nerrors = {errors}"


def _margin(errors: str) -> str:
    return f"{_start(errors)}\n{kth_smallest('errors')}"


ZONE_MARGIN = Number(
    "zone_margin",
    title="A margin for one zone",
    section="Split conformal prediction, by hand",
    explorer="calibration_size",
    level=2,
    points=3,
    prompt="""
        These are a courier's calibration rows. `y` holds the minutes that the deliveries took,
        `y_hat` holds the predictions, and `zone` says where each delivery went: 1, 2 or 3.

        The courier will give each customer the prediction plus or minus a margin. Each zone needs its
        own guarantee. Use split conformal prediction, on the absolute errors of one zone only, to find
        that zone's margin.
    """,
    sheet_task="Find the margin for zone 2, at a level of 90%.",
    generate=_deliveries,
    decimals=2,
    solution=f"{_start()}\n{kth_smallest('errors')}",
    mistakes=[
        # At 90%, the value after the k-th is also the largest.
        *(mistake for mistake in wrong_ranks(_start(), "errors") if mistake.name != "worst_row"),
        shared(
            "segment_ignored",
            _margin("np.abs(y - y_hat)"),
            "This is the margin for all three zones together. Select one zone's rows first.",
        ),
        shared(
            "signed_residuals",
            _margin("(y - y_hat)[zone == chosen]"),
            "The errors keep their signs, so a very early delivery counts as a small error. The "
            "margin applies on both sides of the prediction.",
        ),
        Mistake(
            "margin_from_rmse",
            f"{_start()}\n1.645 * np.sqrt(np.mean(errors**2))",
            "This is 1.645 × RMSE, which assumes normal errors. Split conformal prediction takes its "
            "margin from the sorted errors.",
            near=False,
        ),
        Mistake(
            "rank_for_margin",
            f"{_start()}\n{rank('errors')}\nk",
            "Your answer equals k, the margin's position. Which sorted error is in that position?",
            near=False,
        ),
    ],
    hints=[
        "A mask such as `zone == 1` selects one zone. n is the number of rows in that zone.",
        "Sort that zone's absolute errors. k is level × (n + 1), rounded up, and you need the k-th smallest.",
    ],
    explanation="""
        Errors are larger in some zones than in others, so one margin would cover too much in one zone
        and too little in another. A margin from one zone's own rows gives that zone the guarantee.
    """,
    twists=[
        twists.one_of(
            *(
                Twist(
                    f"Find the margin for zone {zone}, at a level of {percent}%.",
                    values={"chosen": repr(zone), "level": repr(percent / 100)},
                )
                for zone in (1, 2, 3)
                for percent in (65, 60, 70, 75, 80, 55)
            )
        )
    ],
)
