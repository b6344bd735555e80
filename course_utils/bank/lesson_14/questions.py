"""Lesson 14's questions to click."""

from course_utils.marking.kinds import Answer, Question

QUESTIONS = [
    Question(
        "split_for_new_stores",
        "A company has 200 rows of sales for each of its 40 stores. It wants to predict sales in stores "
        "that it has not opened yet. How should you make the folds?",
        [
            Answer(
                "Shuffle all the rows, and divide them into folds",
                "Each scored store would also be in the training rows. A new store will not be.",
            ),
            Answer(
                "Put all the rows of each store into one fold",
                "Each scored store is then new to the model, as the company's next store will be.",
                right=True,
            ),
            Answer(
                "Give each fold the same number of rows from every store",
                "That makes sure that the model has seen every scored store, so the score is too "
                "optimistic for new stores.",
            ),
        ],
        section="Estimate the future score",
    ),
    Question(
        "guess_which_loss_wins",
        "A company uses a model to decide what price to offer for a house. Each dollar too high costs "
        "the company three times as much as each dollar too low. One model is trained on squared "
        "error. Another, with the same features, is trained on quantile loss with q = 0.25. Which "
        "model's errors will cost less?",
        [
            Answer(
                "The one trained on squared error",
                "It aims at the mean, so about half of its offers are too high, and those are expensive.",
            ),
            Answer(
                "The one trained on quantile loss",
                "It aims low on purpose, so fewer of its offers are too high.",
                right=True,
            ),
            Answer(
                "Their errors will cost about the same",
                "The features are the same, but the loss decides which value a model aims at.",
            ),
        ],
        guess=True,
    ),
    Question(
        "loss_for_a_budget",
        "An insurer adds up a model's predictions to set next year's budget. Most claims (payments "
        "to customers) are small, and a few are very large. Which objective suits this use?",
        [
            Answer(
                "Absolute error, because it is robust to the large claims",
                "It aims at the median. The large claims must be paid too, so the total would be too low.",
            ),
            Answer(
                "Squared error on the logarithm of the claim",
                "Converted back, these predictions are below the mean (lesson 07), so the total "
                "would be too low.",
            ),
            Answer(
                "Tweedie loss on the claim itself",
                "It aims at the mean, and the means of the rows add up to the expected total.",
                right=True,
            ),
        ],
        section="Train for the client's cost",
    ),
    Question(
        "guess_training_claim",
        "A model of boosted trees predicts house prices. In neighbourhoods that it has not seen, its "
        "errors cost 41 thousand dollars per house. What will its errors cost on the houses that it "
        "was trained on?",
        [
            Answer("About 24 thousand", "The trees have partly memorised those rows.", right=True),
            Answer(
                "About 39 thousand",
                "A linear model might show such a small difference. Boosted trees memorise much more.",
            ),
            Answer(
                "About 50 thousand", "A model usually does better on its training rows, not worse."
            ),
        ],
        guess=True,
    ),
    Question(
        "better_than_expected",
        "A model predicts how many days a patient stays in hospital. Cross-validation on 20 hospitals, "
        "with each hospital in one fold, gave MAEs from 3 to 7 days, with a mean of 5. A final test on "
        "two more hospitals gives 3.5 days. What MAE should the client expect in a new hospital?",
        [
            Answer(
                "3.5 days, because the final test is the most recent result",
                "Two hospitals are a small sample, and 3.5 is inside the range that the folds showed.",
            ),
            Answer(
                "We cannot say, because the difference shows a mistake in the method",
                "The folds differ from each other by more than this. Chance can explain the difference.",
            ),
            Answer(
                "About 5 days, and from 3 to 7 depending on the hospital",
                "The folds cover many more hospitals than the test, and the test is inside their "
                "range. The range also tells the client how much the result can vary.",
                right=True,
            ),
        ],
        section="Write the verdict",
    ),
    Question(
        "metric_is_not_objective",
        'You train XGBoost with `objective="reg:squarederror"` and `eval_metric="mae"`, for a fixed '
        "number of trees. What do its predictions aim at?",
        [
            Answer(
                "The mean",
                "The objective decides what the model learns. The metric only reports a score.",
                right=True,
            ),
            Answer("The median", "That needs absolute error as the objective, not as the metric."),
            Answer(
                "A value between the mean and the median",
                "The metric has no part in fitting the trees, so it does not move the predictions.",
            ),
        ],
        section="The same losses in other libraries",
    ),
]
