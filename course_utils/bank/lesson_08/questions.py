"""Lesson 08's questions to click."""

from course_utils.marking.kinds import Answer, Question

QUESTIONS = [
    Question(
        "guess_another_shuffle",
        "A model of house prices is trained on a random 80% of 2,930 sales, and scored on the "
        "other 586. We repeat this with many different shuffles. How far apart will the best and "
        "the worst R² be?",
        [
            Answer(
                "About 0.01", "586 houses may seem enough, but a few of them can change R² a lot."
            ),
            Answer("About 0.05", "The real difference is even larger, as the explorer shows."),
            Answer(
                "Over 0.15",
                "A real improvement to a model often raises R² by less than this.",
                right=True,
            ),
        ],
        guess=True,
    ),
    Question(
        "guess_best_of_many",
        "200 equally good models each have an MAE of 20 over very many houses. We score them on "
        "50 test houses, and keep the one with the lowest MAE. What will its MAE be on those 50 "
        "houses, and then on new houses?",
        [
            Answer(
                "About 20, then about 20",
                "The 200 test MAEs are 20 on average, but we keep the lowest.",
            ),
            Answer(
                "About 15, then about 20",
                "It wins by chance, so it has no advantage on new houses.",
                right=True,
            ),
            Answer(
                "About 15, then about 15",
                "That would be true only if the winner were really better than the others.",
            ),
            Answer(
                "About 15, then about 25",
                "Small errors by chance do not cause large errors later. The model is simply average.",
            ),
        ],
        guess=True,
    ),
    Question(
        "guess_selected_noise",
        "100 houses have 5,000 features that are only random numbers. We keep the 20 features "
        "that are most correlated with the price. Then we cross-validate a linear model on them. "
        "What R² will we get?",
        [
            Answer(
                "About 0.5",
                "Random numbers alone give that score. The cause is the way in which the 20 features were "
                "chosen.",
                right=True,
            ),
            Answer(
                "About 0",
                "An honest score would be 0 or less. But this method gives a much higher score.",
            ),
            Answer(
                "Below 0",
                "That would be the honest score. But this method gives a much higher score.",
            ),
        ],
        guess=True,
    ),
    Question(
        "safe_before_the_split",
        "You will predict house prices. Which of these is safe to do to the whole table of sales, "
        "before it is split into training and test rows?",
        [
            Answer(
                "Fill each column's missing values with that column's median",
                "The median is learned from all the rows, including the test rows. This leakage is "
                "small, but a pipeline prevents it easily.",
            ),
            Answer(
                "Add a column with the mean sale price of each neighbourhood",
                "Each test house's own price would be part of one of its features.",
            ),
            Answer(
                "Remove the sales on which a first model has the largest errors",
                "That removes the hard cases from the test set, but real use will still have hard cases.",
            ),
            Answer(
                "Convert every area from square feet to square metres",
                "This step learns nothing from the data. Each row's result depends only on that row.",
                right=True,
            ),
        ],
        section="Preparing the data",
    ),
    Question(
        "guess_forecast_in_time_order",
        "We scored a bike model on November and December, with shuffled folds of the whole year. "
        "Now we train it on January to October, which gives it slightly more training rows. We "
        "score the same two months. What happens to RMSE?",
        [
            Answer(
                "It falls a little",
                "More rows do help. But the dates of the training rows matter much more.",
            ),
            Answer(
                "It stays about the same",
                "The scored rows are the same, but the model no longer trains on any hours near them.",
            ),
            Answer(
                "It rises by nearly half",
                "The model has never seen any hour of these weeks.",
                right=True,
            ),
        ],
        guess=True,
    ),
    Question(
        "split_for_new_patients",
        "You have 20 medical scans (images) from each of 100 patients. The model will estimate "
        "the strength of the bones of new patients. Which evaluation can you trust?",
        [
            Answer(
                "Shuffled folds, with every step in a pipeline",
                "A pipeline fits each step on the training rows only. But those rows would include "
                "other scans of the same patient.",
            ),
            Answer(
                "Folds that keep each patient's scans together",
                "Every scored patient is then new to the model, as in real use.",
                right=True,
            ),
            Answer(
                "Train on each patient's early scans, and score the later ones",
                "That imitates later visits by known patients. It says little about new patients.",
            ),
        ],
        section="Rows that belong together",
    ),
]
