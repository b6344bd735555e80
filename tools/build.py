"""Rebuild notebooks/, exercises/ and solutions/: `python -m tools.build [LESSON NUMBER ...]`."""

import re
import time
import zlib
from collections import Counter
from pathlib import Path

import click
import jupytext
import nbformat
from nbclient import NotebookClient
from nbformat import NotebookNode

from course_utils import bank
from course_utils.marking.lesson import Lesson
from course_utils.practice import sheets
from tools.validate import lesson_problems, lesson_text

ROOT = Path(__file__).parent.parent
_WIDGET = "application/vnd.jupyter.widget-view+json"


def unrun_notebooks(lesson: Lesson) -> dict[str, NotebookNode]:
    """A lesson's notebooks, by the folder that each goes in."""
    made = {"notebooks": lesson_notebook(lesson)}
    if lesson.exercises and lesson.number:
        made["exercises"] = nbformat.from_dict(sheets.sheet(lesson, worked=False))
        made["solutions"] = nbformat.from_dict(sheets.sheet(lesson, worked=True))
    return made


def lesson_notebook(lesson: Lesson, leave_out: str = "site-only") -> NotebookNode:
    """The lesson without outputs, and without the cells that have the tag `leave_out`."""
    cells = jupytext.reads(lesson_text(lesson), fmt="md").cells
    seen = Counter[str]()
    for cell in cells:
        # An id comes from the cell's text, so editing one cell leaves the other ids alone.
        digest = f"{zlib.crc32(cell.source.encode()):08x}"
        seen[digest] += 1
        cell.id = f"{digest}-{seen[digest]}"
        for heading in re.findall(r"^## (.*)", cell.source, re.MULTILINE):
            cell.id = sheets.anchor(heading).partition("cell-id=")[2] or cell.id
        cell.metadata = {key: value for key, value in cell.metadata.items() if key == "tags"}
    cells = [cell for cell in cells if leave_out not in cell.metadata.get("tags", ())]
    outcomes = sheets.text_cell("outcomes", _outcomes(lesson))
    onward = sheets.text_cell("onward", _onward_links(lesson))
    return nbformat.from_dict(sheets.notebook([cells[0], outcomes, *cells[1:], onward]))


def _outcomes(lesson: Lesson) -> str:
    skills = "".join(f"\n- {outcome.skill}" for outcome in lesson.outcomes)
    return f"This lesson takes about {lesson.minutes} minutes. **After it, you can:**\n{skills}"


def _onward_links(lesson: Lesson) -> str:
    links = []
    if lesson.exercises and lesson.number:
        sheet = f"[{len(lesson.exercises)} exercises](../exercises/{lesson.filename})"
        links.append(f"**Practise:** {sheet}, about {lesson.sheet_minutes} minutes")
    links.append(
        "**Look up:** [the guide to choosing a metric, with the glossary](../docs/guide.md)"
    )
    return "\n\n".join([*links, sheets.next_lesson_link(lesson)]).strip()


def execute(notebook: NotebookNode, folder: Path) -> None:
    resources = {"metadata": {"path": str(folder)}}
    NotebookClient(
        notebook,
        resources=resources,
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
    ).execute()
    del notebook.metadata["language_info"]
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            # A widget dies with its kernel; the still picture above it is what readers get.
            output.get("data", {}).pop(_WIDGET, None)


@click.command()
@click.argument("numbers", nargs=-1, type=int)
def main(numbers: tuple[int, ...]) -> None:
    """Check and rebuild the lessons with these NUMBERS, or all of them."""
    known = {lesson.number: lesson for lesson in bank.lessons()}
    if unknown := sorted(set(numbers) - known.keys()):
        raise click.ClickException(f"There is no lesson {unknown[0]}. The last is {max(known)}.")
    chosen = [known[number] for number in numbers or known]
    if problems := [problem for lesson in chosen for problem in lesson_problems(lesson)]:
        raise click.ClickException("Nothing was built.\n" + "\n".join(problems))
    for lesson in chosen:
        for folder, notebook in unrun_notebooks(lesson).items():
            started = time.perf_counter()
            if folder != "exercises":
                execute(notebook, ROOT / folder)
            path = ROOT / folder / lesson.filename
            path.write_text(nbformat.writes(notebook) + "\n", encoding="utf-8", newline="\n")
            print(f"{folder}/{lesson.filename}  {time.perf_counter() - started:.1f} s")


if __name__ == "__main__":
    main()
