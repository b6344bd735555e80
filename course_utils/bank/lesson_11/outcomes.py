"""What lesson 11 teaches, with the exam questions on each skill."""

from course_utils.marking.kinds import Answer, Outcome, Question

_SCORING = Outcome(
    "score_intervals",
    "score prediction intervals, and choose between two bands",
    sections=["Coverage and width", "The interval score"],
    exam=[
        Question(
            "review_band_to_choose",
            "Two 90% bands are scored on the same unseen rows. A covers 99% and is 80 wide on average. B "
            "covers 89% and is 30 wide. What should decide between them?",
            [
                Answer(
                    "The higher coverage", "A band from zero to a million would win on coverage."
                ),
                Answer("The smaller mean width", "A band with no width would win on width."),
                Answer(
                    "The lower interval score",
                    "It penalises both width and distance outside, so neither a huge band nor a "
                    "tiny one wins.",
                    right=True,
                ),
                Answer(
                    "The lower MAE of the midpoints",
                    "The midpoints say nothing about where the edges are.",
                ),
            ],
            section="The interval score",
        ),
        Question(
            "exam_coverage_of_five_intervals",
            "Five prediction intervals for journey times are 10–20, 15–25, 20–40, 30–50 and 40–60 minutes. "
            "The journeys take 12, 27, 35, 28 and 55 minutes. What are the coverage and the mean width?",
            [
                Answer(
                    "40% and 16 minutes",
                    "40% is the share of the journeys outside their intervals.",
                ),
                Answer(
                    "60% and 16 minutes",
                    "Three of the five are inside, and the widths are 10, 10, 20, 20 and 20.",
                    right=True,
                ),
                Answer(
                    "60% and 8 minutes",
                    "A width runs from one edge to the other, and not from the middle.",
                ),
                Answer(
                    "80% and 16 minutes",
                    "28 is below its interval, so it is outside, just as 27 is.",
                ),
            ],
            section="Coverage and width",
        ),
        Question(
            "exam_interval_score_of_one_row",
            "A 90% prediction interval for a day's sales runs from 100 to 140. The shop sells 95. What is "
            "that day's interval score?",
            [
                Answer("45", "Each unit outside costs 2 / α, which is much more than 1."),
                Answer("90", "Each unit outside costs 2 / α = 20, and not 1 / α = 10."),
                Answer("100", "This is the penalty alone. The day also pays for its width."),
                Answer(
                    "140",
                    "The width is 40, and each of the 5 units outside costs 2 / 0.1 = 20.",
                    right=True,
                ),
            ],
            section="The interval score",
        ),
        Question(
            "exam_edges_for_a_proper_score",
            "A forecaster is paid by her interval score at a level of 80%, and she knows the real "
            "distribution of each outcome. Which edges give her the best score over many days?",
            [
                Answer(
                    "The 0.1 and 0.9 quantiles",
                    "α is 0.2, and the score is lowest with half of α outside each edge.",
                    right=True,
                ),
                Answer(
                    "The 0.2 and 0.8 quantiles",
                    "These leave 20% outside each edge, so they cover only 60%.",
                ),
                Answer(
                    "The lowest and highest possible values",
                    "These avoid all penalties, but the extra width costs more.",
                ),
                Answer(
                    "The median, for both edges",
                    "This has no width, but nearly every day pays a large penalty.",
                ),
            ],
            section="The interval score",
        ),
    ],
)

_BUILDING = Outcome(
    "build_intervals",
    "build a prediction interval from RMSE, from quantile models, or by a conformal method",
    sections=[
        "A band from RMSE",
        "Two kinds of interval",
        "Split conformal prediction, by hand",
        "A band from quantiles",
        "Conformalised quantile regression",
    ],
    exam=[
        Question(
            "exam_split_conformal_by_hand",
            "Nine calibration rows have the absolute errors 1, 2, 4, 5, 7, 9, 12, 16 and 25. What margin "
            "does split conformal prediction give at a level of 80%?",
            [
                Answer(
                    "9",
                    "This is the mean absolute error, and only 6 of the 9 errors are that small.",
                ),
                Answer("12", "This is the 7th smallest. k is 0.8 × (9 + 1), which is 8."),
                Answer(
                    "16", "k is 0.8 × (9 + 1) = 8, and this is the 8th smallest error.", right=True
                ),
                Answer("25", "This is the 9th smallest, which is the margin at a level of 90%."),
            ],
            section="Split conformal prediction, by hand",
        ),
        Question(
            "exam_more_data_and_two_intervals",
            "A team keeps its model unchanged, and collects 100 times as many test rows. What happens to "
            "the confidence interval for its MAE, and to its 90% prediction intervals?",
            [
                Answer(
                    "Both become much narrower",
                    "Single outcomes vary as much as before, however many rows you collect.",
                ),
                Answer(
                    "Only the confidence interval becomes much narrower",
                    "More rows make the MAE more precise, but each new row still has its own error.",
                    right=True,
                ),
                Answer(
                    "Only the prediction intervals become much narrower",
                    "The model's errors are as large as before, so these must stay wide.",
                ),
                Answer(
                    "Neither of them changes very much in width",
                    "An MAE from more rows is more precise, so its interval does shrink.",
                ),
            ],
            section="Two kinds of interval",
        ),
        Question(
            "exam_negative_cqr_margin",
            "Conformalised quantile regression finds a margin of −3 for a band of house prices. One new "
            "house has the quantile edges 200 and 260. What is its final interval?",
            [
                Answer(
                    "203 to 257",
                    "A negative margin moves both edges inwards, because the band covered too many rows.",
                    right=True,
                ),
                Answer("197 to 263", "This is the result of a margin of +3."),
                Answer(
                    "197 to 257", "The two edges move in opposite directions, and not both down."
                ),
                Answer(
                    "200 to 260",
                    "A negative margin is used like any other. It is not replaced by 0.",
                ),
            ],
            section="Conformalised quantile regression",
        ),
        Question(
            "exam_one_margin_for_all_shops",
            "A sales model has small errors for small shops, and large errors for large shops. Every shop "
            "gets its prediction ± the same margin, and 90% of all rows are covered. What do you expect?",
            [
                Answer(
                    "Both kinds of shop are covered about 90% of the time",
                    "That needs errors of the same size in both kinds of shop.",
                ),
                Answer(
                    "Small shops are covered less than 90% of the time",
                    "Their errors are small, so the margin covers nearly all of them.",
                ),
                Answer(
                    "Large shops are covered less than 90% of the time",
                    "The margin is too narrow for their errors. Quantile edges could follow the size.",
                    right=True,
                ),
                Answer(
                    "Both kinds of shop are covered less than 90% of the time",
                    "Then the coverage of all rows together would be below 90% too.",
                ),
            ],
            section="A band from RMSE",
        ),
    ],
)

