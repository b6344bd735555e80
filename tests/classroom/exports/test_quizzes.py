"""Quizzes on paper, and for the quiz tools of Canvas and Moodle."""

import html
import re
import zipfile
from xml.etree import ElementTree

import numpy as np
import pytest

from course_utils import bank
from course_utils.classroom.exports import quiz_tasks
from tests.classroom.support import edit, load, run, set_work

EVERY_LESSON = ",".join(map(str, range(1, 14)))


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    set_work(folder := tmp_path_factory.mktemp("quiz") / "hw", "rmse_by_hand,mae", plain=False)
    edit(folder / "assignment.toml", 'title = "hw"', r'title = "A/B <b> & \u0007 $5"')
    return folder


def expected(folder, copies):
    work = load(folder)
    exercises = quiz_tasks.exercises_of(work, quiz_tasks.Choices(copies, range(1, 14)))
    return [(e, task) for e in exercises for task in quiz_tasks.tasks(work, e, copies)]


def status(exercise, task, text, number):
    """What `check` says of the whole answer, with the typed number in the place that is asked for."""
    whole = np.ravel(exercise.value_of(exercise.posed(task).solution, task.givens)).astype(float)
    whole[int(asked[1]) - 1 if (asked := re.search(r"in\s+position (\d+) of", text)) else 0] = (
        number
    )
    return exercise.check(whole, task).status


def words(markup):
    return re.sub(r"\W|_", "", html.unescape(re.sub("<.*?>", "", markup)))


def test_canvas_lists_only_the_right_answer_of_every_version(folder):
    run(
        "export",
        folder,
        "--to",
        "canvas-quiz",
        "--copies",
        3,
        "--lessons",
        EVERY_LESSON,
        "--minutes",
        50,
    )
    with zipfile.ZipFile(folder / "canvas-quiz.zip") as archive:
        manifest = ElementTree.fromstring(archive.read("imsmanifest.xml"))
        paths = [file.get("href") for file in manifest.findall(".//{*}file")]
        quiz, settings = (ElementTree.fromstring(archive.read(path)) for path in paths)
    assert (settings.findtext("{*}title"), settings.findtext("{*}time_limit")) == (
        "A/B <b> &   $5",
        "50",
    )
    assert {
        len(group.findall("{*}item")) for group in quiz.findall(".//{*}section/{*}section")
    } == {3}
    texts = []
    for item, (exercise, task) in zip(quiz.findall(".//{*}item"), expected(folder, 3), strict=True):
        texts.append(text := item.findtext(".//{*}mattext"))
        (right,) = item.findall(".//{*}varequal")
        if exercise.kind == "choice":
            labels = [label.get("ident") for label in item.findall(".//{*}response_label")]
            option = exercise.options[labels.index(right.text)]
            assert exercise.check(option.key, task).status == "correct"
        else:
            low, high = (float(item.findtext(f".//{{*}}{end}")) for end in ("vargte", "varlte"))
            step = (high - low) / 100
            tried = [
                status(exercise, task, text, x)
                for x in (low - step, low + step, high - step, high + step)
            ]
            assert tried == ["wrong", "correct", "correct", "wrong"], exercise.id
    assert "data-equation-content" in "".join(texts)
    assert "\\" not in re.sub("<img .*?>", "", "".join(texts))


def test_moodle_gives_known_mistakes_their_own_feedback(folder):
    run("export", folder, "--to", "moodle-quiz", "--copies", 3, "--lessons", EVERY_LESSON)
    quiz = ElementTree.parse(folder / "moodle-quiz.xml").getroot()
    assert quiz[0].findtext("category/text").startswith("$course$/top/A//B ‹b› &   $5/01 ")
    questions = [question for question in quiz if question.get("type") != "category"]
    for question, (exercise, task) in zip(questions, expected(folder, 3), strict=True):
        answers = [a for a in question.findall("answer") if a.findtext("text") != "*"]
        assert [answer.get("fraction") for answer in answers].count("100") == 1
        assert len(answers) > 1, exercise.id
        for place, answer in enumerate(answers):
            if exercise.kind == "choice":
                got = exercise.check(exercise.options[place].key, task).status
            else:
                text = question.findtext("questiontext/text")
                got = status(exercise, task, text, float(answer.findtext("text")))
            assert (got == "correct") == (answer.get("fraction") == "100")
            assert answer.findtext("feedback/text")
    assert "\\(" in "".join(quiz.itertext())


def test_what_cannot_be_set_is_named(folder, tmp_path):
    assert "Left out: mae." in run("export", folder, "--to", "moodle-quiz", "--copies", 1)
    assert "pencil=True" in run(
        "export", folder, "--to", "canvas-quiz", "--lessons", 14, fails=True
    )
    assert "only for a quiz" in run(
        "export", folder, "--to", "nbgrader", "--minutes", 9, fails=True
    )


def papers(folder, *options):
    run("export", folder, "--to", "paper", *options)
    quizzes, keys = (
        (folder / f"paper/{n}.html").read_text(encoding="utf-8") for n in ("quizzes", "keys")
    )
    return quizzes.split("<article>")[1:], keys.split(">Quiz ")[1:]


def test_paper_copies_are_equivalent_and_their_keys_are_right(folder):
    copies, keys = papers(folder, "--copies", 4)
    assert len({tuple(re.findall(r'"question">(.*?)<', copy)) for copy in copies}) == 1
    exercise = bank.exercise("rmse_by_hand")
    questions = bank.lesson(2).exam_questions
    asked = []
    for copy, key, task in zip(
        copies, keys, quiz_tasks.tasks(load(folder), exercise, 4), strict=True
    ):
        number, *letters = re.findall("<b>(.*?)</b>", key)
        assert str(task.givens["y_hat"]) in copy
        assert exercise.check(number.split()[0], task).status == "correct"
        for item, letter in zip(copy.split('class="item"')[2:], letters, strict=True):
            asked.append(next(q for q in questions if words(q.text) in words(item)))
            marked = re.findall("<li>(.*?)</li>", item, re.DOTALL)[ord(letter) - ord("A")]
            assert words(marked) == words(next(a.text for a in asked[-1].answers if a.right))
    assert len({question.id for question in asked}) == len(asked) == 12


@pytest.mark.parametrize("minutes", [5, 20, 90])
def test_a_paper_fits_its_minutes(folder, minutes):
    (copy,), _ = papers(folder, "--copies", 1, "--lessons", "2,3,4,5", "--minutes", minutes)
    assert 0.8 * minutes <= int(re.search(r"About (\d+) minutes", copy)[1]) <= minutes
