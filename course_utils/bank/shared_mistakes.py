"""Mistakes that turn up in several lessons: what to say of each, and where it is taught."""

from dataclasses import dataclass

from course_utils.marking.exercise import Mistake


@dataclass(frozen=True)
class Shared:
    message: str
    # A lesson's number and one of its headings. None for a slip of the fingers, not of the idea.
    taught: tuple[int, str] | None
    near: bool = True


_RESIDUAL, _SIGMA = (1, "The residual"), (1, "Adding up with Σ")
_CANCEL, _BEFORE = (1, "Can the mean residual be fooled?"), (1, "Before any metric")
_MAE, _SQUARES = (2, "Mean absolute error"), (2, "Squared error and its root")
_PERCENT, _R2 = (2, "Errors in percent"), (2, "R²: better than the mean?")
_CENTRES = (3, "The best constant")

SHARED = {
    "wrong_sign": Shared("The size is right but the sign is not. Which comes first?", _RESIDUAL),
    "sign_dropped": Shared("The size is right, but this can be negative.", _RESIDUAL, False),
    "added_for_subtracted": Shared("The values are added. What is a miss?", _RESIDUAL, False),
    "deviation_from_mean": Shared(
        "Each row is compared with a mean, and not with its own partner.", _RESIDUAL, False
    ),
    "residual_for_prediction": Shared(
        "That is the residual. Which prediction would give it?", _RESIDUAL, False
    ),
    "signed_residuals": Shared(
        "The residuals keep their signs, so misses in opposite directions cancel.", _CANCEL, False
    ),
    "abs_of_mean": Shared(
        "The sign is dropped after averaging, when the misses have already cancelled.",
        _CANCEL,
        False,
    ),
    "broadcast": Shared(
        "Every actual value meets every prediction. Print the shape of the residuals.",
        _BEFORE,
        False,
    ),
    "sum_for_mean": Shared(
        "The rows are added up but never averaged, so more rows would always look worse.", _SIGMA
    ),
    "mean_for_sum": Shared("This is an average, where a total is wanted.", _SIGMA),
    "n_minus_one": Shared(
        "You divided by n − 1, which belongs to a sample variance. This is a plain mean.", _SIGMA
    ),
    "wrong_denominator": Shared(
        "You divide by the wrong thing. What does a mean divide by?", _SIGMA
    ),
    "median_for_mean": Shared("You took the middle row, not the mean of all.", _CENTRES, False),
    "mean_for_median": Shared("You took the mean, where the middle is wanted.", _CENTRES, False),
    "max_for_mean": Shared("You took the worst row, not the mean of all.", _MAE, False),
    "one_side_only": Shared(
        "Misses in one direction count as zero. Both directions are errors.", _MAE, False
    ),
    "mae_instead": Shared("This is the MAE: the plain sizes of the misses, averaged.", _MAE, False),
    "mse_instead": Shared("This is the MSE: it squares the misses.", _SQUARES, False),
    "rmse_instead": Shared("This is the RMSE: squares, a mean and a root.", _SQUARES, False),
    "mape_instead": Shared(
        "This is the MAPE: each miss is divided by its own actual value.", _PERCENT, False
    ),
    "absolute_for_squared": Shared(
        "You use the misses' sizes, not their squares.", _SQUARES, False
    ),
    "squared_for_absolute": Shared("You use the misses' squares, not their sizes.", _MAE, False),
    "square_of_mean": Shared(
        "The residuals are combined first and squared afterwards.", _SQUARES, False
    ),
    "missing_square": Shared("The misses are never squared.", _SQUARES, False),
    "missing_root": Shared("This is still in squared units. One step is left.", _SQUARES),
    "extra_root": Shared("There is a square root too many.", _SQUARES),
    "misplaced_root": Shared("The root is taken at the wrong step. Which comes last?", _SQUARES),
    "one_side_squared": Shared("Only one of the two sides is squared.", _SQUARES),
    "fraction_for_percent": Shared("This is a fraction, and the task asks for percent.", _PERCENT),
    "percent_for_fraction": Shared(
        "This is in percent, and the task asks for a fraction.", _PERCENT
    ),
    "divided_by_prediction": Shared(
        "Each miss is measured against the prediction. What is it a percentage of?", _PERCENT
    ),
    "swapped_arguments": Shared("The actual and the predicted values have changed places.", _R2),
    "mean_over_sum": Shared("One side of the fraction is a mean and the other is a total.", _R2),
    "squared_correlation": Shared(
        "This is the squared correlation, which forgives predictions that are all too high or all "
        "twice too large. R² does not.",
        (5, "R² and correlation"),
        False,
    ),
    "segment_ignored": Shared("This scores every row.", (4, "Segment first"), False),
    "divided_by_all_rows": Shared(
        "You add up the right rows, but divide by the number of all of them.", (4, "Segment first")
    ),
    "misplaced_brackets": Shared("A step covers too little or too much. Check the brackets.", None),
    "times_for_power": Shared("The values are doubled, not squared.", None),
    "upside_down": Shared("The fraction is upside down. What goes on top?", None),
    "returns_inside_loop": Shared(
        "Only the first row is counted. Is `return` indented inside the loop?", None
    ),
    "last_row_only": Shared(
        "Only the last row is counted. Does the loop add to the total, or replace it?", None
    ),
    "skips_first_row": Shared(
        "The first row is left out. The formula counts from 1, but Python counts from 0.", None
    ),
    "skips_last_row": Shared(
        "The last row is left out. `range` already stops one short of its end.", None
    ),
    "divides_inside_loop": Shared(
        "The running total is divided by n at every step. Is that line inside the loop?", None
    ),
    "boundary_left_out": Shared("A row exactly on the limit is on the wrong side of it.", None),
    "not_sorted": Shared("The rows are taken in the order they came, and not by size.", None),
}

# What `marking` names for any exercise, and which shows no misunderstanding of the lessons.
_SLIPS_OF_FORM = """
    array_for_number asks_for_input brackets_missing caret_for_power cell_failed changes_inputs
    comma_in_number constant_answer constant_factor constant_offset endless_output if_on_array
    index_not_whole index_out_of_range leftover_symbol library_function list_for_array
    method_not_called mismatched_lengths name_not_a_function none_used not_a_function not_a_number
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
