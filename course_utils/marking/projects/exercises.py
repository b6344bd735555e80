"""Turn a project into its three exercises."""

from collections.abc import Sequence
from typing import Any

from course_utils.marking.draw import Draw
from course_utils.marking.projects import solutions
from course_utils.marking.projects.estimate import Estimate
from course_utils.marking.projects.model import Model
from course_utils.marking.projects.part import Part
from course_utils.marking.projects.project import Project
from course_utils.marking.projects.verdict import Verdict
from course_utils.marking.twist import Twist
from course_utils.student.givens import Givens

_ESTIMATE = """\
Write a function that returns **the score that your client should expect** from a model, as one \
positive number.

- `make_model` is a function. Each time that you write `model = make_model()`, you get a new scikit-learn \
model that is not trained yet. Your function must work for any such model.
- `{table}` is the client's table, as a DataFrame. Take all your data from this parameter.

`check` tests your **method**. It gives your function a model that records the rows and columns that \
it receives. Any honest method passes: cross-validation or one split, with scikit-learn or by hand."""
_MODEL = """\
Build a model for the client who owns `{table}`, with any library. Write a function that trains on the \
table `past`, and returns one prediction for each row of the table `new`, in the same order.

- `past` has all the columns of `{table}`.
- `new` holds rows that you have never seen. It has only the columns that are known when the \
prediction is made. Each prediction may use `past` and its own row of `new`, and nothing else.

Set `expected` to the score that you expect on the new rows. That number earns no points. It is shown \
beside the score that your model really gets."""
_MODEL_PASSES = """\
The model clearly beats the baseline. For comparison, the orange bars in the picture show the scores \
that faulty methods would have reported for your model. They are usually far too optimistic for a \
model that can memorise rows, such as a forest, and may be almost right for a linear model. Do not tune \
a model by checking it again and again: the unseen rows would then be validation rows, and their score \
would be too optimistic."""
_VERDICT = """\
Write three sentences for the same client, who does not know machine learning.

1. What score should the client expect from your model, and how does it compare with the baseline?
2. How did you obtain that score?
3. What is one limit of the score or the model, and what should the client do about it?

To get the baseline's score, write a function that makes the baseline, and give it to your estimate \
function. This example predicts the median. If your client's baseline is different, use `strategy="mean"`, \
or `strategy="quantile"` with a value for `quantile`.

```
from sklearn.dummy import DummyRegressor

def make_baseline():
    return DummyRegressor(strategy="median")

{project}_estimate(make_baseline, {table})
```"""


def estimate(project: Project, hints: Sequence[str] = (), **fields: Any) -> Estimate:
    return Estimate(
        f"{project.id}_estimate",
        title=f"{project.title}: estimate the score",
        prompt=_ESTIMATE.format(table=project.table_name),
        sheet_task=f"**The brief.** {project.client.brief()}",
        solution=solutions.estimate(project, project.client.rules),
        explanation="Your test copies the way in which the client will use the model: it scores "
        "the right rows, from columns that are known in time, by the client's own cost.",
        hints=hints,
        points=3,
        **_shared(project, Estimate) | fields,
    )


def model(project: Project, hints: Sequence[str] = (), reminder: str = "", **fields: Any) -> Model:
    """Where the brief is not just above, `reminder` repeats it."""
    client = project.client
    fields.setdefault("explanation", _MODEL_PASSES)
    return Model(
        f"{project.id}_model",
        title=f"{project.title}: build the model",
        prompt=_MODEL.format(table=project.table_name),
        sheet_task=f"{reminder or client.rules.cost.words(client.unit)} {client.goal()}",
        solution=solutions.model(project, client.rules),
        hints=hints,
        points=3,
        **_shared(project, Model) | fields,
    )


def verdict(project: Project, hints: Sequence[str] = (), **fields: Any) -> Verdict:
    return Verdict(
        f"{project.id}_verdict",
        title=f"{project.title}: write the verdict",
        prompt=_VERDICT.format(project=project.id, table=project.table_name),
        solution=solutions.verdict(project.client),
        rubric=solutions.rubric(project.client),
        explanation="To use a score, a client also needs the baseline's score, the method and the limits.",
        hints=hints,
        points=3,
        **_shared(project, Verdict) | fields,
    )


def _shared(project: Project, kind: type[Part]) -> dict[str, Any]:
    """`generate` and `twists` tell an assignment that tables, and clients, differ between students."""
    clients = project.other_clients
    if clients is None:
        return {"project": project}

    def generate(draw: Draw) -> Givens:
        return {project.table_name: project.table(draw, project.client.rules)}

    def twist(draw: Draw, _: Givens) -> Twist:
        return kind.twist_for(draw.choice(clients()))

    return {"project": project, "generate": generate, "twists": [twist]}
