"""The questions to click in lesson 04."""

from course_utils.marking.kinds import Answer, Question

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
        "On 2,930 house sales, five-fold cross-validation gave you 67 thousand dollars as a "
        "model's RMSE, mostly because of three sales. A colleague tests the same model on one "
        "80/20 split, and gets about 34 thousand. What is the likeliest reason?",
        [
            Answer(
                "RMSE is a total, so it is smaller on a fifth of the rows",
                "RMSE comes from a mean, not a total. Fewer rows can push it either way.",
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
        section="Would one test have found this?",
    ),
]
