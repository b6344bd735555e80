"""The lesson's questions to click."""

from course_utils.marking.kinds import Answer, Question

QUESTIONS = [
    Question(
        "guess_early_pizza",
        "One pizza comes 10 minutes late, and another 10 minutes early. Which prediction was worse?",
        [
            Answer(
                "The late one, always",
                "A hungry customer would agree. But an early pizza is a problem too, if nobody is "
                "at home yet.",
            ),
            Answer(
                "It depends on what each error costs",
                "To measure how wrong a prediction is, you must decide what an error costs. That is "
                "the main idea of this course.",
                right=True,
            ),
            Answer(
                "Neither, because both were wrong by 10 minutes",
                "Most ways of scoring do treat the two errors as equal. But that is a choice, and "
                "it is not always the right one.",
            ),
        ],
        guess=True,
    ),
    Question(
        "guess_numpy_line",
        "Let `x = np.array([4, 9, 7, 1])`. What is `np.where((x > 1) & (x < 9), x, 0).argmax()`?",
        [
            Answer(
                "7",
                "7 is the largest value that remains, but `argmax` gives a position. Read “Sorting” "
                "below, and look quickly at the other parts.",
            ),
            Answer(
                "2",
                "`np.where` gives [4, 0, 7, 0], and the largest of these is at position 2. If that "
                "was easy, you can go to lesson 01.",
                right=True,
            ),
            Answer(
                "1",
                "That is the position of 9, but `np.where` has replaced 9 with 0. The parts below "
                "explain each step.",
            ),
            Answer(
                "I cannot read this line yet",
                "Then this introduction is for you. It explains every part of the line.",
            ),
        ],
        guess=True,
    ),
]
