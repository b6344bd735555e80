"""The mean and the median."""

from statistics import mean, median

from course_utils.marking.kinds import (
    Answer,
    Case,
    Choice,
    Construct,
    Draw,
    Expression,
    Function,
    Givens,
    Lesson,
    Mistake,
    Number,
    Option,
    Question,
    Requirement,
)

_MEAN_FOR_MEDIAN = "That is the mean, which is the best constant under squared loss."
_NO_BALANCE = "You still ask for an exact balance. On 1, 1, 2 there is none."
_UNSORTED = "You took the middle of the rows as they stand. They are not in order."


def _skewed_waits(draw: Draw, count: int) -> list[int]:
    """Different values in no order, one of them far above the rest."""
    return draw.shuffled([*draw.shuffled(range(4, 28))[: count - 1], draw.integer(45, 90)])


def _corrected_waits(draw: Draw) -> Givens | None:
    before = sorted(_skewed_waits(draw, 5))
    step = draw.integer(1, 3)
    changes = draw.choice(
        [
            (0, 0, 0, 0, 10 * step),
            (-step, 0, 0, 0, step),
            (0, 0, step, 0, -step),
            (0, 0, step, 0, 10 * step),
        ]
    )
    after = [wait + change for wait, change in zip(before, changes, strict=True)]
    return {"before": before, "after": after} if after == sorted(after) else None


def _trained_constant(draw: Draw) -> Givens | None:
    y = _skewed_waits(draw, 6)
    low, high = sorted(y)[2:4]
    if high - low < 3 or mean(y) < high + 3:
        return None
    inside = low + 1
    learned = draw.choice([round(mean(y), 2), inside, high + 1])
    return {"y": y, "learned": learned} if inside != median(y) else None


def _spread_and_constant(draw: Draw) -> Givens:
    centre = draw.integer(18, 40)
    c = centre + draw.choice((-1, 1)) * draw.integer(3, 9)
    return {"mean": centre, "variance": draw.integer(30, 150), "c": c}


def _slope_cases(draw: Draw) -> list[Case]:
    cases: list[Case] = []
    for count, below in [(3, 1), (4, 3), (5, 1), (6, 3), (7, 5), (9, 2), (4, 0), (5, 5), (20, 13)]:
        c = draw.integer(-5, 30) + 0.5
        sides = [-1] * below + [1] * (count - below)
        cases.append((draw.shuffled([c + side * (draw.integer(0, 25) + 0.5) for side in sides]), c))
    return [*cases, ([2, 2, 2, 4], 3.25), ([-9, -4, -4, 6, -1], -2.5)]


def _bottom_cases(draw: Draw) -> list[Case]:
    distinct = [_skewed_waits(draw, count) for count in (3, 4, 5, 6, 9, 12)]
    tied = [[2, 1, 1], [7, 3, 3, 3], [9, 2, 5, 5], [4, 1, 4, 1], [8, 8, 1, 8, 2], [6], [-1, -7.5]]
    return [(y,) for y in (*distinct, *tied)]


def _weighted_points(draw: Draw) -> list[dict]:
    return [
        {"n": n, "y": draw.integers(n, 2, 40), "w": draw.shuffled(range(2, 12))[:n]}
        for n in (2, 3, 4, 5)
    ]


