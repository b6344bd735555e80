"""A range that looks as good by coverage and better by width, and has a worse interval score."""

from course_utils.bank.lesson_11.lead_ups import MOVING_AN_EDGE
from course_utils.marking.kinds import Construct, Draw, Givens, Requirement

_COUNT = "np.sum(({0}[0] <= y) & (y <= {0}[1]))"
_SCORE = "metrics.interval_score(y, 0 * y + {0}[0], 0 * y + {0}[1], 0.8)"


def _repair_times(draw: Draw) -> Givens:
    """Eight times close together, and two far out on one side, towards which the range extends."""
    side = draw.choice((-1, 1))
    start = draw.integer(80, 120)
    close = draw.shuffled(range(20))[:8]
    extra = draw.integer(7, 14)
    far = [max(close) + extra + distance for distance in draw.integers(2, 8, 30)]
    posted = [min(close) - draw.integer(2, 4), max(close) + extra]
    return {
        "y": draw.shuffled([start + side * value for value in close + far]),
        "posted": sorted(start + side * edge for edge in posted),
    }


NARROWER_BUT_WORSE = Construct(
    "narrower_but_worse",
    title="Narrower, with the same coverage, but worse",
    section="The interval score",
    explorer="band_edges",
    level=3,
    lead_up=MOVING_AN_EDGE,
    pencil=True,
    prompt="""
        `y` holds the minutes that some repairs took. A garage tells every customer the range
        `posted`, as an 80% prediction interval. Invent another range, as a list of its lower and
        upper edges, that **covers at least as many** of the repairs and is **narrower**, and yet
        has a **worse interval score**.
    """,
    generate=_repair_times,
    solution="""
        covered = y[(posted[0] <= y) & (y <= posted[1])]
        [covered.min(), covered.max()]
    """,
    requirements=[
        Requirement(
            "edges_swapped",
            "answer[0] <= answer[1]",
            "The lower edge comes first, and {answer[0]:g} is above {answer[1]:g}.",
            counterexample="posted[::-1]",
        ),
        Requirement(
            "covers_fewer",
            f"{_COUNT.format('answer')} >= {_COUNT.format('posted')}",
            f"Your range covers {{{_COUNT.format('answer')}}} of the repairs, and the garage's "
            f"covers {{{_COUNT.format('posted')}}}.",
            counterexample="[posted[0], posted[0] + 1]",
        ),
        Requirement(
            "not_narrower",
            "answer[1] - answer[0] < posted[1] - posted[0]",
            "Your range is {answer[1] - answer[0]:g} minutes wide, and the garage's is "
            "{posted[1] - posted[0]:g}. Which edge can move inwards without losing a repair?",
            counterexample="[posted[0] - 5, posted[1] + 5]",
        ),
        Requirement(
            "score_not_worse",
            f"{_SCORE.format('answer')} > {_SCORE.format('posted')} + 1e-9",
            f"It is narrower and covers as many, but it scores {{{_SCORE.format('answer')}:.1f}} "
            f"against {{{_SCORE.format('posted')}:.1f}}, which is no worse. What does the score "
            "measure that coverage and width do not?",
            counterexample="""
                low, high = posted
                [low + 1, high] if y.max() > high else [low, high - 1]
            """,
        ),
    ],
    hints=[
        "Coverage only counts the repairs outside the range. What else does the score measure about them?",
        "Find an edge that you can move away from the repairs outside, without losing a repair inside.",
    ],
    explanation="""
        Coverage and width do not measure how far outside a value is, but the interval score does. Move
        the edge one minute away from the two repairs outside. The width falls by 1. But 2 of the 10
        repairs each cost 10 more, so the mean penalty rises by 2.
    """,
)
