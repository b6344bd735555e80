"""Repair the share of squared error that the worst rows cause."""

from course_utils.bank.shared_mistakes import shared
from course_utils.marking.kinds import Case, Draw, Function, LeadUp, Mistake, prediction_cases


def _worst_cases(draw: Draw) -> list[Case]:
    missed = [case for case in prediction_cases(draw) if case[0] != case[1]]
    tie_at_the_cut = ([50, 60, 70, 80, 90], [44, 66, 64, 79, 92], 2)
    cases = [(*case, 1 + index % min(3, len(case[0]) - 1)) for index, case in enumerate(missed)]
    return [*cases, tie_at_the_cut]


def _share(worst: str) -> str:
    return f"e = y_true - y_pred\nnp.sum({worst}) / np.sum(e**2)"


_IN_ORDER = "errors = np.abs(y_true - y_pred)\nin_order = np.sort(errors)"

_LEAD_UP = LeadUp(
    problem="""
        Five houses sold for 300, 900, 200, 350 and 250. What fraction of the total price comes from
        the two most expensive houses?

        1. `np.sort` returns the values in order, from the lowest to the highest. Negative values, if
           there are any, come first.
        2. The slice `[-2:]` takes the last two values, which are the highest. The slice `[:2]` would
           take the first two values, which are the lowest.
        3. Divide their sum by the sum of all the prices.
    """,
    code="""
        prices = np.array([300, 900, 200, 350, 250])
        in_order = np.sort(prices)
        highest = in_order[-2:]
        print("In order:", in_order)
        print("Fraction:", highest.sum() / prices.sum())
    """,
    partly_worked=Function(
        "mae_of_worst",
        title="The MAE of the worst rows",
        section="The extreme sales",
        explorer="fifth_house",
        level=2,
        prompt="Finish the function, so that it returns the mean of the `k` largest absolute errors.",
        parameters="y_true, y_pred, k",
        example=([200, 300, 160], [190, 280, 200], 2),
        cases=_worst_cases,
        begun=_IN_ORDER,
        solution=f"{_IN_ORDER}\nnp.mean(in_order[-k:])",
        mistakes=[
            Mistake(
                "smallest_for_largest",
                f"{_IN_ORDER}\nnp.mean(in_order[:k])",
                "These are the k smallest errors. `np.sort` puts the largest values last.",
            ),
            Mistake(
                "one_row_only",
                f"{_IN_ORDER}\nin_order[-k]",
                "You take one error, and not all k. A slice needs a colon.",
            ),
            shared(
                "signed_residuals",
                "np.mean(np.sort(y_true - y_pred)[-k:])",
                "You sort the residuals with their signs. Use the sorted absolute errors.",
            ),
            shared("sum_for_mean", f"{_IN_ORDER}\nnp.sum(in_order[-k:])"),
        ],
        hints=["The largest errors are at the end of `in_order`.", "Use a slice, and then a mean."],
        explanation="After sorting, the slice `[-k:]` holds the k largest values.",
    ),
)

SHARE_OF_WORST = Function(
    "share_of_worst",
    title="Repair: the share of the worst sales",
    section="The extreme sales",
    explorer="fifth_house",
    level=3,
    lead_up=_LEAD_UP,
    prompt="""
        This function should return the fraction, from 0 to 1, of the total squared error that
        comes from the `k` rows with the largest squared errors. It finds a house whose prediction
        is far too low, but it does not find a house whose prediction is far too high. Fix it.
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
            "You still sort the residuals with their signs. A large negative residual then comes "
            "first, and is not among the last k.",
            near=False,
        ),
        Mistake(
            "other_side_only",
            _share("np.sort(e)[:k] ** 2"),
            "Now you find the predictions that are too high, but not those that are too low. An "
            "error in either direction can be the largest.",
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
            "You take only one row, and not all k rows. A slice needs a colon.",
        ),
        Mistake(
            "k_ignored",
            _share("np.max(e**2)"),
            "You take only the worst row. Use k to decide how many rows to take.",
            near=False,
        ),
        Mistake(
            "squared_twice",
            _share("np.sort(e**2)[-k:] ** 2"),
            "You find the right rows, but you square their errors twice.",
        ),
        shared(
            "one_side_squared",
            _share("np.sort(np.abs(e))[-k:]"),
            "You find the right rows, but the top of your fraction uses absolute errors. Use "
            "squared errors in both parts.",
        ),
        shared("not_sorted", _share("e[-k:] ** 2"), near=False),
        Mistake(
            "square_of_total",
            _share("np.sum(np.sort(np.abs(e))[-k:]) ** 2"),
            "You find the right rows, but you add their errors before squaring. Square them first.",
        ),
        shared(
            "absolute_for_squared",
            "sizes = np.abs(y_true - y_pred)\nnp.sum(np.sort(sizes)[-k:]) / np.sum(sizes)",
        ),
    ],
    hints=[
        "Print `e` and `worst` for the example. Which house has the largest error?",
        "Remove the signs before you sort.",
    ],
    explanation="Sort errors by their size. The three worst Ames residuals are all negative.",
)
