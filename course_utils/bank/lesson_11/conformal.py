"""The margin of split conformal calibration, by hand and as a function to mend."""

from course_utils.bank.lesson_11.bands import band_twists, scattered
from course_utils.bank.shared_mistakes import shared
from course_utils.marking.kinds import Case, Draw, Function, Givens, Mistake, Number, Twist, twists

_RANK = "k = int(np.ceil(level * (len(beyond) + 1)))"
_KTH = f"{_RANK}\nnp.sort(beyond)[k - 1]"
_BEYOND = "beyond = np.maximum(lower - y_true, y_true - upper)"


def _wrong_rank(start: str) -> list[Mistake]:
    """Slips after `start` has made `beyond`."""
    return [
        Mistake(
            "rank_too_low",
            f"{start}\n{_RANK}\nnp.sort(beyond)[k - 2]",
            "That is one place too low. Did you leave room for the new row, and round up?",
        ),
        Mistake(
            "rank_too_high",
            f"{start}\n{_RANK}\nnp.sort(beyond)[min(k, len(beyond) - 1)]",
            "That is one place too high. k counts from 1, and Python counts from 0.",
        ),
        Mistake(
            "plain_quantile",
            f"{start}\nnp.quantile(beyond, level)",
            "That is the ordinary quantile of these rows, which leaves no room for the new one.",
            near=False,
        ),
        Mistake(
            "sorted_downwards",
            f"{start}\n{_RANK}\nnp.sort(beyond)[-k]",
            "You counted from the largest. How many of the rows would that margin cover?",
        ),
        Mistake(
            "worst_row",
            f"{start}\nnp.max(beyond)",
            "That margin covers every calibration row, which is more than the level asks.",
            near=False,
        ),
        shared("not_sorted", f"{start}\n{_RANK}\nbeyond[k - 1]", near=False),
    ]


def _distances(draw: Draw) -> Givens:
    # In none of these is level × (n + 1) a whole number, where rounding could decide the rank.
    count, level = draw.choice(((12, 0.75), (16, 0.75), (15, 0.8), (11, 0.7), (17, 0.8)))
    inside = draw.shuffled(range(-30, 0))[: count // 2]
    outside = draw.shuffled(range(1, 30))[: count - len(inside)]
    return {"beyond": draw.shuffled(inside + outside), "level": level}


def _cases(draw: Draw) -> list[Case]:
    # Levels that floats hold exactly, so that every right way to find k agrees.
    sizes = ((6, 0.5), (8, 0.75), (11, 0.75), (12, 0.625), (16, 0.75), (24, 0.875), (40, 0.75))
    cases = [(*scattered(draw, count, 20, 24), level) for count, level in sizes]
    return [*cases, (*scattered(draw, 10, 20, -1), 0.75), (*scattered(draw, 14, 9, 24), 0.5)]


BY_HAND = Number(
    "conformal_margin",
    title="Find the margin",
    section="Conformal calibration",
    explorer="calibration_size",
    level=2,
    pencil=True,
    prompt="""
        `beyond` says how far each calibration row lies beyond the nearer edge of a band, and is
        negative for a row inside. By what margin does split conformal calibration move each edge
        outwards, to reach the coverage in `level`?
    """,
    generate=_distances,
    decimals=1,
    solution=_KTH,
    mistakes=[
        *_wrong_rank(""),
        Mistake(
            "inside_as_outside",
            f"beyond = np.abs(beyond)\n{_KTH}",
            "The signs are dropped, so a row deep inside the band counts as a bad miss.",
            near=False,
        ),
        Mistake("rank_for_margin", f"{_RANK}\nk", "That is k, the margin's place. What is in it?"),
    ],
    hints=[
        "k is level × (n + 1), rounded up.",
        "Sort the numbers with their signs, from the most negative, and count to the k-th.",
    ],
    explanation="A new row is as likely to take any of n + 1 places, and k of those are covered.",
    twists=[
        twists.one_of(
            *(
                Twist(
                    f"Since `beyond` was measured, both edges have been moved {way} by {step}. "
                    "Give the margin for the band as it is now.",
                    prepare=f"beyond = beyond {sign} {step}",
                )
                for way, sign in (("outwards", "-"), ("inwards", "+"))
                for step in (3, 4, 5, 6, 7, 8)
            )
        ),
        twists.scaled(
            ["beyond"],
            "A faulty export multiplied each value in `beyond` by {0}. Undo that first.",
            (2, 3, 4, 5, 10),
        ),
        twists.one_of(
            *(
                Twist(
                    f"The {end} {words} rows came from a faulty counter. Leave them out.",
                    f"beyond = np.concatenate([{joined}])",
                    f"beyond = beyond[{kept}]",
                )
                for count, words in ((4, "four"), (5, "five"), (6, "six"))
                for faulty in [f"np.abs(beyond[:{count}]) + 30"]
                for end, joined, kept in (
                    ("first", f"{faulty}, beyond", f"{count}:"),
                    ("last", f"beyond, {faulty}", f":-{count}"),
                )
            )
        ),
        twists.one_of(
            Twist(
                "`beyond` was recorded with its signs reversed, so that a row inside is positive. "
                "Put that right first.",
                "beyond = -beyond",
                "beyond = -beyond",
            ),
            Twist(
                "`level` was filled in with α, the share that may be missed. Work out the real "
                "level first.",
                "level = round(1 - level, 2)",
                "level = round(1 - level, 2)",
            ),
        ),
    ],
)

_BROKEN = f"beyond = np.abs(y_true - (lower + upper) / 2)\n{_KTH}"

REPAIR = Function(
    "band_margin",
    title="Repair: the margin that is far too wide",
    section="Conformal calibration",
    explorer="calibration_size",
    level=3,
    prompt="""
        This function is given calibration rows. It should return the margin by which split
        conformal calibration moves each edge outwards, which is negative for a band that is too
        cautious. But its bands come out far too wide, and cover nearly everything. Mend it.
        There are always enough rows for the level.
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
            "The distances start from the middle of each interval, but it is the edges that move.",
            near=False,
        ),
        Mistake(
            "never_narrows",
            f"{_BEYOND}.clip(min=0)\n{_KTH}",
            "Every row inside counts as 0, so a band that is too cautious is never narrowed.",
        ),
        Mistake(
            "inside_as_outside",
            f"{_BEYOND}\nbeyond = np.abs(beyond)\n{_KTH}",
            "The signs are dropped, so a row deep inside the band counts as a bad miss.",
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
                f"Only the {edge} edge is looked at. A row can be beyond either.",
                near=False,
            )
            for edge, difference in (("upper", "y_true - upper"), ("lower", "lower - y_true"))
        ),
        *_wrong_rank(_BEYOND),
    ],
    hints=[
        "The rank is right. Try the first line on a value that is exactly on its upper edge.",
        "How far is a row below its lower edge, and how far above its upper? Keep the larger.",
    ],
    explanation="The margin is added to the edges, so the distances must be measured from them.",
    twists=band_twists("y_true"),
)
