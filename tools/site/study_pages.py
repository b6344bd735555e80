"""The home page, the review and the exams."""

import re

from course_utils import bank, explorers
from course_utils.practice import exams
from tools.site import embeds, lite
from tools.site.markdown import from_notebook, notebook_link, raw
from tools.validate import lesson_text

_HOME = """\
# Regression metrics, by dragging

Learn why MAE, RMSE, R² and Huber loss disagree, and which one to believe. There is nothing to install.

{start}

{progress}

## Three routes

{routes}

## Try it

Drag a prediction until the two metrics agree.

{explorer}

## Keep your work

Your answers and {notebooks} are saved only in this browser, and some browsers delete them after a \
week without a visit. **Back up** saves them all as one file. **Restore** adds such a file to this \
browser, or to another one.

{buttons}

```{{toctree}}
:caption: Study
:hidden:

review
exams/placement
exams/final
Guide to choosing a metric <docs/guide>
```

```{{toctree}}
:caption: Lessons
:hidden:

{lessons}
```

```{{toctree}}
:caption: Manual
:hidden:
:glob:

docs/learners
docs/instructors
explorers
{docs}
```
"""
_START = (
    '<div class="mc-start"><a href="lessons/{first}.html">Begin the course</a>'
    '<a href="exams/placement.html">Take the placement test</a></div>'
)
_GALLERY = """\
# For the lecture hall

## Slides

Each deck is made from its lesson. Press the space bar for the next slide, and F for the full screen.

{decks}

## Explorers

Each explorer fills the window, and its address holds whatever you have dragged. Share that address, \
or put it in an `<iframe>` in your LMS.

{explorers}
"""


def pages(manual: list[str]) -> dict[str, str]:
    made = {
        "index.md": _home(manual),
        "explorers.md": _gallery(),
        "review.md": f"# Today's review\n\n{raw(embeds.panel('review', ''))}",
    }
    for name, title in exams.TITLES.items():
        made[f"exams/{name}.md"] = f"# {title}\n\n{raw(embeds.panel('exam', '../', name))}"
    return made


def _home(manual: list[str]) -> str:
    first = bank.lesson(0)
    routes = re.search(
        r"## Three routes.*?(^\|.*?)\n\n", lesson_text(first), re.DOTALL | re.MULTILINE
    )
    assert routes, "lesson 00 has the table of routes"
    names = []
    for lesson in bank.lessons():
        names.append(f"lessons/{lesson.stem}")
        names += (
            [f"· Exercises {lesson.number:02} <exercises/{lesson.stem}>"] if lesson.number else []
        )
    placed = ("guide", "learners", "instructors")
    return _HOME.format(
        start=raw(_START.format(first=first.stem)),
        progress=raw(embeds.panel("progress", "")),
        routes=from_notebook(routes[1]).replace("](../", "]("),
        explorer=raw(embeds.explorer("two_models", "")),
        notebooks=notebook_link("your own notebooks", lite.WELCOME, root=""),
        buttons=raw("<div data-safekeeping></div>"),
        lessons="\n".join(names),
        docs="\n".join(f"docs/{name}" for name in manual if name not in placed),
    )


def _gallery() -> str:
    decks = (f'- <a href="slides/{each.stem}.html">{each.name}</a>' for each in bank.lessons())
    shown = (
        f'- <a href="explore/{name}.html">{explorers.load(name).title}</a> (`{name}`)'
        for name in explorers.names()
    )
    return _GALLERY.format(decks="\n".join(decks), explorers="\n".join(shown))
