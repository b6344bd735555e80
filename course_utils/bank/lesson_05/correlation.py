"""Make up predictions that correlate perfectly and are still worse than the mean."""

from course_utils.bank.families import after
from course_utils.bank.lesson_05.ratios import RATIO_ONLY
from course_utils.bank.shared_mistakes import shared
from course_utils.marking.kinds import Construct, Draw, Givens, LeadUp, Mistake, Number, Requirement

_SCALED = "distances = y - y.mean()\npredicted = y.mean() + factor * distances"
_SUMS = f"{_SCALED}\nss_res = np.sum((y - predicted) ** 2)\nss_tot = np.sum(distances**2)"


def _harvests(draw: Draw) -> Givens:
    return {"y": draw.shuffled(range(35, 66))[:5]}


_LEAD_UP = LeadUp(
    problem="""
        Make up predictions for the harvests 30, 40, 50, 60 and 70 kg. They must have a correlation
        of 1 with the harvests and a mean residual of zero, but an R² below 0.5.

        1. For a correlation of 1, the predictions must lie on a rising straight line when they are
           plotted against the harvests.
        2. For a mean residual of zero, the predictions must have the same mean as the harvests.
        3. So find each harvest's distance from the mean. Multiply that distance by a positive
           factor, and add the result to the mean. A factor of 1 gives perfect predictions. We try
           0.25.
    """,
    code="""
        harvests = np.array([30, 40, 50, 60, 70])
        distances = harvests - harvests.mean()
        predictions = harvests.mean() + 0.25 * distances

        print("predictions:  ", predictions)
        print(f"correlation:   {np.corrcoef(harvests, predictions)[0, 1]:.2f}")
        print(f"mean residual: {np.mean(harvests - predictions):.2f}")
        print(f"R²:            {metrics.r2(harvests, predictions):.2f}")
    """,
    partly_worked=Number(
        "r2_after_scaling",
        title="Predictions that vary too much",
        section="R² and correlation",
        explorer="r2_areas",
        level=2,
        prompt="""
            This time `factor` is above 1, so the predictions vary more than the harvests `y` do.
            The first two lines make the predictions. What is their R²?
        """,
        generate=lambda draw: _harvests(draw) | {"factor": draw.uniform(1.2, 1.9)},
        begun=_SCALED,
        solution=f"{_SUMS}\n1 - ss_res / ss_tot",
        mistakes=after(
            _SUMS,
            [
                shared(
                    "squared_correlation",
                    "1",
                    "The squared correlation is 1, but R² is 1 only for exact predictions. "
                    "Calculate the two sums of squares.",
                ),
                Mistake("missing_one_minus", "ss_res / ss_tot", RATIO_ONLY),
                shared(
                    "swapped_arguments",
                    "1 - ss_res / np.sum((predicted - y.mean()) ** 2)",
                    "You calculated SS_tot from the predictions. It must come from the actual values.",
                ),
            ],
        ),
        hints=[
            "SS_res adds up the squares of `y - predicted`.",
            "SS_tot adds up the squares of `distances`. Then R² = 1 − SS_res / SS_tot.",
        ],
        explanation="The correlation is still 1. But the further the factor is from 1, the lower "
        "R² is.",
    ),
)

CORRELATED_BUT_USELESS = Construct(
    "correlated_but_useless",
    title="Perfectly correlated, but worse than the mean",
    section="R² and correlation",
    explorer="r2_areas",
    level=3,
    pencil=True,
    lead_up=_LEAD_UP,
    prompt="""
        Make up a list of predictions in kg, one for each harvest in `y`. The predictions must meet
        three conditions:

        - Their correlation with `y` is at least +0.99.
        - Their mean residual is zero, to within 0.01.
        - Their R² is negative.
    """,
    generate=_harvests,
    solution="y.mean() + 2.5 * (y - y.mean())",
    requirements=[
        Requirement(
            "constant_predictions",
            "np.ptp(answer) > 0",
            "Your predictions are all the same, so their correlation is undefined. Make them vary.",
            counterexample="np.full(5, y.mean())",
        ),
        Requirement(
            "not_correlated",
            "np.corrcoef(y, answer)[0, 1] >= 0.99",
            "The correlation is {np.corrcoef(y, answer)[0, 1]:.3f}. When they are plotted against "
            "`y`, your predictions should follow a rising straight line.",
            counterexample="2 * y.mean() - y",
        ),
        Requirement(
            "biased",
            "abs(np.mean(y - answer)) <= 0.01 + 1e-9",
            "The correlation is high enough, but the mean residual is {np.mean(y - answer):g}. "
            "Your predictions need the same mean as `y`.",
            counterexample="y + 30",
        ),
        Requirement(
            "r2_not_negative",
            "metrics.r2(y, answer) < -1e-9",
            "The first two conditions are met, but R² is {metrics.r2(y, answer):z.3f}. Your "
            "squared errors must be larger than those of predicting the mean.",
            counterexample="y.mean() + 1.5 * (y - y.mean())",
        ),
    ],
    hints=[
        "Adding a constant does not change the correlation, but it does change the mean residual.",
        "Keep the mean the same, and make each tree's distance from the mean larger.",
        "If you double those distances, R² is exactly 0.",
    ],
    explanation="Predictions can have the right order and the right mean, but vary so much that "
    "they are worse than the mean. The correlation does not show this problem, and R² does.",
)
