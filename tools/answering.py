"""Answer an exercise as a student would, and mark it as the grader does, without a sandbox."""

import json
from dataclasses import asdict

import msgspec
import numpy as np

from course_utils.marking import formula
from course_utils.marking.exercise import Exercise, Seed
from course_utils.marking.givens import handed_out
from course_utils.marking.observe import Observation, Probe
from course_utils.marking.result import Result


def typed(exercise: Exercise, answer: str, seed: Seed) -> Result:
    """Run the exercise's cell, and judge what it made after a trip through JSON."""
    names = {"given": lambda _: handed_out(exercise.givens(seed)), "check": lambda *_: None}
    with np.errstate(all="ignore"):
        scope = formula.run(exercise.cell_code(answer, personal=True), names)
    probe = Probe.from_plain(json.loads(json.dumps(exercise.probe(seed).to_plain())))
    seen = json.loads(json.dumps(asdict(probe.observe(scope[exercise.id]))))
    return exercise.judge(msgspec.convert(seen, Observation), seed)


def share_earned(exercise: Exercise, answer: str, seed: Seed) -> float:
    try:
        result = typed(exercise, answer, seed)
    except (ArithmeticError, LookupError, TypeError, ValueError):
        return 0
    return 1 if result.status == "correct" else 0.5 * result.near
