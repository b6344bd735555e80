"""What is wrong with a function, going by how it fails and not by what it was to compute."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from course_utils.marking.cases import rows_in
from course_utils.student import error_advice
from course_utils.student.compare import EXACT, Outputs, numbers, written
from course_utils.student.observe import Call
from course_utils.student.probes.numbers import is_true_or_false, true_or_false
from course_utils.student.result import AnswerCheck, wrong

_FEWEST_PASSING = 2


def wrong_form(calls: Sequence[Call], got: Outputs, expected: Outputs) -> AnswerCheck | None:
    values = [call.value for call in calls if not call.error]
    if not values:
        return None
    if all(value is None for value in values):
        if any(call.printed for call in calls):
            message = "Your function prints its result. Printing only shows it: `return` it."
            return wrong("prints_instead_of_returning", message)
        return wrong(
            "returns_nothing",
            "Your function ends without a `return`. Add `return` in front of its result.",
        )
    if all(map(is_true_or_false, values)):
        return true_or_false("Your function returns")
    if all(numbers(value) is None for value in values):
        return wrong(
            "not_a_number",
            (
                "Your function returns something other than numbers. Return the number itself, "
                "with no text, and check that each method has its brackets, as in `e.mean()`."
            ),
        )
    pairs = [
        (mine, right)
        for mine, right in zip(got, expected, strict=True)
        if mine is not None and right is not None
    ]
    if any(mine.ndim > right.ndim for mine, right in pairs):
        if any(right.ndim for _, right in pairs):
            return wrong(
                "broadcast",
                (
                    "Your function returns a whole table. Print the `.shape` of each array to find "
                    "the step that makes it."
                ),
            )
        message = (
            "Your function returns several numbers, but one is wanted. Add the step that "
            "combines them, such as a mean or a sum."
        )
        return wrong("array_for_number", message)
    if any(mine.ndim < right.ndim for mine, right in pairs):
        return wrong(
            "number_for_array",
            (
                "Your function returns one number, but several are wanted. Check whether a mean "
                "or a sum combines too much."
            ),
        )
    if any(mine.shape != right.shape for mine, right in pairs):
        return wrong(
            "wrong_length",
            ("Your function returns too many or too few numbers. Compare it with the call below."),
        )
    return None


def wrong_labels(labels: Sequence[str], wanted: Sequence[str]) -> AnswerCheck:
    unknown = next((label for label in labels if label not in wanted), labels[0])
    return wrong(
        "wrong_labels",
        f"Your Series has the label `{written(unknown)}` where the answer does not. Check which "
        "column you group by, and print the `.index` of your result.",
    )


def one_part_wrong(got: Outputs, expected: Outputs) -> AnswerCheck | None:
    """For a function that returns a few numbers, of which the same one is always the wrong one."""
    sizes = {None if output is None else output.size for output in (*got, *expected)}
    if sizes not in ({2}, {3}, {4}):
        return None
    mine = np.array([np.ravel(output) for output in got if output is not None])
    right = np.array([np.ravel(output) for output in expected if output is not None])
    is_right = [EXACT.same(*pair) for pair in zip(mine.T, right.T, strict=True)]
    return one_entry_wrong(is_right)


def one_entry_wrong(is_right: Sequence[bool]) -> AnswerCheck | None:
    if len(is_right) < 2 or list(is_right).count(False) != 1:
        return None
    others = "The other one is" if len(is_right) == 2 else "The others are"
    return wrong(
        "one_entry_wrong",
        f"Only number {list(is_right).index(False) + 1} of your {len(is_right)} is wrong. "
        f"{others} right, so work out that one again.",
        near=len(is_right) > 2,
    )


def partly_right(cases: list[list[Any]], passed: list[bool]) -> AnswerCheck | None:
    """Name what the failing inputs have in common, if the passing ones lack it."""
    good = [case for case, ok in zip(cases, passed, strict=True) if ok]
    bad = [case for case, ok in zip(cases, passed, strict=True) if not ok]
    # A perfect prediction scores the same under most wrong formulas, so it shows nothing.
    good = [case for case in good if case[:1] != case[1:2]]
    if not good:
        return None
    if good == cases[:1]:
        message = (
            "This is right for the example, but not for other numbers. Work through the call "
            "below by hand."
        )
        return wrong("only_the_example", message)
    # An input can pass by coincidence, so a pattern must separate all the inputs.
    if len(good) < _FEWEST_PASSING:
        return None
    if all(map(_has_negatives, bad)) and not any(map(_has_negatives, good)):
        message = "This works only while the values are positive. They can be negative too."
        return wrong("positive_values_only", message, near=True)
    rows = rows_in(good[0])
    if rows > 1 and {rows} == set(map(rows_in, good)) and rows not in map(rows_in, bad):
        message = (
            f"This works only for {rows} rows. Check whether you typed a length into the code."
        )
        return wrong("one_length_only", message, near=True)
    return None


def _has_negatives(case: list[Any]) -> bool:
    columns = (numbers(argument) for argument in case[:2])
    return any(values is not None and (values < 0).any() for values in columns)


def crashed(calls: Sequence[Call]) -> AnswerCheck | None:
    call = next((call for call in calls if call.error), None)
    if call is None:
        return None
    for particular in _IN_FUNCTIONS:
        if particular.clue in f"{call.error}: {call.detail}":
            return wrong(particular.mistake, particular.message)
    if advice := error_advice.for_error(call.error, call.detail):
        return wrong(advice.mistake, advice.message)
    return wrong(
        "raises_an_error",
        "Your function stopped with an error. Run the call below in a new cell to see which line fails.",
    )


_IN_FUNCTIONS = (
    error_advice.Advice(
        "Stopped: it prints",
        "endless_output",
        "Your function printed without end, so it was stopped. Check that its loop ends.",
    ),
    error_advice.Advice(
        "Stopped: it waits",
        "asks_for_input",
        "Your function calls `input()`. Remove that call: the data arrives in the parameters.",
    ),
    error_advice.Advice(
        "NameError",
        "undefined_name",
        "Your function uses a name that is not defined. Compare it with the names of the "
        "parameters. NumPy's functions need `np.` in front, as in `np.sqrt`.",
    ),
    error_advice.Advice(
        "UnboundLocalError",
        "undefined_name",
        "Your function uses a variable before it has a value. Set it first, as in `total = 0`.",
    ),
    error_advice.Advice(
        "positional argument",
        "wrong_parameters",
        "A function received the wrong number of arguments. Keep the `def` line as it was given, "
        "and check each call inside your function.",
    ),
)
