"""Compare with the baseline in one segment, and score the weakest segment."""

from course_utils.bank.lesson_09.scores import MAE, MEDIAN_AE, MSE, RMSE, Score
from course_utils.bank.shared_mistakes import shared
from course_utils.marking.kinds import (
    Case,
    Draw,
    Function,
    Givens,
    LeadUp,
    Mistake,
    Number,
    Twist,
    prediction_cases,
    twists,
)


def _three_kinds_of_day(draw: Draw) -> Givens:
    return {
        "e_model": draw.near([0] * 9, 1, 15),
        "e_baseline": draw.near([0] * 9, 3, 20),
        "calendar": draw.shuffled([1, 2, 3] * 3),
    }


def _gain(mask: str = "calendar == wanted", last: str = "theirs - ours") -> str:
    return f"""
        wanted = 3
        inside = {mask}
        ours = {MAE.of("e_model[inside]")}
        theirs = {MAE.of("e_baseline[inside]")}
        {last}
    """


_DAYS = {1: "working days", 2: "days off", 3: "the holiday season"}


def _segment_task(wanted: int, score: Score) -> Twist:
    return Twist(
        f"The segment is {_DAYS[wanted]}. {score.words}",
        values={
            "wanted": str(wanted),
            "ours": score.of("e_model[inside]"),
            "theirs": score.of("e_baseline[inside]"),
        },
    )


GAIN_IN_SEGMENT = Number(
    "gain_in_segment",
    title="Does the model win in this segment?",
    section="Find the weak segment",
    explorer="cost_curve",
    level=2,
    points=2,
    pencil=True,
    prompt="""
        `e_model` and `e_baseline` hold the residuals of a model and of a baseline on the same nine
        rows. `calendar` is 1 for working days, 2 for days off, and 3 for the holiday season.
        Score both forecasts on one segment. What is the baseline's score minus the model's score?
    """,
    sheet_task=_segment_task(3, MAE).words,
    generate=_three_kinds_of_day,
    solution=_gain(),
    mistakes=[
        shared("segment_ignored", _gain("calendar > 0")),
        shared(
            "wrong_sign",
            _gain(last="ours - theirs"),
            "That is the model's score minus the baseline's score. Subtract in the other order.",
        ),
        Mistake(
            "other_rows",
            _gain("calendar != wanted"),
            "This scores the rows outside the segment. Check that your mask is True inside it.",
            near=False,
        ),
        shared("signed_residuals", _gain(last="(e_baseline - e_model)[inside].mean()")),
        shared(
            "misplaced_brackets",
            _gain(last="np.abs(e_baseline - e_model)[inside].mean()"),
            "That is the mean distance between the two forecasts. Score each forecast first, and "
            "then subtract.",
            near=False,
        ),
        Mistake(
            "score_for_gain",
            _gain(last="ours"),
            "That is the model's score in the segment. Now score the baseline on the same rows.",
        ),
    ],
    twists=[
        twists.one_of(
            *(
                _segment_task(wanted, score)
                for wanted in _DAYS
                for score in (RMSE, MEDIAN_AE, MSE, MAE)
                if (wanted, score) != (3, MAE)
            )
        )
    ],
    hints=[
        "Make a mask by comparing `calendar` with the segment's number.",
        "Use the same mask on both arrays of residuals. Score each, and then subtract.",
    ],
    explanation="""
        A segment can be difficult for every forecast. The baseline's score on the same rows shows
        whether the model still helps there: it helps if this difference is positive.
    """,
)


def _segment_cases(draw: Draw) -> list[Case]:
    cases: list[Case] = [
        ([10, 20, 30, 40, 50], [12, 17, 31, 34, 54], [0, 0, 0, 1, 1]),
        # The segment with the largest total error is not the one with the largest mean.
        ([10, 20, 30, 40, 50], [14, 16, 33, 35, 57], [4, 4, 4, 4, 2]),
    ]
    for actual, predicted in prediction_cases(draw):
        groups = draw.choice(([0, 1], [0, 1, 2], [1, 2, 3], [2, 5, 7, 9]))
        cases.append((actual, predicted, [draw.choice(groups) for _ in actual]))
    return cases


def _each_segment(score: str, pick: str = "max") -> str:
    return f"""
        e = y_true - y_pred
        {pick}([{score.format(e="e[segment == group]")} for group in np.unique(segment)])
    """


def _three_shops(draw: Draw) -> Givens:
    return {"e": draw.near([0] * 6, 1, 12), "shop": draw.shuffled([2, 5, 7] * 2)}


_SHOP_MEANS = """\
means = []
for group in np.unique(shop):
    inside = shop == group
    means.append(e[inside].mean())
"""

