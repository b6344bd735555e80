"""Write Huber loss as a function."""

from course_utils.bank.lesson_06.pieces import (
    CURVED,
    ROW_MISTAKES,
    STRAIGHT,
    WITHIN,
    averaged,
    from_arrays,
    huber_cases,
    pieces,
)
from course_utils.bank.shared_mistakes import shared
from course_utils.marking.kinds import (
    Function,
    Mistake,
)

_CODE_MISTAKES = [
    shared(
        "signed_residuals",
        pieces(straight="delta * (-e - delta / 2)", within="-e <= delta"),
        "The residuals keep their signs, so a prediction far too low is still squared.",
    ),
    Mistake(
        "signed_tail",
        pieces(straight="delta * (-e - delta / 2)"),
        "A prediction far too low gets a negative loss. The straight piece needs the error's size.",
        near=False,
    ),
    Mistake(
        "missing_half",
        pieces("e**2", "delta * (np.abs(e) - delta)"),
        "The ½ is missing from both pieces, so they do not meet at δ.",
    ),
    Mistake(
        "missing_half",
        pieces("e**2", "np.abs(e)"),
        "This switches from plain e² to plain |e|. Those two do not join smoothly. Check the "
        "formula of each piece.",
        near=False,
    ),
    shared(
        "missing_square",
        pieces(curved="np.abs(e) / 2"),
        "Within δ, the error is halved but never squared.",
    ),
    shared(
        "missing_square", pieces(curved="e / 2"), "Within δ, the error is halved but never squared."
    ),
    shared(
        "misplaced_brackets",
        pieces(curved="(e / 2) ** 2"),
        "Within δ, the ½ is being squared along with the error.",
    ),
    shared(
        "misplaced_brackets",
        pieces(straight="delta * (np.abs(e) - delta) / 2"),
        "In the straight piece, the ½ applies to |e| as well as to δ.",
    ),
    shared(
        "misplaced_brackets",
        pieces(straight="delta * np.abs(e - delta / 2)"),
        "You subtract ½δ inside the absolute value. Take the absolute value of the residual first.",
    ),
    Mistake(
        "wrong_offset",
        pieces(straight="delta * (np.abs(e) + delta / 2)"),
        "The straight piece adds ½δ, so it starts above the end of the curved piece. Check that sign.",
    ),
    Mistake(
        "wrong_offset",
        pieces(straight="delta * (np.abs(e) - delta**2 / 2)"),
        "Inside the bracket, δ is squared. Check the formula of the straight piece.",
    ),
    Mistake(
        "tail_without_delta",
        pieces(straight="np.abs(e) - 0.5"),
        "Your straight piece has no δ in it, so it joins the curve only when δ is 1.",
    ),
    Mistake(
        "tail_without_delta",
        pieces(straight="np.abs(e) - delta**2 / 2"),
        "Beyond δ, your loss rises with slope 1. It should have the slope that the curved piece has at δ.",
    ),
    Mistake(
        "tail_without_delta",
        pieces(straight="np.abs(e) - delta"),
        "Beyond δ you use |e| − δ, which starts from 0. The straight piece must start where the "
        "curved piece ends.",
    ),
    Mistake(
        "missing_half",
        pieces("e**2", "delta * np.abs(e)"),
        "Your pieces meet, but at a corner. Each of them is missing a ½.",
    ),
    Mistake(
        "smaller_piece",
        f"np.minimum({CURVED}, delta * np.abs(e))",
        "The smaller of ½e² and δ|e| switches pieces at 2δ, with a corner. Compare |e| with δ.",
        near=False,
    ),
    Mistake(
        "delta_ignored",
        pieces().replace("delta", "1.35"),
        "This is Huber loss for δ = 1.35, for every value of `delta`. Use the argument `delta`.",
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
        "The error is still squared beyond δ, where the loss should be a straight line.",
        near=False,
    ),
    Mistake(
        "threshold_on_square",
        pieces(within="e**2 <= delta"),
        "The squared error is compared with δ, but δ has the units of the error itself.",
    ),
    Mistake(
        "threshold_is_one",
        pieces(within="np.abs(e) <= 1"),
        "You switch pieces at 1 for every δ. Compare the size of the error with `delta`.",
        near=False,
    ),
    Mistake(
        "delta_ignored",
        pieces(straight="np.abs(e) - 0.5", within="np.abs(e) <= 1"),
        "This is Huber loss for δ = 1, for every value of `delta`. Use the argument `delta`.",
        near=False,
    ),
    Mistake(
        "loss_capped",
        "np.minimum(np.abs(e), delta) ** 2 / 2",
        "Your loss stops growing at δ. Only the slope is limited, so the loss should continue to rise.",
        near=False,
    ),
    Mistake(
        "large_misses_dropped",
        pieces(straight="0"),
        "Errors beyond δ add nothing. They should still count, on the straight piece.",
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
        *map(averaged, [*ROW_MISTAKES, *_CODE_MISTAKES]),
        shared("sum_for_mean", from_arrays(f"np.sum({pieces()})")),
        shared("median_for_mean", from_arrays(f"np.median({pieces()})")),
        Mistake(
            "abs_of_each",
            f"e = np.abs(y_true) - np.abs(y_pred)\nnp.mean({pieces()})",
            "The signs are dropped before subtracting, so −3 against 3 counts as no error.",
        ),
        Mistake(
            "averaged_too_early",
            f"e = np.mean(np.abs(y_true - y_pred))\nfloat({pieces()})",
            "This is the loss of the average error. Each row needs its own loss first.",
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
            "An error of exactly δ gets no loss. One of your two tests has to include it.",
        ),
        Mistake(
            "join_counted_twice",
            from_arrays(f"np.mean({pieces()} * (1 + (np.abs(e) == delta)))"),
            "An error of exactly δ gets both pieces. Only one of your tests should include it.",
        ),
        Mistake(
            "pieces_averaged_apart",
            from_arrays(
                f"losses = {pieces()}\nwithin = {WITHIN}\n"
                "losses[within].sum() / within.sum() + losses[~within].sum() / (~within).sum()"
            ),
            "Each piece is averaged over its own rows. There should be one mean over all n.",
        ),
        shared("returns_inside_loop", from_arrays(f"{pieces()}[0] / len(e)")),
        shared("returns_inside_loop", from_arrays(f"{pieces()}[0]")),
        shared("last_row_only", from_arrays(f"{pieces()}[-1] / len(e)")),
    ],
    hints=[
        "Start from the size of each error.",
        "An `if` can test only one value. To choose a piece for each row, use `np.where(test, a, b)`.",
        "The pieces are ½e² and δ(|e| − ½δ). Take the mean last.",
    ],
    explanation="Each row uses its own piece. When the size of an error is exactly δ, both "
    "pieces give the same loss.",
)
