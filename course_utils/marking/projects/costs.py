"""What a client's errors cost: as a number, in words, and as code for a model answer."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

Kind = Literal["linear", "rmse", "mse", "poisson"]
_NAMES = {"rmse": "RMSE", "mse": "MSE", "poisson": "mean Poisson deviance"}
_CODE = {
    "rmse": "np.sqrt(np.mean(e**2))",
    "mse": "np.mean(e**2)",
    "poisson": "np.mean(2 * (actual * np.log(actual / predicted) - e))",
}
# Poisson deviance has no value for a prediction of 0 or less.
LOWEST_FOR_POISSON = 1


@dataclass(frozen=True)
class Cost:
    kind: Kind = "linear"
    # For a linear cost: the price of each unit by which a prediction is too low, or too high.
    too_low: float = 1
    too_high: float = 1

    @property
    def is_asymmetric(self) -> bool:
        return self.too_low != self.too_high

    @property
    def quantile(self) -> float:
        return self.too_low / (self.too_low + self.too_high)

    @property
    def name(self) -> str:
        is_mae = self.too_low == self.too_high == 1
        return _NAMES.get(self.kind) or ("MAE" if is_mae else "mean cost")

    @property
    def code(self) -> str:
        """A formula over `actual`, `predicted` and their difference `e`."""
        if self.name == "MAE":
            return "np.mean(np.abs(e))"
        linear = f"np.mean(np.where(e > 0, {self.too_low:g} * e, -{self.too_high:g} * e))"
        return _CODE.get(self.kind, linear.replace(" 1 * e", " e").replace("-1 * e", "-e"))

    def of(self, actual: np.ndarray, predicted: np.ndarray | float) -> float:
        if self.kind == "poisson":
            predicted = np.maximum(predicted, LOWEST_FOR_POISSON)
            return float(np.mean(2 * (actual * np.log(actual / predicted) - actual + predicted)))
        e = actual - predicted
        if self.kind == "linear":
            return float(np.mean(np.where(e > 0, self.too_low * e, -self.too_high * e)))
        return float(np.mean(e**2) ** (0.5 if self.kind == "rmse" else 1))

    def best_constant(self, actual: np.ndarray) -> float:
        return float(np.quantile(actual, self.quantile) if self.kind == "linear" else actual.mean())

    @property
    def best_constant_name(self) -> str:
        if self.kind != "linear":
            return "mean"
        return f"{self.quantile:.2g} quantile" if self.is_asymmetric else "median"

    def words(self, unit: str) -> str:
        if self.kind != "linear":
            return (
                f"Large errors cost much more than small ones, so the score is the **{self.name}**."
            )
        if self.name == "MAE":
            return f"Every {unit} of error costs the same, so the score is the **MAE**."
        return (
            f"For each {unit} of error, a prediction that is too low costs {self.too_low:g}, and one "
            f"that is too high costs {self.too_high:g}. The score is the **mean cost** for one row."
        )
