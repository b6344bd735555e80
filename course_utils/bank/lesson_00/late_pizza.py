"""One subtraction, on which to try out `check`, `hint` and `solution`."""

from course_utils.bank.shared_mistakes import shared
from course_utils.marking.kinds import Mistake, Number, twists

MINUTES_LATE = Number(
    "minutes_late",
    title="A late pizza",
    section="Check an exercise",
    explorer="one_miss",
    pencil=True,
    prompt="""
        A pizza had a `predicted` delivery time, and its `actual` time was longer. How many
        minutes late was it?
    """,
    generate=lambda draw: {"predicted": draw.integer(15, 25), "actual": draw.integer(28, 45)},
    solution="actual - predicted",
    decimals=0,
    mistakes=[
        shared(
            "wrong_sign",
            "predicted - actual",
            "The size is right, but a negative answer would mean that the pizza was early.",
        ),
        Mistake(
            "actual_for_miss",
            "actual",
            "That is how long the pizza took. Only part of that time was unexpected.",
            near=False,
        ),
        Mistake(
            "prediction_for_miss",
            "predicted",
            "That is how long the pizza was meant to take.",
            near=False,
        ),
        shared("added_for_subtracted", "actual + predicted"),
        Mistake(
            "ratio_for_difference",
            "actual / predicted",
            "That is one time divided by the other. The answer should be in minutes.",
            near=False,
        ),
        Mistake(
            "numbers_from_the_lesson",
            "32 - 20",
            "That was the pizza in the picture. This one has its own two times.",
            near=False,
        ),
    ],
    twists=[
        twists.shifted(
            ["actual"],
            "`actual` includes {0} minutes that the courier spent waiting at the door. Those "
            "don't count.",
            (3, 5, 7, 9),
        ),
        twists.shifted(
            ["actual"],
            "The clock for `actual` was started {0} minutes after the order. Add them on first.",
            (-3, -4, -5, -6),
        ),
        twists.shifted(
            ["predicted"],
            "`predicted` leaves out {0} minutes that the app also allowed for traffic. Add them "
            "on first.",
            (-4, -6, -8, -10),
        ),
        twists.other_units(["actual"], "minutes", {"seconds": 60}),
    ],
    hints=[
        "The pizza starts being late when the predicted time runs out.",
        "Take the shorter time away from the longer one.",
    ],
    explanation="Actual minus predicted is the miss. Lesson 01 builds on that one subtraction.",
)
