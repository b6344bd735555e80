"""Start here. There is no sheet: the lesson itself sets the exercise."""

from course_utils.marking.kinds import Answer, Lesson, Mistake, Number, Question

EXERCISES = [
    Number(
        "minutes_late",
        title="A late pizza",
        section="Check an exercise",
        explorer="one_miss",
        prompt="""
            A pizza was `predicted` to take some minutes, and its `actual` time was longer. How many
            minutes late was it?
        """,
        generate=lambda draw: {"predicted": draw.integer(15, 25), "actual": draw.integer(28, 45)},
        solution="actual - predicted",
        decimals=0,
        mistakes=[
            Mistake(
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
            Mistake(
                "added_for_subtracted",
                "actual + predicted",
                "That is the two times added together. How far apart are they?",
                near=False,
            ),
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
        hints=[
            "The pizza starts being late when the predicted time runs out.",
            "Take the shorter time away from the longer one.",
        ],
        explanation="Actual minus predicted is the miss. Lesson 01 builds on that one subtraction.",
    ),
]

QUESTIONS = [
    Question(
        "guess_early_pizza",
        "One pizza comes 10 minutes late, and another 10 minutes early. Which prediction was worse?",
        [
            Answer(
                "The late one, always",
                "To a hungry customer, yes. But an early pizza is no use if nobody is home yet.",
            ),
            Answer(
                "It depends on what each miss costs",
                "Choosing a metric means deciding what a miss costs. The whole course turns on that.",
                right=True,
            ),
            Answer(
                "Neither, since both missed by 10 minutes",
                "Most metrics do score them alike. That is a choice, and lesson 07 makes another.",
            ),
        ],
        guess=True,
    ),
]

LESSON = Lesson(stem="00_start_here", title="Start here", exercises=EXERCISES, questions=QUESTIONS)
