"""What the classroom tests share: the command, and ways to spoil a student's notebook."""

import csv
import json
import sys
import zipfile

import nbformat
import pytest
from click.testing import CliRunner
from nbclient import NotebookClient

from course_utils.classroom.assignment import loading, posted_notebook, settings
from course_utils.cli import main

QUESTIONS = "mae,mse,rmse,five_residuals,which_way,unbiased_but_bad"
FULL = 6
ESSAY = "three_sentence_verdict"
CANVAS = """\
Student;ID;SIS User ID;SIS Login ID;Section;Quiz (1);Lab 1 (33);Final Score
;;;;;;Manual Posting;
    Points Possible;;;;;5,00;20,00;(read only)
Één, Student;51;001;a;A;4,00;;80
Two, Student;52;002;b;A;EX;;
Three, Student;53;003;c;A;;;
Four, Student;54;004;d;A;;EX;
Five, Student;55;005;e;A;;;
"""
ISOLATION = ["--no-sandbox"] if sys.platform == "win32" else []
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's isolation")


def run(*arguments, fails=False):
    result = CliRunner().invoke(main, [str(a) for a in arguments], catch_exceptions=False)
    assert (result.exit_code != 0) == fails, result.output
    return result.output


def set_work(folder, exercises=QUESTIONS, seconds=2, plain=True):
    folder.mkdir(exist_ok=True)
    saved(folder / "assignment.toml", settings.starter_text(folder.name, [], exercises.split(",")))
    edit(folder / "assignment.toml", "seconds_per_cell = 10", f"seconds_per_cell = {seconds}")
    edit(folder / "assignment.toml", "memory_mb = 2048", "memory_mb = 512")
    run("assign", folder, *(["--plain"] if plain else []))
    return load(folder)


def load(folder):
    return loading.load(loading.read_source(folder))


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")


def grade(folder, submissions, out, *options):
    said = run("grade", folder, submissions, "--out", out, *ISOLATION, *options)
    return {row["student"]: row for row in rows(out / "grades.csv")}, said


def rows(path, **dialect):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file, **dialect))


def zipped(path, files):
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content.text() if isinstance(content, Script) else content)
    return path


def saved(path, text, encoding="utf-8"):
    path.write_bytes(text.encode(encoding))
    return path


class Script:
    """A student's notebook, at first with every answer right."""

    def __init__(self, work, student, **formulas):
        answers = {e.id: work.solution(e, student) for e in work.marked} | formulas
        self.notebook = json.loads(json.dumps(posted_notebook.notebook(work, student, answers)))
        self.cells = self.notebook["cells"]

    def cell(self, question):
        return next(cell for cell in self.cells if cell.get("id") == f"{question}-answer")

    def retype(self, question, source):
        self.cell(question)["source"] = source
        return self

    def add(self, source, after="mae"):
        new = {
            "cell_type": "code",
            "source": source,
            "metadata": {},
            "outputs": [],
            "execution_count": None,
        }
        self.cells.insert(
            self.cells.index(self.cell(after)) + 1, new | {"id": f"new{len(self.cells)}"}
        )
        return self

    def run_all(self, folder):
        """In a fresh kernel, keeping the outputs as a student's save does. Returns their text."""
        folder.mkdir(parents=True, exist_ok=True)
        notebook = nbformat.from_dict(self.notebook)
        NotebookClient(notebook, resources={"metadata": {"path": str(folder)}}).execute()
        self.notebook = json.loads(json.dumps(notebook))
        self.cells = self.notebook["cells"]
        outputs = [output for cell in self.cells for output in cell.get("outputs", [])]
        return "\n".join(o.get("text") or o["data"]["text/plain"] for o in outputs)

    def text(self):
        return json.dumps(self.notebook)

    def save(self, path):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(self.text().encode())
