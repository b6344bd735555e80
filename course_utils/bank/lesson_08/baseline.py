"""A constant baseline, learned from the training rows."""

from course_utils.bank.shared_mistakes import shared
from course_utils.marking.kinds import Draw, Givens, Mistake, Number, Twist, twists


def _prices(draw: Draw) -> Givens:
    training = [*draw.integers(6, 120, 260, 5), draw.integer(500, 800, 10)]
    return {"y_train": draw.shuffled(training), "y_test": draw.integers(5, 140, 380, 5)}


_MISFILED = twists.one_of(
    *(
        Twist(
            f"The last {word} prices in `y_test` were filed there by mistake. Move them to `y_train`.",
            f"y_train, y_test = y_train[:-{count}], np.append(y_test, y_train[-{count}:])",
            f"y_train, y_test = np.append(y_train, y_test[-{count}:]), y_test[:-{count}]",
        )
        for word, count in (("two", 2), ("three", 3), ("four", 4))
    )
)

BASELINE_TEST_MAE = Number(
    "baseline_test_mae",
    title="Score the baseline",
    section="Beside a baseline",
    explorer="lucky_split",
    pencil=True,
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
            near=False,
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
            near=False,
        ),
        shared(
            "mean_for_median",
            "np.mean(np.abs(y_test - y_train.mean()))",
            "You predicted the training mean. That is the best constant for RMSE.",
        ),
        Mistake(
            "scored_on_training",
            "np.mean(np.abs(y_train - np.median(y_train)))",
            "The constant is right, but you scored it on the rows that it came from.",
            near=False,
        ),
        shared("signed_residuals", "np.mean(y_test - np.median(y_train))"),
        shared("rmse_instead", "np.sqrt(np.mean((y_test - np.median(y_train)) ** 2))"),
        Mistake(
            "prediction_for_score",
            "np.median(y_train)",
            "That is what the baseline predicts. How far out is it?",
        ),
    ],
    twists=[
        _MISFILED,
        twists.entered_twice("y_test"),
        twists.missing_code("y_test"),
        twists.slipped_point("y_test"),
        twists.trial_rows("y_test"),
        twists.shifted(
            ["y_train"],
            "Each price in `y_train` includes a fee of {0} thousand. Take it off first.",
            (10, 15, 20, 25, 30),
        ),
    ],
    hints=[
        "Which constant makes MAE smallest, and which rows may it be learned from?",
        "Predict that constant for every test house.",
    ],
    explanation="A baseline is a model: it learns from the training rows and is scored on the test.",
)
