"""A lesson as a page, and its sheet as a page."""

import re
from collections.abc import Iterator

import nbformat

from course_utils.marking.exercise import Exercise
from course_utils.marking.formula import tidy
from course_utils.marking.lesson import Lesson
from course_utils.practice import sheets
from tools.build import ROOT, lesson_notebook
from tools.site import embeds
from tools.site.markdown import fenced, from_notebook, notebook_link, raw

_SHEET_OPENING = """\
# Exercises {name}

These exercises go with [lesson {number:02}](../lessons/{stem}.md). The whole sheet takes about \
{minutes} minutes. You can answer {count} of its {whole} exercises on this page, with a pencil. The \
others need a notebook: {notebook}. The home page counts an exercise that you solve in either place."""


def lesson_page(lesson: Lesson) -> str:
    built = nbformat.read(ROOT / "notebooks" / lesson.filename, 4)
    outputs = {cell.id: cell.get("outputs", []) for cell in built.cells}
    blocks: list[str] = []
    for cell in lesson_notebook(lesson, leave_out="notebook-only").cells:
        if cell.cell_type == "markdown":
            blocks.append(_with_anchors(from_notebook(cell.source)))
        else:
            blocks += _code_cell(lesson, cell.source, outputs[cell.id])
        if cell.id == "outcomes":
            notebook = notebook_link("Open it as a notebook", f"notebooks/{lesson.filename}")
            slides = f' Or show its <a href="../slides/{lesson.stem}.html">slides</a>.'
            blocks.append(f"{notebook}, to change its code.{slides}")
    return "\n\n".join(blocks)


def sheet_page(lesson: Lesson) -> str:
    path = f"exercises/{lesson.filename}"
    opening = _SHEET_OPENING.format(
        name=lesson.name,
        number=lesson.number,
        stem=lesson.stem,
        minutes=lesson.sheet_minutes,
        count=sum(exercise.pencil for exercise in lesson.exercises),
        whole=len(lesson.exercises),
        notebook=notebook_link("open the sheet as a notebook", path),
    )
    blocks = [opening]
    for exercise in lesson.exercises:
        blocks += [f"## {sheets.heading(lesson, exercise)}", raw(embeds.anchor(exercise.id))]
        if exercise.pencil:
            blocks += _pencil_exercise(lesson, exercise)
        else:
            blocks.append(f"Do this one {notebook_link('in the notebook', path)}.")
    blocks.append(from_notebook(sheets.next_lesson_link(lesson)))
    return "\n\n".join(blocks)


def _pencil_exercise(lesson: Lesson, exercise: Exercise) -> Iterator[str]:
    if lead_up := exercise.lead_up:
        example = (
            f"{from_notebook(tidy(lead_up.problem))}\n\n{fenced('python', tidy(lead_up.code))}"
        )
        yield f"<details><summary>A worked example</summary>\n\n{example}\n\n</details>"
    yield from_notebook(exercise.question_text())
    yield raw(embeds.panel("exercise", "../", exercise.id, lesson.number))


def _with_anchors(text: str) -> str:
    def anchored(heading: re.Match[str]) -> str:
        return f"{heading[0]}\n\n{raw(embeds.anchor(heading[1]))}\n"

    return re.sub(r"^## (.*)", anchored, text, flags=re.MULTILINE)


def _code_cell(lesson: Lesson, source: str, outputs: list[nbformat.NotebookNode]) -> Iterator[str]:
    if found := re.fullmatch(r'explore\("(\w+)".*\)', source):
        yield raw(embeds.explorer(found[1], "../"))
    elif found := re.fullmatch(r'ask\("(\w+)"\)', source):
        is_guess = next(q.guess for q in lesson.questions if q.id == found[1])
        yield raw(embeds.panel("question", "../", found[1], lesson.number, is_guess=is_guess))
    elif found := re.search(r'= \.\.\.\s+check\("(\w+)"', source):
        yield raw(embeds.panel("exercise", "../", found[1], lesson.number))
    else:
        yield fenced("python", source)
        # What follows a still is its live widget, which has no place here.
        stills = ["mc-still" in o.get("data", {}).get("text/html", "") for o in outputs]
        pairs = zip(outputs, [False, *stills], strict=False)
        yield from (_output(output) for output, is_widget in pairs if not is_widget)


def _output(output: nbformat.NotebookNode) -> str:
    data = output.get("data", {})
    if html := data.get("text/html"):
        if "mc-still" in html:
            html = re.sub(r'^<style>.*?</style>|<p class="mc-wake">.*?</p>', "", html)
        return raw(f'<div class="shown">{html}</div>')
    if "text/latex" in data:
        return fenced("{math}", data["text/latex"].strip("$ \n").replace("\\displaystyle", ""))
    if "text/markdown" in data:
        return data["text/markdown"]
    if output.output_type == "error":
        return fenced("text", f"{output.ename}: {output.evalue}")
    return fenced("text", output.get("text") or data["text/plain"])
