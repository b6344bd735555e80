"""The lesson's skills, and the exam questions that test them."""

from course_utils.marking.kinds import Answer, Outcome, Question

_BIAS_QUESTIONS = [
    Question(
        "exam_cold_morning",
        "A forecast said 2 °C, and the actual temperature was −3 °C. What is the residual (actual "
        "minus predicted), and what does it show?",
        [
            Answer("+5: the forecast was too high", "It was too high, but −3 − 2 is negative."),
            Answer("−5: the forecast was too high", "−3 − 2 = −5, and 2 is above −3.", right=True),
            Answer("−5: the forecast was too low", "A negative residual means too high."),
            Answer("−1: the forecast was too high", "That adds the two values: −3 + 2."),
        ],
        section="The residual",
    ),
    Question(
        "exam_four_bus_residuals",
        "A model of bus journey times has the residuals +6, −2, +1 and +3 minutes (actual minus "
        "predicted). What is its bias?",
        [
            Answer(
                "3 minutes too low on average",
                "3 is the mean absolute error. Bias keeps the signs.",
            ),
            Answer("2 minutes too high on average", "A positive mean residual means too low."),
            Answer("8 minutes too low on average", "8 is the total. Divide it by the four rows."),
            Answer(
                "2 minutes too low on average",
                "The mean residual is 8 / 4 = +2, and positive means too low.",
                right=True,
            ),
        ],
        section="Adding up with Σ",
    ),
    Question(
        "review_shop_year",
        "Over a year, a shop's daily forecasts add up to exactly its total sales. What must be zero?",
        [
            Answer(
                "The mean absolute error",
                "Daily errors can be large and still cancel in the total.",
            ),
            Answer(
                "The median residual",
                "One large error can cancel many small errors of the other sign.",
            ),
            Answer(
                "The mean residual",
                "Equal totals mean that there is no bias. They say nothing about accuracy.",
                right=True,
            ),
            Answer(
                "The mean squared error", "That is zero only if every forecast is exactly right."
            ),
        ],
        section="Can the mean residual be fooled?",
    ),
    Question(
        "exam_two_districts",
        "A rent model has a mean residual (actual minus predicted) of 0 on 200 flats. On the 100 "
        "flats in the city centre, it is +80 euros. What is true of the other 100 flats?",
        [
            Answer(
                "On average, they are predicted 80 euros too high",
                "The two equal segments must cancel, so the mean residual of the others is −80.",
                right=True,
            ),
            Answer(
                "They are predicted 80 euros too low on average",
                "Then the overall mean would be +80.",
            ),
            Answer("They are predicted with no bias", "Then the overall mean would be +40."),
            Answer(
                "Each of them has a residual of −80 euros", "Only their mean is known to be −80."
            ),
        ],
        section="Bias in one segment",
    ),
]

_COST_QUESTIONS = [
    Question(
        "exam_one_large_many_small",
        "By squared error, how many errors of 2 litres count as much as one error of 10 litres?",
        [
            Answer("5", "That is the answer by absolute error."),
            Answer("25", "10² = 100 and 2² = 4, and 100 / 4 = 25.", right=True),
            Answer("50", "That squares the 10, but not the 2."),
            Answer("96", "That is the difference of the squares, not their ratio."),
        ],
        section="How much worse is a large error?",
    ),
    Question(
        "exam_florist_cost",
        "A florist loses 4 euros for each rose too few, and 1 euro for each rose too many. Two days "
        "have the residuals +5 and −10 (actual minus forecast). What do they cost together?",
        [
            Answer("45 euros", "That swaps the costs. A positive residual means too few roses."),
            Answer("10 euros", "That lets the second day reduce the total. Both days cost money."),
            Answer("30 euros", "5 too few cost 20, and 10 too many cost 10.", right=True),
            Answer("15 euros", "That gives every rose a cost of 1 euro."),
        ],
        section="What does an error cost?",
    ),
    Question(
        "exam_parts_that_fit",
        "A machine part can be used if its length is wrong by 2 mm or less. Any other part is thrown "
        "away, at the same cost each. Which number matches that cost?",
        [
            Answer(
                "The mean of the residuals", "Parts that are too long and too short would cancel."
            ),
            Answer(
                "The mean of the absolute errors",
                "It counts 20 mm as worse than 3 mm, but they cost the same.",
            ),
            Answer(
                "The largest of the absolute errors",
                "It describes one part, and not how many are lost.",
            ),
            Answer(
                "The fraction of absolute errors above 2 mm",
                "Every part outside the tolerance costs the same, so count those parts.",
                right=True,
            ),
        ],
        section="What does an error cost?",
    ),
    Question(
        "exam_which_cost_is_squared",
        "In which of these situations does squared error match the cost?",
        [
            Answer(
                "An error twice as large costs four times as much",
                "Doubling an error multiplies its square by 4.",
                right=True,
            ),
            Answer("An error twice as large costs twice as much", "That matches absolute error."),
            Answer(
                "Every error costs the same, whatever its size", "Then you would count the errors."
            ),
            Answer(
                "A prediction that is too low costs more than one too high",
                "Squared error removes the sign, so it treats both directions equally.",
            ),
        ],
        section="What does an error cost?",
    ),
]

