"""The interval score: by hand, as a function, and as the judge between bands."""

import numpy as np

from course_utils import metrics
from course_utils.bank.lesson_11.bands import band_cases, band_twists, rows_in_a_band
from course_utils.bank.shared_mistakes import shared
from course_utils.marking.kinds import (
    Case,
    Choice,
    Draw,
    Function,
    Givens,
    Mistake,
    Number,
    Option,
    Twist,
    twists,
)


def _mistakes(y: str) -> list[Mistake]:
    terms = (
        f"width, alpha = upper - lower, 1 - level\nbelow = np.maximum(lower - {y}, 0)\n"
        f"above = np.maximum({y} - upper, 0)\noutside = below + above\n"
    )

    def slip(name: str, row_score: str, message: str, near: bool = True) -> Mistake:
        return Mistake(name, f"{terms}np.mean({row_score})", message, near)

    return [
        slip(
            "level_for_alpha",
            "width + 2 / level * outside",
            "The penalty is far too light. α is the share that the band may miss, not its level.",
        ),
        slip(
            "penalty_halved",
            "width + outside / alpha",
            "The penalty is half of what it should be. Each edge may miss only half of α.",
        ),
        slip(
            "penalty_unweighted",
            "width + outside",
            "A unit outside costs no more than a unit of width here, so missing is too cheap.",
            False,
        ),
        slip(
            "width_left_out",
            "2 / alpha * outside",
            "This is the penalty alone, so a huge band would score a perfect 0.",
            False,
        ),
        slip(
            "penalty_left_out", "width", "This is the mean width alone. Misses cost nothing.", False
        ),
        slip(
            "misses_counted",
            "width + 2 / alpha * (outside > 0)",
            "Every miss pays the same. The penalty should grow with the distance outside.",
            False,
        ),
        slip(
            "one_edge_checked", "width + 2 / alpha * above", "Values below the band go free.", False
        ),
        slip(
            "one_edge_checked", "width + 2 / alpha * below", "Values above the band go free.", False
        ),
        slip(
            "distance_from_middle",
            f"width + 2 / alpha * (outside > 0) * np.abs({y} - (lower + upper) / 2)",
            "The misses are measured from the middle of the interval. Where does outside begin?",
        ),
        slip(
            "inside_rewarded",
            f"width + 2 / alpha * np.maximum(lower - {y}, {y} - upper)",
            "Rows inside get a negative distance, which pays for the misses. What should they get?",
        ),
        slip(
            "half_width",
            "width / 2 + 2 / alpha * outside",
            "The width is counted only from the middle to an edge.",
        ),
        shared("signed_residuals", f"{terms}np.mean(width + 2 / alpha * (above - below))"),
        shared("sum_for_mean", f"{terms}np.sum(width + 2 / alpha * outside)"),
        shared("misplaced_brackets", f"{terms}np.mean((width + outside) * 2 / alpha)"),
        Mistake(
            "penalty_not_averaged",
            f"{terms}np.mean(width) + 2 / alpha * np.sum(outside)",
            "The widths are averaged, but the penalties are only added up.",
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


def _three_bands(draw: Draw) -> Givens | None:
    centre = draw.integer(50, 80)
    y = draw.near([centre] * 8, 0, 22)
    bands = {name: [centre - draw.integer(3, 30), centre + draw.integer(3, 30)] for name in "abc"}
    edges = [(np.full(len(y), low), np.full(len(y), high)) for low, high in bands.values()]
    scores = np.array([metrics.interval_score(y, *band, 0.8) for band in edges])
    covered = [metrics.coverage(y, *band) for band in edges]
    widths = [high - low for low, high in bands.values()]
    best = scores.argmin()
    # Neither shortcut may find the winner.
    if covered[best] == max(covered) or widths[best] == min(widths):
        return None
    return {"y": y, **bands} if np.sort(scores)[1] - scores[best] > 0.9 else None


BY_HAND = Number(
    "score_a_band",
    title="Score a band",
    section="The interval score",
    explorer="band_edges",
    level=2,
    pencil=True,
    prompt="""
        A bakery forecasts each day's sales as a range, from `lower` to `upper` loaves, and
        promises the coverage in `level`. `y` holds the loaves sold. What is the interval score?
    """,
    generate=_days,
    decimals=1,
    solution=_solution("y"),
    mistakes=_mistakes("y"),
    hints=[
        "α is 1 − level. Work out 2 / α first.",
        "Each day pays its width. A day outside also pays 2 / α for each loaf beyond the nearer edge.",
    ],
    explanation="Every day pays for its width, and the days outside pay heavily for their distance.",
    twists=band_twists("y"),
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
    twists=band_twists("y_true"),
)

_NOT_LOWEST = (
    "Another range scores lower. Neither width nor coverage settles it: add up each score."
)

BEST_BAND = Choice(
    "best_of_three_bands",
    title="Which range would you post?",
    section="The interval score",
    explorer="band_edges",
    level=2,
    pencil=True,
    prompt="""
        A clinic will post one range of waiting times on its door, as an 80% prediction interval.
        `a`, `b` and `c` are three proposals, each a lower edge and an upper edge. `y` holds some
        recent waits, in minutes. Which proposal has the best interval score on them?
    """,
    generate=_three_bands,
    solution="""
        scores = {}
        for name, (low, high) in {"a": a, "b": b, "c": c}.items():
            outside = np.maximum(low - y, 0) + np.maximum(y - high, 0)
            scores[name] = high - low + 2 / 0.2 * np.mean(outside)
        min(scores, key=scores.get)
    """,
    options=[Option(key, f"the range `{key}`", "band_misjudged", _NOT_LOWEST) for key in "abc"],
    hints=[
        "At 80%, α is 0.2, so a minute outside costs as much as 10 minutes of width.",
        "For each range, add its width to 10 times the mean distance outside. Lower is better.",
    ],
    explanation="The winner is not the narrowest, and it does not cover the most. It balances the two.",
    twists=[
        twists.shifted(
            ["y"],
            "Each wait in `y` includes {0} minutes of treatment. Take those off first.",
            (8, 10, 12, 15, 20),
        ),
        twists.shifted(
            ["y"],
            "The clock started {0} minutes late for each wait in `y`. Add those on first.",
            (-8, -10, -12, -15, -20),
        ),
        twists.slipped_point("y"),
        twists.missing_code("y"),
        twists.one_of(
            *(
                Twist(
                    f"The second number in `{name}` is its width, and not its upper edge.",
                    f"{name} = np.array([{name}[0], {name}[1] - {name}[0]])",
                    f"{name} = np.cumsum({name})",
                )
                for name in "abc"
            )
        ),
    ],
)
