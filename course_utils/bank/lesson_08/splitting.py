"""Splits that imitate the way a model will be used."""

import numpy as np

from course_utils.marking.kinds import (
    Choice,
    Construct,
    Draw,
    Givens,
    Option,
    Requirement,
    Twist,
    twists,
)

# The rows, what the model is for, and news that calls for another split.
_JOBS = [
    (
        "hours of a city's power use",
        "forecast next month's use",
        Twist(
            "The plan has changed. The model will only fill in single hours that the meter lost at "
            "random.",
            prepare='purpose = "fill in single hours"',
        ),
    ),
    (
        "days of one shop's sales",
        "forecast the coming quarter",
        Twist(
            "The plan has changed. The model will only fill in odd days, here and there, that the "
            "till lost.",
            prepare='purpose = "fill in odd days"',
        ),
    ),
    (
        "daily readings of one river",
        "forecast next week's level",
        Twist(
            "The plan has changed. The model will only fill in whole months missing from the "
            "middle of the record.",
            prepare='data = "readings, thirty from each month"\npurpose = "fill in whole months"',
        ),
    ),
    (
        "days of calls to one helpline",
        "forecast next year's calls",
        Twist(
            "The plan has changed. The model will only fill in whole weeks, here and there, whose "
            "logs were lost.",
            prepare='data = "days, seven from each week"\npurpose = "fill in whole weeks"',
        ),
    ),
    (
        "scans, ten from each patient",
        "assess new patients",
        Twist(
            "The plan has changed. The model will only follow these same patients, and predict "
            "their next scans.",
            prepare='purpose = "forecast the same patients\' scans"',
        ),
    ),
    (
        "marks, thirty from each school",
        "predict marks in other schools",
        Twist(
            "The plan has changed. The model will only be used on pupils picked at random from "
            "these same schools.",
            prepare='data = "marks of separate pupils"\npurpose = "predict their classmates\' marks"',
        ),
    ),
    (
        "recordings, twenty of each speaker",
        "estimate new speakers' ages",
        Twist(
            "The plan has changed. The model will only label other recordings of these speakers, "
            "made on the same day.",
            prepare='data = "separate recordings"\npurpose = "label more of the same"',
        ),
    ),
    (
        "samples, eight from each farm",
        "assess farms not yet sampled",
        Twist(
            "The plan has changed. The samples span four years, and the model will predict next "
            "year's on these same farms.",
            prepare='purpose = "forecast next year\'s samples"',
        ),
    ),
    (
        "unrelated people from one survey",
        "assess others like them",
        Twist(
            "You learn that the survey covered 30 very different towns, and that the model is for "
            "people in other towns.",
            prepare='data = "people, many from each town"',
        ),
    ),
    (
        "separate apples from one harvest",
        "weigh the rest of that harvest",
        Twist(
            "You learn that the apples came from 40 trees, and that the rest of the harvest hangs "
            "on other trees.",
            prepare='data = "apples, many from each tree"',
        ),
    ),
    (
        "separate diamonds from one auction",
        "price the others in that auction",
        Twist(
            "You learn that the auction runs for months, that prices are drifting, and that the "
            "others will be sold last.",
            prepare='purpose = "forecast the last sales"',
        ),
    ),
    (
        "separate bolts from one batch",
        "assess the rest of that batch",
        Twist(
            "You learn that the cutting tool wears as it works, and that the rest of the batch has "
            "yet to be made.",
            prepare='purpose = "forecast the later bolts"',
        ),
    ),
]


def _job(draw: Draw) -> Givens:
    rows, purpose, _ = draw.choice(_JOBS)
    return {"data": f"{draw.integer(1200, 4800, 120)} {rows}", "purpose": purpose}


def _news(_: Draw, givens: Givens) -> Twist:
    return next(news for _, purpose, news in _JOBS if purpose == givens["purpose"])


