"""The review of the whole course."""

from course_utils.marking.kinds import Answer, Question

REVIEW = [
    Question(
        "review_shop_year",
        "Over a year, a shop's daily forecasts add up to exactly its sales. What must be zero?",
        [
            Answer("MAE", "Daily misses can be huge and still cancel in the total. Lesson 01."),
            Answer("The median residual", "One large miss can offset many small ones. Lesson 01."),
            Answer(
                "The mean residual",
                "Equal totals mean no bias, and say nothing about accuracy. Lesson 01.",
                right=True,
            ),
        ],
        section="Can the mean residual be fooled?",
        taught_in=1,
    ),
    Question(
        "review_impossible_pair",
        "Each of these claims to describe one model on the same 100 rows. Which must be a mistake?",
        [
            Answer("MAE 5 and RMSE 5", "That happens when every miss has size 5. Lesson 02."),
            Answer("MAE 5 and RMSE 4", "RMSE is never below MAE. Lesson 02.", right=True),
            Answer("MAE 5 and RMSE 40", "With 100 rows, RMSE can reach 10 × MAE. Lesson 02."),
            Answer("MAE 5 and R² −3", "R² has no lower limit. Lesson 05."),
        ],
        section="How far apart can MAE and RMSE be?",
        taught_in=2,
    ),
    Question(
        "review_split_verdict",
        "On the same rows, A has the lower MAE and B the lower RMSE. What is the likely reason?",
        [
            Answer(
                "A is usually closer, but has some large misses",
                "Squaring lets a few large misses outweigh many small ones. Lessons 02 and 04.",
                right=True,
            ),
            Answer(
                "B is usually closer, but has some large misses",
                "Large misses would hurt B's RMSE most, and that is where it wins. Lesson 04.",
            ),
            Answer(
                "A predicts too low and B too high",
                "Neither metric can see which way a miss goes. Lesson 02.",
            ),
        ],
        section="Which model wins?",
        taught_in=2,
    ),
    Question(
        "review_totals",
        "Most insurance claims are small and a few are huge. A model is trained to minimise MAE, and "
        "its predictions are added up to set a budget. The budget will probably be…",
        [
            Answer("about right", "That needs the mean, which squared error aims at. Lesson 03."),
            Answer("too high", "Absolute error is hardly pulled by the huge claims. Lesson 03."),
            Answer(
                "too low",
                "MAE aims at the median, which a long right tail leaves below the mean. Lesson 03.",
                right=True,
            ),
        ],
        section="Two right answers",
        taught_in=3,
    ),
    Question(
        "review_r2_across_regions",
        "A rent model has an RMSE of 100 euros in each of two towns. Its R² is 0.9 in the first and "
        "0.4 in the second. Why?",
        [
            Answer("Its misses are smaller in the first", "By RMSE they are equal. Lesson 05."),
            Answer(
                "Rents vary more in the first",
                "R² divides the same squared error by a larger spread. Lesson 05.",
                right=True,
            ),
            Answer(
                "Rents are higher in the first",
                "Adding the same amount to every rent and prediction leaves R² alone. Lesson 05.",
            ),
        ],
        section="The same misses in another orchard",
        taught_in=5,
    ),
    Question(
        "review_adjusted_r2",
        "You add one predictor to a least-squares fit, and adjusted R² on the training rows rises a "
        "little. What does that show?",
        [
            Answer(
                "The predictor carries real information",
                "Pure noise does the same about one time in three. Lesson 05.",
            ),
            Answer(
                "The model will do better on new rows",
                "Only rows that the model has not seen can show that. Lesson 05.",
            ),
            Answer(
                "Little: noise often does that",
                "About one time in three. Check on rows that were held back. Lesson 05.",
                right=True,
            ),
        ],
        section="Adjusted R²",
        taught_in=5,
    ),
    Question(
        "review_huber_in_grams",
        "Huber loss with δ = 2 suits a target in kilograms. You convert the target to grams and "
        "leave δ at 2. The fit now behaves most like one that minimises…",
        [
            Answer(
                "absolute error",
                "δ is now 2 grams, so nearly every residual is on the straight part. Lesson 06.",
                right=True,
            ),
            Answer("squared error", "That needs most residuals to be below δ. Lesson 06."),
            Answer("the same loss as before", "δ has the target's units. Lesson 06."),
        ],
        section="Choosing δ",
        taught_in=6,
    ),
    Question(
        "review_ten_or_hundred",
        "Demand is 10 or 100, equally often. Which constant forecast has the lowest MAPE?",
        [
            Answer("55", "That is 450% out on the quiet days, and MAPE is 247.5%. Lesson 07."),
            Answer("100", "That is 900% out on the quiet days, and MAPE is 450%. Lesson 07."),
            Answer(
                "10",
                "It is 0% or 90% out, so MAPE is 45%. MAPE rewards forecasting low. Lesson 07.",
                right=True,
            ),
        ],
        section="The forecast that MAPE likes",
        taught_in=7,
    ),
    Question(
        "review_quantile",
        "Each meal too few costs a canteen 9 euros, and each meal too many costs 3. Which quantile "
        "of demand should it cook for?",
        [
            Answer("0.25", "That would suit waste being the dearer mistake. Lesson 07."),
            Answer("0.5", "The median suits equal costs. Lesson 07."),
            Answer("0.67", "That is 1 − 3/9. Divide by the sum of the two costs. Lesson 07."),
            Answer("0.75", "9 / (9 + 3): run short one day in four. Lesson 07.", right=True),
        ],
        section="When one side costs more",
        taught_in=7,
    ),
    Question(
        "review_next_month",
        "You have three years of hourly sales. The model will forecast next month. Which rows should "
        "you hold back to test it?",
        [
            Answer(
                "A fifth of the hours, picked at random",
                "The model would have seen the hours on both sides of each one. Lesson 08.",
            ),
            Answer(
                "The last few months",
                "The test then looks like the real use: from the past to the future. Lesson 08.",
                right=True,
            ),
            Answer(
                "A fifth of the days, picked at random",
                "That keeps days whole, but the model still learns from later ones. Lesson 08.",
            ),
        ],
        section="Predicting the future",
        taught_in=8,
    ),
    Question(
        "review_best_twenty",
        "A colleague uses all the rows to pick the best 20 of 5,000 predictors, then cross-validates "
        "a model on those 20. The score is likely to be…",
        [
            Answer(
                "too good",
                "The held-back rows helped to pick the predictors. Pick inside each fold. Lesson 08.",
                right=True,
            ),
            Answer("fair", "Cross-validation guards only the steps inside it. Lesson 08."),
            Answer("too poor", "The 20 were picked for fitting these very rows. Lesson 08."),
        ],
        section="Preparing the data",
        taught_in=8,
    ),
    Question(
        "review_top_tenth",
        "On the tenth of deliveries that really took longest, a model's mean residual is +15 minutes. "
        "What should you do next?",
        [
            Answer(
                "Add 15 minutes to its longest predictions",
                "The longest predictions are other rows, and may have no bias at all. Lesson 09.",
            ),
            Answer(
                "Check the tenth with the longest predictions",
                "Picking rows by their outcome picks the unlucky ones, so even an ideal model looks "
                "too low there. Lesson 09.",
                right=True,
            ),
            Answer(
                "Switch to whichever model scores best on that tenth",
                "That rewards a model for predicting too high everywhere. Lesson 09.",
            ),
        ],
        section="Errors by range",
        taught_in=9,
    ),
    Question(
        "review_band_to_choose",
        "Two 90% bands are scored on the same unseen rows. A covers 99% and is 80 wide on average. B "
        "covers 89% and is 30 wide. What should decide between them?",
        [
            Answer("Coverage", "A band from zero to a million would win on that. Lesson 11."),
            Answer("Width", "A band with no width would win on that. Lesson 11."),
            Answer(
                "The interval score",
                "It charges for width and for the distance outside, so neither trick pays. Lesson 11.",
                right=True,
            ),
        ],
        section="The interval score",
        taught_in=11,
    ),
    Question(
        "review_conformal_promise",
        "A 90% band for rents is calibrated by the split conformal method, on a random sample of this "
        "year's flats. Where does it promise 90% coverage, on average?",
        [
            Answer(
                "On other flats drawn in the same way this year",
                "The promise is for exchangeable rows, taken all together. Lesson 11.",
                right=True,
            ),
            Answer(
                "In each district of the city",
                "It can cover too much in one district and too little in another. Lesson 11.",
            ),
            Answer(
                "On next year's flats",
                "If rents shift, the new rows are no longer like the calibration rows. Lesson 11.",
            ),
        ],
        section="What the guarantee leaves out",
        taught_in=11,
    ),
    Question(
        "review_mase_below_one",
        "A forecast has a MASE of 0.9 on the test period. Its MAE there is 10% below the MAE of…",
        [
            Answer(
                "the naive forecast, on the test period",
                "The naive forecast may have done better or worse there than before. Lesson 12.",
            ),
            Answer(
                "the naive forecast, on the training period",
                "That is the divisor. To compare on the test period, score both there. Lesson 12.",
                right=True,
            ),
            Answer("the training mean", "MASE's yardstick repeats an earlier value. Lesson 12."),
        ],
        section="One scale for many series",
        taught_in=12,
    ),
    Question(
        "review_rare_breakdowns",
        "A lift has no breakdown in 90% of weeks. Of all constant forecasts of its weekly breakdowns, "
        "which has the lowest MAE?",
        [
            Answer(
                "0",
                "That is the median, and it is no use for planning repairs. Lesson 12.",
                right=True,
            ),
            Answer("The mean", "RMSE and Poisson deviance aim at that. Lesson 12."),
            Answer("0.5", "The median is the middle week's count, not halfway to 1. Lesson 12."),
        ],
        section="Counts that are mostly zero",
        taught_in=12,
    ),
]
