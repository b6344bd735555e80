import json
import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

import nbformat
import pytest

from benchmarks.measure import ENVIRONMENT
from course_utils.classroom.sandbox import launchers, proof, runner
from course_utils.classroom.sandbox.messages import Job
from course_utils.errors import CourseError
from tests.classroom.support import Script, linux_only, run, set_work

pytestmark = pytest.mark.slow
QUESTIONS = "mae,five_residuals,mean_miss,three_sentence_verdict"


@linux_only
def test_gradescopes_scripts_in_the_documented_layout(tmp_path):
    work, root = set_work(tmp_path / "hw", QUESTIONS), tmp_path / "autograder"
    run("export", tmp_path / "hw", "--to", "gradescope")
    with zipfile.ZipFile(tmp_path / "hw" / "autograder.zip") as archive:
        assert archive.getinfo("run_autograder").external_attr >> 16 & 0o111
        archive.extractall(root / "source")
    Path(shutil.copy(root / "source" / "run_autograder", root)).chmod(0o755)
    if os.environ.get("CI"):  # This installs everything afresh.
        subprocess.run(["bash", root / "source" / "setup.sh"], cwd="/", check=True)
    (root / "submission_metadata.json").write_bytes(b'{"users": [{"email": "s1@example.edu"}]}')

    def autograde():
        done = subprocess.run(
            [root / "run_autograder"], cwd=root, env=ENVIRONMENT, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stderr
        return json.loads((root / "results" / "results.json").read_bytes()), done.stdout

    spy = f"open({str(root / 'source/assignment/source.json')!r}).read()"
    Script(work, "s1", five_residuals="y_hat - y").add(spy).save(root / "submission" / "mine.ipynb")
    results, for_staff = autograde()
    assert [test["score"] for test in results["tests"]] == [1, 0.5, 1, 0, 0]
    assert "PermissionError" in results["tests"][-1]["output"]
    assert {test["visibility"] for test in results["tests"]} == {"after_published"}
    assert "'s1' matches" in for_staff
    assert (root / "source/course_utils/bank").stat().st_mode & 0o077 == 0
    Script(work, "s1", mae="import absent\nabsent.mae()").save(root / "submission" / "mine.ipynb")
    results, for_staff = autograde()
    assert "needs a library" in for_staff
    assert any("needs a library" in t["output"] for t in results["tests"] if "review" in t["name"])
    (root / "submission" / "mine.ipynb").write_bytes(b"%PDF")
    assert "is a PDF" in autograde()[0]["output"]


@pytest.mark.skipif(
    sys.platform != "linux" or os.geteuid() != 0, reason="only root can change user"
)
def test_running_as_another_user_passes_the_proof(monkeypatch):
    # This Python may be in root's home, where nobody else can read it. Gradescope's is not.
    monkeypatch.setattr(proof, "_FRESH_IMPORTS", "")
    launcher = launchers.ForkLauncher("other-user")
    package = Path(tempfile.mkdtemp())
    package.chmod(0o755)
    (package / "bank").mkdir()
    (package / "bank" / "__init__.py").touch()
    monkeypatch.setattr(proof, "PACKAGE", package)
    with pytest.raises(CourseError, match=r"could read the course's solutions\. Nothing"):
        proof.prove(launcher)
    (package / "bank").chmod(0o700)
    proof.prove(launcher)
    shutil.rmtree(package)
    outcome = runner.run(
        launcher, Job(["import os\nraise KeyError(os.getuid())"]), runner.Limits(5, 512)
    )
    assert "65534" in outcome.problems()[0]


def test_nbgrader_from_generating_to_autograding(tmp_path):
    api = pytest.importorskip("nbgrader.api")
    work, course = set_work(tmp_path / "hw", QUESTIONS, plain=False), tmp_path / "hw" / "nbgrader"
    run("export", tmp_path / "hw", "--to", "nbgrader")

    def nbgrader(*words):
        subprocess.run(
            [sys.executable, "-m", "nbgrader", *words], cwd=course, env=ENVIRONMENT, check=True
        )

    nbgrader("generate_assignment", "hw")
    released = nbformat.read(course / "release" / "hw" / "hw.ipynb", 4)
    assert "_KEY" not in str(released)
    assert "ravel" not in str(released)
    residuals = work.exercise("five_residuals")
    slip = dict(residuals.wrong_answers(work.variant(residuals, "s1")))["wrong_sign"]
    answers = {
        "mae": work.solution(work.exercise("mae"), "s1"),
        "five_residuals": slip,
        "three_sentence_verdict": "Ship it.",
    }
    # As a student does: type between the quotes, and in place of the line that raises an error.
    released.cells[0].source = released.cells[0].source.replace('""', '"s1"')
    for cell in released.cells:
        if (name := cell.id.removesuffix("-answer")) in answers:
            typed = work.exercise(name).answer_code(answers[name])
            cell.source = cell.source.replace("raise NotImplementedError()", typed)
    (course / "submitted" / "s1" / "hw").mkdir(parents=True)
    nbformat.write(released, course / "submitted" / "s1" / "hw" / "hw.ipynb")
    nbgrader("autograde", "hw")
    with api.Gradebook(f"sqlite:///{course / 'gradebook.db'}") as book:
        submission = book.find_submission("hw", "s1")
        assert (submission.score, submission.max_score) == (
            1 + 0.5 * any(m.near for m in residuals.mistakes if m.name == "wrong_sign"),
            work.max_score,
        )
        assert submission.needs_manual_grade
