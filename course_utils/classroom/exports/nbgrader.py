"""nbgrader: a source notebook, whose hidden tests call `classroom.nbgrader_marks`."""

from course_utils.classroom import packing
from course_utils.classroom.assignment import posted_notebook
from course_utils.classroom.assignment.loading import Assignment
from course_utils.marking.exercise import Exercise
from course_utils.practice import sheets
from course_utils.practice.sheets import Cell


def export(assignment: Assignment) -> dict[str, bytes]:
    # The ID's cell has no role: nbgrader would blank it as an answer, and restore it if locked.
    identity, instructions, setup = posted_notebook.opening_cells(assignment, "")
    key = (
        "from course_utils.classroom.nbgrader_marks import marks as _marks\n"
        f'_KEY = "{packing.pack(assignment.source.to_plain())}"'
    )
    # nbgrader strips hidden tests only from a cell that is graded, hence the 0 points.
    key_cell = sheets.code_cell("key", f"# This cell is used for marking.\n{_hidden(key)}")
    cells = [identity, _role(instructions), _role(setup), _role(key_cell, points=0)]
    for exercise in assignment.marked:
        question, _ = posted_notebook.question_cells(assignment, exercise, None)
        cells += [_role(question), *_answer_cells(assignment, exercise)]
    notebook = sheets.notebook([*cells, *posted_notebook.closing_cells()])
    name = assignment.source.name
    return {f"nbgrader/source/{name}/{name}.ipynb": posted_notebook.to_text(notebook).encode()}


def _answer_cells(assignment: Assignment, exercise: Exercise) -> list[Cell]:
    name = exercise.id
    points = assignment.points(exercise)
    with assignment.in_folder():
        setup = exercise.setup_code(personal=assignment.is_personal(exercise))
    source = (
        f"{setup}\n\n{exercise.starter_code()}\n\n"
        "# Put your answer above, and delete the line that raises an error.\n"
        f"### BEGIN SOLUTION\n{exercise.answer_code(assignment.solution(exercise, 'key'))}\n### END SOLUTION"
    )
    answer = sheets.code_cell(f"{name}-answer", source.lstrip())
    if exercise.by_hand:
        return [_role(answer, solution=True, points=points)]
    hidden = _hidden(f'_marks(_KEY, STUDENT_ID, "{name}", {name})')
    test = sheets.code_cell(f"{name}-test", f'check("{name}", {name})\n{hidden}')
    return [_role(answer, solution=True), _role(test, points=points)]


def _hidden(code: str) -> str:
    return f"### BEGIN HIDDEN TESTS\n{code}\n### END HIDDEN TESTS"


def _role(cell: Cell, *, solution: bool = False, points: float | None = None) -> Cell:
    cell["metadata"]["nbgrader"] = {
        "schema_version": 3,
        "grade_id": cell["id"],
        "grade": points is not None,
        "solution": solution,
        "locked": not solution,
        "task": False,
        **({} if points is None else {"points": points}),
    }
    return cell
