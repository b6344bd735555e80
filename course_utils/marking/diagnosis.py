"""Find the fault in a table of predictions, give the evidence, and choose the remedy."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, Literal, Self

from course_utils.marking import formula
from course_utils.marking.choice import Option
from course_utils.marking.exercise import Exercise, Seed, Variant
from course_utils.student.compare import Tolerance, numbers, written
from course_utils.student.givens import Givens
from course_utils.student.observe import Observation
from course_utils.student.probes.diagnosis import DiagnosisProbe, key_named, read_evidence
from course_utils.student.result import AnswerCheck, wrong

Form = Literal["number", "rows", "name"]

NO_FAULT = "none"
_CLOSE_ENOUGH = Tolerance(relative=0.05, absolute=0)
_TO_THE_DIGIT = Tolerance(relative=0, absolute=0.006)


@dataclass(frozen=True)
class Fault:
    # What the learner types.
    key: str
    text: str
    # What to give as evidence, in words and as a formula over the visible givens.
    evidence: str
    form: Form
    working: str
    # The key of the option that fixes it.
    remedy: str
    explanation: str

    @property
    def mistake(self) -> str:
        """The name for choosing this fault wrongly."""
        return "fault_missed" if self.key == NO_FAULT else f"wrongly_blamed_{self.key}"


@dataclass(frozen=True, eq=False, kw_only=True)
class Diagnosis(Exercise):
    """`generate` gives the table, and beside it `_fault` and `_evidence` for the judge."""

    faults: Sequence[Fault]
    # An option's message says why it is wrong for a fault that it does not fix.
    remedies: Sequence[Option]
    # Takes the givens and a fault wrongly named. Gives a message, and pictures as HTML.
    contrast: Callable[[Givens, str], tuple[str, str]]
    # No answer serves every table: `posed` writes the one for a seed.
    solution: str = "..."

    kind = "diagnosis"
    placeholder = '"...", ..., "..."'
    pool_size = 64

    def givens(self, seed: Seed) -> Givens:
        return seed.givens if isinstance(seed, Variant) else _drawn(self, seed)

    def posed(self, seed: Seed) -> Self:
        givens = self.givens(seed)
        fault = self._fault(givens["_fault"])
        working = f"The evidence comes from:\n\n```\n{formula.tidy(fault.working)}\n```"
        return replace(
            self,
            solution=_literal(*self._answer(givens)),
            explanation=f"{fault.explanation} {working}",
        )

    def statement(self, *, personal: bool = False) -> str:
        faults = "\n".join(f'- `"{f.key}"`: {f.text}. *Give {f.evidence}.*' for f in self.faults)
        remedies = "\n".join(f'- `"{option.key}"`: {option.text}.' for option in self.remedies)
        return (
            f"{super().statement(personal=personal)}\n\n"
            'Answer with three things: `"fault", evidence, "remedy"`. A number passes if it is '
            f"within {_CLOSE_ENOUGH.relative:.0%} of the exact value. The **fault** is one of these, "
            "each with the **evidence** to give:"
            f"\n\n{faults}\n\nThe **remedy** is one of these:\n\n{remedies}"
        )

    def starter_code(self) -> str:
        return f"{super().starter_code()}  # fault, evidence, remedy"

    def right_text(self, seed: Seed) -> str:
        return f"`{_literal(*self._answer(self.givens(seed)))}`"

    def probe(self, seed: Seed) -> DiagnosisProbe:
        forms: dict[str, str] = {fault.key: fault.form for fault in self.faults}
        return DiagnosisProbe(forms, [option.key for option in self.remedies])

    def compare(self, seen: Observation, seed: Seed) -> AnswerCheck:
        probe = self.probe(seed)
        givens = self.givens(seed)
        if result := probe.unreadable(seen.value):
            return result
        named, evidence, remedy = seen.value
        fault = self._fault(str(key_named(named, list(probe.faults))))
        if fault.key != givens["_fault"]:
            message, picture = self.contrast(givens, fault.key)
            return AnswerCheck("wrong", message, fault.mistake, picture=picture)
        if objection := probe.evidence_objection(fault.key, evidence):
            return _near("wrong_evidence", objection)
        if flaw := _flaw(fault, read_evidence(evidence, fault.form), givens["_evidence"]):
            return _near("wrong_evidence", flaw)
        if objection := probe.remedy_objection(remedy):
            return _near("not_an_option", f"The evidence is right too. {objection}")
        option = self.remedies[probe.remedies.index(str(key_named(remedy, probe.remedies)))]
        if option.key != fault.remedy:
            return _near(
                option.mistake,
                f"The evidence is right too, but the remedy is not. {option.message}",
            )
        return self.correct()

    def wrong_answers(self, seed: Seed) -> list[tuple[str, str]]:
        key, evidence, remedy = self._answer(self.givens(seed))
        any_evidence = {"number": 0, "rows": [-1], "name": "nowhere"}
        others = [fault for fault in self.faults if fault.key != key]
        return [
            *((f.mistake, _literal(f.key, any_evidence[f.form], f.remedy)) for f in others),
            ("wrong_evidence", _literal(key, any_evidence[self._fault(key).form], remedy)),
            *(
                (o.mistake, _literal(key, evidence, o.key))
                for o in self.remedies
                if o.key != remedy
            ),
        ]

    def fits(self, seen: Observation, mine: Variant, theirs: Variant) -> bool:
        fault = self._fault(theirs.givens["_fault"])
        expected = theirs.givens["_evidence"]
        if self.probe(mine).unreadable(seen.value) or not key_named(seen.value[0], [fault.key]):
            return False
        got = read_evidence(seen.value[1], fault.form)
        if fault.form == "rows":
            return got == expected
        # A name, a small count or a slope is too easily the same by chance.
        telling = fault.form == "number" and abs(expected) > 10 and expected != round(expected, 1)
        return telling and _TO_THE_DIGIT.same(numbers(got), numbers(expected))

    def witness(self, pool: Sequence[Variant]) -> list[Any]:
        return [self.kind, [list(self._answer(variant.givens)) for variant in pool]]

    def problems(self) -> Iterator[str]:
        if len({fault.key for fault in self.faults}) < max(4, len(self.faults)):
            yield "it needs four faults or more, each with a key of its own"
        if {fault.remedy for fault in self.faults} - {option.key for option in self.remedies}:
            yield "each fault's remedy must be among the remedies"
        if not {"_fault", "_evidence"} <= self.givens(0).keys():
            yield "generate must give _fault and _evidence"

    def _fault(self, key: str) -> Fault:
        return next(fault for fault in self.faults if fault.key == key)

    def _answer(self, givens: Givens) -> tuple[str, Any, str]:
        return givens["_fault"], givens["_evidence"], self._fault(givens["_fault"]).remedy


@lru_cache(maxsize=32)
def _drawn(exercise: Diagnosis, seed: Seed) -> Givens:
    """Kept, because one check asks for the table several times."""
    return Exercise.givens(exercise, seed)


def _literal(fault: str, evidence: Any, remedy: str) -> str:
    return f"{fault!r}, {evidence!r}, {remedy!r}".replace("'", '"')


def _flaw(fault: Fault, got: Any, expected: Any) -> str | None:
    """What is wrong with evidence of the right form, without giving the right evidence away."""
    again = f"Give {fault.evidence}."
    if fault.form == "name":
        return (
            None
            if key_named(got, [expected])
            else f"But `{written(got)}` is not the right one. {again}"
        )
    if fault.form == "rows":
        if got == [row + 1 for row in expected]:
            return "But your rows are counted from 1. Count from 0, as Python does."
        found = len(set(got) & set(expected))
        tally = (
            f"You named {len(got)}, of which {found} belong, and left out {len(expected) - found}."
        )
        return None if got == expected else f"But those are not exactly the right rows. {tally}"
    if _CLOSE_ENOUGH.same(numbers(got), numbers(expected)):
        return None
    if _CLOSE_ENOUGH.same(numbers(-got), numbers(expected)):
        return f"The evidence has the right size but the wrong sign. {again}"
    return f"But `{written(got)}` is not the evidence for this fault. {again}"


def _near(mistake: str, message: str) -> AnswerCheck:
    return wrong(mistake, f"The diagnosis is right. {message}", near=True)
