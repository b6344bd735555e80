"""written.csv, and the sheets that markers save beside it: each brings scores into the record."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from msgspec.structs import replace

from course_utils.classroom.assignment.loading import Assignment
from course_utils.classroom.record import storage, typed_sheets
from course_utils.classroom.record.essays import Essay, latest_scores
from course_utils.classroom.record.facts import MarkerScore, Record, SeenFile
from course_utils.errors import CourseError
from course_utils.marking.formula import tidy
from course_utils.student.files import write_whole
from course_utils.tables import headers, writing
from course_utils.tables.files import WORKBOOK_SUFFIXES

FILENAME = "written.csv"
COLUMNS = ("code", "question", "answer", "out of", "score", "comment")
# The marking page adds these, so that a file's name and date do not matter.
PAGE_COLUMNS = ("marker", "marked at")
MISSING = "Missing: "
_NEEDED = ("code", "out of", "score", "comment")
_GUIDE = "guide"
_ROW_SIGN = r"(w[0-9a-f]{10}|guide)[,;\t]"
_SHEETS = (".csv", ".tsv", *WORKBOOK_SUFFIXES)
_OWN_MARKER = "written"
_TAKE_BACK = "none"
_STAMP = re.compile(r"t(\d+)")


def read(out: Path, record: Record) -> dict[SeenFile, list[MarkerScore]]:
    """Each sheet that has changed since it was last read, oldest first."""
    paths = [p for p in out.glob("[!.~]*") if p.suffix.lower() in _SHEETS and p.stat().st_size]
    last_read = {sheet.name: sheet.digest for sheet in record.marker_sheets}
    ever_read = {sheet.digest for sheet in record.marker_sheets}
    found = {}
    for path in sorted(paths, key=lambda path: (path.stat().st_mtime, _copy_number(path), path)):
        file = storage.seen_file(path)
        # Only written.csv is edited in place. Any other that was read before is an old file.
        is_edited = path.name == FILENAME and last_read.get(path.name) != file.digest
        if is_edited or file.digest not in ever_read:
            scores = list(_scores(path, file))
            if scores or path.name == FILENAME:
                found[file] = scores
    return found


def take(
    record: Record, sheets: Mapping[SeenFile, list[MarkerScore]], essays: Iterable[Essay]
) -> None:
    shown = {
        name: asked for each in record.shown.values() for name, asked in each.questions.items()
    }
    # A score was given against the question as the last run showed it.
    versions = {
        essay.code: shown[essay.exercise.id].version
        if essay.exercise.id in shown
        else essay.version
        for essay in essays
    }
    for file, scores in sheets.items():
        latest = latest_scores(record)
        for score in scores:
            standing = latest.get(score.code, {}).get(score.marker)
            if standing is None or _is_news(score, standing, file):
                record.marker_scores.append(replace(score, version=versions.get(score.code, "")))
        record.marker_sheets.append(file)


def _is_news(score: MarkerScore, standing: MarkerScore, file: SeenFile) -> bool:
    """A row with a time of its own was marked again, even if it says the same."""
    has_own_time = score.at != file.saved
    says_the_same = standing == replace(score, at=standing.at, version=standing.version)
    return not says_the_same or (has_own_time and score.at > standing.at)


def _scores(path: Path, file: SeenFile) -> Iterator[MarkerScore]:
    table = typed_sheets.open_sheet(path, _NEEDED)
    if table.fit < len(_NEEDED) - 1 and not path.name.startswith("written"):
        return
    extra = [name for name in PAGE_COLUMNS if headers.matches([name], table.header)]
    shares: dict[str, float] = {}
    for where, row in typed_sheets.records(path, table, (*extra, *_NEEDED), _ROW_SIGN):
        code = headers.key(row["code"])
        stamp = _STAMP.fullmatch(row.get("marked at", ""))
        if code == _GUIDE or not (row["score"] or stamp):
            continue
        most = typed_sheets.mark(row["out of"], 1e6, where)
        is_scored = row["score"].casefold() not in ("", _TAKE_BACK)
        lines = row["comment"].splitlines()
        score = MarkerScore(
            code=code,
            marker=row.get("marker", "").casefold() or _marker_named_by(path),
            score=typed_sheets.mark(row["score"], most, where) if is_scored else None,
            out_of=most,
            comment="\n".join(line for line in lines if not line.startswith(MISSING)).strip(),
            missed=tuple(line.removeprefix(MISSING) for line in lines if line.startswith(MISSING)),
            at=int(stamp[1]) / 1000 if stamp else file.saved,
            version="",
        )
        if shares.setdefault(code, score.share) != score.share:
            raise CourseError(
                f"{where} gives {row['code']} a second, different score. Delete one of the rows."
            )
        yield score


def _marker_named_by(path: Path) -> str:
    """Such as "ann" for "written-ann (1).csv"."""
    return re.sub(r"^written-| ?\(\d+\)$", "", path.stem.casefold())


def _copy_number(path: Path) -> int:
    return int(found[1]) if (found := re.search(r"\((\d+)\)$", path.stem)) else 0


def add_essays(out: Path, record: Record, assignment: Assignment, essays: Iterable[Essay]) -> None:
    """Bring written.csv up to date. New answers go task by task, and in no student's order."""
    path = out / FILENAME
    table = typed_sheets.open_sheet(path, _NEEDED) if path.exists() else None
    before: list[Sequence[object]] = list(table.rows()) if table else [COLUMNS]
    records = typed_sheets.records(path, table, _NEEDED, _ROW_SIGN) if table else ()
    present = {headers.key(row["code"]) for _, row in records}
    by_task = defaultdict(list)
    for essay in sorted({e.code: e for e in essays}.values(), key=lambda essay: essay.code):
        if essay.code not in present:
            by_task[assignment.marked.index(essay.exercise), _guide(essay)].append(essay)
    header = [headers.key(cell) for cell in (table.header if table else COLUMNS)]
    points = {e.id: writing.shown(assignment.points(e)) for e in assignment.marked}
    rows = [_with_present_points(row, header, points) for row in before]
    latest = latest_scores(record)
    for (_, guide), items in sorted(by_task.items()):
        exercise = items[0].exercise
        for code, text in [(_GUIDE, guide), *((item.code, item.text) for item in items)]:
            cells = [code, exercise.id, text, assignment.points(exercise)]
            if typed := latest.get(code, {}).get(_OWN_MARKER):
                cells[3:] = [typed.out_of, typed.score, typed.comment]
            row = dict(zip(map(headers.key, COLUMNS), map(writing.as_text, cells), strict=False))
            rows.append([row.get(name, "") for name in header])
    if rows != before:
        # With its mark, Excel reads UTF-8 as UTF-8.
        write_whole(path, writing.to_bytes(rows, table, encoding="utf-8-sig"))
        record.marker_sheets.append(storage.seen_file(path))


def _with_present_points(
    row: Sequence[object], header: Sequence[str], points: Mapping[str, str]
) -> Sequence[object]:
    """A row that has a score keeps the points that its marker saw."""
    cells = dict(zip(header, map(headers.text_of, row), strict=False))
    out_of = headers.key("out of")
    if cells.get("score") or (now := points.get(cells.get("question", ""))) is None:
        return row
    if cells.get(out_of, "").replace(",", ".") in ("", now):
        return row
    return [now if place == header.index(out_of) else cell for place, cell in enumerate(row)]


def _guide(essay: Essay) -> str:
    exercise = essay.exercise
    rubric = "\n".join(f"• {line}" for line in exercise.rubric_for(essay.task))
    asked = f"{exercise.statement_for(essay.task)} {exercise.task_text(essay.task)}"
    question = " ".join(tidy(asked).split())
    model = " ".join(exercise.right_text(essay.task).split())
    return f"Question: {question}\n\nAn equal share for each:\n{rubric}\n\nModel answer: {model}"
