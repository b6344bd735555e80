"""What a beginner's Python error means, and what to do next."""

import re
from dataclasses import dataclass
from typing import Any

from . import cards


@dataclass(frozen=True)
class Advice:
    # A pattern for "ErrorName: its text".
    clue: str
    mistake: str
    message: str


_ADVICE = (
    Advice(
        r"bitwise_xor|operand type\(s\) for \^|perform 'r?xor'|'(Xor|Not)'|expecting bool or Boolean",
        "caret_for_power",
        "In Python, `^` does not raise to a power. Write `**`, as in `e**2`.",
    ),
    Advice(
        "truth value of (an array|a Series)",
        "if_on_array",
        "A whole array was used where Python can test only one value. Look for one of these:\n\n"
        "- `if` or `max(a, b)`: use `np.where(condition, a, b)` or `np.maximum(a, b)`.\n"
        "- `and`, `or` or `a <= b <= c`: write `(a <= b) & (b <= c)`.\n"
        "- `&` or `|` without brackets: each comparison needs its own brackets.",
    ),
    Advice(
        "bitwise_(and|or)",
        "brackets_missing",
        "Python works out `&` and `|` before a comparison. Put brackets around each comparison, "
        "as in `(a <= b) & (b <= c)`.",
    ),
    Advice(
        r"'numpy\.\w+' object has no attribute '(abs|median|quantile|pow|sqrt|square|diff|shift|"
        r"values|iloc|loc|count|between|apply|unique|sort_values|nlargest|idxmax|idxmin|index|"
        r"to_numpy|rolling|groupby|append)'",
        "pandas_method_on_array",
        "You used a method of a pandas Series or of a list, but this value is from NumPy. Use "
        "NumPy's function, such as `np.abs(e)` or `np.median(e)`, and plain indexing, such as `e[0]`.",
    ),
    Advice(
        "loop of ufunc does not support|Cannot convert expression to float",
        "numpy_on_symbols",
        "The functions of NumPy and `math` need numbers. For symbols, use SymPy's own functions: "
        "`sp.sqrt`, `sp.log`, `sp.exp` and `sp.Abs`.",
    ),
    Advice(
        "cannot determine truth value of Relational",
        "numpy_on_symbols",
        "`if`, `max` and `np.where` cannot decide about a symbol. Use `sp.Piecewise` or `sp.Max`.",
    ),
    Advice(
        "arrays can be converted to (Python scalars|a scalar index)|ndarray doesn't define __round__",
        "scalar_function",
        "A whole array was used where one number was expected. Look for one of these:\n\n"
        "- `np.max(a, b)` or `np.min(a, b)`: use `np.maximum` or `np.minimum`.\n"
        "- `math.sqrt`, `round` or `float`: use NumPy's function, such as `np.sqrt`.",
    ),
    Advice(
        r"operand type\(s\) for .*'(builtin_function_or_)?method'",
        "method_not_called",
        "A method was named but not called. Add its brackets: write `e.mean()`, not `e.mean`.",
    ),
    Advice(
        r"operand type\(s\) for .*'list'|bad operand type for .*'list'|can't multiply sequence|"
        "'list' object has no attribute",
        "list_for_array",
        "A plain Python list cannot do arithmetic row by row. Convert it first: `np.array(values)`.",
    ),
    Advice(
        "'NoneType'",
        "none_used",
        "One of your values is `None`. A function with no `return` gives `None`, and so does "
        "`e.sort()`. To get a sorted copy, use `np.sort(e)`.",
    ),
    Advice(
        "object is not callable",
        "name_not_a_function",
        "Python tried to call a value that is not a function. Check for a missing `*` before a "
        "bracket, for `e(0)` in place of `e[0]`, and for a variable with a name such as `sum`.",
    ),
    Advice(
        "IndexError: (only integers|arrays used as indices)|indices must be integers|"
        "cannot be interpreted as an integer",
        "index_not_whole",
        "A position in an array, or an end of a `range`, must be an integer. For Python, `3.0` is "
        "not an integer, and both `/` and `np.ceil` give such numbers. Convert it with `int(...)`.",
    ),
    Advice(
        "leading zeros in decimal integer",
        "comma_in_number",
        "Python cannot read one of your numbers. Write decimals with a point, as in `11.04`, and "
        "put nothing between thousands.",
    ),
    Advice(
        "could not be broadcast|boolean index did not match",
        "mismatched_lengths",
        "Two arrays of different lengths were combined. Print the `len` of each array. If you "
        "select rows from one array, select the same rows from the other.",
    ),
    Advice(
        "IndexError",
        "index_out_of_range",
        "Your code asked for a position that the array does not have. An array of n values has "
        "the positions 0 to n − 1.",
    ),
    Advice(
        "NameError",
        "undefined_name",
        "Python does not know one of your names. Check these causes:\n\n"
        '- An answer in words needs quotes, as in `"low"`.\n'
        "- NumPy's functions need `np.` in front, as in `np.sqrt`.\n"
        "- The name is spelled differently, or the cell that defines it has not been run yet.",
    ),
)


def for_error(name: str, text: str) -> Advice | None:
    return next((advice for advice in _ADVICE if re.search(advice.clue, f"{name}: {text}")), None)


def watch() -> None:
    """Explain errors that stop a cell before its `check` is reached."""
    shell = cards.shell()
    if shell and _advise not in shell.events.callbacks["post_run_cell"]:
        shell.events.register("post_run_cell", _advise)


def _advise(cell_run: Any) -> None:
    error = getattr(cell_run, "error_in_exec", None) or getattr(cell_run, "error_before_exec", None)
    if error and (advice := for_error(type(error).__name__, str(error))):
        cards.show("About that error", advice.message, "help")
