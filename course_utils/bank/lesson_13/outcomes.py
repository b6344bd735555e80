"""What lesson 13 teaches, with the exam questions on each skill."""

from course_utils.marking.kinds import Answer, Outcome, Question

_NAMING = Outcome(
    "name_the_fault",
    "find the fault in a table of predictions from the pattern of its residuals",
    sections=["A routine", "A worked case", "Eight common faults"],
    exam=[
        Question(
            "exam_residuals_by_quarter",
            "A model of gas use has mean residuals of 0, +8, +17 and +26 in four years in a row. Within each "
            "year, all regions have about the same mean residual. What is the most likely fault?",
            [
                Answer("A constant bias", "A constant bias would be the same in every year."),
                Answer(
                    "Drift",
                    "The residuals move steadily away from zero as time passes.",
                    right=True,
                ),
                Answer("A failing segment", "All the regions behave alike."),
                Answer(
                    "Data leakage",
                    "Leakage makes errors too small. It does not make them grow with time.",
                ),
            ],
            section="A worked case",
        ),
        Question(
            "exam_tiny_predictions",
            "Salaries in a table run from 20,000 to 200,000. The predictions run from 9.9 to 12.2, and they "
            "rise with the salaries. What should you suspect first?",
            [
                Answer(
                    "The predictions are still logarithms",
                    "The natural logarithms of 20,000 and 200,000 are about 9.9 and 12.2.",
                    right=True,
                ),
                Answer(
                    "The model has a large constant bias",
                    "A constant bias would not shrink the range of the predictions.",
                ),
                Answer(
                    "The predictions are beside the wrong rows",
                    "Misaligned predictions would still have the size of salaries.",
                ),
                Answer(
                    "The model is underfitted",
                    "An underfitted model would still predict values near the mean salary.",
                ),
            ],
            section="Eight common faults",
        ),
        Question(
            "exam_exact_test_rows",
            "In a test set of 400 crop yields, 120 are predicted exactly, to two decimal places. The others "
            "have ordinary errors. What is the most likely cause?",
            [
                Answer(
                    "Those 120 fields are easy to predict",
                    "Easy rows have small errors, but not errors of exactly 0.",
                ),
                Answer(
                    "Those 120 labels were typed wrongly",
                    "Bad labels cause very large errors, and not errors of 0.",
                ),
                Answer(
                    "Those 120 rows were also in the training data",
                    "The model remembers them, so the test score is too optimistic.",
                    right=True,
                ),
                Answer(
                    "The predictions are spread too wide",
                    "That would not make any prediction exact.",
                ),
            ],
            section="Eight common faults",
        ),
        Question(
            "exam_calibration_slope",
            "A line fitted to actual values against predictions has a slope of 0.6, in every segment and "
            "every period. The rows are aligned, and the mean residual is 0. What do the errors look like?",
            [
                Answer(
                    "All of the predictions are about 40% too high",
                    "Then the mean residual would not be 0.",
                ),
                Answer(
                    "High predictions are too low, and low ones are too high",
                    "That gives a slope above 1.",
                ),
                Answer(
                    "High predictions are too high, and low ones are too low",
                    "The actual value rises by only 6 when the prediction rises by 10.",
                    right=True,
                ),
                Answer(
                    "They have no pattern, because their mean is 0",
                    "Errors in opposite directions cancel in the mean.",
                ),
            ],
            section="Eight common faults",
        ),
    ],
)

_FIXING = Outcome(
    "choose_the_remedy",
    "tell similar faults apart, and choose a remedy that keeps the test fair",
    sections=["Faults that look alike", "From fault to remedy"],
    exam=[
        Question(
            "exam_shifted_river_forecast",
            "A model forecasts tomorrow's river level from the levels up to today. Moving every forecast one "
            "day earlier cuts the MAE by 90%. The stored dates are right. What should you do?",
            [
                Answer(
                    "Move the forecasts, and report the lower MAE",
                    "Each moved forecast was made from the level that it now seems to predict.",
                ),
                Answer(
                    "Move the forecasts, and then train the model again",
                    "Training again does not remove the leakage that the move creates.",
                ),
                Answer(
                    "Report the mean of the two MAEs",
                    "One of the two comes from leakage, so their mean is too optimistic too.",
                ),
                Answer(
                    "Leave the forecasts, and report the higher MAE",
                    "The forecast lags behind the data. Moving it would be data leakage.",
                    right=True,
                ),
            ],
            section="Faults that look alike",
        ),
        Question(
            "exam_slope_and_alignment",
            "Hourly temperature forecasts have a slope of 0.9 for actual against predicted. A colleague says "
            "that misaligned rows would give a slope near 0, so these rows must be aligned. Is that right?",
            [
                Answer(
                    "No, because neighbouring hours are alike",
                    "A forecast for the next hour still fits this hour well, so the slope stays high.",
                    right=True,
                ),
                Answer(
                    "No, because misaligned rows give a slope above 1",
                    "Misalignment weakens the link with the actual values, which lowers the slope.",
                ),
                Answer(
                    "Yes, because any shift removes the link between the columns",
                    "That is true only if neighbouring rows are unrelated.",
                ),
                Answer(
                    "Yes, if the mean residual is also near 0",
                    "A shift leaves the mean residual almost unchanged.",
                ),
            ],
            section="Faults that look alike",
        ),
        Question(
            "exam_remedy_for_one_region",
            "A model's mean residual is +10. In four regions of equal size it is near 0, and in "
            "the fifth it is "
            "+50. What is the best next step?",
            [
                Answer(
                    "Add 10 to every prediction",
                    "That makes four regions worse, and leaves the fifth far too low.",
                ),
                Answer(
                    "Drop the fifth region, and report the score of the others",
                    "That hides the failure, and the model will still be used there.",
                ),
                Answer(
                    "Report the fifth region, and look for a missing feature",
                    "The fault is in one segment, so the remedy should be there too.",
                    right=True,
                ),
                Answer(
                    "Move all the predictions towards their mean",
                    "That is the remedy for predictions that are spread too wide.",
                ),
            ],
            section="From fault to remedy",
        ),
        Question(
            "exam_score_after_fixing_a_leak",
            "A team finds copies of its training rows in its test set. It splits the data again "
            "and retrains, "
            "and the test MAE rises from 4 to 7. What should it expect on new data?",
            [
                Answer("An MAE near 4", "That score included rows that the model remembered."),
                Answer(
                    "An MAE near 5.5",
                    "The first score was not a fair test, so it should not be averaged in.",
                ),
                Answer(
                    "An MAE near 7",
                    "Only the second test used rows that the model had not seen.",
                    right=True,
                ),
                Answer(
                    "An MAE below 4", "New rows are not easier than rows that the model remembers."
                ),
            ],
            section="From fault to remedy",
        ),
    ],
)

OUTCOMES = [_NAMING, _FIXING]
