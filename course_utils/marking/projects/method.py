"""Judge how an estimate was obtained, from the notes of the recording model."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from course_utils.marking.projects.project import Rules
from course_utils.marking.projects.scores import (
    Fold,
    Formula,
    miscounted_formulas,
    right_formulas,
    wrong_formulas,
)
from course_utils.student.projects.tables import Table, size
from course_utils.student.projects.tracing import Split
from course_utils.student.result import AnswerCheck, wrong
from course_utils.wording import counted, listed

# How far a number may be from the right one, as a ratio, where the predictions that were scored
# are known exactly, only roughly, or not at all.
_EXACT = 1.0005
_ROUGH = 1.25
_UNKNOWN = 3
_FEW_ROWS = 20
_MISCOUNTS = ("first_fold_only", "last_fold_only", "worst_fold", "wrong_divisor")
_PARTLY_RIGHT = (*_MISCOUNTS, "total_for_mean")
# What the returned number can look like when only one fold counts.
_FROM_A_BROKEN_LOOP = (*_MISCOUNTS, "best_fold")


class Method:
    def __init__(self, notes: Mapping[str, Any], table: Table, rules: Rules) -> None:
        self._notes = notes
        self._rules = rules
        self._table = table
        self._estimate = float(notes["estimate"])
        self._target = np.array(table[rules.target])
        self._groups = np.array(table[rules.group]) if rules.group else None
        self._times = np.array(table[rules.time] if rules.time else range(size(table)))
        self._splits = [Split(**split) for split in notes["splits"]]

    def faults(self) -> list[AnswerCheck]:
        """The most serious first."""
        if not self._splits:
            return [_OTHER_ROWS]
        with np.errstate(all="ignore"):
            folds, formula = self._what_was_scored()
            of_loop = list(self._of_loop())
            of_number = list(self._of_number(folds, formula))
        if of_loop:
            of_number = [fault for fault in of_number if fault.mistake not in _FROM_A_BROKEN_LOOP]
        return [
            *self._of_split(folds),
            *self._of_features(),
            *self._of_choice(),
            *of_loop,
            *of_number,
        ]

    def caution(self) -> str:
        """Advice on an honest method whose result depends too much on chance."""
        count = len({row for split in self._splits for row in split.predicted})
        if count >= _FEW_ROWS:
            return ""
        return (
            f"Your function scores only {counted(count)}, so its result varies a lot by chance. For "
            "a more reliable estimate, score more rows or use several folds."
        )

    def _what_was_scored(self) -> tuple[Sequence[Fold], Formula | None]:
        """A function may also predict for other purposes, such as tuning or a training score."""
        every = [self._fold(split) for split in self._splits]
        held_out = _not_empty([fold.only(~_in_training(fold)) for fold in every])
        seen = _not_empty([fold.only(_in_training(fold)) for fold in every])
        honest = [fold for fold in held_out if not self._crosses(fold)]
        crossing = [fold for fold in held_out if self._crosses(fold)]
        last_calls = [
            fold.only(np.arange(len(fold.scored))[::-1] < split.in_last_call)
            for fold, split in zip(every, self._splits, strict=True)
        ]
        untuned = (_outer(held_out), _scored_once(held_out))
        choices = (held_out, *untuned, honest, crossing, seen, every, last_calls)
        for formulas in (right_formulas, wrong_formulas):
            for folds in dict.fromkeys(tuple(folds) for folds in choices if folds):
                for formula in formulas(folds, self._rules.cost, self._groups):
                    if formula.gives(self._estimate) or formula.gives(-self._estimate):
                        return folds, formula
        return held_out or every, None

    def _fold(self, split: Split) -> Fold:
        rows = np.array(split.predicted)
        return Fold(
            np.array(split.trained),
            rows,
            self._target[rows],
            np.array(split.predictions),
            np.array(split.raw_targets),
            np.array(split.raw_predictions),
            split.cap,
        )

    def _crosses(self, fold: Fold) -> bool:
        """Whether the model was trained on a scored row's group, or on later rows."""
        if self._groups is not None:
            return bool(np.isin(self._groups[fold.scored], self._groups[fold.trained]).any())
        is_later = self._times[fold.trained].max() > self._times[fold.scored].min()
        return bool(self._rules.time and is_later)

    def _of_split(self, folds: Sequence[Fold]) -> Iterator[AnswerCheck]:
        rules = self._rules
        if any(_in_training(fold).any() for fold in folds):
            yield _fault(
                "scored_on_training_rows",
                "Your function scores the model on rows that the model was trained on. A model can "
                "memorise those rows, so the score is too optimistic. Score only rows that were "
                "kept out of `fit`.",
            )
        elif rules.group and any(map(self._crosses, folds)):
            yield _fault(
                "group_on_both_sides",
                f"Rows of the same `{rules.group}` are among both the training rows and the scored "
                f"rows. The client will use the model on a new `{rules.group}`, about which it has "
                f"learned nothing. Keep all the rows of each `{rules.group}` on one side of the split.",
            )
        elif any(map(self._crosses, folds)):
            yield _fault(
                "trained_on_the_future",
                "The model is trained on rows that are later than some of the rows that it "
                "predicts. The client will never have those later rows. Train only on rows that "
                "come before the scored rows.",
            )
        elif rules.time and (reach := max(map(self._reach, folds))) < rules.horizon:
            yield _fault(
                "wrong_horizon",
                f"In `{rules.time}`, your scored rows are at most {counted(reach, 'step')} after the "
                f"last training row, but the client forecasts up to {counted(rules.horizon, 'step')} "
                "ahead. A near forecast is easier than a far one, so score as far ahead as the "
                "client forecasts.",
            )
        if self._drops_extremes(folds):
            yield _fault("extreme_rows_dropped", _MESSAGES["extreme_rows_dropped"])

    def _reach(self, fold: Fold) -> int:
        return int(self._times[fold.scored].max() - self._times[fold.trained].max())

    def _drops_extremes(self, folds: Sequence[Fold]) -> bool:
        if any(fold.cap is not None for fold in folds):
            return False
        used = np.concatenate([rows for fold in folds for rows in (fold.trained, fold.scored)])
        ranks = self._target.argsort().argsort() / (len(self._target) - 1)
        unused = np.delete(ranks, used)
        is_extreme = np.abs(unused - 0.5) > 0.35
        return len(unused) > 1 and unused.max() == 1 and bool(is_extreme.all())

    def _of_features(self) -> Iterator[AnswerCheck]:
        rules = self._rules
        used = self._notes["unknown_used"]
        if self._notes.get("target_used") and not self._notes["prepared_on_all"]:
            yield _fault(
                "target_as_feature",
                f"The features of a scored row depend on `{rules.target}` in the scored rows. That "
                "is the value to be predicted, so this is data leakage. Leave it out of the "
                "features, and out of any mean or other feature that you calculate.",
            )
        if late := [f"`{name}`" for name in rules.late if name in used]:
            yield _fault(
                "column_not_known_in_time",
                f"The model is given {listed(late)}, which nobody knows when the prediction is "
                "made. That is data leakage. Check in the brief when each column is recorded.",
            )
        recent = [f"`{name}`" for name in rules.too_recent if name in used]
        if self._notes.get("recent_target_used") and not self._notes["target_used"]:
            recent.append(f"a feature made from recent values of `{rules.target}`")
        if recent:
            yield _fault(
                "wrong_horizon",
                f"The model is given {listed(recent)}. The client forecasts up to "
                f"{counted(rules.horizon, 'step')} ahead in `{rules.time}`, and does not have such "
                "recent values yet. A feature must look back at least as far as the forecast looks "
                "ahead.",
            )
        if self._notes.get("prepared_on_all"):
            yield _fault(
                "preprocessing_on_all_rows",
                "The training features change when only the scored rows change. So a step such as "
                "scaling, filling or selecting was fitted on all the rows, which is data leakage. "
                "Fit that step on the training rows only, for example inside a pipeline.",
            )

    def _of_choice(self) -> Iterator[AnswerCheck]:
        if self._notes.get("best_candidate"):
            yield _fault("chosen_on_scored_rows", _MESSAGES["chosen_on_scored_rows"], near=True)

    def _of_loop(self) -> Iterator[AnswerCheck]:
        deciding = self._notes.get("deciding_fold")
        if self._stops_early():
            yield _fault("first_fold_only", _STOPS_EARLY, near=True)
        elif self._notes.get("scores_only_last_fit"):
            yield _fault("last_fold_only", _MESSAGES["last_fold_only"], near=True)
        elif deciding and self._is_one_cross_validation():
            mistake = f"{deciding}_fold_only"
            yield _fault(mistake, _MESSAGES[mistake], near=True)

    def _stops_early(self) -> bool:
        if len(self._splits) > 1 or not self._notes.get("loop_never_repeats"):
            return False
        # One split is honest, even in a loop. Rows that come after it show that more were meant.
        leaves_later_rows = max(self._splits[0].predicted) < len(self._target) - 1
        return bool(self._notes["returns_early"] or (self._rules.time and leaves_later_rows))

    def _is_one_cross_validation(self) -> bool:
        """Whether the fits are equal folds, and not a test beside some tuning or another method."""
        trained = [set(split.trained) for split in self._splits]
        scored = [set(split.predicted) - set(split.trained) for split in self._splits]
        sizes = [len(rows) for rows in scored]
        if not min(sizes) or sum(sizes) > len(set().union(*scored)):
            return False
        if self._rules.time:
            return min(sizes) == max(sizes)
        return scored[0] <= trained[-1] and scored[-1] <= trained[0]

    def _of_number(self, folds: Sequence[Fold], formula: Formula | None) -> Iterator[AnswerCheck]:
        name = self._rules.cost.name
        if formula is None:
            right = next(right_formulas(folds, self._rules.cost, self._groups)).value
            if not 1 / self._tolerance() <= abs(self._estimate) / right <= self._tolerance():
                miscounts = miscounted_formulas(folds, self._rules.cost, len(self._target))
                formula = next((f for f in miscounts if f.gives(abs(self._estimate))), None)
                if formula is None:
                    yield self._other_number(right)
                    return
        if formula and formula.mistake:
            message = _MESSAGES[formula.mistake].format(name=name, other=formula.words)
            is_near = formula.mistake in _PARTLY_RIGHT
            yield _fault(formula.mistake, message, near=is_near)
            return
        if self._estimate < 0:
            yield _fault(
                "negated_score",
                f"Your function returns the {name} with a minus sign. scikit-learn's scorers negate "
                "an error, so that higher is better. Change the sign back before you report it.",
                near=True,
            )

    def _other_number(self, right: float) -> AnswerCheck:
        return wrong(
            "other_number",
            f"Your function returned {self._estimate:.4g}, but the {self._rules.cost.name} of the "
            f"predictions that it asked for is {right:.4g}. Compare each prediction, unchanged, with "
            "the actual value of the same row, and check your formula against the brief.",
        )

    def _tolerance(self) -> float:
        # A transformed target may be converted back with a correction for its bias.
        if any(split.is_transformed for split in self._splits):
            return _UNKNOWN if all(split.is_invertible for split in self._splits) else np.inf
        return _ROUGH if any(split.is_ambiguous for split in self._splits) else _EXACT


