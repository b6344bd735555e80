"""The capstone, and the review of the whole course."""

from course_utils.marking.kinds import (
    Answer,
    Case,
    Choice,
    Draw,
    Function,
    Givens,
    Lesson,
    Mistake,
    Number,
    Option,
    Question,
    Written,
    prediction_cases,
)


def _cost_table(draw: Draw) -> Givens:
    step, price, times = draw.integer(2, 10), draw.integer(2, 9), draw.integer(2, 5)
    steps = [-3, -2, -1, 1, 2, 3]
    dear_side = draw.choice((-1, 1))
    shapes = [
        [abs(k) for k in steps],
        [k**2 for k in steps],
        [abs(k) * (times if k * dear_side > 0 else 1) for k in steps],
    ]
    return {"e": [k * step for k in steps], "cost": [c * step * price for c in draw.choice(shapes)]}


def _model_and_baseline(draw: Draw) -> Givens:
    y = draw.integers(5, 60, 140)
    return {"y": y, "model": draw.near(y, 2, 14), "baseline": draw.near(y, 12, 32)}


def _shops_on_days(draw: Draw) -> Givens:
    """Luck is shared by a day's rows, by a shop's rows, or by neither."""
    day, shop = [row // 4 for row in range(16)], [row % 4 for row in range(16)]
    # Each day and each shop gets all four kinds of luck once, so none of them has any of its own.
    mixed = [0, 1, 2, 3, 2, 3, 0, 1, 3, 2, 1, 0, 1, 0, 3, 2]
    luck = draw.shuffled([-11, -6, 6, 11])
    e = [luck[kind] + draw.integer(-3, 3) for kind in draw.choice((day, shop, mixed))]
    return {"day": [d + 1 for d in day], "shop": [s + 1 for s in shop], "e": e}


def _segment_cases(draw: Draw) -> list[Case]:
    cases: list[Case] = [
        ([10, 20, 30, 40, 50], [12, 17, 31, 34, 54], [0, 0, 0, 1, 1]),
        # The segment with the largest total miss is not the one with the largest mean.
        ([10, 20, 30, 40, 50], [14, 16, 33, 35, 57], [4, 4, 4, 4, 2]),
    ]
    for actual, predicted in prediction_cases(draw):
        labels = draw.choice(([0, 1], [0, 1, 2], [1, 2, 3], [2, 5, 7, 9]))
        cases.append((actual, predicted, [draw.choice(labels) for _ in actual]))
    return cases


def _gain(score: str) -> str:
    """The percentage by which the model cuts `score`, a formula in the residuals `{e}`."""
    ours, theirs = score.format(e="(y - model)"), score.format(e="(y - baseline)")
    return f"100 * (1 - {ours} / {theirs})"


def _each_segment(score: str, pick: str = "max") -> str:
    return f"""
        e = y_true - y_pred
        {pick}([{score.format(e="e[segment == label]")} for label in np.unique(segment)])
    """


_RMSES = """
    ours = np.sqrt(np.mean((y - model) ** 2))
    theirs = np.sqrt(np.mean((y - baseline) ** 2))
    """
_MAE = "np.mean(np.abs({e}))"

EXERCISES = [
    Choice(
        "metric_for_the_cost",
        title="Match the metric to the bill",
        section="Choose the metric from the cost",
        explorer="cost_curve",
        prompt="""
            A warehouse has worked out what a wrong forecast costs. `e` holds six residuals, in
            pallets, and `cost` what each would cost, in dollars. Which metric always ranks models
            in the same order as their total cost?
        """,
        generate=_cost_table,
        solution="""
            lopsided = cost[0] != cost[-1]
            same_per_pallet = cost[-1] / e[-1] == cost[-2] / e[-2]
            "pinball" if lopsided else "mae" if same_per_pallet else "rmse"
        """,
        options=[
            Option(
                "mae",
                "mean absolute error",
                "cost_not_matched",
                "MAE charges the same for every pallet, in either direction. Does this warehouse?",
            ),
            Option(
                "rmse",
                "root mean squared error",
                "cost_not_matched",
                "RMSE fits when twice the miss costs four times as much. Is that so here?",
            ),
            Option(
                "pinball",
                "pinball loss, at a quantile other than 0.5",
                "cost_not_matched",
                "That is for lopsided costs. Compare a miss with its opposite.",
            ),
            Option(
                "mape",
                "mean absolute percentage error",
                "percentage_for_units",
                "These costs depend on the miss alone, not on its share of the actual value.",
            ),
        ],
        hints=[
            "Do a residual and its opposite cost the same?",
            "Print `cost / np.abs(e)`, the cost of each pallet. Does it grow with the miss?",
        ],
        explanation="The right metric has the shape of the cost: a V, a bowl, or a lopsided V.",
    ),
    Number(
        "gain_over_baseline",
        title="How much better than the baseline?",
        section="Compare with the baseline",
        explorer="cost_curve",
        level=2,
        prompt="""
            `y` holds five actual values, and `model` and `baseline` two sets of predictions. By
            what percentage is the model's RMSE lower than the baseline's? For a quarter lower,
            answer 25.
        """,
        generate=_model_and_baseline,
        solution=_RMSES + "100 * (theirs - ours) / theirs",
        decimals=1,
        mistakes=[
            Mistake(
                "fraction_for_percent",
                _RMSES + "(theirs - ours) / theirs",
                "That is the gain as a fraction. The question asks for a percentage.",
            ),
            Mistake(
                "wrong_sign",
                _RMSES + "100 * (ours - theirs) / theirs",
                "That is the change in RMSE. “Lower by” a negative amount would mean higher.",
            ),
            Mistake(
                "divided_by_model",
                _RMSES + "100 * (theirs - ours) / ours",
                "That is how much higher the baseline's RMSE is. Which one is the starting point?",
            ),
            Mistake(
                "share_left",
                _RMSES + "100 * ours / theirs",
                "That is the share of the baseline's RMSE that is left, not the share removed.",
            ),
            Mistake(
                "difference_for_ratio",
                _RMSES + "theirs - ours",
                "That is the gap in the target's units. What share of the baseline's RMSE is it?",
            ),
            Mistake(
                "missing_root",
                _gain("np.mean({e} ** 2)"),
                "That is the cut in MSE, which is larger than the cut in RMSE.",
            ),
            Mistake("mae_instead", _gain(_MAE), "That is the cut in MAE.", near=False),
            Mistake(
                "mean_for_baseline",
                _RMSES + "100 * (1 - ours / y.std())",
                "That compares the model with the mean of `y`, not with the baseline given.",
                near=False,
            ),
        ],
        hints=[
            "Work out the two RMSEs first, each against `y`.",
            "Express the gap between them as a share of the baseline's RMSE.",
        ],
        explanation="Name the metric with such a figure: halving RMSE is a 75% cut in MSE.",
    ),
    Choice(
        "name_the_cluster",
        title="Which rows share their luck?",
        section="Why name a cluster?",
        explorer="cost_curve",
        level=2,
        prompt="""
            A chain forecast the sales of four shops on four days. `e` holds the 16 residuals, and
            `day` and `shop` say where each belongs. The full test set is much larger and looks the
            same. What should the bootstrap draw, and why?
        """,
        generate=_shops_on_days,
        solution="""
            def share_luck(labels):
                means = [e[labels == label].mean() for label in np.unique(labels)]
                return np.std(means) > 0.8 * np.std(e)

            "days" if share_luck(day) else "shops" if share_luck(shop) else "rows"
        """,
        options=[
            *(
                Option(
                    f"{unit}s",
                    f"whole {unit}s, because a {unit}'s misses go together",
                    "wrong_cluster",
                    f"Pick out one {unit}'s residuals. Do they lean the same way, or cancel?",
                )
                for unit in ("day", "shop")
            ),
            Option(
                "rows",
                "single rows, because neither goes together",
                "related_rows_as_independent",
                "That counts 16 separate pieces of evidence, but some of these rows repeat each "
                "other's luck. Which ones?",
            ),
        ],
        hints=[
            "Print `e.reshape(4, 4)`. Each line is a day, and each column a shop.",
            "Look for whole lines, or whole columns, that are all too high or all too low.",
        ],
        explanation="Rows that miss together are one piece of evidence, so draw them together.",
    ),
    Function(
        "weakest_segment_mae",
        title="Score the weakest segment",
        section="Find the weak segment",
        explorer="cost_curve",
        level=3,
        prompt="""
            `segment` holds a number for each row that says which segment it is in. The numbers need
            not start at 0 or come in order. Write a function that works out each segment's MAE and
            returns the **largest** of them.
        """,
        parameters="y_true, y_pred, segment",
        example=([10, 20, 30, 40], [11, 26, 27, 38], [1, 2, 1, 2]),
        cases=_segment_cases,
        from_scratch=False,
        solution="""
            size = np.abs(y_true - y_pred)
            max(size[segment == label].mean() for label in np.unique(segment))
        """,
        mistakes=[
            Mistake(
                "segment_ignored",
                _MAE.format(e="y_true - y_pred"),
                "This is the MAE of all the rows together.",
                near=False,
            ),
            Mistake(
                "worst_row",
                "np.max(np.abs(y_true - y_pred))",
                "This is the largest miss in one row, not the largest average of a segment.",
                near=False,
            ),
            Mistake(
                "best_for_worst", _each_segment(_MAE, "min"), "This is the best segment's MAE."
            ),
            Mistake(
                "mean_of_segments",
                _each_segment(_MAE, "np.mean"),
                "This averages the segments' MAEs, which hides the weak one again.",
            ),
            Mistake(
                "label_for_score",
                _each_segment(_MAE, "place = np.argmax") + "    np.unique(segment)[place]",
                "This is the weakest segment's number. Return its MAE.",
            ),
            Mistake(
                "position_for_score",
                _each_segment(_MAE, "np.argmax"),
                "This is the weakest segment's place in the list. Return its MAE.",
            ),
            Mistake(
                "sum_for_mean",
                _each_segment("np.sum(np.abs({e}))"),
                "These are totals, so a segment looks weak just for being large.",
            ),
            Mistake(
                "divided_by_all_rows",
                _each_segment("np.sum(np.abs({e})) / len(e)"),
                "Each segment's total is divided by the number of rows in the whole table.",
            ),
            Mistake(
                "signed_residuals",
                _each_segment("np.mean({e})"),
                "The residuals keep their signs, so they cancel within a segment.",
            ),
            Mistake(
                "abs_of_mean",
                _each_segment("abs(np.mean({e}))"),
                "The sign is dropped after averaging, when the misses have already cancelled.",
            ),
            Mistake(
                "rmse_instead",
                _each_segment("np.sqrt(np.mean({e} ** 2))"),
                "This is the largest RMSE of a segment.",
                near=False,
            ),
            Mistake(
                "last_segment_only",
                _MAE.format(e="(y_true - y_pred)[segment == segment.max()]"),
                "This is always the segment with the highest number. Are the others compared?",
            ),
            Mistake(
                "returns_inside_loop",
                _MAE.format(e="(y_true - y_pred)[segment == segment.min()]"),
                "Only the first segment is scored. Is `return` indented inside the loop?",
            ),
        ],
        hints=[
            "`np.unique(segment)` gives each segment's number once.",
            "`segment == label` is a mask that picks out one segment's rows.",
        ],
        explanation="Report it with the segment's size: a small one can be the worst by luck.",
    ),
    Written(
        "three_sentence_verdict",
        title="The verdict",
        section="Write the verdict",
        explorer="cost_curve",
        level=3,
        points=4,
        prompt="""
            A courier refunds the same amount for every minute that a delivery estimate is out,
            early or late. These are the results, in minutes, on 1,200 deliveries that neither model
            was trained on.

            | | MAE | RMSE | MAE, 1,080 urban | MAE, 120 rural |
            |:--|--:|--:|--:|--:|
            | Current rule | 9.0 | 13.1 | 8.5 | 13.5 |
            | Model A | 6.0 | 11.8 | 5.0 | 15.0 |
            | Model B | 6.9 | 9.7 | 6.3 | 12.3 |

            The paired 95% interval for A's MAE minus B's is −1.3 to −0.5. Write a verdict of three
            sentences for the manager who must choose one model.
        """,
        solution="""
            Use model A: refunds grow with each minute of error, and on 1,200 unseen deliveries its
            MAE was 6.0 minutes against 9.0 for the current rule. It beats B by 0.5 to 1.3 minutes a
            delivery (95% interval), although its higher RMSE, 11.8 against 9.7, shows that it makes
            more very large misses. On the 120 rural deliveries it was out by 15 minutes on average,
            no better than the current rule, so find out why before using it there.
        """,
        rubric=[
            "Chooses A on MAE, because every minute of error costs the same.",
            "Gives the result with its units, the number of deliveries and the baseline.",
            "Uses the paired interval to say how sure the lead is, and mentions A's higher RMSE.",
            "Names rural deliveries as the weak segment, and says what to do about it.",
        ],
        hints=[
            "Which metric has the shape of the refunds?",
            "One sentence each: the choice, how sure you are, and the catch.",
        ],
        explanation="A reader can act on this without seeing the table.",
    ),
]

QUESTIONS = [
    Question(
        "capstone_choose_metric",
        "Which metric comes closest to the operator's cost?",
        [
            Answer("MAE", "MAE treats ten misses of 20 like one of 200. The operator doesn't."),
            Answer(
                "RMSE",
                "The cost rises faster than the miss, and is the same in both directions.",
                right=True,
            ),
            Answer(
                "MAPE",
                "MAPE would call a miss of 4 bikes in a night hour with 2 rentals a 200% error, "
                "though it costs nothing.",
            ),
            Answer("Pinball loss at 0.8", "That is for when too few is worse than too many."),
        ],
    ),
    Question(
        "capstone_guess_overlap",
        "Can these rows still show that `boosting` has the lower RMSE?",
        [
            Answer(
                "No: overlapping intervals mean that the gap could be luck",
                "That would ignore that both were scored on the same days. Run the next cell.",
            ),
            Answer(
                "Yes: 47.3 is below 51.5, and that settles it",
                "Other days would give other scores. The gap needs an interval of its own.",
            ),
            Answer(
                "Perhaps: it depends on the paired difference",
                "The gap has its own interval, which can be much narrower than either.",
                right=True,
            ),
        ],
        guess=True,
    ),
    Question(
        "capstone_worst_rows",
        "What should you do about the day after Thanksgiving?",
        [
            Answer(
                "Keep it in the score, and give the next model a holiday predictor",
                "The counts are real and the day comes every year. Test the new model on new rows, "
                "since these ones gave you the idea.",
                right=True,
            ),
            Answer(
                "Delete its rows as outliers, since they distort the RMSE of every model",
                "The score would improve and the forecasts wouldn't. The vans still go out that day.",
            ),
            Answer(
                "Make MAE the primary metric, so that it counts for less",
                "The cost chose the metric, and large misses like these are what cost most.",
            ),
        ],
    ),
    Question(
        "review_shop_year",
        "Over a year, a shop's daily forecasts add up to exactly its sales. What must be zero?",
        [
            Answer("MAE", "Daily misses can be huge and still cancel in the total. Lesson 01."),
            Answer("The median residual", "One large miss can offset many small ones. Lesson 01."),
            Answer(
                "The mean residual",
                "Equal totals mean no bias, and say nothing about accuracy. Lesson 01.",
                right=True,
            ),
        ],
    ),
    Question(
        "review_impossible_pair",
        "Each of these claims to describe one model on the same 100 rows. Which must be a mistake?",
        [
            Answer("MAE 5 and RMSE 5", "That happens when every miss has size 5. Lesson 02."),
            Answer("MAE 5 and RMSE 4", "RMSE is never below MAE. Lesson 02.", right=True),
            Answer("MAE 5 and RMSE 40", "With 100 rows, RMSE can reach 10 × MAE. Lesson 02."),
            Answer("MAE 5 and R² −3", "R² has no lower limit. Lesson 05."),
        ],
    ),
    Question(
        "review_split_verdict",
        "On the same rows, A has the lower MAE and B the lower RMSE. What is the likely reason?",
        [
            Answer(
                "A is usually closer, but has some large misses",
                "Squaring lets a few large misses outweigh many small ones. Lessons 02 and 04.",
                right=True,
            ),
            Answer(
                "B is usually closer, but has some large misses",
                "Large misses would hurt B's RMSE most, and that is where it wins. Lesson 04.",
            ),
            Answer(
                "A predicts too low and B too high",
                "Neither metric can see which way a miss goes. Lesson 02.",
            ),
        ],
    ),
    Question(
        "review_totals",
        "Most insurance claims are small and a few are huge. A model is trained to minimise MAE, and "
        "its predictions are added up to set a budget. The budget will probably be…",
        [
            Answer("about right", "That needs the mean, which squared error aims at. Lesson 03."),
            Answer("too high", "Absolute error is hardly pulled by the huge claims. Lesson 03."),
            Answer(
                "too low",
                "MAE aims at the median, which a long right tail leaves below the mean. Lesson 03.",
                right=True,
            ),
        ],
    ),
    Question(
        "review_r2_across_regions",
        "A rent model has an RMSE of 100 euros in each of two towns. Its R² is 0.9 in the first and "
        "0.4 in the second. Why?",
        [
            Answer("Its misses are smaller in the first", "By RMSE they are equal. Lesson 05."),
            Answer(
                "Rents vary more in the first",
                "R² divides the same squared error by a larger spread. Lesson 05.",
                right=True,
            ),
            Answer(
                "Rents are higher in the first",
                "Adding the same amount to every rent and prediction leaves R² alone. Lesson 05.",
            ),
        ],
    ),
    Question(
        "review_adjusted_r2",
        "You add one predictor to a least-squares fit, and adjusted R² on the training rows rises a "
        "little. What does that show?",
        [
            Answer(
                "The predictor carries real information",
                "Pure noise does the same about one time in three. Lesson 05.",
            ),
            Answer(
                "The model will do better on new rows",
                "Only rows that the model has not seen can show that. Lesson 05.",
            ),
            Answer(
                "Little: noise often does that",
                "About one time in three. Check on rows that were held back. Lesson 05.",
                right=True,
            ),
        ],
    ),
    Question(
        "review_huber_in_grams",
        "Huber loss with δ = 2 suits a target in kilograms. You convert the target to grams and "
        "leave δ at 2. The fit now behaves most like one that minimises…",
        [
            Answer(
                "absolute error",
                "δ is now 2 grams, so nearly every residual is on the straight part. Lesson 06.",
                right=True,
            ),
            Answer("squared error", "That needs most residuals to be below δ. Lesson 06."),
            Answer("the same loss as before", "δ has the target's units. Lesson 06."),
        ],
    ),
    Question(
        "review_ten_or_hundred",
        "Demand is 10 or 100, equally often. Which constant forecast has the lowest MAPE?",
        [
            Answer("55", "That is 450% out on the quiet days, and MAPE is 247.5%. Lesson 07."),
            Answer("100", "That is 900% out on the quiet days, and MAPE is 450%. Lesson 07."),
            Answer(
                "10",
                "It is 0% or 90% out, so MAPE is 45%. MAPE rewards forecasting low. Lesson 07.",
                right=True,
            ),
        ],
    ),
    Question(
        "review_quantile",
        "Each meal too few costs a canteen 9 euros, and each meal too many costs 3. Which quantile "
        "of demand should it cook for?",
        [
            Answer("0.25", "That would suit waste being the dearer mistake. Lesson 07."),
            Answer("0.5", "The median suits equal costs. Lesson 07."),
            Answer("0.67", "That is 1 − 3/9. Divide by the sum of the two costs. Lesson 07."),
            Answer("0.75", "9 / (9 + 3): run short one day in four. Lesson 07.", right=True),
        ],
    ),
    Question(
        "review_next_month",
        "You have three years of hourly sales. The model will forecast next month. Which rows should "
        "you hold back to test it?",
        [
            Answer(
                "A fifth of the hours, picked at random",
                "The model would have seen the hours on both sides of each one. Lesson 08.",
            ),
            Answer(
                "The last few months",
                "The test then looks like the real use: from the past to the future. Lesson 08.",
                right=True,
            ),
            Answer(
                "A fifth of the days, picked at random",
                "That keeps days whole, but the model still learns from later ones. Lesson 08.",
            ),
        ],
    ),
    Question(
        "review_best_twenty",
        "A colleague uses all the rows to pick the best 20 of 5,000 predictors, then cross-validates "
        "a model on those 20. The score is likely to be…",
        [
            Answer(
                "too good",
                "The held-back rows helped to pick the predictors. Pick inside each fold. Lesson 08.",
                right=True,
            ),
            Answer("fair", "Cross-validation guards only the steps inside it. Lesson 08."),
            Answer("too poor", "The 20 were picked for fitting these very rows. Lesson 08."),
        ],
    ),
    Question(
        "review_top_tenth",
        "On the tenth of deliveries that really took longest, a model's mean residual is +15 minutes. "
        "What should you do next?",
        [
            Answer(
                "Add 15 minutes to its longest predictions",
                "The longest predictions are other rows, and may have no bias at all. Lesson 09.",
            ),
            Answer(
                "Check the tenth with the longest predictions",
                "Picking rows by their outcome picks the unlucky ones, so even an ideal model looks "
                "too low there. Lesson 09.",
                right=True,
            ),
            Answer(
                "Switch to whichever model scores best on that tenth",
                "That rewards a model for predicting too high everywhere. Lesson 09.",
            ),
        ],
    ),
]

LESSON = Lesson(
    stem="10_capstone",
    title="Capstone: your own predictions",
    exercises=EXERCISES,
    questions=QUESTIONS,
)
