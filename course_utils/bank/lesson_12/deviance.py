"""Poisson deviance, with counts of zero."""

from course_utils.bank.lesson_12.lead_ups import LOG_OF_ZERO
from course_utils.bank.shared_mistakes import shared
from course_utils.marking.kinds import Case, Draw, Function, Mistake


def _cases(draw: Draw) -> list[Case]:
    def with_zeros(zeros: int, others: int, most: int) -> Case:
        y_true = draw.shuffled([0] * zeros + draw.integers(others, 1, most))
        return y_true, draw.uniforms(len(y_true), 0.2, most)

    sizes = ((0, 3, 6), (1, 3, 5), (3, 2, 4), (0, 6, 40), (6, 4, 8), (20, 9, 5))
    return [*(with_zeros(*size) for size in sizes), ([0, 0, 0, 0], [0.5, 0.1, 1.5, 0.3])]


def _mistake(name: str, value: str, message: str = "", near: bool = True) -> Mistake:
    """A wrong deviance, in terms of `y`, `y_hat` and their `ratio`, which is 1 where `y` is 0."""
    text = f"y = y_true\ny_hat = y_pred\nratio = np.where(y > 0, y / y_hat, 1)\n{value}"
    return Mistake(name, text, message, near) if message else shared(name, text)


_ROW = "y * np.log(ratio) - y + y_hat"

POISSON_DEVIANCE = Function(
    "poisson_deviance",
    title="Write Poisson deviance",
    section="Poisson deviance",
    explorer="mostly_zeros",
    level=3,
    lead_up=LOG_OF_ZERO,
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
        _mistake(
            "log_of_zero",
            "2 * np.mean(y * np.log(y / y_hat) - y + y_hat)",
            "Your function fails when a count is 0. The logarithm of 0 is −∞, and 0 times −∞ is `nan`. "
            "Change what goes into the logarithm in those rows.",
        ),
        _mistake(
            "zeros_dropped",
            f"2 * np.mean(({_ROW})[y > 0])",
            "Rows with a count of 0 are left out, so a high forecast for them costs nothing. Include them.",
            near=False,
        ),
        _mistake(
            "zeros_are_free",
            f"2 * np.mean(np.where(y > 0, {_ROW}, 0))",
            "A row with a count of 0 scores 0. Only its term with the logarithm should be 0.",
        ),
        _mistake(
            "halved", f"np.mean({_ROW})", "This is half of the deviance. Look in front of the Σ."
        ),
        _mistake("sum_for_mean", f"2 * np.sum({_ROW})"),
        _mistake("extra_root", f"np.sqrt(2 * np.mean({_ROW}))"),
        _mistake("misplaced_brackets", f"np.mean(2 * {_ROW})"),
        _mistake("misplaced_brackets", "2 * np.mean(y * (np.log(ratio) - y + y_hat))"),
        _mistake("upside_down", "2 * np.mean(y * np.log(1 / ratio) - y + y_hat)"),
        _mistake(
            "log_term_only",
            "2 * np.mean(y * np.log(ratio))",
            "You have only the term with the logarithm, so a higher forecast always scores better. Add "
            "the other two terms.",
            near=False,
        ),
        _mistake(
            "last_terms_swapped",
            "2 * np.mean(y * np.log(ratio) + y - y_hat)",
            "Look at the signs of the last two terms. A count of 0 should not give a negative score.",
        ),
        _mistake(
            "log_not_weighted",
            "2 * np.mean(np.log(ratio) - y + y_hat)",
            "The logarithm is not multiplied by anything. Look at the formula again.",
        ),
        _mistake(
            "wrong_log_base",
            "2 * np.mean(y * np.log10(ratio) - y + y_hat)",
            "These are logarithms to base 10. The formula uses the natural logarithm.",
        ),
        _mistake(
            "one_added",
            "2 * np.mean(y * np.log((1 + y) / (1 + y_hat)) - y + y_hat)",
            "Adding 1 inside the logarithm belongs to RMSLE. Here it changes the score of every count "
            "above 0. Change only the rows whose count is 0.",
        ),
        _mistake(
            "rmsle_instead",
            "np.sqrt(np.mean((np.log1p(y) - np.log1p(y_hat)) ** 2))",
            "This is the RMSLE, which rewards low forecasts. Look up the formula for Poisson deviance.",
            near=False,
        ),
    ],
    hints=[
        "Get it right for counts above 0 first. Then print each row's score when a count is 0.",
        "Where the count is 0, take the logarithm of 1 instead. `np.where` can make that replacement.",
    ],
    explanation="A count of 0 costs twice its forecast, so forecasts that are too high are penalised too.",
)
