"""A made-up class, to try the tools on. No real person's name or work is in it."""

import json
import zipfile
from pathlib import Path

from course_utils.classroom.assignment import posted_notebook
from course_utils.classroom.assignment.loading import Assignment
from course_utils.classroom.lms import systems
from course_utils.classroom.lms.gradebook import Sample
from course_utils.marking.draw import Draw
from course_utils.tables.writing import to_bytes

# Students 2 to 6 each have one of the usual accidents.
_MISSING, _LATE, _DAMAGED, _COPIED, _UNTIDY = range(2, 7)


def student_id(index: int) -> str:
    return f"S{index:04}"


def answers(assignment: Assignment, index: int) -> dict[str, str]:
    """Stronger students slip less often, and harder questions trip up more of them."""
    draw = Draw(f"synthetic:{index}")
    weakness = 0.02 + 0.5 * draw.uniform(0, 1, 2) ** 2
    chosen = {}
    for exercise in assignment.marked:
        task = assignment.variant(exercise, student_id(index))
        if exercise.by_hand:
            # Shuffled, or every made-up essay would be reported as a copy of the model answer.
            words = draw.shuffled(exercise.right_text(task).split())[: draw.integer(15, 40)]
            chosen[exercise.id] = f"A made-up answer: {' '.join(words)}"
        elif draw.uniform(0, 1, 3) > weakness * exercise.level:
            chosen[exercise.id] = exercise.posed(task).solution
        elif (slips := exercise.wrong_answers(task)) and draw.integer(1, 6) > 1:
            chosen[exercise.id] = draw.choice(slips[:4])[1]
    return chosen


def write_class(assignment: Assignment, folder: Path, size: int, system: str) -> tuple[Path, Path]:
    """A download and a gradebook export."""
    download = folder / "synthetic-submissions.zip"
    export = folder / "synthetic-gradebook.csv"
    students = [Sample(n, student_id(n), n == _LATE, n == _MISSING) for n in range(1, size + 1)]
    rows, stems = systems.GRADEBOOKS[system].sample(assignment.title, students)
    with zipfile.ZipFile(download, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for student, stem in zip(students, stems, strict=True):
            author = 1 if student.number == _COPIED else student.number
            text = json.dumps(
                posted_notebook.notebook(assignment, student.typed_id, answers(assignment, author))
            )
            if not student.missing:
                content = text[:500] if student.number == _DAMAGED else text
                archive.writestr(f"{stem}{assignment.source.name}.ipynb", content)
            if student.number == _UNTIDY:
                archive.writestr(f"{stem}notes.txt", "Rough work.")
    export.write_bytes(to_bytes(rows))
    return download, export
