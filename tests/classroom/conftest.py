from types import SimpleNamespace

import pytest

from tests.classroom.support import ESSAY, set_work
from tests.classroom.term import Term


@pytest.fixture
def course(tmp_path):
    work = set_work(tmp_path / "lab-1", "mae,five_residuals")
    return SimpleNamespace(
        work=work, folder=tmp_path / "lab-1", out=tmp_path / "out", root=tmp_path
    )


@pytest.fixture
def term(tmp_path, tmp_path_factory):
    return Term(tmp_path, tmp_path_factory.getbasetemp() / "assignments")


@pytest.fixture
def essay_term(tmp_path, tmp_path_factory):
    return Term(tmp_path, tmp_path_factory.getbasetemp() / "assignments", ("mae", ESSAY))