EXERCISES = [
    Number(
        "best_constants",
        title="Two notices for one counter",
        section="The best constant",
        explorer="best_constant",
        prompt="""
            `y` holds seven waits, in minutes. Give a list of two numbers: first the constant
            prediction with the lowest **MSE**, then the one with the lowest **MAE**.
        """,
        generate=lambda draw: {"y": _skewed_waits(draw, 7)},
        solution="[np.mean(y), np.median(y)]",
        decimals=1,
        mistakes=[
            Mistake(
                "losses_swapped",
                "[np.median(y), np.mean(y)]",
                "Each constant is matched with the other's metric. Which loss feels the long wait?",
            ),
            Mistake("unsorted_median", "[np.mean(y), y[3]]", _UNSORTED),
            Mistake(
                "mean_for_median",
                "[np.mean(y), np.mean(y)]",
                "The first is right, but another constant has a lower MAE.",
            ),
            Mistake(
                "median_for_mean",
                "[np.median(y), np.median(y)]",
                "The second is right, but another constant has a lower MSE.",
            ),
            Mistake(
                "median_off_by_one",
                "[np.mean(y), np.sort(y)[4]]",
                "Your second number has four waits below it and two above. Python counts from 0.",
            ),
            Mistake(
                "midrange_for_median",
                "[np.mean(y), (y.min() + y.max()) / 2]",
                "Your second number is halfway between the extremes. Count the rows on each side.",
            ),
            Mistake(
                "midrange_for_mean",
                "[(y.min() + y.max()) / 2, np.median(y)]",
                "Your first number is halfway between the extremes. Every wait pulls, not just two.",
            ),
            Mistake(
                "score_for_constant",
                "[np.var(y), np.mean(np.abs(y - np.median(y)))]",
                "These are the lowest scores. The question asks which predictions earn them.",
            ),
            Mistake(
                "n_minus_one",
                "[np.sum(y) / 6, np.median(y)]",
                "The first number is a total divided by 6. How many waits are there?",
            ),
        ],
        hints=[
            "Under one loss the residuals must cancel. Under the other, the head count must.",
            "You need the mean and the median. Sort the waits before you look for the middle.",
        ],
        explanation="The mean minimises MSE and the median MAE. The long wait lifts only the mean.",
    ),
    Choice(
        "which_constant_moves",
        title="After a correction",
        section="A tug of war",
        explorer="best_constant",
        prompt="""
            Five recorded waits are corrected, from `before` to `after`. You find the best constant
            prediction again, once by MSE and once by MAE. Which of the two constants changes?
        """,
        generate=_corrected_waits,
        solution="""
            mean_moves = np.sum(before) != np.sum(after)
            median_moves = np.median(before) != np.median(after)
            if_mean_moves = "both" if median_moves else "mse"
            if_mean_stays = "mae" if median_moves else "neither"
            if_mean_moves if mean_moves else if_mean_stays
        """,
        options=[
            Option(
                "mse",
                "only the best constant by MSE",
                "assumed_only_mean_moves",
                "That is what happens when one extreme value moves outwards. Is that all that "
                "changed? Compare the totals, and the middle values.",
            ),
            Option(
                "mae",
                "only the best constant by MAE",
                "assumed_only_median_moves",
                "That needs a new middle value and the same total as before. Check both.",
            ),
            Option(
                "both",
                "both of them",
                "assumed_both_move",
                "A wait can change without moving the middle value, and two changes can cancel.",
            ),
            Option(
                "neither",
                "neither of them",
                "assumed_neither_moves",
                "That needs the same total and the same middle value as before. Check both.",
            ),
        ],
        hints=[
            "The best constant by MSE is the mean, and by MAE it is the median.",
            "Work out both, before and after.",
        ],
        explanation="The mean follows the total. The median follows the value in the middle.",
    ),
    Number(
        "mse_of_a_constant",
        title="MSE without the data",
        section="Squared loss, proved",
        explorer="best_constant",
        level=2,
        prompt=r"""
            You are told only the `mean` of some waits and their `variance`,
            $\frac{1}{n}\sum (y_i - \bar y)^2$. A model predicts the constant `c` for all of them.
            What is its MSE?
        """,
        generate=_spread_and_constant,
        solution="(mean - c) ** 2 + variance",
        decimals=0,
        mistakes=[
            Mistake(
                "bias_left_out",
                "variance",
                "That is the MSE of a model that predicts the mean. This one predicts c.",
            ),
            Mistake(
                "variance_left_out",
                "(mean - c) ** 2",
                "That would be the MSE if every wait were equal to the mean.",
            ),
            Mistake(
                "bias_not_squared",
                "abs(mean - c) + variance",
                "You added minutes to minutes squared. Look at the term that has c in it.",
            ),
            Mistake(
                "signed_bias_added",
                "variance - abs(mean - c)",
                "No constant can score below the variance. A signed bias has gone in unsquared.",
            ),
            Mistake(
                "bias_subtracted",
                "variance - (mean - c) ** 2",
                "No constant can score below the variance. Missing the mean has a cost.",
            ),
            Mistake(
                "variance_squared",
                "(mean - c) ** 2 + variance**2",
                "You squared the variance, which is already in minutes squared.",
            ),
            Mistake(
                "misplaced_brackets",
                "mean**2 - c**2 + variance",
                "You squared the mean and c separately, and then subtracted.",
            ),
            Mistake(
                "rmse_instead",
                "np.sqrt((mean - c) ** 2 + variance)",
                "That is the RMSE.",
                near=False,
            ),
        ],
        hints=[
            "The MSE of a constant has two parts, and only one depends on c.",
            "One part is the variance. The other comes from the bias, the mean minus c.",
        ],
        explanation="MSE = bias² + variance. The variance is the part that no constant can remove.",
    ),
    Function(
        "mae_slope",
        title="Write the slope of the MAE",
        section="Is the bottom always level?",
        explorer="best_constant",
        level=2,
        prompt=r"""
            The MAE of a constant $c$ is $h(c) = \frac{1}{n}\sum |y_i - c|$. Write a function that
            returns its slope $h'(c)$: the rate at which the MAE changes as $c$ rises. `y` is a
            NumPy array, and `c` is a number that is not equal to any value in it.
        """,
        parameters="y, c",
        example=([8, 12, 15, 21, 44], 30),
        cases=_slope_cases,
        solution="np.mean(y < c) - np.mean(y > c)",
        mistakes=[
            Mistake(
                "wrong_sign",
                "np.mean(y > c) - np.mean(y < c)",
                "The sign is reversed. If c is above every row, does raising it help or hurt?",
            ),
            Mistake(
                "sum_for_mean",
                "np.sum(y < c) - np.sum(y > c)",
                "These are counts of rows, which give the slope of the total error, not of the mean.",
            ),
            Mistake(
                "rows_above_left_out",
                "np.mean(y < c)",
                "You count the rows below c. The rows above it also change the MAE as c rises.",
            ),
            Mistake(
                "rows_below_left_out",
                "-np.mean(y > c)",
                "You count the rows above c. The rows below it also change the MAE as c rises.",
            ),
            Mistake(
                "sides_added",
                "np.mean(y < c) + np.mean(y > c)",
                "This is always 1. The two sides pull in opposite directions.",
            ),
            Mistake(
                "mae_instead",
                "np.mean(np.abs(y - c))",
                "This is the MAE itself: the height of the curve, not its slope.",
                near=False,
            ),
            Mistake(
                "mse_slope_instead",
                "2 * (c - np.mean(y))",
                "This is the slope of the MSE. Under absolute loss, distances don't enter into it.",
                near=False,
            ),
            *(
                Mistake(
                    "signed_residuals",
                    f"np.mean({distances})",
                    "You average signed distances. Under absolute loss every row pulls equally hard.",
                    near=False,
                )
                for distances in ("y - c", "c - y")
            ),
            Mistake(
                "direction_only",
                "np.sign(np.sum(y < c) - np.sum(y > c))",
                "This says which way the curve slopes, but not how steeply.",
            ),
            Mistake(
                "direction_only",
                "np.sign(c - np.median(y))",
                "This says which side of the median c is on, but not how steep the curve is there.",
            ),
            Mistake(
                "distance_from_median",
                "c - np.median(y)",
                "This is how far c is from the median. The slope depends on a head count.",
                near=False,
            ),
            Mistake(
                "misplaced_brackets",
                "np.sum(y < c) - np.sum(y > c) / len(y)",
                "Only the second count is divided by n. Division happens before subtraction.",
            ),
            Mistake(
                "values_for_counts",
                "(np.sum(y[y < c]) - np.sum(y[y > c])) / len(y)",
                "You add up the values on each side of c, where only their number matters.",
            ),
            Mistake(
                "step_too_wide",
                "np.mean(np.abs(y - (c + 1))) - np.mean(np.abs(y - c))",
                "This is the change over a step of 1, which can cross a corner of the curve.",
            ),
        ],
        hints=[
            "Raise c a little. What happens to the error of a row below c? And of a row above?",
            "`np.mean(y < c)` is the share of rows below c.",
        ],
        explanation="Raising c adds to the error of each row below it, and takes from each row above.",
    ),
    Choice(
        "loss_behind_the_constant",
        title="What was it trained on?",
        section="Training and scoring",
        explorer="best_constant",
        level=2,
        prompt="""
            A constant model was trained on the six waits `y`, and predicts `learned` (rounded to two
            decimals). The report on it quotes only its MAE. Which loss does this constant minimise
            on `y`?
        """,
        generate=_trained_constant,
        solution="""
            low, high = np.sort(y)[2:4]
            is_mean, is_median = abs(learned - np.mean(y)) < 0.01, low <= learned <= high
            "squared" if is_mean else "absolute" if is_median else "neither"
        """,
        options=[
            Option(
                "squared",
                "squared loss",
                "not_the_mean",
                "Squared loss has exactly one best constant. Work it out, and compare.",
            ),
            Option(
                "absolute",
                "absolute loss",
                "metric_taken_for_loss",
                "The metric in a report says nothing about training. Count the waits on each side.",
            ),
            Option(
                "neither",
                "each loss has a better constant than this",
                "minimiser_missed",
                "Check the mean. And with six rows, is `np.median` the only constant with the "
                "lowest MAE?",
            ),
        ],
        hints=[
            "Ignore the report. Compare `learned` with the mean, and with the sorted waits.",
            "A constant minimises absolute loss if at most half the rows lie on each side of it.",
        ],
        explanation="""
            Only the mean minimises squared loss, while anything between the middle two waits
            minimises absolute loss. The reported metric has no say.
        """,
    ),
    Construct(
        "waits_to_order",
        title="Two answers, made to order",
        section="Two right answers",
        explorer="skewed_waits",
        level=2,
        prompt="""
            Make up a list of five waits, none of them negative, for which the constant with the
            lowest MAE is `by_mae` and the constant with the lowest MSE is `by_mse`.
        """,
        generate=lambda draw: {"by_mae": draw.integer(12, 24), "by_mse": draw.integer(26, 40)},
        solution="""
            others = [by_mae - 2, by_mae - 1, by_mae, by_mae + 1]
            [*others, 5 * by_mse - sum(others)]
        """,
        requirements=[
            Requirement(
                "negative_wait",
                "answer.min() >= 0",
                "Nobody can wait {answer.min():g} minutes.",
                counterexample="[-1, 0, by_mae, by_mae, 5 * by_mse - 2 * by_mae + 1]",
            ),
            Requirement(
                "losses_swapped",
                "abs(np.median(answer) - by_mse) + abs(answer.mean() - by_mae) >= 0.01",
                "Your waits have the two constants the other way round.",
                counterexample="[0, 5 * by_mae - 3 * by_mse, by_mse, by_mse, by_mse]",
            ),
            Requirement(
                "median_misplaced",
                "abs(np.median(answer) - by_mae) < 0.005",
                "On your waits, MAE is lowest at {np.median(answer):g}.",
                counterexample="[by_mse] * 5",
            ),
            Requirement(
                "mean_misplaced",
                "abs(answer.mean() - by_mse) < 0.005",
                "MAE is lowest in the right place, but MSE is lowest at {answer.mean():g}.",
                counterexample="[by_mae] * 5",
            ),
        ],
        hints=[
            "Put the middle wait in place first. What must all five add up to?",
            "The longest wait can grow as much as you like without moving the median.",
        ],
        explanation="One long wait sets the mean and leaves the median alone. That is skew.",
    ),
    Function(
        "flat_bottom",
        title="Repair: the slope that is never zero",
        section="Is the bottom always level?",
        explorer="best_constant",
        level=3,
        prompt="""
            This function should return a list of two numbers: the smallest and the largest constant
            that have the lowest possible MAE on the array `y`. (They are equal when only one
            constant is best.) It is enough to try the values in `y`, but the test that it applies
            to them often finds nothing. Mend it.
        """,
        parameters="y",
        example=([9, 1, 4, 2],),
        cases=_bottom_cases,
        broken="""
            best = [c for c in y if np.mean(y < c) == np.mean(y > c)]
            [min(best, default=np.nan), max(best, default=np.nan)]
        """,
        solution="""
            best = [c for c in y if np.mean(y < c) <= 0.5 and np.mean(y > c) <= 0.5]
            [min(best), max(best)]
        """,
        mistakes=[
            *(
                Mistake(
                    name,
                    f"best = [c for c in y if {test}]\n"
                    "[min(best, default=np.nan), max(best, default=np.nan)]",
                    message,
                )
                for name, test, message in [
                    ("zero_slope_only", "np.mean(y < c) == np.mean(y > c)", _NO_BALANCE),
                    ("zero_slope_only", "np.mean(y <= c) == np.mean(y > c)", _NO_BALANCE),
                    ("zero_slope_only", "np.mean(y < c) == np.mean(y >= c)", _NO_BALANCE),
                    *(
                        (
                            "sides_compared",
                            f"np.mean(y < c) {sign} np.mean(y > c)",
                            "An extreme value always passes this test. How large may each side be?",
                        )
                        for sign in ("<=", ">=")
                    ),
                    (
                        "exactly_half_refused",
                        "np.mean(y < c) < 0.5 and np.mean(y > c) < 0.5",
                        "You refuse a constant with exactly half the rows on one side of it.",
                    ),
                    (
                        "rows_above_left_out",
                        "np.mean(y < c) <= 0.5",
                        "You limit the rows below c, but not the rows above it.",
                    ),
                    (
                        "rows_below_left_out",
                        "np.mean(y > c) <= 0.5",
                        "You limit the rows above c, but not the rows below it.",
                    ),
                    (
                        "or_for_and",
                        "np.mean(y < c) <= 0.5 or np.mean(y > c) <= 0.5",
                        "Every value passes your test. Must one side lack a majority, or both?",
                    ),
                    (
                        "ties_counted_on_both_sides",
                        "np.mean(y <= c) <= 0.5 and np.mean(y >= c) <= 0.5",
                        "Nothing passes. A row equal to c is neither below it nor above it.",
                    ),
                    (
                        "near_balance",
                        "abs(np.sum(y < c) - np.sum(y > c)) <= 1",
                        "With repeated values, the two sides of the best c can differ by many rows.",
                    ),
                ]
            ),
            Mistake(
                "midpoint_only",
                "[np.median(y), np.median(y)]",
                "With an even number of rows, `np.median` is only one of the best constants.",
            ),
            Mistake(
                "even_rows_only",
                "np.sort(y)[[len(y) // 2 - 1, len(y) // 2]]",
                "This works for an even number of rows. An odd number has just one middle.",
            ),
            Mistake("unsorted_median", "y[[(len(y) - 1) // 2, len(y) // 2]]", _UNSORTED),
            Mistake("mean_for_median", "[np.mean(y), np.mean(y)]", _MEAN_FOR_MEDIAN, near=False),
        ],
        hints=[
            "Try it on 1, 1, 2. What are the two shares at c = 1, which is the best constant?",
            "The two sides need not be equal. It is enough that neither holds a majority.",
        ],
        explanation="The slope changes sign wherever at most half the rows lie on each side of c.",
    ),
    Expression(
        "weighted_constant",
        title="Derive: rows that count unequally",
        section="Squared loss, proved",
        explorer="best_constant",
        level=3,
        prompt=r"""
            Some rows matter more than others, so row $i$ gets a positive weight $w_i$. The weights
            need not add up to 1. Find the constant $c$ that minimises

            $$\sum_{i=1}^{n} w_i (y_i - c)^2$$

            This needs calculus. Work it out on paper, and give a SymPy expression in `w`, `y` and
            `n`. For example,
            $\sum_{i=1}^{n} y_i$ is written `sp.Sum(y[i], (i, 1, n))`.
        """,
        symbols="""
            c = sp.Symbol("c", real=True)
            i, n = sp.symbols("i n", integer=True, positive=True)
            y, w = sp.IndexedBase("y"), sp.IndexedBase("w")
        """,
        points_to_try=_weighted_points,
        solution="""
            total_wy, total_w = sp.Sum(w[i] * y[i], (i, 1, n)), sp.Sum(w[i], (i, 1, n))
            slope = -2 * (total_wy - c * total_w)
            sp.solve(slope, c)[0]
        """,
        mistakes=[
            Mistake(
                "divided_by_n",
                "sp.Sum(w[i] * y[i], (i, 1, n)) / n",
                "Doubling every weight would double your answer, yet it cannot move the minimum. "
                "What multiplies c in the slope?",
            ),
            Mistake(
                "weights_assumed_to_total_one",
                "sp.Sum(w[i] * y[i], (i, 1, n))",
                "That is right only if the weights add up to 1.",
            ),
            Mistake(
                "weights_ignored",
                "sp.Sum(y[i], (i, 1, n)) / n",
                "That is the plain mean. A weight cannot be cancelled from inside a sum.",
                near=False,
            ),
            Mistake(
                "weights_squared",
                "sp.Sum(w[i] ** 2 * y[i], (i, 1, n)) / sp.Sum(w[i] ** 2, (i, 1, n))",
                "Your weights are squared. In the loss they stand outside the bracket.",
            ),
            Mistake(
                "weights_only_below",
                "sp.Sum(y[i], (i, 1, n)) / sp.Sum(w[i], (i, 1, n))",
                "The weights have gone from the top. Each one multiplies its whole residual.",
            ),
            Mistake(
                "divided_by_targets",
                "sp.Sum(w[i] * y[i], (i, 1, n)) / sp.Sum(y[i], (i, 1, n))",
                "That is an average of the weights. The answer should have the units of y.",
            ),
            Mistake(
                "misplaced_brackets",
                "sp.Sum(w[i] * y[i] / w[i], (i, 1, n))",
                "That is the total of y: you divide inside the sum, where each weight cancels.",
            ),
        ],
        hints=[
            "Differentiate one term with respect to c, then add the terms up.",
            "The slope is −2 Σ wᵢ(yᵢ − c). Split that into two sums, and take c out of the second.",
            "Set the slope to zero and solve for c.",
        ],
        explanation="""
            It is the weighted mean. The second derivative, 2 Σ wᵢ, is positive, so this is the
            minimum. With equal weights it becomes the plain mean.
        """,
    ),
    Expression(
        "ramp_constant",
        title="Derive: a density that leans the other way",
        section="Absolute loss, proved",
        explorer="skewed_waits",
        level=3,
        prompt=r"""
            A wait $Y$ lies between 0 and $b$, and longer waits are more common: its density is
            $f(y) = 2y / b^2$ in that range. Find the constant $c$ that minimises $E|Y - c|$, as an
            exact SymPy expression in `b`. This needs calculus, which SymPy can do for you:
            `sp.integrate(y**3, (y, 0, c))` is the area under $y^3$ from 0 to $c$, and
            `sp.solve(c**3 - b, c)` lists the values of $c$ that make $c^3 - b$ zero.
        """,
        symbols='y, c, b = sp.symbols("y c b", positive=True)',
        points_to_try=lambda draw: [{"b": b} for b in (3, 7, draw.integer(10, 60), 0.5)],
        solution="""
            density = 2 * y / b**2
            slope = sp.integrate(density, (y, 0, c)) - sp.integrate(density, (y, c, b))
            sp.solve(slope, c)[0]
        """,
        mistakes=[
            Mistake("mean_for_median", "2 * b / 3", _MEAN_FOR_MEDIAN, near=False),
            Mistake(
                "midrange_for_median",
                "b / 2",
                "That is the middle of the range, but only a quarter of the area lies below it.",
            ),
            Mistake(
                "mode_for_median",
                "b",
                "That is where the density is highest. All of the area lies below it.",
                near=False,
            ),
            Mistake("missing_root", "b**2 / 2", "That is c², one step short of c."),
            Mistake(
                "height_for_area",
                "b**2 / 4",
                "You set the height of the density to ½. Probability is the area under it.",
            ),
            Mistake(
                "density_reversed",
                "b - b / sp.sqrt(2)",
                "That would be right if short waits were the common ones. This density rises.",
            ),
            Mistake(
                "score_for_constant",
                "b * (2 - sp.sqrt(2)) / 3",
                "That is the lowest value of E|Y − c|. Which c reaches it?",
            ),
        ],
        hints=[
            "The best constant has half of the area on each side.",
            "The area below c is `sp.integrate(2 * y / b**2, (y, 0, c))`.",
        ],
        explanation="""
            The area below c is c²/b², which is ½ at c = b/√2, about 0.71 b. The mean is lower, at
            about 0.67 b, because this time the tail is on the left.
        """,
    ),
]

