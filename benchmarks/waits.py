"""What else a user waits for: starting, each lesson, and the small commands."""

import tempfile
import time
from pathlib import Path

from nbclient import NotebookClient

from benchmarks.measure import ENVIRONMENT, timed
from course_utils import bank
from course_utils.workspace import FIRST_LESSON
from tools.build import lesson_notebook
from tools.lab import chromium, running_lab


def lesson_seconds(number: int) -> tuple[float, float]:
    """The first cell, and the whole lesson, in a kernel that has just started."""
    marks: list[float] = []

    def mark(**_: object) -> None:
        marks.append(time.perf_counter())

    notebook = lesson_notebook(bank.lessons()[number])
    NotebookClient(notebook, on_notebook_start=mark, on_cell_executed=mark).execute()
    return marks[1] - marks[0], marks[-1] - marks[0]


def main() -> None:
    with chromium() as browser:
        started = time.perf_counter()
        with running_lab(browser) as lab, lab.open(FIRST_LESSON):
            print(
                f"start, until lesson 00 is open with an idle kernel: {time.perf_counter() - started:.1f} s"
            )
    with tempfile.TemporaryDirectory() as name:
        ENVIRONMENT.update(XDG_CONFIG_HOME=name, APPDATA=name)  # where `start` remembers its folder
        for words in (
            "start mine --copy-only",
            "progress mine",
            "assign hw --lessons 2,6",
            "key hw --student 1 --out key.ipynb",
        ):
            print(f"{words}: {timed('course_utils', *words.split(), cwd=Path(name))[0]:.1f} s")
    for lesson in bank.lessons():
        first, whole = lesson_seconds(lesson.number)
        print(f"lesson {lesson.number:02}: first cell {first:.1f} s, all {whole:.1f} s")


if __name__ == "__main__":
    main()
