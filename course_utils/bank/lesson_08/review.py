"""A review, in words, of a colleague's evaluation."""

from course_utils.marking.kinds import Twist, Written, twists

_SECOND_ATTEMPTS = twists.one_of(
    Twist(
        """
        The colleague withdraws that, and sends this. Review it instead. "I trained one
        Pipeline on 30 months and tested it once on the last six. Its best predictor is the
        same day's number of receipts. I dropped the ten test days that it missed by most.
        Its score is −38, so it forecasts too high. The baseline, scored on the training
        months, gets 90."
        """,
        model_answer="""
            The day's receipts are not known a month ahead, so that column leaks: drop it. The
            ten worst days will recur in real use: put them back, unless there is other evidence
            that they are wrong. The −38 is a negated error and says nothing of direction:
            report an error of 38, and use the mean residual for bias. The baseline met other
            rows: score it on the same six months.
        """,
        rubric=(
            "Drops the receipts, because they are not known when the forecast is made.",
            "Keeps the ten worst days in the test set.",
            "Reads −38 as a negated error, and not as a bias.",
            "Scores the baseline on the same test rows as the model.",
        ),
    ),
    Twist(
        """
        The colleague withdraws that, and sends this. Review it instead. "The model is now
        for shops that we have yet to open. I shuffled the days of our 40 shops into folds,
        after adding a column with each shop's mean sales over all its days. Trees got an
        MAE of 35 on one shuffle and a line got 37 on another, so trees win. An error costs
        the same for every unit, but I will report R², which looks better."
        """,
        model_answer="""
            Every scored shop was also in training, and new shops will not be: keep each shop in
            one fold. The shop's mean is made from held-out targets, and a new shop has none:
            drop that column. The two models met different rows, so the gap may be luck: compare
            them on identical folds. The metric should follow the cost, so report MAE.
        """,
        rubric=(
            "Keeps each shop whole, in one fold.",
            "Drops the column of shop means, which is made from held-out targets.",
            "Compares the two models on identical rows.",
            "Reports MAE, because it matches the cost.",
        ),
    ),
    Twist(
        """
        The colleague withdraws that, and sends this. Review it instead. "I split in time
        order, and put every step in a Pipeline. The test set is the last five days. One
        predictor is the temperature measured on the day itself. I chose among 60 models on
        validation months, and will report the winner's validation MAE, 33. For a baseline I
        predicted the mean of the training days, and took its MAE."
        """,
        model_answer="""
            Five days leave the score to luck: hold out months. The measured temperature is not
            known a month ahead: drop it, or use the forecast that was available then. The
            validation rows chose the winner, so 33 flatters it: report its test MAE. The best
            constant for MAE is the training median, so the mean makes the baseline too easy to
            beat.
        """,
        rubric=(
            "Asks for a much larger test set.",
            "Removes the measured temperature, or replaces it with what was known beforehand.",
            "Reports the test score, and not the winner's validation score.",
            "Uses the training median as the constant baseline for MAE.",
        ),
    ),
    Twist(
        """
        The colleague withdraws that, and sends this. Review it instead. "I trained on the
        last two years and tested on the first. I scaled the test rows by their own mean and
        standard deviation. For a baseline I predicted the median of the test days. My
        headline is the mean of the R² values of the 52 test weeks, each scored separately."
        """,
        model_answer="""
            The model learned from the future: train on the earlier years and test on the last.
            The test rows set their own scale: fit the scaler on the training rows, in a
            Pipeline. The baseline knows the test targets: learn its median from the training
            rows. An R² from seven rows is measured against that week's own mean, so their
            average sinks: pool the predictions and score them once.
        """,
        rubric=(
            "Trains on the earlier rows and tests on the later ones.",
            "Scales the test rows with the training rows' mean and standard deviation.",
            "Learns the baseline's constant from the training rows.",
            "Pools the predictions, in place of averaging R² over tiny sets of rows.",
        ),
    ),
    Twist(
        """
        The colleague withdraws that, and sends this. Review it instead. "I used
        TimeSeriesSplit on the table as it was, sorted by sales. I ran two models with
        `neg_mean_absolute_error`, got −41 and −48, and kept the one with the lower score. I
        refitted it on all three years, and then scored it on the last six months of those.
        A unit short costs us five times as much as a unit spare."
        """,
        model_answer="""
            TimeSeriesSplit trusts the order of the rows: sort them by date first. The scores
            are negated, so −41 is the better: keep that model. The last six months were in its
            training data: hold them out until the score has been taken. MAE charges both sides
            alike and the business does not: use pinball loss at q = 5 / 6.
        """,
        rubric=(
            "Sorts the rows by date before splitting.",
            "Keeps the model that scored −41, because the scores are negated.",
            "Scores on rows that the model was not fitted to.",
            "Replaces MAE with a metric that matches the lopsided cost.",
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
        A colleague writes: "The model will forecast next month's daily sales. I took three
        years of days, filled the gaps and picked the 15 best predictors, then shuffled and
        split 80/20. I tried 60 models on the 20%, and the best has an MAE of 41 units. That's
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
    twists=[_SECOND_ATTEMPTS],
    hints=[
        "Go through the steps in order. At each, what has seen the scored rows?",
        "Does the split imitate the use? And what is the score compared with?",
    ],
    explanation="Ask of each step what it has seen, and whether real use will be like that.",
)
