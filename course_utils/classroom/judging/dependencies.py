"""Which statements of a notebook could have changed one answer."""

import ast
import re
from collections.abc import Sequence
from dataclasses import dataclass

_COMMAND = re.compile(r"(?m)^(\s*)(?:\w+\s*=\s*)?[%!].*")
_MAYBE_SET = re.compile(r"(?m)^\s*(?:def\s+|class\s+|(?:import|from)\s.*\b)?(\w+)")


@dataclass(frozen=True)
class Statement:
    cell: int
    # Counted from 1, as the sandbox counts. 0 stands for a whole cell that is not plain Python.
    position: int
    reads: frozenset[str]
    # The names that it binds, or whose values it may change. None if it may bind any.
    changes: frozenset[str] | None

    def is_at(self, cell: int, position: int) -> bool:
        return cell == self.cell and (position == self.position or 0 in (position, self.position))


def statements(code: Sequence[str]) -> list[Statement]:
    found = []
    for cell, source in enumerate(code):
        try:
            nodes = ast.parse(_COMMAND.sub(r"\1pass", source)).body
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            names = frozenset(re.findall(r"\w+", source))
            found.append(Statement(cell, 0, names, frozenset(_MAYBE_SET.findall(source))))
        else:
            found += [_statement(cell, place, node) for place, node in enumerate(nodes, 1)]
    return found


def behind(name: str, every: Sequence[Statement], last_cell: int) -> list[Statement]:
    """The statements up to that cell that set this answer, or set anything that those read."""
    wanted = {name, f"check {name}"}
    rest = [statement for statement in every if statement.cell <= last_cell]
    found = []
    while newly := [s for s in rest if s.changes and s.changes & wanted]:
        found += newly
        rest = [statement for statement in rest if statement not in newly]
        wanted = wanted.union(*(statement.reads for statement in newly))
    return found


def _statement(cell: int, position: int, node: ast.stmt) -> Statement:
    parts = list(ast.walk(node))
    reads = frozenset(part.id for part in parts if isinstance(part, ast.Name))
    match node:
        case ast.FunctionDef(name) | ast.ClassDef(name):
            return Statement(cell, position, reads, frozenset([name]))
        case ast.Expr(ast.Call(ast.Name("check"), [ast.Constant(str(name)), *_])):
            return Statement(cell, position, reads - {"check"}, frozenset([f"check {name}"]))
    changes = {name for part in parts for name in _changed_by(part)}
    return Statement(cell, position, reads, None if "*" in changes else frozenset(changes))


def _changed_by(node: ast.AST) -> list[str]:
    match node:
        case ast.alias(name, alias):
            return [(alias or name).partition(".")[0]]
        case ast.Name(name, ast.Store()) | ast.FunctionDef(name):
            return [name]
        case ast.Subscript(ast.Name(name), _, ast.Store()) | ast.Attribute(
            ast.Name(name), _, ast.Store()
        ):
            return [name]
        # Such as `model.fit(X, y)`, on a line of its own.
        case ast.Expr(ast.Call(ast.Attribute(ast.Name(name)))) if name != "np":
            return [name]
    return []
