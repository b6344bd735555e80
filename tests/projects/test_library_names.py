"""The tables of objectives and metrics, against the libraries themselves."""

import re

import numpy as np
import pytest
from scipy.optimize import minimize_scalar
from sklearn import ensemble, linear_model
from sklearn import metrics as sklearn_metrics

from course_utils import metrics
from tools.build import ROOT

pytestmark = pytest.mark.slow

LESSON = ROOT / "lessons" / "14_on_the_job.md"
GUIDE = ROOT / "docs" / "guide.md"
DELTA = 2
QUANTILE = 0.8
POWER = 1.5
PARAMETERS = {"Huber": DELTA, "Quantile": QUANTILE, "Tweedie": POWER}
# Two kinds of row, so that every model can fit the best constant for each.
X = np.repeat([[0.0], [1.0]], 501, axis=0)
Y = np.random.default_rng(0).lognormal(1 + X[:, 0] / 2, 0.8)
FIRST = Y[:501]


def pseudo_huber(y, predicted):
    return np.mean(DELTA**2 * (np.sqrt(1 + ((y - predicted) / DELTA) ** 2) - 1))


def huber(y, predicted, delta=DELTA):
    return metrics.huber(y, np.broadcast_to(predicted, y.shape), delta)


def best_constant(loss, huber_loss=huber):
    if loss == "Huber":
        return minimize_scalar(lambda c: huber_loss(FIRST, c)).x
    centres = {"Absolute": np.median(FIRST), "Quantile": np.quantile(FIRST, QUANTILE)}
    return centres.get(loss, FIRST.mean())


def table(page, corner):
    """The lines of the table of libraries with this first heading."""
    text = page.read_text(encoding="utf-8")
    return re.search(rf"^\| {corner} \|.*XGBoost.*\n(\|.*\n)+", text, re.M)[0].splitlines()


def column(corner, library):
    """For each row of the lesson's table: a name, and any parameter's name."""
    header, _, *rows = (line.strip("| ").split(" | ") for line in table(LESSON, corner))
    place = next(place for place, heading in enumerate(header) if library in heading)
    assert len(rows) == 6
    return {row[0]: re.findall(r"`(.+?)`", row[place]) for row in rows}


def objectives(library):
    for loss, (name, *parameter) in column("Objective", library).items():
        yield loss, name, dict.fromkeys(parameter, PARAMETERS.get(loss))


def assert_scores_as_named(loss, reported, predictions, huber_loss=huber):
    """`reported` and `predictions` hold two models each."""
    if loss in ("Poisson", "Tweedie"):
        power = POWER if loss == "Tweedie" else 1
        deviances = [sklearn_metrics.mean_tweedie_deviance(Y, p, power=power) for p in predictions]
        assert np.diff(reported) == pytest.approx(np.diff(deviances) / 2, rel=1e-2)
        assert reported[0] != pytest.approx(deviances[0], rel=0.01)
        return
    formula = {
        "Squared": metrics.rmse,
        "Absolute": metrics.mae,
        "Huber": huber_loss,
        "Quantile": lambda y, p: metrics.pinball(y, p, QUANTILE),
    }[loss]
    assert reported == pytest.approx([formula(Y, p) for p in predictions], rel=1e-4)


@pytest.mark.parametrize("corner", ["Objective", "Metric"])
def test_the_guide_has_the_lessons_table(corner):
    assert table(GUIDE, corner) == table(LESSON, corner)


def test_scikit_learn():
    for loss, name, parameters in objectives("scikit-learn"):
        if name.islower():
            model = ensemble.HistGradientBoostingRegressor(loss=name, **parameters).fit(X, Y)
        else:
            model = getattr(linear_model, name)(alpha=0, **parameters).fit(X, Y)
        expected = best_constant(loss, lambda y, c, m=model: huber(y, c, m.epsilon * m.scale_))
        assert model.predict(X[:1])[0] == pytest.approx(expected, rel=0.01), name
    predicted = Y[::-1]
    names = column("Metric", "scikit-learn")

    def score(row, **parameters):
        return getattr(sklearn_metrics, names[row][0])(Y, predicted, **parameters)

    assert score("RMSE") == pytest.approx(metrics.rmse(Y, predicted))
    assert score("MAE") == pytest.approx(metrics.mae(Y, predicted))
    assert score("Quantile", alpha=0.8) == pytest.approx(metrics.pinball(Y, predicted, 0.8))
    assert score("Poisson") == pytest.approx(metrics.poisson_deviance(Y, predicted))
    assert score("Tweedie", power=1) == pytest.approx(score("Poisson"))
    assert score("Tweedie", power=0) == pytest.approx(metrics.mse(Y, predicted))
    assert not names["Huber"]
    assert not [name for name in dir(sklearn_metrics) if "huber" in name]


def test_xgboost():
    import xgboost

    data = xgboost.DMatrix(X, Y, nthread=1)
    names = column("Metric", "XGBoost").values()
    for (loss, name, parameters), (metric,) in zip(objectives("XGBoost"), names, strict=True):
        history = {}
        chosen = {"objective": name, "eval_metric": metric, "nthread": 1, **parameters}
        model = xgboost.train(
            chosen, data, 100, evals=[(data, "rows")], evals_result=history, verbose_eval=False
        )
        predictions = [model.predict(data, iteration_range=(0, trees)) for trees in (1, 100)]
        assert predictions[1][0] == pytest.approx(best_constant(loss, pseudo_huber), rel=0.01), name
        scores = history["rows"][metric]
        assert_scores_as_named(loss, [scores[0], scores[-1]], predictions, pseudo_huber)


def test_xgboosts_metric_does_not_change_what_it_learns():
    from xgboost import XGBRegressor

    models = [XGBRegressor(eval_metric=metric, n_jobs=1).fit(X, Y) for metric in ("rmse", "mae")]
    assert np.array_equal(*(model.predict(X) for model in models))


def test_lightgbm():
    import lightgbm

    names = column("Metric", "LightGBM").values()
    for (loss, name, parameters), (metric,) in zip(objectives("LightGBM"), names, strict=True):
        history = {}
        data = lightgbm.Dataset(X, Y)
        chosen = {
            "objective": name,
            "metric": metric,
            "num_threads": 1,
            "verbose": -1,
            **parameters,
        }
        model = lightgbm.train(
            chosen, data, 300, [data], callbacks=[lightgbm.record_evaluation(history)]
        )
        predictions = [model.predict(X, num_iteration=trees) for trees in (1, 300)]
        assert predictions[1][0] == pytest.approx(best_constant(loss), rel=0.01), name
        scores = history["training"][metric]
        assert_scores_as_named(loss, [scores[0], scores[-1]], predictions)
