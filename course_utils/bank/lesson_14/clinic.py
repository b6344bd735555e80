"""A clinic: several visits for each patient, and a column that is recorded afterwards."""

import itertools
from collections.abc import Sequence
from functools import cache, partial

from course_utils.bank.lesson_14 import simulation
from course_utils.bank.lesson_14.simulation import Measure
from course_utils.marking.draw import Draw
from course_utils.marking.projects.costs import Cost
from course_utils.marking.projects.project import Client, Project, Rules
from course_utils.student.projects.tables import Table

_MEASURES = {
    "weight": Measure(
        50, 110, 1, "the weight in kg, measured at the visit",
        "the weight in kg, measured at the last check after recovery",
    ),
    "dose": Measure(
        10, 40, -1, "the daily dose in mg that the doctor prescribes at the visit",
        "the daily dose in mg that the patient was taking when recovery ended",
    ),
    "pain_score": Measure(
        0, 10, 1, "the pain from 0 to 10, as the patient reports it at the visit",
        "the worst pain from 0 to 10, from a survey that is sent after recovery",
    ),
    "therapy_sessions": Measure(
        0, 12, 1, "the number of sessions that the doctor books at the visit",
        "the number of sessions that the patient attended during recovery",
    ),
    "follow_up_calls": Measure(
        0, 14, 1, "the number of phone calls that the doctor schedules at the visit",
        "the number of phone calls that the patient needed, counted after recovery",
    ),
}  # fmt: skip
_SHEET = ("weight", "dose")
_COSTS = (
    Cost(),
    Cost("rmse"),
    *(Cost("linear", *p) for p in ((2, 1), (3, 1), (1, 2), (1, 3), (3, 2))),
)
_VISITS_A_PATIENT = 4
_PATIENTS_A_HOSPITAL = 5


def _visits(draw: Draw, rules: Rules, *, patients: int, first: int) -> Table:
    extra = [k % (2 * _VISITS_A_PATIENT - 3) for k in range(patients)]
    who = draw.shuffled([patient for patient in range(patients) for _ in range(2 + extra[patient])])
    ages = draw.integers(patients, 20, 85)
    known = simulation.known_columns(draw, _MEASURES, rules, len(who))
    if "weight" in known:
        known["weight"] = [known["weight"][patient] for patient in who]
    # What the columns do not explain about a patient is what a model can memorise.
    personal = simulation.balanced_normals(draw, patients, 2.4)
    labels = {"patient": [first + patient for patient in who]}
    if rules.group == "hospital":
        hospitals = [patient // _PATIENTS_A_HOSPITAL for patient in range(patients)]
        local = simulation.balanced_normals(draw, hospitals[-1] + 1, 1.5)
        personal = [0.75 * own + local[h] for own, h in zip(personal, hospitals, strict=True)]
        labels = {"hospital": [first + hospitals[patient] for patient in who], **labels}
    noise = simulation.balanced_normals(draw, len(who), 1.3)
    days = [
        max(1, round(28 + 0.2 * (ages[patient] - 52) + 6.5 * effect + personal[patient] + e))
        for patient, effect, e in zip(who, simulation.effects(_MEASURES, known), noise, strict=True)
    ]
    measured = simulation.with_leak(draw, _MEASURES, rules, known, days)
    return {**labels, "age": [ages[patient] for patient in who], **measured, rules.target: days}


def _client(known: Sequence[str], late: str, cost: Cost, group: str) -> Client:
    story = (
        "A clinic wants to tell each patient, at a visit, how many days recovery will take. It will "
        "use the model only for **new patients**, who are not in the table."
    )
    labels = {"patient": "a number that identifies the patient"}
    if group == "hospital":
        story = (
            "A health service wants to tell each patient, at a visit, how many days recovery will "
            "take. It will use the model only in **new hospitals**, which are not in the table."
        )
        labels = {"hospital": "a number that identifies the hospital", **labels}
    return Client(
        rules=Rules(
            target="recovery_days",
            cost=cost,
            features=("age", *known),
            late=(late,),
            group=group,
            margin=0.2,
        ),
        story=f"{story} Each row of `visits` is one visit, and each patient has several visits.",
        future="new patients" if group == "patient" else "patients of new hospitals",
        unit="day",
        columns={
            **labels,
            "age": "the patient's age in years",
            **simulation.described(_MEASURES, known, late),
            "recovery_days": "the target",
        },
    )


@cache
def _other_clients() -> list[Client]:
    choices = itertools.product(
        simulation.timings(_MEASURES, _SHEET), _COSTS, ("patient", "hospital")
    )
    return [_client(known, late, cost, group) for (known, late), cost, group in choices]


CLINIC = Project(
    id="clinic",
    title="The clinic",
    table_name="visits",
    client=_client(_SHEET, "follow_up_calls", Cost(), "patient"),
    other_clients=_other_clients,
    table=partial(_visits, patients=75, first=1),
    unseen=partial(_visits, patients=simulation.UNSEEN_ROWS // _VISITS_A_PATIENT, first=101),
    estimator=simulation.linear_estimator,
)
