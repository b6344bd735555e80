"""Huber loss."""

from course_utils.marking.kinds import (
    Answer,
    Case,
    Choice,
    Construct,
    Draw,
    Expression,
    Function,
    Givens,
    Lesson,
    Mistake,
    Number,
    Option,
    Question,
    Requirement,
    prediction_cases,
)

_CURVED, _STRAIGHT, _WITHIN = "e**2 / 2", "delta * (np.abs(e) - delta / 2)", "np.abs(e) <= delta"


def _pieces(curved: str = _CURVED, straight: str = _STRAIGHT, within: str = _WITHIN) -> str:
    """Each row's loss, as a formula over e and delta."""
    return f"np.where({within}, {curved}, {straight})"


def _from_arrays(last_line: str) -> str:
    return f"e = y_true - y_pred\n{last_line}"


def _averaged(slip: Mistake) -> Mistake:
    """A slip in one row's loss, as the body of `huber`."""
    return Mistake(slip.name, _from_arrays(f"np.mean({slip.formula})"), slip.message, slip.near)


# The slips that people make with a pencil as well as in code.
_ROW_SLIPS = [
    Mistake(
        "missing_half", _pieces(curved="e**2"), "Within δ, your loss is twice what it should be."
    ),
    Mistake(
        "tail_without_delta",
        _pieces(straight="np.abs(e) - delta / 2"),
        "Beyond δ your loss rises with slope 1. What slope has the curve reached by then?",
    ),
    Mistake(
        "tail_without_offset",
        _pieces(straight="delta * np.abs(e)"),
        "Beyond δ your loss is ½δ² too high, so it jumps where the pieces should meet.",
    ),
    Mistake(
        "tail_without_half",
        _pieces(straight="delta * (np.abs(e) - delta)"),
        "Your straight piece starts from 0 at δ, where the curve has already reached ½δ².",
    ),
    Mistake(
        "tail_is_absolute_error",
        _pieces(straight="np.abs(e)"),
        "Beyond δ you use plain |e|, which does not join the curve smoothly.",
    ),
    Mistake(
        "signed_residuals",
        _pieces(straight="delta * (e - delta / 2)", within="e <= delta"),
        "The residuals keep their signs, so a large negative one is still squared.",
    ),
    Mistake(
        "signed_tail",
        _pieces(straight="delta * (e - delta / 2)"),
        "A large negative residual gets a negative loss. The straight piece needs the miss's size.",
    ),
    Mistake(
        "pieces_swapped",
        _pieces(within="np.abs(e) > delta"),
        "The pieces are in each other's places: large misses are squared, and small ones are not.",
    ),
    Mistake(
        "misplaced_brackets",
        _pieces(straight="delta * np.abs(e) - delta / 2"),
        "Your straight piece is δ|e| − ½δ. Which terms should the δ in front multiply?",
    ),
    Mistake(
        "curved_piece_only",
        _CURVED,
        "Every miss gets ½e², which is always the larger piece. What should happen beyond δ?",
        near=False,
    ),
    Mistake(
        "straight_piece_only",
        _STRAIGHT,
        "Every miss gets the straight piece, which is always the smaller. What happens within δ?",
        near=False,
    ),
]

