"""What lesson 08 teaches, and the exam questions for each skill."""

from course_utils.marking.kinds import Answer, Outcome, Question

_EVALUATE = Outcome(
    "evaluate_on_unseen_rows",
    "use training, validation and test sets to choose a model and compare it with a baseline",
    sections=[
        "Start with the task",
        "One split",
        "Training, validation and test",
        "Reading scikit-learn's scores",
        "Optional: Pooling RMSE",
        "Optional: R² on small folds",
        "Compare with a baseline",
        "Choosing among many models",
    ],
    exam=[
        Question(
            "exam_two_different_splits",
            "Ana's model has a test MAE of 11.8, and Ben's has 12.3. They used the same 300 rows, but "
            "each made a different random split. What should they do before they choose a model?",
            [
                Answer(
                    "Nothing, because Ana's model has the lower MAE",
                    "Her test rows may simply be easier.",
                ),
                Answer(
                    "Score both models on the same folds",
                    "On identical rows, neither model can win by getting easier rows.",
                    right=True,
                ),
                Answer(
                    "Compare their R² values instead",
                    "R² also changes from one random split to another.",
                ),
                Answer(
                    "Let each try more splits and report the best one",
                    "The best of many splits is too optimistic, and the rows still differ.",
                ),
            ],
            section="One split",
        ),
        Question(
            "exam_read_negated_scores",
            "Cross-validation with neg_mean_absolute_error gives a mean score of −14 for model A and −9 "
            "for model B. What do these scores show?",
            [
                Answer(
                    "A is better, with an MAE of 14", "A's MAE is 14, but a lower MAE is better."
                ),
                Answer(
                    "Both models predict too high",
                    "The minus sign comes from scikit-learn. It says nothing about bias.",
                ),
                Answer(
                    "Both models are worse than a constant",
                    "That is what a negative R² means. These scores are negated MAEs.",
                ),
                Answer(
                    "B is better, with an MAE of 9",
                    "The metric was multiplied by −1, so the highest score is the best.",
                    right=True,
                ),
            ],
            section="Reading scikit-learn's scores",
        ),
        Question(
            "exam_constant_for_the_baseline",
            "Delivery times have a mean of 34 minutes and a median of 28 in the training set. In the "
            "test set, the mean is 37 and the median is 31. The metric is MAE. What should the constant "
            "baseline predict for the test set?",
            [
                Answer(
                    "28",
                    "The median is the best constant for MAE, and a baseline learns from the training set.",
                    right=True,
                ),
                Answer("31", "That uses the test targets, which no real baseline could know."),
                Answer("34", "The training mean is the best constant for RMSE, and not for MAE."),
                Answer(
                    "37",
                    "That uses the test targets, and the mean is not the best constant for MAE.",
                ),
            ],
            section="Compare with a baseline",
        ),
        Question(
            "exam_score_after_tuning",
            "You try 300 combinations of hyperparameters. The best has a validation RMSE of 4.1, and "
            "then a test RMSE of 4.6. Which number is the honest estimate for new data?",
            [
                Answer(
                    "4.1, because the model never trained on those rows",
                    "Those rows chose the winner among 300, so 4.1 is too optimistic.",
                ),
                Answer(
                    "4.35, because it uses both sets of rows",
                    "Half of that average comes from the rows that made the choice.",
                ),
                Answer(
                    "4.6, because the test rows took no part in the choice",
                    "Only the test rows were used neither to train nor to choose.",
                    right=True,
                ),
                Answer(
                    "The lowest test RMSE of all 300",
                    "Then the test set would make the choice, and its score would be too optimistic.",
                ),
            ],
            section="Choosing among many models",
        ),
    ],
)

