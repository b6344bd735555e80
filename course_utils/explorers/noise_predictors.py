"""Lesson 05: columns of random numbers raise training R² and ruin test R²."""

from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np

from course_utils import datasets, metrics
from course_utils.charts.panel import Panel, number
from course_utils.charts.scene import Action, Explorer, Reading, Scene, Slider, State, Task

FEATURES = ["gr_liv_area", "total_bsmt_sf", "year_built", "garage_cars"]
TRAINING_ROWS = 50
# With this many, p + 1 = n and the fit passes through every training sale.
MOST_NOISE = TRAINING_ROWS - len(FEATURES) - 1
# A typical shuffle: its scores are close to the medians that the lesson prints.
_FIRST_SEED = 70
_PRICES = (0, 800)
_PREDICTIONS = (-200, 800)
_SCORES = (-1.1, 1.12)
_FLOOR = -1
# The training sales, and the first 150 test sales.
_SHOWN = TRAINING_ROWS + 150


@dataclass(frozen=True)
class Sample:
    """One shuffle of the sales, training rows first."""

    prices: np.ndarray
    # The shown sales' columns, recombined in order to be orthonormal on the training rows.
    basis: np.ndarray
    # Over the test rows: each column's product with every column, and with the prices.
    test_products: np.ndarray
    test_alignment: np.ndarray
    # The training sale of middling price, which the learner can drag.
    dragged: int


@cache
def _sales() -> tuple[np.ndarray, np.ndarray]:
    ames = datasets.columns("ames.csv")
    return np.column_stack([ames[name] for name in FEATURES]), ames["sale_price"] / 1000