QUESTIONS = [
    Question(
        "guess_beat_the_mean",
        "The manager puts up 20, the mean of the five waits. Can any other number score better on "
        "those five?",
        [
            Answer(
                "No, neither by MSE nor by MAE",
                "The mean does make the residuals cancel. See below whether that is enough for both.",
            ),
            Answer(
                "Yes by MAE, but not by MSE",
                "The two metrics are lowest in different places. Find them below.",
                right=True,
            ),
            Answer(
                "Yes by MSE, but not by MAE",
                "One of the two can be beaten. Find out below which it is.",
            ),
            Answer(
                "Yes, both by MSE and by MAE",
                "20 is well above most of the waits, but the long one counts too. Try it below.",
            ),
        ],
        guess=True,
    ),
    Question(
        "mistyped_longest_wait",
        "The wait of 44 minutes is mistyped as 444. What happens to the two best constants?",
        [
            Answer(
                "By MSE it jumps to 100, and by MAE it stays at 15",
                "The extra 400 minutes raise the mean by 400 / 5. The head count has not changed, so "
                "the median stays, although the MAE there is now much worse.",
                right=True,
            ),
            Answer(
                "By MSE it jumps to 100, and by MAE it rises a little",
                "The MAE itself rises. But that row was already above 15, and pulls no harder now.",
            ),
            Answer(
                "Neither moves, because four rows outvote one",
                "Only absolute loss takes a vote. Under squared loss, a far row pulls harder.",
            ),
        ],
    ),
    Question(
        "guess_zero_slope",
        "For waits of 1, 1 and 2, where is the slope of the MAE equal to zero?",
        [
            Answer(
                "At 1, the median",
                "The MAE is lowest there. But is the curve level? Look at each side of 1 below.",
            ),
            Answer("At 4/3, the mean", "That is where the MSE is level. Run the next cell."),
            Answer(
                "From 1 to 2",
                "In that range two rows pull down and only one pulls up. Run the next cell.",
            ),
            Answer(
                "Nowhere",
                "The curve goes straight from falling to rising. Yet there is a best c.",
                right=True,
            ),
        ],
        guess=True,
    ),
    Question(
        "guess_share_below_the_mean",
        "Most waits are short, and a few are very long. A model is trained on squared loss, and does "
        "as well as any could. How many customers wait less than it predicts?",
        [
            Answer(
                "Fewer than half",
                "That would need predictions on the low side. Which way do the long waits pull?",
            ),
            Answer("Half", "That is what absolute loss aims for. Raise the skew below and count."),
            Answer(
                "More than half",
                "A few large positive residuals balance many small negative ones. Count them below.",
                right=True,
            ),
        ],
        guess=True,
    ),
    Question(
        "forecast_for_a_total",
        "An insurer will add up a model's predictions for 10,000 policies, to budget for next year's "
        "claims. Nine in ten policies claim nothing. Which loss should train the model?",
        [
            Answer(
                "Absolute loss, because the large claims are outliers",
                "The large claims are real, and must be paid. Wherever most policies claim nothing, "
                "the median is 0, and so is the budget.",
            ),
            Answer(
                "Squared loss, because the budget needs means",
                "The mean of a total is the total of the means. Medians don't add up like that: here "
                "they would be 0 for nearly every policy.",
                right=True,
            ),
            Answer(
                "Either, because the misses cancel over so many policies",
                "Misses from the mean cancel. Misses from a median of 0 all go the same way.",
            ),
        ],
    ),
    Question(
        "guess_report_mae",
        "A model of flight delays was trained on squared loss. You decide to report its MAE instead "
        "of its RMSE. What does it aim to predict now?",
        [
            Answer("The mean delay", "Scoring a model does not alter it.", right=True),
            Answer(
                "The median delay",
                "The median would score better on MAE. But has anything changed the predictions?",
            ),
            Answer(
                "Something in between",
                "That would take training on a blend of the losses. Has there been any more training?",
            ),
        ],
        guess=True,
    ),
]

LESSON = Lesson(
    stem="03_mean_and_median",
    title="The mean and the median",
    exercises=EXERCISES,
    questions=QUESTIONS,
)
