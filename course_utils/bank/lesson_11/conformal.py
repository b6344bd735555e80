"""The margin of conformalised quantile regression, by hand and as a function to fix."""

from course_utils.bank.lesson_11.bands import rows_in_a_band
from course_utils.bank.lesson_11.lead_ups import BEYOND_THE_EDGES
from course_utils.bank.lesson_11.ranks import kth_smallest, rank, wrong_ranks
from course_utils.marking.kinds import Case, Draw, Function, Givens, Mistake, Number

_KTH = kth_smallest("beyond")
_BEYOND = "beyond = np.maximum(lower - y_true, y_true - upper)"
_SIGNS_DROPPED = (
    "The signs are dropped, so a row far inside the band counts as if it were far outside. Keep the "
    "negative distances negative."
)


def _distances(draw: Draw) -> Givens:
    # In none of these is level × (n + 1) a whole number, where rounding could decide the rank.
    count, level = draw.choice(((12, 0.75), (16, 0.75), (15, 0.8), (11, 0.7), (17, 0.8)))
    inside = draw.shuffled(range(-30, 0))[: count // 2]
    outside = draw.shuffled(range(1, 30))[: count - len(inside)]
    return {"beyond": draw.shuffled(inside + outside), "level": level}


def _calibration_rows(draw: Draw, count: int, farthest: int = 24) -> list[list[int]]:
    """No two rows are equally far beyond an edge, so a wrong position always gives a wrong margin."""
    distances = draw.shuffled(range(-20, farthest + 1))[:count]
    return rows_in_a_band(draw, [(draw.choice(("lower", "upper")), far) for far in distances])


def _cases(draw: Draw) -> list[Case]:
    # Levels that floats hold exactly, so that every right way to find k agrees.
    sizes = (
        (6, 0.5),
        (8, 0.75),
        (11, 0.75),
        (12, 0.625),
        (14, 0.5),
        (16, 0.75),
        (24, 0.875),
        (40, 0.75),
    )
    cases = [(*_calibration_rows(draw, count), level) for count, level in sizes]
    return [*cases, (*_calibration_rows(draw, 10, farthest=-1), 0.75)]


BY_HAND = Number(
    "conformal_margin",
    title="Move the edges",
    section="Conformalised quantile regression",
    explorer="calibration_size",
    level=2,
    pencil=True,
    prompt="""
        `beyond` says how far each calibration row lies beyond the nearer edge of a quantile band. It
        is negative for a row inside the band. `level` is the coverage that the band should have. By
        what margin does conformalised quantile regression move each edge outwards?
    """,
    generate=_distances,
    decimals=1,
    solution=_KTH,
    mistakes=[
        *wrong_ranks("", "beyond"),
        Mistake(
            "inside_as_outside",
            f"beyond = np.abs(beyond)\n{_KTH}",
            _SIGNS_DROPPED,
            near=False,
        ),
        Mistake(
            "rank_for_margin",
            f"{rank('beyond')}\nk",
            "Your answer equals k, the margin's position. Which sorted value is in that position?",
        ),
    ],
    hints=[
        "k is level × (n + 1), rounded up.",
        "Sort the numbers with their signs, from the most negative, and count to the k-th.",
    ],
    explanation="""
        A new row is equally likely to take any of the n + 1 positions in the sorted order. The margin
        covers it in k of those positions.
    """,
)

_BROKEN = f"beyond = np.abs(y_true - (lower + upper) / 2)\n{_KTH}"

REPAIR = Function(
    "band_margin",
    title="Repair: a margin that is far too large",
    section="Conformalised quantile regression",
    explorer="calibration_size",
    level=3,
    lead_up=BEYOND_THE_EDGES,
    prompt="""
        This function receives the calibration rows of a quantile band. It should return the margin by
        which conformalised quantile regression moves each edge outwards. The margin is negative if
        the band covers too many rows. But the function's margins are far too large, so its bands cover
        nearly everything. Fix it. You may assume that k is never larger than the number of rows.
    """,
    parameters="y_true, lower, upper, level",
    example=([52, 38, 75, 31, 90, 55], [45, 40, 50, 25, 55, 50], [60, 55, 70, 50, 80, 75], 0.625),
    cases=_cases,
    broken=_BROKEN,
    solution=f"{_BEYOND}\n{_KTH}",
    mistakes=[
        Mistake(
            "distance_from_middle",
            _BROKEN,
            "The distances are measured from the middle of each interval. The margin moves the edges, "
            "so where should the distances start?",
            near=False,
        ),
        Mistake(
            "never_narrows",
            f"{_BEYOND}.clip(min=0)\n{_KTH}",
            "Every row inside counts as 0, so a band that covers too many rows is never narrowed.",
        ),
        Mistake(
            "inside_as_outside",
            f"{_BEYOND}\nbeyond = np.abs(beyond)\n{_KTH}",
            _SIGNS_DROPPED,
            near=False,
        ),
        Mistake(
            "farther_edge",
            f"beyond = np.minimum(lower - y_true, y_true - upper)\n{_KTH}",
            "You kept the smaller of the two differences, which belongs to the farther edge.",
        ),
        Mistake(
            "inside_positive",
            f"beyond = np.maximum(y_true - lower, upper - y_true)\n{_KTH}",
            "Both subtractions are the wrong way round. A row inside should come out negative.",
        ),
        *(
            Mistake(
                "one_edge_checked",
                f"beyond = {difference}\n{_KTH}",
                f"Only the {edge} edge is used. A row can be beyond either edge, so measure both.",
                near=False,
            )
            for edge, difference in (("upper", "y_true - upper"), ("lower", "lower - y_true"))
        ),
        *wrong_ranks(_BEYOND, "beyond"),
        *(
            Mistake(
                "plain_quantile",
                f"{_BEYOND}\nnp.quantile(beyond, {share}, method='higher')",
                "Your margin is a quantile of these n rows, which is the k-th smallest value only for "
                "some n. Work out k from level × (n + 1), and take that position in the sorted values.",
            )
            for share in ("level", "level * (len(beyond) + 1) / len(beyond)")
        ),
    ],
    hints=[
        "k is right. What does the first line give for a value that is exactly on its upper edge?",
        "How far is a row below its lower edge, and how far above its upper? Keep the larger.",
    ],
    explanation="The margin is added to the edges, so the distances must be measured from them.",
)
