"""A review, in words, of a colleague's evaluation."""

from course_utils.marking.kinds import Twist, Written, twists

_SECOND_ATTEMPTS = twists.one_of(
    Twist(
        """
        The colleague replaces that message with a new one. Review only the new one. "The model will
        forecast next month's daily sales. I trained one pipeline on 30 months, and tested it once on
        the last six. Its best feature is the number of customers who paid on the same day. I removed
        the ten test days with the largest errors. scikit-learn's score is −38, so the model
        forecasts too high. The baseline, scored on the training months, has an error of 90."
        """,
        model_answer="""
            The day's number of customers is not known a month ahead, so it is target leakage: remove
            that feature. Hard days will also happen in real use: put the ten days back, unless there
            is other evidence that their data is wrong. The −38 is a negated error and says nothing
            about direction: report an error of 38, and use the mean residual to measure bias. The
            baseline was scored on other rows: score it on the same six months as the model.
        """,
        rubric=(
            "Removes the number of customers, because it is not known when the forecast is made.",
            "Keeps the ten worst days in the test set.",
            "Reads −38 as a negated error, and not as a bias.",
            "Scores the baseline on the same test rows as the model.",
        ),
    ),
    Twist(
        """
        The colleague replaces that message with a new one. Review only the new one. "The model is now
        for new shops that we have not opened yet. I added a column with each shop's mean sales over
        all its days. Then I shuffled the days of our 40 shops into folds. Trees got an MAE of 35 on
        one shuffle, and a line got 37 on another shuffle, so trees win. Every unit of error costs the
        same, but I will report R², which looks better."
        """,
        model_answer="""
            Every scored shop was also in the training set, but new shops will not be: keep each shop
            in one fold. The shop's mean sales include held-out targets, and a new shop has no sales
            yet: remove that column. The two models were scored on different rows, so the difference
            may be chance: compare them on identical folds. The metric should match the cost, so
            report MAE.
        """,
        rubric=(
            "Keeps all the days of each shop in one fold.",
            "Removes the column of shop means, which is made from held-out targets.",
            "Compares the two models on identical rows.",
            "Reports MAE, because it matches the cost.",
        ),
    ),
    Twist(
        """
        The colleague replaces that message with a new one. Review only the new one. "The model will
        forecast next month's daily sales. I split in time order, and put every step in a pipeline.
        The test set is the last five days. One feature is the temperature that was measured on the
        day itself. I chose among 60 models on validation months, and will report the winner's
        validation MAE, 33. For a baseline I predicted the mean of the training days, and took its MAE."
        """,
        model_answer="""
            A score from five days depends mostly on chance: hold out several months. The measured
            temperature is not known a month ahead: remove it, or use the weather forecast that was
            available then. The validation rows chose the winner, so 33 is too optimistic: report the
            winner's test MAE. The mean makes the baseline too easy to beat: the best constant for MAE
            is the training median.
        """,
        rubric=(
            "Asks for a much larger test set.",
            "Removes the measured temperature, or replaces it with what was known in advance.",
            "Reports the test score, and not the winner's validation score.",
            "Uses the training median as the constant baseline for MAE.",
        ),
    ),
    Twist(
        """
        The colleague replaces that message with a new one. Review only the new one. "The model will
        forecast next month's daily sales. I trained on the last two years, and tested on the first
        year. I scaled the test rows by their own mean and standard deviation. I tried ten values for
        the number of trees, and kept the value with the lowest test MAE. For a baseline I predicted
        the median of the test days."
        """,
        model_answer="""
            The model learned from the future: train on the earlier years, and test on the last year.
            The test rows set their own scale: fit the scaler on the training rows, in a pipeline. The
            test set was used for hyperparameter tuning, so its MAE is too optimistic: tune on a
            validation set. The baseline knows the test targets: learn its median from the training
            rows.
        """,
        rubric=(
            "Trains on the earlier rows, and tests on the later rows.",
            "Scales the test rows with the training rows' mean and standard deviation.",
            "Tunes the number of trees on a validation set, and uses the test set once.",
            "Learns the baseline's constant from the training rows.",
        ),
    ),
    Twist(
        """
        The colleague replaces that message with a new one. Review only the new one. "The model will
        forecast next month's daily sales. I used TimeSeriesSplit on my table, which is sorted by
        sales. I scored two models with `neg_mean_absolute_error`, got −41 and −48, and kept the model
        with −48. I fitted it again on all three years, and then scored it on the last six months of
        those years. One unit too few costs us five times as much as one unit too many."
        """,
        model_answer="""
            TimeSeriesSplit assumes that the rows are in time order: sort them by date first. The
            scores are negated, so −41 is the better score: keep that model. The last six
            months were in the training data: hold them out until they have been scored. MAE is
            symmetric, but the costs are asymmetric: use pinball loss at q = 5 / 6.
        """,
        rubric=(
            "Sorts the rows by date before splitting.",
            "Keeps the model that scored −41, because the scores are negated.",
            "Scores on rows that the model was not fitted to.",
            "Replaces MAE with a metric that matches the asymmetric costs.",
        ),
    ),
)

REVIEW_AN_EVALUATION = Written(
    "review_an_evaluation",
    title="Review a colleague's result",
    section="Predicting the future",
    explorer="lucky_split",
    level=3,
    prompt="""
        A colleague writes: "The model will forecast next month's daily sales. I took three years of
        days, filled in the missing values, and picked the 15 best features. Then I shuffled the days,
        and split them into 80% for training and 20% for testing. I tried 60 models on the 20%, and
        the best has an MAE of 41 units. That's excellent, so let's use it."

        Name four faults in this evaluation, and say how you would fix each one.
    """,
    solution="""
        The days were shuffled, so the model filled in gaps instead of forecasting: train on the
        earlier months, and score on the later months. The imputer and the selector saw the test rows,
        which is data leakage: split first, and put both steps in a pipeline. The test set chose among
        60 models, so 41 is too optimistic: choose on validation months, and use the test months once.
        Nothing shows that 41 is good: score a baseline, such as the training median, on the same rows.
    """,
    rubric=[
        "Replaces the shuffle with a split in time order.",
        "Fits the imputer and the selector on training rows only, as in a pipeline.",
        "Chooses among the models on validation data, and uses the test set once.",
        "Asks for a baseline, learned from the training rows and scored on the same test rows.",
    ],
    twists=[_SECOND_ATTEMPTS],
    hints=[
        "Go through the steps in order. For each step, ask whether it has seen the scored rows.",
        "Does the split imitate the real use? What is the score compared with, and is that fair?",
    ],
    explanation="For each step, ask what it has seen, and whether it would see that in real use.",
)
