"""Score a segment, and choose a model for one."""

from course_utils.bank.lesson_04.sales import prices
from course_utils.bank.shared_mistakes import shared
from course_utils.marking.kinds import (
    Case,
    Choice,
    Draw,
    Function,
    Givens,
    Mistake,
    Option,
    prediction_cases,
    twists,
)


def _houses_in_scope(draw: Draw) -> Givens:
    """Over all the houses, the winner is always the other model than within the agency's range."""
    y = [*prices(draw)[:4], draw.integer(520, 600, 10), draw.integer(800, 1000, 20)]
    area = [*sorted(draw.integers(5, 1100, 2400, 50)), draw.integer(4200, 5000, 100)]
    # The fifth house is small but expensive, so a mask on price and a mask on area disagree too.
    suited = [*draw.near(y[:4], 9, 14), y[4] - draw.integer(5, 15), y[5] - draw.integer(350, 400)]
    other = [*draw.near(y[:4], 2, 6), y[4] - draw.integer(90, 130), y[5] - draw.integer(40, 90)]
    y_hat_a, y_hat_b = draw.shuffled([suited, other])
    return {"area": area, "y": y, "y_hat_a": y_hat_a, "y_hat_b": y_hat_b}


def _houses_for_any_limit(draw: Draw) -> Givens | None:
    """The first house is below every limit that a task can set, so no segment is empty."""
    houses = _houses_in_scope(draw)
    return houses if houses["area"][0] <= 1400 else None


def _segment_cases(draw: Draw) -> list[Case]:
    cases: list[Case] = []
    for y_true, y_pred in prediction_cases(draw, positive=True):
        area = draw.shuffled(range(900, 5000, 50))[: len(y_true)]
        # One house stands exactly on the limit, and at least one beyond it.
        cases.append((y_true, y_pred, area, sorted(area)[draw.integer(1, len(area) - 2)]))
    return [*cases, ([300, 1900, 2500], [320, 2200, 1800], [1200, 2600, 1500], 2000)]


def _sizes(keep: str = "area <= limit") -> str:
    return f"np.abs(y_true - y_pred)[{keep}]"


MAE_UP_TO_AREA = Function(
    "mae_up_to_area",
    title="Score a segment",
    section="Segment first",
    explorer="fifth_house",
    level=2,
    prompt="""
        Write a function that returns the MAE on only those houses whose `area` is **at most**
        `limit`. The first three arguments are NumPy arrays with one entry for each house, and at
        least one house is within the limit.
    """,
    parameters="y_true, y_pred, area, limit",
    example=([200, 300, 900], [210, 280, 600], [1200, 2000, 4500], 2000),
    cases=_segment_cases,
    from_scratch=False,
    solution="""
        keep = area <= limit
        np.mean(np.abs(y_true[keep] - y_pred[keep]))
    """,
    mistakes=[
        shared(
            "boundary_left_out",
            f"np.mean({_sizes('area < limit')})",
            "You leave out a house whose area is exactly the limit. “At most” includes the limit.",
        ),
        *(
            Mistake(
                "mask_reversed",
                f"np.mean({_sizes(keep)})",
                "You score the larger houses. Check the direction of the comparison in your mask.",
                near=False,
            )
            for keep in ("area > limit", "area >= limit")
        ),
        Mistake(
            "masked_by_target",
            f"np.mean({_sizes('y_true <= limit')})",
            "Your mask tests the actual price. It should test the area.",
            near=False,
        ),
        Mistake(
            "masked_by_prediction",
            f"np.mean({_sizes('y_pred <= limit')})",
            "Your mask tests the prediction. It should test the area.",
            near=False,
        ),
        shared("segment_ignored", "np.mean(np.abs(y_true - y_pred))"),
        shared("divided_by_all_rows", f"np.sum({_sizes()}) / len(y_true)"),
        shared("sum_for_mean", f"np.sum({_sizes()})"),
        shared("signed_residuals", "np.mean((y_true - y_pred)[area <= limit])"),
        shared("abs_of_mean", "abs(np.mean((y_true - y_pred)[area <= limit]))"),
        shared("rmse_instead", f"np.sqrt(np.mean({_sizes()} ** 2))"),
    ],
    hints=[
        "Comparing an array with a number gives a mask of True and False.",
        "Apply the same mask to the prices and the predictions, then take the usual MAE.",
    ],
    explanation="Area is known before a sale, so this segment can be selected for a new house.",
)

_LIMIT_TASK = "The limit is {limit:,} square feet."

MODEL_FOR_THE_RANGE = Choice(
    "model_for_the_range",
    title="The model for this agency",
    section="Segment first",
    explorer="fifth_house",
    level=2,
    pencil=True,
    prompt="""
        An agency asks a human expert, called a valuer, to price every house whose area is above a
        limit. It uses a model for all the other houses. Every dollar of error costs the agency the
        same amount. Here are six past sales: their `area`, their price `y` in thousands, and two
        models' predictions. On this evidence, which model is better for the agency?
    """,
    sheet_task=_LIMIT_TASK.format(limit=4000),
    generate=_houses_in_scope,
    generate_for_twists=_houses_for_any_limit,
    solution="""
        limit = 4000
        keep = area <= limit
        mae_a = np.abs(y - y_hat_a)[keep].mean()
        mae_b = np.abs(y - y_hat_b)[keep].mean()
        "A" if mae_a < mae_b else "B"
    """,
    options=[
        *(
            Option(
                name,
                f"model {name}",
                "wrong_segment",
                f"Model {name} is better on some groups of these houses. Which houses will the "
                "agency really give to the model? Compare the MAEs on only those houses.",
            )
            for name in "AB"
        ),
        Option(
            "neither",
            "neither, because the segment cannot be known before the sale",
            "known_input_refused",
            "A segment that is defined by price is unknown before the sale. Is the same true of "
            "floor area?",
        ),
    ],
    twists=[
        twists.varying(_LIMIT_TASK, limit=[*range(1500, 2400, 100), 5000, 5500, 6000]),
    ],
    hints=[
        "Decide which houses the model must handle before you score anything.",
        "Compare MAEs on the houses that are within the limit, whatever their prices.",
    ],
    explanation="""
        Floor area decides which houses the model must handle, so compare the models on those
        houses. A score on other rows, such as a segment by price, can prefer the other model.
    """,
)
