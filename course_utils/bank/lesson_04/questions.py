"""The questions to click in lesson 04."""

from course_utils.marking.kinds import Answer, Question

QUESTIONS = [
    Question(
        "guess_five_houses",
        "On four houses, model A's errors are 10 each and model B's are 2 each. On a fifth house, "
        "A's error is 280 and B's is 400. Without calculating, which model is better on MAE, and "
        "which is better on RMSE?",
        [
            Answer(
                "B on both",
                "These metrics add up the errors. They do not count how often a model is closer. "
                "Follow the totals below.",
            ),
            Answer(
                "B on MAE, and A on RMSE",
                "MAE is less sensitive to one large error than RMSE is. The totals below show "
                "whether that is enough to make B better.",
            ),
            Answer(
                "A on both",
                "B's errors add up to 32 less on the four houses, but B's error is 120 more on "
                "the fifth. So one house decides even the MAE.",
                right=True,
            ),
        ],
        guess=True,
    ),
    Question(
        "guess_last_metric_to_turn",
        "On four cheap houses, model A's errors are 10 each and model B's are 2 each. A fifth "
        "house sold for 900, and A predicts 620. B's prediction for it rises slowly from 500. "
        "Which metric is the last to switch from preferring A to preferring B?",
        [
            Answer("MAPE", "The two MAPEs were nearly equal at the start. Watch their bars below."),
            Answer(
                "RMSE",
                "After squaring, B's advantage on the four houses is tiny beside the fifth error. "
                "So B must almost match A on the fifth house.",
                right=True,
            ),
            Answer("MAE", "MAE counts all of B's advantage on the four houses. Try it below."),
            Answer(
                "They switch together",
                "B's advantage on the other four houses counts for a different amount in each "
                "metric. Try it below.",
            ),
        ],
        guess=True,
    ),
    Question(
        "guess_use_each_model_in_its_range",
        "Model B did better on cheap houses, and model A did better on a very expensive house. So "
        "an agency makes a rule: “Use B for the houses that sell for under 500, and A for the "
        "rest.” The agency now needs a prediction for a new house. What happens?",
        [
            Answer(
                "The house gets the better model for its price range",
                "That is the agency's aim. But try to follow the rule: which range is the house in?",
            ),
            Answer(
                "The house gets the same prediction as from A alone",
                "The rule would give most houses to B, if we knew which houses those were.",
            ),
            Answer(
                "Nobody can tell which model to use",
                "The rule needs the selling price, which is the thing that we are trying to predict.",
                right=True,
            ),
        ],
        guess=True,
    ),
    Question(
        "guess_how_many_sales",
        "On 2,930 house sales, a model's RMSE is 2.7 times its MAE. Sort the sales by squared "
        "error, with the largest first. How many sales are needed to reach 70% of the total "
        "squared error?",
        [
            Answer(
                "3",
                "That is about one sale in a thousand. These three errors are huge, and after "
                "squaring they make 74% of the total.",
                right=True,
            ),
            Answer("30", "That is only 1% of the sales, but even fewer are needed."),
            Answer(
                "300",
                "That would be likely if the largest errors were less extreme. Here RMSE is 2.7 "
                "times MAE.",
            ),
            Answer(
                "2,000",
                "That would need nearly all the errors to have the same size. RMSE would then be "
                "close to MAE.",
            ),
        ],
        guess=True,
    ),
    Question(
        "three_extreme_sales",
        "Three house sales in 2,930 cause 74% of a model's squared error. Without those sales, "
        "its RMSE would fall by half. What should you do next?",
        [
            Answer(
                "Delete them, because three rows in 2,930 cannot matter",
                "They cause most of the squared error, so they do matter. Any model looks better "
                "without its worst rows, but in real use you cannot remove those rows in advance.",
            ),
            Answer(
                "Find out what kind of sales they are",
                "They could be recording mistakes, houses that the model is not meant for, or a real "
                "weakness of the model. Each of those causes needs a different action.",
                right=True,
            ),
            Answer(
                "Report only MAE, which they affect less",
                "Choosing the metric after seeing the scores also hides the problem. The agency "
                "needs to know that a prediction can be millions of dollars too high.",
            ),
        ],
        guess=True,
    ),
    Question(
        "one_split_against_all_folds",
        "On 2,930 house sales, you score a model by cross-validation with five folds. Its RMSE is "
        "67 thousand dollars, mostly because of three sales. A colleague tests the same model on "
        "one 80/20 split, and gets about 34 thousand. What is the most likely reason?",
        [
            Answer(
                "RMSE is a total, so it is smaller on a fifth of the rows",
                "RMSE comes from a mean, not a total. With fewer rows, it can be higher or lower.",
            ),
            Answer(
                "Your colleague's model was fitted to more rows than yours",
                "Each of the five models in cross-validation was also fitted to 80% of the rows.",
            ),
            Answer(
                "The three extreme sales were not in the test rows",
                "In about half of all splits, none of the three is a test row. Cross-validation "
                "scores every row once, so it always includes them.",
                right=True,
            ),
        ],
        section="Would one test have found this?",
    ),
]
