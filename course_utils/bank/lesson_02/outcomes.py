"""The lesson's skills, and the exam questions that test them."""

from course_utils.marking.kinds import Answer, Outcome, Question

_MAE_AND_RMSE_QUESTIONS = [
    Question(
        "exam_four_train_errors",
        "A model of train delays has the residuals +1, −1, +3 and −5 minutes. What are its MAE and "
        "its RMSE?",
        [
            Answer("MAE 2.5 and RMSE 9", "9 is the MSE. RMSE is its square root."),
            Answer(
                "MAE 0.5 and RMSE 3",
                "0.5 is the size of the mean residual. Remove the signs first.",
            ),
            Answer(
                "MAE 2.5 and RMSE 3", "MAE is 10 / 4, and RMSE is the root of 36 / 4.", right=True
            ),
            Answer("MAE 2.5 and RMSE 1.5", "That takes the root of 36 before dividing by 4."),
        ],
        section="Squared error and its root",
    ),
    Question(
        "exam_metres_to_centimetres",
        "A model of tree heights is scored in metres. You convert all the heights and predictions "
        "to centimetres. What happens to MAE and MSE?",
        [
            Answer("Both are multiplied by 100", "MSE is in squared units, so it changes by 100²."),
            Answer(
                "MAE is multiplied by 100, and MSE by 10,000",
                "MAE has the target's units, and MSE has the square of those units.",
                right=True,
            ),
            Answer(
                "MAE is multiplied by 100, and MSE by 200", "Squaring 100 gives 10,000, not 200."
            ),
            Answer("Neither of them changes", "Both have units, so both change with the units."),
        ],
        section="Squared error and its root",
    ),
    Question(
        "review_impossible_pair",
        "Each of these pairs is said to describe one model on 100 rows. Which pair must be a mistake?",
        [
            Answer("MAE 5 and RMSE 5", "That happens when every error has a size of 5."),
            Answer("MAE 5 and RMSE 4", "RMSE is never below MAE.", right=True),
            Answer("MAE 5 and RMSE 40", "With 100 rows, RMSE can be up to 10 times MAE."),
            Answer(
                "MAE 5 and R² −3", "R² is negative when a model is worse than predicting the mean."
            ),
        ],
        section="How far apart can MAE and RMSE be?",
    ),
    Question(
        "exam_electricity_ratio",
        "On 1,000 electricity bills, a model has an MAE of 10 euros and an RMSE of 45 euros. What "
        "does this show?",
        [
            Answer(
                "The predictions are too low on average",
                "Neither metric shows the direction of an error.",
            ),
            Answer(
                "Most of the errors are between 10 and 45 euros in size",
                "The two scores are averages, and not the ends of a range. Most errors may be near "
                "zero.",
            ),
            Answer(
                "One of the two scores must be wrong",
                "With 1,000 rows, RMSE can be over 31 times MAE.",
            ),
            Answer(
                "Some errors are far larger than the rest",
                "RMSE / MAE is 4.5. Errors of similar size would give a ratio near 1.",
                right=True,
            ),
        ],
        section="How far apart can MAE and RMSE be?",
    ),
]

_WINNER_QUESTIONS = [
    Question(
        "review_split_verdict",
        "On the same rows, model A has the lower MAE and model B has the lower RMSE. What is the "
        "likely reason?",
        [
            Answer(
                "A is usually closer, but has some large errors",
                "After squaring, a few large errors can count for more than many small errors.",
                right=True,
            ),
            Answer(
                "B is usually closer, but has a few very large errors",
                "Large errors would raise B's RMSE most, but B has the lower RMSE.",
            ),
            Answer(
                "A predicts too low, and B predicts too high",
                "Neither metric shows the direction of an error.",
            ),
            Answer(
                "One of the scores was calculated wrongly",
                "MAE and RMSE can disagree when both are right.",
            ),
        ],
        section="Which model wins?",
    ),
    Question(
        "exam_two_tide_models",
        "On three days, model P has errors of 3, 3 and 3 cm. Model Q has errors of 0, 0 and 7 cm. "
        "Which model does each metric prefer?",
        [
            Answer("Both MAE and RMSE prefer P", "Q's absolute errors add up to 7, and P's to 9."),
            Answer(
                "MAE prefers P, and RMSE prefers Q",
                "It is in RMSE that Q's large error counts for more.",
            ),
            Answer("Both MAE and RMSE prefer Q", "Q's squares add up to 49, and P's to only 27."),
            Answer(
                "MAE prefers Q, and RMSE prefers P",
                "Q has the smaller total (7 against 9), but the larger total of squares (49 against 27).",
                right=True,
            ),
        ],
        section="Which model wins?",
    ),
    Question(
        "exam_fine_for_each_unit",
        "A power station pays the same fine for each megawatt-hour of forecast error, in either "
        "direction. Model A has MAE 4 and RMSE 9. Model B has MAE 5 and RMSE 6. Which paid less?",
        [
            Answer(
                "B, because its RMSE is lower",
                "RMSE matches a fine that grows with the square of the error.",
            ),
            Answer(
                "B, because its two scores are closer together",
                "That shows errors of similar size, not a lower total.",
            ),
            Answer(
                "A, because its MAE is lower",
                "The total fine is in proportion to the total absolute error.",
                right=True,
            ),
            Answer(
                "It depends on their biases",
                "The fine is the same in both directions, so MAE decides it.",
            ),
        ],
        section="Which model wins?",
    ),
    Question(
        "exam_lower_mse_implies",
        "On the same rows, model A has a lower MSE than model B. What else must be true?",
        [
            Answer(
                "A has the lower MAE", "MAE can disagree with MSE, if B has a few large errors."
            ),
            Answer(
                "A has the lower RMSE",
                "RMSE is the root of MSE, so the order is the same.",
                right=True,
            ),
            Answer(
                "A has the smaller bias", "A model with a bias can still have the smaller errors."
            ),
            Answer(
                "A is closer on most of the rows",
                "B can be closer on most rows and have one very large error.",
            ),
        ],
        section="Which model wins?",
    ),
]

