"""Write a function, or repair a broken one."""

import ast
import contextlib
import warnings
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from course_utils.marking import formula
from course_utils.marking.calls import arguments, observe_calls
from course_utils.marking.cases import Case, boundary_cases, prediction_cases, rows_in
from course_utils.marking.compare import EXACT, numbers, written
from course_utils.marking.draw import Draw
from course_utils.marking.exercise import UNSUITABLE, Exercise, Seed, Variant
from course_utils.marking.givens import Givens, to_plain
from course_utils.marking.observe import Call, Observation, Probe, kind_of, plain
from course_utils.marking.result import NOT_ATTEMPTED, Result, wrong
from course_utils.marking.slips import slip_across
from course_utils.marking.symptoms import Outputs, crashed, partly_right, wrong_form

# A right result that is rounded to this many places or more has lost nothing that matters.
_COSMETIC_DIGITS = range(2, 8)
_USUAL_CASES = 16


@dataclass(frozen=True)
class CallsProbe(Probe):
    name: str
    cases: Sequence[Any]
    starter: str
    from_scratch: bool
    # The first case as the question shows it, and what it should return.
    example_call: str
    example_value: Any

    def read(self, answer: Any) -> Observation:
        if not callable(answer):
            return Observation(found=kind_of(answer))
        return observe_calls(answer, self.cases, self.starter)

    def objection(self, seen: Observation) -> str | None:
        if seen.found:
            return _not_a_function(self.name, seen.found).message
        if self.from_scratch and seen.borrowed:
            return "A library's metric does the work here, which earns no marks. Write it yourself."
        got, expected = [numbers(seen.calls[0].value)], [numbers(self.example_value)]
        if EXACT.same(got[0], expected[0]) or _only_rounded(got, expected):
            return None
        return _describe_call(self.example_call, seen.calls[0], self.example_value)

    def could_be_answer(self, value: Any) -> bool:
        return callable(value)

    def trials_for_each(self) -> int:
        return _USUAL_CASES // len(self.cases)


