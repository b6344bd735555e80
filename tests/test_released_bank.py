"""Each exercise, as release 2 stored it in an assignment, keeps its tasks and its marks."""

import gzip
import json
import zlib

import msgspec
import pytest

from course_utils import bank
from course_utils.classroom.assignment.loading import variants
from course_utils.classroom.assignment.stored_numbers import StoredQuestion
from tools.answering import typed
from tools.build import ROOT

PATH = ROOT / "tests" / "stored" / "format-2" / "every-exercise.json.gz"
RELEASED = json.loads(gzip.decompress(PATH.read_bytes()))
EXERCISES = [
    pytest.param(name, then, id=f"lesson{then['lesson']:02}-{name}")
    for name, then in RELEASED["exercises"].items()
]


@pytest.mark.parametrize(("name", "then"), EXERCISES)
def test_a_stored_task_has_the_same_answer_and_points(name, then):
    exercise = bank.exercise(name)
    stored = msgspec.convert(then["stored"], StoredQuestion)
    pool = variants(stored, "secret")
    assert exercise.points == then["points"]
    assert bank.lesson_of(exercise).number == then["lesson"]
    assert exercise.agrees_with(stored.witness, pool)
    for task in pool:
        assert exercise.task_text(task) or not task.twist
        result = typed(exercise, exercise.posed(task).solution, task)
        assert result.status == ("written" if exercise.by_hand else "correct")


def test_every_question_that_a_released_notebook_asks_is_still_there():
    assert set(RELEASED["questions"]) <= bank.questions().keys()


def test_a_stored_sheet_still_has_the_numbers_that_its_answers_were_typed_for():
    digests = json.loads(PATH.with_name("sheet-numbers.json").read_bytes())
    # These are words, which are answered by their meaning.
    del digests["split_for_the_job"]
    for name, then in digests.items():
        numbers = [bank.exercise(name).givens(seed) for seed in (1, 2, 3)]
        assert zlib.crc32(json.dumps(numbers).encode()) == then, name


def test_all_that_a_released_notebook_imports_is_still_there():
    lines = (PATH.parent.parent / "notebook-imports.txt").read_text(encoding="utf-8").splitlines()
    names = {}
    exec("\n".join(lines), names)
    assert {line.split()[-1] for line in lines} <= names.keys()