_MORE_ROW_SLIPS = [
    Mistake(
        "signed_residuals",
        _pieces(straight="delta * (-e - delta / 2)", within="-e <= delta"),
        "The residuals keep their signs, so a prediction far too low is still squared.",
    ),
    Mistake(
        "signed_tail",
        _pieces(straight="delta * (-e - delta / 2)"),
        "A prediction far too low gets a negative loss. The straight piece needs the miss's size.",
    ),
    Mistake(
        "missing_half",
        _pieces("e**2", "delta * (np.abs(e) - delta)"),
        "Both pieces have lost their ½, so they do not meet at δ.",
    ),
    Mistake(
        "missing_half",
        _pieces("e**2", "np.abs(e)"),
        "This switches from plain e² to plain |e|. Both pieces need more, to join smoothly.",
    ),
    Mistake(
        "missing_square",
        _pieces(curved="np.abs(e) / 2"),
        "Within δ, the miss is halved but never squared.",
    ),
    Mistake(
        "missing_square", _pieces(curved="e / 2"), "Within δ, the miss is halved but never squared."
    ),
    Mistake(
        "misplaced_brackets",
        _pieces(curved="(e / 2) ** 2"),
        "Within δ, the ½ is being squared along with the miss.",
    ),
    Mistake(
        "misplaced_brackets",
        _pieces(straight="delta * (np.abs(e) - delta) / 2"),
        "In the straight piece, the ½ applies to |e| as well as to δ.",
    ),
    Mistake(
        "misplaced_brackets",
        _pieces(straight="delta * np.abs(e - delta / 2)"),
        "The absolute value closes too late: ½δ is taken off while the residual still has its sign.",
    ),
    Mistake(
        "wrong_offset",
        _pieces(straight="delta * (np.abs(e) + delta / 2)"),
        "The straight piece adds ½δ, so it starts well above the end of the curve.",
    ),
    Mistake(
        "wrong_offset",
        _pieces(straight="delta * (np.abs(e) - delta**2 / 2)"),
        "Inside the bracket, δ is squared. The δ in front already supplies the second factor.",
    ),
    Mistake(
        "tail_without_delta",
        _pieces(straight="np.abs(e) - 0.5"),
        "Your straight piece has no δ in it, so it joins the curve only when δ is 1.",
    ),
    Mistake(
        "tail_without_delta",
        _pieces(straight="np.abs(e) - delta**2 / 2"),
        "Beyond δ your loss rises with slope 1. What slope has the curve reached by then?",
    ),
    Mistake(
        "tail_without_delta",
        _pieces(straight="np.abs(e) - delta"),
        "Beyond δ you count only the excess, with slope 1. It has to carry on from the curve.",
    ),
    Mistake(
        "missing_half",
        _pieces("e**2", "delta * np.abs(e)"),
        "Your pieces meet, but at a corner. Each of them is missing a ½.",
    ),
    Mistake(
        "smaller_piece",
        f"np.minimum({_CURVED}, delta * np.abs(e))",
        "The smaller of ½e² and δ|e| changes over at 2δ, with a corner. Compare |e| with δ.",
    ),
    Mistake(
        "delta_ignored",
        _pieces().replace("delta", "1.35"),
        "This is Huber loss for δ = 1.35, whatever `delta` is passed in.",
    ),
    Mistake(
        "slope_for_loss",
        "np.clip(e, -delta, delta)",
        "This averages the pulls, which are the slopes of the loss and not its values.",
        near=False,
    ),
    Mistake(
        "tail_squared",
        _pieces(straight="delta * (e**2 - delta / 2)"),
        "The miss is still squared beyond δ, where the loss should be a straight line.",
    ),
    Mistake(
        "threshold_on_square",
        _pieces(within="e**2 <= delta"),
        "The squared miss is compared with δ, but δ has the units of the miss itself.",
    ),
    Mistake(
        "threshold_is_one",
        _pieces(within="np.abs(e) <= 1"),
        "The pieces change over at 1, whatever δ is.",
    ),
    Mistake(
        "delta_ignored",
        _pieces(straight="np.abs(e) - 0.5", within="np.abs(e) <= 1"),
        "This is Huber loss for δ = 1, whatever `delta` is passed in.",
    ),
    Mistake(
        "loss_capped",
        "np.minimum(np.abs(e), delta) ** 2 / 2",
        "Your loss stops growing at δ. It is the slope that is capped, and the loss keeps rising.",
    ),
    Mistake(
        "large_misses_dropped",
        _pieces(straight="0"),
        "Misses beyond δ add nothing. They should still count, on the straight piece.",
    ),
    Mistake(
        "pieces_added",
        f"{_CURVED} + {_STRAIGHT}",
        "Every row gets both pieces added together. It should get one or the other.",
    ),
    Mistake(
        "smooth_l1",
        f"{_pieces()} / delta",
        "This is Huber loss divided by δ, which some libraries call smooth L1 loss.",
    ),
    Mistake(
        "pseudo_huber",
        "delta**2 * (np.sqrt(1 + (e / delta) ** 2) - 1)",
        "This is the pseudo-Huber loss, a smooth approximation. Use the two exact pieces.",
        near=False,
    ),
    Mistake("mae_instead", "np.abs(e)", "This is MAE: δ plays no part.", near=False),
    Mistake("mse_instead", "e**2", "This is MSE: δ plays no part.", near=False),
]


def _huber_cases(draw: Draw) -> list[Case]:
    cases: list[Case] = []
    for y_true, y_pred in prediction_cases(draw):
        sizes = sorted(abs(a - b) for a, b in zip(y_true, y_pred, strict=True))
        # Between the smallest and largest miss, so that both pieces are used.
        delta = round(sizes[0] + draw.uniform(0.3, 0.7, 2) * (sizes[-1] - sizes[0]), 3)
        cases.append((y_true, y_pred, delta or 1.5))
    y_true, y_pred, _ = cases[3]
    on_the_joins = ([10, 20, 30, 40], [7, 23, 29, 50], 3.0)
    across_zero = ([-3, 2, 5, -1], [1, -2.5, 4, 0.5], 2.5)
    return [*cases, across_zero, on_the_joins, (y_true, y_pred, 100.0), (y_true, y_pred, 0.01)]


