"""A written reply to a claim about MASE."""

from textwrap import fill

from course_utils.marking.kinds import Twist, Written, twists

_DIVISOR = (
    "Says that MASE's divisor is from training, and asks for the naive forecast's test score."
)
_HORIZON = "Asks for scores seven days ahead, over rolling origins."
_ZEROS = "Says that with mostly zeros MASE rewards a forecast of 0, and asks for RMSE or deviance."

_ON_DIVISOR = (
    "A MASE of 0.8 compares you with the naive forecast in the training period, so please score the "
    "naive forecast on your test days too."
)
_ON_HORIZON = "We order seven days ahead, so score at that horizon, over rolling origins."
_ON_ZEROS = (
    "For a medicine that has no sales on most days, MASE favours a forecast of 0. Our orders need "
    "the mean, so please report RMSE or Poisson deviance."
)


def _version(news: str, *points: tuple[str, str]) -> Twist:
    """Each point is a sentence of the model answer, with its line of the rubric."""
    sentences, rubric = zip(*points, strict=True)
    return Twist(news, model_answer=fill(" ".join(sentences), 90), rubric=rubric)


REPLY_TO_THE_SUPPLIER = Written(
    "reply_to_the_supplier",
    title="Reply to the supplier",
    section="First the summary, then the score",
    explorer="mostly_zeros",
    level=3,
    prompt="""
        A pharmacy stocks 2,000 medicines, and 85% of their daily sales figures are zero. At present it
        orders seven days ahead, by adding up daily forecasts. A supplier of forecasts writes:

        > "One day ahead, our MASE on the test days is 0.8. So we beat the naive forecast by 20%, and
        > your orders will improve."

        Reply in three to five sentences. Say what the figure does not show, and what you want to see.
    """,
    solution=fill(f"{_ON_DIVISOR} {_ON_HORIZON} {_ON_ZEROS}", 90),
    rubric=[_DIVISOR, _HORIZON, _ZEROS],
    twists=[
        twists.one_of(
            _version(
                "From next month, the pharmacy will order each evening for the next day. Reply with "
                "that in mind.",
                (_ON_DIVISOR, _DIVISOR),
                (
                    "One day ahead is the right horizon, since we will soon order each evening.",
                    "Accepts one day as the horizon of use, and does not ask for seven.",
                ),
                (_ON_ZEROS, _ZEROS),
            ),
            _version(
                "You learn that the figure covers only the 20 most popular medicines, which sell "
                "every day, and "
                "that the forecasts would be used only for those.",
                (_ON_DIVISOR, _DIVISOR),
                (_ON_HORIZON, _HORIZON),
                (
                    "Zeros are no problem for these 20, but MASE aims at the median and our orders "
                    "are totals, so please add RMSE.",
                    "Sees that zeros are not the issue here, but that totals still need the mean.",
                ),
            ),
            _version(
                "A footnote adds that on the same test days, the naive forecast's own MASE was 0.7.",
                (
                    "The naive forecast scored 0.7 on the same days, so your MAE is about 14% higher "
                    "than its MAE, not 20% lower.",
                    "Concludes from 0.8 against 0.7 that the supplier lost to the naive forecast.",
                ),
                (_ON_HORIZON, _HORIZON),
                (_ON_ZEROS, _ZEROS),
            ),
            _version(
                "A footnote adds that on the same test days, the naive forecast's own MASE was 1.6.",
                (
                    "The naive forecast scored 1.6 on the same days, so one day ahead you halve its "
                    "MAE: the 20% is the wrong figure.",
                    "Concludes from 0.8 against 1.6 that the gain in MAE is 50%, and not 20%.",
                ),
                (_ON_HORIZON, _HORIZON),
                (_ON_ZEROS, _ZEROS),
            ),
            _version(
                "The pharmacy now wants each order to cover the week's demand in 19 weeks out of 20, "
                "and will stop adding up daily forecasts.",
                (_ON_DIVISOR, _DIVISOR),
                (_ON_HORIZON, _HORIZON),
                (
                    "MASE aims at the median, which is mostly zero. We need the 0.95 quantile of a "
                    "week's demand, so please forecast that and report its pinball loss.",
                    "Asks for the 0.95 quantile of the week's demand, scored by pinball loss.",
                ),
            ),
            _version(
                "The pharmacy is closed on Sundays and busiest on Mondays, and the supplier's MASE used "
                "a season of 1.",
                (
                    "Your divisor is from the training period, and copies Sunday to Monday. Please "
                    "score the seasonal naive forecast, with a season of 7, on your test days.",
                    "Asks for the seasonal naive forecast, with a season of 7, on the same test days.",
                ),
                (_ON_HORIZON, _HORIZON),
                (_ON_ZEROS, _ZEROS),
            ),
        )
    ],
    hints=[
        "What is the 0.8 divided by, and when was that measured?",
        "Compare the test with the real use: how far ahead, and which summary of demand?",
    ],
    explanation="A score is evidence only about the baseline, the horizon and the summary that it used.",
)
