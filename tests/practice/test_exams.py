"""The placement test and the final exam."""

import numpy as np
import pytest

from course_utils import bank, exam
from course_utils.errors import CourseError
from course_utils.marking.lesson import Question
from course_utils.practice import exams, record, summary
from course_utils.practice.links import InNotebooks
from course_utils.practice.panels.exam import ExamPanel
from course_utils.practice.panels.question import options_of
from tests.practice.support import do, place_of, typed_answer


def reloaded(name):
    panel = ExamPanel(name, InNotebooks())
    return panel, do(panel, "open")


def sit(name, knows):
    """The page is reloaded after every answer."""
    do(reloaded(name)[0], "start")
    sitting = exams.sittings(record.here(), name)[-1]
    for place, item in enumerate(sitting.items):
        panel, shown = reloaded(name)
        assert f"{place + 1} of {len(sitting.items)}" in shown
        if isinstance(item, Question):
            shown = do(panel, "choose", place_of(item, knows(item), sitting.name))
        else:
            text = typed_answer(item, sitting.task(item)) if knows(item) else "-12345"
            shown = do(panel, "go", place + 1, text)
        assert "mc-feedback" not in shown
    do(reloaded(name)[0], "finish")
    return sitting, reloaded(name)[1]


def test_the_final_scores_every_outcome_and_links_to_what_was_missed(clock):
    sitting, result = sit("final", lambda item: bank.outcome_of(item)[0].number != 5)
    missed = sum(bank.outcome_of(item)[0].number == 5 for item in sitting.items)
    assert f"{len(sitting.items) - missed} of {len(sitting.items)} right" in result
    assert result.count("<tr><td>") == sum(len(lesson.outcomes) for lesson in bank.lessons()[1:])
    assert result.count("<a ") == result.count('href="notebooks/05_') == 3
    assert result.count("Missed: question") == missed


def test_a_second_sitting_asks_nothing_of_the_first(clock):
    first, second = (sit("placement", lambda item: True)[0] for _ in range(2))
    assert not {item.id for item in first.items} & {item.id for item in second.items}
    log = record.throwaway()
    for _ in range(3):
        exams.start(log, "final")
    asked = [i.id for s in exams.sittings(log, "final") for i in s.items if isinstance(i, Question)]
    assert len(asked) == len(set(asked))


def test_an_earlier_result_can_be_read_during_and_after_another_sitting(clock):
    first, _ = sit("placement", lambda item: True)
    panel, _ = reloaded("placement")
    assert "18 of 18 right" in do(panel, "start")
    assert "You can skip" in do(panel, "view", first.name)
    assert "1 of 18" in do(panel, "view")
    result = do(panel, "finish")
    assert result.index(": 0 of 18 right") < result.index("18 of 18 right")


def test_the_placement_says_what_to_skip_and_progress_follows_it(clock):
    _, result = sit("placement", lambda item: bank.outcome_of(item)[0].number in (1, 2, 4))
    assert "skip lessons 01, 02 and 04" in result
    assert "Next: lesson 03" in summary.as_text(summary.Progress(record.here()))


@pytest.mark.parametrize("name", ["placement", "final"])
@pytest.mark.parametrize("pick", ["first", "longest", "shortest"])
def test_guessing_scores_near_chance(name, pick):
    key = {
        "first": lambda a: 0,
        "longest": lambda a: -len(a.text),
        "shortest": lambda a: len(a.text),
    }
    sittings = [(str(seed), exams.drawn(record.throwaway(), name, str(seed))) for seed in range(40)]
    questions = [(s, q) for s, items in sittings for q in items if isinstance(q, Question)]
    share = np.mean([min(options_of(q, s), key=key[pick]).right for s, q in questions])
    assert 0.1 < share < 0.32


def test_an_answer_can_be_changed_and_changed_back(clock):
    panel, _ = reloaded("placement")
    do(panel, "start")
    sitting = exams.sittings(record.here(), "placement")[-1]
    for right in (True, False, True):
        do(panel, "choose", place_of(sitting.items[0], right, sitting.name))
        assert sitting.scored(record.here())[0].is_right == right


def test_an_unknown_exam_is_explained():
    with pytest.raises(CourseError, match="placement"):
        exam("midterm")


def test_an_id_names_one_thing():
    assert not bank.exercises().keys() & bank.questions().keys()
