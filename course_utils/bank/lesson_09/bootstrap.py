"""The paired bootstrap: one resample, and reading its interval."""

from course_utils.bank.shared_mistakes import shared
from course_utils.marking.kinds import Choice, Draw, Givens, Mistake, Number, Option, Twist, twists
from course_utils.marking.twist import TwistMaker


def _one_resample(draw: Draw) -> Givens | None:
    picks = draw.integers(6, 0, 5)
    if len(set(picks)) > 4:
        return None
    return {"e_a": draw.near([0] * 6, 2, 14), "e_b": draw.near([0] * 6, 1, 9), "picks": picks}


def _misread_pick(draw: Draw, givens: Givens) -> Twist:
    place = draw.integer(0, 5)
    change = f"picks = np.where(np.arange(6) == {place}, {{}}, picks)"
    return Twist(
        f"`picks[{place}]` was copied wrongly. The row drawn there was number {givens['picks'][place]}.",
        change.format(draw.integer(0, 5)),
        change.format(givens["picks"][place]),
    )


PAIRED_RESAMPLE = Number(
    "paired_resample",
    title="One paired resample",
    section="How sure is the score?",
    explorer="tail_weight",
    level=2,
    pencil=True,
    prompt="""
        `e_a` and `e_b` are two models' residuals on the same six deliveries, in minutes. A
        paired bootstrap has drawn the row numbers `picks`, counting from 0. On this resample,
        what is A's MAE minus B's MAE?
    """,
    generate=_one_resample,
    solution="np.abs(e_a[picks]).mean() - np.abs(e_b[picks]).mean()",
    mistakes=[
        shared(
            "wrong_sign",
            "np.abs(e_b[picks]).mean() - np.abs(e_a[picks]).mean()",
            "That is B's MAE minus A's.",
        ),
        Mistake(
            "not_resampled",
            "np.abs(e_a).mean() - np.abs(e_b).mean()",
            "That is the difference on the original six rows.",
            near=False,
        ),
        Mistake(
            "repeats_dropped",
            "np.mean((np.abs(e_a) - np.abs(e_b))[np.unique(picks)])",
            "You counted each row once. What does it mean to draw with replacement?",
            near=False,
        ),
        Mistake(
            "not_paired",
            "np.abs(e_a[picks]).mean() - np.abs(e_b).mean()",
            "Only A is scored on the resample. What makes a bootstrap paired?",
            near=False,
        ),
        shared("signed_residuals", "np.mean(e_a[picks] - e_b[picks])"),
        shared(
            "misplaced_brackets",
            "np.abs(e_a[picks] - e_b[picks]).mean()",
            "That is how far apart the two models' predictions are. Score each model first.",
        ),
        shared("sum_for_mean", "np.sum((np.abs(e_a) - np.abs(e_b))[picks])"),
        Mistake(
            "counted_from_one",
            "np.mean((np.abs(e_a) - np.abs(e_b))[picks - 1])",
            "Each of your rows is one too early. The first row is number 0.",
        ),
    ],
    twists=[
        _misread_pick,
        twists.slipped_point("e_a"),
        twists.slipped_point("e_b"),
        twists.listed_backwards("e_b", "e_a"),
        twists.shifted(
            ["e_a"],
            "A faulty clock made every residual in `e_a` {0} minutes too high. Correct them first.",
            (2, 3, 4, 5, 6),
        ),
        twists.shifted(
            ["e_b"],
            "A faulty clock made every residual in `e_b` {0} minutes too low. Correct them first.",
            (-2, -3, -4, -5, -6),
        ),
    ],
    hints=[
        "`e_a[picks]` lists the drawn rows, repeats included.",
        "Use the same picks for B. Take each model's MAE, and subtract.",
    ],
    explanation="Both models face the same rows, so the luck that they share cancels.",
)


