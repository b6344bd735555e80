"""Work that resembles somebody else's. The instructor gets the evidence, and no mark changes."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from course_utils.classroom.assignment.loading import Assignment
from course_utils.classroom.record.marks import QuestionMark, StudentGrade
from course_utils.marking.exercise import Exercise

# The most that chance may explain, over the whole class.
_MOST_LUCK = 0.1
_PHRASE_WORDS = 4
_FEWEST_PHRASES = 6
_SHARED = 0.5
_MOST_COMPARED = 30  # for one phrase, so that a class of identical essays takes no longer
Phrase = tuple[str, ...]


def find(assignment: Assignment, grades: Sequence[StudentGrade]) -> None:
    scripts = [grade for grade in grades if grade.marks]
    for exercise in assignment.marked:
        if exercise.by_hand:
            _compare_essays(assignment, exercise, scripts)
    if suspects := [grade for grade in scripts if any(mark.answer.fits for mark in grade.marks)]:
        holders: dict[tuple[Exercise, int], list[StudentGrade]] = defaultdict(list)
        for grade in scripts:
            for e in assignment.marked:
                holders[e, assignment.place_in_pool(e, grade.student.numbers_id)].append(grade)
        for grade in suspects:
            _compare_tasks(assignment, grade, holders, len(scripts) - 1)


def _compare_tasks(
    assignment: Assignment,
    grade: StudentGrade,
    holders: dict[tuple[Exercise, int], list[StudentGrade]],
    others: int,
) -> None:
    matches: dict[str, list[QuestionMark]] = defaultdict(list)
    for mark in grade.marks:
        for place in mark.answer.fits:
            for other in holders[mark.exercise, place]:
                matches[other.student.id].append(mark)

    def chance(student: str) -> float:
        shares = (len(m.answer.fits) / len(assignment.pool(m.exercise)) for m in matches[student])
        return others * math.prod(shares)

    if matches and chance(closest := min(matches, key=chance)) <= _MOST_LUCK:
        answers = ", ".join(f"{m.exercise.id} {m.answer.text}".strip() for m in matches[closest])
        grade.resemblances.append(
            f"Answers that are wrong for this student are right for the task of student {closest}: {answers}."
        )


def _compare_essays(
    assignment: Assignment, exercise: Exercise, scripts: Sequence[StudentGrade]
) -> None:
    tasks = list({task.twist: task for task in assignment.pool(exercise)}.values())
    asked = _phrases(" ".join([exercise.prompt, *map(exercise.task_text, tasks)])).keys()
    sources: dict[Phrase, list[str]] = defaultdict(list)
    models = [exercise.solution, *map(exercise.right_text, tasks)]
    for phrase in _phrases(" ".join(models)):
        sources[phrase].append("the model answer")
    place = assignment.marked.index(exercise)
    essays = []
    for grade in scripts:
        if essay := grade.marks[place].essay:
            own = [phrase for phrase in _phrases(essay.text) if phrase not in asked]
            author = f"that of student {grade.student.team[0].id}"
            essays.append((grade, author, own))
            for phrase in own:
                if len(sources[phrase]) < _MOST_COMPARED and author not in sources[phrase]:
                    sources[phrase].append(author)
    for grade, author, own in essays:
        shared = Counter(source for phrase in own for source in sources[phrase] if source != author)
        for source, count in shared.most_common(1):
            if count >= max(_FEWEST_PHRASES, _SHARED * len(own)):
                example = " ".join(next(phrase for phrase in own if source in sources[phrase]))
                grade.resemblances.append(
                    f"The essay {exercise.id} matches {source}: {count} of its {len(own)} "
                    f"{_PHRASE_WORDS}-word phrases are the same, such as “{example}”."
                )


def _phrases(text: str) -> dict[Phrase, None]:
    words = re.findall(r"\w+", text.casefold())
    return dict.fromkeys(zip(*(words[start:] for start in range(_PHRASE_WORDS)), strict=False))
