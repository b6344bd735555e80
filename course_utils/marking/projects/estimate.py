"""A project's first part: a function that estimates any model's future score. Its method is marked."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import Any, Self

import numpy as np

from course_utils.marking import formula
from course_utils.marking.draw import Draw
from course_utils.marking.exercise import Seed, Variant
from course_utils.marking.projects import solutions
from course_utils.marking.projects.method import Method
from course_utils.marking.projects.part import Part
from course_utils.marking.projects.project import Client, Rules
from course_utils.marking.twist import Twist
from course_utils.student.observe import Observation
from course_utils.student.probes.estimate import EstimateProbe
from course_utils.student.projects.tables import Table, rows_of, size
from course_utils.student.result import AnswerCheck

# A function is run several times, so a large table is thinned first.
_MOST_ROWS = 1200
_MOST_GROUPS_OR_TIMES = 400
_MOST_TRIES = 8


@dataclass(frozen=True, eq=False, kw_only=True)
class Estimate(Part):
    kind = "estimate"
    reusable = True
    libraries = ("pandas", "scikit-learn")

    @staticmethod
    def twist_for(client: Client) -> Twist:
        return Twist(client.brief())

    def posed(self, seed: Seed) -> Self:
        return replace(self, solution=solutions.estimate(self.project, self.rules(seed)))

    def wrong_answers(self, seed: Seed) -> list[tuple[str, str]]:
        return solutions.faulty_estimates(self.project, self.rules(seed))

    def starter_code(self) -> str:
        return self.answer_code(f"{formula.tidy(self.begun)}\n...")

    def answer_code(self, answer: str) -> str:
        lines = formula.tidy(answer).splitlines()
        imports = "\n".join(line for line in lines if line.startswith("from "))
        body = "\n".join(line for line in lines if not line.startswith("from "))
        function = formula.as_function(body, self.id, f"make_model, {self.project.table_name}")
        return f"{imports}\n\n\n{function}".lstrip()

    def answer_text(self, seen: Observation) -> str:
        return ""

    def right_text(self, seed: Seed) -> str:
        return f"```\n{self.answer_code(self.posed(seed).solution)}\n```"

    def probe(self, seed: Seed) -> EstimateProbe:
        return self._probe(self.rules(seed), _traceable(self.table(seed), self.rules(seed)))

    def posted_probe(self, seed: Seed) -> EstimateProbe:
        samples, rows = self.stand_in(seed)
        return replace(self._probe(self.rules(seed), samples), unknown=[], stand_in_rows=rows)

    def compare(self, seen: Observation, seed: Seed) -> AnswerCheck:
        probe = self.probe(seed)
        if fault := probe.fault_of_form(seen):
            return fault
        method = Method(seen.value, probe.table, self.rules(seed))
        faults = method.faults()
        if not faults:
            result = self.correct()
            return replace(result, message=f"{result.message}\n\n{method.caution()}".strip())
        message = "\n\n**Also:** ".join(fault.message for fault in faults)
        return replace(faults[0], message=message, near=all(fault.near for fault in faults))

    def witness(self, pool: Sequence[Variant]) -> list[Any]:
        return [self.kind, self.project.fingerprint]

    def _probe(self, rules: Rules, table: Table) -> EstimateProbe:
        return EstimateProbe(
            self.id, table, rules.target, rules.group, rules.time, rules.horizon, rules.unknown
        )


def _traceable(table: Table, rules: Rules) -> Table:
    """The table with small changes, after which no two rows have the same target or features."""
    table = _thinned(table, rules)
    table = table | _distinct({name: table[name] for name in rules.features if name != rules.time})
    target = np.array(table[rules.target], dtype=float)
    step = max(np.diff(np.unique(target)).min(), target.std() / 100)
    order = np.array(Draw("targets").shuffled(range(1, len(target) + 1)))
    # The irrational factor keeps a moved target from landing on another.
    return table | {rules.target: (target + step * order / (len(target) * np.pi)).tolist()}


def _distinct(features: Table) -> Table:
    """Where a row repeats an earlier one, it takes other values from the same columns, if it can."""
    draw = Draw("features")
    rows: list[tuple[Any, ...]] = []
    taken: set[tuple[Any, ...]] = set()
    for row in zip(*features.values(), strict=True):
        others = (tuple(map(draw.choice, features.values())) for _ in range(_MOST_TRIES))
        rows.append(next((r for r in chain([row], others) if r not in taken), row))
        taken.add(rows[-1])
    return dict(zip(features, map(list, zip(*rows, strict=True)), strict=True))


def _thinned(table: Table, rules: Rules) -> Table:
    if size(table) <= _MOST_ROWS:
        return table
    if not (rules.group or rules.time):
        return rows_of(table, range(_MOST_ROWS))
    units = table[rules.group or rules.time]
    kept = set(sorted(set(units))[-_MOST_GROUPS_OR_TIMES:])
    counts: Counter[object] = Counter()
    rows = []
    for row in Draw("rows").shuffled(range(size(table))):
        counts[units[row]] += 1
        if units[row] in kept and counts[units[row]] <= _MOST_ROWS // len(kept):
            rows.append(row)
    return rows_of(table, sorted(rows))
