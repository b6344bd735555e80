"""A deck of slides for each lesson, made from the lesson's own cells and shown by reveal.js."""

import math
import re
import shutil
from collections.abc import Iterator
from html import escape
from itertools import pairwise
from pathlib import Path

from course_utils import bank
from course_utils.marking.lesson import Lesson, Question
from course_utils.student.cards import inline_html, markdown_html
from course_utils.student.files import write_whole
from course_utils.typesetting import typeset
from tools.build import lesson_notebook
from tools.site import embeds, mathematics
from tools.site.downloads import npm_package

REVEAL = "6.0.2"
# About as many characters as a slide can hold.
_ROOM = 560
_BESIDE_A_FORMULA = 330
_PAGE = """\
<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}: slides</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="../_static/reveal/reveal.css">
<link rel="stylesheet" href="../_static/katex/katex.min.css">
<link rel="stylesheet" href="../_static/light.css">
<link rel="stylesheet" href="../_static/buttons.css">
<link rel="stylesheet" href="../_static/slides.css">
<script type="module" src="../{scripts}/page.js"></script>
</head>
<body>
<main class="reveal"><div class="slides">{slides}</div></main>
<nav class="to-lesson"><a href="../lessons/{stem}.html">To the lesson</a><span>Swipe for the next \
slide. Turn the screen sideways for larger text.</span></nav>
<script src="../_static/reveal/reveal.js"></script>
<script>
Reveal.initialize({{
  width: 1280, height: 720, margin: 0.02, hash: true, center: false, transition: "none",
  scrollActivationWidth: null
}});
</script>
</body>
</html>
"""


def build(out: Path, scripts: str) -> None:
    reveal = npm_package("reveal.js", REVEAL)
    (folder := out / "_static" / "reveal").mkdir(parents=True, exist_ok=True)
    for name in ("dist/reveal.js", "dist/reveal.css", "LICENSE"):
        shutil.copy(reveal / name, folder)
    for lesson in bank.lessons():
        sections = "\n".join(f"<section>{slide}</section>" for slide in deck(lesson))
        page = _PAGE.format(
            title=escape(lesson.name), stem=lesson.stem, slides=sections, scripts=scripts
        )
        write_whole(out / "slides" / f"{lesson.stem}.html", page)


def deck(lesson: Lesson) -> Iterator[str]:
    opening, outcomes, *cells = lesson_notebook(lesson, leave_out="notebook-only").cells
    yield from _opening(lesson, _blocks(opening.source)[1:])
    yield _slide("After this lesson, you can", outcomes.source.partition("\n")[2])
    heading = ""
    for cell in cells:
        if cell.cell_type == "code":
            yield from [] if heading.startswith("Optional") else _live(lesson, cell.source)
            continue
        first, *sections = re.split(r"^## (.*)", cell.source, flags=re.MULTILINE)
        headings = [heading, *sections[::2]]
        for heading, text in zip(headings, [first, *sections[1::2]], strict=True):
            if heading == "Recap" and cell.id != "onward":
                yield from _recap(_blocks(text))
            elif not heading.startswith("Optional"):
                yield from _formulas(heading, _blocks(text))


def _blocks(text: str) -> list[str]:
    """Its paragraphs, lists, tables and formulas, less anything that is folded away."""
    text = re.sub(r"<details>.*?</details>", "", text, flags=re.DOTALL)
    return [block.strip() for block in text.split("\n\n") if block.strip()]


def _opening(lesson: Lesson, blocks: list[str]) -> Iterator[str]:
    """Up to the lesson's question, which is in bold, and any table that goes with it."""
    asking = (place for place, block in enumerate(blocks) if re.search(r"\?[\"”]?\*\*", block))
    end = next(asking, 0) + 1
    tables = [block for block in blocks[end : end + 1] if block.startswith("|")]
    first, *others = _fitted(blocks[:end] + tables)
    yield f"<h1>{escape(lesson.name)}</h1>{_html(first)}"
    yield from map(_html, others)


def _live(lesson: Lesson, code: str) -> Iterator[str]:
    if found := re.fullmatch(r'explore\("(\w+)".*\)', code):
        yield f"<div data-prevent-swipe>{embeds.explorer(found[1], '../', can_paste=False)}</div>"
    yield from (_vote(q) for q in lesson.questions if q.guess and code == f'ask("{q.id}")')


def _vote(question: Question) -> str:
    options = "".join(
        f'<li class="{"right" if answer.right else ""}">{inline_html(answer.text)}</li>'
        for answer in question.answers
    )
    why = next(answer.why for answer in question.answers if answer.right)
    return (
        f'<div class="vote"><h2>Guess first</h2>{markdown_html(question.text)}<ol>{options}</ol>'
        f'<div class="fragment why">{markdown_html(why)}</div></div>'
    )


def _formulas(heading: str, blocks: list[str]) -> Iterator[str]:
    """Each displayed formula, with the words that lead up to it."""
    for before, block in zip(["", *blocks], blocks, strict=False):
        if block.startswith("$$"):
            sentences = re.split(r"(?<=[.?]) +(?=[A-Z])", " ".join(before.split()))
            while len(" ".join(sentences)) > _BESIDE_A_FORMULA and len(sentences) > 1:
                del sentences[0]
            words = "" if before.startswith(("$$", "|", "- ")) else " ".join(sentences)
            yield _slide(heading, f"{words}\n\n{block}")


def _recap(blocks: list[str]) -> Iterator[str]:
    """Its tables and its list. The paragraphs there lead on to the next lesson."""
    for block in blocks:
        if block.startswith("|"):
            yield _slide("Recap", block)
        elif re.match(r"(-|1\.) ", block):
            items = re.split(r"\n(?=(?:-|\d+\.) )", block)
            yield from (_slide("Recap", some) for some in _fitted(items))


def _fitted(parts: list[str]) -> list[str]:
    """On as few slides as they need, with about as many on each."""
    count = min(len(parts), math.ceil(sum(map(len, parts)) / _ROOM))
    ends = [math.ceil(len(parts) * place / count) for place in range(count + 1)]
    return ["\n\n".join(parts[start:end]) for start, end in pairwise(ends)]


def _slide(heading: str, markdown: str) -> str:
    return f"<h2>{escape(heading)}</h2>{_html(markdown)}"


def _html(markdown: str) -> str:
    without_links = re.sub(r"\[([^\]]*)\]\([^)]*\)", r"\1", markdown)
    return typeset(without_links, mathematics.waiting)
