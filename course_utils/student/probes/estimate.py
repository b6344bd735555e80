"""Read a function that estimates a model's future score, by giving it a model that takes notes."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..compare import numbers, written
from ..observe import BLANK, Observation, Probe, kind_of, plain
from ..projects import loops
from ..projects.leaks import Experiments, ignores_table, returns_best_candidate
from ..projects.recorder import Recording, record
from ..projects.running import LearnersError, describe_error
from ..projects.tables import Table, stand_in
from ..projects.tracing import Split, Tracer
from ..result import AnswerCheck, wrong
from .function import not_a_function

_USUAL_RUNS = 4


@dataclass(frozen=True)
class EstimateProbe(Probe):
    name: str
    # With `stand_in_rows`, only samples of each column, and only the answer's form is tried.
    table: Table
    target: str
    group: str
    time: str
    horizon: int
    unknown: list[str]
    stand_in_rows: int = 0

    def read(self, answer: Any) -> Observation:
        if not callable(answer):
            return Observation(found=kind_of(answer))
        rows = self.stand_in_rows
        table = stand_in(self.table, rows, self.time) if rows else self.table
        try:
            recording = record(answer, table)
        except LearnersError as error:
            return error.seen
        if recording.returned is ...:
            return BLANK
        returned = plain(recording.returned)
        number = numbers(returned)
        if number is None or number.ndim or not math.isfinite(number):
            return Observation(value={"returned": written(returned)})
        if not any(fit.asked for fit in recording.fits):
            return Observation(value={"model_unused": True})
        if ignores_table(answer, table, recording, self.group, self.time):
            return Observation(value={"table_unused": True})
        if rows:
            return Observation()
        return Observation(value={"estimate": float(number), **self._method(answer, recording)})

    def fault_of_form(self, seen: Observation) -> AnswerCheck | None:
        if seen.found:
            return not_a_function(self.name, seen.found)
        if seen.calls:
            return wrong("crashed", describe_error(seen.calls[0]))
        if "returned" in (seen.value or ()):
            return wrong(
                "not_one_number",
                f"Your function returned `{seen.value['returned']}`. It must return one finite "
                "number. If you have a score for each fold, return their mean.",
            )
        if "model_unused" in (seen.value or ()):
            return wrong(
                "model_not_used",
                "Your function never fits the model from `make_model()` and predicts with it. The "
                "function must work for any model, so do not create a model of your own inside it.",
            )
        if "table_unused" in (seen.value or ()):
            return wrong(
                "notebook_variable",
                "The model's features or its target do not come from the table that your function "
                "is given. They may come from a variable of your notebook, such as `X` or `y`. The "
                "function is tried on other tables, so take both from its own parameter.",
            )
        return None

    def objection(self, seen: Observation) -> str | None:
        fault = self.fault_of_form(seen)
        return fault.message if fault else None

    def could_be_answer(self, value: Any) -> bool:
        return callable(value)

    def trials_for_each(self) -> int:
        return _USUAL_RUNS

    def _method(self, answer: Callable[..., Any], recording: Recording) -> dict[str, Any]:
        tracer = Tracer(self.table, self.target, self.time)
        traced = {place: tracer.split(fit) for place, fit in enumerate(recording.fits) if fit.asked}
        splits = {place: split for place, split in traced.items() if split}
        if len(splits) < len(traced):
            return {"splits": []}
        # Where models are tuned inside each fold, it is the last fit that is scored.
        place = max(splits, key=lambda p: (bool({*splits[p].predicted} - {*splits[p].trained}), p))
        experiments = Experiments(answer, self.table, recording, place, splits[place])
        return {
            "splits": [vars(split) for split in splits.values()],
            "unknown_used": [column for column in self.unknown if experiments.uses(column)],
            "best_candidate": returns_best_candidate(answer, self.table, recording),
            "loop_never_repeats": loops.never_repeats(answer),
            "returns_early": loops.returns_before_second_fold(answer, self.table),
            "scores_only_last_fit": loops.scores_only_last_fit(recording),
            "deciding_fold": loops.deciding_fold(answer, self.table, recording),
            **self._leaks(experiments, splits[place]),
        }

    def _leaks(self, experiments: Experiments, split: Split) -> dict[str, bool]:
        held_out = experiments.held_out
        scored = np.intersect1d(held_out, split.predicted)
        if not scored.size:
            return {}
        last = int(scored[-1])
        unknown_targets = held_out
        recent_targets = held_out[:0]
        if self.time:
            # A feature may look back in time, as far as the forecast's origin allows.
            times = np.array(self.table[self.time])
            held_out = held_out[held_out >= scored[0]]
            unknown_targets = held_out[times[held_out] >= times[last]]
            later = experiments.held_out[experiments.held_out > max(split.trained)]
            recent_targets = later[times[later] > times[last] - self.horizon]
        columns = [name for name in self.table if name not in (self.group, self.time)]

        def predicts_from(rows: np.ndarray) -> bool:
            return bool(rows.size) and experiments.prediction_depends_on(self.target, rows, last)

        target_used = predicts_from(unknown_targets)
        return {
            "target_used": target_used,
            "recent_target_used": predicts_from(recent_targets),
            "prepared_on_all": experiments.training_depends_on(columns, held_out)
            or (target_used and experiments.training_depends_on([self.target], unknown_targets)),
        }
