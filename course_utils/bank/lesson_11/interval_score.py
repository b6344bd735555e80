"""The interval score, by hand and as a function."""

from course_utils.bank.lesson_11.bands import band_cases, rows_in_a_band
from course_utils.bank.shared_mistakes import shared
from course_utils.marking.kinds import Case, Draw, Function, Givens, Mistake, Number


def _mistakes(y: str) -> list[Mistake]:
    terms = (
        f"width = upper - lower\nalpha = 1 - level\nbelow = np.maximum(lower - {y}, 0)\n"
        f"above = np.maximum({y} - upper, 0)\noutside = below + above\n"
    )

    def mistake(name: str, row_score: str, message: str, near: bool = True) -> Mistake:
        return Mistake(name, f"{terms}np.mean({row_score})", message, near)

    return [
        mistake(
            "level_for_alpha",
            "width + 2 / level * outside",
            "The penalty is far too small. α is the share of rows that may be outside, and not the level.",
        ),
        mistake(
            "penalty_halved",
            "width + outside / alpha",
            "The penalty is half of what it should be. Check the number that you divide by α.",
        ),
        mistake(
            "penalty_unweighted",
            "width + outside",
            "A unit outside costs the same as a unit of width here. What should it be multiplied by?",
            False,
        ),
        mistake(
            "width_left_out",
            "2 / alpha * outside",
            "This is the penalty alone, so a huge band would score a perfect 0. What else does a row pay?",
            False,
        ),
        mistake(
            "penalty_left_out",
            "width",
            "This is the mean width alone. Add the penalty for the rows outside.",
            False,
        ),
        mistake(
            "misses_counted",
            "width + 2 / alpha * (outside > 0)",
            "Every row outside pays the same. The penalty should grow with the distance outside.",
            False,
        ),
        mistake(
            "one_edge_checked",
            "width + 2 / alpha * above",
            "Values below the band get no penalty. Measure the distance on both sides.",
            False,
        ),
        mistake(
            "one_edge_checked",
            "width + 2 / alpha * below",
            "Values above the band get no penalty. Measure the distance on both sides.",
            False,
        ),
        mistake(
            "distance_from_middle",
            f"width + 2 / alpha * (outside > 0) * np.abs({y} - (lower + upper) / 2)",
            "The distances are measured from the middle of the interval. Where should they start?",
        ),
        mistake(
            "inside_rewarded",
            f"width + 2 / alpha * np.maximum(lower - {y}, {y} - upper)",
            "Rows inside get a negative distance, which lowers the score. What distance should they get?",
        ),
        mistake(
            "half_width",
            "width / 2 + 2 / alpha * outside",
            "Only half of each width is counted. A width runs from one edge to the other.",
        ),
        shared("signed_residuals", f"{terms}np.mean(width + 2 / alpha * (above - below))"),
        shared("sum_for_mean", f"{terms}np.sum(width + 2 / alpha * outside)"),
        shared("misplaced_brackets", f"{terms}np.mean((width + outside) * 2 / alpha)"),
        Mistake(
            "penalty_not_averaged",
            f"{terms}np.mean(width) + 2 / alpha * np.sum(outside)",
            "The widths are averaged, but the penalties are only added up. Average both.",
        ),
    ]


def _solution(y: str) -> str:
    return f"""
        outside = np.maximum(lower - {y}, 0) + np.maximum({y} - upper, 0)
        np.mean(upper - lower + 2 / (1 - level) * outside)
    """


def _days(draw: Draw) -> Givens:
    beyond = [("lower", draw.integer(2, 9)), ("upper", draw.integer(2, 9))]
    beyond += [("upper", -distance) for distance in draw.integers(4, 1, 9)]
    y, lower, upper = rows_in_a_band(draw, beyond)
    return {"y": y, "lower": lower, "upper": upper, "level": draw.choice((0.75, 0.8, 0.9, 0.95))}


def _cases(draw: Draw) -> list[Case]:
    levels = (0.9, 0.5, 0.8, 0.75, 0.95, 0.6, 0.9, 0.99)
    return [(*case, level) for case, level in zip(band_cases(draw), levels, strict=True)]


BY_HAND = Number(
    "score_a_band",
    title="Score a band",
    section="The interval score",
    explorer="band_edges",
    level=2,
    pencil=True,
    prompt="""
        A bakery forecasts each day's sales as a range, from `lower` to `upper` loaves. `level` is
        the coverage that it promises. `y` holds the loaves sold. What is the interval score?
    """,
    generate=_days,
    decimals=1,
    solution=_solution("y"),
    mistakes=_mistakes("y"),
    hints=[
        "α is 1 − level. Work out 2 / α first.",
        "Each day's score starts as its width. "
        "If the day is outside, add 2 / α for each loaf beyond the nearer edge.",
    ],
    explanation="Every day's score includes its width. A day outside also gets a penalty for its distance.",
)

FUNCTION = Function(
    "interval_score",
    title="Write the interval score",
    section="The interval score",
    explorer="band_edges",
    level=2,
    prompt=r"""
        Write a function that returns the interval score. Each row scores its width, plus
        $2/\alpha$ times any distance outside its interval. `level` is a fraction such as 0.9, and
        the other arguments are NumPy arrays.
    """,
    parameters="y_true, lower, upper, level",
    example=([52, 38, 75, 31], [45, 40, 50, 25], [60, 55, 70, 50], 0.8),
    cases=_cases,
    solution=_solution("y_true"),
    mistakes=[
        *_mistakes("y_true"),
        # The lesson's level, and the example's.
        *(
            Mistake(
                "level_ignored",
                _solution("y_true").replace("2 / (1 - level)", price),
                f"This is right at a level of {level} only. Use the `level` that is passed in.",
            )
            for level, price in ((0.9, "20"), (0.8, "10"))
        ),
        Mistake(
            "pinballs_unscaled",
            _solution("y_true").rstrip() + " * (1 - level) / 2",
            "This is the sum of the two pinball losses. One factor is still missing.",
        ),
    ],
    hints=[
        "`np.maximum(lower - y_true, 0)` is the distance below the band, and 0 for any other row.",
        "Do the same above the band. α is 1 − level.",
    ],
    explanation="At most one of the two distances is above 0, so adding them needs no `if`.",
)
