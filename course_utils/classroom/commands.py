"""The arguments of the instructor's commands."""

import re
import shlex
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import Any

import click

from course_utils.errors import CourseError

_folder = click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
_no_sandbox = click.option(
    "--no-sandbox", is_flag=True, help="Let student code read and change whatever you can."
)
_FILE = click.Path(dir_okay=False, path_type=Path)
_EXISTING = click.Path(exists=True, path_type=Path)


@click.command()
@_folder
@click.option("--lessons", default="", help="Set all of these lessons' exercises, such as 2,6.")
@click.option("--exercises", default="", help="Set single exercises, such as mae,huber.")
@click.option(
    "--plain", is_flag=True, help="Set them as the sheets have them, with no personal tasks."
)
def assign(folder: Path, lessons: str, exercises: str, plain: bool) -> None:
    """Write DIR/assignment.toml and the one notebook to post.

    After editing assignment.toml, run this again with no options.
    """
    from course_utils.classroom.assignment import assigning
    from course_utils.classroom.judging.judge import prove_key

    assignment, notices = assigning.assign(
        folder, _lesson_numbers(lessons), _listed(exercises), prove_key, plain=plain
    )
    _say(notices)
    click.echo(f"Questions: {len(assignment.marked)}. Points: {assignment.max_score:g}.")
    click.echo(
        f"The notebook for students is {folder / assignment.source.name}.ipynb. Keep the rest of "
        "the folder private."
    )


@click.command()
@_folder
@click.option("--student", required=True, help="The ID that the student types.")
@click.option("--out", type=_FILE, required=True)
def key(folder: Path, student: str, out: Path) -> None:
    """Write one student's notebook with every answer filled in."""
    from course_utils.classroom.assignment import loading, posted_notebook
    from course_utils.student.files import write_new

    loaded = loading.load(loading.read_source(folder))
    if out.suffix.lower() != ".ipynb":
        raise CourseError("The key is a notebook, so --out must end in .ipynb.")
    if out.resolve() == (folder / f"{loaded.source.name}.ipynb").resolve():
        raise CourseError(
            "That is the notebook that students get. Choose another name for the key."
        )
    _say(write_new(out, posted_notebook.to_text(posted_notebook.key(loaded, student)).encode()))
    click.echo(f"Wrote {out}.")


@click.command()
@_folder
@click.argument("submissions", nargs=-1, required=True, type=_EXISTING)
@click.option("--out", type=click.Path(file_okay=False, path_type=Path), required=True)
@click.option("--gradebook", type=_FILE, help="Your export from Canvas, or Moodle's worksheet.")
@click.option("--column", help="The gradebook's column to fill in.")
@click.option("--groups", type=_FILE, help="Canvas's export of the group set, for group work.")
@click.option("--roster", type=_FILE, help="A class list from anywhere, with a column `id`.")
@click.option("--markers", default="", help="Share written answers among these, such as ann,bo.")
@click.option("--pattern", help='How files are named, such as "hw1_{id}_*.ipynb".')
@click.option("--workers", type=click.IntRange(1, 256), help="By default, one for each core.")
@click.option("--scheduler", metavar="ADDRESS", help="Grade on this Dask cluster.")
@_no_sandbox
def grade(
    folder: Path,
    submissions: tuple[Path, ...],
    out: Path,
    gradebook: Path | None,
    column: str | None,
    groups: Path | None,
    roster: Path | None,
    markers: str,
    pattern: str | None,
    workers: int | None,
    scheduler: str | None,
    no_sandbox: bool,
) -> None:
    """Grade SUBMISSIONS: a zip from your LMS, or a folder of ID.ipynb files.

    For late work, add its file or folder as a second path. You can run this again at any time.
    """
    from course_utils.classroom import pipeline
    from course_utils.classroom.judging import workers as judging
    from course_utils.classroom.sandbox import proof

    if not no_sandbox:
        proof.refuse_exposed([folder, out, *submissions])
    machines = judging.Machines("none" if no_sandbox else "default", workers, scheduler)
    options = pipeline.Options(
        gradebook, column, groups, roster, pattern, markers=_listed(markers.casefold())
    )
    _say(pipeline.grade(folder, submissions, out, options, partial(judging.judge_class, machines)))