@dataclass(frozen=True, eq=False, kw_only=True)
class Function(Exercise):
    parameters: str = "y_true, y_pred"
    # The call that the question shows.
    example: Case = ([3, 5, 10], [4, 5, 6])
    cases: Callable[[Draw], Sequence[Case]] = prediction_cases
    imports: str = ""
    # For a repair: the body of the broken function that the learner starts from.
    broken: str = ""
    # Whether the point is to write the arithmetic, so that a library's metric earns no marks.
    from_scratch: bool = True

    kind = "function"
    reusable = True

    def twistable(self, givens: Givens) -> Givens:
        return self._named(self.example)

    def is_fair(self, givens: Givens) -> bool:
        return not self.twist or self._shown_case is not None

    def starter_code(self) -> str:
        return self.answer_code(self.broken or "...")

    def answer_code(self, answer: str) -> str:
        function = formula.as_function(answer, self.id, self.parameters)
        return f"{formula.tidy(self.imports)}\n\n\n{function}".lstrip()

    def statement(self, *, personal: bool = False) -> str:
        text = super().statement()
        if self.from_scratch and "yourself" not in text:
            text += "\n\nWrite the arithmetic yourself, without a library's metric."
        return text if personal and self.twists else f"{text}\n\n{self._example_text()}"

    def task_text(self, seed: Seed) -> str:
        if words := super().task_text(seed):
            return f"{words} This goes for every call.\n\n{self.posed(seed)._example_text()}"
        return ""

    def answer_text(self, seen: Observation) -> str:
        return ""

    def right_text(self, seed: Seed) -> str:
        return f"```\n{self.answer_code(self.posed(seed).solution)}\n```"

    def probe(self, seed: Seed) -> CallsProbe:
        return replace(self.posted_probe(seed), cases=_cases(self.posed(seed), seed))

    def posted_probe(self, seed: Seed) -> CallsProbe:
        return self.posed(seed)._example_probe

    def judge(self, seen: Observation, seed: Seed) -> Result:
        if seen.blank and self.broken:
            return replace(NOT_ATTEMPTED, message="Mend the function and run the cell again.")
        return super().judge(seen, seed)

    def compare(self, seen: Observation, seed: Seed) -> Result:
        if seen.found:
            return _not_a_function(self.id, seen.found)
        calls, expected = seen.calls, _outputs(self, self.solution, seed)
        got = [numbers(call.value) for call in calls]
        passed = [EXACT.same(mine, right) for mine, right in zip(got, expected, strict=True)]
        if not (all(passed) or _only_rounded(got, expected)):
            result = self._diagnose(calls, got, passed, seed)
            evidence = self._smallest_failure(calls, passed, seed)
            result = replace(result, message=f"{result.message}\n\n{evidence}".strip())
        elif any(call.changed_inputs for call in calls):
            result = wrong(
                "changes_inputs",
                "The result is right, but your function alters the arrays it was given, so the "
                "caller's data is spoiled. Look for `-=`, `.sort()` or an assignment into an input.",
            )
            # It is the whole point where that is the fault to be repaired.
            result = replace(result, is_cosmetic=not self._unmended(got, seed))
        elif all(passed):
            result = self.correct()
        else:
            remark = "You round the result. That costs nothing, but is best left to printing."
            result = Result("correct", f"{self.correct().message}\n\n{remark}")
        if self.from_scratch and seen.borrowed:
            return replace(result, borrowed=True, near=False, is_cosmetic=False)
        return result

    def fits(self, seen: Observation, mine: Variant, theirs: Variant) -> bool:
        got = [numbers(call.value) for call in seen.calls]
        if not (theirs.twist and got):
            return False
        return self.posed(mine)._behaves_as(theirs.twist.around(self.solution), got, mine)

    def witness(self, pool: Sequence[Variant]) -> list[Any]:
        return [self.kind, self.answer_code(self.solution)]

    def agrees_with(self, witness: list[Any], pool: Sequence[Variant]) -> bool:
        return witness == self.witness(pool) or (
            witness[0] == self.kind
            and self.check_code(witness[1], 0)
            == self.check_code(self.answer_code(self.solution), 0)
        )

    def problems(self) -> Iterator[str]:
        try:
            wanted = len(self._names)
        except SyntaxError:
            wanted = 0
        if not (isinstance(self.parameters, str) and wanted):
            yield 'parameters must be one piece of text, such as "y_true, y_pred"'
        elif not callable(self.cases):
            yield "cases must be a function that takes a Draw and returns a list of calls"
        elif len(self.example) > wanted:
            yield f"example has {len(self.example)} arguments, and parameters names {wanted}"
        elif any(len(case) != len(self.example) for case in self.cases(Draw(0))):
            yield f"cases must give {len(self.example)} arguments a call, as the example does"
        elif any(output is None for output in _outputs(self, self.solution, 0)):
            yield "its solution must return numbers for the example and for each of its cases"

    @cached_property
    def _names(self) -> list[str]:
        definition: Any = ast.parse(f"def f({self.parameters}): ...").body[0]
        return [parameter.arg for parameter in definition.args.args]

    @cached_property
    def _shown_case(self) -> list[Any] | None:
        """The example. Under a twist, the first small case in which the twist matters."""
        if not self.twist:
            return list(map(to_plain, self.example))
        for case in self._disguised([self.example, *_spare_examples(self.cases)]):
            ignoring = self._output(self.mistakes[0].formula, case)
            right = self._output(self.solution, case)
            alike = EXACT.same(ignoring, right) or _only_rounded([ignoring], [right])
            # A result of 0 is the same under too many slips to be a useful example.
            if rows_in(case) <= 12 and not alike and np.any(right):
                return case
        return None

    @cached_property
    def _example_probe(self) -> CallsProbe:
        assert self._shown_case is not None
        case = self._shown_case
        value = plain(_function(self, self.solution)(*arguments(case)))
        call, starter = self._call_text(case), self.starter_code()
        return CallsProbe(self.id, [case], starter, self.from_scratch, call, value)

    def _disguised(self, cases: Sequence[Case]) -> Iterator[list[Any]]:
        """Each case as the twist hands it over, less any that the twist leaves no answer for."""
        assert self.twist
        for case in cases:
            with contextlib.suppress(*UNSUITABLE):
                handed = list(self.twist.disguised(self._named(case)).values())
                output = self._output(self.solution, handed)
                if output is not None and output.size and np.isfinite(output).all():
                    yield handed

    def _as_meant(self, case: list[Any]) -> list[Any]:
        """The case once its twist is taken care of."""
        return list(self.twist.prepared(self._named(case)).values()) if self.twist else case

    def _named(self, case: Case) -> Givens:
        return dict(zip(self._names, map(to_plain, case), strict=False))

    def _example_text(self) -> str:
        probe = self._example_probe
        return (
            f"For example, `{probe.example_call}` should return `{written(probe.example_value)}`."
        )

    def _call_text(self, case: Case) -> str:
        def shown(argument: Any) -> str:
            if isinstance(argument, dict):
                columns = ", ".join(f"{name!r}: {written(v)}" for name, v in argument.items())
                return f"pd.DataFrame({{{columns}}})"
            text = written(argument)
            return f"np.array({text}, float)" if isinstance(argument, list) else text

        return f"{self.id}({', '.join(map(shown, case))})"

    def _diagnose(
        self, calls: Sequence[Call], got: Outputs, passed: list[bool], seed: Seed
    ) -> Result:
        for mistake in self.mistakes:
            if self._behaves_as(mistake.formula, got, seed):
                # Leaving the planted bug as it was is no progress.
                return replace(
                    mistake.result(), near=mistake.near and not self._unmended(got, seed)
                )
        cases = _cases(self, seed)
        swapped = (self._output(self.solution, [*case[1::-1], *case[2:]]) for case in cases)
        if _agree(got, swapped):
            message = "You have the first two arguments in each other's places."
            return wrong("swapped_arguments", message, near=True)
        result = (
            wrong_form(calls, got, _outputs(self, self.solution, seed))
            or self._slip_from(self.solution, got, seed)
            or partly_right([self._as_meant(case) for case in cases], passed)
            or self._two_slips(got, seed)
            or crashed(calls)
            or wrong(None, "")
        )
        # Under a twist, a factor or an offset is as likely to be somebody else's task.
        vague = self.twist and result.mistake in ("constant_factor", "constant_offset")
        return replace(result, near=False) if vague else result

    def _unmended(self, got: Outputs, seed: Seed) -> bool:
        broken = self.twist.around(self.broken) if self.twist and self.broken else self.broken
        return bool(broken) and self._behaves_as(broken, got, seed)

    def _behaves_as(self, answer: str, got: Outputs, seed: Seed) -> bool:
        return _agree(got, (self._output(answer, case) for case in _cases(self, seed)))

    def _slip_from(self, answer: str, got: Outputs, seed: Seed) -> Result | None:
        """The general slip, if any, that turns the outputs of `answer` into `got`."""
        expected = _outputs(self, self.solution, seed)
        if (mine := _joined(got, expected)) is None:
            return None
        if (other := _joined(_outputs(self, answer, seed), expected)) is None:
            return None
        sizes = [output.size for output in expected if output is not None]
        rows = np.repeat([rows_in(case) for case in _cases(self, seed)], sizes)
        return slip_across(mine, other, rows, EXACT)

    def _two_slips(self, got: Outputs, seed: Seed) -> Result | None:
        for mistake in self.mistakes:
            if self._slip_from(mistake.formula, got, seed):
                return wrong(mistake.name, f"{mistake.message} There is a second slip as well.")
        return None

    def _smallest_failure(self, calls: Sequence[Call], passed: list[bool], seed: Seed) -> str:
        cases, expected = _cases(self, seed), _outputs(self, self.solution, seed)
        index = min((i for i, ok in enumerate(passed) if not ok), key=lambda i: rows_in(cases[i]))
        return _describe_call(self._call_text(cases[index]), calls[index], expected[index])

    def _output(self, answer: str, case: Case) -> np.ndarray | None:
        try:
            with np.errstate(all="ignore"), warnings.catch_warnings(action="ignore"):
                return numbers(plain(_function(self, answer)(*arguments(case))))
        except UNSUITABLE:
            return None


