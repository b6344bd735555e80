"""Two repairs: steps that learn from the rows that are scored."""

from course_utils.bank.families import after
from course_utils.bank.shared_mistakes import shared
from course_utils.marking.kinds import Case, Draw, Function, LeadUp, Mistake


def _scaling_cases(draw: Draw) -> list[Case]:
    return [
        (draw.uniforms(rows, low, low + 40), draw.uniforms(others, low + 10, low + 70))
        for rows, others, low in ((4, 2, 10), (5, 5, 100), (9, 4, -30), (20, 7, 0))
    ]


def _scaled(centre: str, spread: str) -> str:
    return f"both = np.append(train, test)\n(test - {centre}) / {spread}"


SCALE_TEST_ROWS = Function(
    "scale_test_rows",
    title="Repair: a scaler that sees the test set",
    section="Preparing the data",
    explorer="lucky_split",
    level=2,
    prompt="""
        `train` and `test` hold the values of one feature in the training set and in the test set.
        The function below should scale the test values: subtract a mean, and then divide by a
        standard deviation. But it has data leakage. Fix it.

        `np.concatenate` joins arrays into one longer array. `.std()` gives the standard deviation.
        Keep NumPy's default version of it, which divides by $n$.
    """,
    parameters="train, test",
    example=([2, 6], [8, 3, 10]),
    cases=_scaling_cases,
    from_scratch=False,
    broken="""
        values = np.concatenate([train, test])
        (test - values.mean()) / values.std()
    """,
    solution="(test - train.mean()) / train.std()",
    mistakes=[
        Mistake(
            "fitted_on_all_rows",
            _scaled("both.mean()", "both.std()"),
            "The test rows still help to set the mean and the standard deviation. Learn both "
            "without the test rows.",
            near=False,
        ),
        Mistake(
            "fitted_on_test",
            _scaled("test.mean()", "test.std()"),
            "The test rows now set their own scale. They must get the same scale as the rows that the "
            "model was trained on.",
            near=False,
        ),
        *(
            Mistake(
                "half_mended",
                _scaled("train.mean()", f"{rows}.std()"),
                "The mean is fixed, but the standard deviation still depends on the test rows.",
            )
            for rows in ("both", "test")
        ),
        *(
            Mistake(
                "half_mended",
                _scaled(f"{rows}.mean()", "train.std()"),
                "The standard deviation is fixed, but the mean still depends on the test rows.",
            )
            for rows in ("both", "test")
        ),
        shared(
            "n_minus_one",
            _scaled("train.mean()", "train.std(ddof=1)"),
            "The leakage is gone, but your standard deviation divides by n − 1. Use NumPy's default.",
        ),
        shared(
            "missing_root",
            _scaled("train.mean()", "train.var()"),
            "The leakage is gone, but you divide by the variance. Divide by its square root.",
        ),
        shared("misplaced_brackets", "test - train.mean() / train.std()"),
        Mistake(
            "wrong_rows_returned",
            "(train - train.mean()) / train.std()",
            "These are the scaled training values. The function should return the test values.",
        ),
    ],
    hints=[
        "Which two numbers does a scaler learn, and from which rows does this one learn them?",
        "If one test value changes, the results for the other test values should not change.",
    ],
    explanation="Fit the scaler on the training rows, and only transform the test rows. "
    "A pipeline does the same.",
)


def _noise_cases(draw: Draw) -> list[Case]:
    return [
        ([draw.normals(12, 0, 1, 2) for _ in range(rows)], draw.normals(rows, 50, 10), n_train)
        for rows, n_train in ((12, 7), (15, 8), (20, 12))
    ]


def _holdout(
    select: str = ":n_train", fit: str = ":n_train", score: str = "n_train:", error: str = "abs(e)"
) -> str:
    """The evaluation in plain NumPy, with the rows that each step uses. It is quicker to compare."""
    return f"""
        x = X[:, np.abs(np.corrcoef(X[{select}].T, y[{select}])[-1, :-1]).argmax()]
        e = y[{score}] - np.polyval(np.polyfit(x[{fit}], y[{fit}], 1), x[{score}])
        np.mean({error})
    """


