"""A class over a term: its LMS, its downloads and its output folder, for tests to act on."""

import csv
import io
import itertools
import os
import re
import time
import zipfile
from functools import cache
from types import SimpleNamespace

from course_utils.classroom import pipeline
from course_utils.classroom.assignment import assigning
from course_utils.classroom.judging.judge import CheckedAnswer, CheckedNotebook
from course_utils.classroom.judging.workers import JudgedClass
from course_utils.classroom.submissions.holding import Cause, Hold
from course_utils.student.result import AnswerCheck
from tests.classroom.support import ESSAY, ISOLATION, Script, edit, load, rows, run, saved, zipped

STUDENTS = {"51": "001", "52": "002", "53": "003"}
LMS_POINTS = 10
# Answers to `mae`. The last one fails for want of a library, which holds the mark.
MAE = {"right": "np.abs(y_true - y_pred).mean()", "wrong": "0", "doubtful": "import absent\n0"}


def fake_judge(assignment, students, _saved):
    """Tells the answers above apart by their text, and takes any other as right."""

    def answer(exercise, code):
        cell = next((c for c in code if f'check("{exercise.id}"' in c), None)
        if cell is None:
            return CheckedAnswer(AnswerCheck("not_attempted", ""))
        if exercise.by_hand:
            return CheckedAnswer(AnswerCheck("written", ""), cell.split('"""')[1].strip())
        hold = Hold(Cause.GRADERS_CONDITIONS, "it needs a library", exercise.id)
        status = "wrong" if "return 0" in cell else "correct"
        return CheckedAnswer(AnswerCheck(status, ""), hold=hold if "absent" in cell else None)

    checked = {
        s: CheckedNotebook({e.id: answer(e, s.notebook.code) for e in assignment.posted}, [], True)
        for s in students
    }
    return JudgedClass(checked, len(checked))


@cache
def _set_once(folder, questions):
    (folder / "lab").mkdir(parents=True)
    points = "\n".join(f"{name} = {3 if name == ESSAY else 1}" for name in questions)
    saved(folder / "lab" / "assignment.toml", f"plain = true\n[points]\n{points}\n")
    assigning.assign(folder / "lab", [], [], lambda _: None)
    return {path.name: path.read_bytes() for path in (folder / "lab").glob("*.*") if path.is_file()}


class Term:
    def __init__(self, root, cache_folder, questions=("mae", "mse"), *, real=False):
        self.root = root
        self.real = real
        self.folder = root / "lab"
        self.out = root / "out"
        self.late = root / "late"
        self.folder.mkdir(parents=True)
        self.late.mkdir()
        for name, content in _set_once(cache_folder / "-".join(questions), questions).items():
            if name != "lab.ipynb":
                (self.folder / name).write_bytes(content)
        self.attempts = {}
        self.cells = dict.fromkeys(STUDENTS, "")
        self._counter = itertools.count(100)
        self._began = time.time()

    def script(self, student, mae="right", typed=None, **answers):
        script = Script(load(self.folder), typed or STUDENTS[student], mae=MAE[mae], **answers)
        return script.add(f"# attempt {next(self._counter)}")

    def submit(self, student, *what, **answers):
        name = f"name_{student}_{next(self._counter)}_lab.ipynb"
        self.attempts[student] = name, self.script(student, *what, **answers).text()

    def hand_in_late(self, student, *what, **answers):
        self.script(student, *what, **answers).save(self.late / f"{STUDENTS[student]}.ipynb")

    def download(self):
        path = self.root / f"download-{next(self._counter)}.zip"
        return zipped(path, dict(self.attempts.values()))

    def export(self):
        lines = ["Student,ID,SIS User ID,Section,lab (1)", f"Points Possible,,,,{LMS_POINTS}"]
        lines += [f'"Doe, Jane{s}",{s},{STUDENTS[s]},A,{cell}' for s, cell in self.cells.items()]
        return self.write(self.root / f"export-{next(self._counter)}.csv", "\n".join(lines) + "\n")

    def write(self, path, text, encoding="utf-8"):
        """Each file is dated later than the one before."""
        saved(path, text, encoding)
        os.utime(path, (later := self._began + next(self._counter), later))
        return path

    def set_points(self, name, points):
        path = self.folder / "assignment.toml"
        text = re.sub(rf"(?m)^{name} = .*\n", "", path.read_text(encoding="utf-8"))
        saved(path, f"{text}{name} = {points}\n")

    def assign(self):
        return assigning.assign(self.folder, [], [], lambda _: None)[1]

    def add_row(self, row):
        with (self.out / "overrides.csv").open("a", encoding="utf-8") as file:
            file.write(f"{row}\n")

    def delete_row(self, row):
        edit(self.out / "overrides.csv", f"{row}\n", "")

    def grade(self, *sources, judge=fake_judge, **options):
        """By default with a fresh download and a fresh export."""
        sources = sources or [self.download()]
        if "gradebook" not in options and "roster" not in options:
            options["gradebook"] = self.export()
        if self.real and judge is fake_judge:
            options["markers"] = ",".join(options.get("markers", ()))
            flags = [
                word for name, value in options.items() if value for word in (f"--{name}", value)
            ]
            said = run("grade", self.folder, *sources, "--out", self.out, *flags, *ISOLATION)
        else:
            lines = pipeline.grade(
                self.folder, sources, self.out, pipeline.Options(**options), judge
            )
            said = "\n".join(lines)
        grades = {row["student"]: row for row in rows(self.out / "grades.csv")}
        return SimpleNamespace(said=said, grades=grades, upload=self.upload())

    def upload(self):
        path = self.out / "upload.csv"
        return {row["ID"]: row["lab (1)"] for row in rows(path)[1:]} if path.exists() else {}

    def import_upload(self):
        self.cells |= self.upload()

    def replies(self):
        with zipfile.ZipFile(self.out / "feedback.zip") as archive:
            return {name: archive.read(name).decode() for name in archive.namelist()}

    def feedback(self, student):
        return (self.out / "feedback" / f"{student}.html").read_text(encoding="utf-8")

    def code_of(self, essay):
        return next(row["code"] for row in rows(self.out / "written.csv") if row["answer"] == essay)

    def save_marks(self, name, *marks, encoding="utf-8"):
        """Each mark is an essay's text, a score out of 3 and a comment."""
        text = io.StringIO()
        lines = [(self.code_of(essay), 3, score, comment) for essay, score, comment in marks]
        csv.writer(text).writerows([("code", "out of", "score", "comment"), *lines])
        return self.write(self.out / name, text.getvalue(), encoding)
