"""An honest evaluation."""

import numpy as np

from course_utils.marking.kinds import (
    Answer,
    Case,
    Choice,
    Construct,
    Draw,
    Function,
    Givens,
    Lesson,
    Mistake,
    Number,
    Option,
    Question,
    Requirement,
    Written,
)

_NEGATED = "An error cannot be negative. What did the `neg_` in the scorer's name do to it?"
_LOWEST_SCORE = "That belongs to the worst model. With a `neg_` scorer, which end is the good one?"

# The rows, and what the model is for.
_JOBS = [
    ("hours of a city's power use", "forecast next month's use"),
    ("days of one shop's sales", "forecast the coming quarter"),
    ("daily readings of one river", "forecast next week's level"),
    ("days of calls to one helpline", "forecast next year's calls"),
    ("scans, ten from each patient", "assess new patients"),
    ("marks, thirty from each school", "predict marks in other schools"),
    ("recordings, twenty of each speaker", "estimate new speakers' ages"),
    ("samples, eight from each farm", "assess farms not yet sampled"),
    ("unrelated people from one survey", "assess others like them"),
    ("separate apples from one harvest", "weigh the rest of that harvest"),
    ("separate diamonds from one auction", "price the others in that auction"),
    ("separate bolts from one batch", "assess the rest of that batch"),
]


def _job(draw: Draw) -> Givens:
    rows, purpose = draw.choice(_JOBS)
    return {"data": f"{draw.integer(1200, 4800, 120)} {rows}", "purpose": purpose}


def _fold_scores(draw: Draw) -> Givens:
    return {"scores": draw.uniforms(5, -48, -18)}


def _prices(draw: Draw) -> Givens:
    training = [*draw.integers(6, 120, 260, 5), draw.integer(500, 800, 10)]
    return {"y_train": draw.shuffled(training), "y_test": draw.integers(5, 140, 380, 5)}


def _four_models(draw: Draw) -> Givens | None:
    validation = draw.shuffled(range(220, 300, 7))[:4]
    test = draw.near(validation, 8, 35)
    best = validation.index(min(validation))
    # Another model is luckier on the test set, and the winner does worse there than it promised.
    if test[best] == min(test) or test[best] < validation[best]:
        return None
    return {"validation": [-v / 10 for v in validation], "test_mae": [v / 10 for v in test]}


def _unequal_folds(draw: Draw) -> Givens:
    scores = draw.shuffled([*draw.integers(2, -9, -3), draw.integer(-25, -15)])
    return {"scores": scores, "sizes": draw.shuffled(range(20, 90, 10))[:3]}


def _days(draw: Draw) -> Givens:
    names = draw.shuffled(range(1, 29))
    sizes = draw.choice([(1, 3, 1, 3, 2, 2), (1, 1, 2, 2, 2, 1, 3), (4, 1, 3, 2, 2)])
    return {"day": np.repeat(sorted(names[: len(sizes)]), draw.shuffled(sizes))}


def _scaling_cases(draw: Draw) -> list[Case]:
    return [
        (draw.uniforms(rows, low, low + 40), draw.uniforms(others, low + 10, low + 70))
        for rows, others, low in ((4, 2, 10), (5, 5, 100), (9, 4, -30), (20, 7, 0))
    ]


def _scaled(name: str, centre: str, spread: str, message: str) -> Mistake:
    return Mistake(name, f"both = np.append(train, test)\n(test - {centre}) / {spread}", message)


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


