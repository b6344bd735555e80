"""R² and its pitfalls."""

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

_SS_RES = "np.sum((y_true - y_pred) ** 2)"
_SS_TOT = "np.sum((y_true - np.mean(y_true)) ** 2)"
_R2 = f"1 - {_SS_RES} / {_SS_TOT}"
_ADJUSTED = "1 - (1 - r2) * (n - 1) / (n - p - 1)"
# Predictions with the other sign from the actual value, where |y| − |ŷ| is not the miss.
_ACROSS_ZERO = ([-3, 2, 5, -1, 8], [1, -2, 4, 2.5, 6])

_RATIO_ONLY = "That is the model's squared error as a share of the baseline's. One step is left."
_RATIO_INVERTED = "The baseline's error is on top and the model's below. Which is the yardstick?"
_NOT_SQUARED = "That compares RMSEs. This score compares squared errors."
_ABSOLUTE = "That compares absolute errors. This score compares squared errors."

# Slips in the adjustment itself, as formulas over r2, n and p.
_ADJUSTMENT_SLIPS = [
    Mistake("not_adjusted", "r2", "This is plain R², with no charge for the predictors.", False),
    Mistake(
        "ratio_inverted",
        "1 - (1 - r2) * (n - p - 1) / (n - 1)",
        "The ratio of counts is upside down, so extra predictors raise the score.",
    ),
    Mistake(
        "p_off_by_one",
        "1 - (1 - r2) * (n - 1) / (n - p)",
        "The count below the line is 1 too large. The fit also spends a row on its intercept.",
    ),
    Mistake(
        "intercept_counted_twice",
        "1 - (1 - r2) * (n - 1) / (n - p - 2)",
        "The count below the line is 1 too small. The formula already allows for the intercept.",
    ),
    Mistake(
        "n_for_n_minus_one",
        "1 - (1 - r2) * n / (n - p - 1)",
        "The count above the line is 1 too large. With no predictors, the ratio should be 1.",
    ),
    Mistake(
        "missing_one_minus",
        "(1 - r2) * (n - 1) / (n - p - 1)",
        "This is the adjusted share of error that is left, so lower is better. One step remains.",
    ),
    Mistake(
        "adjusts_r2_itself",
        "r2 * (n - 1) / (n - p - 1)",
        "The ratio multiplies R² here. It should enlarge the share of error that is left. Are "
        "there brackets round more than you meant?",
    ),
    Mistake(
        "inner_one_minus_missing",
        "1 - r2 * (n - 1) / (n - p - 1)",
        "The ratio multiplies R², where it should multiply the share of error that is left.",
    ),
]


def _with_arrays(last_line: str, r2: str = _R2) -> str:
    """A formula over r2, n and p, as the body of `adjusted_r2`."""
    return f"n, p = len(y_true), n_predictors\nr2 = {r2}\n{last_line}"


def _adjustment(name: str, last_line: str, message: str) -> Mistake:
    return Mistake(name, _with_arrays(last_line), message)


def _inner_r2(name: str, r2: str, message: str, near: bool = True) -> Mistake:
    return Mistake(
        name, _with_arrays(_ADJUSTED, r2), f"The adjustment is right, but {message}", near
    )


def _adjusted_cases(draw: Draw) -> list[Case]:
    pairs = [*prediction_cases(draw), _ACROSS_ZERO]
    cases: list[Case] = [(*pair, draw.integer(1, max(1, len(pair[0]) - 3))) for pair in pairs]
    longest = max(pairs, key=lambda pair: len(pair[0]))
    return [*cases, *((*longest, p) for p in (0, 2, len(longest[0]) - 2))]


def _skill_cases(draw: Draw) -> list[Case]:
    worse_than_baseline = ([10, 12, 15, 11], [16, 7, 9, 18], [9, 13, 17])
    return [
        worse_than_baseline,
        *(
            (y_true, y_pred, draw.integers(len(y_true) + draw.integer(1, 4), -20, 60))
            for y_true, y_pred in [*prediction_cases(draw), _ACROSS_ZERO]
        ),
    ]


def _skill(baseline: str, last_line: str = "1 - model_mse / baseline_mse") -> str:
    return (
        "model_mse = np.mean((y_true - y_pred) ** 2)\n"
        f"baseline_mse = np.mean(({baseline}) ** 2)\n{last_line}"
    )


