"""Model answers, and answers with one known mistake, written for any client."""

import textwrap
from dataclasses import replace

from course_utils.marking.formula import tidy
from course_utils.marking.projects.costs import Cost
from course_utils.marking.projects.project import Client, Project, Rules
from course_utils.wording import listed

_SHUFFLED = "KFold(n_splits=5, shuffle=True, random_state=0)"
_LINE_LENGTH = 88
_MOST_NAMED = 4


def estimate(project: Project, rules: Rules, splitter: str = "") -> str:
    """The body of the function, after its imports."""
    table = project.table_name
    splitter = splitter or _splitter(project, rules)
    groups = f', groups={table}["{rules.group}"]' if splitter.startswith("Group") else ""
    return tidy(f"""
from sklearn.model_selection import {splitter.partition("(")[0]}
features = {_as_list(rules)}
X = {table}[features]
y = {table}["{rules.target}"]
folds = {splitter}
scores = []
for train, test in folds.split(X{groups}):
    model = make_model().fit(X.iloc[train], y.iloc[train])
    actual = y.iloc[test]
    predicted = model.predict(X.iloc[test])
    e = actual - predicted
    scores.append({rules.cost.code})
np.mean(scores)
""")


def faulty_estimates(project: Project, rules: Rules) -> list[tuple[str, str]]:
    right = estimate(project, rules)
    other_cost = Cost("rmse") if rules.cost.kind == "linear" else Cost()
    faulty = [
        ("scored_on_training_rows", right.replace("iloc[test]", "iloc[train]")),
        ("wrong_metric", estimate(project, replace(rules, cost=other_cost))),
        ("negated_score", right.replace("np.mean(scores)", "-np.mean(scores)")),
    ]
    if rules.group or rules.time:
        name = "group_on_both_sides" if rules.group else "trained_on_the_future"
        faulty.append((name, estimate(project, rules, _SHUFFLED)))
    for name, columns in (
        ("column_not_known_in_time", rules.late),
        ("wrong_horizon", rules.too_recent),
    ):
        if columns:
            leaky = replace(rules, features=[*rules.features, columns[0]])
            faulty.append((name, estimate(project, leaky)))
    return faulty


def model(project: Project, rules: Rules) -> str:
    *imports, estimator = tidy(project.estimator(rules)).split("\n\n")
    table = project.table_name
    splitter = _splitter(project, rules)
    groups = f', groups={table}["{rules.group}"]' if rules.group else ""
    imports = "\n".join(imports).splitlines()
    imports.append(f"from sklearn.model_selection import {splitter.partition('(')[0]}")
    head = "\n".join(sorted(imports))
    estimator = estimator.replace("\n", "\n    ")
    return tidy(f"""
{head}


def predict_{project.id}(past, new):
    features = {_as_list(rules).replace(chr(10), chr(10) + "    ")}
    model = {estimator}
    model.fit(past[features], past["{rules.target}"])
    return model.predict(new[features])


folds = {splitter}
scores = []
for train, test in folds.split({table}{groups}):
    actual = {table}["{rules.target}"].iloc[test]
    predicted = predict_{project.id}({table}.iloc[train], {table}.iloc[test])
    e = actual - predicted
    scores.append({rules.cost.code})
expected = np.mean(scores)
predict_{project.id}, expected
""")


def faulty_models(project: Project, rules: Rules) -> list[tuple[str, str]]:
    def returning(predictions: str) -> str:
        return f"(lambda past, new: {predictions}), 1"

    mean = f'past["{rules.target}"].mean()'
    faulty = [
        ("baseline_not_beaten", returning(f"np.full(len(new), {mean})")),
        ("not_a_prediction_for_each_row", returning(mean)),
    ]
    if rules.late:
        faulty.append(("column_not_known_in_time", returning(f'new["{rules.late[0]}"]')))
    return faulty


def verdict(client: Client) -> str:
    rules = client.rules
    left_out = _unknown_columns(rules)
    columns = f", and did not use {left_out}, which you would not know in time" if left_out else ""
    names = listed([f"`{name}`" for name in rules.features])
    features = f" that uses {names}" if len(rules.features) <= _MOST_NAMED else ""
    article = "an" if rules.cost.name.isupper() else "a"
    sentences = (
        f"On {client.future}, expect {article} {rules.cost.name} of about [your estimate] "
        f"from a model{features}, against [the baseline's score] for a rule that {client.baseline}. "
        f"To get this figure, I {_method(rules)}{columns}. "
        f"The figure comes from one table, so it may not hold if {client.future} differ from those "
        "in the table; compare the predictions with the actual values as they arrive."
    )
    return textwrap.fill(sentences, _LINE_LENGTH, break_long_words=False, break_on_hyphens=False)


def rubric(client: Client) -> tuple[str, ...]:
    rules = client.rules
    columns = f", without {_unknown_columns(rules)}" if rules.unknown else ""
    return (
        f"Gives the {rules.cost.name} to expect on {client.future}, beside the baseline's, in words "
        "that the client can use.",
        f"Says how that figure was obtained: {_method(rules)}{columns}.",
        "Names one specific limit of the figure or the model, and what the client should do about it.",
    )


def _unknown_columns(rules: Rules) -> str:
    return " or ".join(f"`{name}`" for name in rules.unknown)


def _method(rules: Rules) -> str:
    if rules.group:
        return f"scored each `{rules.group}` with a model that was trained only on the others"
    if rules.time:
        return (
            "trained on earlier rows and scored on later rows, as far ahead as the forecast is used"
        )
    return "scored the model only on rows that it was not trained on"


def _splitter(project: Project, rules: Rules) -> str:
    if rules.group:
        return "GroupKFold(n_splits=5)"
    if rules.time and project.has_one_row_a_step:
        return f"TimeSeriesSplit(n_splits=12, test_size={rules.horizon})"
    return "TimeSeriesSplit(n_splits=5)" if rules.time else _SHUFFLED


def _as_list(rules: Rules) -> str:
    names = [f'"{name}"' for name in rules.features]
    line = f"[{', '.join(names)}]"
    return (
        line if len(line) <= _LINE_LENGTH else "[\n" + "".join(f"    {n},\n" for n in names) + "]"
    )
