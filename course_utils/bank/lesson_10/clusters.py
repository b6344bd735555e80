"""Find the rows whose errors are related, and resample them together."""

from course_utils.bank.lesson_09.scores import MAE, other_metrics
from course_utils.bank.shared_mistakes import shared
from course_utils.marking.kinds import Choice, Draw, Givens, Mistake, Number, Option


def _shops_on_days(draw: Draw) -> Givens:
    """An offset is shared by a day's rows, by a shop's rows, or by neither."""
    day = [row // 4 for row in range(16)]
    shop = [row % 4 for row in range(16)]
    # Each day and each shop gets all four offsets once, so the offsets cancel within it.
    mixed = [0, 1, 2, 3, 2, 3, 0, 1, 3, 2, 1, 0, 1, 0, 3, 2]
    offsets = draw.shuffled([-11, -6, 6, 11])
    e = [offsets[kind] + draw.integer(-3, 3) for kind in draw.choice((day, shop, mixed))]
    return {"day": [d + 1 for d in day], "shop": [s + 1 for s in shop], "e": e}


NAME_THE_CLUSTER = Choice(
    "name_the_cluster",
    title="Which rows form a cluster?",
    section="Which rows should the bootstrap draw?",
    explorer="cost_curve",
    level=2,
    pencil=True,
    prompt="""
        A company forecast the sales of four shops on four days. `e` holds the 16 residuals. `day`
        and `shop` give the day and the shop of each residual. The full test set is much larger,
        and has the same pattern. Compare the mean residuals of the days, and then of the shops.
        If a group's four errors are related, its mean is about as large as a single error. If they
        are unrelated, its mean is much nearer to zero. What should the bootstrap draw?
    """,
    generate=_shops_on_days,
    solution="""
        day_means = [e[day == group].mean() for group in [1, 2, 3, 4]]
        shop_means = [e[shop == group].mean() for group in [1, 2, 3, 4]]
        # Related errors do not cancel, so their means vary almost as much as single errors do.
        if np.std(day_means) > 0.8 * np.std(e):
            unit = "days"
        elif np.std(shop_means) > 0.8 * np.std(e):
            unit = "shops"
        else:
            unit = "rows"
        unit
    """,
    options=[
        *(
            Option(
                f"{unit}s",
                f"whole {unit}s, because the errors of one {unit} are related",
                "wrong_cluster",
                f"Look at the four residuals of one {unit}. Related errors would have the same sign, and "
                f"would not cancel.",
            )
            for unit in ("day", "shop")
        ),
        Option(
            "rows",
            "single rows, because the errors are related neither by day nor by shop",
            "related_rows_as_independent",
            "That treats the 16 rows as independent, but some of them have very similar errors. "
            "Work out the mean residual of each day, and of each shop.",
        ),
    ],
    hints=[
        "`e[day == 1].mean()` is the mean residual of day 1. Try each day, and then each shop.",
        "If a group's errors are related, they do not cancel, so its mean is far from zero.",
    ],
    explanation="Rows with related errors repeat the same evidence, so draw them together.",
)


def _three_weeks(draw: Draw) -> Givens | None:
    """The weeks differ in length, so the mean of their scores is not the score of their rows."""
    lengths = draw.shuffled([2, 3, 4])
    week = [group for group, length in enumerate(lengths, 1) for _ in range(length)]
    picks = draw.integers(3, 1, 3)
    if len(set(picks)) != 2:
        return None
    return {"e": draw.near([0] * 9, 1, 14), "week": week, "picks": picks}


def _scored(first: str) -> str:
    return f"{first}\nresult = {MAE.of('drawn')}\nresult"


RESAMPLE_OF_WEEKS = Number(
    "resample_of_weeks",
    title="One resample of whole weeks",
    section="Which rows should the bootstrap draw?",
    explorer="cost_curve",
    level=2,
    points=3,
    pencil=True,
    prompt="""
        `e` holds nine residuals, and `week` says which week each one is from. A cluster bootstrap
        has drawn the three weeks in `picks`, with replacement. Put all the rows of those weeks
        together in one resample. What is the score of that resample?
    """,
    sheet_task=MAE.words,
    generate=_three_weeks,
    solution=_scored(
        "rows = []\n"
        "for group in picks:\n"
        "    rows.extend(e[week == group])  # adds each of that week's residuals\n"
        "drawn = np.array(rows)"
    ),
    mistakes=[
        Mistake(
            "repeats_dropped",
            _scored("drawn = e[np.isin(week, picks)]"),
            "You counted each drawn week only once. If a week was drawn twice, its rows count twice.",
            near=False,
        ),
        Mistake(
            "not_resampled",
            _scored("drawn = e"),
            "That is the score of the original nine rows. Use only the weeks in `picks`.",
            near=False,
        ),
        Mistake(
            "clusters_as_rows",
            _scored("drawn = e[picks]"),
            "You used `picks` as row numbers, but they are week numbers. Take every row of each week.",
            near=False,
        ),
        shared("signed_residuals", "np.concatenate([e[week == group] for group in picks]).mean()"),
        Mistake(
            "mean_of_segments",
            "np.mean([np.abs(e[week == group]).mean() for group in picks])",
            "That is the mean of three weekly MAEs. The weeks have different numbers of rows, so "
            "put their rows together first.",
        ),
    ],
    twists=[other_metrics(MAE, {"result": "drawn"}, not_mistakes=("mean_of_segments",))],
    hints=[
        "`e[week == 2]` gives the residuals of week 2.",
        "`np.concatenate([a, b, c])` joins three arrays. Join one array for each entry of `picks`.",
    ],
    explanation="Each week is drawn whole, so its related errors stay together in every resample.",
)
