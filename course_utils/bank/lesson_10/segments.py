"""Score the weakest segment."""

from course_utils.bank.shared_mistakes import shared
from course_utils.marking.kinds import (
    Case,
    Draw,
    Function,
    Mistake,
    Twist,
    prediction_cases,
    twists,
)


def _segment_cases(draw: Draw) -> list[Case]:
    cases: list[Case] = [
        ([10, 20, 30, 40, 50], [12, 17, 31, 34, 54], [0, 0, 0, 1, 1]),
        # The segment with the largest total miss is not the one with the largest mean.
        ([10, 20, 30, 40, 50], [14, 16, 33, 35, 57], [4, 4, 4, 4, 2]),
    ]
    for actual, predicted in prediction_cases(draw):
        labels = draw.choice(([0, 1], [0, 1, 2], [1, 2, 3], [2, 5, 7, 9]))
        cases.append((actual, predicted, [draw.choice(labels) for _ in actual]))
    return cases


def _each_segment(score: str, pick: str = "max") -> str:
    return f"""
        e = y_true - y_pred
        {pick}([{score.format(e="e[segment == label]")} for label in np.unique(segment)])
    """


_MAE = "np.mean(np.abs({e}))"
_MERGED = [
    Twist(
        f"Segments {first} and {second} have been merged. Score their rows as one segment.",
        prepare=f"segment = np.where(segment == {second}, {first}, segment)",
    )
    for first, second in ((0, 1), (1, 2), (2, 4))
]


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
        size = np.abs(y_true - y_pred)
        max(size[segment == label].mean() for label in np.unique(segment))
    """,
    mistakes=[
        shared("segment_ignored", _MAE.format(e="y_true - y_pred")),
        shared(
            "max_for_mean",
            "np.max(np.abs(y_true - y_pred))",
            "This is the largest miss in one row, not the largest average of a segment.",
        ),
        Mistake("best_for_worst", _each_segment(_MAE, "min"), "This is the best segment's MAE."),
        Mistake(
            "mean_of_segments",
            _each_segment(_MAE, "np.mean"),
            "This averages the segments' MAEs, which hides the weak one again.",
            near=False,
        ),
        Mistake(
            "label_for_score",
            _each_segment(_MAE, "place = np.argmax") + "    np.unique(segment)[place]",
            "This is the weakest segment's number. Return its MAE.",
        ),
        Mistake(
            "position_for_score",
            _each_segment(_MAE, "np.argmax"),
            "This is the weakest segment's place in the list. Return its MAE.",
        ),
        shared(
            "sum_for_mean",
            _each_segment("np.sum(np.abs({e}))"),
            "These are totals, so a segment looks weak just for being large.",
        ),
        shared("divided_by_all_rows", _each_segment("np.sum(np.abs({e})) / len(e)")),
        shared("signed_residuals", _each_segment("np.mean({e})")),
        shared("abs_of_mean", _each_segment("abs(np.mean({e}))")),
        shared("rmse_instead", _each_segment("np.sqrt(np.mean({e} ** 2))")),
        Mistake(
            "last_segment_only",
            _MAE.format(e="(y_true - y_pred)[segment == segment.max()]"),
            "This is always the segment with the highest number. Are the others compared?",
            near=False,
        ),
        shared(
            "returns_inside_loop",
            _MAE.format(e="(y_true - y_pred)[segment == segment.min()]"),
            "Only the first segment is scored. Is `return` indented inside the loop?",
            near=False,
        ),
    ],
    twists=[
        twists.one_of(*_MERGED),
        twists.missing_code("y_true", "y_pred", "segment"),
        twists.trial_rows("y_true", "y_pred", "segment"),
        twists.slipped_point("y_pred"),
        twists.capped("y_pred", (25, 30, 35)),
        twists.shifted(
            ["y_pred"],
            "Each value in `y_pred` includes a safety margin of {0}. Take it off.",
            (3, 5, 8, 10),
        ),
    ],
    hints=[
        "`np.unique(segment)` gives each segment's number once.",
        "`segment == label` is a mask that picks out one segment's rows.",
    ],
    explanation="Report it with the segment's size: a small one can be the worst by luck.",
)
