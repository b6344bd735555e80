"""The page on which a person marks written answers."""

import re
from collections.abc import Iterator
from functools import partial
from typing import Any
from urllib.parse import quote

from course_utils.classroom.assignment.loading import Assignment
from course_utils.classroom.lms.class_list import name_words
from course_utils.classroom.record import marker_sheets
from course_utils.classroom.record.essays import Essay, latest_scores
from course_utils.classroom.record.facts import MarkerScore
from course_utils.classroom.reports import pages as templates
from course_utils.classroom.reports.graded_class import GradedClass
from course_utils.classroom.submissions import notebook as notebooks
from course_utils.classroom.submissions import own_words
from course_utils.classroom.submissions.students import Student
from course_utils.student.cards import markdown_html
from course_utils.tables.writing import shown

FOLDER = "marking"
_MOST_EXHIBITS = 8
_LARGEST_PICTURE = 2_000_000
_LONGEST_TEXT = 4000
_PICTURES = ("image/png", "image/jpeg", "image/gif")


def pages(graded: GradedClass) -> Iterator[tuple[str, str]]:
    """Each marker's name and page."""
    assignment = graded.assignment
    dealt = graded.record.dealt
    scores = latest_scores(graded.record)
    found = {m.essay.code: (g.student, m.essay) for g in graded.grades for m in g.marks if m.essay}
    for marker in sorted({marker for code in found for marker in dealt[code]}):
        tasks: dict[tuple[int, str], dict[str, Any]] = {}
        for code, (student, essay) in sorted(found.items()):
            if marker in dealt[code]:
                key = assignment.marked.index(essay.exercise), essay.exercise.task_text(essay.task)
                if key not in tasks:
                    tasks[key] = _task(assignment, essay)
                saved = _saved_mark(essay, scores.get(code, {}).get(marker))
                tasks[key]["answers"].append(_answer(assignment, student, essay) | {"saved": saved})
        work = {
            "store": f"marks {assignment.digest('marking')[:12]} {marker}",
            "marker": marker,
            "filename": f"written-{marker}.csv",
            "columns": [*marker_sheets.COLUMNS, *marker_sheets.PAGE_COLUMNS],
            "missing": marker_sheets.MISSING,
            "tasks": [tasks[key] for key in sorted(tasks)],
        }
        yield (
            marker,
            templates.render("marking.html", title=assignment.title, marker=marker, work=work),
        )


def _task(assignment: Assignment, essay: Essay) -> dict[str, Any]:
    exercise = essay.exercise
    return {
        "question": exercise.id,
        "version": essay.version,
        "title": exercise.title,
        "prompt": templates.typeset(exercise.statement_for(essay.task)),
        "task": markdown_html(exercise.task_text(essay.task)),
        "model": markdown_html(exercise.right_text(essay.task)),
        "rubric": list(exercise.rubric_for(essay.task)),
        "points": assignment.points(exercise),
        "answers": [],
    }


def _saved_mark(essay: Essay, score: MarkerScore | None) -> dict[str, Any] | None:
    """What the record has from this marker, as the page keeps a mark."""
    if score is None or not essay.is_version(score.version):
        return None
    rubric = essay.exercise.rubric_for(essay.task)
    was_ticked = score.missed or score.share == 1
    return {
        "ticks": [n for n, line in enumerate(rubric) if was_ticked and line not in score.missed],
        "score": shown(score.score),
        "outOf": score.out_of,
        "comment": score.comment,
        "at": round(score.at * 1000),
        "version": essay.version,
    }


def _answer(assignment: Assignment, student: Student, essay: Essay) -> dict[str, Any]:
    assert student.graded_file
    assert student.notebook
    raw = notebooks.read_raw(student.graded_file.read()).cells
    cells = student.notebook.cells
    part = own_words.part(essay.exercise, cells)
    outputs = [
        (place not in part, bundle)
        for place, cell in enumerate(raw)
        for bundle in notebooks.shown_in(cell)
        if not notebooks.is_card(bundle)
    ]
    # Its own part comes first. From elsewhere only plots and tables are taken.
    exhibits = [
        _exhibit(bundle, elsewhere) for elsewhere, bundle in sorted(outputs, key=lambda s: s[0])
    ]
    stray = own_words.stray_text(cells, assignment)[:_LONGEST_TEXT]
    hide = partial(_own_names(student).sub, "[name]")
    for exhibit in filter(None, exhibits):
        if "text" in exhibit:
            exhibit["text"] = hide(exhibit["text"])
    return {
        "code": essay.code,
        "text": hide(essay.text),
        "elsewhere": "" if stray.strip() in essay.text else hide(stray),
        "exhibits": list(filter(None, exhibits))[:_MOST_EXHIBITS],
    }


def _own_names(student: Student) -> re.Pattern[str]:
    """The team's IDs, and their names in any order. One name alone counts if it has its capital."""
    ids = {text for member in student.team for text in (member.typed_id, *member.ids)}
    names = " ".join(member.name for member in student.team)
    words = {
        word for word in (*re.findall(r"[^\W\d_]+", names), *name_words(names)) if len(word) > 1
    }
    patterns = [f"(?i:{re.escape(text)})" for text in sorted(ids, reverse=True) if len(text) > 3]
    if words:
        any_word = "|".join(sorted(words, reverse=True))
        capitalised = "|".join(sorted({word.title() for word in words}, reverse=True))
        patterns += [rf"(?i:(?:{any_word})(?:[ ,-]+(?:{any_word}))+)", capitalised]
    return re.compile(rf"\b(?:{'|'.join(patterns) or '$^'})\b")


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
