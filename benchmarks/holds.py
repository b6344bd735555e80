"""How many marks `grade` holds in an untidy class, and whether a corrected ID costs marks in silence."""

import csv
import json
import tempfile
from collections import Counter
from collections.abc import Callable
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from benchmarks.measure import timed
from course_utils.classroom import demo
from course_utils.classroom.assignment import assigning, posted_notebook
from course_utils.classroom.assignment.loading import Assignment
from course_utils.classroom.judging.judge import prove_key
from course_utils.marking.draw import Draw
from course_utils.practice import sheets
from course_utils.student.cards import Status

# Stray cells, each with the share of students who leave one in. A language model that had not
# seen the grader wrote these and guessed the shares.
_STRAY_CELLS = {
    "y - y_hat": 0.65,
    "# try again later": 0.55,
    'hint("mae")': 0.4,
    'solution("mae")': 0.15,
    "import pandas as pd\nimport math\nfrom numpy.ma.core import mean": 0.35,
    "from google.colab import drive\ndrive.mount('/content/drive')\n%cd /content/drive/ML": 0.12,
    "from google.colab import files\nfiles.download('hw.ipynb')": 0.05,
    "!pip install scikit-learn\n%pip install -q sympy seaborn": 0.2,
    "import os, sys\nos.chdir(r'C:\\course')\nsys.path.append('..')": 0.08,
    "%matplotlib inline\nimport matplotlib.pyplot as plt\nplt.scatter(y, y)\nplt.show()": 0.25,
    "sum = 0\nfor v in y:\n    sum += abs(v)": 0.15,
    "np.mean(np.abs(y - yhat)": 0.25,
    "Name: a student, group B\nI didn't get number 10, sorry": 0.08,
    "use_numbers(2)": 0.07,
    "import warnings\nwarnings.filterwarnings('ignore')\nnp.quantile?": 0.12,
}
_EDITS: list[tuple[float, Callable[[str], str]]] = [
    (0.5, lambda code: code.replace("    return ", "    print('here')\n    return ")),
    (0.45, lambda code: f"# answer = np.mean((y - y_hat)**2)  forgot sqrt!!\n{code}"),
    (0.08, lambda code: code.replace("\ncheck(", "\n# check(")),
]
_COPIES_A_CELL = 0.2


def untidy(notebook: sheets.Notebook, draw: Draw) -> sheets.Notebook:
    cells = notebook["cells"]
    answers = [cell for cell in cells if cell["id"].endswith("-answer")]

    def add(source: str, after: sheets.Cell) -> None:
        cells.insert(cells.index(after) + 1, sheets.code_cell(f"stray-{len(cells)}", source))

    for share, edit in _EDITS:
        if draw.uniform(0, 1, 3) < share:
            cell = draw.choice(answers)
            cell["source"] = edit(cell["source"])
    if draw.uniform(0, 1, 3) < _COPIES_A_CELL:
        cell = draw.choice(answers)
        add(cell["source"], cell)
    for source, share in _STRAY_CELLS.items():
        if draw.uniform(0, 1, 3) < share:
            add(source, draw.choice(answers))
    return notebook


def graded(root: Path, name: str, notebooks: list[sheets.Notebook]) -> list[dict[str, str]]:
    (inbox := root / name).mkdir()
    for index, notebook in enumerate(notebooks):
        (inbox / f"{demo.student_id(index)}.ipynb").write_bytes(json.dumps(notebook).encode())
    timed("course_utils", "grade", root / "hw", inbox, "--out", root / f"{name}-marks")
    with (root / f"{name}-marks" / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def untidy_class(assignment: Assignment, root: Path, size: int) -> Counter[str]:
    def tidy(index: int) -> sheets.Notebook:
        answers = demo.answers(assignment, index)
        return posted_notebook.notebook(assignment, demo.student_id(index), answers)

    before = graded(root, "tidy", [tidy(index) for index in range(size)])
    after = graded(root, "untidy", [untidy(tidy(index), Draw(index)) for index in range(size)])
    counts = Counter(held=sum(row["status"] == "review" for row in after))
    for then, now in zip(before, after, strict=True):
        if now["status"] == "graded" and now["score"] != then["score"]:
            counts["final with another score"] += 1
    return counts


def corrected_id(assignment: Assignment, folder: Path, index: int) -> sheets.Notebook:
    """The student answers in code under a mistyped ID, corrects it, and redoes what is flagged."""
    folder.mkdir()
    own = demo.student_id(index)
    mistyped = f"{own}x"
    first, second = (posted_notebook.key(assignment, student) for student in (mistyped, own))
    notebook = nbformat.from_dict(first)
    for step in ("answer", "correct the ID", "redo"):
        for cell, right in zip(notebook.cells, second["cells"], strict=True):
            is_flagged = f'data-status="{Status.OTHER_TASK}"' in str(cell.get("outputs"))
            if is_flagged or (step == "correct the ID" and cell.source.startswith("STUDENT_ID")):
                cell.source = right["source"]
        resources = {"metadata": {"path": folder}}
        NotebookClient(notebook, allow_errors=True, resources=resources).execute()
    return notebook


def corrected_ids(assignment: Assignment, root: Path, size: int) -> Counter[str]:
    notebooks = [corrected_id(assignment, root / f"home-{index}", index) for index in range(size)]
    rows = graded(root, "corrected", notebooks)
    return Counter(
        f"{row['status']}, {'full' if float(row['score']) == assignment.max_score else 'lost'} marks"
        for row in rows
    )


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        root = Path(name)
        assignment = assigning.assign(root / "hw", [1, 2], [], prove_key)[0]
        print(f"200 untidy notebooks: {dict(untidy_class(assignment, root, 200))}")
        print(f"40 corrected IDs: {dict(corrected_ids(assignment, root, 40))}")


if __name__ == "__main__":
    main()