_SCALER_AND_NEIGHBOURS = """\
model = make_pipeline(StandardScaler(), KNeighborsRegressor(2))
X_train = X[:n_train]
y_train = y[:n_train]"""


def _two_feature_cases(draw: Draw) -> list[Case]:
    return [
        (
            [draw.normals(2, 0, 1 + row, 3) for row in range(rows)],
            draw.normals(rows, 50, 10),
            n_train,
        )
        for rows, n_train in ((8, 5), (15, 8), (20, 12))
    ]


_OTHER_PIPELINES = LeadUp(
    problem="""
        A table `X` has five rows and one feature, with a missing value that is written `np.nan`. We
        want to fill it in, fit a line to the first three rows, and get the MAE on the other rows.

        It would be data leakage to fit the imputer on all five rows. So we join the imputer and the
        line in a pipeline, and fit the pipeline on the training rows only. On a table, `X[:3]` is
        the first three rows, and `X[3:]` is the remaining rows.
    """,
    code="""
        from sklearn.impute import SimpleImputer
        from sklearn.linear_model import LinearRegression
        from sklearn.pipeline import make_pipeline

        X = np.array([[1], [np.nan], [3], [8], [9]])
        y = np.array([10, 20, 30, 84, 88])
        model = make_pipeline(SimpleImputer(), LinearRegression())
        model.fit(X[:3], y[:3])  # both steps learn here
        y_hat = model.predict(X[3:])  # neither step learns here
        print(f"test MAE {np.mean(np.abs(y[3:] - y_hat)):.1f}")
    """,
    partly_worked=Function(
        "scaled_neighbours_mae",
        title="Fit a pipeline on the training rows",
        section="Preparing the data",
        explorer="lucky_split",
        prompt="""
            The first `n_train` rows of the table `X` and the array `y` are the training set. The
            remaining rows are the test set. The function below already joins a scaler and a nearest
            neighbours model in a pipeline. Finish it: fit the pipeline without data leakage, and
            return its MAE on the test set.
        """,
        parameters="X, y, n_train",
        example=(
            [[1, 20], [2, 50], [4, 10], [7, 40], [2, 25], [6, 90]],
            [10, 14, 20, 30, 15, 27],
            4,
        ),
        cases=_two_feature_cases,
        imports="""
            from sklearn.neighbors import KNeighborsRegressor
            from sklearn.pipeline import make_pipeline
            from sklearn.preprocessing import StandardScaler
        """,
        from_scratch=False,
        begun=_SCALER_AND_NEIGHBOURS,
        solution=f"""{_SCALER_AND_NEIGHBOURS}
model.fit(X_train, y_train)
y_hat = model.predict(X[n_train:])
np.mean(np.abs(y[n_train:] - y_hat))""",
        mistakes=after(
            _SCALER_AND_NEIGHBOURS,
            [
                Mistake(
                    "fitted_on_all_rows",
                    "np.mean(abs(y[n_train:] - model.fit(X, y).predict(X[n_train:])))",
                    "You fit the pipeline on all the rows, so the test rows leak into it. Give `fit` "
                    "only the training rows.",
                    near=False,
                ),
                Mistake(
                    "scored_on_training",
                    "np.mean(abs(y_train - model.fit(X_train, y_train).predict(X_train)))",
                    "The fitting is right, but you score the training rows. Score the remaining rows.",
                    near=False,
                ),
            ],
        ),
        hints=[
            "Call `model.fit` with the training rows, and then `model.predict` with the test rows.",
            "The test rows are `X[n_train:]` and `y[n_train:]`.",
        ],
        explanation="One call to `fit` trains both steps, so neither step sees the test rows.",
    ),
)

