"""Particular sequences of steps, each of which once uploaded a wrong mark or could."""

import json
import os
import shutil
import time

import pytest

from course_utils.classroom.record import storage
from course_utils.errors import CourseError
from tests.classroom.support import ESSAY, edit, rows, saved, zipped

GROUPS = "canvas_user_id,group_name\n52,team\n53,team\n"


def status(result, student="51"):
    return result.grades[student]["status"]


def test_a_groups_feedback_holds_nothing_personal(term):
    term.submit("52")
    groups = saved(term.root / "groups.csv", GROUPS)
    term.grade(groups=groups)
    term.add_row("52,penalty,50%,Did not take part")
    term.add_row("52,mse,0.25,Could not explain it")
    term.add_row("*,bonus,0.5,A typo in question 1")
    assert term.grade().upload == {"52": "3.75", "53": "12.50"}
    (reply,) = term.replies().values()
    assert [text for text in ("take part", "explain it", "0.25 / 1", "0.75") if text in reply] == []
    assert "A typo in question 1" in reply
    assert "Did not take part" in term.feedback("52")


def test_a_total_is_held_when_new_work_arrives_and_can_be_confirmed_or_deleted(term):
    term.submit("51", "wrong")
    term.grade()
    term.add_row("51,total,1.5,Talked it through")
    term.submit("51")
    assert term.grade().upload == {}
    page = (term.out / "held.html").read_text(encoding="utf-8")
    assert "If you delete that, the mark is <b>2 out of 2" in page
    edit(term.out / "overrides.csv", "Talked it through", "Confirmed")
    assert term.grade().upload == {"51": "7.50"}
    term.delete_row("51,total,1.5,Confirmed")
    assert term.grade().upload == {"51": "10.00"}
    assert not (term.out / "held.html").exists()


@pytest.mark.parametrize("change", ["question", "work"])
def test_accept_releases_only_the_hold_that_was_seen(term, change):
    term.submit("51", typed="01")
    term.submit("52")
    term.grade()
    term.add_row("51,accept,,A typo")
    assert "51" in term.grade().upload
    if change == "question":
        term.set_points("rmse", 1)
        term.assign()
    else:
        term.submit("51", "doubtful", typed="01")
    assert status(term.grade()) == "review"
    term.add_row("51,accept,,A typo")
    assert "51" in term.grade().upload


def test_a_missing_overrides_file_withdraws_nothing(term):
    term.submit("51")
    term.grade()
    term.add_row("51,penalty,10%,=Late")
    before = term.grade().upload
    (term.out / "overrides.csv").unlink()
    assert term.grade().upload == term.grade().upload == before == {"51": "9.00"}


def test_late_work_stays_until_a_newer_attempt_comes(term):
    term.submit("51", "wrong")
    term.hand_in_late("51")
    assert term.grade(term.download(), term.late).upload == {"51": "10.00"}
    assert term.grade().upload == {"51": "10.00"}
    term.submit("51", "wrong", mse="0")
    assert term.grade(term.download(), term.late).upload == {"51": "0.00"}


def test_a_file_that_is_given_last_but_dated_earlier_is_held_and_the_other_can_be_chosen(term):
    term.hand_in_late("51", "wrong")
    os.utime(term.late / "001.ipynb", (last_week := time.time() - 7 * 86400, last_week))
    term.submit("51")
    assert "has a later date" in term.grade(term.download(), term.late).grades["51"]["notes"]
    code = next(row["code"] for row in rows(term.out / "files.csv") if "_51_" in row["file"])
    assert f"51,use,{code}," in (term.out / "held.html").read_text(encoding="utf-8")
    term.add_row(f"51,use,{code},The newer one")
    assert term.grade().upload == {"51": "10.00"}
    term.submit("51", "wrong")
    assert status(term.grade()) == "review"


def test_an_attempt_with_no_notebook_holds_the_one_before(term):
    term.submit("51")
    term.grade()
    term.attempts["51"] = "name_51_999_lab.pdf", "%PDF"
    assert "may be later work" in term.grade().grades["51"]["notes"]


def test_a_file_that_is_renamed_moves_to_its_student(term):
    term.submit("52")
    term.script("51").save(term.late / "jane.ipynb")
    assert status(term.grade(term.download(), term.late), "jane") == "unmatched"
    (term.late / "jane.ipynb").rename(term.late / "001.ipynb")
    result = term.grade(term.download(), term.late)
    assert (status(result), "jane" in result.grades) == ("graded", False)


