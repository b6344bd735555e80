"""`grade` against a bare nbclient run and `nbgrader autograde`, on the same answers."""

import json
import tempfile
import time
from pathlib import Path

import click
import nbformat
from nbclient import NotebookClient

from benchmarks.measure import timed
from course_utils.classroom import demo
from course_utils.classroom.assignment import assigning, posted_notebook
from course_utils.classroom.assignment.loading import Assignment
from course_utils.classroom.judging.judge import prove_key

_LESSONS = (2, 6)
# A quarter of the notebooks also draw a plot, and a quarter fit a model.
_EXTRAS = (
    "import matplotlib.pyplot as plt\nplt.scatter([1, 2, 3], [2, 4, 5])\nplt.show()",
    "from sklearn.linear_model import LinearRegression\nLinearRegression().fit([[1], [2]], [2, 4]).coef_",
    "",
    "",
)


def set_work(root: Path, lessons: tuple[int, ...] = _LESSONS) -> Assignment:
    return assigning.assign(root / "hw", list(lessons), [], prove_key)[0]


def submission(assignment: Assignment, index: int) -> nbformat.NotebookNode:
    notebook = posted_notebook.notebook(
        assignment, demo.student_id(index), demo.answers(assignment, index)
    )
    notebook["cells"][-1]["source"] += f"\n{_EXTRAS[index % len(_EXTRAS)]}"
    return nbformat.from_dict(notebook)


def bare(assignment: Assignment, root: Path, size: int) -> float:
    """Only running each notebook, one after another, with no marking and no sandbox."""
    notebooks, started = (
        [submission(assignment, index) for index in range(size)],
        time.perf_counter(),
    )
    for notebook in notebooks:
        NotebookClient(
            notebook, allow_errors=True, resources={"metadata": {"path": root}}
        ).execute()
    each = (time.perf_counter() - started) / size
    print(f"nbclient, {size}: {each:.2f} s each")
    return each


def ours(assignment: Assignment, root: Path, size: int) -> float:
    inbox = root / f"in-{size}"
    inbox.mkdir()
    for index in range(size):
        text = json.dumps(submission(assignment, index))
        (inbox / f"{demo.student_id(index)}.ipynb").write_bytes(text.encode())
    command = ("course_utils", "grade", root / "hw", inbox, "--out", root / f"out-{size}")
    (seconds, memory), (again, _) = timed(*command), timed(*command)
    print(
        f"grade {size}: {seconds:.1f} s, {seconds / size:.3f} s each, {memory:.0f} MB; again {again:.1f} s"
    )
    return seconds / size


def theirs(assignment: Assignment, root: Path, size: int) -> float:
    timed("course_utils", "export", root / "hw", "--to", "nbgrader")
    course = root / "hw" / "nbgrader"
    timed("nbgrader", "generate_assignment", "hw", cwd=course)
    for index in range(size):
        released = nbformat.read(course / "release" / "hw" / "hw.ipynb", 4)
        typed = {cell.id: cell.source for cell in submission(assignment, index).cells}
        for cell in released.cells:
            if cell.id in ("student-id", "checklist") or cell.id.endswith("-answer"):
                cell.source = typed[cell.id]
        folder = course / "submitted" / demo.student_id(index) / "hw"
        folder.mkdir(parents=True)
        nbformat.write(released, folder / "hw.ipynb")
    seconds, _ = timed("nbgrader", "autograde", "hw", cwd=course)
    print(f"nbgrader autograde, {size}: {seconds:.1f} s, {seconds / size:.2f} s each")
    return seconds / size


@click.command()
@click.option("--sizes", multiple=True, default=(120, 1200))
@click.option("--peer-size", default=12, help="The peers work serially, so a sample will do.")
@click.option("--lesson", "lessons", multiple=True, default=_LESSONS)
def main(sizes: tuple[int, ...], peer_size: int, lessons: tuple[int, ...]) -> None:
    with tempfile.TemporaryDirectory() as name:
        root = Path(name)
        assignment = set_work(root, lessons)
        print(f"{len(assignment.marked)} questions")
        peers = (
            {
                "nbclient": bare(assignment, root, peer_size),
                "nbgrader": theirs(assignment, root, peer_size),
            }
            if peer_size
            else {}
        )
        for size in sizes:
            each = ours(assignment, root, size)
            print(*(f"  {seconds / each:.1f}× {peer}" for peer, seconds in peers.items()))
        for lms in ("canvas", "moodle"):
            download, book = demo.write_class(assignment, root, 300, lms)
            seconds, _ = timed(
                "course_utils",
                "grade",
                root / "hw",
                download,
                "--out",
                root / lms,
                "--gradebook",
                book,
            )
            print(f"300 students from {lms.title()}, download to upload files: {seconds:.1f} s")


if __name__ == "__main__":
    main()
