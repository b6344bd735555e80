"""Splits that imitate the way a model will be used."""

from dataclasses import replace

import numpy as np

from course_utils.marking.kinds import (
    Choice,
    Construct,
    Draw,
    Givens,
    Option,
    Requirement,
    Twist,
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
            "The plan has changed. The model will only fill in single days whose sales "
            "records were lost at random.",
            prepare='purpose = "fill in single days"',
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
        "days of calls to one call centre",
        "forecast next year's calls",
        Twist(
            "The plan has changed. The model will only fill in whole weeks whose records "
            "were lost at random.",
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
            "You learn that the auction runs for months, that prices keep changing, and that the "
            "others will be sold last.",
            prepare='purpose = "forecast the last sales"',
        ),
    ),
    (
        "separate bolts from one batch",
        "assess the rest of that batch",
        Twist(
            "You learn that the machine slowly becomes less accurate, and that the rest of the batch "
            "will be made later.",
            prepare='purpose = "forecast the later bolts"',
        ),
    ),
]


def _job(draw: Draw) -> Givens:
    rows, purpose, _ = draw.choice(_JOBS)
    return {"data": f"{draw.integer(1200, 4800, 120)} {rows}", "purpose": purpose}


def _news(_draw: Draw, givens: Givens) -> Twist:
    place = [purpose for _, purpose, _ in _JOBS].index(givens["purpose"])
    *_, news = _JOBS[place]
    return replace(news, for_practice=place % 3 == 0)


SPLIT_FOR_THE_JOB = Choice(
    "split_for_the_job",
    title="Which split?",
    section="Rows that belong together",
    explorer="lucky_split",
    pencil=True,
    prompt="""
        `data` describes the rows that you have, and `purpose` says what the model is for. Which
        split imitates that use? If more than one does, choose the simplest.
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
            "With shuffled rows, the model trains on rows that are very similar to each scored row. "
            "Check whether it will have such rows in real use.",
        ),
        Option(
            "group",
            "shuffle, but keep each group of related rows in one fold",
            "split_unlike_use",
            "That split imitates using the model on new groups. Read again what this model will do.",
        ),
        Option(
            "time",
            "train on the earlier rows and score the later ones",
            "split_unlike_use",
            "That split imitates predicting the future. Read again what this model will do.",
        ),
    ],
    twists=[_news],
    hints=[
        "In real use, what will be new about a row: its date, its group, or only the row itself?",
        "The scored rows should be new to the model in that same way.",
    ],
    explanation="The scored rows should be new to the model in the same way as the rows in real use.",
)


def _days(draw: Draw) -> Givens:
    names = draw.shuffled(range(1, 29))
    sizes = draw.choice([(1, 3, 1, 3, 2, 2), (1, 1, 2, 2, 2, 1, 3), (4, 1, 3, 2, 2)])
    return {"day": np.repeat(sorted(names[: len(sizes)]), draw.shuffled(sizes))}


def _storm(draw: Draw, givens: Givens) -> Twist | None:
    """Two days in a row become one group."""
    days = sorted(set(givens["day"]))
    followed = [day for day in days if day + 1 in days]
    if not followed:
        return None
    first = draw.choice(followed)
    return Twist(
        f"One storm lasted through days {first} and {first + 1}, so the flights of both days are one "
        "group. Keep them all in the same fold.",
        prepare=f"day = np.where(day == {first + 1}, {first}, day)",
        for_practice=first % 3 == 0,
    )


FOLDS_BY_DAY = Construct(
    "folds_by_day",
    title="Make the folds yourself",
    section="Rows that belong together",
    explorer="lucky_split",
    level=2,
    pencil=True,
    prompt="""
        `day` gives the day of the month for each of twelve flights. The model will be used on days
        that it has not seen, so all the flights of one day must be in the same fold. Split the
        flights into three folds of four flights each.

        Give a list of twelve fold numbers, each 0, 1 or 2. The first number is the fold of the first
        flight, the second number is the fold of the second flight, and so on. You can work it out
        by hand, and type the list.
    """,
    generate=_days,
    solution="""
        days, counts = np.unique(day, return_counts=True)  # each day, and its number of flights
        busiest_first = days[np.argsort(-counts, kind="stable")]
        fold = np.zeros(len(day), dtype=int)
        fold_sizes = np.zeros(3)
        for one_day in busiest_first:
            emptiest = fold_sizes.argmin()
            fold[day == one_day] = emptiest
            fold_sizes[emptiest] += np.sum(day == one_day)
        fold
    """,
    requirements=[
        Requirement(
            "not_a_fold_number",
            "np.isin(answer, [0, 1, 2]).all()",
            "Your list has a value that is not a fold number. Use only 0, 1 and 2.",
            counterexample="day + 2",
        ),
        Requirement(
            "group_split",
            "not ((day == day[:, None]) & (answer != answer[:, None])).any()",
            "The group of day {day[((day == day[:, None]) & (answer != answer[:, None])).any(axis=1)][0]} "
            "is in more than one fold, so the model would train on a group that it is scored on. Give "
            "all of its flights the same fold number.",
            counterexample="np.arange(12) // 4",
        ),
        Requirement(
            "unequal_folds",
            "(np.bincount(answer.astype(int), minlength=3) == 4).all()",
            "Each day is in one fold, but your folds hold "
            "{np.bincount(answer.astype(int), minlength=3).tolist()} flights. Move whole days "
            "until each fold holds four.",
            counterexample="day % 3",
        ),
    ],
    twists=[_storm],
    hints=[
        "Count the flights on each day. Then give whole days to the folds, and not single flights.",
        "Place the days with the most flights first. Then fill the folds with the other days.",
    ],
    explanation="This is what `GroupKFold` does: it puts each whole group in one fold.",
)
