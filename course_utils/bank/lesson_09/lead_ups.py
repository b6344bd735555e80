"""The worked and partly worked examples before the hard exercises."""

from course_utils.bank.shared_mistakes import shared
from course_utils.marking.kinds import Draw, Givens, LeadUp, Mistake, Number


def _six_deliveries(draw: Draw) -> Givens | None:
    predicted = draw.shuffled([start + draw.integer(1, 4) for start in range(15, 45, 5)])
    actual = draw.near(predicted, 1, 9)
    return {"y": actual, "y_hat": predicted} if len(set(actual)) == 6 else None


BEFORE_LONG_JOB_BIAS = LeadUp(
    problem="""
        A colleague says that a model predicts too high for cheap flats. The colleague took the
        flats whose actual rent is under 800, and found a negative mean residual. Is the model at
        fault?

        1. Try the check on an ideal model. Its actual values are its predictions plus noise.
        2. If the ideal model fails, the check is wrong. Look at how the check chooses its rows.
        3. Choose the rows by something that is known in advance, and try again.

        Below, the colleague's check finds a large bias in the ideal model. The second check finds
        almost none, which is correct.
    """,
    code="""
        rng = np.random.default_rng(0)
        predicted = rng.uniform(600, 1200, size=5000)
        rent = predicted + rng.normal(0, 100, size=5000)
        e = rent - predicted

        print(f"actual rent under 800:    {e[rent < 800].mean():+.0f}")
        print(f"predicted rent under 800: {e[predicted < 800].mean():+.0f}")
    """,
    partly_worked=Number(
        "short_job_bias",
        title="The bias on short deliveries",
        section="Errors by range",
        explorer="tail_weight",
        prompt="""
            `y` holds six delivery times, and `y_hat` holds their predictions. What is the mean
            residual of the deliveries that were expected to take less than 30 minutes? The
            residuals are ready. Make the mask, and then take the mean.
        """,
        generate=_six_deliveries,
        begun="e = y - y_hat",
        solution="e = y - y_hat\nshort = y_hat < 30\ne[short].mean()",
        mistakes=[
            Mistake(
                "selected_by_actual",
                "(y - y_hat)[y < 30].mean()",
                "You chose the rows by their actual time. Which array holds the expected times?",
                near=False,
            ),
            shared("segment_ignored", "(y - y_hat).mean()"),
            shared("sum_for_mean", "(y - y_hat)[y_hat < 30].sum()"),
        ],
        hints=[
            "An expected time is a prediction.",
            "`e[mask]` keeps the rows where `mask` is True.",
        ],
        explanation="The predictions choose the rows, and the residuals of those rows give the bias.",
    ),
)

_RAISED = "slowest = np.argsort(y)[-2:]\nraised = y_hat + 5"

BEFORE_GAME_THE_SLOWEST = LeadUp(
    problem="""
        A buyer judges price models only by their MAE on the two houses that actually sold for
        least. Can a bad model win on that score?

        1. Find the rows that the buyer looks at. `np.argsort(y)` gives the row numbers in order of
           `y`, smallest first, so `[:2]` takes the two cheapest houses.
        2. Look at the residuals of those rows. Here both are negative: the predictions are too high.
        3. Lower every prediction. Those two rows improve, and the buyer never sees that the other
           rows get worse.
    """,
    code="""
        y = np.array([300, 180, 420, 200, 350])
        y_hat = np.array([290, 210, 400, 220, 330])
        cheapest = np.argsort(y)[:2]

        for lowered_by in [0, 25]:
            sizes = np.abs(y - (y_hat - lowered_by))
            print(f"lowered by {lowered_by:2}: MAE {sizes[cheapest].mean()} on two, {sizes.mean()} on all")
    """,
    partly_worked=Number(
        "raised_on_slowest",
        title="Add five minutes",
        section="Errors by range",
        explorer="tail_weight",
        prompt="""
            `y` holds six delivery times, and `y_hat` holds their predictions. Someone adds 5 minutes
            to every prediction. What is the MAE of the raised predictions, on the two deliveries
            that actually took longest? `slowest` holds the row numbers of those two deliveries.
        """,
        generate=_six_deliveries,
        begun=_RAISED,
        solution=f"{_RAISED}\nnp.abs(y[slowest] - raised[slowest]).mean()",
        decimals=1,
        mistakes=[
            shared("segment_ignored", f"{_RAISED}\nnp.abs(y - raised).mean()"),
            Mistake(
                "not_raised",
                f"{_RAISED}\nnp.abs(y - y_hat)[slowest].mean()",
                "That is the MAE of the original predictions on those rows. Score `raised` instead.",
            ),
            shared("sum_for_mean", f"{_RAISED}\nnp.abs(y - raised)[slowest].sum()"),
        ],
        hints=[
            "`y[slowest]` gives the two longest times.",
            "Take the same two rows of `raised`, and work out the MAE.",
        ],
        explanation="This score sees only two rows, so it ignores what the change does to the others.",
    ),
)
