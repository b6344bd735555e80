"""Train a prediction: for one value of a feature, and under a new loss function."""

from course_utils.bank.families import after, ways
from course_utils.bank.lesson_03 import waits
from course_utils.bank.shared_mistakes import shared
from course_utils.marking.kinds import Case, Draw, Function, Givens, Mistake, Number, Twist, twists

_QUEUES = range(8)
# What each loss finds, and what the other loss finds.
_CENTRES = {"squared": ("np.mean", "np.median"), "absolute": ("np.median", "np.mean")}


def _customers(draw: Draw) -> Givens:
    """Three customers for each length of queue, so that each group has a single median."""
    rows = [
        (ahead, 3 * ahead + draw.integer(low, high))
        for ahead in _QUEUES
        for low, high in ((2, 5), (6, 10), (18, 40))
    ]
    queue, y = zip(*draw.shuffled(rows), strict=True)
    return {"queue": list(queue), "y": list(y)}


def _queue_task(loss: str, ahead: int) -> str:
    return f"The model is trained with {loss} loss. The new customer's `queue` is {ahead}."


_QUEUE_TWISTS = [
    Twist(
        _queue_task(loss, ahead),
        values={"ahead": str(ahead), "centre": centre, "other": other},
        # For the sheet's queue, that is the sheet's own answer, which has its own message.
        not_mistakes=("losses_swapped",) if ahead == 2 else (),
    )
    for ahead in _QUEUES
    for loss, (centre, other) in _CENTRES.items()
    if (loss, ahead) != ("absolute", 2)
]

PREDICTION_FOR_A_QUEUE = Number(
    "prediction_for_a_queue",
    title="The best prediction for one length of queue",
    section="Models with features",
    explorer="skewed_waits",
    level=2,
    points=3,
    prompt="""
        For each past customer, `queue` holds the number of people who were ahead, and `y` holds the
        wait in minutes. A model learns one prediction for each value of `queue`, and makes its loss
        on these customers as low as possible. What does the model predict for a new customer?

        In code, `y[queue == 9]` keeps the values of `y` in the rows where `queue` is 9.
    """,
    sheet_task=_queue_task("absolute", 2),
    generate=_customers,
    solution="""
        ahead = 2
        centre = np.median
        centre(y[queue == ahead])
    """,
    decimals=1,
    mistakes=after(
        "ahead = 2\ncentre = np.median\nother = np.mean\ngroup = y[queue == ahead]",
        [
            Mistake(
                "losses_swapped",
                "other(group)",
                "You chose the right customers, but this is the best prediction under the other "
                "loss. Check which loss your task names.",
                near=False,
            ),
            Mistake(
                "feature_ignored",
                "centre(y)",
                "That is the best constant for all the customers together. Use only the customers "
                "who had the same `queue` as the new customer.",
                near=False,
            ),
            Mistake(
                "total_for_prediction",
                "np.sum(group)",
                "That is the total wait of the right customers. The model predicts one wait.",
                near=False,
            ),
            Mistake(
                "midrange_for_centre",
                "(group.min() + group.max()) / 2",
                "That is halfway between the shortest and the longest wait of the right customers. "
                "Which value does your task's loss find?",
                near=False,
            ),
        ],
    ),
    twists=[twists.one_of(*_QUEUE_TWISTS)],
    hints=[
        "Find the past customers who had the same `queue` as the new customer.",
        "For that group, the model is a constant. Which constant does your task's loss find?",
    ],
    explanation="""
        Within one group, the model is a constant. Squared loss finds the conditional mean, and
        absolute loss finds the conditional median.
    """,
)


def _notice_cases(draw: Draw) -> list[Case]:
    """Some have an extremely long wait, so that nearby powers choose different notices."""
    ordinary = [waits.skewed(draw, count) for count in (3, 4, 5, 8)]
    extreme = [[*waits.skewed(draw, count), draw.integer(150, 240)] for count in (2, 3, 4, 7)]
    return [(y,) for y in (*ordinary, *extreme)]


def _search(cost: str = "np.mean(np.abs(y - c) ** power)", result: str = "") -> str:
    return f"""
        power = 3
        candidates = np.arange(y.min(), y.max() + 1)
        costs = []
        for c in candidates:
            costs.append({cost})
        {result or "candidates[np.argmin(costs)]"}
    """


_COST_TASK = "An error of e minutes costs |e| to the power {power}."

CHEAPEST_NOTICE = Function(
    "cheapest_notice",
    title="Train with a new loss function",
    section="The best constant",
    explorer="best_constant",
    level=2,
    points=3,
    prompt="""
        A pharmacy has its own loss function for errors on its notice. `y` is a NumPy array of waits,
        in whole minutes. Write a function that tries every whole number from the shortest wait to
        the longest wait as the constant prediction. Return the number that has the lowest mean cost.

        The waits are stored as floats, such as 21.0. Python's `range` does not accept floats, but
        `np.arange` does.
    """,
    sheet_task=_COST_TASK.format(power=3),
    parameters="y",
    example=([8, 12, 15, 21, 74],),
    cases=_notice_cases,
    solution=_search(),
    mistakes=[
        *ways(
            Mistake(
                "extreme_chosen",
                _search("np.mean((y - c) ** power)"),
                "Your result is at one end of the range of waits. Check that you take the absolute "
                "value before the power, and that you look for the lowest cost.",
                near=False,
            ),
            _search(result="candidates[np.argmax(costs)]"),
        ),
        Mistake(
            "score_for_constant",
            _search(result="min(costs)"),
            "You return the lowest mean cost. Return the prediction that has this cost.",
            is_reading=True,
        ),
        Mistake(
            "position_for_constant",
            _search(result="np.argmin(costs)"),
            "You return the position of the best prediction among the candidates. Use that "
            "position to look up the prediction itself.",
        ),
        Mistake(
            "only_waits_tried",
            _search().replace("np.arange(y.min(), y.max() + 1)", "y"),
            "You return the best of the values in `y`. Try the whole numbers between them too.",
            is_reading=True,
        ),
        Mistake(
            "half_minutes_tried",
            _search().replace("y.max() + 1", "y.max() + 0.5, 0.5"),
            "You try every half minute, as the lesson does. Try only whole numbers.",
        ),
        Mistake(
            "power_ignored",
            _search("np.sum(np.abs(y - c))"),
            "Your result is the best constant under absolute loss. Raise each absolute error to "
            "the power first, and take the mean afterwards.",
            near=False,
        ),
        *(
            Mistake(
                "squared_loss_instead",
                formula,
                "Your result is the best constant under squared loss. Use the power in your task.",
                near=False,
            )
            for formula in (_search("np.sum((y - c) ** 2)"), "np.mean(y)")
        ),
        shared(
            "median_for_mean",
            "np.median(y)",
            "You return the median, which is best under absolute loss. This loss is different, so "
            "calculate the mean cost of each candidate.",
        ),
    ],
    twists=[
        twists.varying(
            _COST_TASK,
            power=[1.2, 1.3, 1.4, 1.5, 1.6, 1.7, 1.8, 2.2, 2.4, 2.5, 2.6, 3.5, 4.5, 5, 7],
        )
    ],
    hints=[
        "Start from the lesson's `train` function. Change the candidates and the loss.",
        "For one candidate `c`, the absolute errors are `np.abs(y - c)`. `**` raises to a power.",
    ],
    explanation="""
        The higher the power, the harder a distant wait pulls. A power near 1 gives a constant near
        the median, 2 gives the mean, and a higher power moves further towards the extreme wait.
    """,
)
