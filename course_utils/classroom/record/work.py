"""Work arrives: note each new file in the record, and keep a copy of each notebook."""

import hashlib
import math
from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from course_utils.classroom.assignment.loading import Assignment
from course_utils.classroom.record.facts import Record
from course_utils.classroom.record.storage import WORK_FOLDER
from course_utils.classroom.submissions import notebook, students
from course_utils.classroom.submissions.download import Arrival, Found, Source, UnreadableError
from course_utils.classroom.submissions.notebook import Notebook
from course_utils.classroom.submissions.students import HandedIn
from course_utils.errors import CourseError
from course_utils.student.files import write_whole

# So many notebooks, and none for this assignment, is the wrong download and no student's accident.
_SHARE_TO_REFUSE = 0.8
_FEWEST_TO_REFUSE = 3


class KeptWork:
    def __init__(self, out: Path, assignment: Assignment) -> None:
        self._folder = out / WORK_FOLDER
        self._assignment = assignment
        # By a file's digest: the notebook, or why it is none.
        self._parsed: dict[str, Notebook | str] = {}
        self._unsaved: dict[str, Found] = {}

    def take(self, record: Record, source: Source) -> None:
        batch = max((arrival.batch for arrival in record.work), default=0) + 1
        arrivals = [self._arrival(found, source, batch) for found in source.files]
        self._refuse_wrong_download(source, arrivals)
        places = {(a.path, a.digest): place for place, a in enumerate(record.work)}
        present = {arrival.path for arrival in arrivals}
        # A file that has a new name in the same folder was renamed, and is not new work.
        moved = {
            earlier.digest: place
            for place, earlier in enumerate(record.work)
            if source.is_folder and earlier.source == source.name and earlier.path not in present
        }
        brought_back = _brought_back(record, arrivals)
        for arrival in arrivals:
            if arrival in brought_back:
                record.work.append(arrival)
            elif (place := places.get((arrival.path, arrival.digest))) is not None:
                record.work[place] = _seen_again(record.work[place], arrival)
            elif (place := moved.pop(arrival.digest, None)) is not None:
                record.work[place] = replace(arrival, batch=record.work[place].batch)
            else:
                record.work.append(arrival)

    def handed_in(self, record: Record) -> list[HandedIn]:
        """Every file that has ever arrived."""
        files = []
        for arrival, owner in zip(
            record.work, students.owners(record.work, record.class_list), strict=True
        ):
            parsed = arrival.problem or self._notebook(arrival)
            read = partial(self._read, arrival.digest)
            if isinstance(parsed, str):
                files.append(HandedIn(arrival, owner, None, parsed, read))
            else:
                files.append(HandedIn(arrival, owner, parsed, "", read))
        return files

    def save(self) -> None:
        for digest, found in self._unsaved.items():
            write_whole(self._path(digest), found.read())
        self._unsaved = {}

    def _arrival(self, found: Found, source: Source, batch: int) -> Arrival:
        arrival = Arrival(
            path=found.path,
            digest="",
            source=source.name,
            batch=batch,
            saved=found.saved,
            is_named_by_folder=found.is_named_by_folder,
            id_by_pattern=found.id_by_pattern,
        )
        if arrival.is_clutter:
            return replace(arrival, problem="is not a submission")
        try:
            data = found.read()
            arrival = replace(arrival, digest=hashlib.sha256(data).hexdigest()[:32])
            raw = notebook.read_raw(data)
        except UnreadableError as problem:
            return replace(arrival, problem=str(problem))
        self._parsed[arrival.digest] = self._parse(raw)
        if not self._path(arrival.digest).exists():
            self._unsaved[arrival.digest] = found
        return arrival

    def _notebook(self, arrival: Arrival) -> Notebook | str:
        if arrival.digest not in self._parsed:
            try:
                raw = notebook.read_raw(self._read(arrival.digest))
            except (OSError, UnreadableError):
                raise CourseError(
                    f"The kept copy of {arrival.path} is missing or damaged. Delete "
                    f"{self._path(arrival.digest)} if it is there, and give {arrival.source} again."
                ) from None
            self._parsed[arrival.digest] = self._parse(raw)
        return self._parsed[arrival.digest]

    def _parse(self, raw: notebook.RawNotebook) -> Notebook | str:
        try:
            return notebook.parse(raw, self._assignment)
        except UnreadableError as problem:
            return str(problem)

    def _read(self, digest: str) -> bytes:
        found = self._unsaved.get(digest)
        return found.read() if found else self._path(digest).read_bytes()

    def _path(self, digest: str) -> Path:
        return self._folder / f"{digest}.ipynb"

    def _refuse_wrong_download(self, source: Source, arrivals: Sequence[Arrival]) -> None:
        parsed = [self._parsed[arrival.digest] for arrival in arrivals if not arrival.problem]
        is_foreign = [isinstance(each, str) or each.is_from_another_assignment for each in parsed]
        # A notebook that has lost its set-up cell does not say where it is from.
        if sum(is_foreign) >= max(_FEWEST_TO_REFUSE, _SHARE_TO_REFUSE * len(parsed)):
            raise CourseError(
                f"{sum(is_foreign)} of the {len(parsed)} notebooks in {source.name} are from another "
                "assignment. Nothing was graded. Check that you gave the right download and folder."
            )


def _brought_back(record: Record, arrivals: Sequence[Arrival]) -> set[Arrival]:
    """Known files that are news all the same: each has replaced its student's later work.

    An old download that is given again keeps its old dates, and so brings nothing back.
    """
    dates = {(earlier.path, earlier.digest): earlier.saved for earlier in record.work}
    redated = [a for a in arrivals if a.saved > dates.get((a.path, a.digest), math.inf)]
    if not redated:
        return set()

    def sender(arrival: Arrival) -> tuple[str, ...]:
        owner = students.named_owner(arrival, record.class_list)
        return owner.system, owner.student, owner.group

    history = defaultdict(list)
    for earlier in record.work:
        history[sender(earlier)].append(earlier)
    present = {arrival.digest for arrival in arrivals}

    def is_brought_back(arrival: Arrival) -> bool:
        own = history[sender(arrival)]
        last_batch = max((earlier.batch for earlier in own), default=0)
        is_still_there = any(e.digest in present for e in own if e.batch == last_batch)
        return bool(own) and not is_still_there and arrival.saved > max(e.saved for e in own)

    return set(filter(is_brought_back, redated))


def _seen_again(earlier: Arrival, now: Arrival) -> Arrival:
    """A later run may read a file's name better, but a partial one must not read it worse."""
    pattern_id = now.id_by_pattern
    if not pattern_id and earlier.id_by_pattern != "":
        pattern_id = earlier.id_by_pattern
    is_named_by_folder = earlier.is_named_by_folder or now.is_named_by_folder
    return replace(earlier, is_named_by_folder=is_named_by_folder, id_by_pattern=pattern_id)
