"""The self-check at the end of the introduction to NumPy."""

from functools import partial

from course_utils.marking.kinds import Draw, Givens, Mistake, Number

PRIMER = "Optional: NumPy in ten minutes"

_self_check = partial(Number, section=PRIMER, explorer="one_miss", optional=True, pencil=True)


def _five_deliveries(draw: Draw) -> Givens:
    promises = draw.integers(5, 20, 40, 5)
    return {"times": draw.near(promises, 1, 6), "promises": promises}


def _times_around_the_range(draw: Draw) -> Givens:
    below = draw.integers(2, 10, 19)
    inside = draw.integers(3, 21, 39)
    above = draw.integers(2, 41, 55)
    return {"times": draw.shuffled([*below, *inside, *above, draw.choice((20, 40))])}


SELF_CHECK = [
    _self_check(
        "sum_of_squared_gaps",
        title="Arithmetic on arrays",
        prompt="""
            `times` holds five delivery times, and `promises` the promised times. Subtract each
            promise from its time, and square each difference. What is the sum of the squares?
        """,
        generate=_five_deliveries,
        solution="""
            gaps = times - promises
            np.sum(gaps**2)
        """,
        decimals=0,
        mistakes=[
            Mistake(
                "squared_after_adding",
                "np.sum(times - promises) ** 2",
                "You added the differences first and squared their sum. Square each difference "
                "before you add.",
            ),
            Mistake(
                "squared_before_subtracting",
                "np.sum(times**2 - promises**2)",
                "You squared the times and the promises before subtracting. Subtract first.",
            ),
            Mistake(
                "gaps_not_squared",
                "np.sum(times - promises)",
                "That is the sum of the differences. Square each difference before you add.",
            ),
        ],
        hints=[
            "First find all five differences. In NumPy, that is `times - promises`.",
            "Square each difference, and then add up the squares. In NumPy, use `**2` and "
            "`np.sum`.",
        ],
        explanation="Subtraction and `**2` work on each position. `np.sum` then gives one number.",
    ),
    _self_check(
        "sum_in_range",
        title="A Boolean mask",
        prompt="""
            `times` holds eight delivery times. Keep those that are at least 20 and at most 40.
            What is their sum?
        """,
        generate=_times_around_the_range,
        solution="""
            in_range = (times >= 20) & (times <= 40)
            np.sum(times[in_range])
        """,
        decimals=0,
        mistakes=[
            Mistake(
                "mask_added_up",
                "np.sum((times >= 20) & (times <= 40))",
                "That is how many times are in the range. Use the mask to select the times, and "
                "then add up those times.",
            ),
            Mistake(
                "limits_left_out",
                "np.sum(times[(times > 20) & (times < 40)])",
                "You left out a time that is exactly on a limit. “At least” and “at most” include "
                "the limits, so check your comparisons.",
            ),
            Mistake(
                "nothing_selected_out",
                "np.sum(times)",
                "That is the sum of all eight times. Keep only the times that meet both conditions.",
            ),
        ],
        hints=[
            "Each time must meet both conditions. In NumPy, make a mask: put each comparison in "
            "round brackets, and join the two with `&`.",
            "Add up only the times that meet both conditions. In NumPy, `times[mask]` keeps those "
            "times.",
        ],
        explanation="`&` keeps the positions where both comparisons are `True`.",
    ),
    _self_check(
        "mean_of_two_largest",
        title="Sort and slice",
        prompt="`times` holds six delivery times. What is the mean of the two largest?",
        generate=lambda draw: {"times": draw.shuffled(range(15, 56))[:6]},
        solution="""
            in_order = np.sort(times)
            np.mean(in_order[-2:])
        """,
        decimals=1,
        mistakes=[
            Mistake(
                "last_two_unsorted",
                "np.mean(times[-2:])",
                "That is the mean of the last two times in the list. Sort the times first.",
            ),
            Mistake(
                "smallest_for_largest",
                "np.mean(np.sort(times)[:2])",
                "That is the mean of the two smallest times. `np.sort` puts the largest at the end.",
            ),
            Mistake(
                "positions_for_values",
                "np.mean(np.argsort(times)[-2:])",
                "That is the mean of two positions, which `np.argsort` returns. You need the values.",
            ),
            Mistake(
                "two_values_for_their_mean",
                "np.sort(times)[-2:]",
                "These are the two largest times. Now take their mean.",
            ),
            Mistake(
                "index_for_slice",
                "np.sort(times)[-2]",
                "That is the second largest time alone. A slice needs a colon, to take several values.",
            ),
        ],
        hints=[
            "Put the times in order, with the largest at the end. In NumPy, `np.sort` does this.",
            "Take the mean of the last two values. In NumPy, the slice `[-2:]` takes those two.",
        ],
        explanation="After sorting, the two largest values are the last two.",
    ),
    _self_check(
        "orders_each_day",
        title="Add along an axis",
        prompt="""
            `orders` is a table with a row for each of two drivers, and a column for each of three
            days. Give the total for each day, as a list or an array.
        """,
        generate=lambda draw: {"orders": [draw.integers(3, 5, 20), draw.integers(3, 5, 20)]},
        solution="orders.sum(axis=0)",
        decimals=0,
        mistakes=[
            Mistake(
                "other_axis",
                "orders.sum(axis=1)",
                "These are the totals for each driver (each row). Add in the other direction.",
            ),
            Mistake(
                "no_axis",
                "orders.sum()",
                "That is the total of the whole table. Use `axis` to get one total for each day.",
            ),
        ],
        hints=[
            "Each day is a column, so you need one result for each column.",
            "Add up each column. In NumPy, `axis=0` goes down the rows, and `axis=1` goes across "
            "the columns.",
        ],
        explanation="`axis=0` adds down the rows, and so gives one total for each column.",
    ),
]
