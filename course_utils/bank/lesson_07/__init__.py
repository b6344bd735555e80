"""Percentages, logs and lopsided costs."""

import math

import numpy as np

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
    Written,
    prediction_cases,
)

_SIDES_SWAPPED = (
    "The two weights are in each other's places. Which sign does y − ŷ have when the forecast is "
    "too low, and which weight goes with that?"
)
_CHOSE_BY_MAE = (
    "That one has the lower MAE. Which way do its misses go, and what does that way cost?"
)


def _docks(draw: Draw) -> Givens:
    rented = draw.shuffled([draw.integer(8, 12), *draw.integers(4, 30, 95)])
    return {"y": rented, "y_hat": draw.near(rented, 2, 7)}


def _sale(draw: Draw) -> Givens:
    cost = draw.integer(4, 12)
    return {"cost": cost, "price": cost + draw.integer(2, 15), "refund": draw.integer(1, cost - 2)}


def _pinball_cases(draw: Draw) -> list[Case]:
    quantiles = [0.9, 0.25, 0.7, 0.1, 0.95, 0.35, 0.6, 0.05, 0.5, 0.75, 0.3, 0.15, 0.85]
    cases = [(*case, q) for case, q in zip(prediction_cases(draw), quantiles, strict=True)]
    # Misses smaller than q show whether the sides change at zero.
    return [*cases, ([4, 7, 9], [3.75, 7.5, 8.5], 0.9)]


def _slip(name: str, formula: str, message: str, near: bool = True) -> Mistake:
    """A wrong pinball loss, written in terms of the residuals `e` and the quantile `q`."""
    return Mistake(name, f"e, q = y_true - y_pred, quantile\n{formula}", message, near)


