"""House prices: one outlier."""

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
    prediction_cases,
)

_ABSOLUTE_SHARE = "That is a share of the absolute error, not of the squared error."
_SQUARE_OF_TOTAL = "You squared a total. Each residual is squared before the adding."
_FRACTION = "That is a fraction, and the question asks for a percentage."


def _prices(draw: Draw) -> list[int]:
    return [*sorted(draw.shuffled(range(180, 400, 10))[:4]), draw.integer(800, 1000, 20)]


def _valued_houses(draw: Draw, least: int = 150, most: int = 300) -> Givens:
    y = _prices(draw)
    return {"y": y, "y_hat": [*draw.near(y[:4], 8, 30), y[4] - draw.integer(least, most, 5)]}


def _two_models(draw: Draw) -> Givens:
    """A has valued all five houses. B has valued the four ordinary ones, and is closer on each."""
    y = _prices(draw)
    return {
        "y": y,
        "y_hat_a": [*draw.near(y[:4], 20, 40), y[4] - draw.integer(100, 200, 10)],
        "y_hat_b": draw.near(y[:4], 2, 8),
    }


def _two_rmses(draw: Draw) -> Givens:
    lower = draw.integer(60, 130)
    return {"rmse_a": lower, "rmse_b": lower + draw.integer(25, 70)}


def _houses_in_scope(draw: Draw) -> Givens:
    """Over all the houses, the winner is always the other model than within the agency's range."""
    y = [*_prices(draw)[:4], draw.integer(520, 600, 10), draw.integer(800, 1000, 20)]
    area = [*sorted(draw.integers(5, 1100, 2400, 50)), draw.integer(4200, 5000, 100)]
    # The fifth house is small but dear, so a mask on price and a mask on area disagree too.
    suited = [*draw.near(y[:4], 9, 14), y[4] - draw.integer(5, 15), y[5] - draw.integer(350, 400)]
    other = [*draw.near(y[:4], 2, 6), y[4] - draw.integer(90, 130), y[5] - draw.integer(40, 90)]
    y_hat_a, y_hat_b = draw.shuffled([suited, other])
    return {"area": area, "y": y, "y_hat_a": y_hat_a, "y_hat_b": y_hat_b}


def _segment_cases(draw: Draw) -> list[Case]:
    cases: list[Case] = []
    for y_true, y_pred in prediction_cases(draw, positive=True):
        area = draw.shuffled(range(900, 5000, 50))[: len(y_true)]
        # One house stands exactly on the limit, and at least one beyond it.
        cases.append((y_true, y_pred, area, sorted(area)[draw.integer(1, len(area) - 2)]))
    return [*cases, ([300, 1900, 2500], [320, 2200, 1800], [1200, 2600, 1500], 2000)]


def _worst_cases(draw: Draw) -> list[Case]:
    missed = [case for case in prediction_cases(draw) if case[0] != case[1]]
    tie_at_the_cut = ([50, 60, 70, 80, 90], [44, 66, 64, 79, 92], 2)
    cases = [(*case, 1 + index % min(3, len(case[0]) - 1)) for index, case in enumerate(missed)]
    return [*cases, tie_at_the_cut]


def _segment_mistake(name: str, keep: str, message: str, near: bool = True) -> Mistake:
    return Mistake(name, f"np.mean(np.abs(y_true - y_pred)[{keep}])", message, near)


def _share_mistake(name: str, worst: str, message: str) -> Mistake:
    return Mistake(name, f"e = y_true - y_pred\nnp.sum({worst}) / np.sum(e**2)", message)