_CHECKING = Outcome(
    "check_calibration",
    "say what a conformal guarantee leaves out, and check the calibration of point predictions",
    sections=["What the guarantee leaves out", "Calibrated point predictions"],
    exam=[
        Question(
            "review_conformal_promise",
            "A 90% band for rents is calibrated by the split conformal method, on a random sample of this "
            "year's flats. Where does it promise 90% coverage, on average?",
            [
                Answer(
                    "On other flats drawn in the same way this year",
                    "The promise is for exchangeable rows, taken all together.",
                    right=True,
                ),
                Answer(
                    "In each district of the city",
                    "It can cover too much in one district and too little in another.",
                ),
                Answer(
                    "On next year's flats",
                    "If rents change, the new rows are no longer like the calibration rows.",
                ),
                Answer(
                    "On the most expensive flats",
                    "These are one segment, and the promise is only about all flats together.",
                ),
            ],
            section="What the guarantee leaves out",
        ),
        Question(
            "exam_small_calibration_set",
            "A 90% conformal band is calibrated on 20 independent rows. It then covers 82% of 50,000 new "
            "rows from the same population. What is the most likely reason?",
            [
                Answer(
                    "The test set is too small to measure the coverage",
                    "With 50,000 rows, the measured coverage is very precise.",
                ),
                Answer(
                    "The method works only if the errors are normal",
                    "Conformal methods do not assume normal errors.",
                ),
                Answer(
                    "The model is too inaccurate for the method to work",
                    "An inaccurate model gets a wider band, and not a lower coverage.",
                ),
                Answer(
                    "Those 20 rows had small errors by chance",
                    "The 90% is an average over calibration sets, and small sets vary a lot.",
                    right=True,
                ),
            ],
            section="What the guarantee leaves out",
        ),
        Question(
            "exam_bins_for_calibration",
            "A model predicts the mean cost of a car repair. How should you check whether its predictions "
            "are calibrated?",
            [
                Answer(
                    "Bin by actual cost, and compare mean cost with mean prediction",
                    "Bins by the actual value make even an ideal model look biased.",
                ),
                Answer(
                    "Bin by prediction, and compare mean cost with mean prediction",
                    "In every bin of the prediction, the two means should be close.",
                    right=True,
                ),
                Answer(
                    "Check that the mean residual of all rows is near 0",
                    "Predictions that are too high in one range can cancel those that are too low "
                    "in another.",
                ),
                Answer(
                    "Check that its RMSE is lower than a baseline's",
                    "That measures accuracy. An accurate model can still be poorly calibrated.",
                ),
            ],
            section="Calibrated point predictions",
        ),
        Question(
            "exam_calibrated_constant",
            "A model predicts the same electricity use for every home: the true mean of all homes. Which "
            "statement about it is right?",
            [
                Answer(
                    "It is calibrated, so its errors must be small",
                    "Calibration is about the mean in each bin. Single errors can still be large.",
                ),
                Answer(
                    "It is not calibrated, because it uses no features",
                    "Calibration does not need features. Its one prediction matches the mean outcome.",
                ),
                Answer(
                    "It is calibrated, but its errors can be large",
                    "Its one bin has the right mean, and it still tells no two homes apart.",
                    right=True,
                ),
                Answer(
                    "It is not calibrated, because few homes use the mean",
                    "Calibration compares means. It does not ask for exact predictions.",
                ),
            ],
            section="Calibrated point predictions",
        ),
    ],
)

OUTCOMES = [_SCORING, _BUILDING, _CHECKING]
