"""Write what a run of `grade` found: marks, reports, feedback, and the files for the LMS."""

import re
import zipfile
import zlib
from pathlib import Path

from course_utils.classroom.generated_files import GeneratedFiles
from course_utils.classroom.lms import roster
from course_utils.classroom.lms.gradebook import Gradebook
from course_utils.classroom.record.marks import Status, StudentGrade
from course_utils.classroom.record.uploads import Chosen
from course_utils.classroom.reports import class_report, feedback, held_work, marking_page, tables
from course_utils.classroom.reports.graded_class import GradedClass

_UPLOAD = "upload.csv"
_FINAL_MARKS = "final-marks.csv"
_REPLIES = "feedback.zip"
_MOST_CHANGES_SHOWN = 10
_RESERVED_ON_WINDOWS = re.compile(r"(?i)con|prn|aux|nul|com\d|lpt\d")


def withdraw_uploads(out: Path) -> list[str]:
    """If this run is interrupted, the last run's marks must not pass for its own."""
    files = GeneratedFiles(out)
    files.remove([_UPLOAD, _FINAL_MARKS])
    return files.notices


class OutputFolder:
    def __init__(self, out: Path, graded: GradedClass, gradebook: Gradebook | None) -> None:
        self._files = GeneratedFiles(out)
        self._graded = graded
        self._gradebook = gradebook
        self._pages = {
            grade.student.id: f"feedback/{_file_name(grade.student.id)}.html"
            for grade in graded.grades
            if grade.student.files or grade.score is not None
        }

    def write_reports(self) -> list[str]:
        """All that is for the instructor's eyes. Returns what the instructor should be told."""
        graded = self._graded
        changes = tables.changes(graded.record.shown, graded.grades)
        contents = {
            "grades.csv": tables.grades(graded),
            "files.csv": tables.files(graded.files),
            "changes.csv": tables.changes_table(changes),
            "resemblances.csv": tables.resemblances(graded.grades),
            "disagreements.csv": tables.disagreements(graded.grades),
            "class-report.html": class_report.page(graded.assignment, graded.grades, self._pages),
            held_work.FILENAME: held_work.page(graded, self._pages),
        }
        for name, content in contents.items():
            if content:
                self._files.write(name, content)
        for marker, page in marking_page.pages(graded):
            self._files.write(f"{marking_page.FOLDER}/{_file_name(marker)}.html", page)
        for grade in graded.grades:
            if address := self._pages.get(grade.student.id):
                own = feedback.Feedback(graded.assignment, grade)
                self._files.write_unless_same(address, own.digest, own.page)
        self._files.remember()
        told = [f"Marks that changed: {len(changes)}. See changes.csv."] if changes else []
        shown = changes[:_MOST_CHANGES_SHOWN]
        return told + [f"  {c.student}: {c.before} -> {c.now} ({c.what})" for c in shown]

    def release(self, chosen: Chosen | None) -> list[str]:
        """All that goes to the LMS."""
        told = []
        if self._gradebook and chosen:
            told = self._write_replies(self._gradebook)
            self._files.write(_UPLOAD, self._gradebook.upload(chosen.shares))
        elif self._graded.record.class_list.system == roster.SYSTEM:
            self._files.write(_FINAL_MARKS, tables.final_marks(self._graded))
            told = [f"The marks that are final, and no others, are in {_FINAL_MARKS}."]
        self._files.close()
        return told + self._files.notices

    def _write_replies(self, gradebook: Gradebook) -> list[str]:
        replies: dict[str, feedback.Feedback] = {}
        by_hand = []
        for grade in self._graded.grades:
            if grade.status == Status.GRADED and grade.student.id in gradebook.rows:
                name, reply = self._reply(grade, gradebook)
                if name:
                    replies.setdefault(name, reply)
                else:
                    by_hand.append(grade.student.id)

        def write(path: Path) -> None:
            with zipfile.ZipFile(path, "w") as archive:
                for name, reply in replies.items():
                    content = reply.notebook() if gradebook.feedback == "notebook" else reply.page()
                    # An entry with no date makes the same zip at every run.
                    archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED, 1)

        inputs = ascii([(name, reply.digest) for name, reply in replies.items()])
        self._files.write_large_unless_same(_REPLIES, inputs, write)
        advice = f"Not in {_REPLIES}, so send their page from feedback/ yourself: "
        return [f"{advice}{', '.join(by_hand)}."] if by_hand else []

    def _reply(self, grade: StudentGrade, gradebook: Gradebook) -> tuple[str, feedback.Feedback]:
        """Where the feedback goes in the zip, or nothing if it cannot go there."""
        student = grade.student
        own = feedback.Feedback(self._graded.assignment, grade)
        files = sorted(student.files, key=lambda file: -(file.owner.order or 0))
        files.sort(key=lambda file: not (file is student.graded_file and file.owner.reply_to))
        name = gradebook.reply_name(student.id, [file.owner for file in files])
        if gradebook.feedback != "notebook" or not name:
            return name, own
        # A returned notebook reaches everybody who handed that file in.
        readers = next(file.team for file in files if file.owner.reply_to == name)
        if not student.graded_file or set(readers) != set(student.team):
            return "", own
        if len(readers) == 1:
            return name, own
        if any(reader.graded_file is not student.graded_file for reader in readers):
            return "", own
        shared = self._graded.marks.shared_grade(student)
        return name, feedback.Feedback(self._graded.assignment, shared, is_shared=True)


def _file_name(student: str) -> str:
    safe = re.sub(r"[^\w@.+ -]|^\.", "_", student)[:60]
    if safe == student and not _RESERVED_ON_WINDOWS.fullmatch(safe):
        return safe
    return f"{safe}-{zlib.crc32(ascii(student).encode()):08x}"
