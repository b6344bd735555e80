"""One subtraction, on which to try out `check`, `hint` and `solution`."""

from course_utils.bank.shared_mistakes import shared
from course_utils.marking.kinds import Mistake, Number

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
            "Your answer has the right size, but a negative number would mean that the pizza "
            "was early. Check the order of your subtraction.",
        ),
        Mistake(
            "actual_for_miss",
            "actual",
            "That is how long the pizza took. Only a part of that time was late, so use the "
            "predicted time too.",
            near=False,
        ),
        Mistake(
            "prediction_for_miss",
            "predicted",
            "That is how long the pizza was predicted to take. Compare it with the actual time.",
            near=False,
        ),
        shared("added_for_subtracted", "actual + predicted"),
        Mistake(
            "ratio_for_difference",
            "actual / predicted",
            "You divided one time by the other. The answer is a number of minutes, so you need "
            "another operation.",
            near=False,
        ),
        Mistake(
            "numbers_from_the_lesson",
            "32 - 20",
            "That is the answer for the example in the lesson, 32 − 20. Use the two times that "
            "this exercise gives you.",
            near=False,
        ),
    ],
    hints=[
        "Count the minutes from the predicted time to the actual time.",
        "Subtract the shorter time from the longer time.",
    ],
    explanation="The actual value minus the predicted value is the error. Lesson 01 starts from "
    "this subtraction.",
)
