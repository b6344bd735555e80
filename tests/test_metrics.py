import subprocess
import sys
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import special
from sklearn import metrics as peer

from course_utils import metrics
from course_utils.metrics import UndefinedMetricError

VALUES = st.floats(-1e6, 1e6).map(lambda value: round(value, 3))
PAIRS = st.lists(st.tuples(VALUES, VALUES), min_size=1, max_size=40).map(
    lambda rows: np.array(rows).T
)
EVERY_METRIC = [
    *(
        getattr(metrics, name)
        for name in ("residuals", "mae", "mse", "rmse", "mape", "r2", "median_ae", "wape")
    ),
    lambda y, p: metrics.adjusted_r2(y, p, 1),
    lambda y, p: metrics.huber(y, p, 1),
    lambda y, p: metrics.pinball(y, p, 0.8),
]


@given(PAIRS, st.floats(0, 1), st.floats(0.01, 1e6))
def test_they_agree_with_scikit_learn_and_scipy(pair, quantile, delta):
    y, p = pair
    assert metrics.mae(y, p) == pytest.approx(peer.mean_absolute_error(y, p))
    assert metrics.mse(y, p) == pytest.approx(peer.mean_squared_error(y, p))
    assert metrics.rmse(y, p) == pytest.approx(peer.root_mean_squared_error(y, p))
    assert metrics.median_ae(y, p) == pytest.approx(peer.median_absolute_error(y, p))
    assert metrics.pinball(y, p, quantile) == pytest.approx(
        peer.mean_pinball_loss(y, p, alpha=quantile)
    )
    assert metrics.huber(y, p, delta) == pytest.approx(special.huber(delta, y - p).mean())


@given(st.lists(st.tuples(VALUES.map(lambda v: v or 1.5), VALUES), min_size=4, max_size=40))
def test_the_ratios_agree_where_they_are_defined(rows):
    y, p = np.array([*rows, (2e6, 0)]).T
    percentage = peer.mean_absolute_percentage_error
    assert metrics.mape(y, p) == pytest.approx(100 * percentage(y, p))
    assert metrics.wape(y, p) == pytest.approx(100 * percentage(y, p, sample_weight=np.abs(y)))
    assert metrics.r2(y, p) == pytest.approx(peer.r2_score(y, p), abs=1e-9)
    unexplained = (peer.mean_squared_error(y, p) * len(y) / (len(y) - 3)) / y.var(ddof=1)
    assert metrics.adjusted_r2(y, p, 2) == pytest.approx(1 - unexplained, abs=1e-9)


@given(PAIRS)
def test_the_metrics_for_counts_agree_with_scikit_learn(pair):
    y, p = np.abs(pair[0]).round(), np.abs(pair[1]) + 0.5
    deviance = peer.mean_poisson_deviance(y, p)
    assert metrics.poisson_deviance(y, p) == pytest.approx(deviance, abs=1e-6)
    assert metrics.rmsle(y, p) == pytest.approx(peer.root_mean_squared_log_error(y, p))


@given(PAIRS, st.floats(0, 1e6), st.floats(0.05, 0.99))
def test_the_interval_score_is_two_pinball_losses(pair, width, level):
    y, low = pair
    tail, high = (1 - level) / 2, low + width
    ends = peer.mean_pinball_loss(y, low, alpha=tail) + peer.mean_pinball_loss(
        y, high, alpha=1 - tail
    )
    assert metrics.interval_score(y, low, high, level) == pytest.approx(ends / tail, abs=1e-6)
    inside = [a <= value <= b for value, a, b in zip(y, low, high, strict=True)]
    assert metrics.coverage(y, low, high) == pytest.approx(np.mean(inside))


def test_mase_is_scaled_by_the_naive_forecast_in_training():
    past = [10, 20, 14, 22]
    assert metrics.mase([16, 26], [10, 20], past) == pytest.approx(6 / 8)
    assert metrics.mase([16, 26], [10, 20], past, season=2) == pytest.approx(6 / 3)


@pytest.mark.parametrize(
    ("call", "reason"),
    [
        (lambda: metrics.mase([1], [2], [5, 5, 5]), "has no errors"),
        (lambda: metrics.mase([1], [2], [5, 6], season=2), "more than 2 training rows"),
        (lambda: metrics.poisson_deviance([1, 2], [1, 0]), "zero or negative in row 1"),
        (lambda: metrics.rmsle([1], [-1]), "−1 or less"),
        (lambda: metrics.coverage([1], [2], [0]), "lower is above upper"),
        (lambda: metrics.interval_score([1], [0], [2], 90), "such as 0.9"),
    ],
)
def test_bands_counts_and_forecasts_say_why_they_cannot_be_scored(call, reason):
    with pytest.raises(ValueError, match=reason):
        call()


