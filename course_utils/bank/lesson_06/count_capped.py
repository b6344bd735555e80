"""Repair a count of the rows whose pull a `HuberRegressor` capped."""

from course_utils.bank.lesson_06.pieces import from_arrays, huber_cases
from course_utils.bank.lesson_06.timers import TRIP_TWISTS
from course_utils.marking.kinds import Case, Draw, Function, Mistake


def _outlier_cases(draw: Draw) -> list[Case]:
    epsilons = (1.1, 1.35, 1.5, 2.0, 2.5)
    cases: list[Case] = []
    for y_true, y_pred, delta in huber_cases(draw)[:-3]:
        epsilon = draw.choice(epsilons)
        # The odd last digit keeps every miss clear of the changeover, where rounding would decide.
        cases.append((y_true, y_pred, epsilon, round(delta / epsilon, 3) + 0.00013))
    misses = [draw.choice((-1, 1)) * size / 4 for size in range(1, 41)]
    # These numbers are exact in binary, so two misses lie on the changeover with no rounding.
    on_the_changeover = ([10, 20, 30, 40], [7, 23, 29, 50], 1.5, 2.0)
    return [*cases, ([50 + miss for miss in misses], [50] * 40, 1.35, 4.1), on_the_changeover]


COUNT_CAPPED = Function(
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
    broken=from_arrays("np.sum(e > epsilon)"),
    solution=from_arrays("np.sum(np.abs(e) > epsilon * scale)"),
    mistakes=[
        Mistake(
            "epsilon_as_delta",
            from_arrays("np.sum(e > epsilon)"),
            "Both bugs remain. Look at each side of the comparison.",
            near=False,
        ),
        Mistake(
            "epsilon_as_delta",
            from_arrays("np.sum(np.abs(e) > epsilon)"),
            "Both directions count now. But the residuals have units, and `epsilon` has none.",
        ),
        Mistake(
            "signed_threshold",
            from_arrays("np.sum(e > epsilon * scale)"),
            "The changeover is right now, but predictions far too high are not counted.",
        ),
        Mistake(
            "signed_threshold",
            from_arrays("np.sum(-e > epsilon * scale)"),
            "The changeover is right now, but predictions far too low are not counted.",
        ),
        Mistake(
            "scale_as_delta",
            from_arrays("np.sum(np.abs(e) > scale)"),
            "The changeover is some number of scales, and `epsilon` is no longer used.",
            near=False,
        ),
        Mistake(
            "scale_inverted",
            from_arrays("np.sum(np.abs(e) > epsilon / scale)"),
            "Noisier data should move the changeover outwards. Yours moves inwards.",
            near=False,
        ),
        Mistake(
            "scale_misapplied",
            from_arrays("np.sum(np.abs(e) > scale / epsilon)"),
            "A larger `epsilon` should move the changeover outwards. Yours moves inwards.",
            near=False,
        ),
        Mistake(
            "scale_misapplied",
            from_arrays("np.sum(np.abs(e) > epsilon + scale)"),
            "You added a number that has units to one that has none.",
            near=False,
        ),
        Mistake(
            "boundary_counted",
            from_arrays("np.sum(np.abs(e) >= epsilon * scale)"),
            "Both bugs are mended, but a miss exactly on the changeover is now counted.",
        ),
        Mistake(
            "comparison_reversed",
            from_arrays("np.sum(np.abs(e) <= epsilon * scale)"),
            "These are the rows within the changeover, whose pull is not capped.",
            near=False,
        ),
        Mistake(
            "share_for_count",
            from_arrays("np.mean(np.abs(e) > epsilon * scale)"),
            "That is the share of the rows. The function should count them.",
        ),
    ],
    twists=TRIP_TWISTS,
    hints=[
        "Try a prediction that is far too high. Is it counted?",
        "`epsilon` says how many scales from zero the changeover is.",
    ],
    explanation="The δ of a `HuberRegressor` is `epsilon * scale_`, and it applies on both sides.",
)
