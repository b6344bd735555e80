"""What a project is: a client with a brief, a table to learn from, and rows that nobody has seen."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

import numpy as np

from course_utils.marking.draw import Draw
from course_utils.marking.projects.costs import LOWEST_FOR_POISSON, Cost
from course_utils.student.projects.tables import Table


@dataclass(frozen=True, kw_only=True)
class Rules:
    """All that marking needs to know about a client. An assignment stores it with each task."""

    target: str
    cost: Cost
    # The columns that a model answer uses.
    features: Sequence[str]
    # Columns that are recorded after the prediction is made.
    late: Sequence[str] = ()
    # Earlier values of the target that are still in the future when the forecast is made.
    too_recent: Sequence[str] = ()
    # The client will meet new values of `group`, or later values of `time`.
    group: str = ""
    time: str = ""
    horizon: int = 1
    # The share by which a model's score must be below that of the baseline, the best constant.
    margin: float = 0.2
    # If not 0: how far out the total may be, and the largest share of rows that may be too low.
    total_within: float = 0
    most_too_low: float = 0

    @property
    def unknown(self) -> list[str]:
        return [*self.late, *self.too_recent]

    def baseline_for(self, past: Table) -> float:
        return self.cost.best_constant(np.array(past[self.target], dtype=float))

    def to_plain(self) -> dict[str, Any]:
        fields = asdict(self).items()
        return {name: list(value) if isinstance(value, tuple) else value for name, value in fields}

    @staticmethod
    def from_plain(stored: Mapping[str, Any]) -> "Rules":
        fields: dict[str, Any] = {**stored, "cost": Cost(**stored["cost"])}
        return Rules(**fields)


@dataclass(frozen=True, kw_only=True)
class Client:
    rules: Rules
    # Who the client is, and when and for what the predictions are made.
    story: str
    # The rows that the client will meet, such as "new patients".
    future: str
    # One of the target's units, such as "day".
    unit: str
    # What each column holds, and when it is recorded.
    columns: Mapping[str, str] = field(default_factory=dict)

    def brief(self) -> str:
        lines = "\n".join(f"- `{name}`: {words}." for name, words in self.columns.items())
        return f"{self.story}\n\n{lines}\n\n{self.rules.cost.words(self.unit)}"

    @property
    def baseline(self) -> str:
        rules = self.rules
        return f"always predicts the {rules.cost.best_constant_name} of `{rules.target}`"

    def goal(self) -> str:
        rules = self.rules
        sentences = [
            f"The baseline {self.baseline}. To pass, your {rules.cost.name} on {self.future} must be "
            f"**at least {rules.margin:.0%} lower** than the baseline's."
        ]
        if rules.total_within:
            sentences.append(
                f"The total of your predictions must also be within {rules.total_within:.0%} of the "
                "actual total."
            )
        if rules.most_too_low:
            sentences.append(
                f"Also, at most {rules.most_too_low:.0%} of your predictions may be too low."
            )
        if rules.cost.kind == "poisson":
            sentences.append(
                f"A prediction below {LOWEST_FOR_POISSON} counts as {LOWEST_FOR_POISSON}."
            )
        return " ".join(sentences)


@dataclass(frozen=True, eq=False, kw_only=True)
class Project:
    id: str
    title: str
    # The name of the learner's DataFrame.
    table_name: str
    # The client on the practice sheet, and those of personal tasks.
    client: Client
    other_clients: Callable[[], Sequence[Client]] | None = None
    # Assignments store only the first table, so `unseen` must never change what it returns.
    table: Callable[[Draw, Rules], Table]
    unseen: Callable[[Draw, Rules], Table]
    # Code for a model answer: its imports, then an expression that makes the estimator.
    estimator: Callable[[Rules], str]
    # With one row for each time, a fold can be exactly as long as the horizon.
    has_one_row_a_step: bool = False
    # For an instructor's own project, a digest that changes with its data and its rules.
    fingerprint: str = ""
