"""Make up residuals on which Huber loss and MSE disagree."""

from course_utils.bank.lesson_06.timers import in_ticks, late_stop
from course_utils.marking.kinds import Construct, Draw, Givens, Requirement, twists

_MY_HUBER, _RIVAL_HUBER = (f"metrics.huber({e}, np.zeros(5), delta)" for e in ("answer", "rival"))


def _steady_rival(draw: Draw) -> Givens:
    delta = draw.integer(2, 4)
    return {"rival": draw.near([0] * 5, delta + 1, delta + 4), "delta": delta}


HUBER_AGAINST_MSE = Construct(
    "huber_against_mse",
    title="Make Huber and MSE disagree",
    section="A loss in two pieces",
    explorer="huber_threshold",
    level=3,
    pencil=True,
    prompt="""
        A rival model has the residuals `rival`. Make up a list of five residuals for your own model,
        in minutes, so that yours has the **lower** mean Huber loss with δ = `delta`, but the
        **higher** MSE.
    """,
    generate=_steady_rival,
    solution="""
        # One miss whose square just exceeds the rival's total, and four perfect predictions.
        [np.floor(np.sqrt(np.sum(rival**2))) + 1, 0, 0, 0, 0]
    """,
    requirements=[
        Requirement(
            "mse_not_higher",
            "np.mean(answer**2) > np.mean(rival**2) + 1e-9",
            "Your MSE is {np.mean(answer**2):g}, which is not above the rival's "
            "{np.mean(rival**2):g}.",
            counterexample="rival / 2",
        ),
        Requirement(
            "huber_not_lower",
            f"{_MY_HUBER} < {_RIVAL_HUBER} - 1e-9",
            f"Your MSE is higher, but your Huber loss of {{{_MY_HUBER}:g}} is not below the "
            f"rival's {{{_RIVAL_HUBER}:g}}.",
            counterexample="2 * rival",
        ),
    ],
    twists=[
        late_stop("rival", (10, 15, 20, 30, 45)),
        twists.slipped_point("rival"),
        twists.missing_code("rival"),
        in_ticks("rival"),
        twists.scaled(
            ["rival"],
            "Each value in `rival` is only {0} times the true residual. Recover the true ones first.",
            (0.1, 0.25, 0.5),
        ),
    ],
    hints=[
        "Which kind of miss does MSE punish far more than Huber loss does?",
        "Put all of your error in one row, and make it only just large enough.",
    ],
    explanation="Huber loss prefers a model that is usually right and once far out. Whether you "
    "should depends on whether that one miss is a bad record or a real cost.",
)
