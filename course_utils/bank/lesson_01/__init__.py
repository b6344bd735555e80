"""Notation and residuals."""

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
    prediction_cases,
)

_BACKWARDS = "You worked out predicted minus actual. A residual goes the other way round."


def _week(draw: Draw) -> Givens:
    sold = draw.integers(5, 30, 70)
    return {"y": sold, "y_hat": draw.near(sold, 1, 12)}


def _leaning_week(draw: Draw) -> Givens | None:
    week = _week(draw)
    misses = [actual - forecast for actual, forecast in zip(*week.values(), strict=True)]
    # Most days lean one way and the total leans the other, so counting days misleads.
    outvoted = sum(miss * sum(misses) < 0 for miss in misses) >= 3
    return week if outvoted and abs(sum(misses)) >= 5 else None


def _two_misses(draw: Draw) -> Givens:
    small = draw.integer(2, 6)
    return {"small": small, "big": -small * draw.integer(3, 12)}


def _column_cases(draw: Draw) -> list[Case]:
    flat = prediction_cases(draw)
    return [*flat[:3], *((actual, [[value] for value in column]) for actual, column in flat)]


EXERCISES = [
    Number(
        "five_residuals",
        title="Five residuals",
        section="The residual",
        explorer="cancelling_residuals",
        prompt="""
            `y` holds the loaves sold on five days, and `y_hat` the forecasts. Give the five
            residuals, in order, as a list or an array.
        """,
        generate=_week,
        solution="y - y_hat",
        decimals=0,
        mistakes=[
            Mistake("wrong_sign", "y_hat - y", _BACKWARDS),
            Mistake(
                "sign_dropped",
                "np.abs(y - y_hat)",
                "These are the sizes of the misses. A residual also says which way it missed.",
            ),
            Mistake(
                "deviation_from_mean",
                "y - y.mean()",
                "These compare each day with the mean of the sales, not with its own forecast.",
                near=False,
            ),
            Mistake("squared", "(y - y_hat) ** 2", "These are the squares of the residuals."),
        ],
        hints=[
            "Each day has one residual, made from that day's two numbers.",
            "It is what you would add to the forecast to make it right.",
        ],
        explanation="Actual minus predicted, row by row. The positive ones were forecast too low.",
    ),
    Function(
        "bias",
        title="Write the mean residual",
        section="Adding up with Σ",
        explorer="cancelling_residuals",
        prompt=r"""
            Write a function that returns the mean residual,
            $\frac{1}{n}\sum_{i=1}^{n}(y_i - \hat y_i)$. Both arguments are NumPy arrays of the same
            length. Use a loop or NumPy, as you like.
        """,
        solution="np.mean(y_true - y_pred)",
        mistakes=[
            Mistake("wrong_sign", "np.mean(y_pred - y_true)", _BACKWARDS),
            Mistake(
                "sum_for_mean",
                "np.sum(y_true - y_pred)",
                "This is the total of the residuals. Look at what stands in front of the Σ.",
            ),
            Mistake(
                "mae_instead",
                "np.mean(np.abs(y_true - y_pred))",
                "You dropped the signs, so this measures the size of the misses, not their lean.",
                near=False,
            ),
            Mistake(
                "median_for_mean",
                "np.median(y_true - y_pred)",
                "This is the middle residual, not their mean.",
            ),
            Mistake(
                "misplaced_brackets",
                "np.sum(y_true - y_pred / len(y_true))",
                "Only the predictions are divided by n. Division happens before subtraction.",
            ),
            Mistake(
                "returns_inside_loop",
                "(y_true[0] - y_pred[0]) / len(y_true)",
                "Only the first row is counted. Is `return` indented inside the loop?",
            ),
            Mistake(
                "last_row_only",
                "(y_true[-1] - y_pred[-1]) / len(y_true)",
                "Only the last row is counted. Does the loop add to the total, or replace it?",
            ),
            Mistake(
                "skips_first_row",
                "np.sum((y_true - y_pred)[1:]) / len(y_true)",
                "The first row is left out. The formula counts from 1, but Python counts from 0.",
            ),
        ],
        hints=[
            "Get all the residuals first.",
            "Adding up and dividing by n is what `np.mean` does.",
        ],
        explanation="The signs stay in, so a positive result means that predictions run too low.",
    ),
    Choice(
        "which_way",
        title="Which way does it lean?",
        section="Can the mean residual be fooled?",
        explorer="cancelling_residuals",
        prompt="Here is another week of sales `y` and forecasts `y_hat`. Is there a bias?",
        generate=_leaning_week,
        solution='"low" if np.mean(y - y_hat) > 0 else "high"',
        options=[
            Option(
                "low",
                "on average, the forecasts are too low",
                "lean_misread",
                "Did you count days, not loaves? Or read a negative residual as too low?",
            ),
            Option(
                "high",
                "on average, the forecasts are too high",
                "lean_misread",
                "Did you count days, not loaves? Or read a positive residual as too high?",
            ),
            Option(
                "none",
                "there is no bias, because the misses go both ways",
                "assumed_cancelling",
                "Misses in both directions need not cancel exactly. Add them up.",
            ),
        ],
        hints=[
            "Work out the mean residual.",
            "A positive residual means that more sold than forecast.",
        ],
        explanation="The sign of the mean residual decides. Here most days point the other way.",
    ),
    Number(
        "times_worse",
        title="How much worse?",
        section="How much worse is a big miss?",
        explorer="cancelling_residuals",
        level=2,
        prompt="""
            Two days have the residuals `small` and `big`. Judged by **squared** error, how many
            times worse is the big miss than the small one?
        """,
        generate=_two_misses,
        solution="big**2 / small**2",
        decimals=0,
        mistakes=[
            Mistake(
                "absolute_for_squared",
                "abs(big) / small",
                "That is how much worse it is by absolute error.",
                near=False,
            ),
            Mistake(
                "signed_ratio", "big / small", "That compares the residuals themselves.", False
            ),
            Mistake(
                "difference_for_ratio",
                "big**2 - small**2",
                "That is how much larger the squared error is, not how many times larger.",
            ),
            Mistake("one_side_squared", "big**2 / small", "Only one of the misses is squared."),
            Mistake(
                "not_compared",
                "big**2",
                "That is the big miss's squared error. Now compare it with the small one's.",
            ),
            Mistake(
                "upside_down",
                "small**2 / big**2",
                "That is below 1, which would make the big miss the better one. What goes on top?",
            ),
            Mistake(
                "times_for_power",
                "2 * abs(big) / small",
                "That is twice the ratio of the sizes. Squaring is not doubling.",
            ),
            Mistake(
                "minus_outside_square",
                "-(big**2) / small**2",
                "A square is never negative. Python reads `-6**2` as `-(6**2)`.",
            ),
        ],
        hints=["Find each day's squared error.", "“How many times” asks for a division."],
        explanation="A miss k times as large is k² times as bad by squared error, whatever its sign.",
    ),
    Number(
        "missing_forecast",
        title="Cancel the week",
        section="Can the mean residual be fooled?",
        explorer="cancelling_residuals",
        level=2,
        prompt="""
            `y` holds five days of sales, but `y_hat` has forecasts for only the first four. What
            forecast for the fifth day would make the mean residual of the week exactly zero?
        """,
        generate=lambda draw: {"y": (week := _week(draw))["y"], "y_hat": week["y_hat"][:4]},
        solution="""
            so_far = np.sum(y[:4] - y_hat)
            y[4] + so_far
        """,
        decimals=0,
        mistakes=[
            Mistake(
                "wrong_sign",
                "y[4] - np.sum(y[:4] - y_hat)",
                "That forecast misses the same way as the first four, and doubles their total.",
            ),
            Mistake(
                "perfect_last_row",
                "y[4]",
                "That makes the fifth residual zero, but the first four still don't cancel.",
                near=False,
            ),
            Mistake(
                "residual_for_prediction",
                "-np.sum(y[:4] - y_hat)",
                "That is the residual that the fifth day needs. Which forecast would give it?",
            ),
            Mistake(
                "stopped_at_the_total",
                "np.sum(y[:4] - y_hat)",
                "That is the total of the first four residuals. Which forecast would cancel it?",
            ),
            Mistake(
                "mean_for_sum",
                "y[4] + np.mean(y[:4] - y_hat)",
                "That cancels one average day's residual. The fifth day has four days to cancel.",
            ),
            Mistake(
                "mean_for_prediction",
                "np.mean(y)",
                "That is the mean of the sales. It takes no account of the first four forecasts.",
                near=False,
            ),
        ],
        hints=[
            "A mean is zero when the total is zero. What do the first four residuals add up to?",
            "The fifth residual must be the opposite of that total.",
            "Rearrange e = y − ŷ to get ŷ.",
        ],
        explanation="One well-placed miss can hide all the others from the mean residual.",
    ),
    Construct(
        "unbiased_but_bad",
        title="Unbiased and useless",
        section="Can the mean residual be fooled?",
        explorer="cancelling_residuals",
        level=2,
        prompt="""
            Make up a list of five forecasts for the sales `y`. **Every** forecast must miss by
            `gap` loaves or more, and yet the mean residual must be zero.
        """,
        generate=lambda draw: {"y": draw.integers(5, 50, 90), "gap": draw.integer(8, 16)},
        solution="""
            misses = gap * np.array([1, 1, 1, -1, -2])
            y - misses
        """,
        requirements=[
            Requirement(
                "residual_for_prediction",
                "abs(answer.mean()) >= 0.005",
                "These add up to zero, so they look like the residuals. Which forecasts give them?",
                counterexample="gap * np.array([1, 1, 1, -1, -2])",
            ),
            Requirement(
                "miss_too_small",
                "np.abs(y - answer).min() >= gap - 1e-9",
                "Your closest forecast misses by only {np.abs(y - answer).min():g}.",
                counterexample="y",
            ),
            Requirement(
                "does_not_cancel",
                "abs(np.mean(y - answer)) < 0.005",
                "Every miss is large enough, but the mean residual is {np.mean(y - answer):g}.",
                counterexample="y + gap * np.array([1, -1, 1, -1, 1])",
            ),
        ],
        hints=[
            "Choose the five residuals first, and work back to the forecasts.",
            "Five is odd, so equal misses cannot cancel in pairs. One has to be larger.",
        ],
        explanation="No bias, and wrong every day: the mean residual says nothing about accuracy.",
    ),
    Function(
        "mean_miss",
        title="Repair: the perfect model that scores badly",
        section="Before any metric",
        explorer="cancelling_residuals",
        level=3,
        prompt="""
            This function should return the mean size of the misses. It works for one model, but
            another returns its predictions as a column, and gets a poor score even when it is
            exactly right. Mend the function so that it handles both.
        """,
        example=([3, 5, 10], [[4], [5], [5]]),
        cases=_column_cases,
        broken="""
            e = y_true - y_pred
            np.mean(np.abs(e))
        """,
        solution="""
            e = y_true - y_pred.ravel()
            np.mean(np.abs(e))
        """,
        mistakes=[
            Mistake(
                "broadcast",
                "np.mean(np.abs(y_true - y_pred))",
                "Every actual value is still compared with every prediction. Print `e.shape`.",
            ),
            Mistake(
                "columns_only",
                "np.mean(np.abs(y_true.reshape(-1, 1) - y_pred))",
                "Columns work now, but flat predictions are broadcast instead.",
            ),
            Mistake(
                "assumes_a_column",
                "np.mean(np.abs(y_true - y_pred[:, 0]))",
                "Columns work now, but flat predictions have no second axis to index.",
            ),
            Mistake(
                "signed_residuals",
                "np.mean(y_true - y_pred.ravel())",
                "The shapes are mended, but the residuals now keep their signs and cancel.",
            ),
            Mistake(
                "abs_of_mean",
                "abs(np.mean(y_true - y_pred.ravel()))",
                "The shapes are mended, but the residuals cancel before their sign is dropped.",
            ),
        ],
        hints=[
            "Call it on the example, and print the shape of `e`. How many residuals should there be?",
            "One array method turns a column into a flat array, and leaves a flat one as it is.",
        ],
        explanation="Flattened, each prediction meets only its own actual value: n residuals, not n².",
    ),
]

