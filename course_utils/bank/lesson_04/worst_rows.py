"""Repair the share of squared error that the worst rows cause."""

from course_utils.bank.lesson_04.sales import fees_included, garden_left_out
from course_utils.bank.shared_mistakes import shared
from course_utils.marking.kinds import Case, Draw, Function, Mistake, prediction_cases, twists


def _worst_cases(draw: Draw) -> list[Case]:
    missed = [case for case in prediction_cases(draw) if case[0] != case[1]]
    tie_at_the_cut = ([50, 60, 70, 80, 90], [44, 66, 64, 79, 92], 2)
    cases = [(*case, 1 + index % min(3, len(case[0]) - 1)) for index, case in enumerate(missed)]
    return [*cases, tie_at_the_cut]


def _share(worst: str) -> str:
    return f"e = y_true - y_pred\nnp.sum({worst}) / np.sum(e**2)"


SHARE_OF_WORST = Function(
    "share_of_worst",
    title="Repair: the worst sales that go missing",
    section="Real sales in Ames",
    explorer="fifth_house",
    level=3,
    prompt="""
        This function should return the fraction, from 0 to 1, of the total squared error that
        comes from the `k` rows with the largest squared errors. It works for a mansion that was
        valued far too low, but overlooks a house that was valued far too high. Mend it.
    """,
    parameters="y_true, y_pred, k",
    example=([200, 300, 160], [190, 280, 200], 1),
    cases=_worst_cases,
    broken="""
        e = y_true - y_pred
        worst = np.sort(e)[-k:]
        np.sum(worst**2) / np.sum(e**2)
    """,
    solution="""
        squares = (y_true - y_pred) ** 2
        worst = np.sort(squares)[-k:]
        np.sum(worst) / np.sum(squares)
    """,
    mistakes=[
        Mistake(
            "sorted_with_signs",
            _share("np.sort(e)[-k:] ** 2"),
            "A large negative residual still sorts below every small one.",
            near=False,
        ),
        Mistake(
            "other_side_only",
            _share("np.sort(e)[:k] ** 2"),
            "Now you find the houses valued too high, and overlook those valued too low.",
            near=False,
        ),
        Mistake(
            "smallest_for_largest",
            _share("np.sort(e**2)[:k]"),
            "These are the k best rows. `np.sort` puts the smallest first.",
        ),
        Mistake(
            "one_row_only",
            _share("np.sort(e**2)[-k]"),
            "You take one row, the kth worst, and not all k. Look at the slice.",
        ),
        Mistake(
            "k_ignored", _share("np.max(e**2)"), "You take one row, whatever k is.", near=False
        ),
        Mistake(
            "squared_twice",
            _share("np.sort(e**2)[-k:] ** 2"),
            "The right rows are found, but they are squared twice.",
        ),
        shared(
            "one_side_squared",
            _share("np.sort(np.abs(e))[-k:]"),
            "The right rows are found, but only the total underneath is squared.",
        ),
        shared("not_sorted", _share("e[-k:] ** 2"), near=False),
        Mistake(
            "square_of_total",
            _share("np.sum(np.sort(np.abs(e))[-k:]) ** 2"),
            "The right rows are found, but they are added up before they are squared.",
        ),
        shared(
            "absolute_for_squared",
            "sizes = np.abs(y_true - y_pred)\nnp.sum(np.sort(sizes)[-k:]) / np.sum(sizes)",
        ),
    ],
    twists=[
        twists.entered_twice("y_true", "y_pred"),
        twists.trial_rows("y_true", "y_pred"),
        twists.missing_code("y_true", "y_pred"),
        fees_included("y_true"),
        garden_left_out("y_pred"),
    ],
    hints=[
        "Print `e` and `worst` for the example. Which house has the largest miss?",
        "Get rid of the signs before you sort.",
    ],
    explanation="Rank by size, not by sign. The three worst Ames residuals are all negative.",
)
