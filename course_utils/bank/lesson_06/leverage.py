"""Which of three bad records changes the slope of a Huber line most?"""

from course_utils.marking.kinds import Choice, Draw, Givens, Option, Twist, twists

_PLACES = ("first", "second", "third")


def _three_records(draw: Draw) -> Givens:
    # On the sheet, the record with leverage never has the largest error, so residuals mislead.
    records = draw.shuffled(
        [
            (draw.integer(5, 7), draw.integer(150, 240, 10)),
            (draw.choice((2, 3, 9, 10)), draw.integer(40, 140, 10)),
            (draw.integer(30, 45), -draw.integer(40, 70, 5)),
        ]
    )
    return {"km": [km for km, _ in records], "off_by": [error for _, error in records]}


def _good_trips(centre: int) -> str:
    return f"The thirty good trips are evenly spread from {centre - 5} to {centre + 5} km."


RECORD_THAT_TILTS = Choice(
    "record_that_tilts",
    title="Which record changes the slope most?",
    section="One bad record, three lines",
    explorer="three_lines",
    level=2,
    pencil=True,
    prompt="""
        Thirty good trips lie close to a straight line of time against distance. There are also
        three bad records. `km` holds their distances. `off_by` holds how many minutes each one is
        above the line, and a negative value means below the line.

        You add just **one** bad record to the good trips, and fit a line by Huber loss with δ = 3
        minutes. Which record would change the slope most?
    """,
    sheet_task=_good_trips(6),
    generate=_three_records,
    solution="""
        # All three pulls are limited to δ, so the distance from the centre decides.
        centre = 6
        farthest = np.argmax(np.abs(km - centre))  # the position of the largest value
        ["first", "second", "third"][farthest]
    """,
    options=[
        *(
            Option(
                place,
                f"the {place} record",
                "leverage_ignored",
                "All three errors are far beyond δ, so the three pulls have the same size. Compare "
                "each record's distance with the distances of the good trips.",
            )
            for place in _PLACES
        ),
        Option(
            "same",
            "all three would change it equally, because each pull is limited to δ",
            "robust_to_everything",
            "The pulls do have the same size. But a row's effect on the slope also depends on its "
            "leverage.",
        ),
    ],
    twists=[
        twists.one_of(*(Twist(_good_trips(km), values={"centre": str(km)}) for km in range(30, 39)))
    ],
    hints=[
        "When an error is beyond δ, does its size change its pull?",
        "A row's effect on the slope depends on its pull, and on how far its x is from the centre.",
    ],
    explanation="Huber loss limits the pull, but not the leverage. So the slope changes most for "
    "the record whose `km` is farthest from the centre of the good trips.",
)