def _fitted_model(draw: Draw) -> Givens:
    return {"r2": draw.uniform(0.55, 0.9, 2), "n": draw.integer(14, 30), "p": draw.integer(4, 9)}


def _two_orchards(draw: Draw) -> Givens | None:
    # The higher R² always goes with the wider spread; which has the smaller misses varies.
    low, high = draw.integer(30, 65), draw.integer(75, 96)
    narrow, wide = draw.integer(4, 12), draw.integer(13, 30)
    ratio = (100 - high) * wide**2 / ((100 - low) * narrow**2)
    if 0.7 < ratio < 1.4:
        return None
    (r2_a, spread_a), (r2_b, spread_b) = draw.shuffled([(low / 100, narrow), (high / 100, wide)])
    return {"r2_a": r2_a, "spread_a": spread_a, "r2_b": r2_b, "spread_b": spread_b}


def _grown_trees(draw: Draw) -> Givens | None:
    y_test = draw.integers(4, 20, 28)
    y_hat = [value - draw.integer(2, 6) for value in y_test]
    mean = sum(y_test) / 4
    ss_tot = sum((value - mean) ** 2 for value in y_test)
    ss_res = sum((actual - predicted) ** 2 for actual, predicted in zip(y_test, y_hat, strict=True))
    if ss_tot < 8 or ss_res < 1.2 * ss_tot:
        return None
    return {"training_mean": draw.integer(8, 13), "y_test": y_test, "y_hat": y_hat}


def _training_and_test(draw: Draw) -> Givens:
    cause, spread = draw.choice(("overfit", "spread", "weak")), draw.integer(40, 80)
    training_rmse = spread * (
        draw.uniform(0.9, 0.98, 2) if cause == "weak" else draw.uniform(0.2, 0.3, 2)
    )
    test_rmse = (spread if cause == "overfit" else training_rmse) * draw.uniform(1, 1.06, 2)
    test_spread = (test_rmse if cause == "spread" else spread) * draw.uniform(0.95, 1.05, 2)
    return {
        "training_r2": round(1 - (training_rmse / spread) ** 2, 2),
        "test_r2": round(1 - (test_rmse / test_spread) ** 2, 2) + 0.0,
        "training_rmse": round(training_rmse, 1),
        "test_rmse": round(test_rmse, 1),
    }


def _harvests(draw: Draw) -> Givens:
    return {"y": draw.shuffled(range(35, 66))[:5]}


