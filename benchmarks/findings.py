"""How often the report names the casebook's planted faults, and how often it makes false claims."""

from collections import Counter

import numpy as np

from course_utils import report
from course_utils.bank.lesson_13.cases import example
from course_utils.bank.lesson_13.tables import BIKES, FLIGHTS, HOUSES

# The finding that names each fault.
FINDINGS = {
    "bias": "bias",
    "labels": "dominant_rows",
    "segment": "weak_segment",
    "log": "wrong_scale",
    "drift": "drift",
    "stretch": "miscalibrated",
    "misaligned": "misaligned_rows",
    "leak": "too_good",
}
ALARMS = {*FINDINGS.values(), "weak_range", "dependent_rows"}


def casebook(fault: str, seeds: range) -> float:
    """The share of tables in which the fault is named or, for "none", any alarm is raised."""
    sources = [source for source in (HOUSES, BIKES, FLIGHTS) if source.positive or fault != "log"]
    wanted = {FINDINGS[fault]} if fault in FINDINGS else ALARMS
    tables = (example(source, fault, seed) for source in sources for seed in seeds)
    reports = (report(table.y, table.y_hat, by=table.segment) for table in tables)
    return float(np.mean([any(f.kind in wanted for f in each.findings) for each in reports]))


def false_claims(runs: int, memory: float, shops: int, **options: str) -> Counter[str]:
    """For two equal, unbiased models over 60 days. Each has its own errors for each day and shop."""
    claims: Counter[str] = Counter()
    day, shop = np.divmod(np.arange(60 * shops), shops)
    for seed in range(runs):
        rng = np.random.default_rng(seed)
        table = {"y": rng.normal(100, 20, len(day)), "day": day, "shop": shop}
        for name in "ab":
            shocks = _autocorrelated(rng, 60, memory)[day] + rng.normal(size=len(day))
            of_shops = rng.normal(size=shops)[shop] if "shop" in options.values() else 0
            table[name] = table["y"] + 3 * (shocks + of_shops)
        result = report(table, "y", ["a", "b"], **options)  # type: ignore[arg-type]
        claims.update(
            finding.kind for finding in result.findings if finding.kind in ("bias", "drift")
        )
        claims["winner"] += bool(result.analysis.between("a", "b", "mae").better)
    return claims


def _autocorrelated(rng: np.random.Generator, days: int, memory: float) -> np.ndarray:
    values = [rng.normal()]
    for _ in range(days - 1):
        values.append(memory * values[-1] + rng.normal(0, np.sqrt(1 - memory**2)))
    return np.array(values)


def main() -> None:
    for fault in (*FINDINGS, "none"):
        print(f"{fault:12}{casebook(fault, range(1000, 1040)):.0%}")
    runs = 300
    for shops, options in ((8, {"time": "day"}), (40, {"time": "day", "cluster": "shop"})):
        for memory in (0, 0.7, 0.9):
            claims = false_claims(runs, memory, shops, **options)
            shares = ", ".join(
                f"{kind} {claims[kind] / runs:.1%}" for kind in ("winner", "bias", "drift")
            )
            print(f"{options}, correlation {memory} from day to day: {shares}")


if __name__ == "__main__":
    main()
