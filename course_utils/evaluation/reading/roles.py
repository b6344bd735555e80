"""Which column plays which part in the report."""

from collections.abc import Mapping
from dataclasses import dataclass
from numbers import Integral, Real
from typing import Any

from course_utils.errors import CourseError
from course_utils.wording import quoted

_MOST_MODELS = 10


@dataclass(frozen=True)
class Roles:
    # Every column under a name of its own: its values, or its name in the table.
    sources: dict[str, Any]
    actual: str
    # The models, then the baselines.
    scored: list[str]
    baselines: list[str]
    # Of a band: the lower and the upper.
    ends: list[str]
    by: str | None
    cluster: str | None
    time: str | None
    series: str | None
    # The horizon is one of these two.
    made_at: str | None
    steps_ahead: int | None


def named(given: dict[str, Any]) -> Roles:
    steps_ahead = _steps_ahead(given["horizon"])
    sources: dict[str, Any] = {}
    names: dict[str, list[str]] = {role: [] for role in given}
    for role, value in (given | ({"horizon": None} if steps_ahead else {})).items():
        for name, source in _columns_given(role, value):
            is_column = isinstance(source, str)
            if name in sources and not (is_column and isinstance(sources[name], str)):
                name = f"{name} ({role})"
            sources[name] = source
            names[role].append(name)
    one = {role: next(iter(some), None) for role, some in names.items()}
    roles = Roles(
        sources=sources,
        actual=names["actual"][0],
        scored=[*dict.fromkeys(names["predicted"] + names["baseline"])],
        baselines=names["baseline"],
        ends=names["lower"] + names["upper"],
        by=one["by"],
        cluster=one["cluster"],
        time=one["time"],
        series=one["series"],
        made_at=one["horizon"],
        steps_ahead=steps_ahead,
    )
    _check(roles)
    return roles


def _steps_ahead(horizon: Any) -> int | None:
    """None where the horizon is a column, or is not given."""
    is_typed_number = isinstance(horizon, str) and horizon.lstrip("-").isdecimal()
    if not (is_typed_number or isinstance(horizon, Real)):
        return None
    if not (is_typed_number or isinstance(horizon, Integral)) or int(horizon) < 1:
        raise CourseError(f"The horizon must be a whole number of steps, 1 or more, not {horizon}.")
    return int(horizon)


def _check(roles: Roles) -> None:
    if roles.actual in roles.scored + roles.ends:
        raise CourseError(
            f"{quoted(roles.actual)} is given as both the actual and the predicted values."
        )
    if len(set(roles.ends)) == 1:
        raise CourseError(f"{quoted(roles.ends[0])} is given as both ends of the band.")
    if not (set(roles.scored) - set(roles.baselines) or roles.ends):
        raise CourseError("Give at least one column of predictions besides the baseline.")
    if len(roles.scored) > _MOST_MODELS:
        raise CourseError(
            f"A report compares up to {_MOST_MODELS} models, not {len(roles.scored)}."
        )
    if (roles.made_at or roles.steps_ahead or roles.series) and not roles.time:
        raise CourseError("A horizon or a series needs each row's time too. Name it with --time.")


def _columns_given(role: str, given: Any) -> list[tuple[str, Any]]:
    if given is None:
        return []
    if isinstance(given, str):
        return [(given, given)]
    if role in ("predicted", "baseline"):
        if isinstance(given, Mapping) or (hasattr(given, "iloc") and given.ndim == 2):
            return [(str(name), values) for name, values in given.items()]
        if isinstance(given, list | tuple) and all(isinstance(name, str) for name in given):
            return [(name, name) for name in given]
    name = getattr(given, "name", None)
    return [(name if isinstance(name, str) else "group" if role == "by" else role, given)]
