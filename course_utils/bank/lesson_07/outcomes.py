"""What lesson 07 teaches, and the exam questions for each skill."""

from course_utils.marking.kinds import Answer, Outcome, Question

_PERCENTAGES = Outcome(
    "judge_percentage_errors",
    "explain when MAPE misleads, and when WAPE or the median absolute error is a better choice",
    sections=[
        "A percentage of what?",
        "The best constant for MAPE",
        "WAPE and the median absolute error",
    ],
    exam=[
        Question(
            "review_ten_or_hundred",
            "Demand is 10 on half of the days and 100 on the other half. Which constant forecast has "
            "the lowest MAPE?",
            [
                Answer(
                    "55",
                    "That is the mean. Its error is 450% on the quiet days, and MAPE is 247.5%.",
                ),
                Answer("100", "Its error is 900% on the quiet days, and MAPE is 450%."),
                Answer(
                    "10",
                    "Its errors are 0% and 90%, so MAPE is 45%. MAPE rewards low forecasts.",
                    right=True,
                ),
                Answer("20", "Its errors are 100% and 80%, so MAPE is 90%."),
            ],
            section="The best constant for MAPE",
        ),
        Question(
            "exam_mape_for_which_target",
            "For which of these targets is MAPE a reasonable metric?",
            [
                Answer(
                    "The night temperature in a cold city, from −8 to 9 °C",
                    "Values near 0 °C give huge percentages, even for small errors.",
                ),
                Answer(
                    "The monthly rent of flats, from 600 to 3,000 euros",
                    "Rents are positive and never close to zero, so percentages make sense.",
                    right=True,
                ),
                Answer(
                    "The daily rainfall in a desert, from 0 to 30 mm",
                    "MAPE is undefined on every day with no rain.",
                ),
                Answer(
                    "The weekly profit of a shop that sometimes makes a loss",
                    "The profit can be near zero or negative, so percentages mislead.",
                ),
            ],
            section="A percentage of what?",
        ),
        Question(
            "exam_wape_of_two_products",
            "A shop sold 10 lamps and 190 bulbs. The forecasts were 20 lamps and 180 bulbs. "
            "What is the WAPE?",
            [
                Answer(
                    "0%",
                    "The errors cancel only if they keep their signs. WAPE uses absolute errors.",
                ),
                Answer(
                    "5%",
                    "That divides the mean error, 10, by the total sales. Divide the total error.",
                ),
                Answer("53%", "That is MAPE, the mean of 100% and 5.3%."),
                Answer(
                    "10%",
                    "The absolute errors add up to 20, and the sales add up to 200.",
                    right=True,
                ),
            ],
            section="WAPE and the median absolute error",
        ),
        Question(
            "exam_wape_for_rare_parts",
            "A garage needs a certain spare part on only one day in ten. It chooses a constant daily "
            "forecast by WAPE. Which forecast wins?",
            [
                Answer(
                    "Zero, because WAPE is lowest at the median demand",
                    "WAPE ranks forecasts as MAE does, and the median demand is 0.",
                    right=True,
                ),
                Answer(
                    "The mean, because WAPE uses totals",
                    "WAPE adds up absolute errors, and those are lowest at the median.",
                ),
                Answer(
                    "None, because WAPE is undefined here",
                    "WAPE divides by the total demand, which is not zero.",
                ),
                Answer(
                    "The largest demand, to avoid shortfalls",
                    "WAPE charges a surplus as much as a shortfall.",
                ),
            ],
            section="WAPE and the median absolute error",
        ),
    ],
)