@given(PAIRS)
def test_rmse_lies_between_mae_and_root_n_times_mae(pair):
    mae, rmse = metrics.mae(*pair), metrics.rmse(*pair)
    assert mae * (1 - 1e-12) <= rmse <= len(pair[0]) ** 0.5 * mae * (1 + 1e-12)


@given(st.floats(-1e100, 1e100), st.integers(1, 5000))
def test_r2_of_any_constant_is_undefined(value, rows):
    with pytest.raises(UndefinedMetricError, match=r"constant|one row"):
        metrics.r2([value] * rows, np.arange(rows))


def test_r2_of_a_small_spread_on_a_large_level_is_defined():
    y = 1e12 + np.array([0, 1, 2])
    assert metrics.r2(y, y + 1) == -0.5


@pytest.mark.parametrize(
    ("compute", "reason"),
    [
        (lambda: metrics.r2([0.1] * 3, [0.2] * 3), "constant"),
        (lambda: metrics.adjusted_r2([1, 2, 3], [1, 2, 4], 2), r"more than p \+ 1 = 3 rows"),
        (lambda: metrics.mape([10, 0, 20], [1, 2, 3]), "zero in row 1"),
        (lambda: metrics.wape([0, 0], [1, 2]), "every actual value is zero"),
    ],
)
def test_an_undefined_metric_says_why(compute, reason):
    with pytest.raises(UndefinedMetricError, match=reason):
        compute()


@pytest.mark.parametrize(
    ("y", "p", "expected"),
    [
        (np.uint8([10, 200]), np.uint8([42, 40]), 13_312),
        (np.float16([900, 200]), np.float16([620, 210]), 39_250),
        (np.array([1, 2, 3]), np.array([[1], [2], [3]]), 0),
        (pd.Series([1, 2], index=[5, 6]), pd.Series([1, 4], index=[0, 1]), 2),
        (pd.Series([1, 2], dtype="Int64"), pd.DataFrame({"p": [1, 4]}), 2),
        ([Decimal("1.5"), True], range(2), 1.125),
    ],
)
def test_awkward_but_valid_input(y, p, expected):
    assert metrics.mse(y, p) == expected


@pytest.mark.parametrize("metric", EVERY_METRIC)
@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        ([1, np.nan, 3], "y_pred has a missing value .* row 1"),
        ([1, 2, None], "missing value .* row 2"),
        (pd.Series([1, None, 3], dtype="Int64"), "missing value .* row 1"),
        (np.ma.array([1, 2, 3], mask=[0, 1, 0]), "missing value .* row 1"),
        ([1, 2, -np.inf], "infinite value in row 2"),
        ([1, "two", 3], r"text \('two'\) in row 1"),
        ([1, 2j, 3], "not a real number"),
        ([1, 2, 1e200], "too large"),
        ([], "no rows"),
        ([1, 2], "3 rows and y_pred has 2"),
        ([[1, 2], [3, 4], [5, 6]], r"shape \(3, 2\)"),
        ([[1], [2, 3], [4]], "different lengths"),
        (2, "one column"),
        (pd.date_range("2020", periods=3), "dates"),
        (pd.Series([3, 2, 1], index=[2, 1, 0]), "different order"),
    ],
)
def test_bad_input_is_named(metric, bad, cause):
    with pytest.raises(ValueError, match=cause) as raised:
        metric(pd.Series([1, 2, 3]), bad)
    assert not isinstance(raised.value, UndefinedMetricError)


@pytest.mark.parametrize(
    ("metric", "value"),
    [
        (metrics.huber, 0),
        (metrics.pinball, 80),
        (metrics.adjusted_r2, -1),
        (metrics.adjusted_r2, 0.5),
    ],
)
def test_a_bad_parameter_is_refused(metric, value):
    with pytest.raises(ValueError, match="must be"):
        metric([1, 2, 3, 4], [1, 2, 3, 5], value)


def test_importing_and_checking_load_no_heavy_library():
    code = (
        "import sys; from course_utils import metrics, check, hint, solution, ask, explore\n"
        "check('mae', lambda y, p: 0)\n"
        "print(list({'sklearn', 'pandas', 'sympy', 'scipy', 'matplotlib'} & sys.modules.keys()))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"
