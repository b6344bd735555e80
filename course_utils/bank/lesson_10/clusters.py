"""Find the rows that share their luck."""

from course_utils.marking.kinds import Choice, Draw, Givens, Option, Twist, twists
from course_utils.marking.twist import TwistMaker


def _shops_on_days(draw: Draw) -> Givens:
    """Luck is shared by a day's rows, by a shop's rows, or by neither."""
    day, shop = [row // 4 for row in range(16)], [row % 4 for row in range(16)]
    # Each day and each shop gets all four kinds of luck once, so none of them has any of its own.
    mixed = [0, 1, 2, 3, 2, 3, 0, 1, 3, 2, 1, 0, 1, 0, 3, 2]
    luck = draw.shuffled([-11, -6, 6, 11])
    e = [luck[kind] + draw.integer(-3, 3) for kind in draw.choice((day, shop, mixed))]
    return {"day": [d + 1 for d in day], "shop": [s + 1 for s in shop], "e": e}


def _miscounted(unit: str) -> TwistMaker:
    return twists.one_of(
        *(
            Twist(
                f"A till fault added {extra} to every residual of {unit} {label}. Take it off first.",
                f"e = e + {extra} * ({unit} == {label})",
                f"e = e - {extra} * ({unit} == {label})",
            )
            for label in range(1, 5)
            for extra in (40, 60)
        )
    )


def _signs_reversed(unit: str) -> TwistMaker:
    return twists.one_of(
        *(
            Twist(
                f"For {unit}s {first} and {second}, `e` holds forecast minus actual. Reverse those "
                "signs first.",
                flip,
                flip,
            )
            for first, second in ((1, 2), (1, 3), (2, 4), (3, 4))
            for flip in [f"e = np.where(({unit} == {first}) | ({unit} == {second}), -e, e)"]
        )
    )


NAME_THE_CLUSTER = Choice(
    "name_the_cluster",
    title="Which rows share their luck?",
    section="Why name a cluster?",
    explorer="cost_curve",
    level=2,
    pencil=True,
    prompt="""
        A chain forecast the sales of four shops on four days. `e` holds the 16 residuals, and
        `day` and `shop` say where each belongs. The full test set is much larger and looks the
        same. What should the bootstrap draw, and why?
    """,
    generate=_shops_on_days,
    solution="""
        def share_luck(labels):
            means = [e[labels == label].mean() for label in np.unique(labels)]
            return np.std(means) > 0.8 * np.std(e)

        "days" if share_luck(day) else "shops" if share_luck(shop) else "rows"
    """,
    options=[
        *(
            Option(
                f"{unit}s",
                f"whole {unit}s, because a {unit}'s misses go together",
                "wrong_cluster",
                f"Pick out one {unit}'s residuals. Do they lean the same way, or cancel?",
            )
            for unit in ("day", "shop")
        ),
        Option(
            "rows",
            "single rows, because neither goes together",
            "related_rows_as_independent",
            "That counts 16 separate pieces of evidence, but some of these rows repeat each "
            "other's luck. Which ones?",
        ),
    ],
    twists=[
        _miscounted("day"),
        _miscounted("shop"),
        _signs_reversed("day"),
        _signs_reversed("shop"),
    ],
    hints=[
        "Print `e.reshape(4, 4)`. Each line is a day, and each column a shop.",
        "Look for whole lines, or whole columns, that are all too high or all too low.",
    ],
    explanation="Rows that miss together are one piece of evidence, so draw them together.",
)