_LOSS = "np.maximum(q * e, (q - 1) * e)"
_PINBALL_MISTAKES = [
    _slip("sides_swapped", "np.mean(np.where(e >= 0, 1 - q, q) * abs(e))", _SIDES_SWAPPED),
    _slip(
        "signed_residuals",
        "np.mean(np.where(e >= 0, q, 1 - q) * e)",
        "Rows that were forecast too high get a negative loss, and cancel the others.",
    ),
    _slip(
        "signed_residuals",
        "np.mean(np.where(e >= 0, 1 - q, q) * -e)",
        "Some rows get a negative loss. Look also at which way round you subtract.",
    ),
    _slip(
        "signed_residuals",
        "np.mean(np.where(e >= 0, 1 - q, q) * e)",
        "Some rows get a negative loss, and the two weights are in each other's places.",
    ),
    _slip(
        "signed_residuals",
        "np.mean(np.maximum(q * e, (1 - q) * e))",
        "When e is negative, both terms in your maximum are negative. A loss never is.",
    ),
    _slip(
        "signed_residuals",
        "np.mean(q * e)",
        "This is q times the mean residual: the signs stay in, and there is only one weight.",
        near=False,
    ),
    _slip(
        "abs_of_mean",
        "abs(np.mean(np.where(e >= 0, q, 1 - q) * e))",
        "The sign is dropped after averaging, when the two sides have already cancelled.",
    ),
    _slip(
        "loss_of_mean",
        "max(q * e.mean(), (q - 1) * e.mean())",
        "You averaged the residuals first and charged for that one number. Charge each row.",
    ),
    _slip(
        "min_for_max",
        "np.mean(np.minimum(q * e, (q - 1) * e))",
        "Every row's loss is negative. Of the two terms, you keep the one for the other side.",
    ),
    _slip(
        "sign_lost_too_early",
        "np.mean(max(q, 1 - q) * abs(e))",
        "Every row gets the larger weight. Once the sign is gone, the sides can't be told apart.",
    ),
    _slip(
        "one_weight",
        "np.mean(q * abs(e))",
        "Every row gets the weight q. Was the sign dropped before you tested it?",
    ),
    _slip("one_weight", "np.mean((1 - q) * abs(e))", "Every row gets the weight 1 − q."),
    _slip(
        "one_side_only",
        "np.mean(q * np.maximum(e, 0))",
        "Only shortfalls are charged. A forecast that is too high loses something too.",
    ),
    _slip(
        "one_side_only",
        "np.mean((1 - q) * np.maximum(-e, 0))",
        "Only surpluses are charged. A forecast that is too low loses something too.",
    ),
    _slip(
        "one_side_unweighted",
        "np.mean(np.where(e >= 0, q, 1) * abs(e))",
        "Shortfalls are right, but surpluses are charged in full, with no weight.",
    ),
    _slip(
        "one_side_unweighted",
        "np.mean(np.where(e >= 0, 1, 1 - q) * abs(e))",
        "Surpluses are right, but shortfalls are charged in full, with no weight.",
    ),
    _slip(
        "mae_instead",
        "np.mean(abs(e))",
        "This is MAE. Either there are no weights, or every row gets both, and they add up to 1.",
        near=False,
    ),
    _slip(
        "parameter_ignored",
        "np.mean(abs(e)) / 2",
        "This is half of MAE, whatever `quantile` is. Each row should get just one of the weights.",
    ),
    _slip(
        "parameter_ignored",
        "np.mean(np.where(e >= 0, 0.8, 0.2) * abs(e))",
        "This is right only for q = 0.8. Are the weights typed into the code?",
    ),
    _slip(
        "cost_for_loss",
        "np.mean(np.where(e >= 0, q / (1 - q), 1) * abs(e))",
        "The weights are in the right ratio, but they should add up to 1.",
    ),
    _slip(
        "cost_for_loss",
        "np.mean(np.where(e >= 0, 4, 1) * abs(e))",
        "This is a cost at 4 to 1, whatever `quantile` is.",
    ),
    _slip(
        "quantile_as_percent",
        "np.mean(np.where(e >= 0, q / 100, 1 - q / 100) * abs(e))",
        "You divide `quantile` by 100, but it is already a fraction.",
    ),
    _slip(
        "misplaced_brackets",
        "np.mean(np.where(e >= 0, q * abs(e), 1 - q * abs(e)))",
        "For a surplus, Python multiplies before it subtracts from 1.",
    ),
    _slip(
        "misplaced_brackets",
        "np.mean(np.maximum(q * e, q - 1 * e))",
        "For a surplus, Python multiplies before it subtracts from q.",
    ),
    _slip(
        "wrong_threshold",
        "np.mean(np.where(e >= q, q, 1 - q) * abs(e))",
        "You compare the residual with q. The quantile is a weight, not the place where sides change.",
    ),
    _slip(
        "squared_for_absolute",
        "np.mean(np.where(e >= 0, q, 1 - q) * e**2)",
        "The residuals are squared. Pinball loss charges the same for each further unit.",
    ),
    _slip(
        "sum_for_mean",
        f"np.sum({_LOSS})",
        "This is the total loss, not the loss of a row on average.",
    ),
    _slip("median_for_mean", f"np.median({_LOSS})", "This is the middle row's loss, not the mean."),
    _slip(
        "max_for_mean",
        f"np.max({_LOSS})",
        "This is the worst row's loss. `np.max` gives one number, and `np.maximum` one for each row.",
    ),
    _slip(
        "sides_averaged_apart",
        "q * e[e >= 0].sum() / (e >= 0).sum() - (1 - q) * e[e < 0].sum() / (e < 0).sum()",
        "Each side is averaged over its own rows. How many rows does the whole mean have?",
    ),
    _slip(
        "sides_averaged_apart",
        "q * e[e > 0].sum() / (e > 0).sum() - (1 - q) * e[e <= 0].sum() / (e <= 0).sum()",
        "Shortfalls and surpluses are averaged separately. All the rows belong in one mean.",
    ),
    _slip(
        "returns_inside_loop",
        f"{_LOSS}[0] / len(e)",
        "Only the first row is counted. Is `return` indented inside the loop?",
    ),
    _slip(
        "last_row_only",
        f"{_LOSS}[-1] / len(e)",
        "Only the last row is counted. Does the loop add to the total, or replace it?",
    ),
    *(
        _slip(
            "quantile_of_errors",
            f"np.quantile({errors}, q)",
            "This is a quantile of the errors. Here q is a weight, and nothing is sorted.",
            near=False,
        )
        for errors in ("e", "abs(e)")
    ),
]


