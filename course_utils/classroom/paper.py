"""What a notebook that was posted with format 1 calls. Later ones carry their own code."""

import sys
from collections.abc import Callable
from typing import Any

from course_utils.classroom.packing import unpack
from course_utils.student import paper
from course_utils.student.observe import Probe
from course_utils.student.probes.function import CallsProbe
from course_utils.student.probes.numbers import NumbersProbe
from course_utils.student.probes.options import OptionsProbe
from course_utils.student.probes.substitution import SubstitutionProbe
from course_utils.student.probes.text import TextProbe


def begin(_student_id: Callable[[], object], packed: str) -> tuple[Callable, Callable]:
    """The assignment's `given` and `check`."""
    stored = unpack(packed)
    questions = {name: _question(name, form) for name, form in stored["questions"].items()}
    content = stored | {"questions": questions, "files": {}, "seconds": 10}
    opened = paper.open_in(sys._getframe(1).f_globals, content)
    return opened.given, opened.check


def _question(name: str, form: dict[str, Any]) -> dict[str, Any]:
    probe = _probe(name, form).to_plain()
    tasks = [{"givens": givens, "words": "", "probe": probe} for givens in form["pool"]]
    return {"title": name, "pool_key": name, "tasks": tasks}


def _probe(name: str, form: dict[str, Any]) -> Probe:
    match form:
        case {"example": [call, value], "probe": {"cases": cases, "starter": starter}}:
            return CallsProbe(name, cases, starter, form["from_scratch"], call, value)
        case {"probe": {"points": points}}:
            return SubstitutionProbe(points)
        case {"keys": keys}:
            return OptionsProbe(dict.fromkeys(keys, ""))
        case {"single": single}:
            return NumbersProbe(int(single))
    return TextProbe()
