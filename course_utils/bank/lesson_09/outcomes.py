"""The skills of lesson 09, and the exam questions that test them."""

from course_utils.marking.kinds import Answer, Outcome, Question

_LARGE_ERRORS = Outcome(
    "diagnose_large_errors",
    "find what causes a model's largest errors, and decide whether to keep those rows",
    sections=["What two numbers can tell you", "Plot the residuals", "Check the labels"],
    exam=[
        Question(
            "exam_water_bill_ratio",
            "A model of water bills has MAE 10 euros and RMSE 38 euros on 2,000 homes. What does "
            "this suggest?",
            [
                Answer(
                    "Most errors are between 10 and 38 euros",
                    "The two metrics are not the ends of a range. Most errors can be below 10.",
                ),
                Answer(
                    "A few errors are very large",
                    "The ratio is 3.8, far above the 1.25 of normal errors. Rare, large errors do that.",
                    right=True,
                ),
                Answer(
                    "The model predicts too low for most homes",
                    "Both metrics ignore the signs, so they cannot show a direction.",
                ),
                Answer(
                    "The errors follow a normal distribution closely",
                    "Normal errors with no bias give an RMSE of about 1.25 times MAE.",
                ),
            ],
            section="What two numbers can tell you",
        ),
        Question(
            "exam_typical_parcel_error",
            "A model's absolute errors on five parcels are 1, 1, 2, 3 and 43 grams. Which number "
            "best describes the error on a typical parcel?",
            [
                Answer(
                    "10 grams, the MAE",
                    "Four of the five errors are far below 10. One parcel pulls the mean up.",
                ),
                Answer(
                    "19 grams, the RMSE",
                    "RMSE is pulled up by the largest error even more than MAE is.",
                ),
                Answer(
                    "2 grams, the median",
                    "It is the middle error, and the size of the worst error does not change it.",
                    right=True,
                ),
                Answer(
                    "22 grams, the middle of the range",
                    "That is halfway between the smallest and largest errors. No parcel is near it.",
                ),
            ],
            section="What two numbers can tell you",
        ),
        Question(
            "exam_sensor_code",
            "A temperature model's six worst test rows all have the recorded value 999. The "
            "sensor's manual says that 999 means “no reading”. What should you do?",
            [
                Answer(
                    "Leave out every row with 999, and say so in the report",
                    "The manual shows that these labels are not temperatures. Remove by that "
                    "cause, and tell the reader.",
                    right=True,
                ),
                Answer(
                    "Keep them, because test rows must never be removed",
                    "Rows may be removed when other evidence shows that their labels are wrong.",
                ),
                Answer(
                    "Leave out the worst 1% of rows",
                    "That removes rows by their error, so it may remove real failures of the model too.",
                ),
                Answer(
                    "Replace 999 with the model's prediction",
                    "That gives the model six perfect rows that it did not earn.",
                ),
            ],
            section="Check the labels",
        ),
        Question(
            "exam_real_floods",
            "Four flood days cause 70% of a river model's squared error. A second gauge confirms "
            "the recorded levels. The model will be used all year. What should you do with those "
            "days?",
            [
                Answer(
                    "Remove them, because four days should not decide a score",
                    "The labels are correct and floods are part of the task, so the score would be "
                    "too optimistic.",
                ),
                Answer(
                    "Reduce their levels to the highest ordinary level",
                    "That changes correct labels, and hides a real failure.",
                ),
                Answer(
                    "Move them into the training set, and score the other days",
                    "The test set would then have no floods, although real use will have them.",
                ),
                Answer(
                    "Keep them, and also report their error separately",
                    "They are real and part of the task. The reader should know that the model "
                    "fails on them.",
                    right=True,
                ),
            ],
            section="Check the labels",
        ),
    ],
)

