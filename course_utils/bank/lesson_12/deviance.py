"""Poisson deviance, zeros and all."""

from course_utils.bank.shared_mistakes import shared
from course_utils.marking.kinds import Case, Draw, Function, Mistake, twists


def _cases(draw: Draw) -> list[Case]:
    def with_zeros(zeros: int, others: int, most: int) -> Case:
        y_true = draw.shuffled([0] * zeros + draw.integers(others, 1, most))
        return y_true, draw.uniforms(len(y_true), 0.2, most)

    sizes = ((0, 3, 6), (1, 3, 5), (3, 2, 4), (0, 6, 40), (6, 4, 8), (20, 9, 5))
    return [*(with_zeros(*size) for size in sizes), ([0, 0, 0, 0], [0.5, 0.1, 1.5, 0.3])]


def _slip(name: str, value: str, message: str = "", near: bool = True) -> Mistake:
    """A wrong deviance, in terms of `y`, `y_hat` and their `ratio`, which is 1 where `y` is 0."""
    text = f"y, y_hat = y_true, y_pred\nratio = np.where(y > 0, y / y_hat, 1)\n{value}"
    return Mistake(name, text, message, near) if message else shared(name, text)


_ROW = "y * np.log(ratio) - y + y_hat"

POISSON_DEVIANCE = Function(
    "poisson_deviance",
    title="Write Poisson deviance",
    section="Poisson deviance",
    explorer="mostly_zeros",
    level=3,
    prompt="""
        Write a function that returns the mean Poisson deviance. `y_true` holds counts, and any of
        them may be 0. Every forecast in `y_pred` is above 0.
    """,
    example=([0, 1, 4], [0.5, 1, 2]),
    cases=_cases,
    solution="""
        ratio = np.where(y_true > 0, y_true / y_pred, 1)  # log(1) is 0
        2 * np.mean(y_true * np.log(ratio) - y_true + y_pred)
    """,
    mistakes=[
        _slip(
            "log_of_zero",
            "2 * np.mean(y * np.log(y / y_hat) - y + y_hat)",
            "It works until a count is 0. The log of 0 is −∞, and 0 times that is not a number.",
        ),
        _slip(
            "zeros_dropped",
            f"2 * np.mean(({_ROW})[y > 0])",
            "Rows with a count of 0 are left out, so a false alarm costs nothing.",
            near=False,
        ),
        _slip(
            "zeros_are_free",
            f"2 * np.mean(np.where(y > 0, {_ROW}, 0))",
            "A row with a count of 0 scores 0. Only its term with the log should vanish.",
        ),
        _slip(
            "halved", f"np.mean({_ROW})", "This is half of the deviance. Look in front of the Σ."
        ),
        _slip("sum_for_mean", f"2 * np.sum({_ROW})"),
        _slip("extra_root", f"np.sqrt(2 * np.mean({_ROW}))"),
        _slip("misplaced_brackets", f"np.mean(2 * {_ROW})"),
        _slip("misplaced_brackets", "2 * np.mean(y * (np.log(ratio) - y + y_hat))"),
        _slip("upside_down", "2 * np.mean(y * np.log(1 / ratio) - y + y_hat)"),
        _slip(
            "log_term_only",
            "2 * np.mean(y * np.log(ratio))",
            "Only the term with the log is there, so a higher forecast always scores better.",
            near=False,
        ),
        _slip(
            "last_terms_swapped",
            "2 * np.mean(y * np.log(ratio) + y - y_hat)",
            "Look at the signs of the last two terms. A count of 0 should not give a negative score.",
        ),
        _slip(
            "log_not_weighted",
            "2 * np.mean(np.log(ratio) - y + y_hat)",
            "The log stands alone. What is it multiplied by?",
        ),
        _slip(
            "wrong_log_base",
            "2 * np.mean(y * np.log10(ratio) - y + y_hat)",
            "These are logs to base 10. The formula uses the natural log.",
        ),
        _slip(
            "one_added",
            "2 * np.mean(y * np.log((1 + y) / (1 + y_hat)) - y + y_hat)",
            "Adding 1 inside the log belongs to RMSLE. Here it changes the score of the other rows.",
        ),
        _slip(
            "rmsle_instead",
            "np.sqrt(np.mean((np.log1p(y) - np.log1p(y_hat)) ** 2))",
            "This is the RMSLE, which aims below the mean.",
            near=False,
        ),
    ],
    twists=[
        twists.missing_code("y_true", "y_pred"),
        twists.trial_rows("y_true", "y_pred"),
        twists.entered_twice("y_true", "y_pred"),
        twists.slipped_point("y_pred"),
        twists.capped("y_pred", (1.5, 2.5, 3, 3.5)),
        twists.scaled(
            ["y_pred"],
            "`y_true` counts one day, but each forecast is for {0} days. Divide it by {0} first.",
            (5, 7, 14, 28),
        ),
    ],
    hints=[
        "Get it right for counts above 0 first. Then print each row's score when a count is 0.",
        "Where the count is 0, take the log of 1 instead. `np.where` can make that swap.",
    ],
    explanation="A count of 0 costs twice its forecast, so false alarms are charged for too.",
)
