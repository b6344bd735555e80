"""A pandas Series says which value is which by its labels, and not by its order."""

from collections.abc import Sequence
from typing import Any

_MOST_LABELS = 100_000


def labels_of(value: Any) -> tuple[str, ...]:
    """The labels of a Series or of a one-column table. Other values have none."""
    is_pandas = hasattr(value, "iloc") and hasattr(value, "index")
    if not is_pandas or not value.size == len(value) <= _MOST_LABELS:
        return ()
    return tuple(map(_text, value.index))


def in_order(value: Any, labels: Sequence[str], wanted: Sequence[str]) -> Any:
    """The values in the order of the wanted labels, where both have the same labels."""
    is_list = isinstance(value, list) and len(value) == len(labels)
    if not (is_list and _tell_rows_apart(wanted) and sorted(labels) == sorted(wanted)):
        return value
    if _only_count_rows(labels):
        return value
    by_label = dict(zip(labels, value, strict=True))
    return [by_label[label] for label in wanted]


def contradict(labels: Sequence[str], wanted: Sequence[str]) -> bool:
    """Whether both sets of labels name things, and they name different things."""
    both_name_things = not (_only_count_rows(labels) or _only_count_rows(wanted))
    return both_name_things and len(labels) == len(wanted) and sorted(labels) != sorted(wanted)


def _tell_rows_apart(labels: Sequence[str]) -> bool:
    return len(set(labels)) == len(labels) > 0


def _only_count_rows(labels: Sequence[str]) -> bool:
    return all(label == str(place) for place, label in enumerate(labels))


def _text(label: Any) -> str:
    if isinstance(label, tuple):
        return ", ".join(map(_text, label))
    # 3 and 3.0 are one label, and so are a date and its midnight.
    return str(label).strip().casefold().removesuffix(".0").removesuffix(" 00:00:00")[:200]
