"""The page on which a person marks written answers, and who gets which."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any
from urllib.parse import quote

from course_utils.classroom.assignment.loading import Assignment
from course_utils.classroom.grading import written
from course_utils.classroom.grading.scores import Grade
from course_utils.classroom.grading.written import Essay
from course_utils.classroom.reports import pages as templates
from course_utils.classroom.submissions import notebook as notebooks
from course_utils.classroom.submissions import own_words
from course_utils.student.cards import markdown_html

FOLDER, SOLE_MARKER = "marking", "all"
# One answer in this many goes to a second marker too, to show whether they mark alike.
SECOND_MARKED = 10
_MOST_EXHIBITS, _LARGEST_PICTURE, _LONGEST_TEXT = 8, 2_000_000, 4000
_PICTURES = ("image/png", "image/jpeg", "image/gif")


def deal(dealt: dict[str, list[str]], essays: Sequence[Essay], markers: Sequence[str]) -> None:
    """Share out new answers evenly. Those already dealt stay with their markers."""
    markers = (
        markers
        or sorted({marker for some in dealt.values() for marker in some} - {SOLE_MARKER})
        or [SOLE_MARKER]
    )
    codes = sorted({(essay.exercise.id, essay.code) for essay in essays})
    kept = {code: [m for m in dealt.get(code, ()) if m in markers] for _, code in codes}
    load = Counter(marker for some in kept.values() for marker in some)
    for place, (_, code) in enumerate(codes):
        if not kept[code]:
            least_busy = sorted(markers, key=load.__getitem__)
            kept[code] = least_busy[: 1 if place % SECOND_MARKED else 2]
            load.update(kept[code])
    dealt.update(kept)


def pages(
    assignment: Assignment, grades: Sequence[Grade], dealt: Mapping[str, Sequence[str]]
) -> Iterator[tuple[str, str]]:
    """Each marker's name and page."""
    found = {m.essay.code: (grade, m.essay) for grade in grades for m in grade.marks if m.essay}
    for marker in sorted({marker for code in found for marker in dealt[code]}):
        tasks: dict[tuple[int, str], dict[str, Any]] = {}
        for code, (grade, essay) in sorted(found.items()):
            if marker in dealt[code]:
                key = assignment.marked.index(essay.exercise), essay.exercise.task_text(essay.task)
                if key not in tasks:
                    tasks[key] = _task(assignment, essay)
                tasks[key]["answers"].append(_answer(assignment, grade, essay))
        yield (
            marker,
            templates.render(
                "marking.html",
                title=assignment.title,
                marker=marker,
                work={
                    "store": f"marks {assignment.digest('marking')[:12]} {marker}",
                    "filename": f"written-{marker}.csv",
                    "showsRubric": assignment.settings.show_answers,
                    "columns": written.COLUMNS,
                    "tasks": [tasks[key] for key in sorted(tasks)],
                },
            ),
        )


def _task(assignment: Assignment, essay: Essay) -> dict[str, Any]:
    exercise, task = essay.exercise, essay.task
    return {
        "question": exercise.id,
        "title": exercise.title,
        "prompt": templates.typeset(exercise.statement(personal=True)),
        "task": markdown_html(exercise.task_text(task)),
        "model": markdown_html(exercise.right_text(task)),
        "rubric": list(exercise.rubric_for(task)),
        "points": assignment.points(exercise),
        "answers": [],
    }


def _answer(assignment: Assignment, grade: Grade, essay: Essay) -> dict[str, Any]:
    assert grade.student.graded_file
    data = grade.student.graded_file.read()
    raw, cells = notebooks.raw_cells(data), notebooks.parse(data, assignment).cells
    part = own_words.part(essay.exercise, cells)
    shown = [
        (place not in part, bundle)
        for place, cell in enumerate(raw)
        for bundle in notebooks.shown_in(cell)
        if not notebooks.is_card(bundle)
    ]
    # Its own part comes first. From elsewhere only plots and tables are taken.
    exhibits = [
        _exhibit(bundle, elsewhere) for elsewhere, bundle in sorted(shown, key=lambda s: s[0])
    ]
    stray = own_words.stray_text(cells, assignment)[:_LONGEST_TEXT]
    names = [name for s in grade.student.team for name in (s.name, s.typed_id) if len(name) > 3]
    own_names = re.compile("|".join(map(re.escape, names)) or "$^", re.IGNORECASE)
    return {
        "code": essay.code,
        "text": own_names.sub("[name]", essay.text),
        "elsewhere": "" if stray.strip() in essay.text else own_names.sub("[name]", stray),
        "exhibits": list(filter(None, exhibits))[:_MOST_EXHIBITS],
    }


def _exhibit(bundle: dict[str, str], elsewhere: bool) -> dict[str, Any] | None:
    """A picture or plain text. A student's HTML is never used, and a table always has its text."""
    for kind in _PICTURES:
        content = "".join(bundle.get(kind, "").split())
        if len(content) <= _LARGEST_PICTURE and re.fullmatch(r"[A-Za-z0-9+/=]+", content):
            return {"picture": f"data:{kind};base64,{content}", "elsewhere": elsewhere}
    if 0 < len(svg := bundle.get("image/svg+xml", "")) <= _LARGEST_PICTURE:
        # As an image, an SVG runs no script and fetches nothing.
        return {
            "picture": f"data:image/svg+xml,{quote(svg, errors='replace')}",
            "elsewhere": elsewhere,
        }
    text = bundle.get("text/plain", "").strip()
    if text and (not elsewhere or "<table" in bundle.get("text/html", "")):
        return {"text": text[:_LONGEST_TEXT], "elsewhere": elsewhere}
    return None
