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
from course_utils.marking.cases import Case, boundary_cases, prediction_cases, rows_in
from course_utils.marking.draw import Draw
from course_utils.marking.exercise import UNSUITABLE, Exercise, Mistake, Seed, Variant
from course_utils.marking.slips import slip_across
from course_utils.marking.symptoms import (
    crashed,
    one_part_wrong,
    partly_right,
    wrong_form,
    wrong_labels,
)
from course_utils.marking.twist import IGNORED
from course_utils.student import labels
from course_utils.student.calls import arguments
from course_utils.student.compare import EXACT, Outputs, joined, numbers, written
from course_utils.student.givens import Givens, to_plain
from course_utils.student.observe import Call, Observation, plain
from course_utils.student.probes.function import (
    CallsProbe,
    describe_call,
    not_a_function,
    only_rounded,
    uses_notebook_variable,
)
from course_utils.student.result import NOT_ATTEMPTED, AnswerCheck, wrong

_WORK_IT_THROUGH = (
    "The result is not right. Work out the call below by hand, and print each step of your "
    "function to find the first one that differs."
)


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
        case = self._shown_case
        readings = [mistake for mistake in self.mistakes if mistake.is_reading]
        return case is not None and all(self._separates(case, mistake) for mistake in readings)

    def starter_code(self) -> str:
        return self.answer_code(self.broken or f"{formula.tidy(self.begun)}\n...")

    def answer_code(self, answer: str) -> str:
        function = formula.as_function(answer, self.id, self.parameters)
        return f"{formula.tidy(self.imports)}\n\n\n{function}".lstrip()

    def statement(self, *, personal: bool = False) -> str:
        text = super().statement(personal=personal)
        if self.from_scratch and "yourself" not in text:
            text += "\n\nWrite the arithmetic yourself, without a library's metric."
        return text if personal else f"{text}\n\n{self._example_text()}"

    def task_text(self, seed: Seed) -> str:
        posed = self.posed(seed)
        if not posed.twist:
            return ""
        always = " This is so in every call." if posed.twist.disguise else ""
        return f"{super().task_text(seed)}{always}\n\n{posed._example_text()}"

    def answer_text(self, seen: Observation) -> str:
        return ""

    def right_text(self, seed: Seed) -> str:
        return f"```\n{self.answer_code(self.posed(seed).solution)}\n```"

    def probe(self, seed: Seed) -> CallsProbe:
        return replace(self.posted_probe(seed), cases=_cases(self.posed(seed), seed))

    def posted_probe(self, seed: Seed) -> CallsProbe:
        return self.posed(seed)._example_probe

    def judge(self, seen: Observation, seed: Seed) -> AnswerCheck:
        if seen.blank and self.broken:
            message = (
                "The function still behaves as the broken one does. Find the fault, fix it, and run "
                "the cell again."
            )
            return replace(NOT_ATTEMPTED, message=message)
        return super().judge(seen, seed)

    def compare(self, seen: Observation, seed: Seed) -> AnswerCheck:
        if seen.found:
            return not_a_function(self.id, seen.found)
        calls = seen.calls
        expected = _outputs(self, self.solution, seed)
        got = [numbers(call.value) for call in calls]
        if any(call.labels for call in calls):
            wanted = [self._labels(case) for case in _cases(self, seed)]
            for place, call in enumerate(calls):
                if labels.contradict(call.labels, wanted[place]):
                    return wrong_labels(call.labels, wanted[place])
                got[place] = numbers(labels.in_order(call.value, call.labels, wanted[place]))
        passed = [EXACT.same(mine, right) for mine, right in zip(got, expected, strict=True)]
        if not (all(passed) or only_rounded(got, expected)):
            result = self._diagnose(calls, got, passed, seed)
            evidence = self._smallest_failure(calls, passed, seed)
            result = replace(result, message=f"{result.message}\n\n{evidence}".strip())
        elif any(call.changed_inputs for call in calls):
            result = wrong(
                "changes_inputs",
                "The result is right, but your function alters the arrays it was given, so the "
                "caller's data changes. Look for `-=`, `.sort()` or an assignment into an input.",
            )
            # It is the whole point where that is the fault to be repaired.
            result = replace(result, is_cosmetic=not self._unfixed(got, seed))
        elif all(passed):
            result = self.correct()
        else:
            remark = (
                "You round the result. That is allowed, but it is better to round when printing."
            )
            result = AnswerCheck("correct", f"{self.correct().message}\n\n{remark}")
        if self.from_scratch and seen.borrowed:
            return replace(result, borrowed=True, near=False, is_cosmetic=False)
        return result

    def wrong_answers(self, seed: Seed) -> list[tuple[str, str]]:
        """Less any that is the broken function itself, which counts as not attempted."""
        answers = super().wrong_answers(seed)
        if not self.broken:
            return answers
        probe = self.probe(seed)
        return [
            (name, answer)
            for name, answer in answers
            if not probe.observe(_function(self, answer)).blank
        ]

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
        """The example. Under a twist, the first small case that rules out the other readings."""
        if not self.twist:
            return list(map(to_plain, self.example))
        readings = [m for m in self.mistakes if m.is_reading or m.name == IGNORED]
        # The second round is for a stored task, which may be older than some of these readings.
        for ruled_out in (readings, readings[:1]):
            for case in self._disguised([self.example, *_spare_examples(self.cases)]):
                # A result of 0 is the same under too many slips to be a useful example.
                is_clear = rows_in(case) <= 12 and np.any(self._output(self.solution, case))
                if is_clear and all(self._separates(case, mistake) for mistake in ruled_out):
                    return case
        return None

    def _separates(self, case: Case, mistake: Mistake) -> bool:
        right = self._output(self.solution, case)
        other = self._output(mistake.formula, case)
        return not (EXACT.same(other, right) or only_rounded([other], [right]))

    def _labels(self, case: Case) -> tuple[str, ...]:
        return labels.labels_of(_function(self, self.solution)(*arguments(case)))

    @cached_property
    def _example_probe(self) -> CallsProbe:
        assert self._shown_case is not None
        case = self._shown_case
        value = plain(_function(self, self.solution)(*arguments(case)))
        return CallsProbe(
            name=self.id,
            cases=[case],
            starter=self.starter_code(),
            from_scratch=self.from_scratch,
            example_call=self._call_text(case),
            example_value=value,
            example_labels=self._labels(case),
        )

    def _disguised(self, cases: Sequence[Case]) -> Iterator[list[Any]]:
        """Each case as the twist hands it over, less any of which the card's words are not true."""
        assert self.twist
        for case in cases:
            with contextlib.suppress(*UNSUITABLE):
                usual = self._named(case)
                handed = list(self.twist.disguised(usual).values())
                # Such as "the fourth value is too large", on a case with three values.
                if self.twist.disguise and handed == list(usual.values()):
                    continue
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
    ) -> AnswerCheck:
        for mistake in self.mistakes:
            if self._behaves_as(mistake.formula, got, seed):
                # Leaving the planted bug as it was is no progress.
                return replace(mistake.result(), near=mistake.near and not self._unfixed(got, seed))
        cases = _cases(self, seed)
        swapped = (self._output(self.solution, [*case[1::-1], *case[2:]]) for case in cases)
        if _agree(got, swapped):
            message = (
                "You use the first argument where the second belongs, and the second for the first."
            )
            return wrong("swapped_arguments", message, near=True)
        variable = calls[0].notebook_variable
        result = (
            (uses_notebook_variable(variable) if variable else None)
            or wrong_form(calls, got, _outputs(self, self.solution, seed))
            or self._slip_from(self.solution, got, seed)
            or one_part_wrong(got, _outputs(self, self.solution, seed))
            or partly_right([self._as_meant(case) for case in cases], passed)
            or self._two_slips(got, seed)
            or crashed(calls)
            or wrong(None, _WORK_IT_THROUGH)
        )
        # Under a twist, a factor or an offset is as likely to be somebody else's task.
        vague = self.twist and result.mistake in ("constant_factor", "constant_offset")
        return replace(result, near=False) if vague else result

    def _unfixed(self, got: Outputs, seed: Seed) -> bool:
        broken = self.twist.around(self.broken) if self.twist and self.broken else self.broken
        return bool(broken) and self._behaves_as(broken, got, seed)

    def _behaves_as(self, answer: str, got: Outputs, seed: Seed) -> bool:
        return _agree(got, (self._output(answer, case) for case in _cases(self, seed)))

    def _slip_from(self, answer: str, got: Outputs, seed: Seed) -> AnswerCheck | None:
        """The general slip, if any, that turns the outputs of `answer` into `got`."""
        expected = _outputs(self, self.solution, seed)
        if (mine := joined(got, expected)) is None:
            return None
        if (other := joined(_outputs(self, answer, seed), expected)) is None:
            return None
        sizes = [output.size for output in expected if output is not None]
        rows = np.repeat([rows_in(case) for case in _cases(self, seed)], sizes)
        return slip_across(mine, other, rows, EXACT)

    def _two_slips(self, got: Outputs, seed: Seed) -> AnswerCheck | None:
        for mistake in self.mistakes:
            if self._slip_from(mistake.formula, got, seed):
                return wrong(mistake.name, f"{mistake.message} There is also a second mistake.")
        return None

    def _smallest_failure(self, calls: Sequence[Call], passed: list[bool], seed: Seed) -> str:
        cases = _cases(self, seed)
        expected = _outputs(self, self.solution, seed)
        index = min((i for i, ok in enumerate(passed) if not ok), key=lambda i: rows_in(cases[i]))
        return describe_call(self._call_text(cases[index]), calls[index], expected[index])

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


def _agree(got: Outputs, other: Iterator[np.ndarray | None]) -> bool:
    def fails(output: np.ndarray | None) -> bool:
        # Where NumPy gives NaN or infinity, plain Python raises an error instead.
        return output is None or not np.isfinite(output).all()

    return any(mine is not None for mine in got) and all(
        EXACT.same(mine, theirs) or (fails(mine) and fails(theirs))
        for mine, theirs in zip(got, other, strict=True)
    )
