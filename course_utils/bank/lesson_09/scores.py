"""The metrics that a personal task can ask for, each in words and as code."""

from collections.abc import Mapping
from dataclasses import dataclass

from course_utils.marking.kinds import Twist, twists
from course_utils.marking.twist import TwistMaker


@dataclass(frozen=True)
class Score:
    name: str
    # A formula in the residuals {e}.
    code: str
    # For a metric whose definition a student may not remember.
    reminder: str = ""

    @property
    def words(self) -> str:
        return f"The metric is {self.name}. {self.reminder}".strip()

    def of(self, residuals: str) -> str:
        return self.code.format(e=residuals)


def _pinball(q: float) -> Score:
    return Score(
        f"the mean pinball loss at the quantile {q}",
        f"np.mean(np.maximum({q} * {{e}}, -{1 - q:g} * {{e}}))",
        f"A positive residual costs {q} times its size, and a negative one {1 - q:g} times its size.",
    )


def _huber(delta: int) -> Score:
    return Score(
        f"the mean Huber loss with δ = {delta}",
        f"np.mean(np.where(abs({{e}}) <= {delta}, {{e}}**2 / 2, {delta} * (abs({{e}}) - {delta} / 2)))",
        "The loss is ½e² where |e| ≤ δ, and δ(|e| − ½δ) elsewhere.",
    )


MAE = Score("MAE", "np.mean(np.abs({e}))")
MSE = Score("MSE", "np.mean({e}**2)")
RMSE = Score("RMSE", "np.sqrt(np.mean({e}**2))")
MEDIAN_AE = Score("the median absolute error", "np.median(np.abs({e}))")
MEAN_RESIDUAL = Score("the mean residual", "np.mean({e})")
_LOSSES = [
    *map(_pinball, (0.1, 0.2, 0.25, 0.3, 0.4, 0.6, 0.7, 0.75, 0.8, 0.9)),
    MAE,
    RMSE,
    MSE,
    MEDIAN_AE,
    *map(_huber, (3, 4, 5, 6)),
]


def other_metrics(
    on_sheet: Score, scored: Mapping[str, str], not_mistakes: tuple[str, ...]
) -> TwistMaker:
    """A task for each other metric. `scored` gives each score's name, and its residuals' name."""
    return twists.one_of(
        *(
            Twist(
                score.words,
                values={name: score.of(residuals) for name, residuals in scored.items()},
                not_mistakes=not_mistakes,
            )
            for score in _LOSSES
            if score != on_sheet
        )
    )
