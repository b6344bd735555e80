"""Read what is typed into an answer box: a number, some arithmetic, or a list of those."""

import ast
import math
import operator
import re
from collections.abc import Callable
from typing import Any

from course_utils.errors import CourseError

_MOST_CHARACTERS = 500
_SPELLINGS = str.maketrans({"−": "-", "–": "-", "×": "*", "÷": "/", "^": "**", "²": "**2", "%": ""})
_OPERATORS: dict[type, Callable[..., float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: math.pow,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
}
_FUNCTIONS: dict[str, Callable[[float], float]] = {
    "sqrt": math.sqrt,
    "abs": abs,
    "ln": math.log,
    "log": math.log,
    "exp": math.exp,
}
_HOW = (
    "Type a number such as `4.25`, or arithmetic such as `sqrt(17 / 4)`. Leave out the unit. "
    "Put a comma and a space between several numbers."
)


def value_of(text: str, *, wants_one: bool) -> Any:
    """The text is never run as code, because it may have come from somebody else's backup."""
    text = text.translate(_SPELLINGS).strip()
    if wants_one and re.fullmatch(r"[-+]?[1-9]\d{0,2},\d{3}", text):
        raise CourseError(
            f"`{text}` could mean `{text.replace(',', '')}` or `{text.replace(',', '.')}`. "
            "Type one of those."
        )
    has_spaced_commas = not wants_one and ";" not in text and re.search(r"\d, ", text)
    if has_spaced_commas and (tight := re.search(r"\d+,\d+", text)):
        raise CourseError(
            f"`{tight[0]}` could be one number or two. Use a point for decimals, and put a comma and "
            "a space between the numbers."
        )
    # Many keyboards offer a comma for decimals. In a list, semicolons then part the numbers.
    if wants_one or ";" in text:
        text = re.sub(r"(?<=\d),(?=\d)", ".", text).replace(";", ",")
    text = re.sub(r"√\s*([\d.]+)", r"√(\1)", text).replace("√", "sqrt")
    try:
        if len(text) > _MOST_CHARACTERS:
            raise SyntaxError
        return _value(ast.parse(text, mode="eval").body)
    except (SyntaxError, KeyError, TypeError, RecursionError, MemoryError):
        raise CourseError(f"Your answer could not be read. {_HOW}") from None
    except (ArithmeticError, ValueError):
        raise CourseError(
            "Your arithmetic has no result. Look for a division by 0, or the root of a negative number."
        ) from None


def _value(node: ast.expr) -> Any:
    if isinstance(node, ast.Tuple | ast.List):
        return [_value(item) for item in node.elts]
    return _number(node)


def _number(node: ast.expr) -> float:
    match node:
        case ast.Constant(value=int(number) | float(number)):
            return float(number)
        case ast.UnaryOp(op=sign, operand=inner):
            return _OPERATORS[type(sign)](_number(inner))
        case ast.BinOp(left=left, op=sign, right=right):
            return _OPERATORS[type(sign)](_number(left), _number(right))
        case ast.Call(func=ast.Name(id=name), args=[inner], keywords=[]):
            return _FUNCTIONS[name.lower()](_number(inner))
    raise SyntaxError
