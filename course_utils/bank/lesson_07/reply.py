"""A reply, in words, to a manager who wants MAPE."""

from course_utils.marking.kinds import Twist, Written, twists

_NEWS = twists.one_of(
    Twist(
        """
        The costs have just changed. Missing packs can now be fetched within the hour, but
        spare ones expire overnight, so a pack spare costs three times as much as a pack
        short. Reply for the new costs.
        """,
        model_answer="""
            MAPE is undefined on days with no demand, and days of one or two packs would
            dominate the rest. It leans low, which is now the cheap side, but by an amount that
            has nothing to do with our costs. We should train and choose by pinball loss at q =
            1 / (1 + 3) = 0.25. As a percentage I would report the share of days on which packs
            were left over, which should be 25% or less.
        """,
        rubric=(
            "Says that MAPE is undefined at zero demand, or is dominated by the smallest days.",
            "Says that low forecasts are now the cheap ones, but that MAPE's lean is not set by the costs.",
            "Proposes pinball loss at the 0.25 quantile, or the cost itself at 1 to 3.",
            "Offers a percentage that survives zeros, such as WAPE or the share of days covered.",
        ),
    ),
    Twist(
        """
        The costs have just changed. Under a new contract with the supplier, a pack short
        and a pack spare cost exactly the same. Reply for the new costs.
        """,
        model_answer="""
            MAPE is undefined on days with no demand, and days of one or two packs would
            dominate the rest. It also rewards forecasting low, and we now have no reason to
            lean either way. Every pack missed costs the same, so we should choose by MAE, which
            is twice the pinball loss at q = 0.5. WAPE is a percentage that ranks the models
            just as MAE does, so she can have that.
        """,
        rubric=(
            "Says that MAPE is undefined at zero demand, or is dominated by the smallest days.",
            "Says that MAPE rewards low forecasts, although neither side is now dearer.",
            "Proposes MAE, or pinball loss at the 0.5 quantile.",
            "Offers WAPE, and says that it ranks models as MAE does.",
        ),
    ),
    Twist(
        """
        The forecast is now to be for the warehouse that supplies 200 such pharmacies. It
        needs between 700 and 1,100 packs a day, and there a pack short costs four times as
        much as a pack spare. Reply for the warehouse.
        """,
        model_answer="""
            Demand at the warehouse stays well clear of zero, so MAPE is defined and no day
            dominates it. But it takes no notice of our costs, and leans a little low, which is
            the expensive side. We should train and choose by pinball loss at q = 4 / (4 + 1) =
            0.8. She can be given the share of days on which we had enough, which should be
            about 80%, and MAPE can go beside it as a description.
        """,
        rubric=(
            "Says that zeros and tiny days are no problem at the warehouse.",
            "Says that MAPE ignores the costs, or leans low, which is the costly side.",
            "Proposes pinball loss at the 0.8 quantile, or the cost itself at 4 to 1.",
            "Offers a percentage for the report only: the share of days covered, WAPE or MAPE.",
        ),
    ),
    Twist(
        """
        The forecasts will no longer set the stock. They will only be added up to give the
        year's budget, so what matters is that their total is right. Reply for that use.
        """,
        model_answer="""
            MAPE is undefined on days with no demand, and days of one or two packs would
            dominate the rest. It rewards forecasting low, so the budget would fall short. Means
            add up to the right total and quantiles do not, so we should train and choose by
            RMSE, and leave the nine to one aside. As a percentage I would report the total
            forecast as a share of the total demand, which should be near 100%.
        """,
        rubric=(
            "Says that MAPE is undefined at zero demand, or is dominated by the smallest days.",
            "Says that MAPE rewards low forecasts, so that the total would fall short.",
            "Proposes RMSE or MSE, because a total needs the mean and not a quantile.",
            "Offers the forecast total as a percentage of the actual total, or the bias in percent.",
        ),
    ),
    Twist(
        """
        She has dropped MAPE, and now wants to choose by WAPE. The records also show that on
        six days in ten the demand is exactly 0. Reply about WAPE.
        """,
        model_answer="""
            WAPE survives the zeros, but it ranks models as MAE does, and so aims at the median.
            Our median is 0, so a model that never stocks a pack would be hard to beat, and a
            shortfall is the expensive side. We should train and choose by pinball loss at q = 9
            / (9 + 1) = 0.9. As a percentage I would report the share of days on which we had
            enough, which should be 90% or a little over.
        """,
        rubric=(
            "Says that WAPE ranks models as MAE does, and so aims at the median.",
            "Says that the median is 0 here, so that WAPE favours stocking nothing.",
            "Proposes pinball loss at the 0.9 quantile, or the cost itself at 9 to 1.",
            "Offers a percentage that shows shortfalls, such as the share of days covered.",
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
        should be 90% or a little over.
    """,
    rubric=[
        "Says that MAPE is undefined at zero demand, or is dominated by the smallest days.",
        "Says that MAPE rewards low forecasts, and that these are the costly ones here.",
        "Proposes pinball loss at the 0.9 quantile, or the cost itself at 9 to 1.",
        "Offers a percentage that survives zeros, such as WAPE or the share of days covered.",
    ],
    twists=[_NEWS],
    hints=[
        "What does MAPE do on a day with no demand? Which way does it push a forecast?",
        "Turn nine to one into a quantile.",
    ],
    explanation="The metric that chooses should match the cost. Another can go in the report.",
)
