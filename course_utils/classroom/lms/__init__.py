"""Other systems, one a file, each holding all that is known of it.

A file defines `SYSTEM`, a `system.Gradebook` subclass, if marks go back to it, and `export` if
the assignment can be written for it.
"""

import pkgutil
from functools import cache
from importlib import import_module
from typing import Any


@cache
def having(attribute: str) -> dict[str, Any]:
    names = [found.name for found in pkgutil.iter_modules(__path__)]
    modules = {name: import_module(f"{__name__}.{name}") for name in names}
    return {name: getattr(m, attribute) for name, m in modules.items() if hasattr(m, attribute)}
