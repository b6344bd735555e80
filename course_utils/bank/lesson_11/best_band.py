"""The interval score as a judge: the best of three ranges, and the best of all ranges."""

import numpy as np

from course_utils import metrics
from course_utils.bank.shared_mistakes import shared
from course_utils.marking.kinds import Choice, Draw, Givens, Mistake, Number, Option, Twist, twists


def _three_bands(draw: Draw) -> Givens | None:
    centre = draw.integer(50, 80)
    y = draw.near([centre] * 8, 0, 22)
    bands = {name: [centre - draw.integer(3, 30), centre + draw.integer(3, 30)] for name in "abc"}
    edges = [(np.full(len(y), low), np.full(len(y), high)) for low, high in bands.values()]

    def scores_at(percent: int) -> np.ndarray:
        return np.array([metrics.interval_score(y, *band, percent / 100) for band in edges])

    covered = [metrics.coverage(y, *band) for band in edges]
    widths = [high - low for low, high in bands.values()]
    best = scores_at(80).argmin()
    # On the sheet, neither shortcut may find the winner.
    if covered[best] == max(covered) or widths[best] == min(widths):
        return None
    leads = [np.diff(np.sort(scores_at(percent)))[0] for percent in (80, *_OTHER_LEVELS)]
    return {"y": y, **bands} if min(leads) > 0.45 else None


_OTHER_LEVELS = (30, 20, 95, 96, 40, 98, 60, 50, 99)
_NOT_LOWEST = (
    "Another range has a lower score. Width alone does not decide this, and coverage alone does not "
    "either. Work out the interval score of each range."
)

OF_THREE = Choice(
    "best_of_three_bands",
    title="Which range is best?",
    section="The interval score",
    explorer="band_edges",
    level=2,
    pencil=True,
    prompt="""
        A clinic will show one range of waiting times on its door, as a prediction interval. `a`, `b`
        and `c` are three proposals. Each holds a lower edge and then an upper edge. `y` holds some
        recent waits, in minutes. Which proposal has the best interval score on those waits?
    """,
    sheet_task="The level is 80%.",
    generate=_three_bands,
    solution="""
        level = 0.8
        scores = []
        for low, high in (a, b, c):
            outside = np.maximum(low - y, 0) + np.maximum(y - high, 0)
            scores.append(high - low + 2 / (1 - level) * np.mean(outside))
        names = ["a", "b", "c"]
        names[np.argmin(scores)]
    """,
    options=[Option(key, f"the range `{key}`", "band_misjudged", _NOT_LOWEST) for key in "abc"],
    hints=[
        "α is 1 − level. One minute outside costs as much as 2 / α minutes of width.",
        "For each range, add its width to 2 / α times the mean distance outside. Lower is better.",
    ],
    explanation="""
        The score balances width against the distance outside. A higher level makes each minute
        outside more expensive, so it favours wider ranges. A lower level favours narrower ranges.
    """,
    twists=[
        twists.one_of(
            *(
                Twist(f"The level is {percent}%.", values={"level": repr(percent / 100)})
                for percent in _OTHER_LEVELS
            )
        )
    ],
)


def _waits(draw: Draw) -> Givens:
    """With 101 values, every usual definition gives one value for a quantile of whole percents."""
    waits = [draw.integer(20, 60)]
    for place in range(100):
        waits.append(waits[-1] + draw.integer(1, 3 + place**2 // 700))
    return {"y": [wait / 10 for wait in draw.shuffled(waits)]}


def _range(edges: str) -> str:
    return f"level = 0.9\nalpha = 1 - level\n{edges}"


_BEST = "np.quantile(y, [alpha / 2, 1 - alpha / 2])"

OF_ALL = Number(
    "best_fixed_range",
    title="The best range of all",
    section="The interval score",
    explorer="band_edges",
    level=2,
    points=3,
    prompt="""
        `y` holds the waits of 101 callers to a help line, in minutes. The help line will tell every
        caller the same range. Of all possible ranges, which one has the lowest interval score on
        these waits? Give a list: the lower edge, and then the upper edge.

        You do not need to search. `np.quantile(y, q)` gives the `q` quantile of `y`.
    """,
    sheet_task="The level is 90%.",
    generate=_waits,
    decimals=2,
    solution=_range(_BEST),
    mistakes=[
        Mistake(
            "alpha_not_halved",
            _range("np.quantile(y, [alpha, 1 - alpha])"),
            "Your range leaves out a share α of the waits on each side. How much does it leave out "
            "in total, and how much does the level allow?",
            near=False,
        ),
        Mistake(
            "one_edge_checked",
            _range("np.quantile(y, [0, level])"),
            "Your range has the right coverage, but every wait that it leaves out is above it. The "
            "score has a pinball loss for each edge. Which quantile is best for each?",
            near=False,
        ),
        Mistake(
            "worst_row",
            "[np.min(y), np.max(y)]",
            "Your range covers every wait. Moving the edges inwards would save more in width than "
            "it adds in penalty. Where does that stop being true?",
            near=False,
        ),
        shared(
            "fraction_for_percent",
            _range("np.percentile(y, [alpha / 2, 1 - alpha / 2])"),
            "Both of your edges are among the very shortest waits. `np.percentile` takes numbers "
            "from 0 to 100, and `np.quantile` takes numbers from 0 to 1.",
        ),
        Mistake(
            "normal_errors_assumed",
            "[np.mean(y) - 1.645 * np.std(y), np.mean(y) + 1.645 * np.std(y)]",
            "Your range is the mean ± 1.645 standard deviations, which assumes a normal distribution. "
            "These waits are not symmetric. Take the edges from the waits themselves.",
            near=False,
        ),
    ],
    hints=[
        "The interval score is made of two pinball losses, one for each edge.",
        "α is 1 − level. The best range leaves half of α below it, and half of α above it.",
    ],
    explanation="""
        Each edge has its own pinball loss, which is lowest at that edge's quantile. The range need
        not be centred on the mean: here long waits spread out more than short waits do.
    """,
    twists=[
        twists.one_of(
            *(
                Twist(f"The level is {percent}%.", values={"level": repr(percent / 100)})
                for percent in (*range(50, 90, 2), 92, 94, 96, 98)
            )
        )
    ],
)
