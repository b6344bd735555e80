"""What the public solutions and a friend's code earn on personal tasks, lesson by lesson."""

import numpy as np

from course_utils import bank
from course_utils.marking.exercise import Exercise
from tools.answering import share_earned

STUDENTS = 60


def shares(exercise: Exercise) -> tuple[float, float]:
    tasks = [exercise.personal(seed) for seed in range(1000, 1000 + STUDENTS)]
    pasted = [share_earned(exercise, exercise.solution, task) for task in tasks]
    copied = [
        share_earned(exercise, exercise.posed(tasks[index - 1]).solution, task)
        for index, task in enumerate(tasks)
    ]
    return float(np.mean(pasted)), float(np.mean(copied))


def main() -> None:
    for lesson in bank.lessons():
        marked = [exercise for exercise in lesson.exercises if not exercise.by_hand]
        if marked:
            found = np.array([shares(exercise) for exercise in marked])
            pasted, copied = np.average(found, axis=0, weights=[e.points for e in marked])
            print(
                f"{lesson.stem:30} solutions {pasted:4.0%}   a friend {copied:4.0%}"
                f"   on the most copied exercise {found[:, 1].max():4.0%}"
            )


if __name__ == "__main__":
    main()
