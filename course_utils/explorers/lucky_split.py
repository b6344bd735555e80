"""Lesson 08: one model on one data set scores differently with every shuffle."""

import math
from functools import cache

import numpy as np

from course_utils import datasets, metrics
from course_utils.charts.panel import Panel, number
from course_utils.charts.scene import Action, Explorer, Reading, Scene, Slider, Task

SHUFFLES = 200
FEATURES = ["gr_liv_area", "total_bsmt_sf", "year_built", "garage_cars"]
# The three extreme sales of very large houses, whose prices can be dragged.
ODD = np.array([1498, 2180, 2181])

_AMES = datasets.columns("ames.csv")
_AREA = _AMES["gr_liv_area"]
_X = np.column_stack([_AMES[name] for name in FEATURES])
_ORDINARY = ~np.isin(np.arange(len(_X)), ODD)
# Each row is 1, the scaled features, and the price in thousands of dollars.
_TABLE = np.column_stack(
    [np.ones(len(_X)), (_X - _X.mean(axis=0)) / _X.std(axis=0), _AMES["sale_price"] / 1000]
)
# Shuffle k is the one that scikit-learn's train_test_split makes with random_state=k.
_ORDERS = np.array([np.random.RandomState(k).permutation(len(_X)) for k in range(SHUFFLES)])
_ODD_PLACES = np.column_stack([(row == _ORDERS).argmax(axis=1) for row in ODD])
_USUAL_PERCENT = 20
_PRICE_STEP = 10
_BINS = np.linspace(0, 1, 51)


def draw(prices: np.ndarray, percent: float, shuffle: float) -> Scene:
    table = _TABLE.copy()
    k = int(shuffle)
    size = _test_size(round(percent))
    table[ODD, -1] = prices
    tested = size > _ODD_PLACES
    weights, scores = _fit_every_shuffle(table, round(percent), tested)
    rows = _ORDERS[k, :size]
    y = table[rows, -1]
    y_hat = table[rows, :-1] @ weights[k]
    r2 = metrics.r2(y, y_hat)
    # Rounded first, so that the range is the difference of the two numbers shown.
    low, high = np.percentile(scores, [5, 95]).round(2)
    return Scene(
        [_houses(rows, prices, tested[k]), _scores(scores, r2)],
        [
            Reading("Test R²", r2, "r2"),
            Reading("Test MAE", metrics.mae(y, y_hat), "mae", unit="thousand dollars", digits=1),
            Reading("Range of R², middle 90% of shuffles", high - low, "r2"),
        ],
        f"Shuffle number {k} has {size:,} test houses, with {tested[k].sum()} of the 3 extreme "
        f"sales. Nine shuffles in ten give an R² between {number(low, 2)} and {number(high, 2)}.",
    )


def _test_size(percent: int) -> int:
    return math.ceil(len(_TABLE) * percent / 100)


@cache
def _ordinary_products(percent: int) -> np.ndarray:
    """For each shuffle, the sums of products of the columns over its undraggable test houses."""
    if percent == 0:
        return np.zeros((SHUFFLES, _TABLE.shape[1], _TABLE.shape[1]))
    rows = _ORDERS[:, _test_size(percent - 1) : _test_size(percent)]
    block = _TABLE[rows] * _ORDINARY[rows, None]
    return _ordinary_products(percent - 1) + block.mT @ block


