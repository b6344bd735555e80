"""Formulas: a few lines of Python whose last line is the value.

Solutions and mistakes are written this way, so that one text is both run and shown.
Only the bank's and the instructor's formulas come here, never a learner's code.
"""

import ast
import re
import warnings
from functools import lru_cache
from importlib import import_module
from textwrap import dedent, indent
from types import CodeType
from typing import Any

import numpy as np


@lru_cache(maxsize=8192)
def tidy(text: str) -> str:
    """`text` without the margin that it has as a triple-quoted string."""
    return dedent(text).strip()


def bare(code: str) -> str:
    """`code` without its comments and layout."""
    return ast.unparse(ast.parse(tidy(code)))


def as_assignment(formula: str, name: str) -> str:
    return _finish(formula, f"{name} = ")


def as_function(formula: str, name: str, parameters: str) -> str:
    return f"def {name}({parameters}):\n{indent(_finish(formula, 'return '), '    ')}"


def imports(code: str, present: str) -> str:
    """The lines that `code` needs in a notebook, where `sp` and `pd` are not given."""
    lines = (f"import {name} as {alias}\n" for alias, name in _libraries(code))
    return "".join(line for line in lines if line.strip() not in present + code)


def evaluate(formula: str, names: dict[str, Any]) -> Any:
    with np.errstate(all="ignore"), warnings.catch_warnings(action="ignore"):
        return run(as_assignment(formula, "_value"), names)["_value"]


def run(code: str, names: dict[str, Any]) -> dict[str, Any]:
    """Run `code` with `names`, and with `np`, `sp` and `pd`, and return what it defines."""
    scope = {"np": np, **names} | {alias: import_module(name) for alias, name in _libraries(code)}
    exec(_compiled(code), scope)
    return scope


@lru_cache(maxsize=16384)
def _finish(formula: str, prefix: str) -> str:
    text = tidy(formula)
    last = ast.parse(text).body[-1]
    lines = text.splitlines()
    if isinstance(last, ast.Expr):
        lines[last.lineno - 1] = prefix + lines[last.lineno - 1]
    return "\n".join(lines)


@lru_cache(maxsize=16384)
def _libraries(code: str) -> list[tuple[str, str]]:
    slow = {"sp": "sympy", "pd": "pandas"}
    return [(alias, name) for alias, name in slow.items() if re.search(rf"\b{alias}\.", code)]


@lru_cache(maxsize=16384)
def _compiled(code: str) -> CodeType:
    return compile(code, "<formula>", "exec")
