"""Read a fault, its evidence and its remedy."""

import re
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..compare import written
from ..observe import Observation, Probe
from ..result import AnswerCheck, wrong
from .numbers import read_numbers

_FORMS: dict[str, str] = {
    "number": "one number",
    "rows": "a list of row numbers",
    "name": "one name, in quotes",
}


@dataclass(frozen=True)
class DiagnosisProbe(Probe):
    # The form of the evidence for each fault on offer.
    faults: dict[str, str]
    remedies: list[str]

    def read(self, answer: Any) -> Observation:
        if isinstance(answer, tuple | list) and len(answer) == 3 and isinstance(answer[1], set):
            answer = answer[0], sorted(answer[1], key=str), answer[2]
        return super().read(answer)

    def unreadable(self, value: Any) -> AnswerCheck | None:
        """Why not even the fault can be made out."""
        if not (isinstance(value, list) and len(value) == 3):
            message = 'Give three things, with commas between them: `"fault", evidence, "remedy"`.'
            return wrong("wrong_length", message)
        if key_named(value[0], list(self.faults)) is None:
            return wrong("not_an_option", _not_among(value[0], "faults", list(self.faults)))
        return None

    def evidence_objection(self, fault: str, evidence: Any) -> str | None:
        form = self.faults[fault]
        if read_evidence(evidence, form) is not None:
            return None
        return f'For `"{fault}"` the evidence is {_FORMS[form]}. You gave `{written(evidence)}`.'

    def remedy_objection(self, remedy: Any) -> str | None:
        known = key_named(remedy, self.remedies)
        return None if known else _not_among(remedy, "remedies", self.remedies)

    def objection(self, seen: Observation) -> str | None:
        if result := self.unreadable(seen.value):
            return result.message
        fault, evidence, remedy = seen.value
        key = str(key_named(fault, list(self.faults)))
        return self.evidence_objection(key, evidence) or self.remedy_objection(remedy)

    def could_be_answer(self, value: Any) -> bool:
        return not callable(value)


def key_named(value: Any, keys: list[str]) -> str | None:
    """The key that was typed, whatever its case and spacing."""
    if not isinstance(value, str):
        return None
    typed = re.sub(r"[\W_]", "", value.casefold())
    return next((key for key in keys if re.sub(r"[\W_]", "", key.casefold()) == typed), None)


def _not_among(value: Any, what: str, keys: list[str]) -> str:
    listed = ", ".join(f'`"{key}"`' for key in keys)
    return f"`{written(value)}` is not one of the {what}: {listed}."


def read_evidence(value: Any, form: str) -> Any:
    """The evidence as a float, sorted rows or a name, or None if it has another form."""
    if form == "name":
        value = value[0] if isinstance(value, list) and len(value) == 1 else value
        return value if isinstance(value, str) and value.strip(". ") else None
    got = read_numbers(value)
    if got is None or not got.size or not np.isfinite(got).all():
        return None
    if form == "number":
        return float(got) if got.ndim == 0 else None
    whole = got.ndim <= 1 and (got == got.round()).all()
    return sorted({int(row) for row in got.flat}) if whole else None
