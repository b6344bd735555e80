"""A helpful word when NumPy's ways are tried on SymPy's symbols, which fails before any `check`."""

import re
import sys
from typing import Any

from course_utils.practice import cards

_ADVICE = {
    r"loop of ufunc does not support|Cannot convert expression to float|ufunc '\w+' not supported": (
        "NumPy's and `math`'s functions need numbers. For symbols, use SymPy's own: `sp.sqrt`, "
        "`sp.log`, `sp.exp`, `sp.Abs`."
    ),
    r"operand type\(s\) for \^|'(Xor|Not)'|expecting bool or Boolean": (
        "In Python, `^` does not raise to a power. Write `**`."
    ),
    r"cannot determine truth value of Relational": (
        "`if`, `max` and `np.where` can't decide about a symbol. Use `sp.Piecewise` or `sp.Max`."
    ),
}


def watch() -> None:
    shell = cards.shell()
    if shell and _advise not in shell.events.callbacks["post_run_cell"]:
        shell.events.register("post_run_cell", _advise)


def _advise(result: Any) -> None:
    error = getattr(result, "error_in_exec", None)
    if isinstance(error, TypeError) and "sympy" in sys.modules:
        for clue, advice in _ADVICE.items():
            if re.search(clue, str(error)):
                return cards.show("About that error", advice, "help")
    return None