def _outlier_cases(draw: Draw) -> list[Case]:
    epsilons = (1.1, 1.35, 1.5, 2.0, 2.5)
    cases: list[Case] = []
    for y_true, y_pred, delta in _huber_cases(draw)[:-3]:
        epsilon = draw.choice(epsilons)
        # The odd last digit keeps every miss clear of the changeover, where rounding would decide.
        cases.append((y_true, y_pred, epsilon, round(delta / epsilon, 3) + 0.00013))
    misses = [draw.choice((-1, 1)) * size / 4 for size in range(1, 41)]
    # These numbers are exact in binary, so two misses lie on the changeover with no rounding.
    on_the_changeover = ([10, 20, 30, 40], [7, 23, 29, 50], 1.5, 2.0)
    return [*cases, ([50 + miss for miss in misses], [50] * 40, 1.35, 4.1), on_the_changeover]


def _four_residuals(draw: Draw) -> Givens:
    delta = draw.integer(3, 6)
    small = [draw.integer(1, delta - 1), -draw.integer(1, delta - 1)]
    large = [delta + draw.integer(2, 9), -delta - draw.integer(2, 9)]
    return {"e": draw.shuffled([*small, *large]), "delta": delta}


def _slope_points(draw: Draw) -> list[dict[str, float]]:
    return [
        {"e": round(sign * multiple * delta, 4), "delta": delta}
        for delta in (draw.uniform(2.1, 5), draw.uniform(0.3, 0.7))
        for multiple in (0.4, 0.95, 1, 1.05, 3)
        for sign in (1, -1)
    ]


def _slope(inside: str, outside: str, within: str = "sp.Abs(e) <= delta") -> str:
    return f"sp.Piecewise(({inside}, {within}), ({outside}, True))"


def _misses_with_a_lunch(draw: Draw) -> Givens:
    return {"e": draw.shuffled([*draw.integers(6, -7, 9), draw.integer(40, 90)])}


def _three_records(draw: Draw) -> Givens:
    # The far-out record never has the largest miss, so the residuals alone mislead.
    records = draw.shuffled(
        [
            (draw.integer(5, 7), draw.integer(150, 240, 10)),
            (draw.choice((2, 3, 9, 10)), draw.integer(40, 140, 10)),
            (draw.integer(30, 45), -draw.integer(40, 70, 5)),
        ]
    )
    return {"km": [km for km, _ in records], "off_by": [miss for _, miss in records]}


def _route(draw: Draw) -> Givens | None:
    usual, delta = draw.integer(18, 40), draw.integer(3, 7)
    ordinary = draw.integers(4, usual - 3, usual + 3)
    best = (sum(ordinary) + delta) / 4
    if any(abs(time - best) >= delta for time in ordinary):
        return None
    return {"times": draw.shuffled([*ordinary, usual + draw.integer(40, 80)]), "delta": delta}


def _steady_rival(draw: Draw) -> Givens:
    delta = draw.integer(2, 4)
    return {"rival": draw.near([0] * 5, delta + 1, delta + 4), "delta": delta}


_MAD = "np.median(np.abs(e - np.median(e)))"
_ORDINARY = "np.sort(times)[:4]"
_MY_HUBER, _RIVAL_HUBER = (f"metrics.huber({e}, np.zeros(5), delta)" for e in ("answer", "rival"))

