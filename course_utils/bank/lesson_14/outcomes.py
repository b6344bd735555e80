"""What lesson 14 teaches, and exam questions on each skill."""

from course_utils.marking.kinds import Answer, Outcome, Question

_ESTIMATING = "Estimate the future score"
_TRAINING = "Train for the client's cost"
_LIBRARIES = "The same losses in other libraries"
_VERDICT = "Write the verdict"

_ESTIMATE = Outcome(
    "estimate_for_a_client",
    "estimate a model's future score in a way that copies how the client will use it",
    sections=["Start with the brief", _ESTIMATING, "What a dishonest method would report"],
    exam=[
        Question(
            "exam_new_farms",
            "A table has 30 fields from each of 50 farms. The model will predict harvests on farms "
            "that are not in the table. Which test estimates its error there?",
            [
                Answer(
                    "Train on 40 farms and score the other 10",
                    "The scored farms are new to the model, as the client's farms will be.",
                    True,
                ),
                Answer(
                    "Train on 24 fields of each farm and score the other 6",
                    "The model has then seen every scored farm.",
                ),
                Answer(
                    "Shuffle all the fields into five folds",
                    "Fields of one farm would be on both sides of the split.",
                ),
                Answer(
                    "Train and score on all the fields", "A model can memorise its training rows."
                ),
            ],
            section=_ESTIMATING,
        ),
        Question(
            "exam_known_at_dispatch",
            "A model predicts a parcel's delivery time when the parcel leaves the warehouse. Which "
            "column must be left out of the features?",
            [
                Answer(
                    "The distance to the customer", "The distance is known when the parcel leaves."
                ),
                Answer(
                    "The number of delivery attempts",
                    "It is known only after delivery, so it is data leakage.",
                    True,
                ),
                Answer(
                    "The weather forecast for the next day",
                    "A forecast exists in advance. The actual weather would not.",
                ),
                Answer("The parcel's weight", "The parcel is weighed before it leaves."),
            ],
            section=_ESTIMATING,
        ),
        Question(
            "exam_orders_three_weeks_ahead",
            "A shop orders stock 3 weeks before it is sold. An analyst tests a model by predicting "
            "each week from all the data up to the week before. What is wrong with this test?",
            [
                Answer(
                    "It trains on rows that are later than the scored rows",
                    "Every training row is earlier than the scored week.",
                ),
                Answer(
                    "It should shuffle the weeks",
                    "Shuffling would let the model train on the future.",
                ),
                Answer(
                    "It scores 1 week ahead, which is easier than 3",
                    "The test must use the horizon at which the shop decides.",
                    True,
                ),
                Answer(
                    "Nothing, because it keeps time order",
                    "Time order is needed, but the horizon must match too.",
                ),
            ],
            section=_ESTIMATING,
        ),
        Question(
            "exam_negated_scorer",
            "A scorer is made from a cost, with greater_is_better=False. Cross-validation gives a mean "
            "score of −12 for model A and −9 for model B. What should you report?",
            [
                Answer(
                    "A is better, with a cost of 12", "A's cost is 12, but B's cost of 9 is lower."
                ),
                Answer(
                    "B is better, with a cost of −9",
                    "The minus sign comes from the scorer. The cost itself is positive.",
                ),
                Answer(
                    "Both are worse than the baseline",
                    "A negative R² would say that. These are negated costs.",
                ),
                Answer(
                    "B is better, with a cost of 9",
                    "The scorer negates the cost, so that a higher score is better.",
                    True,
                ),
            ],
            section=_ESTIMATING,
        ),
    ],
)