HOLDOUT_MAE = Function(
    "holdout_mae",
    title="Repair: noise that seems to predict",
    section="Preparing the data",
    explorer="lucky_split",
    level=3,
    prompt="""
        The function below selects the one best column of the table `X`. It fits a line to the first
        `n_train` rows, and returns the MAE on the remaining rows. But its scores are too optimistic:
        it seems to predict even from random noise. Find the data leakage and fix it. Keep the same
        split, the same kind of selector and the same kind of model.
    """,
    lead_up=_OTHER_PIPELINES,
    parameters="X, y, n_train",
    example=(
        [[1, 1], [2, 3], [3, 2], [4, 4], [0, 6], [1, 9], [3, 7], [2, 8], [5, 5]],
        [3, 3, 5, 9, 11, 17, 13, 20, 8],
        4,
    ),
    cases=_noise_cases,
    imports="""
        from sklearn.feature_selection import SelectKBest, f_regression
        from sklearn.linear_model import LinearRegression
        from sklearn.pipeline import make_pipeline
    """,
    from_scratch=False,
    broken="""
        selector = SelectKBest(f_regression, k=1)
        selector.fit(X, y)
        kept = selector.transform(X)
        model = LinearRegression()
        model.fit(kept[:n_train], y[:n_train])
        np.mean(np.abs(y[n_train:] - model.predict(kept[n_train:])))
    """,
    solution="""
        model = make_pipeline(SelectKBest(f_regression, k=1), LinearRegression())
        model.fit(X[:n_train], y[:n_train])
        np.mean(np.abs(y[n_train:] - model.predict(X[n_train:])))
    """,
    mistakes=[
        Mistake(
            "fitted_on_all_rows",
            _holdout(select=":"),
            "The test rows still help to choose the column. Check which rows the selector's `fit` sees.",
            near=False,
        ),
        Mistake(
            "fitted_on_all_rows",
            _holdout(select=":", fit=":"),
            "Now both steps learn from every row. A pipeline learns from all the rows that you "
            "give to `fit`, so give it fewer.",
            near=False,
        ),
        Mistake(
            "half_mended",
            _holdout(fit=":"),
            "The selector is fixed, but now the line is fitted to the test rows as well. Both steps must "
            "learn from the same rows.",
            near=False,
        ),
        Mistake(
            "fitted_on_test",
            _holdout(select="n_train:"),
            "Now only the test rows choose the column, which is even worse leakage. Check your slice.",
            near=False,
        ),
        Mistake(
            "fitted_on_test",
            """
            columns = [
                X[rows, np.abs(np.corrcoef(X[rows].T, y[rows])[-1, :-1]).argmax()]
                for rows in (slice(n_train), slice(n_train, None))
            ]
            line = np.polyfit(columns[0], y[:n_train], 1)
            np.mean(np.abs(y[n_train:] - np.polyval(line, columns[1])))
            """,
            "You fit the selector again on the test rows, where it may pick another column. Fit it "
            "once, and use only `transform` on the test rows.",
            near=False,
        ),
        Mistake(
            "selector_dropped",
            """
            model = LinearRegression().fit(X[:n_train], y[:n_train])
            np.mean(np.abs(y[n_train:] - model.predict(X[n_train:])))
            """,
            "The leakage is gone, but you have removed the selector. The model should still use one column.",
            near=False,
        ),
        Mistake(
            "scored_on_training",
            _holdout(score=":n_train"),
            "The fitting is fixed, but you score the training rows. Score the remaining rows.",
            near=False,
        ),
        Mistake(
            "scored_on_training",
            _holdout(score=":"),
            "The fitting is fixed, but you score all the rows. Score only the test rows.",
            near=False,
        ),
        shared("signed_residuals", _holdout(error="e")),
        shared("mse_instead", _holdout(error="e**2")),
    ],
    hints=[
        "There are two calls to `fit`. Which rows does each one see?",
        "Join the two steps with `make_pipeline`, and fit the pipeline once.",
    ],
    explanation="A selector learns from data, so it must be fitted on the training rows only.",
)