QUESTIONS = [
    Question(
        "sign_of_a_residual",
        "A taxi ride is predicted to take 25 minutes and takes 18. What is the residual?",
        [
            Answer("+7: the prediction was too high", "It was too high, but 18 − 25 is negative."),
            Answer("−7: the prediction was too low", "The number is right, but 25 is above 18."),
            Answer(
                "−7: the prediction was too high",
                "18 − 25 = −7. You would take 7 off the prediction to make it right.",
                right=True,
            ),
        ],
    ),
    Question(
        "guess_zero_mean_residual",
        "Next week, the mean residual comes out as exactly 0. How good were the forecasts?",
        [
            Answer("Perfect", "Perfect forecasts do give 0. See below whether anything else does."),
            Answer("Close, at least", "It seems that they must be. Try to break that below."),
            Answer(
                "They could be terrible",
                "A mean of 0 puts no limit on the misses. See how bad you can make them below.",
                right=True,
            ),
        ],
        guess=True,
    ),
    Question(
        "guess_big_miss",
        "One forecast misses by 2 and another by 2,000. By squared error, how many times worse is "
        "the second?",
        [
            Answer("A thousand times", "That is the ratio before squaring. Run the next cell."),
            Answer("A million times", "The ratio of 1,000 gets squared too.", right=True),
            Answer(
                "Four million times", "That is 2,000², but the small miss gets squared as well."
            ),
        ],
        guess=True,
    ),
    Question(
        "silent_mismatch",
        "Which of these slips gives a wrong score with no error message, even from `metrics`?",
        [
            Answer(
                "The array of predictions was sorted, and the actual values were not",
                "Both arrays still look fine, but each prediction meets the wrong day. Only you can "
                "know that the rows belong together. Mixed units are just as silent.",
                right=True,
            ),
            Answer(
                "One prediction is missing, stored as NaN (“not a number”)",
                "`metrics` stops and names the row. Plain NumPy would return `nan`.",
            ),
            Answer(
                "There are five actual values and four predictions",
                "`metrics` stops and gives both lengths.",
            ),
        ],
    ),
]

LESSON = Lesson(
    stem="01_notation_and_residuals",
    title="Notation and residuals",
    exercises=EXERCISES,
    questions=QUESTIONS,
)