_MESSAGES = {
    "wrong_metric": "Your function calculates {other}. The client's score is the {name}. Read again "
    "what an error costs this client.",
    "not_converted_back": "The model is trained on a transformed target, such as its logarithm, and "
    "its predictions are scored on that scale. Convert the predictions back to the client's units, "
    "and compare them with the original values.",
    "extreme_rows_dropped": "The largest targets are removed or reduced before the model is scored. "
    "The client will meet such rows too, and they have the largest errors. Score them unchanged, like "
    "any other row.",
    "last_fold_only": "Your function fits several folds, but returns the score of only the last one. "
    "Inside the loop, add each fold's score to a list. Create that list before the loop, and return "
    "its mean after the loop.",
    "first_fold_only": "Your function fits several folds, but returns the score of only the first "
    "one. Return the mean of all the folds' scores.",
    "worst_fold": "Your function returns the score of its worst fold. That fold was the hardest by "
    "chance, so the client should expect a better score. Return the mean of all the folds' scores.",
    "wrong_divisor": "Your function divides a total by the wrong count. Divide a total of errors by "
    "the number of scored rows, and a total of the folds' scores by the number of folds.",
    "chosen_on_scored_rows": "Your function tries several sets of features, and returns the best of "
    "their scores. The winner is partly the best by chance, so its score is too optimistic. Use one "
    "set of features, or choose on some rows and score the choice on other rows.",
    "broadcast": "Your function compares every prediction with every actual value. That happens when "
    "one array is a column, of shape (n, 1), and the other has shape (n,). Give both the same shape.",
    "best_fold": "Your function returns the score of its best fold. That fold was the easiest by "
    "chance, so its score is too optimistic. Use all the folds.",
    "total_for_mean": "Your function adds up the scores. The client asks for the {name}, which is an "
    "average over the scored rows.",
}
_STOPS_EARLY = (
    "Your loop stops after its first fold, so the other folds are never scored. Check whether "
    "`return` is indented inside the loop. It belongs after the loop."
)
_OTHER_ROWS = wrong(
    "rows_not_from_the_table",
    "The model is fitted on rows that are not rows of the table that your function was given. The "
    "client needs a prediction for each row. So give the model the table's own targets, and do not "
    "merge several rows into one.",
)


def _fault(name: str, message: str, *, near: bool = False) -> AnswerCheck:
    return wrong(name, message, near=near, is_known=True)


def _in_training(fold: Fold) -> np.ndarray:
    return np.isin(fold.scored, fold.trained)


def _not_empty(folds: Sequence[Fold]) -> list[Fold]:
    return [fold for fold in folds if fold.scored.size]


def _outer(folds: Sequence[Fold]) -> list[Fold]:
    """Without those that tune a model inside the training rows of a later fold."""
    outer: list[Fold] = []
    for fold in reversed(folds):
        rows = np.concatenate([fold.trained, fold.scored])
        if not (outer and np.isin(rows, outer[-1].trained).all()):
            outer.append(fold)
    return outer[::-1]


def _scored_once(folds: Sequence[Fold]) -> list[Fold]:
    """Without validation rows, which each candidate model predicts."""
    counts = Counter(row for fold in folds for row in fold.scored.tolist())
    masks = (np.array([counts[row] == 1 for row in fold.scored.tolist()]) for fold in folds)
    return _not_empty([fold.only(mask) for fold, mask in zip(folds, masks, strict=True)])
