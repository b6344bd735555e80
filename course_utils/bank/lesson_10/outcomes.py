"""The skills of lesson 10, and the exam questions that test them."""

from course_utils.marking.kinds import Answer, Outcome, Question

_COMPARE = Outcome(
    "compare_on_the_cost",
    "choose a metric from a description of the cost, and compare models with a baseline on it",
    sections=[
        "Choose the metric from the cost",
        "Compare with the baseline",
        "Test the choice of cost",
    ],
    exam=[
        Question(
            "exam_grid_fine",
            "A power company pays the same fine for each megawatt of forecast error, too high or "
            "too low. Model A has MAE 12 and RMSE 25. Model B has MAE 15 and RMSE 18. Which model "
            "pays less in fines?",
            [
                Answer(
                    "A, because its MAE is lower",
                    "The total fine is proportional to MAE, since every megawatt costs the same.",
                    right=True,
                ),
                Answer(
                    "B, because its RMSE is lower",
                    "RMSE gives extra weight to large errors, but this fine does not.",
                ),
                Answer(
                    "B, because its two metrics have the lower mean",
                    "A mean of two metrics does not match any stated cost.",
                ),
                Answer(
                    "Whichever has the higher R² score",
                    "On the same rows, R² ranks models as RMSE does. It does not measure this fine.",
                ),
            ],
            section="Choose the metric from the cost",
        ),
        Question(
            "exam_metric_chosen_afterwards",
            "A team computes eight metrics. Its new model beats the old one on only one of them, "
            "so the team makes that one its primary metric. What is wrong with this?",
            [
                Answer(
                    "The primary metric should always be RMSE", "RMSE is right only for some costs."
                ),
                Answer(
                    "A new model must win on every metric before it can be used",
                    "Metrics can disagree. The one that matches the cost should decide.",
                ),
                Answer(
                    "The scores chose the metric, and the cost did not",
                    "With many metrics, a poor model often wins on one. Choose from the cost "
                    "before looking.",
                    right=True,
                ),
                Answer(
                    "Nothing, because the score is correct",
                    "The score is correct, but it may have nothing to do with what errors cost.",
                ),
            ],
            section="Choose the metric from the cost",
        ),
        Question(
            "exam_high_r2_no_gain",
            "A model of hotel bookings has R² 0.90 and RMSE 22 rooms. On the same days, repeating "
            "last week's bookings has RMSE 20. Large errors cost most. What do these numbers show?",
            [
                Answer(
                    "The model is useful, because its R² is high",
                    "R² compares the model with a constant. The simple rule has an even higher R².",
                ),
                Answer(
                    "The model did worse than a simple rule",
                    "Its RMSE is above the baseline's on the same days, however high its R² is.",
                    right=True,
                ),
                Answer(
                    "The model is 10% better than the simple rule",
                    "Its RMSE is 10% higher, and a higher RMSE is worse.",
                ),
                Answer(
                    "The two cannot be compared",
                    "They have the same metric on the same days, so they can be compared.",
                ),
            ],
            section="Compare with the baseline",
        ),
        Question(
            "exam_cost_changes_winner",
            "Two forecasts of a hospital's need for blood have almost the same MAE. A is usually a "
            "little too high, and B is usually a little too low. You learn that a shortage costs "
            "five times as much as a surplus. What should you do?",
            [
                Answer(
                    "Choose either, because their MAEs are the same",
                    "MAE treats both directions alike, but this cost does not.",
                ),
                Answer(
                    "Choose B, because it wastes less",
                    "B runs short more often, and a shortage is the expensive error.",
                ),
                Answer("Compare them on RMSE", "RMSE also treats both directions alike."),
                Answer(
                    "Compare them on pinball loss, and expect A to win",
                    "Pinball loss at 5/6 matches this cost, and it favours the forecast that is "
                    "less often too low.",
                    right=True,
                ),
            ],
            section="Test the choice of cost",
        ),
    ],
)