EXERCISES = [
    Number(
        "mae_from_scores",
        title="Read the scores",
        section="Reading scikit-learn's scores",
        explorer="lucky_split",
        prompt="""
            `cross_val_score` returned `scores` for five folds of equal size, with
            `scoring="neg_mean_absolute_error"`. What MAE should you report for the model?
        """,
        generate=_fold_scores,
        solution="-scores.mean()",
        mistakes=[
            Mistake("negated_scorer", "scores.mean()", _NEGATED),
            Mistake(
                "best_fold_only",
                "-scores.max()",
                "That is the luckiest fold. They are five tries of one model, not five to choose from.",
                near=False,
            ),
            Mistake(
                "best_fold_only", "scores.max()", "That is one fold, and still negated.", False
            ),
            Mistake("worst_fold_only", "-scores.min()", "That is only the unluckiest fold.", False),
            Mistake("sum_for_mean", "-scores.sum()", "That is the total of the five MAEs."),
            Mistake("median_for_mean", "-np.median(scores)", "That is only the middle fold."),
            Mistake(
                "extra_root",
                "np.sqrt(-scores.mean())",
                "You took a square root, but these errors were never squared.",
            ),
            Mistake(
                "pooled_as_rmse",
                "np.sqrt(np.mean(scores**2))",
                "That is how RMSEs are pooled. MAEs have no root to undo.",
            ),
        ],
        hints=["Why are the scores negative?", "The folds are equal, so each counts the same."],
        explanation="Change the sign and average. On equal folds that is also the pooled MAE.",
    ),
    Number(
        "baseline_test_mae",
        title="Score the baseline",
        section="Beside a baseline",
        explorer="lucky_split",
        prompt="""
            `y_train` and `y_test` hold house prices, in thousands. Build the constant baseline that
            suits MAE, as it could be built for real use. What is its MAE on the test set?
        """,
        generate=_prices,
        solution="""
            constant = np.median(y_train)
            np.mean(np.abs(y_test - constant))
        """,
        decimals=1,
        mistakes=[
            Mistake(
                "baseline_from_test",
                "np.mean(np.abs(y_test - np.median(y_test)))",
                "That baseline knows the test prices, which no real one could.",
            ),
            Mistake(
                "baseline_from_test",
                "np.mean(np.abs(y_test - y_test.mean()))",
                "That is the mean of the test prices. Which rows may it learn from, and which constant?",
                near=False,
            ),
            Mistake(
                "baseline_from_all_rows",
                "np.mean(np.abs(y_test - np.median(np.append(y_train, y_test))))",
                "Your constant comes from both sets, so the test prices leak into it.",
            ),
            Mistake(
                "mean_for_median",
                "np.mean(np.abs(y_test - y_train.mean()))",
                "You predicted the training mean. That is the best constant for RMSE.",
            ),
            Mistake(
                "scored_on_training",
                "np.mean(np.abs(y_train - np.median(y_train)))",
                "The constant is right, but you scored it on the rows that it came from.",
            ),
            Mistake(
                "signed_residuals",
                "np.mean(y_test - np.median(y_train))",
                "The residuals kept their signs, so they cancel.",
            ),
            Mistake(
                "rmse_instead",
                "np.sqrt(np.mean((y_test - np.median(y_train)) ** 2))",
                "The constant is right, but that is its RMSE.",
                near=False,
            ),
            Mistake(
                "prediction_for_score",
                "np.median(y_train)",
                "That is what the baseline predicts. How far out is it?",
            ),
        ],
        hints=[
            "Which constant makes MAE smallest, and which rows may it be learned from?",
            "Predict that constant for every test house.",
        ],
        explanation="A baseline is a model: it learns from the training rows and is scored on the test.",
    ),
    Choice(
        "split_for_the_job",
        title="Which split?",
        section="Rows that belong together",
        explorer="lucky_split",
        prompt="""
            `data` describes the rows that you have, and `purpose` says what the model is for. Which
            is the simplest split that imitates that use?
        """,
        generate=_job,
        solution="""
            about_the_future = "forecast" in purpose
            rows_in_groups = " each " in data  # several rows from each patient, school or farm
            "time" if about_the_future else "group" if rows_in_groups else "shuffle"
        """,
        options=[
            Option(
                "shuffle",
                "shuffle the rows into folds",
                "shuffled_related_rows",
                "Each scored row would have close relatives in training. Will it in real use?",
            ),
            Option(
                "group",
                "shuffle, but keep each group of related rows in one fold",
                "split_unlike_use",
                "That imitates meeting new groups. Is that what this model will do?",
            ),
            Option(
                "time",
                "train on the earlier rows and score the later ones",
                "split_unlike_use",
                "That imitates predicting the future. Is that what this model will do?",
            ),
        ],
        hints=[
            "In real use, what will be new about a row: its date, its group, or only the row itself?",
            "The scored rows should be new to the model in that same way.",
        ],
        explanation="The scored rows should be as unfamiliar as the real ones will be.",
    ),
    Number(
        "figure_to_report",
        title="Which figure goes in the report?",
        section="Just one more try",
        explorer="lucky_split",
        level=2,
        prompt="""
            Four models were cross-validated with `scoring="neg_mean_absolute_error"`, and
            `validation` holds their mean scores. A colleague has also run all four on the test set:
            `test_mae` holds their MAEs there, in the same order. Choose a model properly. What MAE
            do you report as the honest estimate of its error on new data?
        """,
        generate=_four_models,
        solution="""
            chosen = validation.argmax()  # the highest score is the lowest error
            test_mae[chosen]
        """,
        decimals=1,
        mistakes=[
            Mistake(
                "chose_on_test",
                "test_mae.min()",
                "You let the test set choose, so its score includes the winner's luck.",
                near=False,
            ),
            Mistake(
                "reported_validation",
                "-validation.max()",
                "That is the right model, but rows that chose a model flatter it.",
            ),
            Mistake(
                "reported_validation",
                "validation.max()",
                "That score is negated, and comes from the rows that made the choice.",
            ),
            Mistake("negated_scorer", "test_mae[validation.argmin()]", _LOWEST_SCORE),
            Mistake("negated_scorer", "-validation.min()", _LOWEST_SCORE, near=False),
            Mistake(
                "averaged_over_models",
                "test_mae.mean()",
                "That is the average of four models, and you will use only one.",
                near=False,
            ),
            Mistake(
                "sets_averaged",
                "(test_mae - validation)[validation.argmax()] / 2",
                "Half of that average comes from the rows that made the choice.",
            ),
        ],
        hints=["Choose as if `test_mae` did not exist.", "Then look up that one model's test MAE."],
        explanation="Validation chooses and the test set reports, even if a rival was luckier there.",
    ),
    Number(
        "pooled_rmse_of_folds",
        title="Pool the folds",
        section="Reading scikit-learn's scores",
        explorer="lucky_split",
        level=2,
        prompt="""
            Three folds, with `sizes` rows in them, gave `scores` under
            `scoring="neg_root_mean_squared_error"`. What is the pooled RMSE: the RMSE of all their
            predictions taken together?
        """,
        generate=_unequal_folds,
        solution="""
            squared_error = np.sum(sizes * scores**2)
            np.sqrt(squared_error / sizes.sum())
        """,
        mistakes=[
            Mistake(
                "averaged_fold_rmse",
                "-scores.mean()",
                "That is the mean of the folds' RMSEs. A mean of roots is not the root of the mean.",
            ),
            Mistake(
                "averaged_fold_rmse",
                "-np.average(scores, weights=sizes)",
                "You allowed for the sizes, but still averaged RMSEs. Only squared errors add up.",
            ),
            Mistake(
                "negated_scorer",
                "-np.sqrt(np.average(scores**2, weights=sizes))",
                _NEGATED,
            ),
            Mistake(
                "negated_scorer",
                "scores.mean()",
                f"{_NEGATED} And averaging RMSEs does not pool them.",
                near=False,
            ),
            Mistake(
                "sizes_ignored",
                "np.sqrt(np.mean(scores**2))",
                "That would be right for equal folds. Here a larger fold holds more of the rows.",
            ),
            Mistake(
                "missing_root",
                "np.average(scores**2, weights=sizes)",
                "That is the pooled MSE, in squared units.",
            ),
            Mistake(
                "rmse_taken_for_mse",
                "np.sqrt(-np.average(scores, weights=sizes))",
                "You treated the scores as MSEs, but their roots have already been taken.",
            ),
            Mistake(
                "divided_by_folds",
                "np.sqrt(np.mean(sizes * scores**2))",
                "You divided the total squared error by the number of folds, not of rows.",
            ),
            Mistake(
                "misplaced_root",
                "np.sqrt(np.sum(sizes * scores**2)) / sizes.sum()",
                "The root is taken before the division by the number of rows.",
            ),
        ],
        hints=[
            "Work back from each fold's RMSE to its total squared error.",
            "Add those totals, and finish as for any RMSE.",
        ],
        explanation="Squared errors add up across folds, and their roots do not.",
    ),
    Construct(
        "folds_by_day",
        title="Deal the folds yourself",
        section="Rows that belong together",
        explorer="lucky_split",
        level=2,
        prompt="""
            `day` gives the day of the month for each of twelve flights. The model will be used on
            days that it has not seen. Give a list of twelve fold numbers, each 0, 1 or 2, one for
            each flight in order. Every fold must hold four flights, and no day may leak from one
            fold into another.
        """,
        generate=_days,
        solution="""
            fold = np.full(12, -1)
            days, counts = np.unique(day, return_counts=True)
            for busiest in days[np.argsort(-counts)]:
                emptiest = np.argmin([np.sum(fold == k) for k in range(3)])
                fold[day == busiest] = emptiest
            fold
        """,
        requirements=[
            Requirement(
                "not_a_fold_number",
                "np.isin(answer, [0, 1, 2]).all()",
                "The folds are numbered 0, 1 and 2.",
                counterexample="day + 2",
            ),
            Requirement(
                "group_split",
                "not ((day == day[:, None]) & (answer != answer[:, None])).any()",
                "Day {day[((day == day[:, None]) & (answer != answer[:, None])).any(axis=1)][0]} is "
                "in more than one fold, so the model would train on a day that it is scored on.",
                counterexample="np.arange(12) // 4",
            ),
            Requirement(
                "unequal_folds",
                "(np.bincount(answer.astype(int), minlength=3) == 4).all()",
                "The days are whole, but your folds hold "
                "{np.bincount(answer.astype(int), minlength=3).tolist()} flights.",
                counterexample="day % 3",
            ),
        ],
        hints=[
            "Count the flights on each day. You are dealing out days, not flights.",
            "Place the busiest days first, and fill up with the quiet ones.",
        ],
        explanation="This is what `GroupKFold` does: it deals out whole groups.",
    ),
    Function(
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
            _scaled(
                "fitted_on_all_rows",
                "both.mean()",
                "both.std()",
                "The test rows still help to set the mean and the standard deviation.",
            ),
            _scaled(
                "fitted_on_test",
                "test.mean()",
                "test.std()",
                "The test rows now set their own scale, which is not the one that the model learned.",
            ),
            *(
                _scaled(
                    "half_mended",
                    "train.mean()",
                    f"{rows}.std()",
                    "The mean is mended, but the standard deviation still depends on the test rows.",
                )
                for rows in ("both", "test")
            ),
            *(
                _scaled(
                    "half_mended",
                    f"{rows}.mean()",
                    "train.std()",
                    "The standard deviation is mended, but the mean still depends on the test rows.",
                )
                for rows in ("both", "test")
            ),
            _scaled(
                "n_minus_one",
                "train.mean()",
                "train.std(ddof=1)",
                "The leak is gone, but your standard deviation divides by n − 1.",
            ),
            _scaled(
                "missing_root",
                "train.mean()",
                "train.var()",
                "The leak is gone, but you divide by the variance.",
            ),
            Mistake(
                "misplaced_brackets",
                "test - train.mean() / train.std()",
                "Only the mean is divided. Division happens before subtraction.",
            ),
            Mistake(
                "wrong_rows_returned",
                "(train - train.mean()) / train.std()",
                "These are the training values scaled. The function should return the test values.",
            ),
        ],
        hints=[
            "Which two numbers does a scaler learn, and from which rows does this one learn them?",
            "A test row's result should not change when another test row does.",
        ],
        explanation="Fit on the training rows, and only transform the test rows, as a Pipeline would.",
    ),
    Function(
        "holdout_mae",
        title="Repair: the noise that predicts",
        section="Preparing the data",
        explorer="lucky_split",
        level=3,
        prompt="""
            This function keeps the one best column of the table `X`, fits a line to the first
            `n_train` rows, and returns the MAE on the remaining rows. On pure noise its scores are
            suspiciously good. Find the leak and mend it, keeping the same split, selector and model.
        """,
        parameters="X, y, n_train",
        example=(
            [[1, 1], [2, 3], [3, 2], [4, 4], [0, 6], [1, 9], [3, 7]],
            [3, 3, 5, 9, 11, 17, 13],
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
            ),
            Mistake(
                "scored_on_training",
                _holdout(score=":"),
                "The fitting is mended, but the training rows are scored along with the rest.",
            ),
            Mistake(
                "signed_residuals",
                _holdout(error="e"),
                "The leak is mended, but the residuals keep their signs and cancel.",
            ),
            Mistake(
                "mse_instead",
                _holdout(error="e**2"),
                "The leak is mended, but this is MSE.",
                near=False,
            ),
        ],
        hints=[
            "There are two calls to `fit`. Which rows does each one see?",
            "Chain the two steps with `make_pipeline`, and fit that once.",
        ],
        explanation="Choosing a column is learning, so it may see only the training rows.",
    ),
    Written(
        "review_an_evaluation",
        title="Review a colleague's result",
        section="Predicting the future",
        explorer="lucky_split",
        level=3,
        prompt="""
            A colleague writes: "The model will forecast next month's daily sales. I took three
            years of days, filled the gaps and picked the 15 best predictors, then shuffled and split
            80/20. I tried 60 models on the 20%, and the best has an MAE of 41 units. That's
            excellent, so let's use it."

            Name four faults in this evaluation, and say how you would mend each.
        """,
        solution="""
            The days were shuffled, so the model filled in gaps instead of forecasting: train on the
            earlier months and score on the later ones. The imputer and the selector saw the test
            rows: split first, and put both in a Pipeline. The test set chose among 60 models, so 41
            is flattering: choose on validation months and use the test months once. Nothing shows
            that 41 is good: score a baseline, such as the training median, on the same rows.
        """,
        rubric=[
            "Replaces the shuffle with a split in time order.",
            "Fits the imputer and the selector on training rows only, as in a Pipeline.",
            "Chooses among the models on validation data, and uses the test set once.",
            "Asks for a baseline, learned from the training rows and scored on the same test rows.",
        ],
        hints=[
            "Go through the steps in order. At each, what has seen the 20%?",
            "Does the split imitate the use? And excellent compared with what?",
        ],
        explanation="Three of the faults make 41 look better than it is. The fourth leaves it unjudged.",
    ),
]

