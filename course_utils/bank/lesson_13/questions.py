"""Plots to read, one of each kind, and questions on what to do next."""

from functools import partial

from course_utils.bank.lesson_13.cases import example
from course_utils.bank.lesson_13.tables import BIKES, FLIGHTS, HOUSES, Source
from course_utils.charts.residual_views import (
    Plots,
    View,
    against_actual,
    by_prediction,
    by_row,
    by_segment,
)
from course_utils.marking.lesson import Answer, Question

_SECTION = "Eight common faults"
_ALL_VIEWS = against_actual, by_prediction, by_row, by_segment
_NAMES = {
    "bias": "A constant bias",
    "labels": "A few bad labels",
    "segment": "A failing segment",
    "log": "Predictions left as logarithms",
    "drift": "Drift",
    "stretch": "Predictions spread too wide",
    "misaligned": "Misaligned rows",
    "leak": "Data leakage",
    "none": "Only ordinary errors",
}
_SUBJECTS = {
    HOUSES: "house prices, in thousands of dollars",
    BIKES: "hourly bike rentals",
    FLIGHTS: "flight delays, in minutes",
}
# The rows behind each question's plots: their source, their fault and a seed.
PICTURED: dict[str, tuple[Source, str, int]] = {}


def _picture(name: str, views: tuple[View, ...]) -> str:
    table = example(*PICTURED[name])
    return Plots([view(table) for view in views]).html


def _plot(
    name: str, rows: tuple[Source, str, int], views: tuple[View, ...], **reasons: str
) -> Question:
    source, fault, _ = PICTURED[name] = rows
    return Question(
        name,
        f"A model predicts {_SUBJECTS[source]}. What best explains these plots?",
        [Answer(_NAMES[key], why, right=key == fault) for key, why in reasons.items()],
        section=_SECTION,
        picture=partial(_picture, name, views),
    )