def test_the_download_of_another_assignment_is_refused_and_leaves_no_trace(term):
    term.submit("51")
    before = term.grade().grades
    other = json.dumps({"cells": [{"cell_type": "code", "source": "1 + 1"}]})
    wrong = zipped(term.root / "hw2.zip", {f"n_{s}_9{s}9_a.ipynb": other for s in (51, 52, 53)})
    with pytest.raises(CourseError, match="3 of the 3 notebooks"):
        term.grade(wrong)
    assert term.grade().grades == before


def test_a_penalty_that_was_waived_in_the_lms_is_left_alone(term):
    term.submit("51")
    term.grade()
    term.import_upload()
    term.add_row("51,penalty,10%,Late")
    assert term.grade().upload == {"51": "9.00"}
    term.import_upload()
    term.cells["51"] = "10.00"
    result = term.grade()
    assert result.upload == {}
    assert "51 (10.00 there, 9.00 here)" in result.said


def test_excused_and_rows_for_the_whole_class(term):
    term.submit("51", "wrong")
    term.submit("52", "wrong", typed="02")
    term.grade()
    term.add_row("*,mae,100%,The question was unclear")
    term.add_row("*,accept,,Checked")
    term.add_row("53,excused,,Ill")
    assert term.grade().upload == {"51": "10.00", "52": "10.00", "53": "EX"}
    term.import_upload()
    term.submit("51", "wrong")
    term.submit("52", typed="02")
    term.delete_row("53,excused,,Ill")
    result = term.grade()
    assert (result.upload, status(result, "53")) == ({"51": "10.00"}, "missing")


def test_a_second_run_at_the_same_time_stops(term):
    term.submit("51")
    with storage.locked(term.out), pytest.raises(CourseError, match="Another `grade`"):
        term.grade()


def test_a_lost_copy_of_late_work_stops_the_run(term):
    term.submit("51", "wrong")
    term.hand_in_late("51")
    term.grade(term.download(), term.late)
    shutil.rmtree(term.out / "work")
    with pytest.raises(CourseError, match="give late again"):
        term.grade()
    assert term.grade(term.download(), term.late).upload == {"51": "10.00"}


@pytest.fixture
def marked(essay_term):
    essay_term.submit("51", **{ESSAY: "Ship it. Signed, jane51 doe"})
    essay_term.essay = "Ship it. Signed, jane51 doe"
    return essay_term


def test_the_newer_of_a_markers_files_counts_and_an_old_one_changes_nothing(marked):
    marked.grade()
    old = marked.save_marks("written-ann (1).csv", (marked.essay, 1, ""))
    new = marked.save_marks("written-ann.csv", (marked.essay, 3, ""))
    assert marked.grade().upload == {"51": "10.00"}
    marked.write(new, old.read_bytes().decode())
    old.unlink()
    assert marked.grade().upload == {"51": "10.00"}


def test_a_score_in_written_csv_can_be_changed_back_and_taken_back(marked):
    marked.grade()
    sheet = marked.out / "written.csv"
    blank = sheet.read_text(encoding="utf-8")
    for score, expected in (("3", "4"), ("0", "1"), ("3", "4"), ("", "4"), ("none", "")):
        marked.write(sheet, blank.replace('doe",3,,', f'doe",3,{score},'))
        assert marked.grade().grades["51"]["score"] == expected


def test_two_markers_must_both_answer_and_give_one_comment(marked):
    marked.grade(markers=["ann", "bo"])
    marked.save_marks("written-ann.csv", (marked.essay, 2, "Clear.\nMissing: The baseline"))
    result = marked.grade()
    assert (status(result), result.upload) == ("pending", {})
    assert "waits for bo" in result.grades["51"]["notes"]
    marked.save_marks("written-bo.csv", (marked.essay, 2, "Say why.\nMissing: The segment"))
    assert marked.grade().upload == {"51": "7.50"}
    assert "Clear.\nSay why.\nMissing: The baseline<" in marked.feedback("51")


def test_a_comment_in_an_unknown_code_page_is_refused(marked):
    marked.grade()
    marked.save_marks("written-ann.csv", (marked.essay, 2, "Хорошо"), encoding="cp1251")
    with pytest.raises(CourseError, match="Save it again as CSV UTF-8"):
        marked.grade()
    marked.save_marks("written-ann.csv", (marked.essay, 2, "Хорошо"), encoding="utf-16")
    marked.grade()
    assert "Хорошо" in marked.feedback("51")


