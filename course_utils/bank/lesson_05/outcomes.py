"""What lesson 05 teaches, and the exam questions for each skill."""

from course_utils.marking.kinds import Answer, Outcome, Question

_COMPARES = "What R² compares"
_SPREAD = "The same errors in another orchard"
_CORRELATION = "R² and correlation"
_PICTURES = "One score, four pictures"
_FEATURES = "Adding features"
_ADJUSTED = "Adjusted R²"
_LOW = "When test R² is low"
_NEGATIVE = "A negative R² on test rows"

_READING_R2 = [
    Question(
        "review_r2_across_regions",
        "A rent model has an RMSE of 100 euros in each of two towns. Its R² is 0.9 in the first "
        "town and 0.4 in the second. Why?",
        [
            Answer("Its errors are smaller in the first town", "The two RMSEs are equal."),
            Answer(
                "Rents vary more in the first town",
                "R² divides the same MSE by a larger variance there.",
                right=True,
            ),
            Answer(
                "Rents are higher in the first town",
                "Adding the same amount to every rent and every prediction does not change R².",
            ),
            Answer(
                "The first town has more flats",
                "R² depends on the MSE and the variance. Both are means, so they do not grow with "
                "the number of rows.",
            ),
        ],
        section=_SPREAD,
    ),
    Question(
        "exam_rmse_from_r2",
        "The daily electricity use of a school has a standard deviation of 50 kWh. On the same "
        "days, a model has an R² of 0.64. What is the model's RMSE?",
        [
            Answer("18 kWh", "This is 0.36 × 50. But 0.36 is a ratio of squared errors."),
            Answer("30 kWh", "The RMSE is 50 × √(1 − 0.64) = 50 × 0.6.", right=True),
            Answer("32 kWh", "This is 0.64 × 50. R² is the share of squared error removed."),
            Answer("40 kWh", "This is 50 × √0.64. The share that remains is 1 − R², not R²."),
        ],
        section=_COMPARES,
    ),
    Question(
        "exam_r2_of_one_age",
        "A model predicts children's heights. For ages 2 to 16, its RMSE is 5 cm and its R² is "
        "0.95. For eight-year-olds alone, its RMSE is also 5 cm. What R² should you expect for them?",
        [
            Answer("About 0.95, because the RMSE is the same", "R² also depends on the variance."),
            Answer(
                "Above 0.95, because the group is easier to predict",
                "The group is easier for the baseline, and the model's errors have not changed.",
            ),
            Answer(
                "Exactly 0, because the age is constant",
                "R² depends on the heights and the errors. The model may also use other features.",
            ),
            Answer(
                "Far below 0.95, because their heights vary less",
                "The baseline's error is much smaller within one age, and the model's is the same.",
                right=True,
            ),
        ],
        section=_SPREAD,
    ),
    Question(
        "exam_correlated_thermometer",
        "A cheap thermometer always reads exactly 4 °C too high. The true temperatures have a "
        "standard deviation of 2 °C. What are the correlation and the R² of its readings?",
        [
            Answer("Correlation 1, and R² = 1", "R² is 1 only when every reading is exact."),
            Answer("Correlation 1, and R² = −1", "This is 1 − 4/2. The ratio must be squared."),
            Answer(
                "Correlation 1, and R² = −3",
                "The correlation ignores the bias, and R² = 1 − (4/2)².",
                right=True,
            ),
            Answer(
                "Correlation 0.5, and R² = 0.25", "A constant bias does not lower a correlation."
            ),
        ],
        section=_CORRELATION,
    ),
    Question(
        "exam_same_scores_same_shape",
        "Two laboratories each fit a straight line to their own data. They get the same R² and the "
        "same RMSE. A line suits the first laboratory's data. Does a line suit the second's?",
        [
            Answer(
                "Yes, because the R² is the same", "A curve or one outlier can give the same R²."
            ),
            Answer("Yes, because both scores are the same", "Anscombe's four sets share both."),
            Answer("Only if R² is above 0.5", "Curved data can give a straight line a high R²."),
            Answer(
                "The scores cannot tell you, so plot the data",
                "Very different shapes can have the same R² and the same RMSE.",
                right=True,
            ),
        ],
        section=_PICTURES,
    ),
]
_ADDING_FEATURES = [
    Question(
        "review_adjusted_r2",
        "You add one feature to a least-squares fit, and adjusted R² on the training rows rises a "
        "little. What does that show?",
        [
            Answer(
                "The feature contains real information",
                "Pure noise raises adjusted R² about one time in three.",
            ),
            Answer(
                "The model will do better on new rows",
                "Only rows that the model has not seen can show that.",
            ),
            Answer(
                "Little, because noise often does that",
                "Noise does it about one time in three. Check the feature on test rows.",
                right=True,
            ),
            Answer(
                "The model is not overfitting",
                "Adjusted R² uses only training rows, so it cannot rule out overfitting.",
            ),
        ],
        section=_ADJUSTED,
    ),
    Question(
        "exam_lottery_feature",
        "A least-squares model predicts a shop's weekly sales. You keep its features, add each "
        "week's lottery number, and fit it again to the same rows. What must be true?",
        [
            Answer(
                "Training R² does not fall",
                "The fit could give the new feature a coefficient of zero, and do as well as before.",
                right=True,
            ),
            Answer("Test R² does not fall", "A useless feature usually lowers test R² a little."),
            Answer("Adjusted R² does not rise", "It rises by chance about one time in three."),
            Answer(
                "The new coefficient is exactly zero",
                "The fit nearly always finds a chance pattern.",
            ),
        ],
        section=_FEATURES,
    ),
    Question(
        "exam_adjust_small_study",
        "A least-squares model has an intercept and 10 features. It is fitted to 21 patients, and "
        "its training R² is 0.70. What is its adjusted R²?",
        [
            Answer("0.35", "This halves R² itself. The penalty applies to 1 − R²."),
            Answer("0.40", "It is 1 − 0.30 × 20 / 10.", right=True),
            Answer("0.60", "This is 0.30 × 20 / 10, which must still be subtracted from 1."),
            Answer("0.85", "This uses 10 / 20, so the fraction is upside down."),
        ],
        section=_ADJUSTED,
    ),
    Question(
        "exam_perfect_fit_few_rows",
        "A linear model with an intercept and 11 features is fitted to the fuel use of 12 ships. "
        "Its training R² is 1. What can you conclude?",
        [
            Answer(
                "The features fully determine fuel use", "Eleven noise columns would also give 1."
            ),
            Answer(
                "Its adjusted R² is also 1", "Here n − p − 1 is 0, so adjusted R² is undefined."
            ),
            Answer(
                "Nothing yet, because random features would fit as well",
                "A fit that chooses 12 numbers can usually match any 12 rows exactly.",
                right=True,
            ),
            Answer("It will predict new ships accurately", "Only test rows could show that."),
        ],
        section=_FEATURES,
    ),
]
_LOW_TEST_R2 = [
    Question(
        "exam_low_on_both_sets",
        "A model of crop yield has a training R² of 0.12 and a test R² of 0.10. It has 2 features "
        "and 5,000 training rows. Which step is most likely to help?",
        [
            Answer(
                "Add strong regularisation", "That helps with overfitting. This model underfits."
            ),
            Answer(
                "Remove one feature", "The model is already too simple to fit its training rows."
            ),
            Answer(
                "Add informative features",
                "Both scores are low and similar, so the model is underfitting.",
                right=True,
            ),
            Answer(
                "Collect more test rows", "That measures the model better, but does not improve it."
            ),
        ],
        section=_LOW,
    ),
    Question(
        "exam_r2_fell_rmse_did_not",
        "A temperature model has R² 0.90 and RMSE 2.0 °C on a year of training days. On test days "
        "from July, it has R² 0.20 and RMSE 2.1 °C. What is the best explanation?",
        [
            Answer("The model is badly overfitting", "Then the test RMSE would be much larger."),
            Answer(
                "Temperatures vary less within July",
                "The errors are the same size, so R² fell because the variance is smaller.",
                right=True,
            ),
            Answer("Temperatures are higher in July", "Their level alone does not change R²."),
            Answer("The model is too simple for its training rows", "Its training R² is high."),
        ],
        section=_LOW,
    ),
    Question(
        "exam_skill_of_sales_forecast",
        "On the test weeks, a sales model has an MSE of 30. Predicting the training mean has an MSE "
        "of 120, and predicting the test mean has an MSE of 20. What is the model's test R²?",
        [
            Answer("−0.50", "Test R² uses the test mean: 1 − 30 / 20.", right=True),
            Answer("0.25", "This is 30 / 120, the model's share of the training mean's error."),
            Answer("0.33", "This is 1 − 20 / 30, with the fraction upside down."),
            Answer("0.75", "This is the skill score against the training mean, which is not R²."),
        ],
        section=_NEGATIVE,
    ),
    Question(
        "exam_replace_negative_r2",
        "A model of hospital visits has a test R² of −0.3. A manager wants to replace it with the "
        "mean of the training rows. What should you check first?",
        [
            Answer(
                "Nothing, because the training mean must be better",
                "A negative test R² compares the model with the test mean, not the training mean.",
            ),
            Answer("The code, because R² cannot be negative", "R² has no lower limit."),
            Answer("The model's adjusted R²", "That uses only the training rows."),
            Answer(
                "The training mean's MSE on the test rows",
                "The training mean may be much worse than the model. Compare them on the same rows.",
                right=True,
            ),
        ],
        section=_NEGATIVE,
    ),
]

OUTCOMES = [
    Outcome(
        "interpret_r2",
        "say what a value of R² does and does not tell you about a model's errors",
        sections=[_COMPARES, _SPREAD, _CORRELATION, _PICTURES],
        exam=_READING_R2,
    ),
    Outcome(
        "adjust_r2_for_features",
        "explain what useless features do to R², and calculate adjusted R²",
        sections=[_FEATURES, _ADJUSTED],
        exam=_ADDING_FEATURES,
    ),
    Outcome(
        "diagnose_low_test_r2",
        "find the cause of a low test R², and compare a model with a fair baseline",
        sections=[_LOW, _NEGATIVE],
        exam=_LOW_TEST_R2,
    ),
]
