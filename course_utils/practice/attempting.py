"""Judge a practice answer and note the attempt. Sheets, reviews and web pages all come here."""

import zlib
from typing import Any

from course_utils.marking.exercise import Exercise, Seed
from course_utils.practice.record import Attempt, Log
from course_utils.student.result import AnswerCheck

# The heading and the tone of the card for each status.
LOOKS = {
    "correct": ("✓ Correct", "good"),
    "wrong": ("✗ Not yet", "bad"),
    "not_attempted": ("Not attempted", "plain"),
    "written": ("✎ Compare your answer", "help"),
    "handed_in": ("Part of an assignment", "plain"),
}
BORROWED = (
    "A library function does the work here. The task is to write the arithmetic yourself, so this "
    "would earn no marks in an assignment."
)


def attempt(log: Log, exercise: Exercise, seed: Seed, answer: Any, typed: str = "") -> AnswerCheck:
    seen = exercise.probe(seed).observe(answer)
    result = exercise.judge(seen, seed)
    if result.status in ("correct", "wrong"):
        status = "borrowed" if result.borrowed and result.status == "correct" else result.status
        log.add_once(
            Attempt(
                "exercise",
                exercise.id,
                status,
                result.mistake,
                str(seed),
                digest(seen),
                typed=typed,
            )
        )
    return result


def note_solution(log: Log, exercise: Exercise, seed: Seed) -> None:
    """Only the first look is noted, because a later one may be only an old cell that runs again."""
    if not any(each.status == "solution" for each in log.of("exercise", exercise.id)):
        log.add_once(Attempt("exercise", exercise.id, "solution", sitting=str(seed)))


def digest(answer: object) -> str:
    return f"{zlib.crc32(ascii(answer).encode()):08x}"
