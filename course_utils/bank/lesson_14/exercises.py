"""The three projects on the sheet, each in three parts."""

from typing import Any

from course_utils.bank.lesson_14.bakery import BAKERY
from course_utils.bank.lesson_14.bikes import BIKES
from course_utils.bank.lesson_14.clinic import CLINIC
from course_utils.bank.lesson_14.repair_shop import REPAIR_SHOP
from course_utils.marking.kinds import LeadUp
from course_utils.marking.projects.exercises import estimate, model, verdict

_ESTIMATING: dict[str, Any] = {"section": "Estimate the future score", "explorer": "lucky_split"}
_BUILDING: dict[str, Any] = {"section": "Train for the client's cost", "explorer": "cost_ratio"}
_REPORTING: dict[str, Any] = {"section": "Write the verdict", "explorer": "playground"}

_WHICH_COLUMNS = "For each column, ask whether its value exists when the prediction is made."
_THE_SCORE = (
    "Fit `make_model()` on the training rows, predict the other rows, and calculate the client's "
    "score. If you use `cross_val_score`, name the `scoring`, and remember that it returns "
    "errors with a minus sign."
)
_THE_FUNCTION = (
    "Inside the function, choose the columns that are known in time, fit a model on `past`, and "
    "return its predictions for the same columns of `new`."
)
_VERDICT_HINTS = (
    "Take the score from your estimate, with its unit if it has one. Calculate the baseline's score "
    "in the same way.",
    "For the limit, ask in what way the client's future rows could differ from those in the table.",
)

_FOLDS_IN_TIME = LeadUp(
    problem="""
        A shop forecasts the next 2 days, and has 10 days of data. Which days should train the
        model, and which days should score it?

        The test must copy the real use: train on the past, and score the next 2 days.
        `TimeSeriesSplit` does this several times, each time from a later day. `test_size` is the
        number of rows that each fold scores.
    """,
    code="""
        from sklearn.model_selection import TimeSeriesSplit

        days = np.arange(1, 11)
        for train, test in TimeSeriesSplit(n_splits=3, test_size=2).split(days):
            print("train on", days[train], "and score", days[test])
    """,
    partly_worked=estimate(
        BIKES,
        begun="""
            from sklearn.model_selection import TimeSeriesSplit
            X = mornings[["working_day"]]
            y = mornings["rentals"]
            folds = TimeSeriesSplit(n_splits=12, test_size=7)
        """,
        hints=["Loop over `folds.split(X)`, as the worked example does.", _THE_SCORE],
        **_ESTIMATING,
    ),
)
_A_QUANTILE_MODEL = LeadUp(
    problem="""
        Each unit too low costs 3, and each unit too high costs 1. Which model suits this cost?

        The best prediction is the quantile 3 / (3 + 1) = 0.75. `QuantileRegressor` is a linear model
        that aims at a quantile, and `alpha=0` turns off its regularisation. About a quarter of its
        predictions should be too low.
    """,
    code="""
        from sklearn.linear_model import QuantileRegressor

        rng = np.random.default_rng(0)
        X = rng.uniform(0, 10, size=(400, 1))
        y = 5 * X[:, 0] + rng.normal(0, 4, size=400)  # X[:, 0] is column 0 of X
        model = QuantileRegressor(quantile=0.75, alpha=0).fit(X[:200], y[:200])
        print(f"Too low on {np.mean(model.predict(X[200:]) < y[200:]):.0%} of the test rows")
    """,
    partly_worked=model(
        BIKES,
        begun="""
            from sklearn.linear_model import QuantileRegressor

            features = ["working_day"]
            model = QuantileRegressor(quantile=2 / 3, alpha=0)
        """,
        reminder=f"**The brief, again.** {BIKES.client.brief()}\n\n"
        "The client would train the model again every week, but `check` does not. To get your score, it "
        "gives your function January to September as `past`, and all 92 mornings of October to December "
        "as `new`. So the real cost can differ from an estimate that looks only 7 days ahead.",
        explanation="The model clearly beats the baseline. In this real table, rentals on working "
        "days more than double between January and June, and change much less after that. The "
        "green bar in the picture uses three folds of about six weeks each. Those folds include the "
        "spring, when rentals rose quickly, so their cost is high. Your own folds may cover other "
        "weeks, so your estimate may be higher or lower than the real cost.",
        hints=["Fit the model on `past[features]` and the target.", _THE_FUNCTION],
        **_BUILDING,
    ),
)

EXERCISES = [
    estimate(
        CLINIC,
        begun="model = make_model()  # a new model, ready for model.fit(X, y)",
        hints=[
            _WHICH_COLUMNS,
            "The brief says what will be new to the model. `GroupKFold` keeps all the rows with the "
            "same value of `groups` in one fold.",
            _THE_SCORE,
        ],
        level=2,
        **_ESTIMATING,
    ),
    model(CLINIC, hints=[_THE_FUNCTION, "Try a linear model first."], level=2, **_BUILDING),
    verdict(CLINIC, hints=_VERDICT_HINTS, level=2, **_REPORTING),
    estimate(
        BAKERY,
        hints=[
            f"{_WHICH_COLUMNS} Think of the last day of the forecast.",
            "Train on earlier days and score later days, as far ahead as the bakery forecasts.",
            _THE_SCORE,
        ],
        lead_up=_FOLDS_IN_TIME,
        level=2,
        **_ESTIMATING,
    ),
    model(
        BAKERY,
        hints=[
            _THE_FUNCTION,
            "Calculate the best quantile from the client's two costs. Train for that quantile.",
        ],
        lead_up=_A_QUANTILE_MODEL,
        level=2,
        **_BUILDING,
    ),
    verdict(BAKERY, hints=_VERDICT_HINTS, level=2, **_REPORTING),
    estimate(
        REPAIR_SHOP,
        hints=[
            _WHICH_COLUMNS,
            "Keep the most expensive repairs in the table. The shop must pay for those too.",
            _THE_SCORE,
        ],
        level=2,
        **_ESTIMATING,
    ),
    model(
        REPAIR_SHOP,
        hints=[
            _THE_FUNCTION,
            "A total is right when the predictions aim at the mean. Which losses do that?",
            "`PoissonRegressor` aims at the mean, and never predicts a negative cost. Put a "
            "`StandardScaler` before it, in a pipeline.",
        ],
        level=2,
        **_BUILDING,
    ),
    verdict(REPAIR_SHOP, hints=_VERDICT_HINTS, level=2, **_REPORTING),
]