_LOGS = Outcome(
    "score_a_log_model",
    "read errors on a log scale, and evaluate a model that was trained on logs",
    sections=["Errors on a log scale"],
    exam=[
        Question(
            "exam_same_log_error",
            "A video gets 50 views, and the forecast was 100. Which of these has an error of the same "
            "size on the log scale?",
            [
                Answer(
                    "1,000 views, forecast 1,050",
                    "The difference is also 50, but the log scale measures the ratio.",
                ),
                Answer(
                    "800 views, forecast 400",
                    "In both cases, one value is twice the other.",
                    right=True,
                ),
                Answer("200 views, forecast 300", "The ratio here is 1.5, and not 2."),
                Answer("10 views, forecast 60", "The difference is also 50, but the ratio is 6."),
            ],
            section="Errors on a log scale",
        ),
        Question(
            "exam_compare_salary_models",
            "Model A predicts salaries, with an RMSE of 9,000 euros. Model B predicts the log of the "
            "salaries, with an RMSE of 0.2. How can you find out which has the lower RMSE in euros?",
            [
                Answer(
                    "Apply exp to 0.2, and compare the result with 9,000",
                    "exp(0.2) is a ratio, and not an amount in euros.",
                ),
                Answer(
                    "Take the log of 9,000, and compare the result with 0.2",
                    "The log of an RMSE is not the RMSE of the logs.",
                ),
                Answer(
                    "Apply exp to B's predictions, and score them again",
                    "Then both sets of predictions, and both scores, are in euros.",
                    right=True,
                ),
                Answer("Compare 0.2 with 9,000 directly", "The two scores have different units."),
            ],
            section="Errors on a log scale",
        ),
        Question(
            "exam_total_of_log_forecasts",
            "An insurer trains a model on the log of each claim's size, with squared error. It applies "
            "exp to the predictions, and adds them up to make a budget. What should it expect?",
            [
                Answer(
                    "The budget is too high, because exp makes large values larger",
                    "exp only reverses the log. It gives a geometric mean, which is low.",
                ),
                Answer(
                    "The budget is right, because exp reverses the log",
                    "That is true of one value, but not of a mean of several logs.",
                ),
                Answer(
                    "The budget is right, because squared error finds the mean",
                    "Here squared error finds the mean of the logs, and not of the claims.",
                ),
                Answer(
                    "The budget is too low, because the predictions are geometric means",
                    "The geometric mean is below the ordinary mean, unless all values are equal.",
                    right=True,
                ),
            ],
            section="Errors on a log scale",
        ),
        Question(
            "exam_inverse_of_log1p",
            "A model was trained on log(1 + y), where y counts the complaints in a day. For one day it "
            "predicts 0. How many complaints is that?",
            [
                Answer("1", "exp(0) is 1, but you must then subtract the 1 that was added."),
                Answer(
                    "0", "The inverse of log(1 + y) is exp(p) − 1, and exp(0) − 1 is 0.", right=True
                ),
                Answer("−1", "That subtracts 1, but does not apply exp first."),
                Answer("2", "That adds 1 after exp. The inverse subtracts 1."),
            ],
            section="Errors on a log scale",
        ),
    ],
)

_COSTS = Outcome(
    "match_asymmetric_costs",
    "turn asymmetric costs into a quantile, and score forecasts with pinball loss",
    sections=["Asymmetric costs", "Pinball loss"],
    exam=[
        Question(
            "review_quantile",
            "Each meal too few costs a canteen 9 euros, and each meal too many costs 3. Which quantile "
            "of demand should it cook for?",
            [
                Answer("0.25", "That would be right if a surplus cost 9 and a shortfall cost 3."),
                Answer("0.5", "The median is best when the two costs are equal."),
                Answer(
                    "0.67",
                    "That is 1 − 3/9. Divide the shortfall cost by the sum of the two costs.",
                ),
                Answer(
                    "0.75",
                    "q = 9 / (9 + 3). The canteen has too few meals on one day in four.",
                    right=True,
                ),
            ],
            section="Asymmetric costs",
        ),
        Question(
            "exam_pinball_of_two_days",
            "A forecast is 10 too low on Monday and 20 too high on Tuesday. What is the mean pinball "
            "loss at q = 0.9?",
            [
                Answer(
                    "5.5",
                    "The two losses are 0.9 × 10 and 0.1 × 20, and their mean is 5.5.",
                    right=True,
                ),
                Answer(
                    "9.5", "That swaps the weights. A forecast that is too low gets the weight q."
                ),
                Answer("3.5", "That makes Tuesday's loss negative. A loss is never negative."),
                Answer("15", "That is MAE, which uses no weights."),
            ],
            section="Pinball loss",
        ),
        Question(
            "exam_check_a_quantile_forecast",
            "A hospital trains a model on pinball loss at q = 0.95, to forecast how many beds it "
            "needs. If the model works well, what will the hospital see on new days?",
            [
                Answer(
                    "The forecast is within 5% of the demand on most days",
                    "q is a share of the days. It says nothing about the size of the errors.",
                ),
                Answer(
                    "The forecast is 95% of the demand on average",
                    "A high quantile is usually above the demand, and not below it.",
                ),
                Answer(
                    "The demand is above the forecast on about 5% of days",
                    "The 0.95 quantile is enough on 95% of days.",
                    right=True,
                ),
                Answer(
                    "The demand is above the forecast on about 95% of all days",
                    "That describes the 0.05 quantile.",
                ),
            ],
            section="Pinball loss",
        ),
        Question(
            "exam_surplus_becomes_expensive",
            "A newspaper seller orders the 0.7 quantile of demand. Then a new fee makes each unsold "
            "paper more expensive. The cost of a lost sale stays the same. What should the seller do?",
            [
                Answer(
                    "Order a higher quantile, to earn the fee back",
                    "A larger order leaves more unsold papers, which now cost more.",
                ),
                Answer(
                    "Order a lower quantile, as q has become smaller",
                    "A larger surplus cost makes the sum of the costs larger, so q falls.",
                    right=True,
                ),
                Answer(
                    "Keep the same order, as demand has not changed",
                    "The best order depends on the costs as well as on the demand.",
                ),
                Answer(
                    "Order the mean, as it has no bias",
                    "The mean is best for squared error. It ignores these two costs.",
                ),
            ],
            section="Asymmetric costs",
        ),
    ],
)

OUTCOMES = [_PERCENTAGES, _LOGS, _COSTS]