EXERCISES = [
    Number(
        "r2_from_spread",
        title="From kilograms to R²",
        section="The same misses in another orchard",
        explorer="r2_areas",
        prompt="""
            On a set of trees, a model's RMSE is `model_rmse` kg. The standard deviation of the
            actual harvests (`y.std()`, which divides by $n$) is `spread` kg. What is the model's R²?
        """,
        generate=lambda draw: {"model_rmse": draw.integer(3, 14), "spread": draw.integer(9, 20)},
        solution="1 - (model_rmse / spread) ** 2",
        mistakes=[
            Mistake("rmse_ratio", "1 - model_rmse / spread", _NOT_SQUARED),
            Mistake("missing_one_minus", "(model_rmse / spread) ** 2", _RATIO_ONLY),
            Mistake("ratio_inverted", "1 - (spread / model_rmse) ** 2", _RATIO_INVERTED),
            Mistake(
                "misplaced_brackets",
                "(1 - model_rmse / spread) ** 2",
                "You squared after subtracting from 1. It is the errors that are squared.",
            ),
            Mistake(
                "one_side_squared", "1 - model_rmse**2 / spread", "Only the RMSE is squared here."
            ),
            Mistake(
                "one_side_squared", "1 - model_rmse / spread**2", "Only the spread is squared here."
            ),
            Mistake(
                "ratio_only",
                "model_rmse / spread",
                "That is the ratio of the two RMSEs, which is the first of three steps.",
                near=False,
            ),
        ],
        hints=[
            "The spread is the RMSE of a baseline that always predicts the mean.",
            "R² compares the two mean squared errors, and is 1 when the model's is zero.",
        ],
        explanation="The same RMSE would score higher on more varied trees, and lower on similar ones.",
    ),
    Number(
        "rmse_left_over",
        title="Read the brochure",
        section="What R² compares",
        explorer="r2_areas",
        prompt="""
            A brochure says that a model has an R² of `r2`. On the same rows, what is the model's
            RMSE as a **percentage** (0 to 100) of the RMSE of always predicting the mean?
        """,
        generate=lambda draw: {"r2": draw.uniform(0.55, 0.97, 2)},
        solution="100 * np.sqrt(1 - r2)",
        decimals=1,
        mistakes=[
            Mistake(
                "missing_root",
                "100 * (1 - r2)",
                "That is the percentage of the squared error. The question is about RMSE.",
            ),
            Mistake(
                "r2_as_accuracy",
                "100 * r2",
                "That is R² as a percentage: the share of squared error that was removed.",
                near=False,
            ),
            Mistake(
                "missing_one_minus",
                "100 * np.sqrt(r2)",
                "That is the root of the share that was removed. Start from the share that is left.",
            ),
            Mistake(
                "misplaced_root",
                "100 * (1 - np.sqrt(r2))",
                "You took the root of R² itself. Which quantity is a ratio of squared errors?",
            ),
            Mistake(
                "reduction_for_remainder",
                "100 * (1 - np.sqrt(1 - r2))",
                "That is how much the RMSE fell by. The question asks how much of it is left.",
            ),
            Mistake(
                "r2_squared_again",
                "100 * np.sqrt(1 - r2**2)",
                "You squared `r2`. The ² is part of its name, and it needs no more squaring.",
            ),
            Mistake(
                "fraction_for_percent", "np.sqrt(1 - r2)", "That is a fraction, not a percentage."
            ),
        ],
        hints=[
            "What share of the baseline's squared error does the model still have?",
            "RMSE is the root of MSE, so a ratio of RMSEs is the root of a ratio of MSEs.",
        ],
        explanation="R² sounds better than the misses feel: it takes 0.75 just to halve the RMSE.",
    ),
    Number(
        "charge_for_predictors",
        title="Adjust by hand",
        section="Adjusted R²",
        explorer="noise_predictors",
        prompt="""
            A least-squares model has an intercept and `p` predictors. It is fitted to `n` rows, and
            its R² on those rows is `r2`. What is its adjusted R²?
        """,
        generate=_fitted_model,
        solution=_ADJUSTED,
        decimals=3,
        mistakes=[
            *_ADJUSTMENT_SLIPS,
            Mistake(
                "r2_squared_again",
                "1 - (1 - r2**2) * (n - 1) / (n - p - 1)",
                "You squared `r2`. The ² is part of its name, and it needs no more squaring.",
            ),
            Mistake(
                "misplaced_brackets",
                "1 - (1 - r2) * (n - 1) / n - p - 1",
                "Only n is below the line. Python divides before it subtracts.",
            ),
        ],
        hints=[
            "Start from the share of squared error that is left, 1 − R².",
            "Enlarge it by (n − 1) / (n − p − 1), and turn it back into a score.",
        ],
        explanation="The fewer rows there are for each predictor, the larger the charge.",
    ),
    Choice(
        "smaller_misses",
        title="Two orchards",
        section="The same misses in another orchard",
        explorer="r2_areas",
        level=2,
        prompt="""
            A model scores an R² of `r2_a` in orchard A, where the harvests have a standard deviation
            of `spread_a` kg. In orchard B it scores `r2_b`, and the standard deviation is
            `spread_b` kg. In which orchard is its RMSE smaller?
        """,
        generate=_two_orchards,
        solution="""
            rmse_a, rmse_b = spread_a * np.sqrt(1 - r2_a), spread_b * np.sqrt(1 - r2_b)
            "A" if rmse_a < rmse_b else "B"
        """,
        options=[
            *(
                Option(
                    orchard,
                    f"in orchard {orchard}",
                    "r2_across_data_sets",
                    "Neither R² nor the spread settles this alone. Turn each pair into kilograms.",
                )
                for orchard in "AB"
            ),
            Option(
                "unknown",
                "it cannot be worked out from these numbers",
                "assumed_unknowable",
                "R² alone would not be enough, but you also have each baseline's RMSE.",
            ),
        ],
        hints=[
            "R² = 1 − (RMSE / spread)², in each orchard separately.",
            "Rearrange that to get the RMSE from R² and the spread.",
        ],
        explanation="RMSE = spread × √(1 − R²). Across data sets, R² alone cannot rank the misses.",
    ),
    Function(
        "adjusted_r2",
        title="Write adjusted R²",
        section="Adjusted R²",
        explorer="noise_predictors",
        level=2,
        prompt="""
            Write a function that returns adjusted R², working out R² yourself on the way. `y_true`
            and `y_pred` are NumPy arrays, and `n_predictors` is $p$, which does not count the
            intercept. You may assume that $n > p + 1$ and that `y_true` is not constant.
        """,
        parameters="y_true, y_pred, n_predictors",
        example=([2, 4, 6, 8, 10, 12], [3, 4, 4, 9, 11, 12], 2),
        cases=_adjusted_cases,
        solution=f"""
            n, p = len(y_true), n_predictors
            ss_res = {_SS_RES}
            ss_tot = {_SS_TOT}
            r2 = 1 - ss_res / ss_tot
            {_ADJUSTED}
        """,
        mistakes=[
            *(
                Mistake(slip.name, _with_arrays(slip.formula), slip.message, slip.near)
                for slip in _ADJUSTMENT_SLIPS
            ),
            _adjustment(
                "p_off_by_one",
                "1 - (1 - r2) * (n - 1) / (n - p + 1)",
                "The count below the line is 2 too large. Note that n − (p − 1) is n − p + 1.",
            ),
            _adjustment(
                "p_off_by_one",
                "1 - (1 - r2) * n / (n - p)",
                "Both counts are 1 too large. That formula is for a fit with no intercept.",
            ),
            _adjustment(
                "p_added",
                "1 - (1 - r2) * (n - 1) / (n + p - 1)",
                "Predictors add to the count below the line, so they are rewarded.",
            ),
            _adjustment(
                "p_added",
                "1 - (1 - r2) * (n - 1) / (n + p + 1)",
                "Predictors add to the count below the line, so they are rewarded.",
            ),
            _adjustment(
                "n_plus_one",
                "1 - (1 - r2) * (n + 1) / (n - p - 1)",
                "The count above the line is 2 too large. Look at its sign.",
            ),
            _adjustment(
                "ratio_inverted",
                "1 - (1 - r2) * (n - p) / (n - 1)",
                "The predictors come off the count above the line, so extra ones raise the score.",
            ),
            _adjustment(
                "wrong_denominator",
                "1 - (1 - r2) * (n - 1) / p",
                "The count below the line is the predictors. It should be the rows left to spare.",
            ),
            _adjustment(
                "counts_swapped",
                "1 - (1 - r2) * (n - 1) / (p - n - 1)",
                "Below the line, n and p are in each other's places, which makes that count negative.",
            ),
            _adjustment(
                "multiplied_for_divided",
                "1 - (1 - r2) * (n - 1) * (n - p - 1)",
                "The two counts are multiplied together. They should make a ratio.",
            ),
            _adjustment(
                "misplaced_brackets",
                "1 - (1 - r2) * (n - 1) / (n - p) - 1",
                "The last 1 is outside the brackets, so it comes off the whole result.",
            ),
            _adjustment(
                "misplaced_brackets",
                "1 - (1 - r2 * (n - 1)) / (n - p - 1)",
                "Only R² is multiplied by n − 1. Look at where the first bracket closes.",
            ),
            _adjustment(
                "count_missing",
                "1 - (1 - r2) / (n - p - 1)",
                "There is a count below the line but none above it.",
            ),
            _adjustment(
                "misplaced_brackets",
                "1 - (1 - r2) * (n - 1) / n - p - 1",
                "Only n is below the line. Python divides before it subtracts.",
            ),
            _adjustment(
                "misplaced_brackets",
                "1 - (1 - r2) * n - 1 / (n - p - 1)",
                "The count above the line has lost its brackets, so only the 1 is divided.",
            ),
            _adjustment(
                "misplaced_brackets",
                "1 - (1 - r2) * n - 1 / n - p - 1",
                "Neither count has its brackets. Python multiplies and divides before it subtracts.",
            ),
            _adjustment(
                "misplaced_brackets",
                "(1 - (1 - r2) * (n - 1)) / (n - p - 1)",
                "The leading 1 is being divided too. It belongs outside the fraction.",
            ),
            _adjustment(
                "misplaced_brackets",
                "-r2 * (n - 1) / (n - p - 1)",
                "The two 1s cancel before the ratio is applied. Look at the brackets round 1 − R².",
            ),
            _adjustment(
                "adjusts_r2_itself",
                "r2 * (n - p - 1) / (n - 1)",
                "This shrinks R² itself. The charge should enlarge the share of error that is left.",
            ),
            _adjustment(
                "r2_squared_again",
                "1 - (1 - r2**2) * (n - 1) / (n - p - 1)",
                "You squared R². The ² is part of its name, and it needs no more squaring.",
            ),
            _adjustment(
                "truncated",
                "1 - (1 - r2) * ((n - 1) // (n - p - 1))",
                "The ratio of counts is cut to a whole number. Look for `//`.",
            ),
            _adjustment(
                "predictors_ignored",
                "1 - (1 - r2) * (n - 1) / (n - 2)",
                "This is right only for one predictor. Is `n_predictors` used?",
            ),
            _adjustment(
                "predictors_ignored",
                "1 - (1 - r2) * (n - 1) / (n - 3)",
                "This is right only for two predictors. Is `n_predictors` used?",
            ),
            _adjustment(
                "clipped_at_zero",
                f"max(0, {_ADJUSTED})",
                "Negative scores come out as 0. Adjusted R² can be negative, and should say so.",
            ),
            _inner_r2(
                "swapped_arguments",
                f"1 - {_SS_RES} / np.sum((y_pred - np.mean(y_pred)) ** 2)",
                "SS_tot is taken from the predictions. It should describe the actual values.",
            ),
            _inner_r2(
                "centred_on_predictions",
                f"1 - {_SS_RES} / np.sum((y_true - np.mean(y_pred)) ** 2)",
                "the baseline is the mean of the predictions, not of the actual values.",
            ),
            _inner_r2(
                "wrong_denominator",
                f"1 - {_SS_RES} / np.sum((y_pred - np.mean(y_true)) ** 2)",
                "SS_tot measures how far the predictions are from ȳ, not the actual values.",
            ),
            _inner_r2(
                "uncentred",
                f"1 - {_SS_RES} / np.sum(y_true**2)",
                "SS_tot measures distances from zero. What does the baseline predict?",
            ),
            _inner_r2(
                "squared_correlation",
                "np.corrcoef(y_true, y_pred)[0, 1] ** 2",
                "it is applied to the squared correlation, which forgives bias and a wrong scale.",
                near=False,
            ),
            _inner_r2(
                "explained_variance",
                "1 - np.var(y_true - y_pred) / np.var(y_true)",
                "the variance of the residuals leaves out their mean, so bias goes unpunished.",
            ),
            _inner_r2(
                "explained_over_total",
                f"np.sum((y_pred - np.mean(y_true)) ** 2) / {_SS_TOT}",
                "your R² measures how much the predictions vary, and never looks at the misses.",
                near=False,
            ),
            _inner_r2(
                "sums_inverted",
                f"1 - {_SS_TOT} / {_SS_RES}",
                "inside R², the two sums of squares are in each other's places.",
            ),
            _inner_r2(
                "mean_over_sum",
                f"1 - np.mean((y_true - y_pred) ** 2) / {_SS_TOT}",
                "your R² divides a mean of squares by a sum of squares.",
            ),
            _inner_r2(
                "sum_over_mean",
                f"1 - {_SS_RES} / np.var(y_true)",
                "your R² divides a sum of squares by a mean of squares.",
            ),
            _inner_r2(
                "n_minus_one",
                "1 - np.mean((y_true - y_pred) ** 2) / np.var(y_true, ddof=1)",
                "inside R², one sum is divided by n and the other by n − 1.",
            ),
            _inner_r2(
                "absolute_for_squared",
                "1 - np.abs(y_true - y_pred).sum() / np.abs(y_true - np.mean(y_true)).sum()",
                "your R² compares absolute errors, not squared ones.",
                near=False,
            ),
            _inner_r2(
                "rmse_ratio",
                f"1 - np.sqrt({_SS_RES} / {_SS_TOT})",
                "your R² compares RMSEs, not squared errors.",
            ),
            _inner_r2(
                "square_of_sum",
                f"1 - np.sum(y_true - y_pred) ** 2 / {_SS_TOT}",
                "the residuals are added before they are squared, so they cancel.",
            ),
        ],
        hints=[
            "Work out plain R² first, from the two sums of squares. n is the length of `y_true`.",
            "Multiply 1 − R² by (n − 1) / (n − p − 1), with brackets round each count.",
            "That is the adjusted share of error left. Turn it back into a score.",
        ],
        explanation="With p = 0 this is plain R², and every predictor enlarges the share of error left.",
    ),
    Number(
        "r2_on_test_rows",
        title="Score the test rows",
        section="Which mean is the baseline?",
        explorer="r2_areas",
        level=2,
        prompt="""
            A model was trained on harvests whose mean is `training_mean`. On four test trees with
            harvests `y_test`, it predicts `y_hat`. What is its test R²?
        """,
        generate=_grown_trees,
        solution="""
            ss_res = np.sum((y_test - y_hat) ** 2)
            ss_tot = np.sum((y_test - y_test.mean()) ** 2)
            1 - ss_res / ss_tot
        """,
        mistakes=[
            Mistake(
                "training_mean_in_r2",
                "1 - np.sum((y_test - y_hat) ** 2) / np.sum((y_test - training_mean) ** 2)",
                "That is the skill score against the training mean. Which mean does R² use?",
                near=False,
            ),
            Mistake(
                "missing_one_minus", "np.mean((y_test - y_hat) ** 2) / y_test.var()", _RATIO_ONLY
            ),
            Mistake(
                "ratio_inverted",
                "1 - y_test.var() / np.mean((y_test - y_hat) ** 2)",
                _RATIO_INVERTED,
            ),
            Mistake(
                "swapped_arguments",
                "1 - np.mean((y_test - y_hat) ** 2) / y_hat.var()",
                "SS_tot is taken from the predictions. The actual values go first.",
            ),
            Mistake(
                "squared_correlation",
                "np.corrcoef(y_test, y_hat)[0, 1] ** 2",
                "That is the squared correlation, which does not notice that every prediction is low.",
                near=False,
            ),
            Mistake(
                "n_minus_one",
                "1 - np.mean((y_test - y_hat) ** 2) / y_test.var(ddof=1)",
                "One sum of squares is divided by n and the other by n − 1.",
            ),
            Mistake(
                "rmse_ratio",
                "1 - np.sqrt(np.mean((y_test - y_hat) ** 2)) / y_test.std()",
                _NOT_SQUARED,
            ),
            Mistake(
                "mean_over_sum",
                "1 - np.mean((y_test - y_hat) ** 2) / np.sum((y_test - y_test.mean()) ** 2)",
                "You divided a mean of squares by a sum of squares.",
            ),
            Mistake(
                "sum_over_mean",
                "1 - np.sum((y_test - y_hat) ** 2) / y_test.var()",
                "You divided a sum of squares by a mean of squares.",
            ),
            Mistake("clipped_at_zero", "0", "R² does not stop at 0. It can be negative."),
        ],
        hints=[
            "R² is worked out from the rows being scored, and from nothing else.",
            "SS_tot is the squared error of the mean of those rows.",
        ],
        explanation=(
            "The training mean plays no part. R² is negative because the model loses to the test "
            "mean, although it beats the training mean easily."
        ),
    ),
    Choice(
        "why_r2_is_low",
        title="Diagnose a poor test R²",
        section="When test R² is low",
        explorer="noise_predictors",
        level=2,
        prompt="""
            A model's test R² is disappointing. You have its `training_r2` and `test_r2`, and its
            `training_rmse` and `test_rmse` in the same units. Which account fits all four numbers?
        """,
        generate=_training_and_test,
        solution="""
            misses_grew = test_rmse > 2 * training_rmse
            "overfit" if misses_grew else "spread" if training_r2 > 0.5 else "weak"
        """,
        options=[
            Option(
                "overfit",
                "it fits the training rows well and misses new rows by far more: suspect overfitting",
                "overfitting_assumed",
                "Overfitting makes the misses much larger on new rows. Compare the two RMSEs.",
            ),
            Option(
                "spread",
                "it predicts both sets about equally well, but the test targets vary far less",
                "spread_assumed",
                "Then the RMSEs would be alike, and the two R² values far apart. Check both.",
            ),
            Option(
                "weak",
                "it is little better than the mean, even on the rows that it was fitted to",
                "training_score_ignored",
                "Look at the training R². How much of the mean's squared error is left there?",
            ),
        ],
        hints=[
            "Did the model ever do well? Look at the training R².",
            "R² falls when the misses grow, or when the spread shrinks. The RMSEs tell you which.",
        ],
        explanation=(
            "A poor test R² can come from misses that grew, a spread that shrank, or a model that "
            "never fitted. The training score and the two RMSEs tell them apart."
        ),
    ),
    Function(
        "skill_score",
        title="Repair: a baseline that sees the future",
        section="Which mean is the baseline?",
        explorer="r2_areas",
        level=3,
        prompt="""
            This function should return the skill score, 1 − (model's MSE) / (baseline's MSE), with
            both MSEs measured on the test targets `y_true`. The baseline should be the constant
            that has the least squared error on the training targets `y_train`. Instead it always
            returns the test R². Mend it.
        """,
        parameters="y_true, y_pred, y_train",
        example=([10, 11, 12, 13], [8, 9, 10, 11], [2, 3, 10]),
        cases=_skill_cases,
        broken=_skill("y_true - np.mean(y_true)"),
        solution=_skill("y_true - np.mean(y_train)"),
        mistakes=[
            Mistake(
                "test_mean_as_baseline",
                _skill("y_true - np.mean(y_true)"),
                "The baseline still predicts the test mean, which nobody knows in advance.",
            ),
            Mistake(
                "baseline_scored_on_training",
                _skill("y_train - np.mean(y_train)"),
                "The baseline is right, but it is scored on other rows than the model is.",
            ),
            Mistake(
                "baseline_scored_on_training",
                _skill("y_train - np.mean(y_true)"),
                "The test mean is scored on the training rows. Which rows teach, and which test?",
            ),
            Mistake(
                "median_for_mean",
                _skill("y_true - np.median(y_train)"),
                "The median is the best constant for absolute error, not for squared error.",
            ),
            Mistake(
                "centred_on_predictions",
                _skill("y_true - np.mean(y_pred)"),
                "This baseline comes from the model's predictions, not from the training targets.",
            ),
            Mistake(
                "wrong_denominator",
                _skill("y_pred - np.mean(y_train)"),
                "The baseline is compared with the model's predictions, not with what happened.",
            ),
            Mistake(
                "square_of_mean",
                _skill("np.mean(y_true) - np.mean(y_train)"),
                "That is the squared gap between two means. The baseline has a miss on every row.",
            ),
            *(
                Mistake(name, _skill("y_true - np.mean(y_train)", last_line), message)
                for name, last_line, message in (
                    ("missing_one_minus", "model_mse / baseline_mse", _RATIO_ONLY),
                    ("ratio_inverted", "1 - baseline_mse / model_mse", _RATIO_INVERTED),
                    ("rmse_ratio", "1 - np.sqrt(model_mse / baseline_mse)", _NOT_SQUARED),
                )
            ),
            Mistake(
                "absolute_for_squared",
                "1 - np.abs(y_true - y_pred).sum() / np.abs(y_true - np.mean(y_train)).sum()",
                _ABSOLUTE,
                near=False,
            ),
        ],
        hints=[
            "One of the three arguments is never used.",
            "The baseline learns its one number from the training rows, and is scored on the test rows.",
        ],
        explanation="Now model and baseline both learn from the training rows and face the same test.",
    ),
    Construct(
        "correlated_but_useless",
        title="Perfectly in step, and worse than the mean",
        section="R² and correlation",
        explorer="r2_areas",
        level=3,
        prompt="""
            Make up a list of five predictions for the harvests `y`. Their correlation with `y` must
            be at least +0.99, their mean residual must be zero (to within 0.01), and yet their R²
            must be negative.
        """,
        generate=_harvests,
        solution="y.mean() + 2.5 * (y - y.mean())",
        requirements=[
            Requirement(
                "constant_predictions",
                "np.ptp(answer) > 0",
                "Predictions that are all the same have no correlation with anything.",
                counterexample="np.full(5, y.mean())",
            ),
            Requirement(
                "not_correlated",
                "np.corrcoef(y, answer)[0, 1] >= 0.99",
                "The correlation is {np.corrcoef(y, answer)[0, 1]:.3f}. Plotted against `y`, your "
                "predictions should follow a rising straight line.",
                counterexample="2 * y.mean() - y",
            ),
            Requirement(
                "biased",
                "abs(np.mean(y - answer)) <= 0.01 + 1e-9",
                "The correlation is high, but the mean residual is {np.mean(y - answer):g}. A shift "
                "is not the only thing that correlation forgives.",
                counterexample="y + 30",
            ),
            Requirement(
                "r2_not_negative",
                "metrics.r2(y, answer) < -1e-9",
                "Correlated and unbiased, but R² is {metrics.r2(y, answer):z.3f}. The misses must "
                "be larger than the mean's.",
                counterexample="y.mean() + 1.5 * (y - y.mean())",
            ),
        ],
        hints=[
            "Correlation ignores a shift and a change of scale. The mean residual rules out a shift.",
            "Keep the mean where it is, and exaggerate each tree's distance from it.",
            "Doubling those distances gives an R² of exactly 0.",
        ],
        explanation="A model can have the order and the average right, and still overreact so much "
        "that it loses to the mean. Correlation cannot see that, and R² can.",
    ),
]