_LEAD_UP = LeadUp(
    problem="""
        Seven forecasts come from three cities. What is the smallest number of rows that any city has?

        1. `np.unique(city)` gives each city's number once.
        2. For each city, make a mask of its rows, and work out one result. Add it to a list.
        3. After the loop has finished, choose from the list.
    """,
    code="""
        city = np.array([4, 9, 4, 1, 9, 4, 1])

        counts = []
        for group in np.unique(city):
            inside = city == group
            counts.append(inside.sum())
        print("rows in each city:", np.array(counts))
        print("smallest:", min(counts))
    """,
    partly_worked=Number(
        "bias_gap",
        title="How far apart are the shops?",
        section="Find the weak segment",
        explorer="cost_curve",
        prompt="""
            `e` holds six residuals, and `shop` says which shop each one is from. The loop collects
            each shop's mean residual. What is the highest of those means minus the lowest?
        """,
        generate=_three_shops,
        begun=_SHOP_MEANS,
        solution=f"{_SHOP_MEANS}max(means) - min(means)",
        decimals=1,
        mistakes=[
            Mistake(
                "rows_for_segments",
                "e.max() - e.min()",
                "That compares single rows. Compare the shops' means, which are in `means`.",
                near=False,
            ),
            Mistake(
                "highest_only",
                f"{_SHOP_MEANS}max(means)",
                "That is the highest mean. Now subtract the lowest mean.",
            ),
        ],
        hints=["Print `means` to see its three values.", "`max` and `min` both work on a list."],
        explanation="The loop gives one number for each segment, and the last step compares them.",
    ),
)

WEAKEST_SEGMENT_MAE = Function(
    "weakest_segment_mae",
    title="Score the weakest segment",
    section="Find the weak segment",
    explorer="cost_curve",
    level=3,
    prompt="""
        `segment` holds a number for each row that says which segment it is in. The numbers need
        not start at 0 or come in order. Write a function that works out each segment's MAE and
        returns the **largest** of them.
    """,
    parameters="y_true, y_pred, segment",
    example=([10, 20, 30, 40], [11, 26, 27, 38], [1, 2, 1, 2]),
    cases=_segment_cases,
    from_scratch=False,
    solution="""
        sizes = np.abs(y_true - y_pred)
        maes = []
        for group in np.unique(segment):
            maes.append(sizes[segment == group].mean())
        max(maes)
    """,
    mistakes=[
        shared("segment_ignored", MAE.of("y_true - y_pred")),
        shared(
            "max_for_mean",
            "np.max(np.abs(y_true - y_pred))",
            "This is the largest error of a single row. Average the errors of each segment first.",
        ),
        Mistake(
            "best_for_worst",
            _each_segment(MAE.code, "min"),
            "This is the best segment's MAE. The weakest segment has the largest.",
        ),
        Mistake(
            "mean_of_segments",
            _each_segment(MAE.code, "np.mean"),
            "This averages the segments' MAEs, which hides the weak one again. Choose one of them.",
            near=False,
        ),
        Mistake(
            "label_for_score",
            _each_segment(MAE.code, "place = np.argmax") + "    np.unique(segment)[place]",
            "This is the weakest segment's number. Return its MAE.",
        ),
        Mistake(
            "label_for_score",
            "segment.max()",
            "This is the highest segment number, and not an MAE. If your MAEs are in a dictionary "
            "`d`, then `max(d)` gives its largest key. `d.values()` holds the MAEs.",
        ),
        Mistake(
            "position_for_score",
            _each_segment(MAE.code, "np.argmax"),
            "This is the weakest segment's place in the list. Return its MAE.",
        ),
        shared(
            "sum_for_mean",
            _each_segment("np.sum(np.abs({e}))"),
            "These are totals, so a segment looks weak just because it has many rows. Take means.",
        ),
        shared("divided_by_all_rows", _each_segment("np.sum(np.abs({e})) / len(e)")),
        shared("signed_residuals", _each_segment("np.mean({e})")),
        shared("abs_of_mean", _each_segment("abs(np.mean({e}))")),
        shared("rmse_instead", _each_segment("np.sqrt(np.mean({e} ** 2))")),
        Mistake(
            "last_segment_only",
            MAE.of("(y_true - y_pred)[segment == segment.max()]"),
            "This is always the segment with the highest number. Compare all the segments.",
            near=False,
        ),
        shared(
            "returns_inside_loop",
            MAE.of("(y_true - y_pred)[segment == segment.min()]"),
            "Only the first segment is scored. Is `return` indented inside the loop?",
            near=False,
        ),
    ],
    hints=[
        "`np.unique(segment)` gives each segment's number once.",
        "`segment == group` is a mask that picks out one segment's rows.",
    ],
    explanation="Report this MAE with the segment's n, because a small segment can be worst by chance.",
    lead_up=_LEAD_UP,
)
