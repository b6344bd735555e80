"""Make up residuals on which Huber loss and MSE disagree."""

from course_utils.bank.shared_mistakes import shared
from course_utils.marking.kinds import Construct, Draw, Givens, LeadUp, Mistake, Number, Requirement

_MY_HUBER = "metrics.huber(answer, np.zeros(5), delta)"
_RIVAL_HUBER = "metrics.huber(rival, np.zeros(5), delta)"


def _steady_rival(draw: Draw) -> Givens:
    delta = draw.integer(2, 4)
    return {"rival": draw.near([0] * 5, delta + 1, delta + 4), "delta": delta}


_LEAD_UP = LeadUp(
    problem="""
        Another model has the residuals 3, −3, 3 and −3. Make up four residuals that have a **lower**
        MAE than those, but a **higher** MSE.

        1. One large error raises MSE much more than it raises MAE. So we put all our error in one
           row, and make the other rows exact.
        2. The other model's squared errors add up to 36. For a higher MSE, our error must be above 6.
        3. Its absolute errors add up to 12. For a lower MAE, our error must be below 12. We choose 7.
    """,
    code="""
        other = np.array([3, -3, 3, -3])
        ours = np.array([7, 0, 0, 0])

        print(f"MAE: ours {np.mean(np.abs(ours))}, other {np.mean(np.abs(other))}")
        print(f"MSE: ours {np.mean(ours**2)}, other {np.mean(other**2)}")
    """,
    partly_worked=Number(
        "scores_of_one_error",
        title="One large error, two scores",
        section="A loss in two pieces",
        explorer="huber_threshold",
        level=2,
        prompt="""
            A model is exact on four trips. On a fifth trip, its residual is `large` minutes. Give a
            list of two numbers: its MSE, and then its mean Huber loss with δ = `delta`. The MSE is
            calculated for you.
        """,
        generate=lambda draw: {"large": draw.integer(9, 20), "delta": draw.integer(2, 4)},
        begun="mean_square = large**2 / 5",
        solution="""
            mean_square = large**2 / 5
            loss_of_large = delta * (large - delta / 2)
            [mean_square, loss_of_large / 5]
        """,
        decimals=1,
        mistakes=[
            shared(
                "sum_for_mean",
                "[large**2 / 5, delta * (large - delta / 2)]",
                "Your second number is the loss of the fifth trip. Take the mean over all the trips.",
            ),
            Mistake(
                "curved_piece_only",
                "[large**2 / 5, large**2 / 10]",
                "You used ½e² for the large error. Compare that error with δ to choose the piece.",
                near=False,
            ),
        ],
        hints=[
            "The large error is beyond δ, so its loss is δ(|e| − ½δ).",
            "The other four losses are 0. Take the mean of all five.",
        ],
        explanation="If the large error doubles, MSE becomes four times as large. Huber loss "
        "becomes only a little more than twice as large.",
    ),
)

HUBER_AGAINST_MSE = Construct(
    "huber_against_mse",
    title="Make Huber loss and MSE disagree",
    section="A loss in two pieces",
    explorer="huber_threshold",
    level=3,
    pencil=True,
    lead_up=_LEAD_UP,
    prompt="""
        A competing model has the residuals `rival`, in minutes. Make up a list of five residuals
        for your own model. Your model must have the **lower** mean Huber loss, with δ = `delta`,
        but the **higher** MSE.
    """,
    generate=_steady_rival,
    solution="""
        # One error whose square is just above the rival's total, and four exact predictions.
        rival_total = np.sum(rival**2)
        large = np.floor(np.sqrt(rival_total)) + 1
        [large, 0, 0, 0, 0]
    """,
    requirements=[
        Requirement(
            "mse_not_higher",
            "np.mean(answer**2) > np.mean(rival**2) + 1e-9",
            "Your MSE is {np.mean(answer**2):g}. It must be above the competing model's MSE, which "
            "is {np.mean(rival**2):g}.",
            counterexample="rival / 2",
        ),
        Requirement(
            "huber_not_lower",
            f"{_MY_HUBER} < {_RIVAL_HUBER} - 1e-9",
            f"Your MSE is higher, as required. But your mean Huber loss is {{{_MY_HUBER}:g}}, and "
            f"it must be below the competing model's, which is {{{_RIVAL_HUBER}:g}}.",
            counterexample="2 * rival",
        ),
    ],
    hints=[
        "Which kind of error raises MSE much more than it raises Huber loss?",
        "Put all of your error in one row. Make it just large enough to give the higher MSE.",
    ],
    explanation="Huber loss prefers a model that is usually exact but has one large error. That is "
    "the right choice if the large error comes from a bad record, but not if it is a real cost.",
)