def _intervals(draw: Draw) -> Givens:
    """The models' own intervals always overlap, so only the paired one can decide."""
    mae_a, reach = draw.uniform(6, 9), draw.uniform(1.4, 2)
    gap = draw.choice((-1, 1)) * draw.uniform(0.5, 0.9)
    paired_reach = abs(gap) + draw.choice((-0.3, -0.2, 0.3))

    def around(centre: float, half: float) -> list[float]:
        return [round(centre - half, 1), round(centre + half, 1)]

    return {
        "interval_a": around(mae_a, reach),
        "interval_b": around(mae_a - gap, reach),
        "a_minus_b": around(gap, paired_reach),
    }


def _handicap(model: str, sign: str) -> TwistMaker:
    # The intervals have one decimal, so these never put an end exactly on zero.
    return twists.one_of(
        *(
            Twist(
                f"Model {model} is dearer to run, which the firm counts as {minutes} more on its "
                "MAE. Judge with that added.",
                prepare=f"a_minus_b = a_minus_b {sign} {minutes}",
            )
            for minutes in (0.35, 0.45, 0.75, 1.25, 1.85)
        )
    )


_TURNED_ROUND = "a_minus_b = -a_minus_b[::-1]"
_MISWRITTEN = twists.one_of(
    Twist(
        "By mistake, `a_minus_b` was worked out as B's MAE minus A's.", _TURNED_ROUND, _TURNED_ROUND
    ),
    Twist(
        "`a_minus_b` is written as a centre and a distance either side of it, and not as two ends.",
        "a_minus_b = np.round([a_minus_b.mean(), np.ptp(a_minus_b) / 2], 2)",
        "a_minus_b = a_minus_b[0] + np.array([-1, 1]) * a_minus_b[1]",
    ),
    Twist(
        "`a_minus_b` is written as a lower end and a width, and not as two ends.",
        "a_minus_b = np.round([a_minus_b[0], np.ptp(a_minus_b)], 1)",
        "a_minus_b = np.cumsum(a_minus_b)",
    ),
)

READ_THE_INTERVALS = Choice(
    "read_the_intervals",
    title="Is there a winner?",
    section="How sure is the score?",
    explorer="tail_weight",
    level=2,
    pencil=True,
    prompt="""
        Two models were scored on the same deliveries. `interval_a` and `interval_b` are 95%
        bootstrap intervals for their MAEs, and `a_minus_b` is the paired 95% interval for A's
        MAE minus B's. What do they support?
    """,
    generate=_intervals,
    solution='"A" if a_minus_b[1] < 0 else "B" if a_minus_b[0] > 0 else "unclear"',
    options=[
        *(
            Option(
                key,
                f"model {key} is better",
                "interval_misread",
                "Does the paired interval rule out zero? If so, whose error does it say is lower?",
            )
            for key in "AB"
        ),
        Option(
            "unclear",
            "it is too close to call",
            "judged_by_overlap",
            "Two separate intervals can overlap when one model is reliably better. Which "
            "interval is about the difference?",
        ),
        Option(
            "equal",
            "the models are equally good",
            "no_evidence_for_no_difference",
            "An interval can fail to show a difference, but it cannot show that there is none.",
        ),
    ],
    twists=[
        _handicap("A", "+"),
        _handicap("B", "-"),
        _MISWRITTEN,
        twists.shifted(
            ["a_minus_b"],
            "A slip left both ends of `a_minus_b` {0} too high. Correct them first.",
            (0.55, 0.85, 1.15),
        ),
        twists.shifted(
            ["a_minus_b"],
            "A slip left both ends of `a_minus_b` {0} too low. Correct them first.",
            (-0.55, -0.85, -1.15),
        ),
    ],
    hints=[
        "Only one of the three intervals is about the difference.",
        "See whether it includes zero. If it doesn't, remember that a lower MAE is better.",
    ],
    explanation="The paired interval decides: below zero for A, above for B, across it for neither.",
)
