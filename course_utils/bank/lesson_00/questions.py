"""The lesson's questions to click."""

from course_utils.marking.kinds import Answer, Question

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
