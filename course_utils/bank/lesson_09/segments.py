"""Score one segment."""

from course_utils.bank.shared_mistakes import shared
from course_utils.marking.kinds import Case, Draw, Function, Mistake, prediction_cases


def _zone_cases(draw: Draw) -> list[Case]:
    cases: list[Case] = []
    for actual, predicted in prediction_cases(draw):
        labels = ((1, 2, 3), (2, 5, 9))[len(cases) % 2]
        zones = draw.shuffled([labels[row % 3] for row in range(len(actual))])
        cases.append((actual, predicted, zones, draw.choice(labels)))
    return cases


def _in_zone(score: str) -> str:
    return f"e = y_true - y_pred\ninside = zones == zone\n{score}"


ZONE_MAE = Function(
    "zone_mae",
    title="Score one segment",
    section="Look for a segment",
    explorer="tail_weight",
    level=2,
    prompt="""
        `zones` is an array with each row's zone number. Write a function that returns the MAE
        of only the rows in zone number `zone`. That zone always has at least one row.
    """,
    parameters="y_true, y_pred, zones, zone",
    example=([30, 52, 25, 41, 60], [28, 40, 26, 44, 51], [1, 2, 1, 2, 2], 2),
    cases=_zone_cases,
    from_scratch=False,
    solution="""
        inside = zones == zone
        np.mean(np.abs(y_true[inside] - y_pred[inside]))
    """,
    mistakes=[
        shared("segment_ignored", _in_zone("np.mean(np.abs(e))")),
        shared("divided_by_all_rows", _in_zone("np.mean(np.abs(e) * inside)")),
        shared("sum_for_mean", _in_zone("np.sum(np.abs(e[inside]))")),
        shared("signed_residuals", _in_zone("np.mean(e[inside])")),
        shared("abs_of_mean", _in_zone("abs(np.mean(e[inside]))")),
        Mistake(
            "other_rows",
            _in_zone("np.mean(np.abs(e[~inside]))"),
            "This scores the rows outside the zone. Check that your mask is True inside it.",
            near=False,
        ),
        *(
            Mistake(
                "wrong_comparison",
                _in_zone(f"np.mean(np.abs(e[zones {sign} zone]))"),
                "Rows from other zones are included as well. Look at the comparison in your mask.",
            )
            for sign in (">=", "<=")
        ),
        Mistake(
            "zone_typed_in",
            _in_zone("np.mean(np.abs(e[zones == 2]))"),
            "This always scores zone 2, whichever zone is asked for. Use the parameter `zone`.",
        ),
        Mistake(
            "zone_as_row",
            _in_zone("abs(e[zone])"),
            "The zone's number is used as a row number. Use `zones` to find the rows in that zone.",
            near=False,
        ),
        shared("returns_inside_loop", _in_zone("abs(e[inside][0])")),
        shared("median_for_mean", _in_zone("np.median(np.abs(e[inside]))")),
        shared("mse_instead", _in_zone("np.mean(e[inside] ** 2)")),
        shared("rmse_instead", _in_zone("np.mean(e[inside] ** 2) ** 0.5")),
    ],
    hints=[
        "`zones == zone` is a mask: an array with True or False for each row.",
        "Put that mask in square brackets to keep the zone's rows, and take their MAE.",
    ],
    explanation="Choose the rows first, and then score them. The mean then divides by the segment's own n.",
)
