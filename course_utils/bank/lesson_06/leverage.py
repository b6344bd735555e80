"""Which of three bad records tilts a Huber line most?"""

from course_utils.marking.kinds import Choice, Draw, Givens, Option, Twist, twists


def _three_records(draw: Draw) -> Givens:
    # The far-out record never has the largest miss, so the residuals alone mislead.
    records = draw.shuffled(
        [
            (draw.integer(5, 7), draw.integer(150, 240, 10)),
            (draw.choice((2, 3, 9, 10)), draw.integer(40, 140, 10)),
            (draw.integer(30, 45), -draw.integer(40, 70, 5)),
        ]
    )
    return {"km": [km for km, _ in records], "off_by": [miss for _, miss in records]}


_PLACES = ("first", "second", "third")
_WITHDRAWN = [
    Twist(
        f"The {place} record has been withdrawn. Choose between the other two.",
        prepare=f"# At the centre, it has no lever.\nkm = np.where(np.arange(3) == {row}, 6, km)",
    )
    for row, place in enumerate(_PLACES)
]
_LONG_ROUTES = [
    Twist(
        f"The firm moves to longer routes. Take the thirty trips to be spread from {1 + extra} to "
        f"{11 + extra} km instead. The three records stay as they are.",
        prepare=f"# Only the distance from the trips' centre matters.\nkm = km - {extra}",
    )
    for extra in (25, 30, 35)
]


def _return_leg(draw: Draw, givens: Givens) -> Twist:
    row, extra = draw.integer(0, 2), draw.integer(20, 40, 5)
    return Twist(
        f"The {_PLACES[row]} value in `km` includes a ride home of {extra} km. Take that off "
        "first, and leave `off_by` as it is.",
        disguise=f"km = km + {extra} * (np.arange(3) == {row})",
        prepare=f"km = km - {extra} * (np.arange(3) == {row})",
    )


RECORD_THAT_TILTS = Choice(
    "record_that_tilts",
    title="Which record tilts the line?",
    section="One bad record, three lines",
    explorer="three_lines",
    level=2,
    pencil=True,
    prompt="""
        Thirty trips, evenly spread from 1 to 11 km, lie close to a straight line of time against
        distance. Three bad records have the distances `km`, and lie `off_by` minutes above that
        line (below it, if negative). You add just **one** of them and fit a line by Huber loss
        with δ = 3 minutes. Which would change the slope most?
    """,
    generate=_three_records,
    solution="""
        # All three pulls are capped at δ, so the distance from the centre decides.
        ["first", "second", "third"][np.argmax(np.abs(km - 6))]
    """,
    options=[
        *(
            Option(
                place,
                f"the {place} record",
                "leverage_ignored",
                "All three miss by far more than δ, so they pull equally. What else differs?",
            )
            for place in _PLACES
        ),
        Option(
            "same",
            "all three would change it equally, because each pull is capped",
            "robust_to_everything",
            "The pulls are equal, but equal weights need not tip a see-saw equally.",
        ),
    ],
    twists=[
        twists.slipped_point("km"),
        _return_leg,
        twists.one_of(*_WITHDRAWN),
        twists.one_of(*_LONG_ROUTES),
    ],
    hints=[
        "Once a miss is beyond δ, does its size matter to the Huber fit?",
        "A row's turning force is its pull times its distance from the centre of x.",
    ],
    explanation="Huber caps the pull but not the lever, so the record farthest from the other "
    "trips' distances does most harm.",
)
