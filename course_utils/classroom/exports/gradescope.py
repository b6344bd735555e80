"""Gradescope: an autograder zip, and the program that runs inside it."""

import io
import json
import os
import sys
import zipfile
from dataclasses import replace
from importlib.metadata import requires
from pathlib import Path
from typing import Any

from course_utils.classroom.assignment import loading
from course_utils.classroom.assignment.loading import Assignment, Source
from course_utils.classroom.judging import judge
from course_utils.classroom.lms.class_list import Owner, spellings
from course_utils.classroom.record.facts import FORMAT, Record
from course_utils.classroom.record.marks import Marks, QuestionMark
from course_utils.classroom.record.work import KeptWork
from course_utils.classroom.reports import feedback
from course_utils.classroom.sandbox.readable import PACKAGE
from course_utils.classroom.submissions import download, newest_work, typed_ids
from course_utils.classroom.submissions.students import Student
from course_utils.errors import CourseError
from course_utils.student.tasks import plain_id

# The image's own Python may be older than the course needs, so uv finds or fetches one.
_SETUP = """\
#!/usr/bin/env bash
set -euo pipefail
cd "$(dirname "$0")"
[ -d source ] || cd ..
python3 -m pip --version || { apt-get update && apt-get install -y python3-pip; }
python3 -m pip install --quiet --target uv uv
UV_PYTHON_INSTALL_DIR="$PWD/python" uv/bin/uv venv --python '>=3.11' venv
uv/bin/uv pip install --quiet --compile-bytecode --python venv -r source/requirements.txt
"""
_RUN = """\
#!/usr/bin/env bash
set -euo pipefail
cd "$(dirname "$0")"
[ -d source ] || cd ..
# Without Landlock, only a file's mode keeps student code out.
chmod 700 source/assignment source/course_utils/bank
export PATH="$PWD/venv/bin:$PATH" PYTHONPATH="$PWD/source"
python3 -m course_utils.classroom.exports.gradescope
"""


def export(assignment: Assignment) -> dict[str, bytes]:
    needs = [need for need in requires("regression-metrics-course") or () if "extra ==" not in need]
    files = {
        "setup.sh": _SETUP,
        "run_autograder": _RUN,
        "requirements.txt": "\n".join(need for need in needs if not need.startswith("jupyterlab")),
        "assignment/source.json": json.dumps(assignment.source.to_plain()),
    }
    with zipfile.ZipFile(target := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            entry = zipfile.ZipInfo(name)
            entry.create_system = 3  # Unix, or the mode is ignored when exported from Windows
            entry.external_attr = (0o100755 if text.startswith("#!") else 0o100644) << 16
            archive.writestr(entry, text, zipfile.ZIP_DEFLATED)
        for path in sorted(PACKAGE.rglob("*")):
            inside = path.relative_to(PACKAGE.parent)
            if path.is_file() and not {"__pycache__", "course"} & set(inside.parts):
                archive.write(path, inside.as_posix())
    return {"autograder.zip": target.getvalue()}


def autograde(root: Path) -> dict[str, Any]:
    from course_utils.classroom.sandbox.linux import landlock_version

    source = Source.from_plain(json.loads((root / "source/assignment/source.json").read_bytes()))
    assignment = loading.load(source)
    record = Record(FORMAT, assignment.stored.salt)
    with download.opened([root / "submission"], None, source.name) as (submission,):
        work = KeptWork(root / "results", assignment)
        work.take(record, submission)
        # Gradescope knows who submitted, so the typed ID is checked against its record alone.
        student = Student("you")
        student.files = [
            replace(file, owner=Owner(student.id), team=[student])
            for file in work.handed_in(record)
            if not file.arrival.is_clutter
        ]
        newest_work.choose(student)
        if not student.notebook:
            reasons = " ".join(student.notes) or "No file was handed in."
            return {
                "score": 0,
                "output": f"Nothing could be graded. {reasons} Please submit again.",
            }
        if not student.typed_id:
            student.holds.append(typed_ids.NO_ID)
        # Without Landlock, root in a throwaway container can still run the code as another user.
        sandbox = "landlock" if landlock_version() or os.geteuid() else "other-user"
        judge.prove_key(assignment, sandbox)
        digest = judge.code_digest()
        checked = judge.judge(source, student.notebook, student.numbers_id, sandbox, digest)
        grade = Marks(assignment, record, {student: checked}).grade(student)
        entries = feedback.Feedback(assignment, grade).entries
    print(
        _id_remark(root, student.typed_id),
        *(f"NEEDS REVIEW: {doubt}" for doubt in grade.remarks),
        sep="\n",
    )
    tests = [
        _test(number, *pair)
        for number, pair in enumerate(zip(grade.marks, entries, strict=True), 1)
    ]
    for name, lines in (("Needs review by the instructor", grade.remarks), ("Notes", grade.notes)):
        if lines:
            tests.append({"name": name, "output": "\n".join(lines), "score": 0, "max_score": 0})
    received = f"Received, with the ID {student.typed_id!r}. Marks appear when they are published."
    return {
        "output": received if student.typed_id else "No ID was typed. Add it and submit again.",
        "extra_data": {"needs_review": grade.remarks},
        # Marks shown at once would let a student search for the answers by resubmitting.
        "tests": [test | {"visibility": "after_published"} for test in tests],
    }


def _test(number: int, mark: QuestionMark, entry: feedback.Entry) -> dict[str, Any]:
    by_hand = f"To be marked by hand, out of {mark.out_of:g}.\n\n" if mark.essay else ""
    return {
        "name": mark.exercise.title,
        "number": str(number),
        "score": mark.score or 0,
        "max_score": 0 if mark.exercise.by_hand else mark.out_of,
        "output": by_hand + feedback.as_text(entry),
        "output_format": "text",
    }


def _id_remark(root: Path, typed_id: str) -> str:
    """For standard output, which only staff see."""
    path = root / "submission_metadata.json"
    users = json.loads(path.read_bytes()).get("users", []) if path.exists() else []
    known = spellings(str(value) for user in users for value in user.values())
    verdict = "matches" if plain_id(typed_id) in known else "COULD NOT BE MATCHED to"
    return f"The typed ID {typed_id!r} {verdict} the submitter."


if __name__ == "__main__":
    try:
        results = autograde(Path.cwd())
    except CourseError as error:
        sys.exit(str(error))  # No results: Gradescope reports a failure, and not a zero.
    Path("results").mkdir(exist_ok=True)
    Path("results/results.json").write_bytes(json.dumps(results).encode())
