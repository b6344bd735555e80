"""What a posted notebook's set-up cell runs first, to load the rest of this package.

The package is loaded from memory and under a name of its own, so it needs no writable folder and
never meets an installed course of another version.
"""

import sys
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any


class _CarriedModules(MetaPathFinder, Loader):
    def __init__(self, sources: dict[str, str]) -> None:
        self._sources = sources

    def find_spec(self, name: str, *_: Any, **__: Any) -> ModuleSpec | None:
        is_package = f"{name}.__init__" in self._sources
        is_carried = is_package or name in self._sources
        return ModuleSpec(name, self, is_package=is_package) if is_carried else None

    def exec_module(self, module: ModuleType) -> None:
        name = module.__name__
        source = self._sources.get(f"{name}.__init__") or self._sources[name]
        exec(compile(source, name, "exec"), vars(module))


def open_paper(carried: dict[str, Any], variables: dict[str, Any]) -> None:
    sys.meta_path.append(_CarriedModules(carried["modules"]))
    import_module(f"{carried['package']}.paper").open_in(variables, carried["paper"])
