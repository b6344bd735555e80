"""What a project's three parts share: for one seed, all of them have the same client and table."""

import hashlib
import json
from abc import abstractmethod
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from course_utils.marking.draw import Draw
from course_utils.marking.exercise import Exercise, Purpose, Seed, Variant
from course_utils.marking.projects.project import Client, Project, Rules
from course_utils.marking.twist import Twist
from course_utils.student.givens import Givens
from course_utils.student.projects.tables import Table, size

_MOST_SAMPLES = 12
_MOST_STAND_IN_ROWS = 2000


@dataclass(frozen=True, eq=False, kw_only=True)
class Part(Exercise):
    project: Project

    # A posted notebook holds each task's table twice, and must stay under 2 MB.
    pool_size = 64

    @property
    def pool_key(self) -> str:
        return self.project.id

    @staticmethod
    @abstractmethod
    def twist_for(client: Client) -> Twist:
        """The card that sets this part for a client."""

    def givens_for(self, client: Client, seed: int | str) -> Givens:
        table = _table(self.project, json.dumps(client.rules.to_plain()), str(seed))
        givens = {self.project.table_name: table, "_rules": client.rules.to_plain()}
        # An assignment keeps its stored givens for as long as their names stay the same.
        return givens | ({f"_{mark}": True} if (mark := self.project.fingerprint) else {})

    def givens(self, seed: Seed) -> Givens:
        return (
            seed.givens if isinstance(seed, Variant) else self.givens_for(self.project.client, seed)
        )

    def personal(self, seed: int | str, purpose: Purpose = "any") -> Variant:
        if self.project.other_clients is None:
            return Variant(str(seed), self.givens(seed))
        # As with other twists, every third is kept for practice.
        clients = [
            client
            for place, client in enumerate(self.project.other_clients())
            if purpose == "any" or (place % 3 == 0) == (purpose == "practice")
        ]
        client = Draw(f"{self.project.id}:client:{seed}").choice(clients)
        return Variant(str(seed), self.givens_for(client, seed), self.twist_for(client))

    def task_text(self, seed: Seed) -> str:
        return seed.twist.words if isinstance(seed, Variant) and seed.twist else ""

    def rules(self, seed: Seed) -> Rules:
        return Rules.from_plain(self.givens(seed)["_rules"])

    def table(self, seed: Seed) -> Table:
        return self.givens(seed)[self.project.table_name]

    def stand_in(self, seed: Seed) -> tuple[Table, int]:
        """Samples of each column and a number of rows, from which a posted probe makes a table."""
        table = self.table(seed)
        group = self.rules(seed).group
        samples = {name: _samples(column, every=name == group) for name, column in table.items()}
        return samples, min(size(table), _MOST_STAND_IN_ROWS)


def digest(content: object) -> str:
    return hashlib.sha256(json.dumps(content).encode()).hexdigest()[:16]


@lru_cache(maxsize=256)
def _table(project: Project, rules: str, seed: str) -> Table:
    return project.table(Draw(f"{project.id}:table:{seed}"), Rules.from_plain(json.loads(rules)))


def _samples(column: list[Any], *, every: bool) -> list[Any]:
    values = sorted({value for value in column if value is not None})
    if every or len(values) <= _MOST_SAMPLES:
        return values
    return [values[k * (len(values) - 1) // (_MOST_SAMPLES - 1)] for k in range(_MOST_SAMPLES)]
