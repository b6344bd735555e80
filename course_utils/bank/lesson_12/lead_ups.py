"""The worked and partly worked problems that come before the two hard exercises."""

from course_utils.marking.kinds import Draw, Givens, LeadUp, Mistake, Number


def _three_counts(draw: Draw) -> Givens:
    return {"y": draw.shuffled([0, *draw.integers(2, 3, 9)]), "y_hat": draw.integers(3, 1, 2)}


_RATIO = "ratio = y / y_hat\nsafe_ratio = np.where(y > 0, ratio, 1)\n"

LOG_OF_ZERO = LeadUp(
    problem=r"""
        Compute $y \log y$ for the counts 0, 1 and 4. Where $y = 0$, the result should be 0.

        The logarithm of 0 is minus infinity. In NumPy, 0 times infinity is `nan`, "not a number", and
        any mean that includes a `nan` is `nan` too. So replace each 0 by 1 **before** you take the
        logarithm. The logarithm of 1 is 0, which gives the result that we want.
    """,
    code="""
        counts = np.array([0, 1, 4])
        safe = np.where(counts > 0, counts, 1)
        print("inside the logarithm:", safe)
        print("y log y:", np.round(counts * np.log(safe), 2))
    """,
    partly_worked=Number(
        "log_terms",
        title="The term with the logarithm",
        section="Poisson deviance",
        explorer="mostly_zeros",
        prompt=r"""
            `y` holds three counts, and `y_hat` holds their forecasts. Give $y \log(y / \hat y)$ for each
            row, as a list. Where $y = 0$, the result is 0. The code already makes a ratio that is safe
            to take the logarithm of.
        """,
        generate=_three_counts,
        begun=_RATIO,
        solution=f"{_RATIO}y * np.log(safe_ratio)",
        mistakes=[
            Mistake(
                "log_not_weighted",
                f"{_RATIO}np.log(safe_ratio)",
                "These are the logarithms alone. What is each one multiplied by?",
            ),
            Mistake(
                "wrong_log_base",
                f"{_RATIO}y * np.log10(safe_ratio)",
                "These use logarithms to base 10. The formula uses the natural logarithm.",
            ),
        ],
        hints=[
            "Take the logarithm of `safe_ratio`, and not of `ratio`.",
            "`np.log` is the natural logarithm. Multiply each row's logarithm by its count.",
        ],
        explanation="This is the first of the three terms in Poisson deviance.",
    ),
)


def _busy_days(draw: Draw) -> Givens:
    return {"sold": draw.integers(draw.integer(3, 8), 1, 9)}


_BUSY = "busy_days = len(sold)\ntotal_error = np.sum(sold)\n"

MEDIAN_OF_SALES = LeadUp(
    problem="""
        Two shops each sold 12 parts in five days. One sold 2, 2, 2, 3 and 3. The other sold 0, 0, 0, 6
        and 6. Which constant forecast has the lowest MAE in each shop?

        MAE is lowest at the median, which is the middle value of the sorted days. The two shops have the
        same total and the same mean. But the first has a median of 2, and the second has a median of 0.
    """,
    code="""
        for sales in (np.array([2, 2, 2, 3, 3]), np.array([0, 0, 0, 6, 6])):
            mae_of_0 = np.mean(np.abs(sales - 0))
            mae_of_2 = np.mean(np.abs(sales - 2))
            print(sales, f"MAE of 0: {mae_of_0:.1f}   MAE of 2: {mae_of_2:.1f}")
    """,
    partly_worked=Number(
        "mae_of_zero",
        title="The MAE of forecasting 0",
        section="Counts that are mostly zero",
        explorer="mostly_zeros",
        prompt="""
            `sold` holds a shop's sales on the days when it sold something. On all its other days, it
            sold nothing. Add days with no sales, one at a time, until the median of all the days
            is 0. What is the MAE of forecasting 0 on all the days?
        """,
        generate=_busy_days,
        begun=_BUSY,
        solution=f"{_BUSY}zero_days = busy_days + 1\ntotal_error / (busy_days + zero_days)",
        mistakes=[
            Mistake(
                "half_is_not_enough",
                f"{_BUSY}total_error / (2 * busy_days)",
                "This is the MAE if exactly half of the days are 0. Then `np.median` is halfway "
                "between 0 and the smallest sale. How many of the days must be 0?",
            ),
            Mistake(
                "zeros_dropped",
                f"{_BUSY}total_error / busy_days",
                "This is the MAE of the days with a sale. The days with no sale count too.",
                near=False,
            ),
        ],
        hints=[
            "Sort all the days, with the zeros first. The middle value must be one of the zeros.",
            "More than half of the days must be 0. Divide the total error by the number of all the days.",
        ],
        explanation="The median depends on how many days are 0, and not on how large the other sales are.",
    ),
)
