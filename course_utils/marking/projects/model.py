"""A project's second part: a model, scored by the client's cost on rows that nobody has seen."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, Self

import numpy as np

from course_utils.marking import formula
from course_utils.marking.draw import Draw
from course_utils.marking.exercise import Seed, Variant
from course_utils.marking.projects import causes, reveal, solutions
from course_utils.marking.projects.part import Part, digest
from course_utils.marking.projects.project import Client, Project, Rules
from course_utils.marking.projects.reveal import Bar
from course_utils.marking.twist import Twist
from course_utils.student.givens import visible
from course_utils.student.observe import Observation
from course_utils.student.probes.model import ModelProbe
from course_utils.student.projects.tables import Table, without
from course_utils.student.result import AnswerCheck, wrong
from course_utils.wording import significant

# Keeps the square of a wild prediction finite.
_LARGEST = 1e100
_FAR_ABOVE_HALF = 0.65


@dataclass(frozen=True, eq=False, kw_only=True)
class Model(Part):
    kind = "model"
    libraries = ("pandas", "scikit-learn")

    @staticmethod
    def twist_for(client: Client) -> Twist:
        return Twist(f"{client.brief()}\n\n{client.goal()}")

    def posed(self, seed: Seed) -> Self:
        return replace(self, solution=solutions.model(self.project, self.rules(seed)))

    def wrong_answers(self, seed: Seed) -> list[tuple[str, str]]:
        return solutions.faulty_models(self.project, self.rules(seed))

    def starter_code(self) -> str:
        name = f"predict_{self.project.id}"
        function = formula.as_function(f"{formula.tidy(self.begun)}\n...", name, "past, new")
        both = f"{self.id} = {name}, expected  # leave this line as it is"
        return f"{function}\n\n\nexpected = ...\n{both}"

    def answer_text(self, seen: Observation) -> str:
        return ""

    def right_text(self, seed: Seed) -> str:
        return f"```\n{self.answer_code(self.posed(seed).solution)}\n```"

    def unseen(self, seed: Seed) -> Table:
        """In an assignment, the seed's label comes from the secret."""
        return _unseen(self.project, json.dumps(self.givens(seed)["_rules"]), str(seed))

    def probe(self, seed: Seed) -> ModelProbe:
        rules = self.rules(seed)
        past = self.table(seed)
        new = without(self.unseen(seed), [rules.target, *rules.unknown])
        methods = reveal.methods(past, rules)
        return replace(self._probe(rules, past), new=new, methods=methods, group=rules.group)

    def posted_probe(self, seed: Seed) -> ModelProbe:
        samples, rows = self.stand_in(seed)
        return replace(self._probe(self.rules(seed), samples), stand_in_rows=rows)

    def compare(self, seen: Observation, seed: Seed) -> AnswerCheck:
        if fault := self.posted_probe(seed).fault_of_form(seen):
            return fault
        rules = self.rules(seed)
        unseen = self.unseen(seed)
        actual = np.array(unseen[rules.target], dtype=float)
        predicted = np.clip(
            np.reshape(seen.value["predictions"], actual.shape), -_LARGEST, _LARGEST
        )
        baseline = rules.cost.of(actual, rules.baseline_for(self.table(seed)))
        score = rules.cost.of(actual, predicted)
        pass_mark = (1 - rules.margin) * baseline
        faults = _faults(predicted, unseen, self.table(seed), pass_mark, rules, seen.value)
        result = next(faults, self.correct())
        expected = seen.value["expected"]
        bars = [
            *([] if expected is None else [Bar("You expected", float(expected), "model")]),
            Bar("What happened", score, "ink"),
            Bar("The baseline", baseline, "muted"),
            *reveal.claims(seen.value["refits"], self.table(seed), rules),
        ]
        outcome = (
            f"On {len(actual):,} unseen rows, your {rules.cost.name} is {significant(score)} and the "
            f"baseline's is {significant(baseline)}. To pass, it must be {significant(pass_mark)} or less."
        )
        if expected is not None:
            outcome += f" You expected {significant(float(expected))}."
        picture = reveal.picture(bars, score, pass_mark, rules.cost.name)
        return replace(result, message=f"{outcome}\n\n{result.message}", picture=picture)

    def predictions_of_solution(self, seed: Seed) -> np.ndarray:
        answer = self.value_of(self.posed(seed).solution, visible(self.givens(seed)))
        return np.array(replace(self.probe(seed), methods={}).observe(answer).value["predictions"])

    def witness(self, pool: Sequence[Variant]) -> list[Any]:
        return [self.kind, self.project.fingerprint, digest(self.unseen(pool[0]))]

    def _probe(self, rules: Rules, past: Table) -> ModelProbe:
        return ModelProbe(
            self.id, past, rules.target, rules.time, list(rules.late), list(rules.too_recent)
        )


