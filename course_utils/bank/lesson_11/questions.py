"""The questions to click in lesson 11."""

from course_utils.marking.kinds import Answer, Question

QUESTIONS = [
    Question(
        "guess_two_ninety_bands",
        "Two forecasters give a range for each day. Each promises that 90% of the ranges will "
        "contain the actual value. Over a year, 100% of A's ranges do, and 90% of B's. Whose "
        "ranges are more useful?",
        [
            Answer(
                "A's, because they are never wrong",
                "Anyone could do that by saying “0 to a million” every time.",
            ),
            Answer(
                "B's, because they keep the promise exactly",
                "Anyone could do that. Say “0 to a million” nine times. The tenth time, give a range that "
                "is sure to be wrong.",
            ),
            Answer(
                "We cannot tell yet",
                "Either could be saying “0 to a million” on most days. You need the widths too.",
                right=True,
            ),
        ],
        guess=True,
    ),
    Question(
        "price_of_a_near_miss",
        "An 80% prediction interval runs from 20 to 50, and the actual value is 53. What is this "
        "row's interval score?",
        [
            Answer(
                "30",
                "The width is 30, but the score also has a penalty for the 3 units outside. Add the two.",
            ),
            Answer("33", "A unit outside costs 2 / α, which is much more than a unit of width."),
            Answer(
                "60",
                "The width is 30, and α is 0.2, so each of the 3 units outside costs 10.",
                right=True,
            ),
            Answer("90", "Each unit outside costs 20 at a level of 90%. What is α at 80%?"),
        ],
        section="The interval score",
    ),
    Question(
        "interval_for_one_customer",
        "A delivery model's MAE is 4 minutes, with a 95% confidence interval of 3.8 to 4.2. It "
        "predicts 30 minutes for your parcel. Which range has a 95% chance of containing the real time?",
        [
            Answer(
                "29.8 to 30.2 minutes",
                "That 0.2 is the uncertainty of the average error. One parcel's error varies far more.",
            ),
            Answer(
                "25.8 to 34.2 minutes",
                "4.2 is a high estimate of the average error, and single errors are often above average.",
            ),
            Answer(
                "These figures do not say",
                "They are about the average error. A prediction interval needs the spread of single errors.",
                right=True,
            ),
        ],
        section="Two kinds of interval",
    ),
    Question(
        "guess_quantile_coverage",
        "Two models of boosted trees are trained to predict the 0.05 and 0.95 quantiles of hourly "
        "bike rentals. On unseen days, what share of the actual values will lie between the two "
        "predictions?",
        [
            Answer(
                "Clearly fewer than 90%",
                "Boosted trees do better on rows that they have seen, and that is also true when "
                "they predict a quantile.",
                right=True,
            ),
            Answer("About 90%", "That is true on the training days. Are those a fair test?"),
            Answer(
                "Clearly more than 90%",
                "Pinball loss also penalises an edge that is too far out, so training does not make the "
                "band wider than needed.",
            ),
        ],
        guess=True,
    ),
    Question(
        "band_for_one_ward",
        "A hospital predicts how many days each patient will stay. It makes a 90% band by the "
        "split conformal method. The calibration patients are drawn at random from all its "
        "departments. If nothing changes, what does the method promise?",
        [
            Answer(
                "About 90% of the new patients in each department are covered",
                "One department can be far below 90%, if other departments are above 90%.",
            ),
            Answer(
                "About 90% of all its new patients are covered",
                "The guarantee is an average over patients from all the departments. Check each "
                "department yourself.",
                right=True,
            ),
            Answer(
                "About 90% of patients are covered at any hospital that adopts it",
                "Another hospital's patients are not exchangeable with these. It must calibrate again.",
            ),
            Answer(
                "No narrower band would cover 90% of its new patients",
                "It promises nothing about width. A poor model just gets a large margin.",
            ),
        ],
        section="What the guarantee leaves out",
    ),
    Question(
        "gap_at_one_price",
        "A model of rents aims at the mean. Over thousands of unseen flats, its mean residual is "
        "0. Now take only the flats with a prediction of about 2,000 a month. Their mean rent is "
        "1,700. What can you conclude?",
        [
            Answer(
                "It is calibrated, because its mean residual is 0",
                "That checks only one bin, which holds every row. Calibration must hold at each prediction.",
            ),
            Answer(
                "Nothing, because even an ideal model shows such gaps",
                "An ideal model shows gaps in bins of the actual value. These flats were chosen "
                "by prediction.",
            ),
            Answer(
                "It is not calibrated, and it predicts too little for some other flats",
                "The model is 300 too high for these flats. Its mean residual is 0, so it must be too low "
                "for some other flats.",
                right=True,
            ),
        ],
        section="Calibrated point predictions",
    ),
]