_MAPE_AND_R2_QUESTIONS = [
    Question(
        "exam_two_shop_mape",
        "Two shops sold 10 and 100 bicycles. The forecasts were 15 and 90. What is the MAPE?",
        [
            Answer(
                "30%",
                "The errors are 50% and 10% of the actual values, and their mean is 30%.",
                right=True,
            ),
            Answer(
                "22%", "That divides each error by its forecast. MAPE divides by the actual value."
            ),
            Answer(
                "14%", "That divides the total error by the total sales. MAPE divides row by row."
            ),
            Answer("20%", "That lets the two directions cancel. Remove the signs first."),
        ],
        section="Errors in percent",
    ),
    Question(
        "exam_rainfall_with_dry_days",
        "You score daily rainfall forecasts. Some days had no rain at all, and other days had a lot. "
        "Which metric is undefined?",
        [
            Answer("RMSE", "It divides only by the number of rows."),
            Answer("MAE", "It divides only by the number of rows, so a zero is no problem."),
            Answer(
                "MAPE",
                "It divides each error by the actual value, and some of those are zero.",
                right=True,
            ),
            Answer("R²", "It is undefined only when all the actual values are equal."),
        ],
        section="Errors in percent",
    ),
    Question(
        "exam_harvest_r2",
        "A harvest model's squared errors add up to 600. Predicting the mean harvest for every field "
        "gives squared errors that add up to 400. What is the model's R²?",
        [
            Answer("0.33", "That is 1 − 400 / 600, with the fraction upside down."),
            Answer("1.50", "That is 600 / 400. R² is 1 minus this fraction."),
            Answer("0.50", "The sign matters: R² can be negative."),
            Answer(
                "−0.50", "1 − 600 / 400 = −0.5. The model is worse than the baseline.", right=True
            ),
        ],
        section="R²: better than the mean?",
    ),
    Question(
        "exam_library_mape_target",
        "A manager wants a MAPE below 5%. scikit-learn's mean_absolute_percentage_error returns 0.4 "
        "for your model. Is the model good enough?",
        [
            Answer(
                "Yes, because its MAPE is 0.4%",
                "The function returns a fraction, not a percentage.",
            ),
            Answer(
                "No, because its MAPE is 40%",
                "The result is a fraction, so multiply it by 100.",
                right=True,
            ),
            Answer("Yes, because its MAPE is 4%", "A fraction of 0.4 is 40%, not 4%."),
            Answer("It depends on the target's units", "MAPE has no units."),
        ],
        section="The same in scikit-learn",
    ),
]

OUTCOMES = [
    Outcome(
        "mae_mse_and_rmse",
        "calculate MAE, MSE and RMSE, and explain how one large error affects each",
        sections=[
            "Mean absolute error",
            "Squared error and its root",
            "Lengths and squares",
            "How far apart can MAE and RMSE be?",
        ],
        exam=_MAE_AND_RMSE_QUESTIONS,
    ),
    Outcome(
        "compare_two_models",
        "compare two models with the metric that matches the cost of an error",
        sections=["Which model wins?"],
        exam=_WINNER_QUESTIONS,
    ),
    Outcome(
        "mape_and_r2",
        "calculate and interpret MAPE and R², by hand and with scikit-learn",
        sections=["Errors in percent", "R²: better than the mean?", "The same in scikit-learn"],
        exam=_MAPE_AND_R2_QUESTIONS,
    ),
]