EXERCISES = [
    Number(
        "four_huber_losses",
        title="Four losses",
        section="A loss in two pieces",
        explorer="huber_threshold",
        prompt="""
            `e` holds four residuals. Give the Huber loss of each, with δ = `delta`, in order, as a
            list or an array.
        """,
        generate=_four_residuals,
        solution=_pieces(),
        decimals=1,
        mistakes=[
            *_ROW_SLIPS,
            Mistake(
                "slope_for_loss",
                "np.clip(e, -delta, delta)",
                "These are the pulls: the slopes of the loss, not its values.",
                near=False,
            ),
            Mistake(
                "number_for_array",
                f"np.mean({_pieces()})",
                "That is the mean of the four losses. Give them one by one.",
            ),
        ],
        hints=[
            "For each residual, first decide whether its size is within δ.",
            "Within δ the loss is ½e². Beyond, it is δ(|e| − ½δ).",
        ],
        explanation="The size of the miss picks the piece. Its sign never matters.",
    ),
    Number(
        "huber_in_seconds",
        title="From minutes to seconds",
        section="Choosing δ",
        explorer="huber_threshold",
        prompt="""
            With times in minutes and δ = `delta`, a model's mean Huber loss is `loss`. The times
            and predictions are now converted to seconds. Give a list of two numbers: the δ that
            keeps the changeover at the same length of time, and the mean loss with that δ.
        """,
        generate=lambda draw: {"delta": draw.integer(2, 9), "loss": draw.integer(10, 40)},
        solution="[60 * delta, 60**2 * loss]",
        decimals=0,
        mistakes=[
            Mistake(
                "loss_units_not_squared",
                "[60 * delta, 60 * loss]",
                "The δ is right. In each piece of the loss, how many lengths of time are multiplied?",
            ),
            Mistake(
                "loss_taken_as_unitless",
                "[60 * delta, loss]",
                "The δ is right, but the loss has units too. Try ½e² on a miss of one minute.",
            ),
            *(
                Mistake(
                    "delta_taken_as_unitless",
                    f"[delta, {factor} * loss]",
                    "δ is compared with the residuals, so it has to be in their units.",
                    near=False,
                )
                for factor in (1, 60, 3600)
            ),
            Mistake(
                "delta_units_squared",
                "[3600 * delta, 3600 * loss]",
                "The loss is right, but δ is compared with |e|, not with its square.",
            ),
            Mistake(
                "conversion_inverted",
                "[delta / 60, loss / 3600]",
                "A length of time is a larger number in seconds than in minutes.",
            ),
        ],
        hints=[
            "Every residual becomes 60 times as large. What must δ do to keep up?",
            "Put 60e and 60δ into ½e² and into δ(|e| − ½δ). What factor comes out of both?",
        ],
        explanation="δ has the target's units and the loss has their square, as MSE does.",
    ),
    Function(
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
        cases=_huber_cases,
        solution="""
            size = np.abs(y_true - y_pred)
            losses = np.where(size <= delta, size**2 / 2, delta * (size - delta / 2))
            np.mean(losses)
        """,
        mistakes=[
            *map(_averaged, [*_ROW_SLIPS, *_MORE_ROW_SLIPS]),
            Mistake(
                "sum_for_mean",
                _from_arrays(f"np.sum({_pieces()})"),
                "This is the total loss. The metric is the mean over the rows.",
            ),
            Mistake(
                "median_for_mean",
                _from_arrays(f"np.median({_pieces()})"),
                "This is the middle row's loss, not the mean of them all.",
            ),
            Mistake(
                "abs_of_each",
                f"e = np.abs(y_true) - np.abs(y_pred)\nnp.mean({_pieces()})",
                "The signs are dropped before subtracting, so −3 against 3 counts as no miss.",
            ),
            Mistake(
                "averaged_too_early",
                f"e = np.mean(np.abs(y_true - y_pred))\nfloat({_pieces()})",
                "This is the loss of the average miss. Each row needs its own loss first.",
            ),
            Mistake(
                "abs_of_mean",
                f"e = np.mean(y_true - y_pred)\nfloat({_pieces()})",
                "This is the loss of the mean residual, in which the misses have already cancelled.",
            ),
            *(
                Mistake(
                    "one_piece_for_all_rows",
                    _from_arrays(f"np.mean({_pieces(within=test)})"),
                    "One test picks the piece for all the rows. Each row needs its own choice.",
                )
                for test in (
                    f"np.all({_WITHIN})",
                    f"np.any({_WITHIN})",
                    "np.abs(e).mean() <= delta",
                )
            ),
            Mistake(
                "join_left_out",
                _from_arrays(f"np.mean({_pieces()} * (np.abs(e) != delta))"),
                "A miss of exactly δ gets no loss. One of your two tests has to include it.",
            ),
            Mistake(
                "join_counted_twice",
                _from_arrays(f"np.mean({_pieces()} * (1 + (np.abs(e) == delta)))"),
                "A miss of exactly δ gets both pieces. Only one of your tests should include it.",
            ),
            Mistake(
                "pieces_averaged_apart",
                _from_arrays(
                    f"losses, within = {_pieces()}, {_WITHIN}\n"
                    "losses[within].sum() / within.sum() + losses[~within].sum() / (~within).sum()"
                ),
                "Each piece is averaged over its own rows. There should be one mean over all n.",
            ),
            Mistake(
                "returns_inside_loop",
                _from_arrays(f"{_pieces()}[0] / len(e)"),
                "Only the first row is counted. Is `return` indented inside the loop?",
            ),
            Mistake(
                "returns_inside_loop",
                _from_arrays(f"{_pieces()}[0]"),
                "This is the first row's loss alone. Is `return` indented inside the loop?",
            ),
            Mistake(
                "last_row_only",
                _from_arrays(f"{_pieces()}[-1] / len(e)"),
                "Only the last row is counted. Does the loop add to the total, or replace it?",
            ),
        ],
        hints=[
            "Start from the size of each miss.",
            "`np.where(test, a, b)` chooses row by row, where a plain `if` chooses once.",
            "The pieces are ½e² and δ(|e| − ½δ). Take the mean last.",
        ],
        explanation="Each row picks its own piece, and the two agree when a miss is exactly δ.",
    ),
    Expression(
        "huber_slope",
        title="Derive the slope",
        section="Why the pieces fit",
        explorer="huber_threshold",
        level=2,
        prompt=r"""
            Huber loss is $\frac12 e^2$ for $|e| \le \delta$, and $\delta(|e| - \frac12\delta)$
            beyond. Give its slope $dL_\delta/de$ as one SymPy expression in `e` and `delta` that is
            right for every residual, positive or negative. Work it out yourself or with `sp.diff`.
            `sp.Piecewise((a, test), (b, True))` is `a` where the test holds, and `b` elsewhere.
        """,
        symbols="""
            e = sp.Symbol("e", real=True)
            delta = sp.Symbol("delta", positive=True)
        """,
        points_to_try=_slope_points,
        solution="sp.Piecewise((-delta, e < -delta), (e, e <= delta), (delta, True))",
        mistakes=[
            Mistake(
                "tail_sign_dropped",
                _slope("e", "delta"),
                "Your slope is positive for large negative residuals. Is the loss rising there?",
            ),
            Mistake(
                "signed_threshold",
                "sp.Min(e, delta)",
                "Your slope is capped on the positive side only. What happens below −δ?",
            ),
            Mistake(
                "signed_threshold",
                "sp.Max(e, -delta)",
                "Your slope is capped on the negative side only. What happens above δ?",
            ),
            Mistake(
                "sign_dropped",
                "sp.Min(sp.Abs(e), delta)",
                "That is the size of the slope. To the left of zero, the loss runs downhill.",
            ),
            Mistake(
                "sign_dropped",
                _slope("sp.Abs(e)", "delta * sp.sign(e)"),
                "Between −δ and 0 your slope is positive, but the loss runs downhill there.",
            ),
            Mistake(
                "tail_without_delta",
                _slope("e", "sp.sign(e)"),
                "Beyond δ you have the slope of |e| alone. What multiplies it in the loss?",
            ),
            Mistake(
                "missing_half",
                _slope("2 * e", "delta * sp.sign(e)"),
                "Within δ you have the slope of e². The loss has a ½ in front.",
            ),
            Mistake(
                "power_not_brought_down",
                _slope("e / 2", "delta * sp.sign(e)"),
                "Within δ your slope is half what it should be. What is the slope of e²?",
            ),
            Mistake(
                "constant_kept",
                _slope("e", "delta * (sp.sign(e) - delta / 2)"),
                "The −½δ² is still there. It does not change with e, so it has no slope.",
            ),
            *(
                Mistake(
                    "tail_not_differentiated",
                    _slope("e", tail),
                    "Beyond δ your slope keeps growing, but a straight line has a constant slope.",
                )
                for tail in ("delta * e", "delta * sp.Abs(e)", "delta * (sp.Abs(e) - delta / 2)")
            ),
            Mistake(
                "large_misses_dropped",
                _slope("e", "0"),
                "Beyond δ your slope is zero. A large miss still pulls, only no harder.",
            ),
            Mistake(
                "tail_signs_swapped",
                _slope("e", "-delta * sp.sign(e)"),
                "Beyond δ your slope has the wrong sign on each side.",
            ),
            Mistake(
                "pieces_swapped",
                _slope("delta * sp.sign(e)", "e"),
                "The two slopes are in each other's places.",
            ),
            Mistake("curved_piece_only", "e", "That is right only while |e| is within δ.", False),
            Mistake(
                "straight_piece_only", "delta * sp.sign(e)", "That is right only beyond δ.", False
            ),
            Mistake(
                "not_differentiated",
                _slope("e**2 / 2", "delta * (sp.Abs(e) - delta / 2)"),
                "That is the loss itself, not its slope.",
                near=False,
            ),
            Mistake(
                "differentiated_twice",
                _slope("1", "0"),
                "That is the second derivative: the slope of the slope.",
                near=False,
            ),
            Mistake(
                "wrong_variable",
                _slope("0", "sp.Abs(e) - delta"),
                "That is the derivative with respect to δ. The residual is what varies.",
                near=False,
            ),
        ],
        hints=[
            "There are three stretches: below −δ, between −δ and δ, and above δ.",
            "Where e is negative, |e| is −e. Write the loss on each stretch without the bars.",
            "Differentiate each with respect to e, treating δ as a constant.",
        ],
        explanation="The slope is the residual clipped to ±δ, so no row can pull harder than δ.",
    ),
    Number(
        "usual_delta",
        title="Choose δ from the residuals",
        section="Choosing δ",
        explorer="three_lines",
        level=2,
        prompt="""
            `e` holds the residuals of a first fit, in minutes. Set δ to 1.345 robust standard
            deviations, where a robust standard deviation is 1.4826 times the residuals' median
            absolute deviation (MAD). What is δ?
        """,
        generate=_misses_with_a_lunch,
        solution=f"""
            mad = {_MAD}
            1.345 * 1.4826 * mad
        """,
        mistakes=[
            Mistake(
                "uncentred",
                "1.345 * 1.4826 * np.median(np.abs(e))",
                "You measured distances from zero. The MAD measures them from the residuals' centre.",
            ),
            Mistake(
                "mean_for_median",
                "1.345 * 1.4826 * np.median(np.abs(e - e.mean()))",
                "You measured distances from the mean, which the outlier has dragged away.",
            ),
            *(
                Mistake(
                    "mean_for_median",
                    f"1.345 * 1.4826 * np.mean(np.abs(e - {centre}))",
                    "You took the mean of the distances, so the outlier inflates δ.",
                )
                for centre in ("np.median(e)", "e.mean()")
            ),
            *(
                Mistake(
                    "ordinary_sd",
                    f"{factor} * e.std(ddof={ddof})",
                    "That uses the ordinary standard deviation, which the outlier inflates.",
                    near=False,
                )
                for factor, ddof in (("1.345", 0), ("1.345", 1), ("1.345 * 1.4826", 0))
            ),
            Mistake(
                "mad_not_scaled",
                f"1.345 * {_MAD}",
                "That is 1.345 MADs. A robust standard deviation is larger than a MAD.",
            ),
            Mistake(
                "stopped_early",
                f"1.4826 * {_MAD}",
                "That is the robust standard deviation. One step is left.",
            ),
            Mistake("stopped_early", _MAD, "That is the MAD. Two steps are left."),
            Mistake(
                "signed_residuals",
                "0",
                "Deviations from the median have a median of zero, unless you drop their signs.",
            ),
        ],
        hints=[
            "Find the median residual, and then each residual's distance from it.",
            "The MAD is the median of those distances. Both factors multiply it.",
        ],
        explanation="The outlier could be ten times as large, and this δ would not change.",
    ),
    Choice(
        "record_that_tilts",
        title="Which record tilts the line?",
        section="One bad record, three lines",
        explorer="three_lines",
        level=2,
        prompt="""
            Thirty trips, evenly spread from 1 to 11 km, lie close to a straight line of time against
            distance. Three bad records have the distances `km`, and lie `off_by` minutes above that
            line (below it, if negative). You add just **one** of them and fit a line by Huber loss
            with δ = 3 minutes. Which would change the slope most?
        """,
        generate=_three_records,
        solution="""
            # All three pulls are capped at δ, so the distance from the centre decides.
            ["first", "second", "third"][np.argmax(np.abs(km - 6))]
        """,
        options=[
            *(
                Option(
                    place,
                    f"the {place} record",
                    "leverage_ignored",
                    "All three miss by far more than δ, so they pull equally. What else differs?",
                )
                for place in ("first", "second", "third")
            ),
            Option(
                "same",
                "all three would change it equally, because each pull is capped",
                "robust_to_everything",
                "The pulls are equal, but equal weights need not tip a see-saw equally.",
            ),
        ],
        hints=[
            "Once a miss is beyond δ, does its size matter to the Huber fit?",
            "A row's turning force is its pull times its distance from the centre of x.",
        ],
        explanation="Huber caps the pull but not the lever, so the far-out distance does most harm.",
    ),
    Function(
        "count_capped",
        title="Repair: too many outliers",
        section="Huber in the libraries",
        explorer="three_lines",
        level=2,
        prompt="""
            This function should count the rows whose pull was capped by a fitted `HuberRegressor`:
            those that miss by more than its changeover, in either direction. It is given the model's
            `epsilon`, and its `scale_` as `scale`. It has two bugs. Mend both.
        """,
        parameters="y_true, y_pred, epsilon, scale",
        example=([10, 20, 30, 40, 50], [8, 17, 26, 31, 62], 1.35, 4.0),
        cases=_outlier_cases,
        broken=_from_arrays("np.sum(e > epsilon)"),
        solution=_from_arrays("np.sum(np.abs(e) > epsilon * scale)"),
        mistakes=[
            Mistake(name, _from_arrays(last_line), message)
            for name, last_line, message in (
                (
                    "epsilon_as_delta",
                    "np.sum(e > epsilon)",
                    "Both bugs remain. Look at each side of the comparison.",
                ),
                (
                    "epsilon_as_delta",
                    "np.sum(np.abs(e) > epsilon)",
                    "Both directions count now. But the residuals have units, and `epsilon` has none.",
                ),
                (
                    "signed_threshold",
                    "np.sum(e > epsilon * scale)",
                    "The changeover is right now, but predictions far too high are not counted.",
                ),
                (
                    "signed_threshold",
                    "np.sum(-e > epsilon * scale)",
                    "The changeover is right now, but predictions far too low are not counted.",
                ),
                (
                    "scale_as_delta",
                    "np.sum(np.abs(e) > scale)",
                    "The changeover is some number of scales, and `epsilon` is no longer used.",
                ),
                (
                    "scale_inverted",
                    "np.sum(np.abs(e) > epsilon / scale)",
                    "Noisier data should move the changeover outwards. Yours moves inwards.",
                ),
                (
                    "scale_misapplied",
                    "np.sum(np.abs(e) > scale / epsilon)",
                    "A larger `epsilon` should move the changeover outwards. Yours moves inwards.",
                ),
                (
                    "scale_misapplied",
                    "np.sum(np.abs(e) > epsilon + scale)",
                    "You added a number that has units to one that has none.",
                ),
                (
                    "boundary_counted",
                    "np.sum(np.abs(e) >= epsilon * scale)",
                    "Both bugs are mended, but a miss exactly on the changeover is now counted.",
                ),
                (
                    "comparison_reversed",
                    "np.sum(np.abs(e) <= epsilon * scale)",
                    "These are the rows within the changeover, whose pull is not capped.",
                ),
                (
                    "share_for_count",
                    "np.mean(np.abs(e) > epsilon * scale)",
                    "That is the share of the rows. The function should count them.",
                ),
            )
        ],
        hints=[
            "Try a prediction that is far too high. Is it counted?",
            "`epsilon` says how many scales from zero the changeover is.",
        ],
        explanation="The δ of a `HuberRegressor` is `epsilon * scale_`, and it applies on both sides.",
    ),
    Number(
        "best_huber_constant",
        title="Balance the pulls",
        section="A loss in two pieces",
        explorer="huber_threshold",
        level=3,
        prompt="""
            One route has been ridden five times, and `times` holds the minutes recorded. Which
            single prediction for all five has the smallest mean Huber loss, with δ = `delta`?
        """,
        generate=_route,
        solution=f"""
            # The four ordinary trips pull with their residuals, and the long one with δ.
            ordinary = {_ORDINARY}
            (ordinary.sum() + delta) / 4
        """,
        mistakes=[
            Mistake(
                "mean_instead",
                "times.mean()",
                "That is the mean, where the long trip pulls with its whole residual.",
                near=False,
            ),
            Mistake(
                "median_instead",
                "np.median(times)",
                "That is the median, where every trip pulls equally. Add up Huber's pulls there.",
                near=False,
            ),
            Mistake(
                "large_misses_dropped",
                f"{_ORDINARY}.mean()",
                "That leaves the long trip out. Huber caps its pull, but does not remove it.",
            ),
            Mistake(
                "pull_not_shared",
                f"{_ORDINARY}.mean() + delta",
                "That moves by the whole of δ, but four trips pull back at once.",
            ),
            Mistake(
                "wrong_sign",
                f"{_ORDINARY}.mean() - delta / 4",
                "The shift has the right size, but the long trip pulls the prediction up.",
            ),
            Mistake(
                "wrong_denominator",
                f"({_ORDINARY}.sum() + delta) / 5",
                "You divided by 5. How many of the pulls change when the prediction moves?",
            ),
            Mistake(
                "pull_shared_by_five",
                f"{_ORDINARY}.mean() + delta / 5",
                "You shared δ among five trips. How many of them pull back?",
            ),
            Mistake(
                "loss_for_prediction",
                f"e = times - ({_ORDINARY}.sum() + delta) / 4\nnp.mean({_pieces()})",
                "That is the smallest mean loss. The question asks which prediction achieves it.",
            ),
        ],
        hints=[
            "At the best prediction c, the five pulls add up to zero.",
            "The long trip is far beyond δ, so its pull is exactly δ. Each other pull is time − c.",
            "Solve for c, and check that the four ordinary misses really are within δ.",
        ],
        explanation="It is the mean of the ordinary trips plus δ / 4, however long the long trip was.",
    ),
    Construct(
        "huber_against_mse",
        title="Make Huber and MSE disagree",
        section="A loss in two pieces",
        explorer="huber_threshold",
        level=3,
        prompt="""
            A rival model has the five residuals `rival`. Make up a list of five residuals for your
            own model, so that yours has the **lower** mean Huber loss with δ = `delta`, but the
            **higher** MSE.
        """,
        generate=_steady_rival,
        solution="""
            # One miss whose square just exceeds the rival's total, and four perfect predictions.
            [np.floor(np.sqrt(np.sum(rival**2))) + 1, 0, 0, 0, 0]
        """,
        requirements=[
            Requirement(
                "mse_not_higher",
                "np.mean(answer**2) > np.mean(rival**2) + 1e-9",
                "Your MSE is {np.mean(answer**2):g}, which is not above the rival's "
                "{np.mean(rival**2):g}.",
                counterexample="rival / 2",
            ),
            Requirement(
                "huber_not_lower",
                f"{_MY_HUBER} < {_RIVAL_HUBER} - 1e-9",
                f"Your MSE is higher, but your Huber loss of {{{_MY_HUBER}:g}} is not below the "
                f"rival's {{{_RIVAL_HUBER}:g}}.",
                counterexample="2 * rival",
            ),
        ],
        hints=[
            "Which kind of miss does MSE punish far more than Huber loss does?",
            "Put all of your error in one row, and make it only just large enough.",
        ],
        explanation="Huber loss prefers a model that is usually right and once far out. Whether you "
        "should depends on whether that one miss is a bad record or a real cost.",
    ),
]

