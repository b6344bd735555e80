"""R² within one segment, where the baseline is that segment's own mean."""

from course_utils.bank.families import after
from course_utils.bank.lesson_05.ratios import NOT_SQUARED, RATIO_INVERTED, RATIO_ONLY
from course_utils.bank.shared_mistakes import shared
from course_utils.marking.kinds import Case, Draw, Function, Mistake, Twist, twists

_LIMITS = range(4, 14)
_SHEET_LIMIT = 6
_GROUP = f"limit = {_SHEET_LIMIT}\nin_group = age <= limit"
_SUMS = """\
actual = y_true[in_group]
predicted = y_pred[in_group]
ss_res = np.sum((actual - predicted) ** 2)
ss_tot = np.sum((actual - actual.mean()) ** 2)"""


def _trees(draw: Draw, ages: list[int]) -> Case:
    # No two harvests are equal, so R² is defined for every group.
    harvests = [5 * age + draw.integer(10, 14) for age in ages]
    return harvests, draw.near(harvests, 1, 6), ages


def _orchards(draw: Draw) -> list[Case]:
    """Each has two trees on either side of every limit, and some have a tree exactly on it."""
    small = [[1, 3, limit, limit + 1, 15, 17] for limit in _LIMITS]
    return [_trees(draw, draw.shuffled(ages)) for ages in (*small, list(range(1, 19)))]


def _group(words: str, comparison: str, limit: int) -> Twist:
    return Twist(
        f"The group is the trees that are {limit} years old or {words}.",
        values={"limit": str(limit), "in_group": f"age {comparison} limit"},
    )


AGE_GROUP_SCORE = Function(
    "age_group_score",
    title="R² for one age group",
    section="The same errors in another orchard",
    explorer="r2_areas",
    level=2,
    points=3,
    prompt="""
        A grower wants to know how well a model works for one age group of trees. Write a function
        that returns R² for that group alone, as if the other trees did not exist.

        `y_true`, `y_pred` and `age` are NumPy arrays with one value for each tree. `age` is in whole
        years. You may assume that the group contains at least two different harvests. To select
        rows, use a Boolean mask: for example, `y_true[age == 2]` keeps the two-year-old trees.
    """,
    sheet_task=f"The group is the trees that are {_SHEET_LIMIT} years old or younger.",
    parameters="y_true, y_pred, age",
    example=([10, 20, 30, 60, 80], [14, 18, 32, 55, 83], [2, 4, 6, 14, 16]),
    cases=_orchards,
    solution=f"{_GROUP}\n{_SUMS}\n1 - ss_res / ss_tot",
    mistakes=[
        *after(
            f"{_GROUP}\n{_SUMS}",
            [
                Mistake(
                    "baseline_from_all_rows",
                    "1 - ss_res / np.sum((actual - y_true.mean()) ** 2)",
                    "Your baseline predicts the mean of all the trees. R² takes its mean from the "
                    "rows that it scores.",
                    near=False,
                    is_reading=True,
                ),
                Mistake(
                    "baseline_from_all_rows",
                    "1 - ss_res / np.sum((y_true - y_true.mean()) ** 2)",
                    "Your SS_res uses the group, but your SS_tot uses all the trees. Both sums "
                    "must use the same rows.",
                    near=False,
                    is_reading=True,
                ),
                Mistake(
                    "baseline_from_all_rows",
                    "1 - ss_res / len(actual) / y_true.var()",
                    "You divide the group's MSE by the variance of all the trees. Use the group's own "
                    "variance.",
                    near=False,
                    is_reading=True,
                ),
                shared(
                    "segment_ignored",
                    "1 - np.mean((y_true - y_pred) ** 2) / y_true.var()",
                    "This is R² for all the trees. Use `age` to select the group first.",
                ),
                Mistake("missing_one_minus", "ss_res / ss_tot", RATIO_ONLY),
                Mistake("ratio_inverted", "1 - ss_tot / ss_res", RATIO_INVERTED),
                Mistake("rmse_ratio", "1 - np.sqrt(ss_res / ss_tot)", NOT_SQUARED, near=False),
            ],
        ),
        Mistake(
            "comparison_reversed",
            f"{_GROUP}\nin_group ^= True\n{_SUMS}\n1 - ss_res / ss_tot",
            "This is R² for the trees outside the group. Check the direction of your comparison.",
        ),
        Mistake(
            "boundary_left_out",
            f"{_GROUP}\nin_group &= age != limit\n{_SUMS}\n1 - ss_res / ss_tot",
            "You left out the trees whose age is exactly on the limit. They belong to the group.",
            is_reading=True,
        ),
    ],
    twists=[
        twists.one_of(
            *(_group("younger", "<=", limit) for limit in _LIMITS if limit != _SHEET_LIMIT),
            *(_group("older", ">=", limit) for limit in _LIMITS if limit != _SHEET_LIMIT),
        )
    ],
    hints=[
        "Make a mask from `age`. Use it to select the group from both `y_true` and `y_pred`.",
        "Calculate both sums of squares from the selected rows. The mean also comes from those rows.",
    ],
    explanation="Trees of a similar age have similar harvests, so the group's own mean is a strong "
    "baseline. R² within a group is often lower than R² overall, even when the errors are no larger.",
)