QUESTIONS = [
    Question(
        "guess_r2_of_point_eight",
        "The brochure's 0.80 holds for these trees. How large is the model's RMSE, compared with "
        "the baseline's?",
        [
            Answer("A fifth as large", "Something is a fifth as large, but not the RMSE. Read on."),
            Answer(
                "Nearly half as large",
                "R² compares squared errors, and the root of a fifth is nearly a half.",
                right=True,
            ),
            Answer(
                "Four fifths as large",
                "The 0.80 is the share of something that was removed, not the share left. Read on.",
            ),
        ],
        guess=True,
    ),
    Question(
        "guess_r2_in_another_orchard",
        "The neighbour's harvests have half the spread. The model misses each tree by exactly as "
        "many kilograms as before. What becomes of its R² of 0.80?",
        [
            Answer("It stays at 0.80", "The RMSE does stay put. Watch the grey squares below."),
            Answer(
                "It rises to 0.95", "Similar trees are easier for the baseline too. Try it below."
            ),
            Answer("It halves, to 0.40", "It does fall, but halving a side quarters a square."),
            Answer(
                "It drops to 0.20",
                "The baseline's squared error falls to a quarter, and the model's stays the same.",
                right=True,
            ),
        ],
        guess=True,
    ),
    Question(
        "guess_thirty_noise_columns",
        "With its four real predictors, the model has a training R² of about 0.8. We add 30 columns "
        "of noise and fit it again. What happens to the training R²?",
        [
            Answer(
                "It rises above 0.9",
                "Among 50 rows, even noise lines up with some of the misses. Watch the test R² too.",
                right=True,
            ),
            Answer(
                "It stays at about 0.8",
                "It would if the fit knew that the columns were noise. See below what it does instead.",
            ),
            Answer("It falls below 0.5", "One score does fall that far. See below which it is."),
        ],
        guess=True,
    ),
    Question(
        "r2_gap_first_step",
        "A colleague's model has 60 predictors and 90 training rows. Its R² is 0.93 on those rows "
        "and −0.15 on the test rows. What is the most promising next step?",
        [
            Answer(
                "Add predictors, to capture what it misses",
                "That would raise the training score, which is not the one in trouble.",
            ),
            Answer(
                "Fix the scoring code, since R² cannot be negative",
                "It can. −0.15 means 15% more squared error than the test rows' mean has.",
            ),
            Answer(
                "Try a simpler model, and score it on unseen rows",
                "With so few rows for each predictor, it has probably learned their accidents.",
                right=True,
            ),
            Answer(
                "Report adjusted R², which corrects for the gap",
                "That comes to 0.79 here. It uses only the training rows, so it cannot see the gap.",
            ),
        ],
    ),
    Question(
        "guess_negative_test_r2",
        "The test R² is −2.2. Would the grower have done better to ignore the model, and predict "
        "the training mean for every tree?",
        [
            Answer(
                "Yes: a negative R² means worse than the mean",
                "Worse than which mean? There are two here. Run the next cell.",
            ),
            Answer(
                "No: that would have been far worse",
                "Predicting 5 kg misses by 5 to 8 kg, and the model misses by 2.",
                right=True,
            ),
            Answer(
                "It would have made little difference",
                "Compare 5 kg with each of the four harvests, and then run the next cell.",
            ),
        ],
        guess=True,
    ),
    Question(
        "what_r2_supports",
        "On the same test rows, model A has an R² of 0.90 and model B has 0.80. Which must be true?",
        [
            Answer(
                "A's MSE is half of B's",
                "They share a baseline, and have 10% and 20% of its squared error.",
                right=True,
            ),
            Answer(
                "A's MAE is lower than B's",
                "It may be, but R² follows squared error. MAE can rank two models the other way.",
            ),
            Answer(
                "A's RMSE is 10% lower than B's",
                "The RMSEs are in the ratio √(0.10 / 0.20), so A's is 29% lower.",
            ),
            Answer(
                "A is closer than B on most rows",
                "B could be closer on nearly every row, and lose through one large miss.",
            ),
        ],
    ),
]

LESSON = Lesson(
    stem="05_r2_pitfalls",
    title="R² and its pitfalls",
    exercises=EXERCISES,
    questions=QUESTIONS,
)