def _two_forecasters(draw: Draw) -> Givens | None:
    y = np.array(draw.integers(5, 40, 90))
    shortfall, surplus = draw.shuffled([1, draw.integer(3, 6)])
    # Positive misses go the dear way. The closer forecaster mostly makes those.
    dear = 1 if shortfall > surplus else -1
    close = np.array(draw.shuffled([-draw.integer(1, 3), *draw.integers(4, 3, 7)]))
    safe = np.array(draw.shuffled([draw.integer(1, 2), *draw.integers(4, -10, -5)]))
    costs = [np.where(m > 0, max(shortfall, surplus) * m, -m).sum() for m in (close, safe)]
    if abs(close).sum() + 3 > abs(safe).sum() or costs[0] < costs[1] + 5:
        return None
    a, b = draw.shuffled([y - dear * close, y - dear * safe])
    return {"y": y, "a": a, "b": b, "shortfall": shortfall, "surplus": surplus}


def _orders(draw: Draw) -> Givens | None:
    orders = draw.shuffled(range(20, 100, 5))[:6] + draw.shuffled(range(110, 400, 10))[:3]
    weights = 1 / np.sort(orders)
    # Close to a half, two constants would be almost equally good.
    clear = np.abs(weights.cumsum() / weights.sum() - 0.5).min() > 0.0213
    return {"y": draw.shuffled(orders)} if clear else None


def _log_cases(draw: Draw) -> list[Case]:
    counts = [draw.integers(rows, 1, 150) for rows in (3, 4, 7, 12, 25)]
    counts.append([0, *draw.integers(4, 0, 9)])
    return [(y, [round(math.log1p(v) + draw.uniform(-0.6, 0.6, 2), 2) for v in y]) for y in counts]


def _quiet_and_busy(draw: Draw) -> Givens:
    quiet, busy = draw.integers(3, 3, 6), draw.integers(2, 80, 140)
    y_hat = [value + draw.integer(3, 4) for value in quiet] + draw.near(busy, 3, 8)
    return {"y": quiet + busy, "y_hat": y_hat}