_TRAIN = Outcome(
    "train_for_a_client",
    "choose the objective that matches a client's cost, in any library",
    sections=[_TRAINING, _LIBRARIES],
    exam=[
        Question(
            "exam_blood_bank_objective",
            "For a blood bank, each unit too few costs 9 and each unit too many costs 1. Which "
            "objective should its forecast of demand be trained on?",
            [
                Answer(
                    "Quantile loss at 0.1",
                    "This aims low, so the expensive shortage would happen on most days.",
                ),
                Answer(
                    "Quantile loss at 0.9",
                    "Here q is 9 / (9 + 1), so the forecast is too low on only one day in ten.",
                    True,
                ),
                Answer(
                    "Absolute error",
                    "This aims at the median, and treats the two directions alike.",
                ),
                Answer(
                    "Squared error, multiplied by 9",
                    "Multiplying a loss by a constant does not change what it aims at.",
                ),
            ],
            section=_TRAINING,
        ),
        Question(
            "exam_low_total_best_mae",
            "A model of hospital bills has the lowest MAE of five models, but its predictions add up "
            "to 25% less than the bills. What is the most likely cause?",
            [
                Answer(
                    "It aims at the median, and a few large bills put the mean above it",
                    "MAE favours the median, and a total needs the mean.",
                    True,
                ),
                Answer(
                    "It overfits its training rows",
                    "Overfitting makes errors larger, but not mostly in one direction.",
                ),
                Answer(
                    "It aims at the mean, which the large bills pull upwards",
                    "Predictions of the mean add up to about the right total.",
                ),
                Answer(
                    "The test has too few rows for MAE",
                    "That would make the score uncertain, but would not favour low totals.",
                ),
            ],
            section=_TRAINING,
        ),
        Question(
            "exam_two_libraries_huber",
            "On the same rows, and with δ = 4, one library reports a Huber loss of 8 for model A. "
            "Another reports a smooth L1 loss of 3 for model B. Which model has the lower Huber loss?",
            [
                Answer(
                    "B, because 3 is less than 8", "The two numbers come from different formulas."
                ),
                Answer(
                    "B, because its Huber loss is 0.75",
                    "Smooth L1 loss is Huber loss divided by δ, so multiply to convert it.",
                ),
                Answer(
                    "A, because B's Huber loss is 12",
                    "Smooth L1 loss is Huber loss divided by δ, and 3 × 4 = 12.",
                    True,
                ),
                Answer(
                    "Neither, because the two losses are always equal",
                    "They are equal only when δ is 1.",
                ),
            ],
            section=_LIBRARIES,
        ),
        Question(
            "exam_changed_only_the_metric",
            "An engineer changes a model's evaluation metric from RMSE to MAE. She trains it again with "
            "the same objective, data, seed and number of trees. What happens to the predictions?",
            [
                Answer(
                    "They move towards the median",
                    "That would need absolute error as the objective.",
                ),
                Answer(
                    "They become less sensitive to outliers",
                    "Only the reported score does. The training is the same.",
                ),
                Answer("They get a lower MAE", "Nothing in the training has changed."),
                Answer(
                    "They stay the same",
                    "The objective decides what is learned. The metric only measures it.",
                    True,
                ),
            ],
            section=_LIBRARIES,
        ),
    ],
)

_REPORT = Outcome(
    "verdict_for_a_client",
    "tell a client the result, the method and one limit, in three sentences",
    sections=[_VERDICT],
    exam=[
        Question(
            "exam_first_sentence_of_verdict",
            "Which sentence best tells a taxi company how good a model of journey times is?",
            [
                Answer(
                    "Expect errors of 4 minutes on average, against 9 with your present rule",
                    "It gives the score in the client's units, beside a baseline.",
                    True,
                ),
                Answer(
                    "The model reaches an R² of 0.81 in five-fold cross-validation",
                    "The client cannot turn this into minutes or money.",
                ),
                Answer(
                    "The model is 81% accurate",
                    "A regression metric is not a share of correct answers.",
                ),
                Answer(
                    "Every prediction will be within 4 minutes",
                    "A mean error is not a limit on each error.",
                ),
            ],
            section=_VERDICT,
        ),
        Question(
            "exam_useful_limit",
            "A model of electricity use was trained and tested on April to September. It will be used "
            "all year. Which limit is the most useful one to tell the client?",
            [
                Answer(
                    "No model is perfect, so some errors must be expected",
                    "That is true of every model, and the client cannot act on it.",
                ),
                Answer(
                    "It is untested in winter, so check it then",
                    "It names a specific gap in the evidence, and what to do about it.",
                    True,
                ),
                Answer(
                    "Another library might give a better model",
                    "That does not say when the reported score may fail.",
                ),
                Answer("The score was rounded", "Rounding changes very little."),
            ],
            section=_VERDICT,
        ),
        Question(
            "exam_checked_twenty_times",
            "An analyst tries 20 models on the final test rows, and reports the best score to the "
            "client. What should the client expect on new rows?",
            [
                Answer(
                    "The same score, because no model was trained on the test rows",
                    "The test rows were used to choose the model, and that also fits them.",
                ),
                Answer(
                    "A better score, because the best model was chosen",
                    "The best model won partly by chance, and that will not happen again on new rows.",
                ),
                Answer(
                    "A somewhat worse score",
                    "The best of 20 scores is partly chance, so it is too optimistic.",
                    True,
                ),
                Answer(
                    "The score of the worst of the 20 models",
                    "The winner is probably still better than the worst model.",
                ),
            ],
            section=_VERDICT,
        ),
        Question(
            "exam_close_to_outcome",
            "A student scored a model on its training rows, and claimed an MAE of 5.0. On new rows, the "
            "MAE was 5.1. What does this show about the method?",
            [
                Answer(
                    "It is honest, because the claim was nearly right",
                    "A method can be right by chance, or for one simple model only.",
                ),
                Answer(
                    "It is safe for any model on this table",
                    "A more complicated model could memorise this table, and report an MAE "
                    "that is far too low.",
                ),
                Answer(
                    "It was close this time, but can fail for a more complicated model",
                    "Training rows hide overfitting. This model happened to overfit very little.",
                    True,
                ),
                Answer(
                    "The new rows must have leaked into training",
                    "A simple model can score alike on both without any data leakage.",
                ),
            ],
            section=_VERDICT,
        ),
    ],
)

OUTCOMES = [_ESTIMATE, _TRAIN, _REPORT]
