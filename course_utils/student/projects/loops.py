"""Find a `for` loop that always ends in its first pass, such as one with `return` in its body."""

import dis
from collections.abc import Callable
from typing import Any


def never_repeats(function: Callable[..., Any]) -> bool:
    """From the compiled code, because the source of a notebook's function is not always there."""
    if not hasattr(function, "__code__"):
        return False
    steps = {instruction.opname for instruction in dis.get_instructions(function)}
    return "FOR_ITER" in steps and not any("BACKWARD" in step for step in steps)
