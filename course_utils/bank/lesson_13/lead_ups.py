"""The worked and partly worked problems that come before the two hard cases."""

from course_utils.bank.shared_mistakes import shared
from course_utils.marking.kinds import Draw, Givens, LeadUp, Mistake, Number


def _partly_remembered(draw: Draw) -> Givens:
    y = draw.integers(8, 40, 90)
    errors = draw.shuffled([0, 0, 0, *draw.near([0] * 5, 3, 14)])
    return {"y": y, "y_hat": [actual - error for actual, error in zip(y, errors, strict=True)]}


_EXACT = "e = y - y_hat\nexact = e == 0\n"

EXTREME_ROWS = LeadUp(
    problem="""
        In the next case, any of the faults is possible, so follow the routine in order. Here are steps 1
        and 2 on a small table.

        The actual and predicted values have similar sizes, except in two rows. Those two rows have very
        large errors, and both hold the actual value 999. A repeated value like that is probably a special
        number that means "not recorded". So the fault is bad labels, and the evidence is the list of those
        row numbers.
    """,
    code="""
        actual = np.array([52, 999, 61, 47, 999, 70])
        predicted = np.array([55, 58, 57, 49, 66, 68])

        sizes = np.abs(actual - predicted)
        print("sorted absolute errors:", np.sort(sizes))
        suspect = actual[np.argmax(sizes)]
        print("rows that hold", suspect, "are", np.flatnonzero(actual == suspect))
    """,
    partly_worked=Number(
        "mae_of_unseen_rows",
        title="Errors that are too small",
        section="Eight common faults",
        explorer="planted_fault",
        prompt="""
            Step 2 also looks for errors that are too small. In this table, the rows that are predicted
            exactly were also in the training data. The mask `exact` selects them. What is the MAE of the
            other rows? `~` reverses a mask.
        """,
        generate=_partly_remembered,
        begun=_EXACT,
        solution=f"{_EXACT}np.mean(np.abs(e[~exact]))",
        mistakes=[
            Mistake(
                "leaked_rows_scored",
                f"{_EXACT}np.mean(np.abs(e))",
                "This is the MAE of all the rows, which the exact rows make too optimistic. Leave them out.",
                near=False,
            ),
            shared("signed_residuals", f"{_EXACT}np.mean(e[~exact])"),
        ],
        hints=[
            "`e[~exact]` holds the residuals of the other rows.",
            "Take their mean absolute value.",
        ],
        explanation="The model will not have seen new rows either, so this MAE is the fair one.",
    ),
)


def _twelve_days(draw: Draw) -> Givens:
    step = draw.choice((-1, 1)) * draw.integer(2, 5)
    y_hat = draw.integers(12, 80, 140)
    y = draw.near([predicted + step * day for day, predicted in enumerate(y_hat)], 0, 5)
    return {"y": y, "y_hat": y_hat}


_EARLY = "e = y - y_hat\nearly = np.mean(e[:4])\n"

GROUPS_OF_ROWS = LeadUp(
    problem="""
        If steps 1 and 2 find nothing, step 3 compares groups of rows. Here the mean residual is +5. Is that
        a constant bias?

        `np.unique` lists each segment's name once. The loop prints the mean residual of each segment. Two
        segments are near 0, and one is far from 0. So the fault is a failing segment,
        and not a constant bias.
    """,
    code="""
        errors = np.array([1, 14, -2, -1, 17, 2, 0, 14, 0])
        names = np.array(["A", "B", "C", "A", "B", "C", "A", "B", "C"])

        print(f"all rows: {errors.mean():+.0f}")
        for name in np.unique(names):
            print(f"segment {name}: {errors[names == name].mean():+.0f}")
    """,
    partly_worked=Number(
        "change_over_time",
        title="Early rows and late rows",
        section="A worked case",
        explorer="planted_fault",
        prompt="""
            Now compare groups in time. `y` and `y_hat` hold twelve days, with the oldest day first. Give the
            mean residual of the last 4 days minus the mean residual of the first 4 days.
        """,
        generate=_twelve_days,
        begun=_EARLY,
        solution=f"{_EARLY}late = np.mean(e[-4:])\nlate - early",
        mistakes=[
            shared("wrong_sign", f"{_EARLY}early - np.mean(e[-4:])"),
            Mistake(
                "wrong_rows",
                f"{_EARLY}np.mean(e[4:]) - early",
                "Your later group holds all the days after the first 4. Use only the last 4 days.",
            ),
        ],
        hints=["`e[-4:]` holds the last four residuals.", "Subtract `early` from their mean."],
        explanation="With a constant bias, this difference is near 0. With drift, it is far from 0.",
    ),
)