EXERCISES = [
    Number(
        "five_house_scores",
        title="Five more houses",
        section="With a pencil",
        explorer="fifth_house",
        prompt="""
            `y` holds the prices of five houses and `y_hat` a model's predictions, in thousands of
            dollars. Give a list of two numbers, in the same units: the MAE, then the RMSE.
        """,
        generate=_valued_houses,
        solution="""
            e = y - y_hat
            [np.mean(np.abs(e)), np.sqrt(np.mean(e**2))]
        """,
        decimals=1,
        mistakes=[
            Mistake(name, f"e = y - y_hat\n[{mae}, {rmse}]", message)
            for name, mae, rmse, message in [
                (
                    "signed_residuals",
                    "np.mean(e)",
                    "np.sqrt(np.mean(e**2))",
                    "The RMSE is right. In the first number, the residuals still have their signs.",
                ),
                (
                    "missing_root",
                    "np.mean(np.abs(e))",
                    "np.mean(e**2)",
                    "The MAE is right. The second number is still in squared units.",
                ),
                (
                    "misplaced_root",
                    "np.mean(np.abs(e))",
                    "np.sqrt(np.sum(e**2)) / 5",
                    "The MAE is right. For the RMSE, you took the root before dividing by n.",
                ),
                (
                    "root_of_total",
                    "np.mean(np.abs(e))",
                    "np.sqrt(np.sum(e**2))",
                    "The MAE is right. The second number is the root of a total, not of a mean.",
                ),
                (
                    "square_of_mean",
                    "np.mean(np.abs(e))",
                    "np.mean(np.abs(e))",
                    "The MAE is right. Your root undoes your square, as no averaging lies between.",
                ),
                (
                    "sum_for_mean",
                    "np.sum(np.abs(e))",
                    "np.sqrt(np.sum(e**2))",
                    "Both numbers come from totals. There are five houses.",
                ),
                (
                    "n_minus_one",
                    "np.mean(np.abs(e))",
                    "np.sqrt(np.sum(e**2) / 4)",
                    "The MAE is right. For the RMSE you divided by 4, and there are five houses.",
                ),
                (
                    "outlier_dropped",
                    "np.mean(np.abs(e[:4]))",
                    "np.sqrt(np.mean(e[:4] ** 2))",
                    "These are the scores on the four ordinary houses. The fifth counts too.",
                ),
            ]
        ],
        hints=[
            "Make three columns: the residuals, their sizes and their squares.",
            "Average the last two columns. One of the averages then needs a square root.",
        ],
        explanation="RMSE is far above MAE, which is a clue that one miss dwarfs the others.",
    ),
    Number(
        "percent_lower_rmse",
        title="Better by how much?",
        section="With a pencil",
        explorer="fifth_house",
        prompt="""
            Two models have the RMSEs `rmse_a` and `rmse_b`. Complete the sentence "A's RMSE is ___%
            lower than B's". Give a positive number in percent, such as 12.5.
        """,
        generate=_two_rmses,
        solution="100 * (rmse_b - rmse_a) / rmse_b",
        decimals=1,
        mistakes=[
            Mistake(
                "wrong_reference",
                "100 * (rmse_b - rmse_a) / rmse_a",
                "That is how much higher B's is than A's. Which score is the starting point?",
            ),
            Mistake(
                "ratio_for_reduction",
                "100 * rmse_a / rmse_b",
                "That is how much of B's RMSE remains, not how much has gone.",
            ),
            Mistake(
                "upside_down", "100 * rmse_b / rmse_a", "That is B's RMSE as a percentage of A's."
            ),
            Mistake(
                "difference_for_percent",
                "rmse_b - rmse_a",
                "That is the gap in the target's units. What is it a percentage of?",
            ),
            Mistake("fraction_for_percent", "(rmse_b - rmse_a) / rmse_b", _FRACTION),
            Mistake(
                "mse_instead",
                "100 * (1 - rmse_a**2 / rmse_b**2)",
                "That is how much lower A's MSE is.",
                near=False,
            ),
        ],
        hints=["Find the gap between the two scores.", "“Lower than B's” makes B's the 100%."],
        explanation="Divide the gap by the score after the word “than”. The other way gives more.",
    ),
    Number(
        "fifth_house_share",
        title="One house's share",
        section="What the totals hide",
        explorer="fifth_house",
        prompt="""
            `y` holds the prices of five houses and `y_hat` the predictions. What percentage of the
            total **squared** error comes from the fifth house? Give a number from 0 to 100.
        """,
        generate=lambda draw: _valued_houses(draw, 60, 120),
        solution="""
            squares = (y - y_hat) ** 2
            100 * squares[4] / squares.sum()
        """,
        decimals=1,
        mistakes=[
            Mistake(name, f"e = y - y_hat\n{formula}", message)
            for name, formula, message in [
                ("absolute_for_squared", "100 * abs(e[4]) / np.sum(np.abs(e))", _ABSOLUTE_SHARE),
                ("fraction_for_percent", "e[4] ** 2 / np.sum(e**2)", _FRACTION),
                (
                    "share_of_the_rest",
                    "100 * np.sum(e[:4] ** 2) / np.sum(e**2)",
                    "That is the share of the other four houses.",
                ),
                (
                    "wrong_row",
                    "100 * e[3] ** 2 / np.sum(e**2)",
                    "That is the fourth house's share. Python counts from 0.",
                ),
                (
                    "row_left_out_of_total",
                    "100 * e[4] ** 2 / np.sum(e[:4] ** 2)",
                    "A share cannot pass 100%. The total must include the fifth house.",
                ),
                (
                    "mean_for_total",
                    "100 * e[4] ** 2 / np.mean(e**2)",
                    "You compared the fifth square with the mean square, not with the total.",
                ),
                ("square_of_total", "100 * e[4] ** 2 / np.sum(np.abs(e)) ** 2", _SQUARE_OF_TOTAL),
                (
                    "percentage_error_for_share",
                    "100 * abs(e[4]) / y[4]",
                    "That is the miss as a percentage of the house's price.",
                ),
            ]
        ],
        hints=["Square all five residuals.", "Divide the last square by the total of all five."],
        explanation="One house in five supplies most of the squared error, and so most of the verdict.",
    ),
    Function(
        "mae_up_to_area",
        title="Score a segment",
        section="Segment first",
        explorer="fifth_house",
        level=2,
        prompt="""
            Write a function that returns the MAE on only those houses whose `area` is **at most**
            `limit`. The first three arguments are NumPy arrays with one entry for each house, and at
            least one house qualifies.
        """,
        parameters="y_true, y_pred, area, limit",
        example=([200, 300, 900], [210, 280, 600], [1200, 2000, 4500], 2000),
        cases=_segment_cases,
        from_scratch=False,
        solution="""
            keep = area <= limit
            np.mean(np.abs(y_true[keep] - y_pred[keep]))
        """,
        mistakes=[
            _segment_mistake(
                "boundary_left_out", "area < limit", "A house exactly on the limit is left out."
            ),
            _segment_mistake("mask_reversed", "area > limit", "You score the larger houses."),
            _segment_mistake(
                "mask_reversed", "area >= limit", "You score the houses from the limit upwards."
            ),
            _segment_mistake(
                "masked_by_target",
                "y_true <= limit",
                "Your mask tests the actual price, not the area.",
                near=False,
            ),
            _segment_mistake(
                "masked_by_prediction",
                "y_pred <= limit",
                "Your mask tests the prediction, not the area.",
            ),
            _segment_mistake("mask_unused", ":", "This is the MAE of all the houses.", near=False),
            Mistake(
                "divided_by_all_rows",
                "np.sum(np.abs(y_true - y_pred)[area <= limit]) / len(y_true)",
                "You add up the right houses, but divide by the number of all of them.",
            ),
            Mistake(
                "sum_for_mean",
                "np.sum(np.abs(y_true - y_pred)[area <= limit])",
                "This is the segment's total error, not its mean.",
            ),
            Mistake(
                "signed_residuals",
                "np.mean((y_true - y_pred)[area <= limit])",
                "The houses are right, but their residuals keep their signs and cancel.",
            ),
            Mistake(
                "abs_of_mean",
                "abs(np.mean((y_true - y_pred)[area <= limit]))",
                "You drop the sign after averaging, when the residuals have already cancelled.",
            ),
            Mistake(
                "rmse_instead",
                "np.sqrt(np.mean((y_true - y_pred)[area <= limit] ** 2))",
                "This is the segment's RMSE.",
                near=False,
            ),
        ],
        hints=[
            "Comparing an array with a number gives a mask of True and False.",
            "Apply the same mask to the prices and the predictions, then take the usual MAE.",
        ],
        explanation="Area is known before a sale, so this segment can be picked out for a new house.",
    ),
    Choice(
        "model_for_the_range",
        title="The model for this agency",
        section="Segment first",
        explorer="fifth_house",
        level=2,
        prompt="""
            An agency sends every house above 4,000 square feet to a human valuer, and uses a model
            for all the rest. Each dollar of a miss costs it the same. Here are six past sales: their
            `area`, their price `y` in thousands, and two models' predictions. Which model does this
            evidence favour for the agency's job?
        """,
        generate=_houses_in_scope,
        solution="""
            keep = area <= 4000
            mae_a, mae_b = np.abs(y - y_hat_a)[keep].mean(), np.abs(y - y_hat_b)[keep].mean()
            "A" if mae_a < mae_b else "B"
        """,
        options=[
            *(
                Option(
                    name,
                    f"model {name}",
                    "wrong_segment",
                    f"{name} wins over all six houses, and on the four cheapest. Which houses will "
                    "the agency really give to the model?",
                )
                for name in "AB"
            ),
            Option(
                "neither",
                "neither, because the segment cannot be known before the sale",
                "known_input_refused",
                "That is true of a segment by price. Is it true of floor area?",
            ),
        ],
        hints=[
            "Decide which rows are part of the job before you score anything.",
            "Compare MAEs on the houses of up to 4,000 square feet, whatever they sold for.",
        ],
        explanation="""
            The huge house is outside the job, but the small, expensive one is inside it. Scoring
            every row, or masking by price, would pick the other model.
        """,
    ),
    Written(
        "reply_about_outliers",
        title="Reply to a colleague",
        section="The extreme sales",
        explorer="fifth_house",
        level=2,
        prompt="""
            A colleague writes: "Our house-price model had an MAE of 24 thousand dollars and an RMSE
            of 65 thousand, on 3,000 sales. I deleted the four sales with the largest errors, and RMSE
            fell to 33 thousand. Shall I report that?" Reply in three to five sentences: what the
            numbers show, what you think of the deletion, and what to do next.
        """,
        solution="""
            Four sales in 3,000 caused about three quarters of the squared error, so the RMSE is
            mostly a report on them. Please don't report 33 thousand: those rows were picked by their
            errors, which we can't know in advance, so the model won't do that well in use. Let's
            look at the four, to see whether they are recording mistakes, unusual sales or houses that
            the model can't handle. If something known beforehand marks them out, such as size, we can
            score that segment separately and say that the model is not for it. Either way, we should
            report the scores on all the rows too, with any exclusion and its reason.
        """,
        rubric=[
            "Says that a few rows dominate the squared error, and so the RMSE.",
            "Rejects deleting rows because of their errors, since that flatters the score.",
            "Proposes finding out whether the rows are bad data, out of scope or model failures.",
            "Segments only by something known beforehand, or reports the full score as well.",
        ],
        hints=[
            "Could you have picked out those four sales before they were sold?",
            "Think of two different reasons for a huge residual. Do they call for the same action?",
        ],
        explanation="A row can be ruled out for a stated reason. A large error is not such a reason.",
    ),
    Function(
        "share_of_worst",
        title="Repair: the worst sales that go missing",
        section="Real sales in Ames",
        explorer="fifth_house",
        level=3,
        prompt="""
            This function should return the fraction, from 0 to 1, of the total squared error that
            comes from the `k` rows with the largest squared errors. It works for a mansion that was
            valued far too low, but overlooks a house that was valued far too high. Mend it.
        """,
        parameters="y_true, y_pred, k",
        example=([200, 300, 160], [190, 280, 200], 1),
        cases=_worst_cases,
        broken="""
            e = y_true - y_pred
            worst = np.sort(e)[-k:]
            np.sum(worst**2) / np.sum(e**2)
        """,
        solution="""
            squares = (y_true - y_pred) ** 2
            worst = np.sort(squares)[-k:]
            np.sum(worst) / np.sum(squares)
        """,
        mistakes=[
            _share_mistake(
                "sorted_with_signs",
                "np.sort(e)[-k:] ** 2",
                "A large negative residual still sorts below every small one.",
            ),
            _share_mistake(
                "other_side_only",
                "np.sort(e)[:k] ** 2",
                "Now you find the houses valued too high, and overlook those valued too low.",
            ),
            _share_mistake(
                "smallest_for_largest",
                "np.sort(e**2)[:k]",
                "These are the k best rows. `np.sort` puts the smallest first.",
            ),
            _share_mistake(
                "one_row_only",
                "np.sort(e**2)[-k]",
                "You take one row, the kth worst, and not all k. Look at the slice.",
            ),
            _share_mistake("k_ignored", "np.max(e**2)", "You take one row, whatever k is."),
            _share_mistake(
                "squared_twice",
                "np.sort(e**2)[-k:] ** 2",
                "The right rows are found, but they are squared twice.",
            ),
            _share_mistake(
                "one_side_squared",
                "np.sort(np.abs(e))[-k:]",
                "The right rows are found, but only the total underneath is squared.",
            ),
            _share_mistake(
                "not_sorted",
                "e[-k:] ** 2",
                "These are the last k rows, which need not be the worst.",
            ),
            _share_mistake(
                "square_of_total", "np.sum(np.sort(np.abs(e))[-k:]) ** 2", _SQUARE_OF_TOTAL
            ),
            Mistake(
                "absolute_for_squared",
                "sizes = np.abs(y_true - y_pred)\nnp.sum(np.sort(sizes)[-k:]) / np.sum(sizes)",
                _ABSOLUTE_SHARE,
            ),
        ],
        hints=[
            "Print `e` and `worst` for the example. Which house has the largest miss?",
            "Get rid of the signs before you sort.",
        ],
        explanation="Rank by size, not by sign. The three worst Ames residuals are all negative.",
    ),
    Number(
        "rmse_turning_point",
        title="Where RMSE turns",
        section="Where the verdict turns",
        explorer="fifth_house",
        level=3,
        prompt="""
            `y` holds five prices. Model A has valued all five, in `y_hat_a`. Model B has valued only
            the first four, in `y_hat_b`, and is closer on each. What is the **lowest prediction** for
            the fifth house at which B's RMSE would be equal to A's?
        """,
        generate=_two_models,
        solution="""
            room = np.sum((y - y_hat_a) ** 2) - np.sum((y[:4] - y_hat_b) ** 2)
            y[4] - np.sqrt(room)
        """,
        decimals=1,
        mistakes=[
            Mistake(name, f"a, b = y - y_hat_a, y[:4] - y_hat_b\n{formula}", message)
            for name, formula, message in [
                (
                    "residual_for_prediction",
                    "np.sqrt(a @ a - b @ b)",
                    "That is the largest miss that B can afford. Which prediction has that miss?",
                ),
                (
                    "upper_turning_point",
                    "y[4] + np.sqrt(a @ a - b @ b)",
                    "The models do tie there, but they also tie at a prediction below the price.",
                ),
                (
                    "absolute_for_squared",
                    "y[4] - (np.abs(a).sum() - np.abs(b).sum())",
                    "That is where their MAEs are equal.",
                ),
                (
                    "lead_ignored",
                    "y_hat_a[4]",
                    "That matches A on the fifth house, and B would then win, by its lead on the rest.",
                ),
                (
                    "own_errors_ignored",
                    "y[4] - np.sqrt(a @ a)",
                    "You gave the fifth house all of A's total. B has used some on the first four.",
                ),
                (
                    "lead_subtracted",
                    "y[4] - np.sqrt(a[4] ** 2 - a[:4] @ a[:4] + b @ b)",
                    "You took B's lead away from A's fifth square. Does a lead leave B less room?",
                ),
                (
                    "missing_root",
                    "y[4] - (a @ a - b @ b)",
                    "You took a squared error from the price. Which miss has that square?",
                ),
                (
                    "missing_root",
                    "a @ a - b @ b",
                    "That is the squared error that B can afford on the fifth house. Keep going.",
                ),
                (
                    "misplaced_root",
                    "y[4] - a[4] - np.sqrt(a[:4] @ a[:4] - b @ b)",
                    "You took the root of B's lead alone. Squares are added before the root is taken.",
                ),
            ]
        ],
        hints=[
            "On the same five rows, equal RMSEs mean equal totals of squared error.",
            "Take B's four squares from A's total. What is left is B's fifth square.",
            "Turn that square into a miss, and the miss into a prediction below the price.",
        ],
        explanation="Next to a large square, B's lead on four houses buys it very little extra room.",
    ),
    Construct(
        "closer_but_beaten",
        title="Win on MAPE, lose on MAE",
        section="Where the verdict turns",
        explorer="fifth_house",
        level=3,
        prompt="""
            `y` holds five prices and `y_hat_a` the predictions of model A. Make up a list of five
            predictions for a model B that is **closer than A on each of the first four** houses, has
            a **higher MAE** than A, and yet has a **lower MAPE**.
        """,
        generate=lambda draw: {key: v for key, v in _two_models(draw).items() if key != "y_hat_b"},
        solution="""
            total_a = np.sum(np.abs(y - y_hat_a))
            [*y[:4], y[4] - total_a - 10]
        """,
        requirements=[
            Requirement(
                "not_closer",
                "(np.abs(y - answer) < np.abs(y - y_hat_a))[:4].all()",
                "B is no closer than A on house "
                "{1 + np.argmax(np.abs(y - answer) >= np.abs(y - y_hat_a))}.",
                counterexample="y_hat_a",
            ),
            Requirement(
                "mae_not_higher",
                "metrics.mae(y, answer) > metrics.mae(y, y_hat_a)",
                "B's MAE is {metrics.mae(y, answer):.1f}, which is not above A's "
                "{metrics.mae(y, y_hat_a):.1f}.",
                counterexample="y",
            ),
            Requirement(
                "mape_not_lower",
                "metrics.mape(y, answer) < metrics.mape(y, y_hat_a)",
                "B loses on MAE, as asked, but its MAPE of {metrics.mape(y, answer):.1f}% is not "
                "below A's {metrics.mape(y, y_hat_a):.1f}%.",
                counterexample="[*y[:4], 0]",
            ),
        ],
        hints=[
            "Make B perfect on the first four houses. Then there is only one number to choose.",
            "B's one miss must exceed A's five misses put together, but not by much.",
        ],
        explanation="MAPE divides by the price, so a dollar of error counts for least on the mansion.",
    ),
]