EXERCISES = [
    Number(
        "wape_of_five_docks",
        title="A percentage from totals",
        section="WAPE and the median miss",
        explorer="shrinking_target",
        prompt="""
            `y` holds the bikes rented at five docks, and `y_hat` the forecasts. What is the weighted
            absolute percentage error, WAPE? Give it in percent, so that a tenth is 10.
        """,
        generate=_docks,
        solution="100 * np.abs(y - y_hat).sum() / np.abs(y).sum()",
        mistakes=[
            Mistake(
                "mape_instead",
                "100 * np.mean(np.abs(y - y_hat) / y)",
                "That is MAPE: each miss is divided by its own row. WAPE divides only once.",
                near=False,
            ),
            Mistake(
                "fraction_for_percent",
                "np.abs(y - y_hat).sum() / y.sum()",
                "That is a fraction, and the question asks for percent.",
            ),
            Mistake(
                "divided_by_prediction",
                "100 * np.abs(y - y_hat).sum() / y_hat.sum()",
                "That is a percentage of what was forecast, not of what happened.",
            ),
            Mistake(
                "signed_residuals",
                "100 * -abs((y - y_hat).sum()) / y.sum()",
                "The misses kept their signs, so they cancel. That measures bias.",
            ),
            Mistake(
                "abs_of_mean",
                "100 * abs((y - y_hat).sum()) / y.sum()",
                "That compares the two totals, in which high and low misses have cancelled.",
            ),
            Mistake(
                "divided_by_n_again",
                "100 * np.abs(y - y_hat).mean() / y.sum()",
                "You divided a mean by a total. The top and the bottom should be of one kind.",
            ),
            Mistake(
                "sum_for_mean",
                "100 * np.abs(y - y_hat).sum() / y.mean()",
                "You divided a total by a mean. The top and the bottom should be of one kind.",
            ),
            Mistake(
                "mae_instead",
                "np.abs(y - y_hat).mean()",
                "That is MAE, in bikes. It is not yet a share of anything.",
                near=False,
            ),
        ],
        hints=["How many bikes were missed in all?", "What share is that of all the bikes rented?"],
        explanation="Dividing totals stops the one quiet dock from taking over, as it does in MAPE.",
    ),
    Number(
        "quantile_to_stock",
        title="From prices to a quantile",
        section="When one side costs more",
        explorer="cost_ratio",
        prompt="""
            A florist pays `cost` for a bouquet and sells it for `price`. For each one left unsold,
            the grower pays back `refund`. A customer who finds none left costs her the profit on one
            bouquet, and nothing more. Which quantile of demand should she stock? Give it as a
            fraction between 0 and 1.
        """,
        generate=_sale,
        solution="""
            shortfall, surplus = price - cost, cost - refund
            shortfall / (shortfall + surplus)
        """,
        mistakes=[
            Mistake(
                "sides_swapped",
                "(cost - refund) / (price - refund)",
                "That is the surplus's share. Should a dearer shortfall raise her stock or lower it?",
            ),
            Mistake(
                "ratio_for_share",
                "(price - cost) / (cost - refund)",
                "That is one cost over the other. A quantile is a share of the two together.",
            ),
            Mistake(
                "refund_ignored",
                "(price - cost) / price",
                "You charged the full cost for an unsold bouquet, but some of it comes back.",
            ),
            Mistake(
                "price_for_profit",
                "price / (price + cost - refund)",
                "You charged the whole price for a lost sale, but she never bought that bouquet.",
            ),
            Mistake(
                "price_for_profit",
                "price / (price + cost)",
                "Neither `price` nor `cost` is what she loses. Work out each loss first.",
            ),
            Mistake(
                "refund_for_loss",
                "(price - cost) / (price - cost + refund)",
                "`refund` is what she gets back on an unsold bouquet, not what she loses.",
            ),
            Mistake(
                "costs_ignored",
                "0.5",
                "The median is best only when a shortfall and a surplus cost the same.",
                near=False,
            ),
        ],
        hints=[
            "What does she lose by being one bouquet short? And by having one spare?",
            "The quantile is the shortfall's share of those two losses together.",
        ],
        explanation="She adds stock until one more bouquet would lose, on average, what it gains.",
    ),
    Function(
        "pinball",
        title="Write pinball loss",
        section="Pinball loss",
        explorer="cost_ratio",
        level=2,
        prompt="""
            Write a function that returns the mean pinball loss. A row loses $q$ for each unit by
            which its prediction is too low, and $1 - q$ for each unit by which it is too high.
            `quantile` is $q$, a fraction between 0 and 1, and the other arguments are NumPy arrays.
        """,
        parameters="y_true, y_pred, quantile",
        example=([3, 5, 10], [4, 5, 6], 0.8),
        cases=_pinball_cases,
        solution="""
            e = y_true - y_pred
            weight = np.where(e >= 0, quantile, 1 - quantile)
            np.mean(weight * np.abs(e))
        """,
        mistakes=_PINBALL_MISTAKES,
        hints=[
            "Start with the residuals. Their signs say which weight each row gets.",
            "`np.where(condition, a, b)` chooses between two values, row by row.",
            "Multiply each row's weight by the size of its miss, and then average.",
        ],
        explanation="The sign picks the weight, and the size is what gets charged. At 0.5 it is MAE / 2.",
    ),
    Choice(
        "cheaper_forecaster",
        title="Whom would you hire?",
        section="When one side costs more",
        explorer="cost_ratio",
        level=2,
        prompt="""
            `y` holds five days of demand, and `a` and `b` are two sets of forecasts. The shop stocks
            what is forecast. Each unit short costs `shortfall` dollars, and each unit spare costs
            `surplus` dollars. Which forecasts would have cost less?
        """,
        generate=_two_forecasters,
        solution="""
            cost_a = np.sum(np.where(y > a, shortfall, surplus) * np.abs(y - a))
            cost_b = np.sum(np.where(y > b, shortfall, surplus) * np.abs(y - b))
            "a" if cost_a < cost_b else "b"
        """,
        options=[
            Option("a", "the forecasts `a`", "costs_ignored", _CHOSE_BY_MAE),
            Option("b", "the forecasts `b`", "costs_ignored", _CHOSE_BY_MAE),
            Option(
                "same",
                "they cost the same",
                "assumed_cancelling",
                "A surplus on one day does not pay for a shortfall on another. Cost each day.",
            ),
        ],
        hints=[
            "For each set, add up the units short and the units spare separately.",
            "A day is short when demand is above the forecast.",
        ],
        explanation="The cheaper forecasts have the worse MAE. They miss by more, on the cheap side.",
    ),
    Number(
        "mape_best_constant",
        title="The constant that MAPE likes",
        section="The forecast that MAPE likes",
        explorer="shrinking_target",
        level=2,
        prompt="""
            `y` holds the sizes of nine orders. You must predict one and the same number for all of
            them. Which prediction gives the lowest MAPE?
        """,
        generate=_orders,
        solution="""
            ordered = np.sort(y)
            running = np.cumsum(1 / ordered) / np.sum(1 / ordered)
            ordered[running >= 0.5][0]
        """,
        decimals=0,
        mistakes=[
            Mistake(
                "weights_ignored",
                "np.median(y)",
                "That is the ordinary median, which is best for MAE. MAPE does not weigh rows alike.",
                near=False,
            ),
            Mistake(
                "mean_for_median", "np.mean(y)", "That is the mean, which is best for RMSE.", False
            ),
            Mistake(
                "weighted_mean",
                "len(y) / np.sum(1 / y)",
                "The weights are right, but that is a weighted mean. MAPE is built on absolute errors.",
            ),
            Mistake(
                "weights_upside_down",
                "s = np.sort(y)\ns[s.cumsum() >= s.sum() / 2][0]",
                "That gives the large orders the most weight. Which rows does MAPE care most about?",
            ),
            Mistake(
                "stops_before_half",
                "s = np.sort(y)\ns[np.cumsum(1 / s) < np.sum(1 / s) / 2][-1:].sum()",
                "Going up from the smallest order, the running total of the weights is still under a "
                "half there.",
            ),
            Mistake(
                "not_sorted",
                "y[np.cumsum(1 / y) >= np.sum(1 / y) / 2][0]",
                "That is where the weights pass a half as they are listed. A median needs them in order.",
            ),
            Mistake(
                "smallest_value",
                "np.min(y)",
                "MAPE leans low, but the smallest order does not hold half of the weight.",
                near=False,
            ),
            Mistake(
                "score_for_prediction",
                "100 * np.abs(1 - y[:, None] / y).mean(axis=1).min()",
                "That is the lowest MAPE. Which prediction achieves it?",
            ),
        ],
        hints=[
            "Sort the orders, and give each the weight 1/y.",
            "Going up from the smallest, where does the running total pass half of all the weight?",
        ],
        explanation="The weighted median lies below the median, and far below the mean.",
    ),
    Function(
        "rmse_in_bikes",
        title="Repair: the score that is too good",
        section="Errors on a log scale",
        explorer="shrinking_target",
        level=2,
        prompt=r"""
            A model was trained on $\log(1 + y)$, with the natural log, so its predictions `log_pred`
            are on that scale. `y_true` holds the actual numbers of bikes. This function should
            return the RMSE **in bikes**, but it reports less than one bike for a model that misses
            by dozens. Mend it. Apply no correction for bias.
        """,
        parameters="y_true, log_pred",
        example=([0, 9, 99], [0.5, 2.5, 4.2]),
        cases=_log_cases,
        broken="""
            e = np.log1p(y_true) - log_pred
            np.expm1(np.sqrt(np.mean(e**2)))
        """,
        solution="""
            e = y_true - np.expm1(log_pred)
            np.sqrt(np.mean(e**2))
        """,
        mistakes=[
            *(
                Mistake(
                    "score_back_transformed",
                    f"np.{undo}(np.sqrt(np.mean((np.log1p(y_true) - log_pred) ** 2)))",
                    "The log is undone on the score, which gives a relative error and not bikes.",
                )
                for undo in ("expm1", "exp")
            ),
            Mistake(
                "left_in_logs",
                "np.sqrt(np.mean((np.log1p(y_true) - log_pred) ** 2))",
                "This RMSE is on the log scale. Both sides of the subtraction need to be in bikes.",
                near=False,
            ),
            Mistake(
                "residual_back_transformed",
                "np.sqrt(np.mean(np.expm1(np.log1p(y_true) - log_pred) ** 2))",
                "The log is undone after subtracting. A difference of logs is a ratio, not bikes.",
            ),
            Mistake(
                "mixed_scales",
                "np.sqrt(np.mean((y_true - log_pred) ** 2))",
                "You subtract logs from bikes.",
                near=False,
            ),
            Mistake(
                "mixed_scales",
                "np.sqrt(np.mean((np.log1p(y_true) - np.expm1(log_pred)) ** 2))",
                "The predictions are in bikes now, but the actual values are still turned into logs.",
            ),
            Mistake(
                "undone_twice",
                "np.expm1(np.sqrt(np.mean((y_true - np.expm1(log_pred)) ** 2)))",
                "The residuals are in bikes now, but the score is still transformed at the end.",
            ),
            Mistake(
                "undone_twice",
                "np.sqrt(np.mean((np.expm1(y_true) - np.expm1(log_pred)) ** 2))",
                "`y_true` is already in bikes. It has no log to undo.",
            ),
            *(
                Mistake(
                    "wrong_inverse",
                    f"np.sqrt(np.mean((y_true - {undone}) ** 2))",
                    "Your predictions in bikes are not quite right. Solve log(1 + y) = p for y.",
                )
                for undone in ("np.exp(log_pred)", "np.exp(log_pred - 1)", "(np.exp(log_pred) + 1)")
            ),
            Mistake(
                "wrong_inverse",
                "np.sqrt(np.mean((y_true - (10**log_pred - 1)) ** 2))",
                "That undoes a log to base 10. This one is the natural log.",
            ),
            Mistake(
                "missing_root",
                "np.mean((y_true - np.expm1(log_pred)) ** 2)",
                "The scale is mended, but this is MSE, in bikes squared.",
            ),
            Mistake(
                "mae_instead",
                "np.mean(np.abs(y_true - np.expm1(log_pred)))",
                "The scale is mended, but this is MAE.",
                near=False,
            ),
        ],
        hints=[
            "A residual in bikes needs a prediction in bikes.",
            "`np.expm1` is the right function, applied to the wrong thing.",
        ],
        explanation="Undo the log on each prediction, and then score as usual.",
    ),
    Construct(
        "game_the_mape",
        title="A better MAPE and empty docks",
        section="A percentage of what?",
        explorer="shrinking_target",
        level=3,
        prompt="""
            `y` holds the bikes wanted at five docks, and `y_hat` some decent forecasts. Make up a
            list of five forecasts, none negative, that has a **lower MAPE** than `y_hat`, and yet
            adds up to **at most 60%** of the total demand.
        """,
        generate=_quiet_and_busy,
        solution="np.where(y < 10, y, y / 2)",
        requirements=[
            Requirement(
                "negative_forecast",
                "answer.min() >= 0",
                "A dock cannot hold {answer.min():g} bikes.",
                counterexample="-y",
            ),
            Requirement(
                "total_too_high",
                "answer.sum() <= 0.6 * y.sum() + 1e-9",
                "Your forecasts add up to {answer.sum() / y.sum():.1%} of the demand, which is over 60%.",
                counterexample="y",
            ),
            Requirement(
                "mape_not_lower",
                "metrics.mape(y, answer) < metrics.mape(y, y_hat)",
                "The total is low enough, but your MAPE is {metrics.mape(y, answer):.1f}% against "
                "{metrics.mape(y, y_hat):.1f}%. At which docks is a bike cheapest to leave out?",
                counterexample="0 * y",
            ),
        ],
        hints=[
            "Work out each dock's percentage error under `y_hat`. Where does its MAPE come from?",
            "Be exact where one bike is a large percentage, and cut where it is a small one.",
        ],
        explanation="Two riders in five or more find no bike, and MAPE calls it an improvement.",
    ),
    Expression(
        "pinball_slope",
        title="Why pinball loss finds the quantile",
        section="When one side costs more",
        explorer="cost_ratio",
        level=3,
        prompt="""
            Every row gets the same forecast $c$. A fraction $F$ of the actual values lies below $c$,
            and the rest lie above it. Give the slope of the mean pinball loss at quantile $q$: how
            much it changes for each unit that $c$ rises, while $c$ passes no actual value. Write it
            in terms of `q` and `F`.
        """,
        symbols='q, F = sp.symbols("q F", positive=True)',
        points_to_try=lambda draw: [
            {"q": draw.uniform(0.05, 0.95, 2), "F": draw.uniform(0.05, 0.95, 2)} for _ in range(6)
        ],
        solution="(1 - q) * F - q * (1 - F)",
        mistakes=[
            Mistake("wrong_sign", "q - F", "That is the change when c falls. Here it rises."),
            Mistake("sides_swapped", "q * F - (1 - q) * (1 - F)", _SIDES_SWAPPED),
            Mistake(
                "shares_swapped",
                "(1 - q) * (1 - F) - q * F",
                "The rows below c are the ones with a surplus. What fraction are they?",
            ),
            *(
                Mistake(
                    "both_sides_grow",
                    total,
                    "In your answer every row gets worse. Raising c brings it closer to some of them.",
                )
                for total in ("(1 - q) * F + q * (1 - F)", "q * F + (1 - q) * (1 - F)")
            ),
            Mistake(
                "one_side_only", "(1 - q) * F", "The surpluses do grow. What of the shortfalls?"
            ),
            Mistake(
                "one_side_only", "-q * (1 - F)", "The shortfalls do shrink. What of the surpluses?"
            ),
            Mistake(
                "mae_instead", "2 * F - 1", "That is the slope of MAE, with no weights.", False
            ),
            Mistake(
                "shares_ignored",
                "1 - 2 * q",
                "That counts one row on each side. What fraction of the rows is on each?",
            ),
        ],
        hints=[
            "Take one row below c, and one above. What does a rise of 1 do to the loss of each?",
            "Weight those two changes by the fraction of the rows that has each.",
        ],
        explanation="""
            It simplifies to F − q. The loss falls while less than q of the values lie below c, and
            rises once more do, so it is lowest at the q quantile.
        """,
    ),
    Written(
        "reply_about_mape",
        title="Reply to the manager",
        section="Pinball loss",
        explorer="cost_ratio",
        level=3,
        prompt="""
            A pharmacy forecasts the daily demand for a medicine. Most days it needs 0 to 5 packs,
            and some days 40. A pack short costs nine times as much as a pack spare. The manager
            wants to choose the forecasting model by MAPE, "because everyone understands a
            percentage". In three to five sentences, say what would go wrong, what to choose by
            instead, and which percentage she could still be given.
        """,
        solution="""
            MAPE is undefined on days with no demand, and days of one or two packs would dominate
            the rest. It also rewards forecasting low, which is the expensive side for us. We should
            train and choose by pinball loss at q = 9 / (9 + 1) = 0.9, which is proportional to our
            cost. As a percentage I would report the share of days on which we had enough, which
            should be 90% or a little over, with WAPE beside it.
        """,
        rubric=[
            "Says that MAPE is undefined at zero demand, or is dominated by the smallest days.",
            "Says that MAPE rewards low forecasts, and that these are the costly ones here.",
            "Proposes pinball loss at the 0.9 quantile, or the cost itself at 9 to 1.",
            "Offers a percentage that survives zeros, such as WAPE or the share of days covered.",
        ],
        hints=[
            "What does MAPE do on a day with no demand? Which way does it push a forecast?",
            "Turn nine to one into a quantile.",
        ],
        explanation="The metric that chooses should match the cost. Another can go in the report.",
    ),
]

