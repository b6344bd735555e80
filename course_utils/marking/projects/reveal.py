"""The picture after a model is scored: what was expected, what each method claims, what happened."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from html import escape

import numpy as np

from course_utils.charts.panel import Panel
from course_utils.charts.still import panel_address
from course_utils.marking.draw import Draw
from course_utils.marking.projects.project import Rules
from course_utils.student.projects.recorder import as_numbers
from course_utils.student.projects.tables import Table, size
from course_utils.wording import significant

Folds = list[list[list[int]]]

_FOLDS = 3
_HONEST = "honest"
TRAINING = "training"
_SHUFFLED = "shuffled"


@dataclass(frozen=True)
class Bar:
    label: str
    score: float
    colour: str


def methods(table: Table, rules: Rules) -> dict[str, Folds]:
    """Ways to estimate a score from the table alone, with the rows of their folds."""
    rows = list(range(size(table)))
    shuffled = _by_unit(rows)
    if rules.group:
        return {
            TRAINING: [[rows, rows]],
            _HONEST: _by_unit(table[rules.group]),
            _SHUFFLED: shuffled,
        }
    if rules.time:
        cuts = [len(rows) * (_FOLDS + k) // (2 * _FOLDS) for k in range(_FOLDS + 1)]
        in_order = [[rows[: cuts[k]], rows[cuts[k] : cuts[k + 1]]] for k in range(_FOLDS)]
        return {TRAINING: [[rows, rows]], _HONEST: in_order, _SHUFFLED: shuffled}
    return {TRAINING: [[rows, rows]], _HONEST: shuffled}


def claims(refits: Mapping[str, Sequence[float]], table: Table, rules: Rules) -> list[Bar]:
    """What each method would have claimed for the learner's model."""
    target = np.array(table[rules.target], dtype=float)
    honest = f"Folds by {rules.group}" if rules.group else "Cross-validation"
    labels = {
        TRAINING: "Scored on training rows",
        _SHUFFLED: "Shuffled folds",
        _HONEST: "Folds in time order" if rules.time else honest,
    }
    all_folds = methods(table, rules)
    bars = []
    for method in (method for method in labels if method in refits):
        rows = np.concatenate([test for _, test in all_folds[method]])
        predicted = np.array(refits[method], dtype=float)
        if method == _HONEST and rules.late:
            leaked = _corrected(
                predicted, as_numbers(table[rules.late[0]])[rows], target[rows], rules
            )
            bars.append(
                Bar(f"Leakage: {rules.late[0]}", rules.cost.of(target[rows], leaked), "rmse")
            )
        colour = "r2" if method == _HONEST else "rmse"
        bars.append(Bar(labels[method], rules.cost.of(target[rows], predicted), colour))
    return bars


def picture(bars: Sequence[Bar], happened: float, pass_mark: float, metric: str) -> str:
    # One absurd score must not squeeze the others into a corner.
    top = 1.18 * min(max(pass_mark, *(bar.score for bar in bars)), 4 * pass_mark)
    panel = Panel(
        (0, top),
        (-0.6, len(bars) + 0.2),
        f"{metric[0].upper()}{metric[1:]} (lower is better)",
        title="Orange: dishonest methods. Green: an honest one.",
        y_ticks={float(place): bar.label[:30] for place, bar in enumerate(reversed(bars))},
        width=640,
        height=90 + 30 * len(bars),
    )
    panel.vline(happened, "ink")
    panel.vline(pass_mark, "muted", "to pass")
    for place, bar in enumerate(reversed(bars)):
        length = min(max(bar.score, 0), top)
        panel.boxes(0, place - 0.32, length, place + 0.32, bar.colour, opacity=0.55)
        # At the right edge, no bar or line crosses the number.
        panel.label(top, place, significant(bar.score), bar.colour, anchor="end", dx=-2)
    alt = f"Bars of {metric}. " + " ".join(
        f"{bar.label}: {significant(bar.score)}." for bar in bars
    )
    looks = f'class="mc-figure" width="{panel.width}" style="max-width:100%;height:auto"'
    return f'<img src="{panel_address(panel)}" alt="{escape(alt)}" {looks}>'


def _by_unit(units: Sequence[object]) -> Folds:
    """Folds that keep the rows of each unit together."""
    order = Draw("folds").shuffled(list(dict.fromkeys(units)))
    fold_of = {unit: place % _FOLDS for place, unit in enumerate(order)}
    folds = np.array([fold_of[unit] for unit in units])
    return [
        [np.flatnonzero(folds != fold).tolist(), np.flatnonzero(folds == fold).tolist()]
        for fold in range(_FOLDS)
    ]


def _corrected(
    predicted: np.ndarray, leak: np.ndarray, actual: np.ndarray, rules: Rules
) -> np.ndarray:
    """The predictions after a linear correction that may use the leaked column."""
    leak = np.nan_to_num(leak)
    design = np.column_stack([np.ones(len(leak)), predicted, leak])
    fitted = design @ np.linalg.lstsq(design, actual, rcond=None)[0]
    return fitted + rules.cost.best_constant(actual - fitted)
