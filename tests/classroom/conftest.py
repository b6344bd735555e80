from types import SimpleNamespace

import pytest

from tests.classroom.support import set_work


@pytest.fixture
def course(tmp_path):
    work = set_work(tmp_path / "lab-1", "mae,five_residuals")
    return SimpleNamespace(
        work=work, folder=tmp_path / "lab-1", out=tmp_path / "out", root=tmp_path
    )