QUESTIONS = [
    Question(
        "guess_another_shuffle",
        "Keep the data and the model, and change only `random_state`. Over many shuffles, how far "
        "apart will the best and the worst R² be?",
        [
            Answer("About 0.01", "586 houses sounds like plenty. See what a few of them can do."),
            Answer("About 0.05", "That is nearer, and still too trusting. Shuffle it below."),
            Answer("Over 0.15", "That is more than many a real improvement brings.", right=True),
        ],
        guess=True,
    ),
    Question(
        "guess_best_of_many",
        "What will the winner's MAE be on those 50 houses, and then on fresh ones?",
        [
            Answer("About 20, then about 20", "Each is 20 on average, but we keep the luckiest."),
            Answer("About 15, then about 20", "Its lead is luck, which does not last.", right=True),
            Answer("About 15, then about 15", "That would need it to be better than the others."),
            Answer(
                "About 15, then about 25", "Good luck is not paid back. It just fails to recur."
            ),
        ],
        guess=True,
    ),
    Question(
        "guess_selected_noise",
        "What R² will cross-validation report for these 20 columns of noise?",
        [
            Answer("About 0.5", "It will, from noise alone. Run it, and look for the cause.", True),
            Answer(
                "About 0", "An honest score would be 0 or less. Run it, and see what comes out."
            ),
            Answer("Below 0", "That is what this model deserves. Run it, and see what it gets."),
        ],
        guess=True,
    ),
    Question(
        "safe_before_the_split",
        "Which of these is safe to do to the whole table, before it is split?",
        [
            Answer(
                "Fill the gaps in each column with that column's median",
                "The median is learned from all the rows, held-out ones included. The leak is small, "
                "but a pipeline avoids it for nothing.",
            ),
            Answer(
                "Add a column with the mean sale price of each neighbourhood",
                "Each held-out house's own price would be part of one of its predictors.",
            ),
            Answer(
                "Drop the sales that a first model misses by most",
                "That removes the hard cases from the test set, and they will turn up in real use.",
            ),
            Answer(
                "Convert every area from square feet to square metres",
                "It learns nothing from the data: each row's result depends on that row alone.",
                right=True,
            ),
        ],
    ),
    Question(
        "guess_forecast_in_time_order",
        "Now train on January to October, which is slightly more rows than a shuffled round had, and "
        "score the same November and December hours. What happens to RMSE?",
        [
            Answer(
                "It falls a little", "More rows do help, but it matters more which rows they are."
            ),
            Answer(
                "It stays about the same", "The scored rows are the same. What has the model lost?"
            ),
            Answer("It rises by nearly half", "The model has never seen these weeks.", right=True),
        ],
        guess=True,
    ),
    Question(
        "split_for_new_patients",
        "You have 20 scans from each of 100 patients. The model will estimate bone density for new "
        "patients. Which evaluation can you trust?",
        [
            Answer(
                "Shuffled folds, with every step in a Pipeline",
                "A pipeline keeps each step to the training rows, but those rows would include other "
                "scans of the same patient.",
            ),
            Answer(
                "Folds that keep each patient's scans together",
                "Every scored patient is then a stranger to the model, as in real use.",
                right=True,
            ),
            Answer(
                "Train on each patient's early scans, and score the later ones",
                "That would suit following up known patients. It says little about new ones.",
            ),
        ],
    ),
]

LESSON = Lesson(
    stem="08_honest_evaluation",
    title="An honest evaluation",
    exercises=EXERCISES,
    questions=QUESTIONS,
)
