"""The three exercises that the [project] table of assignment.toml sets."""

import math
from functools import partial
from pathlib import Path

import msgspec
import numpy as np

from course_utils.classroom.assignment import project_data
from course_utils.classroom.assignment.project_data import ProjectData
from course_utils.classroom.assignment.settings import Prices, ProjectSettings
from course_utils.errors import CourseError
from course_utils.marking.exercise import Exercise
from course_utils.marking.projects import exercises
from course_utils.marking.projects.costs import Cost
from course_utils.marking.projects.part import digest
from course_utils.marking.projects.project import Client, Project, Rules
from course_utils.student.projects.tables import Table

# Other sensible models must pass too, so the margin may be only this share of the key's gain.
_SHARE_OF_THE_KEYS_GAIN = 2 / 3


def read(folder: Path, chosen: ProjectSettings, *, check_margin: bool) -> str:
    """The table and its held-back rows, as text that another machine can grade from."""
    try:
        data = project_data.read(folder / chosen.data, chosen)
    except CourseError as error:
        raise CourseError(f"In the project's data, {chosen.data}: {error}") from None
    if check_margin:
        _check_margin(data)
    return msgspec.json.encode(data).decode()


def load(text: str) -> dict[str, Exercise]:
    project = _project(msgspec.json.decode(text, type=ProjectData))
    parts = (exercises.estimate(project), exercises.model(project), exercises.verdict(project))
    return {part.id: part for part in parts}


def _project(data: ProjectData) -> Project:
    client = _client(data.settings, data.table)
    return Project(
        id=data.settings.name,
        title=data.settings.name.replace("_", " ").capitalize(),
        table_name="table",
        client=client,
        table=lambda draw, rules: data.table,
        unseen=lambda draw, rules: data.unseen,
        estimator=partial(_boosted_trees, data.table),
        fingerprint=digest([client.rules.to_plain(), data.table, data.unseen]),
    )


def _client(chosen: ProjectSettings, table: Table) -> Client:
    not_features = (chosen.target, chosen.group, chosen.time, *chosen.late)
    future = "new rows"
    use = "new rows like those in the table"
    notes = dict.fromkeys(table, "known when the prediction is made")
    notes |= dict.fromkeys(chosen.late, "recorded only after the prediction is made")
    notes[chosen.target] = "the target"
    if chosen.group:
        future = f"new values of `{chosen.group}`"
        use = f"values of `{chosen.group}` that are not in the table"
        notes[chosen.group] = "a number that several rows can share"
    if chosen.time:
        future = "later rows"
        use = f"later values of `{chosen.time}`, up to {chosen.horizon} ahead"
        notes[chosen.time] = "the time, counted in steps from 0. The rows are in time order"
    story = (
        f"{chosen.brief.strip()} The client will predict `{chosen.target}` for {use}. The models from "
        "`make_model()` accept text and missing values."
    )
    return Client(
        rules=Rules(
            target=chosen.target,
            cost=_cost(chosen.cost),
            features=[name for name in table if name not in not_features],
            late=chosen.late,
            group=chosen.group,
            time=chosen.time,
            horizon=chosen.horizon,
            margin=chosen.margin,
        ),
        story=story.strip(),
        future=future,
        unit="unit",
        columns={name: chosen.columns.get(name, notes[name]).rstrip(".") for name in table},
    )


def _cost(chosen: str | Prices) -> Cost:
    if isinstance(chosen, Prices):
        return Cost("linear", chosen.too_low, chosen.too_high)
    return Cost("rmse") if chosen == "squared" else Cost()


def _boosted_trees(table: Table, rules: Rules) -> str:
    loss = f'loss="quantile", quantile={rules.cost.quantile:.3g}, '
    trees = f"HistGradientBoostingRegressor({loss * (rules.cost.kind == 'linear')}max_depth=4)"
    imports = "from sklearn.ensemble import HistGradientBoostingRegressor"
    texts = ", ".join(f'"{name}"' for name in rules.features if isinstance(table[name][0], str))
    if not texts:
        return f"{imports}\n\n{trees}"
    return f"""\
{imports}
from sklearn.compose import make_column_transformer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OrdinalEncoder

make_pipeline(
    make_column_transformer(
        (OrdinalEncoder(handle_unknown="use_encoded_value", unknown_value=-1), [{texts}]),
        remainder="passthrough",
    ),
    {trees},
)"""


def _check_margin(data: ProjectData) -> None:
    """A simple model must reach the margin with room to spare, and no constant may reach it."""
    model = exercises.model(_project(data))
    rules = model.rules(0)
    actual = np.array(data.unseen[rules.target], dtype=float)
    baseline = rules.cost.of(actual, rules.baseline_for(data.table))

    def gain(predicted: np.ndarray | float) -> float:
        return 1 - rules.cost.of(actual, predicted) / baseline if baseline else 0

    best_constant = gain(rules.cost.best_constant(actual))
    key = gain(model.predictions_of_solution(0))
    lowest = math.floor(100 * best_constant) + 2
    highest = math.floor(100 * _SHARE_OF_THE_KEYS_GAIN * key)
    if lowest <= round(100 * rules.margin) <= highest:
        return
    advice = (
        f"Set margin in [project] to a share from {lowest / 100:g} to {highest / 100:g}."
        if lowest <= highest
        else "No margin tells a good model from chance. Add columns that predict the target."
    )
    raise CourseError(
        f"A margin of {rules.margin:.0%} does not suit {data.settings.data}. On the held-back rows, "
        f"a simple model's {rules.cost.name} is {key:.0%} below the baseline's, and a constant's "
        f"can be {best_constant:.0%} below it by chance. {advice}"
    )
