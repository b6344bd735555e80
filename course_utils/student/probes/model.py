"""Read a model: a function that learns from one table, and predicts the rows of another."""

import contextlib
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ..compare import numbers, written
from ..observe import BLANK, Call, Observation, Probe, kind_of, plain
from ..projects.leaks import rotated
from ..projects.rows import RowExperiments
from ..projects.running import LearnersError, describe_error, repeatably
from ..projects.tables import Table, frame, rows_of, size, stand_in, without
from ..result import AnswerCheck, wrong

# The refits only illustrate or explain the result, so a slow model is not kept waiting for them.
_SECONDS_FOR_REFITS = 3
_SECONDS_FOR_CAUSES = 1.5
# The longest fit that is repeated: several times with other rows, or once with shuffled rows.
_SECONDS_FOR_ROWS = 1
_SECONDS_FOR_ORDER = 3
_STAND_IN_NEW_ROWS = 50


@dataclass(frozen=True)
class ModelProbe(Probe):
    name: str
    # With `stand_in_rows`, only samples of each column, and only the answer's form is tried.
    past: Table
    target: str
    time: str
    late: list[str]
    too_recent: list[str]
    # The unseen rows, without their targets.
    new: Table = field(default_factory=dict)
    # For each way to estimate a score, the training rows and the scored rows of each fold.
    methods: dict[str, list[list[list[int]]]] = field(default_factory=dict)
    # The column whose values are all new in the unseen rows.
    group: str = ""
    stand_in_rows: int = 0

    def read(self, answer: Any) -> Observation:
        is_pair = isinstance(answer, tuple | list) and len(answer) == 2
        predict, expected = answer if is_pair else (answer, None)
        if not callable(predict):
            return BLANK if predict is ... else Observation(found=kind_of(predict))
        past, new = self._tables()
        began = time.process_time()
        try:
            predictions = _predictions(predict, past, new)
        except LearnersError as error:
            return error.seen
        if predictions == {"other": "..."}:
            return BLANK
        if not _are_usable(predictions, size(new)):
            return Observation(value={"returned": written(predictions)})
        if self.stand_in_rows:
            return Observation()
        seconds = time.process_time() - began
        rows = self._use_of_rows(predict, predictions, seconds)
        spent_on_rows = time.process_time() - began - seconds
        claim = numbers(plain(expected))
        is_claim = claim is not None and not claim.ndim and bool(np.isfinite(claim))
        return Observation(
            value={
                "predictions": np.ravel(predictions).tolist(),
                "expected": plain(claim) if is_claim else None,
                "refits": self._refits(predict, seconds, spent_on_rows),
                "learned_from": self._learned_from(predict, predictions, seconds),
                "rows": rows,
            }
        )

    def fault_of_form(self, seen: Observation) -> AnswerCheck | None:
        if seen.found:
            return wrong(
                "not_a_function",
                f"`{self.name}` must be your function and then your expected score, with a comma "
                f"between them. In place of the function it has {seen.found}. Create and fit your "
                "model inside a function that takes `past` and `new`.",
            )
        if seen.calls:
            return self._crash(seen.calls[0])
        if "returned" in (seen.value or ()):
            return wrong(
                "not_a_prediction_for_each_row",
                f"Your function returned `{seen.value['returned']}`. It must return one finite "
                "number for each row of `new`, in the same order.",
            )
        return None

    def objection(self, seen: Observation) -> str | None:
        fault = self.fault_of_form(seen)
        return fault.message if fault else None

    def could_be_answer(self, value: Any) -> bool:
        return isinstance(value, tuple | list) or callable(value)

    def _crash(self, call: Call) -> AnswerCheck:
        mistakes = (
            dict.fromkeys(self.late, "column_not_known_in_time")
            | dict.fromkeys(self.too_recent, "wrong_horizon")
            | {self.target: "target_as_feature"}
        )
        for column, mistake in mistakes.items():
            if f"'{column}'" in call.detail or f"- {column}\n" in f"{call.detail}\n":
                return wrong(
                    mistake,
                    f"{describe_error(call)}\n\n`new` has no column `{column}`, because nobody "
                    "knows that value when the prediction is made. Select from both tables only "
                    "the columns that are known by then.",
                )
        return wrong("crashed", describe_error(call))

    def _tables(self) -> tuple[Table, Table]:
        if not self.stand_in_rows:
            return self.past, self.new
        past = stand_in(self.past, self.stand_in_rows, self.time)
        return past, self._as_new(rows_of(past, range(size(past))[-_STAND_IN_NEW_ROWS:]))

    def _as_new(self, table: Table) -> Table:
        return without(table, [self.target, *self.late, *self.too_recent])

    def _learned_from(
        self, predict: Callable[..., Any], predictions: Any, seconds_each: float
    ) -> list[str]:
        """Of the columns that cannot help on the unseen rows, those that shape the predictions."""
        changes = {name: rotated(self.past[name]) for name in (*self.late, *self.too_recent)}
        if self.group:
            # The same groups, numbered in the opposite order.
            labels = self.past[self.group]
            ends = min(labels) + max(labels)
            changes[self.group] = [ends - label for label in labels]
        if not self.methods or seconds_each * (len(changes) + 1) > _SECONDS_FOR_CAUSES:
            return []

        def differs(past: Table) -> bool:
            try:
                again = _predictions(predict, past, self.new)
            except LearnersError:
                return False
            return _are_usable(again, size(self.new)) and not np.allclose(again, predictions)

        found = [name for name, column in changes.items() if differs(self.past | {name: column})]
        # A model with randomness of its own differs whatever is changed.
        return [] if found and differs(self.past) else found

    def _use_of_rows(
        self, predict: Callable[..., Any], predictions: Any, seconds_each: float
    ) -> str:
        if seconds_each > _SECONDS_FOR_ORDER:
            return ""

        def for_rows(new: Table) -> np.ndarray | None:
            try:
                again = _predictions(predict, self.past, new)
            except LearnersError:
                return None
            return np.ravel(again).astype(float) if _are_usable(again, size(new)) else None

        experiments = RowExperiments(
            for_rows,
            self.new,
            np.ravel(predictions).astype(float),
            spread=float(np.std(self.past[self.target])),
            group=self.group,
            time=self.time,
        )
        if seconds_each > _SECONDS_FOR_ROWS:
            return "reordered" if experiments.is_reordered() else ""
        return experiments.finding()

    def _refits(
        self, predict: Callable[..., Any], seconds_each: float, spent: float
    ) -> dict[str, list[float]]:
        """For each method, the predictions of its folds, end to end."""
        refits = {}
        seconds = spent
        for method, folds in self.methods.items():
            seconds += seconds_each * len(folds)
            if seconds > _SECONDS_FOR_REFITS:
                break
            with contextlib.suppress(LearnersError):
                parts = [
                    _predictions(
                        predict, rows_of(self.past, train), self._as_new(rows_of(self.past, test))
                    )
                    for train, test in folds
                ]
                if all(map(_are_usable, parts, (len(test) for _, test in folds))):
                    refits[method] = np.concatenate([np.ravel(part) for part in parts]).tolist()
        return refits


def _predictions(predict: Callable[..., Any], past: Table, new: Table) -> Any:
    returned = repeatably(predict, frame(past), frame(new))
    # A Series says which row each prediction is for, even after `new` was sorted.
    if hasattr(returned, "iloc") and set(returned.index) == set(range(size(new))):
        returned = returned.sort_index()
    return plain(returned)


def _are_usable(predictions: Any, count: int) -> bool:
    values = numbers(predictions)
    return values is not None and values.shape == (count,) and bool(np.isfinite(values).all())