QUESTIONS = [
    Question(
        "guess_longer_lunch",
        "One of ten trips, which really took 33 minutes, is recorded as 60. With δ = 3, that tilts "
        "the Huber line a little. What if it were recorded as 95?",
        [
            Answer(
                "The line would tilt about twice as far",
                "One of the three lines does behave like that. See below which.",
            ),
            Answer(
                "The line would tilt slightly further",
                "The trip's loss does grow. But does its pull? Watch the numbers below.",
            ),
            Answer(
                "The line would stay where it is",
                "The pull was already capped at δ, so the balance does not change.",
                right=True,
            ),
        ],
        guess=True,
    ),
    Question(
        "guess_mistyped_distance",
        "The other nine trips are all 10 km or less. This time the tenth is recorded as 40 km in "
        "10 minutes. Which lines still say that longer trips take longer?",
        [
            Answer("All three", "Nine good trips against one bad one sounds safe. Try task 3."),
            Answer("None of them", "One record reverses all three. Task 3 shows how.", right=True),
            Answer(
                "Huber and absolute", "Both limit the trip's pull. See in task 3 if that is enough."
            ),
            Answer(
                "Only absolute",
                "It gives every trip the same pull. See in task 3 if that is enough.",
            ),
        ],
        guess=True,
    ),
    Question(
        "guess_delta_in_seconds",
        "The firm starts to store its times in seconds, and nobody changes the 3 in the code. How "
        "does the Huber fit behave now?",
        [
            Answer(
                "Almost like the absolute-loss fit",
                "Nearly every miss is more than 3 seconds, so nearly all are on the straight piece.",
                right=True,
            ),
            Answer(
                "Almost like the least-squares fit",
                "That happens when δ is large beside the misses. Here it is the misses that grew.",
            ),
            Answer(
                "Exactly as it did in minutes",
                "The other two fits would. But Huber compares each miss with δ. Run the next cell.",
            ),
        ],
        guess=True,
    ),
    Question(
        "guess_stackloss_winner",
        "Least squares has the lowest training RMSE, as it must. Which fit do you expect to have "
        "the lowest RMSE on the days left out?",
        [
            Answer(
                "Squared, the only one that aims at RMSE",
                "Its guarantee covers only the rows that it was fitted to. Run the next cell.",
            ),
            Answer(
                "Absolute, which has come last so far",
                "On this data, yes. Training scores need not keep their order on unseen rows.",
                right=True,
            ),
            Answer(
                "Huber, which blends the other two",
                "A fair guess, and on other data it could be right. Run the next cell.",
            ),
        ],
        guess=True,
    ),
    Question(
        "when_large_values_are_real",
        "Suppose that the very long trips are real, caused by punctures and traffic, and riders are "
        "paid by the minute. You add up predicted times to budget next month's pay. Which loss "
        "should you fit with?",
        [
            Answer(
                "Huber loss",
                "The long trips are unusual, but they must be paid for. "
                "Capping their pull makes the budget too low.",
            ),
            Answer(
                "Absolute loss",
                "It aims at the median. With a long tail of slow trips, medians add up to too little.",
            ),
            Answer(
                "Squared loss",
                "It aims at the mean, and means add up to the expected total. A robust fit plays "
                "down the long trips, which is right for bad records and wrong for real costs.",
                right=True,
            ),
        ],
    ),
]

LESSON = Lesson(stem="06_huber_loss", title="Huber loss", exercises=EXERCISES, questions=QUESTIONS)
