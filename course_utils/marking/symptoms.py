"""What is wrong with a function, going by how it fails and not by what it was to compute."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from course_utils.marking.cases import rows_in
from course_utils.marking.compare import numbers
from course_utils.marking.observe import Call
from course_utils.marking.result import Result, wrong

# What each call returned, or None where that was not numbers.
Outputs = list[np.ndarray | None]


def wrong_form(calls: Sequence[Call], got: Outputs, expected: Outputs) -> Result | None:
    values = [call.value for call in calls if not call.error]
    if not values:
        return None
    if all(value is None for value in values):
        if any(call.printed for call in calls):
            message = "Your function prints its result. Printing only shows it: `return` it."
            return wrong("prints_instead_of_returning", message)
        return wrong("returns_nothing", "Your function ends without a `return`.")
    if all(numbers(value) is None for value in values):
        return wrong("not_a_number", "Your function returns something other than numbers.")
    shapes = [
        (mine.ndim, right.ndim, mine.shape == right.shape)
        for mine, right in zip(got, expected, strict=True)
        if mine is not None and right is not None
    ]
    if any(mine > right for mine, right, _ in shapes):
        if any(right for _, right, _ in shapes):
            return wrong("broadcast", "You return a whole table. Print each shape on the way.")
        message = "You return several numbers where one is wanted. Which step turns them into one?"
        return wrong("array_for_number", message)
    if any(mine < right for mine, right, _ in shapes):
        return wrong("number_for_array", "You return one number where several are wanted.")
    if not all(same for _, _, same in shapes):
        return wrong("wrong_length", "You return too many or too few numbers.")
    return None


def partly_right(cases: list[list[Any]], passed: list[bool]) -> Result | None:
    """Name what the failing inputs have in common, if the passing ones lack it."""
    good = [case for case, ok in zip(cases, passed, strict=True) if ok]
    bad = [case for case, ok in zip(cases, passed, strict=True) if not ok]
    # A perfect prediction scores the same under most wrong formulas, so it shows nothing.
    good = [case for case in good if case[:1] != case[1:2]]
    if not good:
        return None
    if good == cases[:1]:
        message = "This is right for the example, but not for other numbers."
        return wrong("only_the_example", message)
    if all(any(_has_negatives(argument) for argument in case[:2]) for case in bad):
        message = "This works only while the values are positive. They can be negative too."
        return wrong("positive_values_only", message, near=True)
    if len({rows_in(case) for case in good}) == 1 and rows_in(good[0]) not in map(rows_in, bad):
        message = f"This works only for {rows_in(good[0])} rows. Is a length typed into the code?"
        return wrong("one_length_only", message, near=True)
    return None


def _has_negatives(argument: Any) -> bool:
    values = numbers(argument)
    return values is not None and bool((values < 0).any())


def crashed(calls: Sequence[Call]) -> Result | None:
    error = next((call for call in calls if call.error), None)
    if error is None:
        return None
    for clue, name, message in _ERRORS:
        if clue in f"{error.error}: {error.detail}":
            return wrong(name, message)
    return wrong("raises_an_error", "Your function stopped with an error.")


_ERRORS = (
    ("Stopped: it prints", "endless_output", "Your function was stopped. Does its loop ever end?"),
    (
        "Stopped: it waits",
        "asks_for_input",
        "Your function needs no `input()`: use its parameters.",
    ),
    ("NameError", "undefined_name", "Your function uses a name that is not defined."),
    ("positional argument", "wrong_parameters", "A function got the wrong number of arguments."),
    ("bitwise_xor", "caret_for_power", "In Python, `^` does not raise to a power."),
    ("operand type(s) for ^", "caret_for_power", "In Python, `^` does not raise to a power."),
    ("truth value of an array", "if_on_array", "`if` and `max` decide once, not row by row."),
    ("arrays can be converted", "scalar_function", "A function for one number got a whole array."),
    ("not callable", "name_not_a_function", "Is a `*` missing, or a name like `sum` reused?"),
    ("IndexError", "index_out_of_range", "An index runs past the end. The first row is 0."),
    ("broadcast", "mismatched_lengths", "Two arrays of different lengths met in one operation."),
)
