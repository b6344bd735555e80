"""Add up Huber's pulls, and find the constant at which they add up to zero."""

from course_utils.bank.families import after
from course_utils.bank.lesson_06.pieces import pieces
from course_utils.bank.shared_mistakes import shared
from course_utils.marking.kinds import Draw, Givens, LeadUp, Mistake, Number, twists

_SECTION = "How the pulls choose a prediction"
_ORDINARY = "np.sort(times)[:4]"
_FIVE_ORDINARY = "in_order = np.sort(times)\nordinary = in_order[:5]"


def _tried_prediction(draw: Draw) -> Givens:
    prediction = draw.integer(25, 40)
    small = [draw.choice((-1, 1)), draw.integer(-4, 4)]
    # Beyond every task's δ, so that each δ gives another sum.
    large = [-draw.integer(10, 14), draw.integer(11, 18), draw.integer(40, 70)]
    times = [prediction + residual for residual in draw.shuffled([*small, *large])]
    return {"times": times, "prediction": prediction}


def _route(draw: Draw, ordinary_trips: int = 4, long_trips: int = 1) -> Givens | None:
    usual = draw.integer(18, 40)
    delta = draw.integer(3, 7)
    ordinary = draw.integers(ordinary_trips, usual - 3, usual + 3)
    best = (sum(ordinary) + long_trips * delta) / ordinary_trips
    if any(abs(time - best) >= delta for time in ordinary):
        return None
    long = draw.integers(long_trips, usual + 40, usual + 80)
    return {"times": draw.shuffled([*ordinary, *long]), "delta": delta}


TOTAL_PULL = Number(
    "total_pull",
    title="Add up the pulls",
    section=_SECTION,
    explorer="huber_threshold",
    points=3,
    pencil=True,
    prompt="""
        `times` holds the minutes recorded for five trips on one route. You predict `prediction`
        minutes for all of them. Find each trip's pull under Huber loss, with its sign: a trip that
        took longer than predicted has a positive pull. What is the sum of the five pulls?
    """,
    sheet_task="Use δ = 3 minutes.",
    generate=_tried_prediction,
    solution="""
        delta = 3
        e = times - prediction
        pulls = np.clip(e, -delta, delta)
        pulls.sum()
    """,
    decimals=1,
    mistakes=after(
        "delta = 3\ne = times - prediction\npulls = np.clip(e, -delta, delta)",
        [
            Mistake(
                "pulls_not_limited",
                "e.sum()",
                "This is the sum of the residuals, which are the pulls under squared loss. Limit "
                "each pull before you add.",
                near=False,
            ),
            Mistake(
                "signed_threshold",
                "np.minimum(e, delta).sum()",
                "You limited the positive pulls only. A large negative pull is limited too.",
            ),
            shared(
                "wrong_sign",
                "-pulls.sum()",
                "The size is right, but the sign is not. A residual is actual minus predicted.",
            ),
            shared(
                "sign_dropped",
                "np.abs(pulls).sum()",
                "You added the sizes of the pulls. Keep their signs, so that opposite pulls cancel.",
            ),
            Mistake(
                "large_misses_dropped",
                "e[np.abs(e) <= delta].sum()",
                "This is the sum for the trips within δ only. A trip beyond δ still has a pull.",
                near=False,
            ),
            Mistake(
                "loss_for_pull",
                f"np.sum({pieces()})",
                "This is the sum of the losses. A pull is the slope of the loss.",
                near=False,
            ),
        ],
    ),
    twists=[
        twists.varying(
            "Use δ = {delta} minutes.",
            delta=[1.5, 2, 2.5, 3.5, 4, 4.5, 5, 5.5, 6, 6.5, 7, 7.5, 8, 8.5, 9],
        )
    ],
    hints=[
        "First find each residual: the recorded time minus the prediction.",
        "Within δ, the pull equals the residual. Beyond δ, the pull is +δ or −δ.",
    ],
    explanation="A positive sum means that a slightly higher prediction would be better. A "
    "negative sum means that a slightly lower prediction would be better.",
)