_PAIRING_QUESTIONS = [
    Question(
        "exam_forty_thousand_residuals",
        "You subtract 200 predictions from 200 actual values in NumPy, and get 40,000 residuals. "
        "What is the likely cause?",
        [
            Answer("Some of the predictions are missing", "Missing values do not add rows."),
            Answer(
                "One array is a column, and the other is flat",
                "NumPy then pairs every value with every other: 200 × 200 = 40,000.",
                right=True,
            ),
            Answer(
                "The two arrays list their rows in different orders",
                "That still gives 200 residuals.",
            ),
            Answer(
                "The two arrays are in different units",
                "That changes the values, but not their number.",
            ),
        ],
        section="Before any metric",
    ),
    Question(
        "exam_two_sort_orders",
        "A file of actual bills is sorted by customer name. A file of predictions for the same "
        "customers is sorted by date. What should you do before you subtract?",
        [
            Answer(
                "Sort both files by the amount",
                "That pairs small with small, so the score is too optimistic.",
            ),
            Answer(
                "Nothing, because a mean does not depend on order",
                "Each absolute error depends on which rows are paired.",
            ),
            Answer(
                "Match the rows by customer",
                "A residual needs two values for the same customer.",
                right=True,
            ),
            Answer(
                "Only check the lengths", "Equal lengths do not show that the rows belong together."
            ),
        ],
        section="Before any metric",
    ),
    Question(
        "exam_grams_and_kilograms",
        "Three babies weigh 3,200, 2,900 and 3,600 grams. A model's predictions are 3.1, 3.0 and "
        "3.5, and its mean absolute error is reported as 3,230. What should you do first?",
        [
            Answer(
                "Replace the model with a better one",
                "The model may be good. The comparison is at fault.",
            ),
            Answer(
                "Add 3,230 to every prediction",
                "That hides the problem, and does not fix its cause.",
            ),
            Answer(
                "Divide the reported error by 1,000", "The subtraction has already mixed two units."
            ),
            Answer(
                "Put both lists in the same units",
                "The predictions look like kilograms. In grams, each is wrong by only 100.",
                right=True,
            ),
        ],
        section="Before any metric",
    ),
    Question(
        "exam_one_prediction_missing",
        "You have 30 daily sales in date order, but only 29 predictions, because the model failed on "
        "day 10. Which step keeps the other days correctly paired?",
        [
            Answer(
                "Leave out the sales of day 10",
                "Both lists then hold the same days. Report that one day had no prediction.",
                right=True,
            ),
            Answer(
                "Leave out the sales of day 30",
                "The lengths match, but from day 10 the pairs are wrong.",
            ),
            Answer(
                "Add a 0 at the end of the predictions",
                "From day 10, each sale meets the next day's prediction.",
            ),
            Answer(
                "Leave out the sales of day 1",
                "The sales of days 2 to 10 then meet the wrong predictions.",
            ),
        ],
        section="Before any metric",
    ),
]

OUTCOMES = [
    Outcome(
        "residuals_and_bias",
        "calculate residuals and their mean, and say what they show",
        sections=[
            "The residual",
            "Adding up with Σ",
            "Can the mean residual be fooled?",
            "Bias in one segment",
        ],
        exam=_BIAS_QUESTIONS,
    ),
    Outcome(
        "cost_of_an_error",
        "score errors by their size, by their square, or by what they cost",
        sections=["How much worse is a large error?", "What does an error cost?"],
        exam=_COST_QUESTIONS,
    ),
    Outcome(
        "pair_the_rows",
        "check that each prediction is compared with the right actual value",
        sections=["Before any metric"],
        exam=_PAIRING_QUESTIONS,
    ),
]
