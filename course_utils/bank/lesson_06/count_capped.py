"""Repair a count of the rows whose pull a `HuberRegressor` limited."""

from course_utils.bank.lesson_06.pieces import from_arrays, huber_cases
from course_utils.marking.kinds import Case, Draw, Function, Mistake


def _outlier_cases(draw: Draw) -> list[Case]:
    epsilons = (1.1, 1.35, 1.5, 2.0, 2.5)
    cases: list[Case] = []
    for y_true, y_pred, delta in huber_cases(draw)[:-3]:
        epsilon = draw.choice(epsilons)
        # The odd last digit keeps every error clear of the threshold, where rounding would decide.
        cases.append((y_true, y_pred, epsilon, round(delta / epsilon, 3) + 0.00013))
    errors = [draw.choice((-1, 1)) * size / 4 for size in range(1, 41)]
    # These numbers are exact in binary, so two errors lie on the threshold with no rounding.
    on_the_threshold = ([10, 20, 30, 40], [7, 23, 29, 50], 1.5, 2.0)
    return [*cases, ([50 + error for error in errors], [50] * 40, 1.35, 4.1), on_the_threshold]


COUNT_CAPPED = Function(
    "count_capped",
    title="Fix a count of outliers",
    section="Optional: Huber regression in SciPy and scikit-learn",
    explorer="three_lines",
    level=2,
    optional=True,
    prompt="""
        This exercise goes with the optional section on SciPy and scikit-learn.

        The function should count the rows whose pull is limited by a fitted `HuberRegressor`. Those
        are the rows whose error is larger than the model's threshold, in either direction. The
        arguments `epsilon` and `scale` are the model's `epsilon` and `scale_`. The function has two
        bugs. Fix both.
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
            "The threshold is right now, but predictions far too high are not counted.",
        ),
        Mistake(
            "signed_threshold",
            from_arrays("np.sum(-e > epsilon * scale)"),
            "The threshold is right now, but predictions far too low are not counted.",
        ),
        Mistake(
            "scale_as_delta",
            from_arrays("np.sum(np.abs(e) > scale)"),
            "You use `scale` alone as the threshold. The threshold also depends on `epsilon`.",
            near=False,
        ),
        Mistake(
            "scale_inverted",
            from_arrays("np.sum(np.abs(e) > epsilon / scale)"),
            "A larger `scale` should give a larger threshold, but yours becomes smaller.",
            near=False,
        ),
        Mistake(
            "scale_misapplied",
            from_arrays("np.sum(np.abs(e) > scale / epsilon)"),
            "A larger `epsilon` should give a larger threshold, but yours becomes smaller.",
            near=False,
        ),
        Mistake(
            "scale_misapplied",
            from_arrays("np.sum(np.abs(e) > epsilon + scale)"),
            "You added a number that has units to one that has none. Combine `epsilon` and "
            "`scale` in another way.",
            near=False,
        ),
        Mistake(
            "boundary_counted",
            from_arrays("np.sum(np.abs(e) >= epsilon * scale)"),
            "Both bugs are fixed, but an error exactly on the threshold is now counted.",
        ),
        Mistake(
            "comparison_reversed",
            from_arrays("np.sum(np.abs(e) <= epsilon * scale)"),
            "These are the rows within the threshold, whose pull is not limited.",
            near=False,
        ),
        Mistake(
            "share_for_count",
            from_arrays("np.mean(np.abs(e) > epsilon * scale)"),
            "This is the share of the rows. The function should count them.",
        ),
    ],
    hints=[
        "Try a prediction that is far too high. Is it counted?",
        "`scale` is the size of an ordinary error. `epsilon` says how many times larger the threshold is.",
    ],
    explanation="The δ of a `HuberRegressor` is `epsilon * scale_`, and it applies on both sides.",
)