_LEAD_UP = LeadUp(
    problem="""
        One route has the times 30, 31, 35 and 4 minutes. In the last record, the driver stopped the
        timer too early. Which single prediction $c$ has the lowest mean Huber loss, with δ = 6?

        1. The bad record is far below any sensible prediction, so its pull is −δ, which is −6.
        2. Assume that the three ordinary trips are within δ of $c$. Each of them pulls with its
           residual.
        3. At the best $c$, the pulls add up to zero: (30 − c) + (31 − c) + (35 − c) − 6 = 0.
        4. So 96 − 6 = 3c, and c = 30. Last, check that the ordinary trips really are within δ of 30.

        In the code, `np.sort` puts the times in increasing order, and `[1:]` leaves out the first.
    """,
    code="""
        recorded = np.array([30, 31, 35, 4])
        ordinary = np.sort(recorded)[1:]
        best = (ordinary.sum() - 6) / 3

        pulls = np.clip(recorded - best, -6, 6)
        print(f"at {best}, the pulls are {pulls}, and add up to {pulls.sum()}")
    """,
    partly_worked=Number(
        "best_with_two_lunches",
        title="Two long records",
        section=_SECTION,
        explorer="huber_threshold",
        level=2,
        prompt="""
            `times` holds five ordinary trips and two very long records. Which single prediction has
            the lowest mean Huber loss, with δ = `delta`? The first two lines find the ordinary
            trips. All five are within δ of the answer.
        """,
        generate=lambda draw: _route(draw, ordinary_trips=5, long_trips=2),
        begun=_FIVE_ORDINARY,
        solution=f"{_FIVE_ORDINARY}\n(ordinary.sum() + 2 * delta) / 5",
        mistakes=after(
            _FIVE_ORDINARY,
            [
                Mistake(
                    "large_misses_dropped",
                    "ordinary.mean()",
                    "This is the mean of the ordinary trips. The two long records also pull.",
                    near=False,
                ),
                Mistake(
                    "one_pull_missing",
                    "(ordinary.sum() + delta) / 5",
                    "You included the pull of one long record. There are two long records.",
                ),
                shared(
                    "wrong_sign",
                    "(ordinary.sum() - 2 * delta) / 5",
                    "Your long records pull the prediction down. Check the sign of their residuals.",
                ),
                shared(
                    "wrong_denominator",
                    "(ordinary.sum() + 2 * delta) / 7",
                    "You divided by 7. Count how many of the pulls depend on the prediction.",
                ),
            ],
        ),
        hints=[
            "Each long record pulls with +δ. Each ordinary trip pulls with its time minus c.",
            "Set the sum of the seven pulls equal to zero, and solve for c.",
        ],
        explanation="Each long record raises the prediction by δ / 5, however long it is.",
    ),
)

BEST_HUBER_CONSTANT = Number(
    "best_huber_constant",
    title="Make the pulls add up to zero",
    section=_SECTION,
    explorer="huber_threshold",
    level=3,
    pencil=True,
    lead_up=_LEAD_UP,
    prompt="""
        `times` holds the minutes recorded for trips on one route. Which single prediction for all
        of them has the lowest mean Huber loss, with δ = `delta`?
    """,
    generate=_route,
    solution=f"""
        # The four ordinary trips pull with their residuals, and the long one with δ.
        ordinary = {_ORDINARY}
        (ordinary.sum() + delta) / 4
    """,
    mistakes=[
        Mistake(
            "mean_instead",
            "times.mean()",
            "This is the mean, where the long trip pulls with its full residual. Limit its pull.",
            near=False,
        ),
        Mistake(
            "median_instead",
            "np.median(times)",
            "This is the median, which is best for absolute loss. Add up Huber's pulls at this "
            "value, to see which way the prediction should move.",
            near=False,
        ),
        Mistake(
            "large_misses_dropped",
            f"{_ORDINARY}.mean()",
            "You left out the long trip. Huber loss limits its pull, but does not remove it.",
            near=False,
        ),
        Mistake(
            "pull_not_shared",
            f"{_ORDINARY}.mean() + delta",
            "You added all of δ to the mean of the ordinary trips. But when the prediction rises, "
            "all four ordinary trips pull it down. Write the sum of the pulls as an equation.",
        ),
        shared(
            "wrong_sign",
            f"{_ORDINARY}.mean() - delta / 4",
            "Your long trip pulls the prediction down. Check the sign of its residual.",
        ),
        shared(
            "wrong_denominator",
            f"({_ORDINARY}.sum() + delta) / 5",
            "You divided by 5. Count how many of the pulls depend on the prediction.",
        ),
        Mistake(
            "pull_shared_by_five",
            f"{_ORDINARY}.mean() + delta / 5",
            "You divided δ by 5. Count how many of the pulls depend on the prediction.",
        ),
        Mistake(
            "loss_for_prediction",
            f"e = times - ({_ORDINARY}.sum() + delta) / 4\nnp.mean({pieces()})",
            "This is the lowest mean loss. The question asks which prediction gives that loss.",
            near=False,
        ),
    ],
    hints=[
        "At the best prediction c, the five pulls add up to zero.",
        "The long trip is far beyond δ, so its pull is exactly δ. Each other pull is time − c.",
        "Solve for c. Then check that the four ordinary errors really are within δ.",
    ],
    explanation="The answer is the mean of the ordinary trips plus δ / 4. It would be the same if "
    "the long trip were even longer.",
)
