"""The one notebook that is posted, and any student's copy of it with answers filled in."""

import json
from collections.abc import Mapping

from course_utils.classroom.assignment import setup_cell
from course_utils.classroom.assignment.loading import Assignment
from course_utils.errors import CourseError
from course_utils.marking.exercise import Exercise
from course_utils.marking.formula import tidy
from course_utils.practice import sheets
from course_utils.practice.sheets import Cell, Notebook
from course_utils.student.tasks import plain_id
from course_utils.wording import listed

_INSTRUCTIONS = """\
# {title}

{count} questions, {points:g} points. This notebook needs Python 3.11 or later, with {libraries}.{own}

1. Type your ID in the cell above, and run it. Your numbers depend on your ID. Then run the set-up \
cell below. Run both cells again whenever you reopen this notebook.
2. Run each question's cell to see your numbers. Put your answer in place of `...`, and run the \
cell again.{tasks}
3. `check` tells you whether your answer is ready to hand in, **not whether it is right**. Functions \
are marked on inputs that you have not seen. Where a question says to write it yourself, a \
library's metric earns no marks.
4. Before you hand in this file, restart the kernel, run all the cells, and save. The grader also \
runs the cells from top to bottom. It has no internet, none of your other files, and {seconds:g} \
seconds for each cell."""
_TASKS = (
    " **Some cells also show a card called *Your task*.** The card is part of the question, and "
    "it differs from student to student."
)
_CLOSING = "## Before you hand in\n\nRun all the cells. This one lists where each answer stands."


def to_text(notebook: Notebook) -> str:
    return json.dumps(notebook, indent=1, ensure_ascii=False) + "\n"


def notebook(
    assignment: Assignment, student_id: str = "", answers: Mapping[str, str | None] | None = None
) -> Notebook:
    """The notebook to post or, with an ID and a formula for some questions, a student's copy."""
    cells = opening_cells(assignment, student_id)
    for exercise in assignment.marked:
        cells += question_cells(assignment, exercise, (answers or {}).get(exercise.id))
    return sheets.notebook([*cells, *closing_cells()])


def key(assignment: Assignment, student_id: str) -> Notebook:
    if not plain_id(student_id):
        raise CourseError("The student's ID is empty.")
    answers = {e.id: assignment.solution(e, student_id) for e in assignment.marked}
    return notebook(assignment, student_id, answers)


def question_cells(assignment: Assignment, exercise: Exercise, answer: str | None) -> list[Cell]:
    points = assignment.points(exercise)
    position = assignment.marked.index(exercise) + 1
    heading = f"{position}. {exercise.title} ({points:g} point{'' if points == 1 else 's'})"
    with assignment.in_folder():
        return sheets.exercise_cells(
            exercise, heading, answer, personal=assignment.is_personal(exercise)
        )


def opening_cells(assignment: Assignment, student_id: str) -> list[Cell]:
    own = tidy(assignment.settings.instructions)
    instructions = _INSTRUCTIONS.format(
        title=assignment.title,
        count=len(assignment.marked),
        points=assignment.max_score,
        libraries=listed(_libraries(assignment)),
        own=own and f"\n\n{own}",
        tasks=_TASKS if any(map(assignment.is_personal, assignment.marked)) else "",
        seconds=assignment.settings.seconds_per_cell,
    )
    typed = json.dumps(student_id, ensure_ascii=False)
    folded = {"jupyter": {"source_hidden": True}, "cellView": "form"}  # JupyterLab's, and Colab's
    return [
        sheets.code_cell("student-id", f"STUDENT_ID = {typed}  # type your ID between the quotes"),
        sheets.text_cell("instructions", instructions),
        sheets.code_cell("setup", setup_cell.code(assignment), **folded),
    ]


def closing_cells() -> list[Cell]:
    return [sheets.text_cell("closing", _CLOSING), sheets.code_cell("checklist", "checklist()")]


def _libraries(assignment: Assignment) -> list[str]:
    needed = ["NumPy"]
    for exercise in assignment.marked:
        needed += exercise.libraries
        if "sklearn" in exercise.solution + getattr(exercise, "imports", ""):
            needed.append("scikit-learn")
        if any(isinstance(value, dict) for value in assignment.pool(exercise)[0].givens.values()):
            needed.append("pandas")
    return list(dict.fromkeys(needed))
