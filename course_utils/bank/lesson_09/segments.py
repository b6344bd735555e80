"""Scoring some of the rows, and how the choice of rows can mislead."""

from course_utils.bank.shared_mistakes import shared
from course_utils.marking.kinds import (
    Case,
    Construct,
    Draw,
    Function,
    Givens,
    Mistake,
    Requirement,
    prediction_cases,
    twists,
)


def _zone_cases(draw: Draw) -> list[Case]:
    cases: list[Case] = []
    for actual, predicted in prediction_cases(draw):
        labels = ((1, 2, 3), (2, 5, 9))[len(cases) % 2]
        zones = draw.shuffled([labels[row % 3] for row in range(len(actual))])
        cases.append((actual, predicted, zones, draw.choice(labels)))
    return cases


def _in_zone(score: str) -> str:
    return f"e = y_true - y_pred\ninside = zones == zone\n{score}"


_PARTS_OF_A_MINUTE = {"seconds": 60, "half-minutes": 2, "tenths of a minute": 10}
_LOADING = twists.shifted(
    ["y_true"],
    "Every time in `y_true` includes {0} minutes of loading. Take them off first.",
    (2, 3, 4, 5, 6),
)

ZONE_MAE = Function(
    "zone_mae",
    title="Score one segment",
    section="Look for a segment",
    explorer="tail_weight",
    level=2,
    prompt="""
        `zones` is an array with each row's zone number. Write a function that returns the MAE
        of just the rows in zone number `zone`. There is always at least one.
    """,
    parameters="y_true, y_pred, zones, zone",
    example=([30, 52, 25, 41, 60], [28, 40, 26, 44, 51], [1, 2, 1, 2, 2], 2),
    cases=_zone_cases,
    from_scratch=False,
    solution="""
        inside = zones == zone
        np.mean(np.abs(y_true[inside] - y_pred[inside]))
    """,
    mistakes=[
        shared("segment_ignored", _in_zone("np.mean(np.abs(e))")),
        shared("divided_by_all_rows", _in_zone("np.mean(np.abs(e) * inside)")),
        shared("sum_for_mean", _in_zone("np.sum(np.abs(e[inside]))")),
        shared("signed_residuals", _in_zone("np.mean(e[inside])")),
        shared("abs_of_mean", _in_zone("abs(np.mean(e[inside]))")),
        Mistake(
            "other_rows",
            _in_zone("np.mean(np.abs(e[~inside]))"),
            "This scores the rows outside the zone.",
            near=False,
        ),
        *(
            Mistake(
                "wrong_comparison",
                _in_zone(f"np.mean(np.abs(e[zones {sign} zone]))"),
                "Other zones are let in as well. Look at your comparison.",
            )
            for sign in (">=", "<=")
        ),
        Mistake(
            "zone_typed_in",
            _in_zone("np.mean(np.abs(e[zones == 2]))"),
            "This always scores zone 2, whichever zone is asked for.",
        ),
        Mistake(
            "zone_as_row",
            _in_zone("abs(e[zone])"),
            "The zone's number is used as a row number. Which rows are in that zone?",
            near=False,
        ),
        shared("returns_inside_loop", _in_zone("abs(e[inside][0])")),
        shared("median_for_mean", _in_zone("np.median(np.abs(e[inside]))")),
        shared("mse_instead", _in_zone("np.mean(e[inside] ** 2)")),
        shared("rmse_instead", _in_zone("np.mean(e[inside] ** 2) ** 0.5")),
    ],
    twists=[
        _LOADING,
        twists.missing_code("y_true", "y_pred", "zones"),
        twists.trial_rows("y_true", "y_pred", "zones"),
        twists.free_within("y_true", "y_pred", (3, 4, 5, 6)),
        twists.capped("y_pred", (25, 30, 35, 40)),
    ],
    hints=[
        "`zones == zone` is an array of True and False, with one entry a row.",
        "Put that mask in square brackets to keep the zone's rows, and take their MAE.",
    ],
    explanation="Choose the rows first, and then score them, so that n is the segment's own.",
)


