"""The lesson's questions to click."""

from course_utils.marking.kinds import Answer, Question

QUESTIONS = [
    Question(
        "what_mae_promises",
        "A model has an MAE of 3 kg on 100 parcels. What can you be sure of?",
        [
            Answer(
                "No parcel had an error of more than 3 kg",
                "An average is not an upper limit. Errors of 0, 0, 0 and 12 kg have an MAE of 3 kg.",
            ),
            Answer(
                "The absolute errors add up to 300 kg",
                "That is all that MAE says. It could be 3 kg on every parcel, or 300 kg on one.",
                right=True,
            ),
            Answer(
                "About half of the errors were below 3 kg",
                "A mean does not have to be in the middle. Of 0, 0, 0 and 12, three values are "
                "below the mean.",
            ),
            Answer(
                "The predictions were 3 kg too low on average",
                "MAE removes the signs, so it cannot say whether the predictions were too low or "
                "too high.",
            ),
        ],
        section="Mean absolute error",
    ),
    Question(
        "guess_doubled_miss",
        "One error grows from 2 kg to 4 kg, and the other errors stay the same. What "
        "happens to the amount that this error adds to each metric?",
        [
            Answer(
                "It doubles in MAE, and doubles in MSE",
                "That is right for MAE. In the explorer below, watch the square as you double an "
                "error.",
            ),
            Answer(
                "It stays the same in MAE, and doubles in MSE",
                "MAE counts every kilogram of every error, so it does change. Try it in the "
                "explorer below.",
            ),
            Answer(
                "It doubles in MAE, and becomes four times as large in MSE",
                "The absolute error goes from 2 to 4, and its square goes from 4 to 16.",
                right=True,
            ),
        ],
        guess=True,
    ),
    Question(
        "guess_which_supplier",
        "On four parcels, model A's errors are 0, 0, 0 and 6 kg. Model B's errors are all 2 kg. "
        "Without calculating: which model will MAE prefer, and which will RMSE prefer?",
        [
            Answer(
                "Both will prefer A, which is usually exact",
                "Three exact predictions help A. But its error of 6 becomes 36 when it is squared.",
            ),
            Answer(
                "Both will prefer B, which has no large error",
                "B's four small errors add up to 8, which is more than A's one error of 6.",
            ),
            Answer(
                "MAE will prefer B, and RMSE will prefer A",
                "The two metrics do disagree. But A's one large error counts for more in RMSE "
                "than in MAE.",
            ),
            Answer(
                "MAE will prefer A, and RMSE will prefer B",
                "A's absolute errors add up to less than B's: 6 against 8. But A's squares add up "
                "to more: 36 against 16.",
                right=True,
            ),
        ],
        guess=True,
    ),
    Question(
        "mse_against_rmse",
        "Could MSE and RMSE ever prefer different models, on the same rows?",
        [
            Answer(
                "No, never",
                "The larger of two positive numbers has the larger root. So taking the root changes "
                "the units, but not the order of the models.",
                right=True,
            ),
            Answer(
                "Yes, if one model has a large outlier",
                "An outlier can make MAE and RMSE disagree. But RMSE is calculated from MSE alone, "
                "and it rises whenever MSE rises.",
            ),
            Answer(
                "Yes, if the errors are smaller than 1",
                "The root of a number between 0 and 1 is larger than the number, but the order "
                "stays the same: 0.04 is less than 0.09, and 0.2 is less than 0.3.",
            ),
        ],
        section="Which model wins?",
    ),
    Question(
        "guess_r2_three_perfect",
        "Four parcels weigh 2, 4, 6 and 8 kg. Model A predicts 2, 4, 6 and 2 kg, so it gets three "
        "of them exactly right. What is its R²?",
        [
            Answer(
                "About 0.75",
                "R² does not count the exact predictions. It adds up squared errors, as the code "
                "below shows.",
            ),
            Answer(
                "A little above 0",
                "That would mean that A's squares add up to less than the baseline's. The code "
                "below compares them.",
            ),
            Answer(
                "Below 0",
                "The square of A's one error is 36. That is more than the baseline's four squares "
                "together.",
                right=True,
            ),
        ],
        guess=True,
    ),
    Question(
        "reading_sklearn_mape",
        "scikit-learn's `mean_absolute_percentage_error` returns 1.5 for a model. How large "
        "is the error on average?",
        [
            Answer(
                "1.5% of the actual value",
                "The name says “percentage”, but the result is a fraction. A MAPE of 52% is "
                "returned as 0.52.",
            ),
            Answer(
                "150% of the actual value",
                "It returns a fraction, so multiply by 100. This model is far worse than it looks.",
                right=True,
            ),
            Answer(
                "It must be a bug, because MAPE cannot be above 100%",
                "MAPE can be above 100%. If you predict 5 kg for a 2 kg parcel, the error is 150% "
                "of the actual value.",
            ),
        ],
        section="The same in scikit-learn",
    ),
]
