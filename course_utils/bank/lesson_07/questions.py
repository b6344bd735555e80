"""Lesson 07's questions to click."""

from course_utils.marking.kinds import Answer, Question

QUESTIONS = [
    Question(
        "guess_mape_quiet_dock",
        "Four bike docks each rent out 50 bikes or more, and a fifth dock rents out just 1. Every "
        "forecast is 5 bikes too high. Roughly what is the MAPE?",
        [
            Answer(
                "Under 10%",
                "That is true of the four busy docks. The fifth dock changes the mean a lot.",
            ),
            Answer(
                "About 25%",
                "A percentage error can be above 100%. What is the percentage error at the fifth "
                "dock?",
            ),
            Answer(
                "Over 100%",
                "An error of 5 on an actual value of 1 is 500%. That alone adds 100% to the mean of five.",
                right=True,
            ),
        ],
        guess=True,
    ),
    Question(
        "guess_mape_best_price",
        "Five houses sold for 200, 250, 300, 350 and 900 thousand. You must predict one price for "
        "all five. Which prediction has the lowest MAPE?",
        [
            Answer(
                "250, the second cheapest",
                "MAPE divides each error by the price, so the cheap houses count for more. They "
                "pull the best prediction below the median.",
                right=True,
            ),
            Answer(
                "300, the median",
                "MAPE uses absolute errors, as MAE does. But in MAPE, some rows count more than others.",
            ),
            Answer("400, the mean", "For the cheapest house, that is an error of 100%."),
        ],
        guess=True,
    ),
    Question(
        "guess_log_rmse",
        "A model of bike rentals has an RMSE of 40. A “log model” is trained and scored on the "
        "log of the rentals, and has an RMSE of 0.41. What does that say about the log model?",
        [
            Answer(
                "It is about a hundred times as accurate",
                "The method and the data are the same, so that is unlikely. Check the units.",
            ),
            Answer(
                "Nothing yet: it may even be worse",
                "One score is in bikes and the other is in logs. To compare the models, first "
                "turn the log model's predictions back into bikes.",
                right=True,
            ),
            Answer(
                "Its typical error is exp(0.41), or about 1.5 bikes",
                "That 1.5 is a ratio, not a number of bikes. In a busy hour, it means a large error.",
            ),
        ],
        guess=True,
    ),
    Question(
        "guess_lopsided_stock",
        "At a bike rental dock, each missing bike costs 4 dollars, and each unused bike costs 1 "
        "dollar. For the lowest total cost, how often should the dock have too few bikes?",
        [
            Answer(
                "Never",
                "To have enough on the busiest day, you must pay for unused bikes on all the other days.",
            ),
            Answer(
                "One day in five",
                "One more bike saves 4 dollars on a day with too few bikes, and costs 1 dollar on "
                "any other day. These balance when one day in five has too few.",
                right=True,
            ),
            Answer(
                "One day in four",
                "That is close. For every 1 day with too few bikes, there should be 4 days with "
                "enough. That is 1 day in 5.",
            ),
            Answer(
                "One day in two", "That is best when the two costs are equal. Here they are not."
            ),
        ],
        guess=True,
    ),
    Question(
        "worse_mae_lower_cost",
        "One bike too few costs four times as much as one bike too many, so you train a new model on "
        "pinball loss. A colleague sees the MAE rise from 25 to 31, and wants the old model back. What "
        "do you say?",
        [
            Answer(
                "Agree, because the new forecasts are biased upwards",
                "They are biased upwards on purpose, because a surplus is the cheaper error.",
            ),
            Answer(
                "Let RMSE decide, because the two metrics disagree",
                "RMSE is symmetric too, so it ignores these costs just as MAE does.",
            ),
            Answer(
                "Keep the new model, because MAE ignores the costs",
                "MAE treats both directions equally, but the company's costs do not. However, do not "
                "use the new forecasts as an estimate of average demand.",
                right=True,
            ),
        ],
        section="Pinball loss",
    ),
    Question(
        "quantile_for_fresh_fish",
        "A fish shop loses 9 dollars on each unsold fish. It loses 3 dollars for each customer who "
        "finds no fish left. Which quantile of demand should it order?",
        [
            Answer(
                "0.25",
                "q = 3 / (3 + 9). A surplus is the more expensive error, so the shop orders low.",
                right=True,
            ),
            Answer("0.33", "That is 3 / 9. Divide the shortfall cost by the sum of both costs."),
            Answer("0.5", "The median is best when the two costs are equal. Here they are not."),
            Answer(
                "0.75",
                "That is 9 / (3 + 9), which divides the surplus cost by the sum. Use the shortfall "
                "cost. With 0.75, the shop would have unsold fish on most days.",
            ),
        ],
        section="Asymmetric costs",
    ),
]