def _cutoff_cases(draw: Draw) -> list[Case]:
    """In every other case, one prediction lies exactly on the cutoff."""
    cases: list[Case] = []
    for index, (actual, predicted) in enumerate(prediction_cases(draw)):
        middle = sorted(predicted)[(len(predicted) - 1) // 2]
        if max(actual) > middle:  # or the broken function would average no rows
            cases.append((actual, predicted, middle - 0.005 * (index % 2)))
    return cases


def _in_range(score: str) -> str:
    return f"e = y_true - y_pred\nhigh = y_pred >= cutoff\n{score}"


def _by_outcome(total: str, mask: str = "y_true >= cutoff", remark: str = "") -> Mistake:
    """`total` adds up the residuals `e[rows]`, which `mask` chooses by the actual values."""
    message = f"{remark} The rows are chosen by what happened, so bad luck is mistaken for bias."
    formula = _in_range(f"rows = {mask}\n{total} / np.sum(rows)")
    return Mistake("selected_by_actual", formula, message.lstrip(), near=False)


LONG_JOB_BIAS = Function(
    "long_job_bias",
    title="Repair: the check that every model fails",
    section="Errors by range",
    explorer="tail_weight",
    level=3,
    prompt="""
        This function should tell a dispatcher whether to trust a long estimate. It should
        return the mean residual of the jobs that were expected to take `cutoff` minutes or
        more, and there is always at least one. But it reports a bias even for an ideal model.
        Mend it.
    """,
    parameters="y_true, y_pred, cutoff",
    example=([25, 48, 36, 50], [28, 35, 42, 46], 40),
    cases=_cutoff_cases,
    from_scratch=False,
    broken="""
        long_jobs = y_true >= cutoff
        np.mean(y_true[long_jobs] - y_pred[long_jobs])
    """,
    solution="""
        long_jobs = y_pred >= cutoff
        np.mean(y_true[long_jobs] - y_pred[long_jobs])
    """,
    mistakes=[
        *(
            _by_outcome("e[rows].sum()", mask)
            for mask in (
                "y_true >= cutoff",
                "y_true > cutoff",
                "high & (y_true >= cutoff)",
                "high | (y_true >= cutoff)",
            )
        ),
        _by_outcome(
            "-e[rows].sum()", remark="Turning the subtraction round only changes the sign."
        ),
        *(
            _by_outcome(total, remark="Dropping the sign only hides which way it leans.")
            for total in ("np.abs(e[rows]).sum()", "abs(e[rows].sum())")
        ),
        shared(
            "boundary_left_out", _in_range("e[y_pred > cutoff].sum() / np.sum(y_pred > cutoff)")
        ),
        Mistake(
            "other_rows",
            _in_range("e[~high].sum() / np.sum(~high)"),
            "These are the jobs that were expected to be short.",
        ),
        shared("segment_ignored", _in_range("np.mean(e)")),
        shared("divided_by_all_rows", _in_range("np.mean(e * high)")),
        shared("sum_for_mean", _in_range("np.sum(e[high])")),
        shared("wrong_sign", _in_range("np.mean(-e[high])")),
        shared(
            "mae_instead",
            _in_range("np.mean(np.abs(e[high]))"),
            "The rows are right, but without the signs this cannot show a lean.",
        ),
    ],
    twists=[
        _LOADING,
        twists.missing_code("y_true", "y_pred"),
        twists.trial_rows("y_true", "y_pred"),
        twists.entered_twice("y_true", "y_pred"),
        twists.other_units(["y_true"], "minutes", _PARTS_OF_A_MINUTE),
    ],
    hints=[
        "Which jobs does the mask pick? Could the dispatcher have picked them in advance?",
        "A job can have a large actual time through bad luck alone. What was *expected* of it?",
    ],
    explanation="Rows chosen by prediction hold good and bad luck alike, so a lean there is real.",
)


def _unbiased_model(draw: Draw) -> Givens | None:
    predicted = draw.integers(8, 26, 40)
    luck = draw.integers(4, 1, 9)
    misses = draw.shuffled([*luck, *(-miss for miss in luck)])
    actual = [value + miss for value, miss in zip(predicted, misses, strict=True)]
    return {"y": actual, "y_hat": predicted} if len(set(actual)) == 8 else None


_SLOWEST = "np.argsort(y)[-3:]"
_SLOW_BEFORE = f"metrics.mae(y[{_SLOWEST}], y_hat[{_SLOWEST}])"
_SLOW_AFTER = f"metrics.mae(y[{_SLOWEST}], answer[{_SLOWEST}])"

GAME_THE_SLOWEST = Construct(
    "game_the_slowest",
    title="Win the wrong contest",
    section="Errors by range",
    explorer="tail_weight",
    level=3,
    pencil=True,
    prompt="""
        `y` holds eight delivery times, and `y_hat` an unbiased model's predictions. A manager
        judges models only by their MAE on the three deliveries that actually took longest. Make
        up eight predictions that **beat** `y_hat` on that score, although their MAE on all
        eight rows is **at least twice** that of `y_hat`.
    """,
    generate=_unbiased_model,
    solution="""
        always_long = np.sort(y)[-2]
        np.full(8, always_long)
    """,
    requirements=[
        Requirement(
            "not_better_on_slowest",
            f"{_SLOW_AFTER} < {_SLOW_BEFORE} - 1e-9",
            f"On the three slowest deliveries your MAE is {{{_SLOW_AFTER}:.2f}}, which does not "
            f"beat {{{_SLOW_BEFORE}:.2f}}.",
            counterexample="y_hat",
        ),
        Requirement(
            "not_worse_overall",
            "metrics.mae(y, answer) >= 2 * metrics.mae(y, y_hat) - 1e-9",
            "You win the manager's contest, but your MAE on all rows is "
            "{metrics.mae(y, answer):.2f}, and must reach {2 * metrics.mae(y, y_hat):.2f}.",
            counterexample="y",
        ),
    ],
    twists=[
        twists.slipped_point("y"),
        twists.shifted(
            ["y"],
            "Every time in `y` includes {0} minutes at the depot. Take them off first.",
            (10, 15, 20, 30, 45),
        ),
        twists.shifted(
            ["y"],
            "Every time in `y` leaves out {0} minutes of loading. Add them first.",
            (-6, -8, -12, -15),
        ),
        twists.other_units(["y"], "minutes", _PARTS_OF_A_MINUTE),
    ],
    hints=[
        "Find the three largest values in `y`. The manager never sees the other five rows.",
        "What would happen if you quoted the same long time to everyone?",
    ],
    explanation="""
        Even a rule that quotes everyone the same long time wins here. A score on the largest
        actual values never charges for a false alarm.
    """,
)
