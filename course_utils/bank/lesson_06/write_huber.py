"""Write Huber loss as a function."""

from dataclasses import replace

from course_utils.bank.lesson_06.pieces import (
    CURVED,
    ROW_SLIPS,
    STRAIGHT,
    WITHIN,
    from_arrays,
    huber_cases,
    pieces,
)
from course_utils.bank.lesson_06.timers import TRIP_TWISTS
from course_utils.bank.shared_mistakes import shared
from course_utils.marking.kinds import (
    Function,
    Mistake,
)


def _averaged(slip: Mistake) -> Mistake:
    """A slip in one row's loss, as the body of `huber`."""
    return replace(slip, formula=from_arrays(f"np.mean({slip.formula})"))


_CODE_SLIPS = [
    shared(
        "signed_residuals",
        pieces(straight="delta * (-e - delta / 2)", within="-e <= delta"),
        "The residuals keep their signs, so a prediction far too low is still squared.",
    ),
    Mistake(
        "signed_tail",
        pieces(straight="delta * (-e - delta / 2)"),
        "A prediction far too low gets a negative loss. The straight piece needs the miss's size.",
        near=False,
    ),
    Mistake(
        "missing_half",
        pieces("e**2", "delta * (np.abs(e) - delta)"),
        "Both pieces have lost their ½, so they do not meet at δ.",
    ),
    Mistake(
        "missing_half",
        pieces("e**2", "np.abs(e)"),
        "This switches from plain e² to plain |e|. Both pieces need more, to join smoothly.",
        near=False,
    ),
    shared(
        "missing_square",
        pieces(curved="np.abs(e) / 2"),
        "Within δ, the miss is halved but never squared.",
    ),
    shared(
        "missing_square", pieces(curved="e / 2"), "Within δ, the miss is halved but never squared."
    ),
    shared(
        "misplaced_brackets",
        pieces(curved="(e / 2) ** 2"),
        "Within δ, the ½ is being squared along with the miss.",
    ),
    shared(
        "misplaced_brackets",
        pieces(straight="delta * (np.abs(e) - delta) / 2"),
        "In the straight piece, the ½ applies to |e| as well as to δ.",
    ),
    shared(
        "misplaced_brackets",
        pieces(straight="delta * np.abs(e - delta / 2)"),
        "The absolute value closes too late: ½δ is taken off while the residual still has its sign.",
    ),
    Mistake(
        "wrong_offset",
        pieces(straight="delta * (np.abs(e) + delta / 2)"),
        "The straight piece adds ½δ, so it starts well above the end of the curve.",
    ),
    Mistake(
        "wrong_offset",
        pieces(straight="delta * (np.abs(e) - delta**2 / 2)"),
        "Inside the bracket, δ is squared. The δ in front already supplies the second factor.",
    ),
    Mistake(
        "tail_without_delta",
        pieces(straight="np.abs(e) - 0.5"),
        "Your straight piece has no δ in it, so it joins the curve only when δ is 1.",
    ),
    Mistake(
        "tail_without_delta",
        pieces(straight="np.abs(e) - delta**2 / 2"),
        "Beyond δ your loss rises with slope 1. What slope has the curve reached by then?",
    ),
    Mistake(
        "tail_without_delta",
        pieces(straight="np.abs(e) - delta"),
        "Beyond δ you count only the excess, with slope 1. It has to carry on from the curve.",
    ),
    Mistake(
        "missing_half",
        pieces("e**2", "delta * np.abs(e)"),
        "Your pieces meet, but at a corner. Each of them is missing a ½.",
    ),
    Mistake(
        "smaller_piece",
        f"np.minimum({CURVED}, delta * np.abs(e))",
        "The smaller of ½e² and δ|e| changes over at 2δ, with a corner. Compare |e| with δ.",
        near=False,
    ),
    Mistake(
        "delta_ignored",
        pieces().replace("delta", "1.35"),
        "This is Huber loss for δ = 1.35, whatever `delta` is passed in.",
        near=False,
    ),
    Mistake(
        "slope_for_loss",
        "np.clip(e, -delta, delta)",
        "This averages the pulls, which are the slopes of the loss and not its values.",
        near=False,
    ),
    Mistake(
        "tail_squared",
        pieces(straight="delta * (e**2 - delta / 2)"),
        "The miss is still squared beyond δ, where the loss should be a straight line.",
        near=False,
    ),
    Mistake(
        "threshold_on_square",
        pieces(within="e**2 <= delta"),
        "The squared miss is compared with δ, but δ has the units of the miss itself.",
    ),
    Mistake(
        "threshold_is_one",
        pieces(within="np.abs(e) <= 1"),
        "The pieces change over at 1, whatever δ is.",
        near=False,
    ),
    Mistake(
        "delta_ignored",
        pieces(straight="np.abs(e) - 0.5", within="np.abs(e) <= 1"),
        "This is Huber loss for δ = 1, whatever `delta` is passed in.",
        near=False,
    ),
    Mistake(
        "loss_capped",
        "np.minimum(np.abs(e), delta) ** 2 / 2",
        "Your loss stops growing at δ. It is the slope that is capped, and the loss keeps rising.",
        near=False,
    ),
    Mistake(
        "large_misses_dropped",
        pieces(straight="0"),
        "Misses beyond δ add nothing. They should still count, on the straight piece.",
        near=False,
    ),
    Mistake(
        "pieces_added",
        f"{CURVED} + {STRAIGHT}",
        "Every row gets both pieces added together. It should get one or the other.",
        near=False,
    ),
    Mistake(
        "smooth_l1",
        f"{pieces()} / delta",
        "This is Huber loss divided by δ, which some libraries call smooth L1 loss.",
    ),
    Mistake(
        "pseudo_huber",
        "delta**2 * (np.sqrt(1 + (e / delta) ** 2) - 1)",
        "This is the pseudo-Huber loss, a smooth approximation. Use the two exact pieces.",
        near=False,
    ),
    shared("mae_instead", "np.abs(e)"),
    shared("mse_instead", "e**2"),
]
HUBER = Function(
    "huber",
    title="Write Huber loss",
    section="A loss in two pieces",
    explorer="huber_threshold",
    level=2,
    prompt="""
        Write a function that returns the **mean** Huber loss over all the rows. `y_true` and
        `y_pred` are NumPy arrays of the same length, and `delta` is a positive number, δ.
    """,
    parameters="y_true, y_pred, delta",
    example=([10, 20, 30, 40], [9, 21, 25, 48], 2.0),
    cases=huber_cases,
    solution="""
        size = np.abs(y_true - y_pred)
        losses = np.where(size <= delta, size**2 / 2, delta * (size - delta / 2))
        np.mean(losses)
    """,
    mistakes=[
        *map(_averaged, [*ROW_SLIPS, *_CODE_SLIPS]),
        shared("sum_for_mean", from_arrays(f"np.sum({pieces()})")),
        shared("median_for_mean", from_arrays(f"np.median({pieces()})")),
        Mistake(
            "abs_of_each",
            f"e = np.abs(y_true) - np.abs(y_pred)\nnp.mean({pieces()})",
            "The signs are dropped before subtracting, so −3 against 3 counts as no miss.",
        ),
        Mistake(
            "averaged_too_early",
            f"e = np.mean(np.abs(y_true - y_pred))\nfloat({pieces()})",
            "This is the loss of the average miss. Each row needs its own loss first.",
            near=False,
        ),
        shared("abs_of_mean", f"e = np.mean(y_true - y_pred)\nfloat({pieces()})"),
        *(
            Mistake(
                "one_piece_for_all_rows",
                from_arrays(f"np.mean({pieces(within=test)})"),
                "One test picks the piece for all the rows. Each row needs its own choice.",
                near=False,
            )
            for test in (
                f"np.all({WITHIN})",
                f"np.any({WITHIN})",
                "np.abs(e).mean() <= delta",
            )
        ),
        Mistake(
            "join_left_out",
            from_arrays(f"np.mean({pieces()} * (np.abs(e) != delta))"),
            "A miss of exactly δ gets no loss. One of your two tests has to include it.",
        ),
        Mistake(
            "join_counted_twice",
            from_arrays(f"np.mean({pieces()} * (1 + (np.abs(e) == delta)))"),
            "A miss of exactly δ gets both pieces. Only one of your tests should include it.",
        ),
        Mistake(
            "pieces_averaged_apart",
            from_arrays(
                f"losses, within = {pieces()}, {WITHIN}\n"
                "losses[within].sum() / within.sum() + losses[~within].sum() / (~within).sum()"
            ),
            "Each piece is averaged over its own rows. There should be one mean over all n.",
        ),
        shared("returns_inside_loop", from_arrays(f"{pieces()}[0] / len(e)")),
        shared("returns_inside_loop", from_arrays(f"{pieces()}[0]")),
        shared("last_row_only", from_arrays(f"{pieces()}[-1] / len(e)")),
    ],
    twists=TRIP_TWISTS,
    hints=[
        "Start from the size of each miss.",
        "`np.where(test, a, b)` chooses row by row, where a plain `if` chooses once.",
        "The pieces are ½e² and δ(|e| − ½δ). Take the mean last.",
    ],
    explanation="Each row picks its own piece, and the two agree when a miss is exactly δ.",
)
