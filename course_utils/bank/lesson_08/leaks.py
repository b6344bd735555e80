"""Two repairs: steps that learn from the rows that are scored."""

from course_utils.bank.shared_mistakes import shared
from course_utils.marking.kinds import Case, Draw, Function, Mistake, Twist, twists


def _scaling_cases(draw: Draw) -> list[Case]:
    return [
        (draw.uniforms(rows, low, low + 40), draw.uniforms(others, low + 10, low + 70))
        for rows, others, low in ((4, 2, 10), (5, 5, 100), (9, 4, -30), (20, 7, 0))
    ]


def _scaled(centre: str, spread: str) -> str:
    return f"both = np.append(train, test)\n(test - {centre}) / {spread}"


_CLIPPED = twists.one_of(
    *(
        Twist(
            f"The model takes no scaled value above {limit}. Cut any larger result to {limit}.",
            finish=f"np.minimum(answer, {limit})",
        )
        for limit in (1, 1.25, 1.5, 1.75)
    )
)

SCALE_TEST_ROWS = Function(
    "scale_test_rows",
    title="Repair: the scaler that peeks",
    section="Preparing the data",
    explorer="lucky_split",
    level=2,
    prompt="""
        `train` and `test` hold one predictor's values in the two sets. This function should
        return the test values scaled for a model: minus a mean, and divided by a standard
        deviation (NumPy's default one, which divides by $n$). It leaks. Mend it.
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
            "The test rows still help to set the mean and the standard deviation.",
            near=False,
        ),
        Mistake(
            "fitted_on_test",
            _scaled("test.mean()", "test.std()"),
            "The test rows now set their own scale, which is not the one that the model learned.",
            near=False,
        ),
        *(
            Mistake(
                "half_mended",
                _scaled("train.mean()", f"{rows}.std()"),
                "The mean is mended, but the standard deviation still depends on the test rows.",
            )
            for rows in ("both", "test")
        ),
        *(
            Mistake(
                "half_mended",
                _scaled(f"{rows}.mean()", "train.std()"),
                "The standard deviation is mended, but the mean still depends on the test rows.",
            )
            for rows in ("both", "test")
        ),
        shared(
            "n_minus_one",
            _scaled("train.mean()", "train.std(ddof=1)"),
            "The leak is gone, but your standard deviation divides by n − 1.",
        ),
        shared(
            "missing_root",
            _scaled("train.mean()", "train.var()"),
            "The leak is gone, but you divide by the variance.",
        ),
        shared("misplaced_brackets", "test - train.mean() / train.std()"),
        Mistake(
            "wrong_rows_returned",
            "(train - train.mean()) / train.std()",
            "These are the training values scaled. The function should return the test values.",
        ),
    ],
    twists=[
        _CLIPPED,
        twists.missing_code("train"),
        twists.trial_rows("train"),
        twists.entered_twice("train"),
        twists.shifted(
            ["test"],
            "`test` was measured by a sensor that reads {0} too high. Correct it first.",
            (2, 3, 4, 5, 6),
        ),
    ],
    hints=[
        "Which two numbers does a scaler learn, and from which rows does this one learn them?",
        "A test row's result should not change when another test row does.",
    ],
    explanation="Fit on the training rows, and only transform the test rows, as a Pipeline would.",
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


_COUNTS = {1: "row", 2: "two rows", 3: "three rows"}
_GAP = twists.one_of(
    *(
        Twist(
            f"Leave a gap: skip the {rows} straight after the training rows, and score the rest.",
            prepare=f"gap = n_train + np.arange({count})\n"
            "X, y = np.delete(X, gap, axis=0), np.delete(y, gap)",
        )
        for count, rows in _COUNTS.items()
    )
)
_UNCHECKED = twists.one_of(
    *(
        Twist(
            f"Leave the last {rows} of `X` and `y` out of the score: nobody has checked that data yet.",
            prepare=f"X, y = X[:-{count}], y[:-{count}]",
        )
        for count, rows in _COUNTS.items()
    )
)
_LEAKING_COLUMN = twists.one_of(
    *(
        Twist(
            f"Column {column} of `X`, counting from 0, is known only after the event. Drop it first.",
            f"X = np.insert(X, {column}, np.round(y / 2), axis=1)",
            f"X = np.delete(X, {column}, axis=1)",
        )
        for column in range(3)
    )
)

HOLDOUT_MAE = Function(
    "holdout_mae",
    title="Repair: the noise that predicts",
    section="Preparing the data",
    explorer="lucky_split",
    level=3,
    prompt="""
        This function keeps the one best column of the table `X`, fits a line to the first
        `n_train` rows, and returns the MAE on the remaining rows. On pure noise its scores are
        suspiciously good. Find the leak and mend it, keeping the same split, selector and
        model.
    """,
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
        kept = SelectKBest(f_regression, k=1).fit(X, y).transform(X)
        model = LinearRegression().fit(kept[:n_train], y[:n_train])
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
            "The column is still chosen with the help of the rows that are scored.",
            near=False,
        ),
        Mistake(
            "fitted_on_all_rows",
            _holdout(select=":", fit=":"),
            "Now both steps learn from every row. A pipeline is honest only about what it is given.",
            near=False,
        ),
        Mistake(
            "half_mended",
            _holdout(fit=":"),
            "The selector is mended, but now the line is fitted to the scored rows as well.",
            near=False,
        ),
        Mistake(
            "fitted_on_test",
            _holdout(select="n_train:"),
            "Now the scored rows alone choose the column, which is a worse leak.",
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
            "The selector is fitted again on the scored rows, and may pick another column there.",
            near=False,
        ),
        Mistake(
            "selector_dropped",
            """
            model = LinearRegression().fit(X[:n_train], y[:n_train])
            np.mean(np.abs(y[n_train:] - model.predict(X[n_train:])))
            """,
            "The leak is gone, and so is the selector. The model should still use one column.",
            near=False,
        ),
        Mistake(
            "scored_on_training",
            _holdout(score=":n_train"),
            "The fitting is mended, but you score the rows that it learned from.",
            near=False,
        ),
        Mistake(
            "scored_on_training",
            _holdout(score=":"),
            "The fitting is mended, but the training rows are scored along with the rest.",
            near=False,
        ),
        shared("signed_residuals", _holdout(error="e")),
        shared("mse_instead", _holdout(error="e**2")),
    ],
    twists=[
        _GAP,
        _UNCHECKED,
        _LEAKING_COLUMN,
        twists.slipped_point("y"),
        twists.scaled(
            ["y"], "`y` holds totals over {0} days. Divide it by {0} first.", (2, 5, 7, 14, 30)
        ),
    ],
    hints=[
        "There are two calls to `fit`. Which rows does each one see?",
        "Chain the two steps with `make_pipeline`, and fit that once.",
    ],
    explanation="Choosing a column is learning, so it may see only the training rows.",
)
