"""Make up predictions that correlate perfectly and still lose to the mean."""

from course_utils.bank.lesson_05.records import crate_included, in_other_units
from course_utils.marking.kinds import Construct, Draw, Givens, Requirement, twists


def _harvests(draw: Draw) -> Givens:
    return {"y": draw.shuffled(range(35, 66))[:5]}


CORRELATED_BUT_USELESS = Construct(
    "correlated_but_useless",
    title="Perfectly in step, and worse than the mean",
    section="R² and correlation",
    explorer="r2_areas",
    level=3,
    pencil=True,
    prompt="""
        Make up a list of predictions in kg, one for each harvest in `y`. Their correlation with `y`
        must be at least +0.99, their mean residual must be zero (to within 0.01), and yet their R²
        must be negative.
    """,
    generate=_harvests,
    solution="y.mean() + 2.5 * (y - y.mean())",
    requirements=[
        Requirement(
            "constant_predictions",
            "np.ptp(answer) > 0",
            "Predictions that are all the same have no correlation with anything.",
            counterexample="np.full(5, y.mean())",
        ),
        Requirement(
            "not_correlated",
            "np.corrcoef(y, answer)[0, 1] >= 0.99",
            "The correlation is {np.corrcoef(y, answer)[0, 1]:.3f}. Plotted against `y`, your "
            "predictions should follow a rising straight line.",
            counterexample="2 * y.mean() - y",
        ),
        Requirement(
            "biased",
            "abs(np.mean(y - answer)) <= 0.01 + 1e-9",
            "The correlation is high, but the mean residual is {np.mean(y - answer):g}. A shift "
            "is not the only thing that correlation forgives.",
            counterexample="y + 30",
        ),
        Requirement(
            "r2_not_negative",
            "metrics.r2(y, answer) < -1e-9",
            "Correlated and unbiased, but R² is {metrics.r2(y, answer):z.3f}. The misses must "
            "be larger than the mean's.",
            counterexample="y.mean() + 1.5 * (y - y.mean())",
        ),
    ],
    twists=[
        crate_included("y"),
        twists.slipped_point("y"),
        twists.missing_code("y"),
        twists.entered_twice("y"),
        in_other_units("y"),
    ],
    hints=[
        "Correlation ignores a shift and a change of scale. The mean residual rules out a shift.",
        "Keep the mean where it is, and exaggerate each tree's distance from it.",
        "Doubling those distances gives an R² of exactly 0.",
    ],
    explanation="A model can have the order and the average right, and still overreact so much "
    "that it loses to the mean. Correlation cannot see that, and R² can.",
)