QUESTIONS = [
    Question(
        "guess_add_the_lean",
        "A model's forecasts are too low on average. Is adding the mean residual to every forecast "
        "the right repair?",
        [
            Answer(
                "Yes: that brings the mean residual to zero",
                "On these rows it always does, whatever the cause. Whether it works on future rows "
                "depends on why the forecasts were low.",
            ),
            Answer(
                "Only if they are about equally low everywhere",
                "A mean residual can come from all of the rows, or from only some of them. Find out "
                "which before you change every forecast.",
                right=True,
            ),
            Answer(
                "No: a constant can never fix a model",
                "It can, when every kind of row is wrong by the same amount. You need to check that.",
            ),
        ],
        guess=True,
    ),
    _plot(
        "read_plot_1",
        (FLIGHTS, "labels", 1),
        (against_actual, by_row),
        segment="A failing segment has dozens of rows, and their actual values would not all be the same.",
        labels="A few rows lie far from the rest, and all at the same actual value. That is a special "
        "number that means “not recorded”, and not a real delay.",
        bias="A bias moves every row. Here nearly all of them stay around zero.",
        none="A few real delays are very long, but they would not all have exactly the same value.",
    ),
    _plot(
        "read_plot_2",
        (HOUSES, "segment", 7),
        (by_prediction, by_segment),
        labels="Dozens of rows have large errors, and they share a neighbourhood. That points to the "
        "model, and is no reason to doubt the prices.",
        bias="The mean residual is away from zero, but four of the five neighbourhoods are near zero. "
        "A constant would make those four worse.",
        segment="The first plot shows only that some houses have large errors. The second shows that they "
        "share a neighbourhood.",
        stretch="That would make the whole strip fall as the prediction rises, in every neighbourhood.",
    ),
    _plot(
        "read_plot_3",
        (BIKES, "stretch", 1),
        (against_actual, by_prediction),
        stretch="Low predictions are too low and high predictions are too high, so the strip falls. The "
        "predictions still rise with the actual values, so moving them towards their mean will "
        "help.",
        misaligned="Misaligned rows make the strip fall too. But in this table, misaligned predictions would "
        "not rise with the actual values. In the first plot, these predictions do rise.",
        drift="Drift is a slope against time. This slope is against the prediction.",
        none="With no fault, the residuals slope against the actual value, but not against the "
        "prediction.",
    ),
    _plot(
        "read_plot_4",
        (HOUSES, "log", 2),
        (against_actual, by_prediction),
        bias="Every residual is positive, but a constant bias would leave the strip horizontal. "
        "Read the numbers "
        "on the prediction axis.",
        stretch="These predictions are spread far too little, not too much.",
        misaligned="Misaligned predictions would still look like prices.",
        log="The prices are in the hundreds, and the predictions are all near 5. "
        "Since `np.exp(5)` is about 148, these are logarithms that nobody converted back.",
    ),
    _plot(
        "read_plot_5",
        (BIKES, "none", 1),
        _ALL_VIEWS,
        segment="Some day has to be the worst. With 30 rows each, such small differences are due to chance.",
        none="The strip is horizontal and around zero in every plot. Errors of 100 bikes may be "
        "expensive, but no "
        "pattern here says how to avoid them.",
        labels="There is no wide gap between the largest errors and the rest. Size alone is no "
        "reason to doubt a label.",
        drift="The early rows and the late rows are both centred on zero.",
    ),
    _plot(
        "read_plot_6",
        (HOUSES, "misaligned", 1),
        (against_actual, by_prediction),
        stretch="The strip does fall, but predictions that are spread too wide still rise with the actual "
        "values. In the first plot, these do not.",
        log="The predictions cover the same range as the prices, so the units are right.",
        misaligned="A model that had learned nothing would predict about the mean for every house. These "
        "predictions vary as much as real prices, but they do not match these houses. So the "
        "table is probably wrong.",
        bias="The residuals fall on both sides of zero, about equally.",
    ),
    _plot(
        "read_plot_7",
        (FLIGHTS, "bias", 1),
        _ALL_VIEWS,
        bias="The strip is away from zero by about the same amount for every prediction, date and "
        "airline. This time a constant is the right repair.",
        drift="The strip is away from zero, but as much in the first rows as in the last.",
        segment="All five airlines are away from zero, and in the same direction.",
        none="The strip is horizontal, but look at where the dashed zero line is.",
    ),
    _plot(
        "read_plot_8",
        (BIKES, "leak", 5),
        (against_actual, by_prediction),
        none="The strip is horizontal, but look along its middle. Could chance put so many rows exactly "
        "on the line?",
        labels="Bad labels cause a few huge errors. The unusual rows here have no error at all.",
        stretch="The strip does not fall as the prediction rises.",
        leak="Dozens of hours are predicted exactly, while the others have errors of up to about 100. "
        "The model has seen those rows before.",
    ),
    _plot(
        "read_plot_9",
        (HOUSES, "drift", 1),
        (by_prediction, by_row),
        bias="The first plot alone would suggest that. But the oldest rows are centred on zero.",
        drift="The oldest sales are predicted well, and later ones have larger and larger errors. "
        "Only the plot by row shows it.",
        stretch="That is a slope against the prediction. This slope is against time.",
        labels="There is no small group of extreme rows. The whole strip moves.",
    ),
    Question(
        "guess_keep_the_shift",
        "A naive forecast predicts that each day's rentals will equal those of the day before. "
        "Moving every forecast one row earlier removes nearly all of the error. Should you keep "
        "that change?",
        [
            Answer(
                "Yes: the rows were clearly misaligned",
                "Each forecast was beside the day that it was made for. Which value is beside that day now?",
            ),
            Answer(
                "Yes, if it also works on a later period",
                "It will work on every period. But would you know the moved value early enough to use it?",
            ),
            Answer(
                "No: the lower MAE is not real",
                "After the move, each day's forecast is that day's own actual value.",
                right=True,
            ),
        ],
        guess=True,
    ),
    Question(
        "shift_in_a_time_series",
        "A colleague's daily price forecasts fit much better when they are moved one row earlier. What "
        "would show that the rows really are misaligned?",
        [
            Answer(
                "The MAE falls by more than 90% after the move",
                "A correctly aligned naive forecast does that too.",
            ),
            Answer(
                "The slope of actual against predicted is below 1",
                "Drift, a failing segment and a forecast that lags can all lower the slope.",
            ),
            Answer(
                "The date stored with each forecast says that the forecast is for the previous row",
                "A stored date or ID is evidence that does not depend on the score. Check too that each "
                "forecast was made before that date.",
                right=True,
            ),
        ],
        section="Faults that look alike",
    ),
    Question(
        "where_to_learn_a_correction",
        "On the test rows, a model's predictions are 12 too low, in every segment and at every "
        "date. You want to add a constant and report the new MAE. Which rows should you learn the "
        "constant from?",
        [
            Answer(
                "The test rows, since that is where the bias was found",
                "Then those rows have helped to fit the model, and their score is no longer a test.",
            ),
            Answer(
                "The training rows, since there are more of them",
                "A fit usually has a mean residual near zero on its own training rows, so the bias "
                "would not show there.",
            ),
            Answer(
                "Other held-out rows, like those on which the model will be used",
                "A correction is part of the model. Learn it on validation rows, and score it on "
                "rows that were not used to choose it.",
                right=True,
            ),
        ],
        section="From fault to remedy",
    ),
]
