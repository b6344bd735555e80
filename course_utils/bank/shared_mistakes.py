"""Mistakes that turn up in several lessons: what to say of each, and where it is taught."""

from dataclasses import dataclass

from course_utils.marking.exercise import Mistake


@dataclass(frozen=True)
class Shared:
    message: str
    # A lesson's number and one of its headings. None for a mistake of typing, not of the idea.
    taught: tuple[int, str] | None
    near: bool = True


_RESIDUAL, _SIGMA = (1, "The residual"), (1, "Adding up with Σ")
_CANCEL, _BEFORE = (1, "Can the mean residual be fooled?"), (1, "Before any metric")
_MAE, _SQUARES = (2, "Mean absolute error"), (2, "Squared error and its root")
_PERCENT, _R2 = (2, "Errors in percent"), (2, "R²: better than the mean?")
_CENTRES = (3, "The best constant")

SHARED = {
    "wrong_sign": Shared(
        "Your answer has the right size but the opposite sign. Check the order of your "
        "subtraction.",
        _RESIDUAL,
    ),
    "sign_dropped": Shared(
        "Your answer has lost its sign, but this result can be negative. Check where you "
        "remove a sign.",
        _RESIDUAL,
        False,
    ),
    "added_for_subtracted": Shared(
        "You added the two values. An error is a difference, so check the operation.",
        _RESIDUAL,
        False,
    ),
    "deviation_from_mean": Shared(
        "You compared each row with a mean. Compare each actual value with the prediction "
        "for the same row.",
        _RESIDUAL,
        False,
    ),
    "residual_for_prediction": Shared(
        "You gave a residual, but the question asks for a prediction. Work out which "
        "prediction has that residual.",
        _RESIDUAL,
        False,
    ),
    "signed_residuals": Shared(
        "The residuals still have their signs, so positive and negative errors cancel. "
        "Remove the signs before you combine the rows.",
        _CANCEL,
        False,
    ),
    "abs_of_mean": Shared(
        "You removed the sign after combining the rows, when positive and negative errors "
        "had already cancelled. Check the order of your steps.",
        _CANCEL,
        False,
    ),
    "broadcast": Shared(
        "NumPy paired every actual value with every prediction (broadcasting). Print the "
        "shape of the residuals: there should be one for each row.",
        _BEFORE,
        False,
    ),
    "sum_for_mean": Shared(
        "You calculated a total where a mean is needed. A total grows with the number of "
        "rows, so add the step that turns it into a mean.",
        _SIGMA,
    ),
    "mean_for_sum": Shared(
        "You calculated a mean where a total is needed. Check how you combine the rows.", _SIGMA
    ),
    "n_minus_one": Shared(
        "You divided by n − 1, as some formulas in statistics do. This is an ordinary mean, "
        "so check what you divide by.",
        _SIGMA,
    ),
    "wrong_denominator": Shared(
        "You divided by the wrong quantity. Compare what you divide by with the formula.", _SIGMA
    ),
    "median_for_mean": Shared(
        "You took the median (the middle value) where the mean is needed. Use a step in "
        "which every value counts.",
        _CENTRES,
        False,
    ),
    "mean_for_median": Shared(
        "You took the mean where the median is needed. Put the values in order, and look at "
        "the middle.",
        _CENTRES,
        False,
    ),
    "max_for_mean": Shared(
        "You took the largest value where the mean is needed. Use a step in which every row "
        "counts.",
        _MAE,
        False,
    ),
    "one_side_only": Shared(
        "You counted errors in only one direction. Count both the predictions that are too "
        "low and those that are too high.",
        _MAE,
        False,
    ),
    "mae_instead": Shared(
        "Your result uses absolute errors, as MAE does. Check which metric the question asks for.",
        _MAE,
        False,
    ),
    "mse_instead": Shared(
        "Your result uses squared errors, as MSE does. Check which metric the question asks for.",
        _SQUARES,
        False,
    ),
    "rmse_instead": Shared(
        "Your result is the RMSE: the root of the mean of the squared errors. Check which "
        "metric the question asks for.",
        _SQUARES,
        False,
    ),
    "mape_instead": Shared(
        "You divided each error by its own actual value, as MAPE does. Check which metric "
        "the question asks for.",
        _PERCENT,
        False,
    ),
    "absolute_for_squared": Shared(
        "You used absolute errors where squared errors are needed. Check what you do to "
        "each residual.",
        _SQUARES,
        False,
    ),
    "squared_for_absolute": Shared(
        "You used squared errors where absolute errors are needed. Check what you do to "
        "each residual.",
        _MAE,
        False,
    ),
    "square_of_mean": Shared(
        "You combined the rows first and squared afterwards. Square each row's error before "
        "you combine the rows.",
        _SQUARES,
        False,
    ),
    "missing_square": Shared(
        "A square is missing from your calculation. Compare each step with the formula.",
        _SQUARES,
        False,
    ),
    "missing_root": Shared(
        "Your result is still in squared units. Add the step that brings it back to the "
        "units of the target.",
        _SQUARES,
    ),
    "extra_root": Shared(
        "You took a square root that the formula does not have. Compare each step with the "
        "formula.",
        _SQUARES,
    ),
    "misplaced_root": Shared(
        "You took the square root at the wrong step. Check which step comes last in the formula.",
        _SQUARES,
    ),
    "one_side_squared": Shared(
        "You squared only one of the two quantities that you compare. Treat both in the same way.",
        _SQUARES,
    ),
    "fraction_for_percent": Shared(
        "You gave a fraction, but the question asks for a percentage. Convert it: a "
        "fraction of 0.25 is 25 percent.",
        _PERCENT,
    ),
    "percent_for_fraction": Shared(
        "You gave a percentage, but the question asks for a fraction. Convert it: 25 "
        "percent is a fraction of 0.25.",
        _PERCENT,
    ),
    "divided_by_prediction": Shared(
        "You divided by the predicted values. Check which values the errors should be a "
        "percentage of.",
        _PERCENT,
    ),
    "swapped_arguments": Shared(
        "You used the predictions where the actual values belong, and the actual values "
        "where the predictions belong. Check which is which.",
        _R2,
    ),
    "mean_over_sum": Shared(
        "One part of your fraction is a mean, and the other part is a total. Combine the "
        "rows in the same way in both parts.",
        _R2,
    ),
    "squared_correlation": Shared(
        "You calculated the squared correlation. It does not change when all the "
        "predictions are too high by the same amount, but R² does. Use the two sums of "
        "squares.",
        (5, "R² and correlation"),
        False,
    ),
    "segment_ignored": Shared(
        "You used every row, but the question asks about only some of them. Select those "
        "rows first.",
        (4, "Segment first"),
        False,
    ),
    "divided_by_all_rows": Shared(
        "You added up the right rows, but divided by the number of all the rows. Count only "
        "the rows that you used.",
        (4, "Segment first"),
    ),
    "misplaced_brackets": Shared(
        "One operation applies to too much or too little of your formula. Check your brackets.",
        None,
    ),
    "times_for_power": Shared(
        "You multiplied by 2 where a square is needed. In Python, `x * 2` doubles and "
        "`x**2` squares.",
        None,
    ),
    "upside_down": Shared(
        "Your fraction is upside down. Check which quantity is divided by which.", None
    ),
    "returns_inside_loop": Shared(
        "Your result uses only the first row. If you use a loop, check that `return` comes "
        "after the loop, and not inside it.",
        None,
    ),
    "last_row_only": Shared(
        "Your result uses only the last row. If you use a loop, check that it adds to the "
        "total with `+=`, and does not replace it.",
        None,
    ),
    "skips_first_row": Shared(
        "Your result leaves out the first row. Formulas count from 1 but Python counts from "
        "0, so check where you start.",
        None,
    ),
    "skips_last_row": Shared(
        "Your result leaves out the last row. `range(n)` and slices already stop before "
        "their end, so check where you stop.",
        None,
    ),
    "divides_inside_loop": Shared(
        "You divided the total by n at every step of the loop. Divide only once, after the loop.",
        None,
    ),
    "boundary_left_out": Shared(
        "Your result is wrong for a value that is exactly on the limit. Check whether the "
        "limit is included (`<=`, `>=`) or not (`<`, `>`).",
        None,
    ),
    "not_sorted": Shared(
        "You took the values in their original order, but they must be in order of size. "
        "Sort them first, with `np.sort`.",
        None,
    ),
}

# What `marking` names for any exercise, and which shows no misunderstanding of the lessons.
_SLIPS_OF_FORM = """
    array_for_number asks_for_input brackets_missing caret_for_power cell_failed changes_inputs
    comma_in_number constant_answer constant_factor constant_offset endless_output if_on_array
    index_not_whole index_out_of_range leftover_symbol library_function list_for_array
    mask_for_number method_not_called
    mismatched_lengths name_not_a_function none_used not_a_function not_a_number
    not_an_expression not_an_option not_finite not_text notebook_variable number_for_array
    numpy_on_symbols one_entry_wrong one_length_only only_the_example pandas_method_on_array
    prints_instead_of_returning raises_an_error returns_nothing rounded scalar_function stopped
    truncated twist_ignored undefined_name unreadable_answer wrong_labels wrong_length wrong_order
    wrong_parameters
"""


def shared(name: str, formula: str, message: str = "", *, near: bool | None = None) -> Mistake:
    """Give a message only where this exercise can say more, and `near` where its point differs."""
    usual = SHARED[name]
    return Mistake(name, formula, message or usual.message, usual.near if near is None else near)


def is_typing_slip(name: str) -> bool:
    return SHARED[name].taught is None if name in SHARED else name in _SLIPS_OF_FORM.split()
