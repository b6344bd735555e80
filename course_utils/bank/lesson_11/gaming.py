"""A range that looks as good by coverage and better by width, and has a worse interval score."""

from course_utils.marking.kinds import Construct, Draw, Givens, Requirement, twists

_COUNT = "np.sum(({0}[0] <= y) & (y <= {0}[1]))"
_SCORE = "metrics.interval_score(y, 0 * y + {0}[0], 0 * y + {0}[1], 0.8)"


def _repair_times(draw: Draw) -> Givens:
    """Eight times close together, and two far out on one side, towards which the range leans."""
    side, start = draw.choice((-1, 1)), draw.integer(80, 120)
    close = draw.shuffled(range(20))[:8]
    lean = draw.integer(7, 14)
    far = [max(close) + lean + distance for distance in draw.integers(2, 8, 30)]
    posted = [min(close) - draw.integer(2, 4), max(close) + lean]
    return {
        "y": draw.shuffled([start + side * value for value in close + far]),
        "posted": sorted(start + side * edge for edge in posted),
    }


NARROWER_BUT_WORSE = Construct(
    "narrower_but_worse",
    title="Narrower, as often right, and worse",
    section="The interval score",
    explorer="band_edges",
    level=3,
    pencil=True,
    prompt="""
        `y` holds the minutes that some repairs took. A garage quotes every customer the range
        `posted`, as an 80% prediction interval. Make up another range, as a list of its lower and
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
            "{posted[1] - posted[0]:g}. Where has it room to spare?",
            counterexample="[posted[0] - 5, posted[1] + 5]",
        ),
        Requirement(
            "score_not_worse",
            f"{_SCORE.format('answer')} > {_SCORE.format('posted')} + 1e-9",
            f"It is narrower and covers as many, but it scores {{{_SCORE.format('answer')}:.1f}} "
            f"against {{{_SCORE.format('posted')}:.1f}}, which is no worse. What does the score "
            "see that coverage and width do not?",
            counterexample="""
                low, high = posted
                [low + 1, high] if y.max() > high else [low, high - 1]
            """,
        ),
    ],
    hints=[
        "Coverage counts the misses. What else does the interval score ask about them?",
        "Find an edge that you can move away from the missed repairs without losing a covered one.",
    ],
    explanation="""
        Coverage and width cannot see how far outside the misses fall. The score can: each minute
        trimmed on their side saved 1, and added 10 to each of two repairs in ten, which costs 2.
    """,
    twists=[
        twists.shifted(
            ["y"],
            "Each time in `y` includes {0} minutes of paperwork, which is no part of the quote. "
            "Take those off first.",
            (10, 12, 15, 20, 25),
        ),
        twists.shifted(
            ["y"],
            "Each time in `y` leaves out a test drive of {0} minutes. Add that on first.",
            (-10, -12, -15, -20, -25),
        ),
        twists.shifted(
            ["posted"],
            "`posted` is last year's range. Both edges have since been lowered by {0} minutes, and "
            "that is the range to compare with.",
            (10, 12, 15, 20, 25),
        ),
        twists.scaled(
            ["y"],
            "`y` holds the minutes billed for a team of {0}. Divide by that to get each repair's time.",
            (2, 3, 4),
        ),
    ],
)