_SEGMENTS = Outcome(
    "check_segments_and_ranges",
    "check a model's errors in each segment and range of the data",
    sections=["Look for a segment", "Errors by range"],
    exam=[
        Question(
            "review_top_tenth",
            "On the 10% of deliveries that actually took longest, a model's mean residual is +15 "
            "minutes. What should you do next?",
            [
                Answer(
                    "Add 15 minutes to its longest predictions",
                    "The longest predictions are partly other rows, and they may have no bias at all.",
                ),
                Answer(
                    "Check the 10% with the longest predictions",
                    "Even an ideal model is too low on rows chosen for a high actual value. Rows "
                    "chosen by prediction give a fair check.",
                    right=True,
                ),
                Answer(
                    "Change to the model that scores best on those deliveries",
                    "That rewards a model for predicting too high everywhere.",
                ),
                Answer(
                    "Remove those deliveries as outliers",
                    "Nothing shows that their labels are wrong.",
                ),
            ],
            section="Errors by range",
        ),
        Question(
            "exam_lowest_marks",
            "A model predicts exam marks. For the 20 students with the lowest actual marks, it "
            "predicted 9 points too high on average. What does this show?",
            [
                Answer(
                    "The model is biased for students with low predictions",
                    "The students were chosen by actual mark, so this does not test the low predictions.",
                ),
                Answer(
                    "The model has overfitted",
                    "Overfitting is shown by comparing training and test errors.",
                ),
                Answer(
                    "Little, because an ideal model would also be too high there",
                    "This is regression to the mean: the lowest marks were partly low by chance.",
                    right=True,
                ),
                Answer(
                    "Those marks were recorded wrongly",
                    "That needs evidence other than the size of the errors.",
                ),
            ],
            section="Errors by range",
        ),
        Question(
            "exam_widening_residuals",
            "A rent model's residuals are centred on zero everywhere. They spread about ±30 euros "
            "for low predictions and ±200 euros for high predictions. What is this pattern called?",
            [
                Answer(
                    "Heteroscedasticity",
                    "The spread of the errors is not constant, so one overall MAE does not "
                    "describe every flat.",
                    right=True,
                ),
                Answer(
                    "Systematic prediction bias",
                    "Bias would move the centre of the residuals away from zero.",
                ),
                Answer(
                    "Regression to the mean",
                    "That appears when rows are chosen by an extreme actual value.",
                ),
                Answer(
                    "Leakage of the target",
                    "Leakage makes a score too optimistic. A changing spread is no evidence of it.",
                ),
            ],
            section="Errors by range",
        ),
        Question(
            "exam_which_branch",
            "A sales model has an overall MAE of 20. Which of these shops gives the strongest "
            "evidence of a weak segment?",
            [
                Answer(
                    "MAE 45 on just 2 rows", "One large error can produce this score on two rows."
                ),
                Answer(
                    "MAE 21 on 900 rows",
                    "There are many rows, but the score is almost the same as the overall MAE.",
                ),
                Answer("MAE 12 on 400 rows", "The model does better than usual in this shop."),
                Answer(
                    "MAE 41 on 300 rows",
                    "The MAE is twice the overall MAE, on enough rows to make chance unlikely.",
                    right=True,
                ),
            ],
            section="Look for a segment",
        ),
    ],
)

_UNCERTAINTY = Outcome(
    "report_with_uncertainty",
    "use the bootstrap to say how sure a result is, and write a full report",
    sections=["How sure is the score?", "Is the new model better?", "Write the report"],
    exam=[
        Question(
            "exam_possible_resample",
            "A test set has four absolute errors: 1, 3, 4 and 8. Which of these could be a "
            "bootstrap resample of it?",
            [
                Answer("1, 3, 8", "A resample has as many rows as the test set."),
                Answer(
                    "3, 3, 8, 1",
                    "It has four rows from the test set. Drawing with replacement allows a repeat.",
                    right=True,
                ),
                Answer(
                    "1, 2, 4, 8",
                    "The value 2 is not in the test set. The bootstrap does not invent values.",
                ),
                Answer("1, 3, 4, 8, 8", "That is five rows, and the test set has four."),
            ],
            section="How sure is the score?",
        ),
        Question(
            "exam_standard_error_rows",
            "On 100 independent test rows, a model's MAE has a standard error of 2 kg. About what "
            "would the standard error be on 400 such rows?",
            [
                Answer(
                    "0.5 kg",
                    "The standard error falls with the square root of the number of rows, not in "
                    "proportion.",
                ),
                Answer(
                    "2 kg", "The model's errors stay as large, but their mean becomes more precise."
                ),
                Answer(
                    "1 kg",
                    "Four times as many rows give about half the standard error.",
                    right=True,
                ),
                Answer("4 kg", "More rows make a mean more precise, not less precise."),
            ],
            section="How sure is the score?",
        ),
        Question(
            "exam_paired_crop_models",
            "Two crop models are scored on the same fields. The paired 95% confidence interval for "
            "A's MAE minus B's MAE is −0.4 to 1.1 tonnes. What can you conclude?",
            [
                Answer("A is better", "That would need the whole interval to be below zero."),
                Answer(
                    "B is better, because most of the interval is above zero",
                    "B did better on these fields, but the interval includes zero, so that may be chance.",
                ),
                Answer(
                    "The two models are equally good",
                    "The interval also includes real differences, up to 1.1 tonnes.",
                ),
                Answer(
                    "The data does not show which is better",
                    "The interval includes zero, and values on both sides of zero.",
                    right=True,
                ),
            ],
            section="Is the new model better?",
        ),
        Question(
            "exam_line_for_the_director",
            "A director must decide whether a model of waiting times is worth using. Which "
            "sentence helps most?",
            [
                Answer(
                    "On 900 new visits it was wrong by 4 minutes on average, against 11 for today's rule",
                    "It gives a metric in everyday units, the number of rows, and a baseline.",
                    right=True,
                ),
                Answer(
                    "On 900 new visits its MSE was 31, and its mean residual was close to zero",
                    "MSE is in squared minutes, and there is no baseline to compare with.",
                ),
                Answer(
                    "Its R² was 0.82 on new visits, so it is right 82% of the time",
                    "R² is not a share of right predictions.",
                ),
                Answer(
                    "It was wrong by only 2 minutes on average on the visits used for training",
                    "A training score is too optimistic, and there is no baseline.",
                ),
            ],
            section="Write the report",
        ),
    ],
)

OUTCOMES = [_LARGE_ERRORS, _SEGMENTS, _UNCERTAINTY]
