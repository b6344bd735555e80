"""Huber loss with one δ for short trips and another for long trips."""

from course_utils.bank.families import after
from course_utils.bank.lesson_06.pieces import ROW_MISTAKES, averaged, pieces
from course_utils.bank.shared_mistakes import shared
from course_utils.marking.kinds import Case, Draw, Function, Mistake, twists

_DELTAS = "short_delta = 2\nlong_delta = 5"
_BY_PREDICTION = "np.where(y_pred > 30, long_delta, short_delta)"
_SETUP = f"{_DELTAS}\ndelta = {_BY_PREDICTION}"


def _trips(draw: Draw) -> list[Case]:
    def trips(predicted: list[int], least: int, most: int) -> Case:
        return draw.near(predicted, least, most), predicted

    return [
        trips(draw.integers(3, 20, 29), 5, 15),
        trips(draw.integers(4, 31, 60), 12, 20),
        trips([30, 25, 45, 31], 6, 18),
        trips(draw.integers(7, 20, 50), 0, 3),
        trips(draw.integers(30, 20, 60), 0, 18),
        ([42, 18, 20, 75], [28, 36, 20, 50]),
    ]


def _with_delta(delta: str) -> str:
    return f"{_DELTAS}\ndelta = {delta}\ne = y_true - y_pred\nnp.mean({pieces()})"


TRIP_LOSS = Function(
    "trip_loss",
    title="A larger δ for longer trips",
    section="Choosing δ",
    explorer="huber_threshold",
    level=2,
    points=3,
    prompt="""
        Long trips have larger ordinary errors than short trips, so a company uses two values of δ.
        A trip is *long* if its **predicted** time is more than 30 minutes. Every other trip is
        *short*.

        Write a function that calculates each trip's Huber loss with that trip's own δ, and returns
        the mean over all the trips. `y_true` and `y_pred` are NumPy arrays of minutes.
    """,
    sheet_task="Use δ = 2 for short trips, and δ = 5 for long trips.",
    example=([12, 36, 26, 60], [11, 30, 38, 45]),
    cases=_trips,
    solution=f"""
        short_delta = 2
        long_delta = 5
        delta = {_BY_PREDICTION}
        size = np.abs(y_true - y_pred)
        losses = np.where(size <= delta, size**2 / 2, delta * (size - delta / 2))
        np.mean(losses)
    """,
    mistakes=[
        Mistake(
            "segment_by_actual",
            _with_delta("np.where(y_true > 30, long_delta, short_delta)"),
            "You chose δ from the recorded time, so a bad record would get the larger δ. Check "
            "which time makes a trip long.",
            is_reading=True,
        ),
        Mistake(
            "boundary_left_out",
            _with_delta("np.where(y_pred >= 30, long_delta, short_delta)"),
            "You treat a prediction of exactly 30 minutes as long. Read the definition again.",
            is_reading=True,
        ),
        Mistake(
            "thresholds_swapped",
            _with_delta("np.where(y_pred > 30, short_delta, long_delta)"),
            "The two values of δ are swapped. Check which one `np.where` uses when its test is true.",
        ),
        *(
            Mistake(
                "one_threshold",
                _with_delta(delta),
                "You use the same δ for every trip. Choose δ row by row.",
                near=False,
            )
            for delta in ("short_delta", "long_delta")
        ),
        *after(
            _SETUP,
            [
                *map(averaged, ROW_MISTAKES),
                shared("sum_for_mean", f"e = y_true - y_pred\nnp.sum({pieces()})"),
            ],
        ),
    ],
    twists=[
        twists.varying(
            "Use δ = {short_delta} for short trips, and δ = {long_delta} for long trips.",
            short_delta=[1.5, 2.5, 3, 4] * 4,
            long_delta=[6] * 4 + [7] * 4 + [8] * 4 + [10] * 4,
        )
    ],
    hints=[
        "Use `np.where` on `y_pred` to make an array that holds one δ for each trip.",
        "The formula for Huber loss also works when δ is an array: each row uses its own δ.",
    ],
    explanation="δ should be a little larger than an ordinary error, so it can differ between "
    "groups. The group comes from the prediction, because the recorded time may be the bad value.",
)
