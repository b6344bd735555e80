"""The k-th smallest of a conformal method, and the ways in which it is chosen wrongly."""

from course_utils.bank.shared_mistakes import shared
from course_utils.marking.kinds import Mistake

_CHECK_THE_POSITION = (
    "Work out k: level × (n + 1), rounded up. Then count to the k-th of the sorted values, "
    "with the smallest as number 1. An index or `np.quantile` may take "
    "a different position."
)


def rank(values: str) -> str:
    return f"k = int(np.ceil(level * (len({values}) + 1)))"


def kth_smallest(values: str) -> str:
    return f"{rank(values)}\nnp.sort({values})[k - 1]"


def wrong_ranks(start: str, values: str) -> list[Mistake]:
    """Mistakes that follow `start`, the statements that make the array named `values`."""
    ranked = f"{start}\n{rank(values)}"
    return [
        # Several methods land one position away, so these two messages blame none of them.
        Mistake(
            "rank_too_low",
            f"{ranked}\nnp.sort({values})[k - 2]",
            f"Your margin is one position too low in the sorted values. {_CHECK_THE_POSITION}",
        ),
        Mistake(
            "rank_too_high",
            f"{ranked}\nnp.sort({values})[min(k, len({values}) - 1)]",
            f"Your margin is one position too high in the sorted values. {_CHECK_THE_POSITION}",
        ),
        Mistake(
            "plain_quantile",
            f"{start}\nnp.quantile({values}, level)",
            "Your margin is the ordinary quantile of these n rows. A conformal margin allows for the "
            "new row as well. Which position in the sorted values does it take?",
            near=False,
        ),
        Mistake(
            "sorted_downwards",
            f"{ranked}\nnp.sort({values})[-k]",
            "Your margin is the k-th largest value. How many of the rows would that margin cover?",
        ),
        Mistake(
            "worst_row",
            f"{start}\nnp.max({values})",
            "Your margin is the largest value, so it covers every calibration row. That is more than "
            "the level needs. Work out k first.",
            near=False,
        ),
        shared("not_sorted", f"{ranked}\n{values}[k - 1]", near=False),
    ]