def _fit_every_shuffle(
    table: np.ndarray, percent: int, tested: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Each shuffle's least-squares weights and test R².

    Both depend on the rows only through sums of products, so 200 refits fit into one move.
    """
    odd = table[ODD] * tested[..., None]
    test = _ordinary_products(percent) + odd.mT @ odd
    train = table.T @ table - test
    weights = np.linalg.solve(train[:, :-1, :-1], train[:, :-1, -1:])[..., 0]
    to_residual = np.column_stack([-weights, np.ones(SHUFFLES)])
    ss_res = np.einsum("ki,kij,kj->k", to_residual, test, to_residual)
    ss_tot = test[:, -1, -1] - test[:, 0, -1] ** 2 / test[:, 0, 0]
    return weights, 1 - ss_res / ss_tot


def _houses(rows: np.ndarray, prices: np.ndarray, tested: np.ndarray) -> Panel:
    panel = Panel(
        (0, 6200),
        (0, 800),
        "Living area, square feet",
        "Price, thousands of dollars",
        title="Test houses. Extreme sales: ◇ test  ○ train",
    )
    ordinary = rows[_ORDINARY[rows]]
    panel.backdrop(_AREA[ordinary].tolist(), _TABLE[ordinary, -1].tolist(), "ink")
    for sale, area in enumerate(_AREA[ODD]):
        panel.handle(
            area,
            prices[sale],
            f"Price of the house of {area:,.0f} square feet",
            "r2" if tested[sale] else "muted",
            moves_y=("prices", sale),
            step=_PRICE_STEP,
            within_y=(50, 750),
            shape="diamond" if tested[sale] else "circle",
        )
    return panel


def _scores(scores: np.ndarray, r2: float) -> Panel:
    counts = np.histogram(scores.clip(0, 1), _BINS)[0]
    # The top of the panel is kept clear of the bars, for the label.
    top = 40 * math.ceil(counts.max() / 35)
    panel = Panel(
        (-0.02, 1),
        (0, top),
        "Test R²",
        "Shuffles",
        title=f"The score from each of {SHUFFLES} shuffles",
        x_ticks={0: "≤ 0", 0.2: "0.2", 0.4: "0.4", 0.6: "0.6", 0.8: "0.8", 1: "1"},
    )
    used = counts > 0
    panel.boxes(_BINS[:-1][used], 0, _BINS[1:][used], counts[used], "r2")
    panel.line(max(r2, 0), [0, 0.91 * top], "ink", width=1.5, dashed=True)
    panel.label(max(r2, 0), top, "this shuffle", dy=9)
    return panel


def _only_shuffled_out(prices: np.ndarray, percent: float, shuffle: float) -> bool:
    # Touching a handle rounds its price to the nearest step, which is not a move.
    unmoved = np.allclose(prices, _TABLE[ODD, -1], atol=_PRICE_STEP / 2)
    as_at_first = unmoved and percent == _USUAL_PERCENT
    return as_at_first and _ODD_PLACES[int(shuffle)].min() >= _test_size(_USUAL_PERCENT)


EXPLORER = Explorer(
    title="How much of a score is chance?",
    alt=(
        "Price against living area for 586 test houses, and three very large houses sold cheaply.",
        "A histogram of test R² over 200 shuffles. Nine in ten lie between 0.61 and 0.78.",
    ),
    state={"prices": _TABLE[ODD, -1], "percent": float(_USUAL_PERCENT), "shuffle": 0.0},
    draw=draw,
    controls=(
        Action("Shuffle again", lambda state: {"shuffle": (state["shuffle"] + 1) % SHUFFLES}),
        Slider("percent", "Test size, %", 2, 50, 1),
    ),
    tasks=(
        Task(
            "Press Reset, then press “Shuffle again” until no extreme sale is in the test set.",
            "Only the split has changed. The first test set held two extreme sales, and its R² was 0.68.",
            _only_shuffled_out,
            {"shuffle": 1.0},
        ),
        Task(
            "Set the test size to 5% or less.",
            "The histogram is wider. With fewer test houses, the score depends more on chance.",
            lambda percent, **_: percent <= 5,
            {"percent": 3.0},
        ),
        Task(
            "With a test size of 15% to 25%, drag all three extreme sales to 450 thousand or more.",
            "The range of R² shrinks by half or more, although only 3 of the 2,930 prices have changed.",
            lambda prices, percent, **_: prices.min() >= 450 and 15 <= percent <= 25,
            {"prices": np.full(3, 600.0)},
        ),
    ),
)
