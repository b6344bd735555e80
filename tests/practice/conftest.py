import time
from types import SimpleNamespace

import pytest

from course_utils.practice import record


@pytest.fixture(autouse=True)
def mine(tmp_path, monkeypatch):
    (tmp_path / record.STATE_FOLDER).mkdir()
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def clock(monkeypatch):
    """It moves a little each time that it is read, and by as much as a test adds to `now`."""
    state = SimpleNamespace(now=1_900_000_000.0)

    def read():
        state.now += 0.01
        return state.now

    monkeypatch.setattr(time, "time", read)
    return state
