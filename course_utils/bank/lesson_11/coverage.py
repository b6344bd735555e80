"""Coverage and width, by hand and as a function."""

from course_utils.bank.lesson_11.bands import band_cases, rows_in_a_band
from course_utils.bank.shared_mistakes import shared
from course_utils.marking.kinds import Draw, Function, Givens, Mistake, Number, Twist, twists


def _deliveries(draw: Draw) -> Givens:
    below, above = draw.choice(((1, 2), (2, 1), (1, 3), (3, 1)))
    beyond = [("lower", distance) for distance in draw.integers(below, 1, 9)]
    beyond += [("upper", distance) for distance in draw.integers(above, 1, 9)]
    beyond += [(draw.choice(("lower", "upper")), 0)]
    beyond += [("upper", -distance) for distance in draw.integers(10 - len(beyond), 2, 9)]
    return dict(zip(("y", "lower", "upper"), rows_in_a_band(draw, beyond), strict=True))


def _miscounts(y: str, form: str) -> list[Mistake]:
    """Wrong tests for being inside. `form` turns one, as {0}, into the exercise's answer."""
    return [
        shared(
            "boundary_left_out",
            form.format(f"(lower < {y}) & ({y} < upper)"),
            "A value exactly on an edge is counted as outside. It should count as inside.",
        ),
        Mistake(
            "one_edge_checked",
            form.format(f"{y} <= upper"),
            "Values below their interval are counted as covered. Check the lower edge too.",
            near=False,
        ),
        Mistake(
            "one_edge_checked",
            form.format(f"lower <= {y}"),
            "Values above their interval are counted as covered. Check the upper edge too.",
            near=False,
        ),
        Mistake(
            "misses_for_coverage",
            form.format(f"({y} < lower) | ({y} > upper)"),
            "You counted the rows outside their intervals. Which rows does coverage count?",
        ),
    ]


def _segment(edge: str, test: str, limit: int) -> Twist:
    """A segment that is known beforehand, since it depends on the window and not on the outcome."""
    side = "more" if test == ">=" else "less"
    return Twist(
        f"Give both numbers for one segment only: the deliveries whose `{edge}` edge is {limit} or {side}.",
        values={"rows": f"{edge} {test} {limit}"},
    )


_START = """\
rows = np.full(len(y), True)  # a mask that selects every delivery
inside = (lower <= y) & (y <= upper)
width = upper - lower
"""
_PERCENT = "100 * np.mean(inside[rows])"
_WIDTH = "np.mean(width[rows])"


def _pair(coverage: str = _PERCENT, width: str = _WIDTH) -> str:
    return f"{_START}[{coverage}, {width}]"


BY_HAND = Number(
    "coverage_and_width",
    title="Coverage and width",
    section="Coverage and width",
    explorer="band_edges",
    pencil=True,
    prompt="""
        A courier gives each customer a window (a range of times), from `lower` to `upper` minutes.
        `y` holds the minutes that the deliveries took. Give a list of two numbers: the coverage
        **in percent**, and then the mean width.
    """,
    sheet_task="Use all of the deliveries.",
    generate=_deliveries,
    decimals=1,
    solution=_pair(),
    mistakes=[
        *_miscounts("y", _pair("100 * np.mean(({0})[rows])")),
        shared("fraction_for_percent", _pair("np.mean(inside[rows])")),
        Mistake(
            "count_for_share",
            _pair("np.sum(inside[rows])"),
            "Your first number is how many rows are covered. What percentage of the rows is that?",
        ),
        Mistake(
            "half_width",
            _pair(width=f"{_WIDTH} / 2"),
            "The coverage is right, but your width is half of the mean width. A width runs from one "
            "edge to the other.",
        ),
        shared("sum_for_mean", _pair(width="np.sum(width[rows])")),
        shared("wrong_sign", _pair(width=f"-{_WIDTH}")),
        Mistake(
            "covered_rows_only",
            _pair(width="np.mean(width[rows & inside])"),
            "The coverage is right, but your mean width uses only the windows that covered their "
            "delivery. The other windows have a width too.",
        ),
    ],
    hints=[
        "Go row by row. Is the time between its own two edges, or on one of them?",
        "The widths need only `lower` and `upper`.",
    ],
    explanation="Coverage says how often the windows are right, and width says how useful they are.",
    twists=[
        twists.one_of(
            *(_segment("lower", ">=", limit) for limit in range(34, 54, 4)),
            *(_segment("lower", "<=", limit) for limit in range(44, 64, 4)),
            *(_segment("upper", ">=", limit) for limit in range(60, 80, 5)),
            *(_segment("upper", "<=", limit) for limit in range(70, 90, 5)),
        )
    ],
)

FUNCTION = Function(
    "band_coverage",
    title="Write coverage",
    section="Coverage and width",
    explorer="band_edges",
    prompt="""
        Write a function that returns a band's coverage, as a fraction from 0 to 1. A value exactly
        on an edge is covered. The three arguments are NumPy arrays.
    """,
    parameters="y_true, lower, upper",
    example=([52, 40, 75, 31], [45, 40, 50, 25], [60, 55, 70, 50]),
    cases=band_cases,
    solution="""
        inside = (lower <= y_true) & (y_true <= upper)
        np.mean(inside)
    """,
    mistakes=[
        *_miscounts("y_true", "np.mean({0})"),
        *(
            shared(
                "boundary_left_out",
                f"np.mean({test})",
                f"A value on its {edge} edge is left out. It should count as inside.",
            )
            for edge, test in (
                ("lower", "(lower < y_true) & (y_true <= upper)"),
                ("upper", "(lower <= y_true) & (y_true < upper)"),
            )
        ),
        Mistake(
            "or_for_and",
            "np.mean((lower <= y_true) | (y_true <= upper))",
            "Every row counts as covered. Must a value pass one of the two tests, or both?",
            near=False,
        ),
        Mistake(
            "count_for_share",
            "np.sum((lower <= y_true) & (y_true <= upper))",
            "This is how many rows are covered. What share of the rows is that?",
        ),
        shared("percent_for_fraction", "100 * np.mean((lower <= y_true) & (y_true <= upper))"),
        Mistake(
            "one_interval_for_all",
            "np.mean((lower.min() <= y_true) & (y_true <= upper.max()))",
            "Each value is compared with the outermost edges, and not with its own.",
            near=False,
        ),
        Mistake(
            "edges_checked_apart",
            "np.mean(lower <= y_true) * np.mean(y_true <= upper)",
            "You work out a share for each edge separately. First combine the two tests, row by row.",
            near=False,
        ),
    ],
    hints=[
        "`a <= b <= c` does not work on arrays. Make two comparisons, each in brackets.",
        "`&` joins them row by row. The mean of True and False values is the share that is True.",
    ],
    explanation="True counts as 1 and False as 0, so the mean of the mask is the share covered.",
)
