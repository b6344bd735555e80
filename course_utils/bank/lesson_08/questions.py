"""Lesson 08's questions to click."""

from course_utils.marking.kinds import Answer, Question

QUESTIONS = [
    Question(
        "guess_another_shuffle",
        "Keep the data and the model, and change only `random_state`. Over many shuffles, how far "
        "apart will the best and the worst R² be?",
        [
            Answer("About 0.01", "586 houses sounds like plenty. See what a few of them can do."),
            Answer("About 0.05", "That is nearer, and still too trusting. Shuffle it below."),
            Answer("Over 0.15", "That is more than many a real improvement brings.", right=True),
        ],
        guess=True,
    ),
    Question(
        "guess_best_of_many",
        "What will the winner's MAE be on those 50 houses, and then on fresh ones?",
        [
            Answer("About 20, then about 20", "Each is 20 on average, but we keep the luckiest."),
            Answer("About 15, then about 20", "Its lead is luck, which does not last.", right=True),
            Answer("About 15, then about 15", "That would need it to be better than the others."),
            Answer(
                "About 15, then about 25", "Good luck is not paid back. It just fails to recur."
            ),
        ],
        guess=True,
    ),
    Question(
        "guess_selected_noise",
        "What R² will cross-validation report for these 20 columns of noise?",
        [
            Answer("About 0.5", "It will, from noise alone. Run it, and look for the cause.", True),
            Answer(
                "About 0", "An honest score would be 0 or less. Run it, and see what comes out."
            ),
            Answer("Below 0", "That is what this model deserves. Run it, and see what it gets."),
        ],
        guess=True,
    ),
    Question(
        "safe_before_the_split",
        "You will predict house prices. Which of these is safe to do to the whole table of sales, "
        "before it is split into training and test rows?",
        [
            Answer(
                "Fill the gaps in each column with that column's median",
                "The median is learned from all the rows, held-out ones included. The leak is small, "
                "but a pipeline avoids it for nothing.",
            ),
            Answer(
                "Add a column with the mean sale price of each neighbourhood",
                "Each held-out house's own price would be part of one of its predictors.",
            ),
            Answer(
                "Drop the sales that a first model misses by most",
                "That removes the hard cases from the test set, and they will turn up in real use.",
            ),
            Answer(
                "Convert every area from square feet to square metres",
                "It learns nothing from the data: each row's result depends on that row alone.",
                right=True,
            ),
        ],
        section="Preparing the data",
    ),
    Question(
        "guess_forecast_in_time_order",
        "Now train on January to October, which is slightly more rows than a shuffled round had, and "
        "score the same November and December hours. What happens to RMSE?",
        [
            Answer(
                "It falls a little", "More rows do help, but it matters more which rows they are."
            ),
            Answer(
                "It stays about the same", "The scored rows are the same. What has the model lost?"
            ),
            Answer("It rises by nearly half", "The model has never seen these weeks.", right=True),
        ],
        guess=True,
    ),
    Question(
        "split_for_new_patients",
        "You have 20 scans from each of 100 patients. The model will estimate bone density for new "
        "patients. Which evaluation can you trust?",
        [
            Answer(
                "Shuffled folds, with every step in a Pipeline",
                "A pipeline keeps each step to the training rows, but those rows would include other "
                "scans of the same patient.",
            ),
            Answer(
                "Folds that keep each patient's scans together",
                "Every scored patient is then a stranger to the model, as in real use.",
                right=True,
            ),
            Answer(
                "Train on each patient's early scans, and score the later ones",
                "That would suit following up known patients. It says little about new ones.",
            ),
        ],
        section="Rows that belong together",
    ),
]
