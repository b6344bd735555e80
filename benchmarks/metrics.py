"""Each metric against scikit-learn's, and the time that `check` takes."""

import statistics
import time
import timeit
from collections.abc import Callable
from functools import partial

import numpy as np
from sklearn import metrics as peer

from course_utils import bank, check, metrics, use_numbers
from course_utils.marking import formula
from course_utils.student.givens import handed_out

PAIRS: dict[str, tuple[Callable, Callable]] = {
    "mae": (metrics.mae, peer.mean_absolute_error),
    "mse": (metrics.mse, peer.mean_squared_error),
    "rmse": (metrics.rmse, peer.root_mean_squared_error),
    "mape": (metrics.mape, peer.mean_absolute_percentage_error),
    "r2": (metrics.r2, peer.r2_score),
    "median_ae": (metrics.median_ae, peer.median_absolute_error),
    "pinball": (partial(metrics.pinball, quantile=0.8), partial(peer.mean_pinball_loss, alpha=0.8)),
}


def speed_up(ours: Callable, theirs: Callable, rows: int) -> float:
    y, noise = np.random.default_rng(rows).normal(100, 20, (2, rows))
    times = [
        min(timeit.repeat(partial(f, y, y + noise - 100), number=max(1, 200_000 // rows), repeat=9))
        for f in (ours, theirs)
    ]
    return times[1] / times[0]


def check_times() -> dict[str, list[tuple[float, str]]]:
    """The slower of a right answer and an unrecognised one, on numbers not seen before."""
    by_kind: dict[str, list[tuple[float, str]]] = {}
    for name, exercise in bank.exercises().items():
        slowest = 0.0
        for seed, text in enumerate([exercise.posed(0).solution, "np.pi"]):
            use_numbers(seed, save_progress=False)
            code = f"{exercise.setup_code()}\n{exercise.answer_code(text)}"
            values = handed_out(exercise.givens(seed))
            answer = formula.run(code, {"given": lambda _, values=values: values})[name]
            started = time.perf_counter()
            check(name, answer)
            slowest = max(slowest, time.perf_counter() - started)
        by_kind.setdefault(exercise.kind, []).append((1000 * slowest, name))
    return by_kind


def main() -> None:
    sizes = (1000, 1_000_000, 10_000_000)
    print("Times quicker than scikit-learn, at", ", ".join(f"{rows:,}" for rows in sizes), "rows")
    for name, pair in PAIRS.items():
        print(f"  {name:10}", *(f"{speed_up(*pair, rows):6.1f}" for rows in sizes))
    print("check, in ms: the median exercise and the slowest")
    for kind, times in check_times().items():
        print(
            f"  {kind:10} {statistics.median(t for t, _ in times):6.1f} {max(times)[0]:6.1f} {max(times)[1]}"
        )


if __name__ == "__main__":
    main()
