"""Which model wins, and by which metric."""

from course_utils.bank.lesson_02 import common
from course_utils.marking.kinds import (
    Choice,
    Construct,
    Draw,
    Givens,
    Option,
    Requirement,
    Twist,
    twists,
)
from course_utils.marking.twist import TwistMaker

_MODELS = ("e_a", "e_b", "e_c")
_PLACES = ("first", "second", "third", "fourth", "fifth")
_WRONG_METRIC = (
    "Another model costs less. Did you go by the sizes of the misses, their lean, or the number "
    "of exact hits? Work out what each miss would cost."
)


def _three_suppliers(draw: Draw) -> Givens | None:
    """One model wins on squared error, one on absolute error, and one on bias."""
    steady = draw.near([0] * 5, 2, 4)
    erratic = draw.shuffled([0, 0, 0, *draw.near([0], 0, 1), *draw.near([0], 8, 11)])
    wide = draw.integers(2, 4, 6)
    balanced = draw.shuffled([0, *wide, -wide[0], -wide[1]])
    squares = [sum(miss**2 for miss in misses) for misses in (steady, erratic, balanced)]
    if squares[0] >= min(squares[1:]) or sum(map(abs, erratic)) >= sum(map(abs, steady)):
        return None
    return dict(zip(_MODELS, draw.shuffled([steady, erratic, balanced]), strict=True))


def _for_every_model(changes: dict[str, str]) -> TwistMaker:
    """One of these formulas in `e`, by its words. It must leave one model the cheapest."""

    def make(draw: Draw, givens: Givens) -> Twist | None:
        words, change = draw.choice(list(changes.items()))
        names = ", ".join(_MODELS)
        twist = Twist(words, prepare=f"{names} = [{change} for e in ({names})]")
        costs = sorted(sum(miss**2 for miss in e) for e in twist.prepared(givens).values())
        return twist if costs[0] < costs[1] else None

    return make


_REMOVED = {
    f"The {place} parcel fell off the scales. Leave it out for all three models.": (
        f"np.delete(e, {row})"
    )
    for row, place in enumerate(_PLACES)
}
_REPEATED = {
    f"The {place} parcel stands for {count} identical ones. Count its cost {count} times.": (
        f"np.append(e, [e[{row}]] * {count - 1})"
    )
    for row, place in enumerate(_PLACES)
    for count in (5, 10)
}
_OFF_ZERO = {
    f"The scales read {kg} kg too {way}, so every residual is {kg} too {way}. Correct them first.": (
        f"e {sign} {kg}"
    )
    for way, sign in (("high", "-"), ("low", "+"))
    for kg in (2, 3, 4)
}
_REWEIGHED = {
    f"The {place} parcel was weighed again, and is {kg} kg {way} than was thought. Correct its "
    "residual for all three models.": f"e {sign} {kg} * (np.arange(len(e)) == {row})"
    for row, place in enumerate(_PLACES)
    for way, sign in (("heavier", "+"), ("lighter", "-"))
    for kg in (4, 6)
}

CHEAPEST_SUPPLIER = Choice(
    "cheapest_supplier",
    title="Choose a supplier",
    section="Which model wins?",
    explorer="two_models",
    level=2,
    pencil=True,
    prompt="""
        `e_a`, `e_b` and `e_c` are three models' residuals on the same five parcels. At this
        depot a miss of 1 kg costs 1 dollar, 2 kg costs 4, 3 kg costs 9, 4 kg costs 16, and so
        on, in either direction. Which model would have cost the least?
    """,
    generate=_three_suppliers,
    solution="""
        mses = [np.mean(e**2) for e in (e_a, e_b, e_c)]
        "ABC"[np.argmin(mses)]
    """,
    options=[Option(key, f"model {key}", "metric_ignores_cost", _WRONG_METRIC) for key in "ABC"],
    twists=[_for_every_model(changes) for changes in (_REMOVED, _REPEATED, _OFF_ZERO, _REWEIGHED)],
    hints=[
        "When a miss doubles, what happens to its cost? Which metric behaves like that?",
        "Compare the totals of the squared residuals.",
    ],
    explanation="""
        The cost grows with the square of the miss, so MSE or RMSE picks the cheapest model. MAE
        goes easier on a single large miss, and can pick another.
    """,
)

SPLIT_THE_VERDICT = Construct(
    "split_the_verdict",
    title="Make MAE and RMSE disagree",
    section="Which model wins?",
    explorer="two_models",
    level=3,
    pencil=True,
    prompt="""
        `y` holds five weights, and `y_hat` a rival's predictions. Make up a list of five
        predictions of your own that have a **lower MAE** than the rival's, but a **higher RMSE**.
        A tie does not count.
    """,
    generate=lambda draw: common.parcels(draw, most=4),
    solution="""
        rival_total = np.sum(np.abs(y - y_hat))
        y + np.array([0, 0, 0, 0, rival_total - 1])
    """,
    requirements=[
        Requirement(
            "residual_for_prediction",
            "np.abs(answer).mean() > metrics.mae(y, y_hat)",
            "These are so small that they look like your misses. Give the predicted weights.",
            counterexample="[0, 0, 0, 0, 5]",
        ),
        Requirement(
            "mae_not_lower",
            "metrics.mae(y, answer) < metrics.mae(y, y_hat) - 1e-9",
            "Your MAE is {metrics.mae(y, answer):.2f}, which does not beat the rival's "
            "{metrics.mae(y, y_hat):.2f}. Your misses must add up to less.",
            counterexample="y + 10",
        ),
        Requirement(
            "rmse_not_higher",
            "metrics.rmse(y, answer) > metrics.rmse(y, y_hat) + 1e-9",
            "You win on MAE, but your RMSE of {metrics.rmse(y, answer):.2f} is not above the "
            "rival's {metrics.rmse(y, y_hat):.2f}. What kind of misses does RMSE punish?",
            counterexample="y",
        ),
    ],
    twists=[
        twists.slipped_point("y"),
        twists.slipped_point("y_hat"),
        twists.shifted(
            ["y"],
            "Each parcel was weighed in a {0} kg crate, which `y` includes. Take it off first: "
            "both you and the rival predict the parcel alone.",
            (2, 3, 4, 5, 6),
        ),
        twists.shifted(
            ["y_hat"],
            "`y_hat` includes a safety margin of {0} kg on every parcel. The rival is scored "
            "without it.",
            (3, 4, 5, 6, 8),
        ),
    ],
    hints=[
        "Add up the sizes of the rival's misses. You have a little less than that to spend.",
        "For a given total, are the squares larger when it is spread evenly, or heaped up?",
        "Be exactly right on four parcels.",
    ],
    explanation="MAE sees only the total of the misses. RMSE also sees how unevenly it is shared.",
)