def test_an_essay_whose_question_and_rubric_change_is_held_and_marked_again(term):
    own = (
        "from course_utils.marking.kinds import Written\nEXERCISES = [Written('why', title='Why', "
        "prompt='Why MAE?', rubric=['Cost.'], solution='Cost.', explanation='So.')]"
    )
    saved(term.folder / "own.py", own)
    edit(term.folder / "assignment.toml", "plain =", 'own_exercises = "own.py"\nplain =')
    term.assign()
    term.submit("51", why="Because.")
    term.grade()
    term.save_marks("written-all.csv", ("Because.", 3, ""))
    edit(term.folder / "own.py", "Why MAE?", "Why the MAE?")
    term.assign()
    assert status(term.grade()) == "graded"
    edit(term.folder / "own.py", "Why the MAE?', rubric=['Cost.", "Why RMSE?', rubric=['Risk.")
    with pytest.raises(CourseError, match="has changed"):
        term.grade()
    term.assign()
    assert status(term.grade()) == "review"
    term.submit("51", why="Because.")
    assert status(term.grade()) == "pending"


def test_a_notebook_without_its_set_up_cell_is_held_once_a_question_is_added(term):
    script = term.script("51")
    script.cells.remove(next(cell for cell in script.cells if cell["id"] == "setup"))
    term.attempts["51"] = "name_51_1_lab.ipynb", script.text()
    assert status(term.grade()) == "graded"
    term.set_points("rmse", 1)
    assert "will be held" in " ".join(term.assign())
    assert status(term.grade()) == "review"
    assert term.assign() == []


def test_a_confirmed_penalty_stays_confirmed_when_points_change(term):
    term.submit("51")
    term.grade()
    term.add_row("51,penalty,10%,Late")
    term.submit("51")
    assert status(term.grade()) == "review"
    term.add_row("51,accept,,It stands")
    term.grade()
    term.set_points("mae", 3)
    assert term.grade().upload == {"51": "9.00"}


def test_accept_needs_no_reason(term):
    term.submit("51", typed="01")
    term.submit("52", typed="02")
    term.grade()
    term.add_row("*,accept,,")
    assert term.grade().upload == {"51": "10.00", "52": "10.00"}


def test_a_run_without_the_gradebook_says_why_there_is_no_upload(term):
    term.submit("51")
    assert "add --gradebook" not in term.grade().said
    assert "add --gradebook" in term.grade(gradebook=None).said


def test_written_csv_follows_new_points_except_where_a_score_is_typed(marked):
    marked.submit("52", **{ESSAY: "Wait."})
    marked.grade()
    sheet = marked.out / "written.csv"
    edit(sheet, "Wait.,3,,", "Wait.,3,3,")
    marked.set_points(ESSAY, 6)
    marked.grade()
    edit(sheet, 'doe",6,,', 'doe",6,3,')
    grades = marked.grade().grades
    assert (grades["51"]["score"], grades["52"]["score"]) == ("4", "7")


def test_the_second_marker_is_named_and_a_former_marker_does_not_come_back(marked):
    marked.grade(markers=["ann", "bo"])
    marked.save_marks("written-ann.csv", (marked.essay, 2, ""))
    assert "wait for a second marker: 1. They are on the pages of bo," in marked.grade().said
    marked.submit("51", **{ESSAY: "Second thoughts."})
    marked.grade(markers=["ann"])
    marked.submit("51", **{ESSAY: "Third thoughts."})
    marked.grade()
    assert [page.name for page in (marked.out / "marking").iterdir()] == ["ann.html"]


def test_a_new_gradebook_with_an_earlier_date_is_refused_unless_the_clock_was_wrong(term):
    def export_dated(days_from_now):
        path = term.export()
        os.utime(path, (date := time.time() + days_from_now * 86400, date))
        return path

    term.submit("51")
    term.grade(gradebook=export_dated(-1))
    term.cells["51"] = "7.00"
    with pytest.raises(CourseError, match="has an earlier date"):
        term.grade(gradebook=export_dated(-2))
    assert term.grade(gradebook=export_dated(400)).upload == {}
    term.cells |= {"51": "", "53": "1.00"}
    assert term.grade(gradebook=export_dated(0)).upload == {"51": "10.00"}


def test_each_markers_score_is_offered_when_they_disagree(marked):
    marked.grade(markers=["ann", "bo"])
    marked.save_marks("written-ann.csv", (marked.essay, 1, ""))
    marked.save_marks("written-bo.csv", (marked.essay, 2, ""))
    marked.grade()
    page = (marked.out / "held.html").read_text(encoding="utf-8")
    assert [f"51,{ESSAY},{score}," in page for score in (1, 2, 3)] == [True, True, False]
