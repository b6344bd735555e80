"""Answer an exercise as a student would, and mark it as the grader does, without a sandbox."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass

import msgspec
import numpy as np

from course_utils.marking import formula
from course_utils.marking.exercise import UNSUITABLE, Exercise, Seed
from course_utils.student.givens import handed_out
from course_utils.student.observe import Observation, Probe
from course_utils.student.result import AnswerCheck


def typed(exercise: Exercise, answer: str, seed: Seed) -> AnswerCheck:
    """Run the exercise's cell, and judge what it made after a trip through JSON."""
    names = {"given": lambda _: handed_out(exercise.givens(seed)), "check": lambda *_: None}
    with np.errstate(all="ignore"):
        scope = formula.run(
            exercise.cell_code(answer, personal=bool(exercise.posed(seed).twist)), names
        )
    probe = Probe.from_plain(json.loads(json.dumps(exercise.probe(seed).to_plain())))
    seen = json.loads(json.dumps(asdict(probe.observe(scope[exercise.id]))))
    return exercise.judge(msgspec.convert(seen, Observation), seed)


def share_earned(exercise: Exercise, answer: str, seed: Seed) -> float:
    try:
        result = typed(exercise, answer, seed)
    except UNSUITABLE:
        return 0
    return 1 if result.status == "correct" else 0.5 * result.near


@dataclass(frozen=True)
class Copying:
    """The shares of the marks that copied work earns in homework."""

    pasted_solutions: float
    friends_notebook: float


def copying(exercises: Sequence[Exercise], students: int) -> Copying:
    """Weighted by points. Essays are left out, since a person marks them."""
    pasted, copied, weights = [], [], []
    for exercise in (exercise for exercise in exercises if not exercise.by_hand):
        tasks = [exercise.personal(1000 + seed, "homework") for seed in range(students)]
        for friend, task in zip([tasks[-1], *tasks], tasks, strict=False):
            pasted.append(share_earned(exercise, exercise.posed(1).solution, task))
            copied.append(share_earned(exercise, exercise.posed(friend).solution, task))
            weights.append(exercise.points)
    return Copying(*(float(np.average(shares, weights=weights)) for shares in (pasted, copied)))