@lru_cache(maxsize=2)
def sample(seed: int) -> Sample:
    features, prices = _sales()
    rng = np.random.default_rng(seed)
    rows = rng.permutation(len(prices))
    noise = rng.normal(size=(MOST_NOISE, len(prices)))
    columns = np.column_stack([np.ones(len(prices)), features, *noise])[rows]
    triangle = np.linalg.qr(columns[:TRAINING_ROWS]).R
    middling = np.argsort(prices[rows[:TRAINING_ROWS]], kind="stable")[TRAINING_ROWS // 2]
    basis = np.linalg.solve(triangle.T, columns.T)
    test = basis[:, TRAINING_ROWS:]
    alignment = test @ prices[rows[TRAINING_ROWS:]]
    return Sample(prices[rows], basis[:, :_SHOWN], test @ test.T, alignment, int(middling))


@dataclass(frozen=True)
class Fits:
    """Every least-squares fit to one sample. Entry k uses the first k noise columns."""

    # For the sales that are shown.
    prices: np.ndarray
    predictions: np.ndarray
    training_r2: np.ndarray
    test_r2: np.ndarray


def nested_fits(seed: int, price: float) -> Fits:
    drawn = sample(seed)
    n = TRAINING_ROWS
    real = len(FEATURES)
    y = drawn.prices[:_SHOWN].copy()
    y_test = drawn.prices[n:]
    y[drawn.dragged] = price
    # On an orthonormal basis a new column leaves the earlier weights alone, so one fit gives all.
    weights = drawn.basis[:, :n] @ y[:n]
    predictions = np.cumsum(weights[:, None] * drawn.basis, axis=0)[real:]
    training_mse = np.mean((y[:n] - predictions[:, :n]) ** 2, axis=1)
    # Σ(y − ŷ)² = Σy² − 2Σyŷ + Σŷ², which spares predicting 2,880 sales from each of 46 fits.
    squares = (np.outer(weights, weights) * drawn.test_products).cumsum(0).cumsum(1).diagonal()
    test_ss = y_test @ y_test - 2 * np.cumsum(weights * drawn.test_alignment) + squares
    test_mse = test_ss[real:] / len(y_test)
    return Fits(y, predictions, 1 - training_mse / y[:n].var(), 1 - test_mse / y_test.var())


def draw(noise: int, seed: int, price: float) -> Scene:
    fits = nested_fits(seed, price)
    dragged = sample(seed).dragged
    n = TRAINING_ROWS
    y = fits.prices
    y_hat = fits.predictions[noise]
    return Scene(
        [_curves(fits, noise), _sales_panel(y, y_hat, dragged)],
        [
            Reading("Training R²", fits.training_r2[noise], "r2", digits=3),
            Reading(
                "Adjusted R²",
                lambda: metrics.adjusted_r2(y[:n], y_hat[:n], len(FEATURES) + noise),
                "muted",
                digits=3,
            ),
            Reading("Test R²", fits.test_r2[noise], digits=3),
            Reading(
                "Residual of the sale with a ring",
                price - y_hat[dragged],
                unit="thousand",
                digits=1,
            ),
        ],
        _verdict(fits, noise),
    )


def _curves(fits: Fits, noise: int) -> Panel:
    panel = Panel(
        (-1.5, 57),
        _SCORES,
        "Columns of noise",
        "R²",
        title="Three scores for each fit",
        x_ticks={count: str(count) for count in (0, 15, 30, MOST_NOISE)},
        y_ticks={_FLOOR: "≤ −1", -0.5: "−0.5", 0: "0", 0.5: "0.5", 1: "1"},
    )
    panel.line(noise, _SCORES, "muted", width=1)
    spare_rows = MOST_NOISE - np.arange(MOST_NOISE)
    adjusted = 1 - (1 - fits.training_r2[:-1]) * (TRAINING_ROWS - 1) / spare_rows
    for name, scores, colour in (
        ("training", fits.training_r2, "r2"),
        ("adjusted", adjusted, "muted"),
        ("test", fits.test_r2, "ink"),
    ):
        heights = scores.clip(min=_FLOOR)
        panel.line(np.arange(len(heights)), heights, colour, dashed=name == "adjusted")
        if noise < len(heights):
            panel.points(noise, heights[noise], colour)
        panel.label(MOST_NOISE, heights[-1], name, colour, anchor="start", dx=9)
    return panel


def _sales_panel(y: np.ndarray, y_hat: np.ndarray, dragged: int) -> Panel:
    tested = np.arange(len(y)) >= TRAINING_ROWS
    in_view = y_hat == y_hat.clip(*_PREDICTIONS)
    beyond = f" ({np.sum(~in_view)} out of view)" * (not in_view.all())
    panel = Panel(
        _PRICES,
        _PREDICTIONS,
        "Actual price ($ thousands)",
        "Predicted price ($ thousands)",
        title=f"● training     faint: test{beyond}",
    )
    panel.line(_PRICES, _PRICES, "muted", width=1, dashed=True)
    panel.label(760, 760, "no error", "muted", anchor="end", dx=-16)
    panel.points(y[tested & in_view], y_hat[tested & in_view], "ink", radius=2.5, opacity=0.25)
    panel.points(y[~tested & in_view], y_hat[~tested & in_view], "ink", radius=3)
    panel.handle(
        y[dragged],
        np.clip(y_hat[dragged], *_PREDICTIONS),
        "Price of one training sale",
        "ink",
        moves_x="price",
        step=5,
        within_x=(20, 620),
    )
    return panel


def _verdict(fits: Fits, noise: int) -> str:
    if noise == 0:
        return "The model has its four real features and no noise."
    if noise == MOST_NOISE:
        return "The model chooses 50 numbers to fit 50 sales, so it matches every training price."
    training = number(fits.training_r2[0], 3)
    test = number(fits.test_r2[0], 3)
    return f"Without the noise, training R² was {training} and test R² was {test}."


def _overfitted(noise: int, seed: int, price: float) -> bool:
    if noise < 30:
        return False
    test = nested_fits(seed, price).test_r2
    return bool(test[noise] < test[0])


def _fresh(seed: int) -> State:
    drawn = sample(seed)
    return {"seed": seed, "price": float(drawn.prices[drawn.dragged])}


EXPLORER = Explorer(
    title="What do columns of noise do to R²?",
    alt=(
        "R² against the number of noise columns. Training R² rises from 0.79 to 1, adjusted R² "
        "stays near 0.8 for 30 columns, and test R² falls from 0.70 to below −1.",
        "Predicted against actual price, with no noise. Training and test sales both follow the "
        "diagonal.",
    ),
    state={"noise": 0, **_fresh(_FIRST_SEED)},
    draw=draw,
    controls=[
        Slider("noise", "Columns of noise", 0, MOST_NOISE, 1),
        Action("Another 50 sales", lambda state: _fresh(state["seed"] + 1)),
    ],
    tasks=[
        Task(
            "Add 30 or more columns of noise, until test R² is lower than it was without noise.",
            "The training sales move towards the diagonal, and the test sales move away from it.",
            _overfitted,
            {"noise": 30},
        ),
        Task(
            "Was that chance? Keep 30 or more columns, and press “Another 50 sales” three times.",
            "In almost every sample, the noise raises training R² and lowers test R².",
            lambda noise, seed, price: seed >= _FIRST_SEED + 3 and noise >= 30,
            {"noise": 30, **_fresh(_FIRST_SEED + 3)},
        ),
        Task(
            "With 45 columns, drag the sale that has a ring to an actual price of 500 or more.",
            "Its residual stays at 0. This model fits any training price, even a wrong one.",
            lambda noise, seed, price: noise == MOST_NOISE and price >= 500,
            {"noise": MOST_NOISE, "price": 500.0},
        ),
    ],
)
