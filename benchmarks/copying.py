"""What the public solutions and a friend's code earn in homework, lesson by lesson."""

from course_utils import bank
from tools.answering import copying

STUDENTS = 60


def main() -> None:
    for lesson in bank.lessons()[1:]:
        earned = copying(lesson.exercises, STUDENTS)
        print(
            f"{lesson.stem:30} solutions {earned.pasted_solutions:4.0%}"
            f"   a friend {earned.friends_notebook:4.0%}"
        )


if __name__ == "__main__":
    main()
