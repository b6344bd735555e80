"""A reply, in words, to a manager who wants MAPE."""

from course_utils.marking.kinds import Twist, Written, twists

_NEWS = twists.one_of(
    Twist(
        """
        The costs have just changed. The pharmacy can now get missing packs within an hour, but it
        must throw away unsold packs each night. So one pack too many costs three times as much as
        one pack too few. Reply for the new costs.
        """,
        model_answer="""
            MAPE is undefined on days with no demand, and days of one or two packs would
            dominate the rest. MAPE rewards low forecasts, which are now the cheaper error, but our
            costs do not decide how low it goes. We should train and choose by pinball loss at q =
            1 / (1 + 3) = 0.25. As a percentage I would report the share of days on which packs
            were left over, which should be 25% or less.
        """,
        rubric=(
            "Says that MAPE is undefined at zero demand, or is dominated by the smallest days.",
            "Says that low forecasts are now cheaper, but that the costs do not decide MAPE's bias.",
            "Proposes pinball loss at the 0.25 quantile, or the cost itself at 1 to 3.",
            "Offers a percentage that works with zeros, such as WAPE or the share of days with enough packs.",
        ),
    ),
    Twist(
        """
        The costs have just changed. Under a new contract with the supplier, one pack too few
        and one pack too many cost exactly the same. Reply for the new costs.
        """,
        model_answer="""
            MAPE is undefined on days with no demand, and days of one or two packs would
            dominate the rest. It also rewards forecasting low, and we now have no reason to
            prefer low or high. Every pack of error costs the same, so we should choose by MAE, which
            is twice the pinball loss at q = 0.5. WAPE is a percentage that ranks the models
            just as MAE does, so she can have that.
        """,
        rubric=(
            "Says that MAPE is undefined at zero demand, or is dominated by the smallest days.",
            "Says that MAPE rewards low forecasts, although both directions now cost the same.",
            "Proposes MAE, or pinball loss at the 0.5 quantile.",
            "Offers WAPE, and says that it ranks models as MAE does.",
        ),
    ),
    Twist(
        """
        The forecast is now to be for the warehouse that supplies 200 such pharmacies. It
        needs between 700 and 1,100 packs a day, and there one pack too few costs four times as
        much as one pack too many. Reply for the warehouse.
        """,
        model_answer="""
            Demand at the warehouse is never close to zero, so MAPE is defined and no day
            dominates it. But MAPE ignores our costs, and rewards slightly low forecasts, which are
            the expensive error. We should train and choose by pinball loss at q = 4 / (4 + 1) =
            0.8. She can be given the share of days on which we had enough, which should be
            about 80%, and the report can also show MAPE.
        """,
        rubric=(
            "Says that zeros and tiny days are no problem at the warehouse.",
            "Says that MAPE ignores the costs, or rewards low forecasts, which are expensive.",
            "Proposes pinball loss at the 0.8 quantile, or the cost itself at 4 to 1.",
            "Offers a percentage for the report only: the share of days with enough packs, WAPE or MAPE.",
        ),
    ),
    Twist(
        """
        The forecasts will no longer set the stock. They will only be added up to give the
        year's budget, so what matters is that their total is right. Reply for that use.
        """,
        model_answer="""
            MAPE is undefined on days with no demand, and days of one or two packs would
            dominate the rest. It rewards forecasting low, so the budget would be too small. Means
            add up to the right total and quantiles do not, so we should train and choose by
            RMSE, and not use the costs of 9 to 1. As a percentage I would report the total
            forecast as a share of the total demand, which should be near 100%.
        """,
        rubric=(
            "Says that MAPE is undefined at zero demand, or is dominated by the smallest days.",
            "Says that MAPE rewards low forecasts, so that the total would be too low.",
            "Proposes RMSE or MSE, because a total needs the mean and not a quantile.",
            "Offers the forecast total as a percentage of the actual total, or the bias in percent.",
        ),
    ),
    Twist(
        """
        The manager no longer wants MAPE, and now wants to choose by WAPE. The records also show that on
        six days in ten the demand is exactly 0. Reply about WAPE.
        """,
        model_answer="""
            WAPE works with zeros, but it ranks models as MAE does, and so aims at the median.
            Our median is 0, so a model that never stocks a pack would be hard to beat, and a
            shortfall is the expensive error. We should train and choose by pinball loss at q = 9
            / (9 + 1) = 0.9. As a percentage I would report the share of days on which we had
            enough, which should be 90% or a little over.
        """,
        rubric=(
            "Says that WAPE ranks models as MAE does, and so aims at the median.",
            "Says that the median is 0 here, so that WAPE favours stocking nothing.",
            "Proposes pinball loss at the 0.9 quantile, or the cost itself at 9 to 1.",
            "Offers a percentage that shows shortfalls, such as the share of days with enough packs.",
        ),
    ),
)

REPLY_ABOUT_MAPE = Written(
    "reply_about_mape",
    title="Reply to the manager",
    section="Pinball loss",
    explorer="cost_ratio",
    level=3,
    prompt="""
        A pharmacy forecasts the daily demand for a medicine. On most days it needs 0 to 5 packs,
        and on some days 40. One pack too few costs nine times as much as one pack too many. The
        manager wants to choose the forecasting model by MAPE, "because everyone understands a
        percentage". In three to five sentences, say what would go wrong, which metric should choose
        the model instead, and which percentage you could still report to her.
    """,
    solution="""
        MAPE is undefined on days with no demand, and days of one or two packs would dominate
        the rest. It also rewards forecasting low, which is the expensive error for us. We should
        train and choose by pinball loss at q = 9 / (9 + 1) = 0.9, which is proportional to our
        cost. As a percentage I would report the share of days on which we had enough, which
        should be 90% or a little over.
    """,
    rubric=[
        "Says that MAPE is undefined at zero demand, or is dominated by the smallest days.",
        "Says that MAPE rewards low forecasts, and that these are the expensive ones here.",
        "Proposes pinball loss at the 0.9 quantile, or the cost itself at 9 to 1.",
        "Offers a percentage that works with zeros, such as WAPE or the share of days with enough packs.",
    ],
    twists=[_NEWS],
    hints=[
        "What does MAPE do on a day with no demand? Does it reward low or high forecasts?",
        "Turn the two costs into a quantile. Which loss is lowest at that quantile?",
    ],
    explanation="Choose the model by a metric that matches the cost. The report can show other metrics too.",
)