@lru_cache(maxsize=8)
def _unseen(project: Project, rules: str, seed: str) -> Table:
    return project.unseen(Draw(f"{project.id}:unseen:{seed}"), Rules.from_plain(json.loads(rules)))


def _faults(
    predicted: np.ndarray,
    unseen: Table,
    past: Table,
    pass_mark: float,
    rules: Rules,
    notes: Mapping[str, Any],
) -> Iterator[AnswerCheck]:
    """The most specific first."""
    actual = np.array(unseen[rules.target], dtype=float)
    learned_from = notes["learned_from"]
    beats_baseline = rules.cost.of(actual, predicted) <= pass_mark
    # A model that follows the rows, but aims too low or too high, has a different fault from one
    # that has learned nothing.
    shifted = predicted + rules.cost.best_constant(actual - predicted)
    has_learned = beats_baseline or (
        np.ptp(predicted) and rules.cost.of(actual, shifted) <= pass_mark
    )
    if not beats_baseline and notes["rows"] == "reordered":
        yield wrong(
            "rows_reordered",
            "Your predictions are not in the order of the rows of `new`, so they are compared with "
            "the wrong actual values. Sorting, shuffling, grouping and merging can all change the "
            "order. Return the prediction for the first row of `new` first, and so on.",
            is_known=True,
        )
    if not beats_baseline and (scale := causes.scale_of(predicted, actual)):
        yield wrong(
            "not_converted_back",
            f"Your predictions have the size of {scale} of `{rules.target}`. If you transform the "
            "target before training, convert the predictions back to the client's units.",
            is_known=True,
        )
    if not beats_baseline and (missing := [n for n in learned_from if n in rules.unknown]):
        yield wrong(
            "column_not_known_in_time" if missing[0] in rules.late else "wrong_horizon",
            f"The model does not clearly beat the baseline. It learns from `{missing[0]}`, which "
            "nobody knows when the prediction is made. A value that you fill in cannot replace the "
            "real value. Train only on columns that `new` has too.",
            is_known=True,
        )
    if notes["rows"] == "other_rows":
        yield wrong(
            "other_new_rows_used",
            "The prediction for one row changes when the other rows of `new` change. The client may "
            "ask about one row alone, so each prediction may use only `past` and its own row. Fit "
            "every step, such as a scaler, on `past` only. On `new`, call `transform` and not "
            "`fit_transform`, and do not calculate a mean, a rank or a total over its rows.",
            near=beats_baseline,
            is_known=True,
        )
    if rules.total_within and has_learned:
        gap = predicted.sum() / actual.sum() - 1
        if abs(gap) > rules.total_within:
            side = "low" if gap < 0 else "high"
            cause = (
                "Training on absolute error, or on logarithms, aims at about the median, which is "
                "below the mean of a target with a long tail. So does removing the largest values. "
                if gap < 0
                else ""
            )
            yield wrong(
                f"total_too_{side}",
                f"The total of your predictions is {abs(gap):.0%} too {side}. {cause}"
                "For a correct total, train with a loss that aims at the mean.",
                near=beats_baseline,
                is_known=True,
            )
    too_low = float(np.mean(predicted < actual))
    if rules.most_too_low and has_learned and too_low > rules.most_too_low:
        yield wrong(
            "wrong_loss",
            f"{too_low:.0%} of your predictions are too low, and the client accepts "
            f"{rules.most_too_low:.0%}. {_why_too_low(too_low)} Train with a loss that matches the "
            "client's two prices, and check this share on rows that you hold out.",
            near=beats_baseline,
            is_known=True,
        )
    if not beats_baseline and rules.group in learned_from:
        yield wrong(
            "identifier_as_feature",
            f"The model does not clearly beat the baseline. Its predictions depend on the numbers in "
            f"`{rules.group}`. Those numbers are only labels, and the new rows have other labels, so "
            f"what the model memorises about them cannot help. Leave `{rules.group}` out of the features.",
            is_known=True,
        )
    if not beats_baseline:
        advice = (
            f"Your predictions follow the rows, but {too_low:.0%} of them are too low, which does not "
            "suit this client. Check that your loss matches the client's cost."
            if has_learned
            else causes.advice(predicted, unseen, past, rules, notes["refits"].get(reveal.TRAINING))
        )
        yield wrong(
            "baseline_not_beaten", f"The model does not clearly beat the baseline. {advice}"
        )


def _why_too_low(share: float) -> str:
    if share > _FAR_ABOVE_HALF:
        return (
            "So the model aims at a low quantile, but this client needs a high one. Check whether you "
            "exchanged the prices of too low and too high."
        )
    return (
        "A model that aims at the mean or the median is too low about half of the time. Overfitting "
        "also raises this share."
    )
