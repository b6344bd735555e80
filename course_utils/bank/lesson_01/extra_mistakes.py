"""Name more mistakes in a released exercise, without changing its numbers."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from course_utils.marking.exercise import Seed
from course_utils.marking.kinds import Mistake, Number, Twist
from course_utils.student.observe import Observation
from course_utils.student.probes.numbers import read_numbers
from course_utils.student.result import AnswerCheck


@dataclass(frozen=True, eq=False, kw_only=True)
class NumberWithExtraMistakes(Number):
    """Numbers are drawn until they tell all `mistakes` apart, so a new entry there changes them."""

    # These play no part in the draw, and are tried only on a wrong answer that has no other name.
    extra_mistakes: Sequence[Mistake] = ()

    def changes_for(self, twist: Twist) -> dict[str, Any]:
        extra = [replace(each, formula=twist.around(each.formula)) for each in self.extra_mistakes]
        return {**super().changes_for(twist), "extra_mistakes": extra}

    def compare(self, seen: Observation, seed: Seed) -> AnswerCheck:
        result = super().compare(seen, seed)
        got = read_numbers(seen.value)
        if result.status != "wrong" or result.mistake or got is None:
            return result
        for mistake in self.extra_mistakes:
            if self._precision_of(got).same(got, self._value(mistake.formula, self.givens(seed))):
                return mistake.result()
        return result
