"""The lesson's questions to click."""

from course_utils.marking.kinds import Answer, Question

QUESTIONS = [
    Question(
        "what_mae_promises",
        "A model has an MAE of 3 kg on 100 parcels. What can you be sure of?",
        [
            Answer(
                "No parcel was missed by more than 3 kg",
                "An average is not a bound. Misses of 0, 0, 0 and 12 kg have an MAE of 3 kg.",
            ),
            Answer(
                "The misses add up to 300 kg in size",
                "That is all that MAE says. It could be 3 kg on every parcel, or 300 kg on one.",
                right=True,
            ),
            Answer(
                "About half of the misses were below 3 kg",
                "An average need not be in the middle. Of 0, 0, 0 and 12, three are below the mean.",
            ),
            Answer(
                "The predictions were 3 kg too low on average",
                "MAE has dropped the signs, so it cannot say which way a model leans.",
            ),
        ],
        section="Mean absolute error",
    ),
    Question(
        "guess_doubled_miss",
        "One miss grows from 2 kg to 4 kg, and the others stay as they are. What happens to the "
        "amount that it adds to each metric?",
        [
            Answer(
                "It doubles in MAE, and doubles in MSE",
                "That is right for MAE. Watch the miss's square as you drag below.",
            ),
            Answer(
                "It stays the same in MAE, and doubles in MSE",
                "MAE counts every kilogram of every miss, so it does notice. Try it below.",
            ),
            Answer(
                "It doubles in MAE, and quadruples in MSE",
                "Its size goes from 2 to 4, and its square from 4 to 16. See it happen below.",
                right=True,
            ),
        ],
        guess=True,
    ),
    Question(
        "guess_which_supplier",
        "Without working it out: which model will MAE and RMSE prefer?",
        [
            Answer(
                "Both will prefer A, which is usually exact",
                "Three exact hits help, but think what squaring does to a 6. Run the next cell.",
            ),
            Answer(
                "Both will prefer B, which is never far off",
                "B's small misses add up to more than you might think. Run the next cell.",
            ),
            Answer(
                "MAE will prefer B, and RMSE will prefer A",
                "They do split, but which of them minds one large miss more? Run the next cell.",
            ),
            Answer(
                "MAE will prefer A, and RMSE will prefer B",
                "A's misses add up to less, 6 against 8, but its squares to more, 36 against 16.",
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
                "The larger of two positive numbers has the larger root. Taking the root changes "
                "the units, and leaves the order alone.",
                right=True,
            ),
            Answer(
                "Yes, if one model has a large outlier",
                "An outlier can part MAE from RMSE. But RMSE is computed from MSE and nothing else, "
                "and rises whenever MSE does.",
            ),
            Answer(
                "Yes, if the errors are smaller than 1",
                "Below 1 a root is larger than its number, but the order holds: 0.04 is less than "
                "0.09, and 0.2 is less than 0.3.",
            ),
        ],
        section="Which model wins?",
    ),
    Question(
        "guess_r2_three_perfect",
        "Model A gets three of the four parcels exactly right. What is its R²?",
        [
            Answer("About 0.75", "R² does not count hits. It adds up squares. Run the next cell."),
            Answer(
                "A little above 0",
                "That would mean that A's squares add up to less than the baseline's. See below.",
            ),
            Answer(
                "Below 0",
                "One miss of 6 kg outweighs all four of the baseline's, once they are squared.",
                right=True,
            ),
        ],
        guess=True,
    ),
    Question(
        "reading_sklearn_mape",
        "scikit-learn's `mean_absolute_percentage_error` returns 1.5 for a model. How large is "
        "the average miss?",
        [
            Answer(
                "1.5% of the actual value",
                "The name says percentage, but the result is a fraction: a MAPE of 52% comes out as 0.52.",
            ),
            Answer(
                "150% of the actual value",
                "It returns a fraction, so multiply by 100. This model is far worse than it looks.",
                right=True,
            ),
            Answer(
                "It must be a bug, since MAPE cannot pass 100%",
                "It can. Predict 5 kg for a 2 kg parcel, and the miss is 150% of the actual value.",
            ),
        ],
        section="The same in scikit-learn",
    ),
]
