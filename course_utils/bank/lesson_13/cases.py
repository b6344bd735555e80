"""The six cases. Later ones have more suspects, and suspects that are more alike."""

from collections.abc import Sequence
from functools import partial

from course_utils.bank.lesson_13.contrast import contrast
from course_utils.bank.lesson_13.lead_ups import EXTREME_ROWS, GROUPS_OF_ROWS
from course_utils.bank.lesson_13.options import FAULTS, REMEDIES, TEMPTATIONS
from course_utils.bank.lesson_13.planting import plant
from course_utils.bank.lesson_13.tables import BIKES, FLIGHTS, HOUSES, Source, sound_sample
from course_utils.datasets.holdouts import Table
from course_utils.marking.diagnosis import Diagnosis
from course_utils.marking.draw import Draw
from course_utils.marking.exercise import LeadUp
from course_utils.student.givens import Givens

_COLUMNS = {
    HOUSES: "`y` holds the prices of 150 houses in Ames, in thousands of dollars, and `segment` "
    "holds their neighbourhoods.",
    BIKES: "`y` holds the bikes rented in 150 busy hours in Washington, and `segment` holds the day of "
    "the week.",
    FLIGHTS: "`y` holds the arrival delays, in minutes, of 150 flights to Chicago that left late. A "
    "negative delay is an early arrival. `segment` holds the flights' airlines.",
}
_TOOLS = """\
`y_hat` holds the predictions, and the oldest row comes first. The table has at most one fault. \
The model does not use earlier actual values as features, so its predictions cannot lag. \
NumPy is enough to find the fault. If the \
course is installed, this code draws four plots:

```
from course_utils.figures.casebook import residual_plots
residual_plots(y, y_hat, segment)
```

`report(y, y_hat, by=segment)`, imported from `course_utils`, is a good start too. Its first \
finding is not always the fault, so read all of its findings.

In the answer line, replace each `...`, and keep the commas and the quotation marks. For example, \
the answer to the lesson's worked case is `"drift", 128, "refresh"`. If the evidence is a list of \
rows, write it in square brackets in place of the number, such as `[4, 17, 90]`."""
_HINTS = [
    "Look at a few rows of `y` and `y_hat`. Are they on the same scale, and do they rise together?",
    "Set `e = y - y_hat`, and look at both ends of `np.sort(np.abs(e))`. Are a few errors extreme, or "
    "are many exactly 0? `np.argsort` tells you their rows.",
    "Split `e` three ways: by segment, into early and late rows, and into low and high predictions. "
    "Compare `e[rows].mean()` and `np.abs(e[rows]).mean()` between the parts.",
    "A mean residual far from 0 is a constant bias only if it is about the same in all of those parts. If "
    "it is near 0 in all of them, and you found nothing else, there may be no fault.",
]


def planted(source: Source, fault: str, draw: Draw) -> Givens:
    """A table with this fault. Rows that won't show it are drawn again, and the fault is not."""
    while True:
        seed, sound = sound_sample(source, draw)
        if found := plant(fault, sound, source, draw):
            table, evidence = found
            return table._asdict() | {"_fault": fault, "_evidence": evidence, "_sample": seed}


def example(source: Source, fault: str, seed: int) -> Table:
    givens = planted(source, fault, Draw(f"{fault}:{seed}"))
    return Table(*(givens[name] for name in Table._fields))


def worked_case() -> Table:
    """The bike forecasts that the lesson diagnoses."""
    return example(BIKES, "drift", 8)


def _case(
    name: str,
    title: str,
    story: str,
    source: Source,
    suspects: Sequence[str],
    level: int,
    lead_up: LeadUp | None = None,
) -> Diagnosis:
    faults = [fault for key, fault in FAULTS.items() if key in suspects]
    fitting = {fault.remedy for fault in faults}
    remedies = [*(option for option in REMEDIES if option.key in fitting), *TEMPTATIONS]
    return Diagnosis(
        name,
        title=title,
        prompt=f"{story} {_COLUMNS[source]} {_TOOLS}",
        explanation="Each fault makes its own pattern in the residuals, and has its own remedy.",
        hints=_HINTS,
        section="Eight common faults",
        explorer="planted_fault",
        level=level,
        lead_up=lead_up,
        generate=lambda draw: planted(source, draw.choice(faults).key, draw),
        faults=faults,
        remedies=sorted(remedies, key=lambda option: option.key),
        contrast=partial(contrast, source),
    )


CASES = [
    _case(
        "case_valuations",
        "The estate agent's doubts",
        "An estate agent has stopped trusting the firm's price model, and cannot say why.",
        HOUSES,
        ["bias", "labels", "segment", "log"],
        level=1,
    ),
    _case(
        "case_bike_export",
        "The overnight export",
        "A script now gathers the bike forecasts into a table, and nobody has checked its work.",
        BIKES,
        ["labels", "log", "misaligned", "leak", "none"],
        level=1,
    ),
    _case(
        "case_arrivals_board",
        "The arrivals board",
        "An airport's board shows a predicted delay as soon as a flight leaves its gate, and a "
        "passenger has complained.",
        FLIGHTS,
        ["bias", "labels", "segment", "drift", "none"],
        level=2,
    ),
    _case(
        "case_vendor_model",
        "The supplier's model",
        "A supplier offers a price model, with these predictions as proof that it works.",
        HOUSES,
        ["bias", "drift", "stretch", "misaligned", "leak", "none"],
        level=2,
    ),
    _case(
        "case_renewal",
        "The end of the season",
        "The bike-hire company must decide whether to keep its forecasts for another year.",
        BIKES,
        list(FAULTS),
        level=3,
        lead_up=EXTREME_ROWS,
    ),
    _case(
        "case_no_notes",
        "A model with no notes",
        "You have taken over a model of flight delays, with no notes and nobody to ask.",
        FLIGHTS,
        [key for key in FAULTS if key != "log"],
        level=3,
        lead_up=GROUPS_OF_ROWS,
    ),
]