@lru_cache(maxsize=8192)
def _function(exercise: Function, answer: str) -> Callable[..., Any]:
    return formula.run(exercise.answer_code(answer), {})[exercise.id]


@lru_cache(maxsize=256)
def _spare_examples(cases: Callable[[Draw], Sequence[Case]]) -> list[Case]:
    return sorted(cases(Draw("example")), key=rows_in)


@lru_cache(maxsize=1024)
def _cases(posed: Function, seed: Seed) -> list[Any]:
    drawn = [list(map(to_plain, case)) for case in posed.cases(Draw(f"{posed.id}:{seed}"))]
    edges = boundary_cases(posed.solution, posed._names, list(map(to_plain, posed.example)))
    if posed.twist:
        return [posed._shown_case, *posed._disguised([*drawn, *edges])]
    outputs = [(case, posed._output(posed.solution, case)) for case in edges]
    usable = [case for case, output in outputs if output is not None and np.isfinite(output).all()]
    return [posed._shown_case, *drawn, *usable]


@lru_cache(maxsize=4096)
def _outputs(posed: Function, answer: str, seed: Seed) -> Outputs:
    return [posed._output(answer, case) for case in _cases(posed, seed)]


def _only_rounded(got: Outputs, expected: Outputs) -> bool:
    mine, right = _joined(got, expected), _joined(expected, expected)
    return (
        mine is not None
        and right is not None
        and bool(np.isfinite(mine).all())
        and any(
            (np.abs(mine - mine.round(digits)) < 1e-9).all()
            and (np.abs(mine - right) <= 0.5001 * 10**-digits).all()
            for digits in _COSMETIC_DIGITS
        )
    )


def _not_a_function(name: str, found: str) -> Result:
    return wrong(
        "not_a_function",
        f"This needs the function itself, and got {found}. Pass `{name}` with no brackets after "
        "it, and don't reuse that name for anything else.",
    )


def _describe_call(call_text: str, call: Call, expected: Any) -> str:
    if call.error:
        detail = " ".join(call.detail.replace("`", "'").split())
        outcome = f"raised `{call.error}: {detail}`"
    else:
        outcome = f"returned `{written(call.value)}`"
    return f"`{call_text}` {outcome}, and should return `{written(expected)}`."


def _agree(got: Outputs, other: Iterator[np.ndarray | None]) -> bool:
    def fails(output: np.ndarray | None) -> bool:
        # Where NumPy gives NaN or infinity, plain Python raises an error instead.
        return output is None or not np.isfinite(output).all()

    return any(mine is not None for mine in got) and all(
        EXACT.same(mine, theirs) or (fails(mine) and fails(theirs))
        for mine, theirs in zip(got, other, strict=True)
    )


def _joined(outputs: Outputs, like: Outputs) -> np.ndarray | None:
    """All the outputs end to end, provided that each has the shape it should."""
    fitting = [
        output.ravel()
        for output, model in zip(outputs, like, strict=True)
        if output is not None and model is not None and output.shape == model.shape
    ]
    return np.concatenate(fitting) if len(fitting) == len(like) else None