_DRAWING = "Which rows should the bootstrap draw?"
_RELATED_ERRORS = Outcome(
    "resample_related_rows",
    "recognise related errors, and choose what the bootstrap should draw",
    sections=[_DRAWING],
    exam=[
        Question(
            "exam_patients_as_clusters",
            "A test set has 50 blood pressure readings from each of 30 patients. The model is too "
            "high for some patients and too low for others. What should a bootstrap draw, with "
            "replacement?",
            [
                Answer(
                    "1,500 single readings",
                    "One patient's errors are related, so this counts the same evidence many times.",
                ),
                Answer(
                    "30 whole patients",
                    "Each patient is a cluster. Draw as many clusters as the test set has.",
                    right=True,
                ),
                Answer(
                    "50 readings within each patient",
                    "Every resample would have the same patients, so it would miss the variation "
                    "between patients.",
                ),
                Answer(
                    "5 whole patients",
                    "A resample should have as many clusters as the test set. Five would give too "
                    "wide an interval.",
                ),
            ],
            section=_DRAWING,
        ),
        Question(
            "exam_single_minutes_drawn",
            "A traffic model's errors stay positive or negative for hours. An analyst gets a "
            "confidence interval for its MAE by drawing single minutes. What is the likely result?",
            [
                Answer(
                    "The interval is wider than it should be",
                    "Treating related rows as independent overstates the evidence, which narrows "
                    "the interval.",
                ),
                Answer(
                    "The MAE itself comes out too low",
                    "The way of resampling changes the interval, and not the test set's MAE.",
                ),
                Answer(
                    "The interval is right, because there are many rows",
                    "Many related rows hold less evidence than the same number of independent rows.",
                ),
                Answer(
                    "The interval is too narrow",
                    "Neighbouring minutes repeat the same evidence, but the bootstrap counts each as new.",
                    right=True,
                ),
            ],
            section=_DRAWING,
        ),
        Question(
            "exam_spot_autocorrelation",
            "Each list holds a forecast's residuals on eight days in a row. Which list shows the "
            "strongest positive autocorrelation?",
            [
                Answer(
                    "+4, +5, +6, +3, −3, −5, −6, −4",
                    "Each residual is usually close to the one before it.",
                    right=True,
                ),
                Answer(
                    "+4, −5, +6, −3, +3, −5, +6, −4",
                    "The sign changes every day, which is negative autocorrelation.",
                ),
                Answer(
                    "+4, +5, −6, −3, +3, +5, −6, −4",
                    "A residual has the same sign as the one before only about half of the time.",
                ),
                Answer(
                    "+1, −1, 0, +30, −1, 0, +1, −1",
                    "There is one outlier, but it says nothing about the next day.",
                ),
            ],
            section=_DRAWING,
        ),
        Question(
            "exam_schools_or_pupils",
            "For A's MAE minus B's MAE, drawing single pupils gives an interval of 0.4 to 1.2. "
            "Drawing whole schools gives −0.5 to 2.1. Pupils of one school have similar errors, "
            "and the model is for new schools. What should you report?",
            [
                Answer(
                    "B is better, because the narrower interval is more precise",
                    "That interval is narrow only because it treats related pupils as independent.",
                ),
                Answer(
                    "A is better, because one interval goes below zero",
                    "That would need the whole interval to be below zero.",
                ),
                Answer(
                    "The data does not show which is better",
                    "Schools are the clusters, and the interval from whole schools includes zero.",
                    right=True,
                ),
                Answer(
                    "The models are equally good",
                    "The interval from schools also includes differences as large as 2.1.",
                ),
            ],
            section=_DRAWING,
        ),
    ],
)

_VERDICT = Outcome(
    "write_a_verdict",
    "check where a model fails and whether its result will hold in use, and write a verdict "
    "(a short recommendation)",
    sections=["Find the weak segment", "Before you send the result", "Write the verdict"],
    exam=[
        Question(
            "exam_hard_for_everyone",
            "A model of shop sales has MAE 10 on ordinary days and 30 on sale days. The baseline "
            "has MAE 14 and 60 on the same days. What do these scores say about sale days?",
            [
                Answer(
                    "The baseline should be used on them",
                    "The baseline's MAE on sale days is twice the model's.",
                ),
                Answer(
                    "They are difficult, but the model helps most on them",
                    "Both forecasts are worse there, and the model halves the baseline's MAE.",
                    right=True,
                ),
                Answer(
                    "They should be left out of the test set",
                    "Sale days are part of the task, and nothing shows that their labels are wrong.",
                ),
                Answer(
                    "The model predicts too low on them",
                    "MAE has no sign. The mean residual would show the direction.",
                ),
            ],
            section="Find the weak segment",
        ),
        Question(
            "exam_feature_known_at_booking",
            "A model predicts the length of a taxi trip, in minutes, at the moment of booking. "
            "Which feature would cause data leakage in its test?",
            [
                Answer(
                    "The distance of the planned route",
                    "The route is planned at booking, so its distance is known.",
                ),
                Answer(
                    "The hour and weekday of the booking",
                    "That is known at the moment of predicting.",
                ),
                Answer(
                    "The mean speed on that route last week",
                    "Last week's speeds are already recorded at booking.",
                ),
                Answer(
                    "The fare on the meter at arrival",
                    "It is known only after the trip, and it depends on the trip's length.",
                    right=True,
                ),
            ],
            section="Before you send the result",
        ),
        Question(
            "exam_narrow_interval_and_leak",
            "A harvest forecast is made each April. Its test used the rainfall recorded in the "
            "following summer. It beats the baseline, with a narrow confidence interval far from "
            "zero. What should you do next?",
            [
                Answer(
                    "Test it again with only what is known in April",
                    "The summer's rainfall is data leakage, so the measured gain may not exist in "
                    "real use.",
                    right=True,
                ),
                Answer(
                    "Use it, because the interval shows that the gain is real",
                    "The interval measures sampling variability. The leakage is in every resample.",
                ),
                Answer(
                    "Draw more bootstrap resamples",
                    "More resamples of the same rows have the same leakage.",
                ),
                Answer(
                    "Test it on more farms, with the same features",
                    "More rows would give a more precise value for a score that is too optimistic.",
                ),
            ],
            section="Before you send the result",
        ),
        Question(
            "exam_verdict_lacks_certainty",
            "A verdict says: “Use model B. Each hour of error costs the same, and on 400 unseen "
            "repairs its MAE was 2.1 hours, against 2.3 for the current rule. It is weakest on old "
            "machines, so check those by hand.” What important part is missing?",
            [
                Answer("A baseline", "The current rule is the baseline."),
                Answer(
                    "The reason for choosing the metric",
                    "The verdict says that each hour of error costs the same.",
                ),
                Answer(
                    "How sure the difference is",
                    "A difference of 0.2 hours could be chance. It needs a paired confidence interval.",
                    right=True,
                ),
                Answer(
                    "Where the model fails",
                    "The verdict names old machines, and says what to do about them.",
                ),
            ],
            section="Write the verdict",
        ),
    ],
)

OUTCOMES = [_COMPARE, _RELATED_ERRORS, _VERDICT]