@click.command()
@_folder
@click.option("--to", required=True, metavar="paper|canvas-quiz|moodle-quiz|gradescope|nbgrader")
@click.option(
    "--copies", type=click.IntRange(1, 2000), default=30, help="How many versions of a quiz."
)
@click.option("--lessons", default="", help="Make the quiz from these lessons, such as 2,6.")
@click.option("--minutes", type=click.IntRange(5, 300), help="The length of the quiz.")
def export(folder: Path, to: str, copies: int, lessons: str, minutes: int | None) -> None:
    """Write a supervised quiz, or the assignment for another grader. The files hold the answers."""
    from course_utils.classroom.assignment import loading
    from course_utils.classroom.exports import (
        canvas_quiz,
        gradescope,
        moodle_quiz,
        nbgrader,
        paper_quizzes,
        quiz_tasks,
    )
    from course_utils.student.files import write_new

    quizzes = {"paper": paper_quizzes, "canvas-quiz": canvas_quiz, "moodle-quiz": moodle_quiz}
    target = _chosen("--to", to, quizzes | {"gradescope": gradescope, "nbgrader": nbgrader})
    choices = quiz_tasks.Choices(copies, _lesson_numbers(lessons), minutes)
    is_quiz = target in quizzes.values()
    if (lessons or minutes) and not is_quiz:
        raise CourseError(f"--lessons and --minutes are only for a quiz. Leave them out for {to}.")
    assignment = loading.load(loading.read_source(folder))
    files = target.export(assignment, choices) if is_quiz else target.export(assignment)
    _say(quiz_tasks.left_out(assignment, choices) if is_quiz else [])
    for name, content in files.items():
        _say([*write_new(folder / name, content), f"Wrote {folder / name}"])
    if target is paper_quizzes:
        needed = paper_quizzes.minutes_needed(assignment, choices)
        click.echo(f"It takes about {needed} minutes. --minutes and --lessons change its length.")
    if target is moodle_quiz:
        click.echo(
            "Import it into the question bank. Then add one random question from each category to "
            "a quiz, and set the points and the time limit there."
        )


@click.command()
@_folder
@click.option("--lms", "system", default="canvas", metavar="canvas|moodle")
@click.option("--students", type=click.IntRange(6, 5000), default=24)
@_no_sandbox
@click.pass_context
def demo(
    context: click.Context, folder: Path, system: str, students: int, no_sandbox: bool
) -> None:
    """Set an assignment in a new DIR, make up a synthetic class, and grade it."""
    from course_utils import bank
    from course_utils.classroom import demo
    from course_utils.classroom.assignment import assigning
    from course_utils.classroom.judging.judge import prove_key
    from course_utils.classroom.lms import systems
    from course_utils.classroom.sandbox import proof

    _chosen("--lms", system, systems.GRADEBOOKS)
    if folder.exists() and any(folder.iterdir()):
        raise CourseError(f"{folder} is not empty. Name a new folder for the demonstration.")
    written = next(name for name, item in bank.exercises().items() if item.by_hand)
    work = folder / "homework"
    out = folder / "marks"
    assignment, _ = assigning.assign(work, [2], [written], prove_key)
    download, book = demo.write_class(assignment, folder, students, system.lower())
    words = ["metrics-course", "grade", work, download, "--out", out, "--gradebook", book]
    # These notebooks are the course's own, so a missing sandbox need not stop them.
    if no_sandbox := no_sandbox or proof.best_available() == "none":
        words.append("--no-sandbox")
        click.echo("There is no sandbox in this run. Real students' work needs one.")
    click.echo(f"The class is synthetic. Grading it with:\n\n  {shlex.join(map(str, words))}\n")
    context.invoke(
        grade, folder=work, submissions=[download], out=out, gradebook=book, no_sandbox=no_sandbox
    )


COMMANDS = (assign, key, grade, export, demo)


def _chosen(option: str, name: str, choices: dict[str, Any]) -> Any:
    if name.lower() not in choices:
        raise CourseError(f"{option} must be one of {', '.join(choices)}, and not {name!r}.")
    return choices[name.lower()]


def _lesson_numbers(text: str) -> list[int]:
    from course_utils import bank

    last = bank.lessons()[-1].number
    if not all(item.isdecimal() and int(item) <= last for item in _listed(text)):
        raise CourseError(f"--lessons takes numbers up to {last}, such as 2,6, and not {text!r}.")
    return list(dict.fromkeys(map(int, _listed(text))))


def _listed(text: str) -> list[str]:
    return list(dict.fromkeys(re.findall(r"[^,;\s]+", text)))


def _say(lines: Iterable[str]) -> None:
    for line in lines:
        # A file's name could hold codes that the terminal would obey.
        click.echo("".join(letter if letter.isprintable() else "?" for letter in line))
