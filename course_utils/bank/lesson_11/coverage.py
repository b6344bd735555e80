"""Coverage and width, by hand and as a function."""

from course_utils.bank.lesson_11.bands import band_cases, band_twists, rows_in_a_band
from course_utils.bank.shared_mistakes import shared
from course_utils.marking.kinds import Draw, Function, Givens, Mistake, Number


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
            "A value exactly on an edge is counted as a miss.",
        ),
        Mistake(
            "one_edge_checked",
            form.format(f"{y} <= upper"),
            "Values below their interval are counted as covered.",
            near=False,
        ),
        Mistake(
            "one_edge_checked",
            form.format(f"lower <= {y}"),
            "Values above their interval are counted as covered.",
            near=False,
        ),
        Mistake(
            "misses_for_coverage",
            form.format(f"({y} < lower) | ({y} > upper)"),
            "You counted the rows outside their intervals. Which rows does coverage count?",
        ),
    ]


_INSIDE = "(lower <= y) & (y <= upper)"
_PERCENT, _WIDTH = f"100 * np.mean({_INSIDE})", "np.mean(upper - lower)"

BY_HAND = Number(
    "coverage_and_width",
    title="Coverage and width",
    section="Coverage and width",
    explorer="band_edges",
    pencil=True,
    prompt="""
        A courier quotes each customer a window, from `lower` to `upper` minutes. `y` holds the
        times that the deliveries took. Give a list of two numbers: the coverage **in percent**, and
        then the mean width.
    """,
    generate=_deliveries,
    decimals=1,
    solution=f"""
        inside = {_INSIDE}
        [100 * np.mean(inside), {_WIDTH}]
    """,
    mistakes=[
        *_miscounts("y", f"[100 * np.mean({{0}}), {_WIDTH}]"),
        shared("fraction_for_percent", f"[np.mean({_INSIDE}), {_WIDTH}]"),
        Mistake(
            "count_for_share",
            f"[np.sum({_INSIDE}), {_WIDTH}]",
            "That is how many rows are covered. What share of the rows is it?",
        ),
        Mistake(
            "half_width",
            f"[{_PERCENT}, {_WIDTH} / 2]",
            "The coverage is right. Your width reaches only from the middle to an edge.",
        ),
        shared("sum_for_mean", f"[{_PERCENT}, np.sum(upper - lower)]"),
        shared("wrong_sign", f"[{_PERCENT}, -{_WIDTH}]"),
        Mistake(
            "covered_rows_only",
            f"[{_PERCENT}, np.mean((upper - lower)[{_INSIDE}])]",
            "The coverage is right. A window that missed has a width too.",
        ),
    ],
    hints=[
        "Go row by row. Is the time between its own two edges, or on one of them?",
        "The widths need only `lower` and `upper`.",
    ],
    explanation="Coverage says how often the windows hold, and width says what that costs.",
    twists=band_twists("y"),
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
                "boundary_left_out", f"np.mean({test})", f"A value on its {edge} edge is left out."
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
            "Each edge's share is worked out alone. Put the two tests together row by row first.",
            near=False,
        ),
    ],
    hints=[
        "`a <= b <= c` does not work on arrays. Make two comparisons, each in brackets.",
        "`&` joins them row by row. The mean of True and False values is the share that is True.",
    ],
    explanation="True counts as 1 and False as 0, so the mean of the mask is the share covered.",
    twists=band_twists("y_true"),
)
