"""An IPython shell that runs cells as a kernel would, but shows nothing and installs nothing."""

import re
from collections.abc import Callable
from typing import Any

from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.text import SList
from traitlets.config import Config

_SKIPPED_MAGICS = ("pip", "conda", "mamba", "micromamba", "uv", "matplotlib")
# A margin, a magic, a command, a call for help or a pasted prompt.
_MAY_BE_IPYTHONS = re.compile(r"\A\n*[^\S\n]|[%?]|!(?!=)|>>>|In \[")


class QuietShell(InteractiveShell):
    # Called before each top-level statement. It returns False to have that one left out.
    before_statement: Callable[[], bool] = staticmethod(lambda: True)
    # Called when one fails. It returns True to have the rest of the cell run all the same.
    on_error: Callable[[BaseException], bool] = staticmethod(lambda _: False)
    on_skip: Callable[[str], None] = staticmethod(lambda _: None)

    async def run_code(self, code_obj: Any, result: Any = None, *, async_: bool = False) -> bool:
        """True is IPython's sign to end the cell."""
        if not self.before_statement() or not await super().run_code(
            code_obj, result, async_=async_
        ):
            return False
        error = getattr(result, "error_in_exec", None)
        return error is None or not self.on_error(error)

    # These two checks cost more than most cells do, and few cells need them.

    def transform_cell(self, raw_cell: str) -> str:
        is_plain = "\n" in raw_cell.strip() and not _MAY_BE_IPYTHONS.search(raw_cell)
        return f"{raw_cell}\n" if is_plain else super().transform_cell(raw_cell)

    def should_run_async(self, raw_cell: str, **known: Any) -> bool:
        return bool(re.search("await|async", raw_cell)) and super().should_run_async(
            raw_cell, **known
        )

    def run_line_magic(self, magic_name: str, line: str, _stack_depth: int = 1) -> Any:
        if magic_name not in _SKIPPED_MAGICS:
            return super().run_line_magic(magic_name, line, _stack_depth + 1)
        if magic_name != "matplotlib":
            self.on_skip(f"%{magic_name} {line}")
        return None

    def system(self, cmd: str) -> None:  # type: ignore[override]
        self.on_skip(f"!{cmd}")

    def getoutput(self, cmd: str, *_: Any, **__: Any) -> SList:
        self.system(cmd)
        return SList()

    def _do_nothing(self, *_: Any, **__: Any) -> None:
        return None

    ask_exit = enable_gui = showtraceback = showsyntaxerror = showindentationerror = _do_nothing  # type: ignore[assignment]


def create() -> QuietShell:
    config = Config()
    config.HistoryManager.enabled = False  # Its thread and database would not survive a fork.
    config.InteractiveShell.xmode = "Minimal"  # Even a traceback that is not shown is formatted.
    shell = QuietShell.instance(config=config)
    shell.display_formatter.format = lambda *_, **__: ({}, {})  # type: ignore[method-assign,union-attr]
    # A first cell loads the parts of IPython and NumPy that every child would otherwise load.
    shell.run_cell("%autocall 0\nimport numpy.ma, numpy.random\ndel numpy\n1")
    return shell