SPLIT_FOR_THE_JOB = Choice(
    "split_for_the_job",
    title="Which split?",
    section="Rows that belong together",
    explorer="lucky_split",
    pencil=True,
    prompt="""
        `data` describes the rows that you have, and `purpose` says what the model is for. Which
        is the simplest split that imitates that use?
    """,
    generate=_job,
    solution="""
        about_the_future = "forecast" in purpose
        rows_in_groups = " each " in data  # several rows from each patient, school or farm
        "time" if about_the_future else "group" if rows_in_groups else "shuffle"
    """,
    options=[
        Option(
            "shuffle",
            "shuffle the rows into folds",
            "shuffled_related_rows",
            "Each scored row would have close relatives in training. Will it in real use?",
        ),
        Option(
            "group",
            "shuffle, but keep each group of related rows in one fold",
            "split_unlike_use",
            "That imitates meeting new groups. Is that what this model will do?",
        ),
        Option(
            "time",
            "train on the earlier rows and score the later ones",
            "split_unlike_use",
            "That imitates predicting the future. Is that what this model will do?",
        ),
    ],
    twists=[_news],
    hints=[
        "In real use, what will be new about a row: its date, its group, or only the row itself?",
        "The scored rows should be new to the model in that same way.",
    ],
    explanation="The scored rows should be as unfamiliar as the real ones will be.",
)


def _days(draw: Draw) -> Givens:
    names = draw.shuffled(range(1, 29))
    sizes = draw.choice([(1, 3, 1, 3, 2, 2), (1, 1, 2, 2, 2, 1, 3), (4, 1, 3, 2, 2)])
    return {"day": np.repeat(sorted(names[: len(sizes)]), draw.shuffled(sizes))}


def _storm(draw: Draw, givens: Givens) -> Twist | None:
    """The last flight of a busy day moves to the next, which still belongs with it."""
    days = givens["day"]
    first = draw.choice(days)
    if days.count(first) == 1 or first + 1 in days:
        return None
    return Twist(
        f"One storm lasted through days {first} and {first + 1}. Treat the two as a single day.",
        f"day = day + (np.arange(12) == {days.index(first) + days.count(first) - 1})",
        f"day = np.where(day == {first + 1}, {first}, day)",
    )


def _wrong_day(draw: Draw, givens: Givens) -> Twist:
    row = draw.integer(0, 11)
    change = f"day = np.where(np.arange(12) == {row}, {{}}, day)"
    return Twist(
        f"`day[{row}]` is wrong: that flight left on day {givens['day'][row]}.",
        change.format(draw.integer(1, 28)),
        change.format(givens["day"][row]),
    )


FOLDS_BY_DAY = Construct(
    "folds_by_day",
    title="Deal the folds yourself",
    section="Rows that belong together",
    explorer="lucky_split",
    level=2,
    pencil=True,
    prompt="""
        `day` gives the day of the month for some flights. The model will be used on days that
        it has not seen. Give a list of twelve fold numbers, each 0, 1 or 2, one for each flight
        that counts, in order. Every fold must hold four flights, and no day may leak from one
        fold into another.
    """,
    generate=_days,
    solution="""
        fold = np.full(len(day), -1)
        days, counts = np.unique(day, return_counts=True)
        for busiest in days[np.argsort(-counts)]:
            emptiest = np.argmin([np.sum(fold == k) for k in range(3)])
            fold[day == busiest] = emptiest
        fold
    """,
    requirements=[
        Requirement(
            "not_a_fold_number",
            "np.isin(answer, [0, 1, 2]).all()",
            "The folds are numbered 0, 1 and 2.",
            counterexample="day + 2",
        ),
        Requirement(
            "group_split",
            "not ((day == day[:, None]) & (answer != answer[:, None])).any()",
            "Day {day[((day == day[:, None]) & (answer != answer[:, None])).any(axis=1)][0]} is "
            "in more than one fold, so the model would train on a day that it is scored on.",
            counterexample="np.arange(12) // 4",
        ),
        Requirement(
            "unequal_folds",
            "(np.bincount(answer.astype(int), minlength=3) == 4).all()",
            "The days are whole, but your folds hold "
            "{np.bincount(answer.astype(int), minlength=3).tolist()} flights.",
            counterexample="day % 3",
        ),
    ],
    twists=[
        _storm,
        _wrong_day,
        twists.entered_twice("day"),
        twists.missing_code("day"),
        twists.trial_rows("day"),
    ],
    hints=[
        "Count the flights on each day. You are dealing out days, not flights.",
        "Place the busiest days first, and fill up with the quiet ones.",
    ],
    explanation="This is what `GroupKFold` does: it deals out whole groups.",
)