QUESTIONS = [
    Question(
        "guess_mape_quiet_dock",
        "Four places each rent out 50 bikes or more, and a fifth rents just 1. Every forecast is 5 bikes "
        "too high. Roughly what is the MAPE?",
        [
            Answer(
                "Under 10%", "That holds for the four busy places. See what the fifth does below."
            ),
            Answer(
                "About 25%", "That would follow if a row could not be more than 100% out. It can."
            ),
            Answer("Over 100%", "Missing 1 by 5 is 500%, and a fifth of that is 100%.", right=True),
        ],
        guess=True,
    ),
    Question(
        "guess_mape_best_price",
        "The prices are 200, 250, 300, 350 and 900 thousand. Which prediction has the lowest MAPE?",
        [
            Answer(
                "250, the second cheapest", "It beats both of the others. Read on for why.", True
            ),
            Answer(
                "300, the median", "MAPE is built on absolute errors, but its rows are not equal."
            ),
            Answer("400, the mean", "That is 100% out for the cheapest house. Run the next cell."),
        ],
        guess=True,
    ),
    Question(
        "guess_log_rmse",
        "RMSE has gone from 40 to 0.41. What does that say about the log model?",
        [
            Answer(
                "It is about a hundred times as accurate",
                "The trees and the data are the same, so be suspicious. What are the units of each?",
            ),
            Answer(
                "Nothing yet: it may even be worse",
                "One score is in bikes and the other in logs. The next cell puts them on one scale.",
                right=True,
            ),
            Answer(
                "It misses by exp(0.41), or about 1.5 bikes",
                "That 1.5 is a factor, not a number of bikes. It means far more at rush hour.",
            ),
        ],
        guess=True,
    ),
    Question(
        "guess_lopsided_stock",
        "At those costs, how often should a well-run dock run out of bikes?",
        [
            Answer(
                "Never", "Covering the very busiest day means paying for spares on all the rest."
            ),
            Answer("One day in five", "See whether the explorer agrees, and then why.", right=True),
            Answer(
                "One day in four",
                "Close. The 4 to 1 does matter, but as days covered against days short.",
            ),
            Answer("One day in two", "That is best when the two costs are equal. Try both below."),
        ],
        guess=True,
    ),
    Question(
        "worse_mae_lower_cost",
        "A colleague sees MAE rise from 25 to 31, and wants the old model back. What do you say?",
        [
            Answer(
                "Agree, because the new forecasts are biased upwards",
                "They are, on purpose. A surplus is the cheap way to be wrong.",
            ),
            Answer(
                "Let RMSE settle it, because the two metrics disagree",
                "RMSE is symmetric too, so it knows no more about these costs than MAE does.",
            ),
            Answer(
                "Keep the new one, because MAE ignores the costs",
                "MAE charges both sides alike, and the business doesn't. Just don't use the new "
                "forecasts as an estimate of average demand.",
                right=True,
            ),
        ],
    ),
    Question(
        "quantile_for_fresh_fish",
        "A fishmonger loses 9 dollars on each unsold fish, and 3 for each customer who finds none "
        "left. Which quantile of demand should she stock?",
        [
            Answer("0.25", "3 / (3 + 9). Waste is the dear side, so she aims low.", right=True),
            Answer("0.33", "That is 3 / 9. The quantile is a share of both costs together."),
            Answer("0.5", "The median suits equal costs, and these are not equal."),
            Answer("0.75", "That is the surplus's share. It would leave fish over on most days."),
        ],
    ),
]

LESSON = Lesson(
    stem="07_percentages_logs_costs",
    title="Percentages, logs and lopsided costs",
    exercises=EXERCISES,
    questions=QUESTIONS,
)