_LEAKAGE = Outcome(
    "prevent_data_leakage",
    "find data leakage, and prevent it with a pipeline",
    sections=["Preparing the data"],
    exam=[
        Question(
            "review_best_twenty",
            "A colleague uses all the rows to pick the best 20 of 5,000 features. Then she "
            "cross-validates a model on those 20. What is the score likely to be?",
            [
                Answer(
                    "Too optimistic, as the held-out rows helped to pick the features",
                    "This is data leakage. Pick the features inside each round, on its training rows.",
                    right=True,
                ),
                Answer(
                    "Honest, as cross-validation holds out every row once",
                    "Cross-validation protects only the steps that are inside it.",
                ),
                Answer(
                    "Too pessimistic, as most of the features were removed",
                    "The 20 were picked because they fit these same rows.",
                ),
                Answer(
                    "Honest, as 20 features are too few to overfit",
                    "The choice among 5,000 features has already fitted the held-out rows.",
                ),
            ],
            section="Preparing the data",
        ),
        Question(
            "exam_feature_known_too_late",
            "When a patient arrives at a hospital, a model will predict how many days the patient "
            "stays. Which feature causes data leakage?",
            [
                Answer(
                    "The patient's temperature on arrival",
                    "That is known when the prediction is made.",
                ),
                Answer(
                    "The length of the patient's previous stay",
                    "An earlier stay is over, so its length is known.",
                ),
                Answer(
                    "The number of meals served during the stay",
                    "It is known only when the stay is over, and it almost gives the target.",
                    right=True,
                ),
                Answer(
                    "The number of free beds on the day of arrival",
                    "That is known when the prediction is made.",
                ),
            ],
            section="Preparing the data",
        ),
        Question(
            "exam_fill_missing_test_values",
            "Some cars have no recorded mileage. The mean mileage is 60,000 km in the training set, "
            "80,000 km in the test set, and 64,000 km over all the rows. You fill missing values with a "
            "mean. Which value should a test car get?",
            [
                Answer(
                    "80,000 km",
                    "That fits the imputer on the test rows. The model was trained with another value.",
                ),
                Answer(
                    "64,000 km", "That mean includes the test rows, so information leaks from them."
                ),
                Answer(
                    "70,000 km",
                    "That is the average of the two sets' means, so it also uses the test rows.",
                ),
                Answer(
                    "60,000 km",
                    "An imputer learns from the training rows, and applies that value to every row.",
                    right=True,
                ),
            ],
            section="Preparing the data",
        ),
        Question(
            "exam_what_a_pipeline_misses",
            "A model predicts a taxi ride's duration before the ride starts. One feature is the final "
            "fare. The scaler and the model are in a pipeline, and the cross-validated error is tiny. "
            "What should you do?",
            [
                Answer(
                    "Trust the score, because a pipeline prevents leakage",
                    "A pipeline cannot know when a feature becomes available.",
                ),
                Answer(
                    "Remove the fare, and evaluate again",
                    "The fare is known only after the ride, so this is target leakage.",
                    right=True,
                ),
                Answer("Use more folds, and evaluate again", "The fare would leak in every fold."),
                Answer(
                    "Confirm the score on a separate test set",
                    "The test rows contain the fare too, so their score is also too optimistic.",
                ),
            ],
            section="Preparing the data",
        ),
    ],
)

_SPLITS = Outcome(
    "split_like_real_use",
    "choose a split that imitates the way that a model will be used",
    sections=["Predicting the future", "Rows that belong together"],
    exam=[
        Question(
            "review_next_month",
            "You have three years of hourly sales. The model will forecast next month. Which rows should "
            "you hold out to test it?",
            [
                Answer(
                    "A fifth of the hours, picked at random",
                    "The model would train on the hours just before and just after each test hour.",
                ),
                Answer(
                    "The last few months",
                    "The test is then like the real use: it goes from the past to the future.",
                    right=True,
                ),
                Answer(
                    "A fifth of the days, picked at random",
                    "That keeps each day together, but the model still learns from later days.",
                ),
                Answer(
                    "The first few months",
                    "The model would learn from the future to predict the past.",
                ),
            ],
            section="Predicting the future",
        ),
        Question(
            "exam_split_for_new_buildings",
            "You have the rents of 40 flats in each of 50 buildings. The model will estimate today's "
            "rents in other buildings. How should you make the folds?",
            [
                Answer(
                    "Shuffle all 2,000 flats into folds",
                    "The model would train on other flats in each scored flat's building.",
                ),
                Answer(
                    "Put an equal share of every building in each fold",
                    "Then no scored building would be new to the model.",
                ),
                Answer(
                    "Sort the flats by rent, and cut the list into folds",
                    "Real use does not separate flats by rent, and buildings would still be mixed.",
                ),
                Answer(
                    "Keep all the flats of a building in one fold",
                    "Each scored building is then new to the model, as in real use.",
                    right=True,
                ),
            ],
            section="Rows that belong together",
        ),
        Question(
            "exam_shuffled_beats_grouped",
            "A model estimates a cow's weight from a photo. There are 30 photos of each cow. MAE is 6 kg "
            "with shuffled folds, and 31 kg with folds that keep each cow together. What MAE should a "
            "farmer expect on new cows?",
            [
                Answer(
                    "About 31 kg",
                    "Only the grouped folds score cows that the model has never seen.",
                    right=True,
                ),
                Answer(
                    "About 6 kg",
                    "With shuffled folds, the model can recognise a cow from its other photos.",
                ),
                Answer(
                    "About 18 kg",
                    "An average of the two includes a score that does not imitate the use.",
                ),
                Answer(
                    "Less than 6 kg",
                    "Training on all the photos helps a little, but new cows are still new.",
                ),
            ],
            section="Rows that belong together",
        ),
        Question(
            "exam_when_shuffling_is_fine",
            "For which task does a shuffled split imitate the real use?",
            [
                Answer(
                    "Forecasting tomorrow's power use from past days",
                    "That predicts the future, so the split must keep time order.",
                ),
                Answer(
                    "Predicting marks in new schools from the pupils of ten schools",
                    "That needs a split that keeps each school together.",
                ),
                Answer(
                    "Estimating the weights of more eggs from one random sample",
                    "The rows are unrelated, and the new rows are like the old ones.",
                    right=True,
                ),
                Answer(
                    "Forecasting next year's prices from monthly prices",
                    "That predicts the future, so the split must keep time order.",
                ),
            ],
            section="Rows that belong together",
        ),
    ],
)

OUTCOMES = [_EVALUATE, _LEAKAGE, _SPLITS]
