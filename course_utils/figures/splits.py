"""Lesson 08: ways to split rows, and what choosing on the test set does."""

from typing import Any

import numpy as np

from course_utils.charts.palette import COLOURS
from course_utils.charts.plots import Picture, figure, picture


def folds_and_test() -> Picture:
    """Five rounds of cross-validation, and the final test."""
    fig, ax = figure(size=(7.5, 2.7))
    for turn in range(5):
        for fold in range(5):
            _block(ax, fold, turn, 1, "validate" if fold == turn else "train", fold == turn)
    _block(ax, 0, 5.4, 5, "train the chosen model on all five folds", scored=False)
    _block(ax, 5.15, 5.4, 1.25, "test, once", scored=True)
    ax.text(5.77, 2, "test set:\nnot used yet", ha="center", va="center", color=COLOURS["muted"])
    _bare(ax, [*range(5), 5.4], [*(f"Round {turn}" for turn in range(1, 6)), "At the end"])
    return picture(
        fig,
        "Five rounds. In each, a different fifth of the rows validates and the rest train. "
        "The test set takes no part until the end, when it scores the chosen model once.",
    )


def three_splits() -> Picture:
    """Which of 40 rows, from ten days, each kind of split holds out."""
    rows = np.arange(40)
    days = rows // 4
    held_out = {
        "Shuffled": np.isin(rows, [2, 5, 11, 17, 20, 26, 31, 37]),
        "Groups together": np.isin(days, [2, 6]),
        "Time order": days >= 8,
    }
    fig, ax = figure(size=(7.5, 2))
    for line, scored in enumerate(held_out.values()):
        for row in rows:
            _block(ax, row + 0.6 * days[row], line, 1, "", scored[row])
    _bare(ax, [0, 1, 2], list(held_out))
    ax.set_xticks(2 + 4.6 * np.arange(10), [f"day {day}" for day in range(1, 11)])
    ax.set_title(
        "Dark rows are held out and scored. Pale rows are for training.", loc="left", fontsize=10.5
    )
    return picture(
        fig,
        "Ten days of four rows each. A shuffled split scores scattered rows, a split by group "
        "scores two whole days, and a split in time order scores the last two days.",
    )


def best_so_far(test_mae: np.ndarray, new_mae: np.ndarray) -> Picture:
    """The leader's MAE after each try, on the rows that chose it and on new ones."""
    tries = np.arange(1, len(test_mae) + 1)
    leaders = [test_mae[:count].argmin() for count in tries]
    fig, ax = figure(size=(7, 3.2))
    ax.plot(tries, test_mae, ".", markersize=3, alpha=0.5, color=COLOURS["muted"])
    lines = ((test_mae, "-", "on the test set"), (new_mae, "--", "on new houses"))
    for scores, style, where in lines:
        ax.step(tries, scores[leaders], style, where="post", color=COLOURS["mae"], linewidth=2)
        label = f"  best so far,\n  {where}"
        ax.text(tries[-1], scores[leaders[-1]], label, color=COLOURS["mae"], va="center")
    ax.text(
        tries[-1], test_mae.max(), "  each model's\n  test MAE", color=COLOURS["muted"], va="top"
    )
    ax.set(xlim=(0, tries[-1] + 1), xlabel="Models tried", ylabel="MAE, thousands of dollars")
    return picture(
        fig,
        f"Over {tries[-1]} tries the best test MAE falls from {test_mae[0]:.0f} to "
        f"{test_mae.min():.0f}. On new houses, the best model so far stays near {new_mae.mean():.0f}.",
    )


def _block(ax: Any, left: float, line: float, width: float, text: str, scored: bool) -> None:
    fill, ink = ("ink", "paper") if scored else ("grid", "muted")
    ax.barh(line, width, 0.8, left, color=COLOURS[fill], edgecolor=COLOURS["paper"], linewidth=1.5)
    ax.text(left + width / 2, line, text, ha="center", va="center", color=COLOURS[ink], size=9)


def _bare(ax: Any, places: list[float], names: list[str]) -> None:
    ax.set(xticks=[], yticks=places, yticklabels=names)
    ax.invert_yaxis()
    ax.grid(False)
    ax.spines[:].set_visible(False)
    ax.tick_params(length=0, labelsize=9.5)