QUESTIONS = [
    Question(
        "guess_five_houses",
        "B is the closer model on four houses out of five. Without calculating, which model wins on "
        "MAE, and which on RMSE?",
        [
            Answer("B wins on both", "Metrics add up misses, not wins. Follow the totals below."),
            Answer(
                "B on MAE, and A on RMSE",
                "MAE does care less about one big miss. See below whether it cares little enough.",
            ),
            Answer(
                "A wins on both",
                "One house outweighs four, even for MAE. See how below.",
                right=True,
            ),
        ],
        guess=True,
    ),
    Question(
        "guess_last_metric_to_turn",
        "B's prediction for house 5 creeps up from 500. Which metric is the last to switch from A "
        "to B?",
        [
            Answer("MAPE", "MAPE was nearly a tie to begin with. Watch its bars below."),
            Answer(
                "RMSE",
                "It gives B almost no credit for the four small misses. Find the place below.",
                right=True,
            ),
            Answer("MAE", "MAE gives B full credit for its lead on four houses. Try it below."),
            Answer(
                "They switch together",
                "Each puts a different value on B's lead in the other four houses. Try it below.",
            ),
        ],
        guess=True,
    ),
    Question(
        "guess_use_each_model_in_its_range",
        "The manager reads those scores and sets a rule: “Use B for the houses that sell for under "
        "500, and A for the rest.” A new house comes in. What happens?",
        [
            Answer(
                "It gets the better model for its range",
                "That is the idea. But try following the rule: which range is the house in?",
            ),
            Answer(
                "It gets the same prediction as from A alone",
                "The rule would give most houses to B, if only we could tell which ones.",
            ),
            Answer(
                "Nobody can tell which model to use",
                "The rule needs the selling price, which is the thing we are trying to predict.",
                right=True,
            ),
        ],
        guess=True,
    ),
    Question(
        "guess_how_many_sales",
        "Rank the 2,930 sales by the log model's squared error, worst first. How many does it take "
        "to pass 70% of the total?",
        [
            Answer(
                "3", "About one sale in a thousand. Run the next cell to meet them.", right=True
            ),
            Answer("30", "That is 1% of the sales, and it is still too many. Run the next cell."),
            Answer(
                "300",
                "That would suit a milder tail. Here RMSE is 2.7 times MAE. Run the next cell.",
            ),
            Answer(
                "2,000",
                "That would need the misses to be nearly all one size, and RMSE close to MAE.",
            ),
        ],
        guess=True,
    ),
    Question(
        "three_extreme_sales",
        "Without those three sales, the log model's RMSE would fall by half. What should you do "
        "next?",
        [
            Answer(
                "Delete them, as three rows in 2,930 cannot matter",
                "They are most of the squared error, so they do matter. Any model looks better "
                "without its worst rows, and in use you cannot remove those in advance.",
            ),
            Answer(
                "Find out what kind of sales they are",
                "They could be recording errors, houses outside the job, or a real weakness of the "
                "model. Each of those calls for something different.",
                right=True,
            ),
            Answer(
                "Report only MAE, which they affect less",
                "Choosing the metric after seeing the scores hides the problem just as well. A "
                "valuation that is millions too high is something the agency needs to know about.",
            ),
        ],
        guess=True,
    ),
    Question(
        "one_split_against_all_folds",
        "A colleague tests the log model on one 80/20 split of these sales, and gets an RMSE of "
        "about 34 thousand dollars. Cross-validation gave you 67 thousand. What is the likeliest "
        "reason?",
        [
            Answer(
                "RMSE is a total, so it is smaller on a fifth of the rows",
                "RMSE comes from a mean, not a total. Two of our folds scored far above 67 thousand.",
            ),
            Answer(
                "Their model was fitted to more rows than yours were",
                "Each of the five models in cross-validation was also fitted to 80% of the rows.",
            ),
            Answer(
                "The three extreme sales were not in their test rows",
                "About half of all splits leave out all three. Cross-validation scores every row "
                "once, so it cannot miss them.",
                right=True,
            ),
        ],
    ),
]

LESSON = Lesson(
    stem="04_house_prices",
    title="House prices: one outlier",
    exercises=EXERCISES,
    questions=QUESTIONS,
)
