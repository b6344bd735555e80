"""Lesson 07's questions to click."""

from course_utils.marking.kinds import Answer, Question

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
        "A bike short costs four times as much as a bike spare, so you retrain a model on pinball loss. "
        "A colleague sees its MAE rise from 25 to 31, and wants the old model back. What do you say?",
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
        section="Pinball loss",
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
        section="When one side costs more",
    ),
]
