"""Twists that suit many exercises. Each takes the names of givens, or of a function's parameters.

Those that take `*columns` need every name that holds one value a row, so that rows stay paired.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from course_utils.marking.draw import Draw
from course_utils.marking.twist import Twist, TwistMaker
from course_utils.student.givens import Givens

_PLACES = ("first", "second", "third", "fourth", "fifth", "sixth")
_COUNTS = {1: "record", 2: "two records", 3: "three records"}


def one_of(*twists: Twist) -> TwistMaker:
    """Twists written for one exercise alone. In the course, every third is kept for practice."""
    marked = [replace(twist, for_practice=place % 3 == 0) for place, twist in enumerate(twists)]
    return lambda draw, _: draw.choice(marked)


def varying(words: str, **options: Sequence[object]) -> TwistMaker:
    """A twist for each place in the lists, which sets those names. `words` gives them as {name}."""
    rows = (dict(zip(options, row, strict=True)) for row in zip(*options.values(), strict=True))
    return one_of(
        *(
            Twist(words.format(**row), values={name: repr(value) for name, value in row.items()})
            for row in rows
        )
    )


def entered_twice(*columns: str) -> TwistMaker:
    def make(draw: Draw, givens: Givens) -> Twist:
        row = _some_row(draw, givens[columns[0]])
        return Twist(
            f"The {_PLACES[row]} record in {_listed(columns)} was entered twice, one copy straight "
            "after the other. Count it once.",
            _each(columns, f"np.insert({{0}}, {row}, {{0}}[{row}], axis=0)"),
            _each(columns, f"np.delete({{0}}, {row}, axis=0)"),
        )

    return make


def trial_rows(*columns: str) -> TwistMaker:
    def make(draw: Draw, _: Givens) -> Twist:
        count = draw.integer(1, 3)
        end = draw.choice(("first", "last"))
        joined = "{extra}, {name}" if end == "first" else "{name}, {extra}"
        return Twist(
            f"The {end} {_COUNTS[count]} in {_listed(columns)} came from a trial run. "
            f"Leave {'it' if count == 1 else 'them'} out.",
            "\n".join(
                f"{name} = np.concatenate([{joined.format(name=name, extra=extra)}])"
                for shift, name in enumerate(columns, 1)
                # Each column lends other rows, so that the extra records are misses of their own.
                for extra in [f"np.roll({name}, {shift}, axis=0)[:{count}]"]
            ),
            _each(columns, f"{{0}}[{count}:]" if end == "first" else f"{{0}}[:-{count}]"),
        )

    return make


def missing_code(column: str, *others: str) -> TwistMaker:
    def make(draw: Draw, givens: Givens) -> Twist | None:
        code = draw.choice((-99, -999, -9999, 999, 9999))
        row = _some_row(draw, givens[column])
        if code in givens[column]:
            return None
        return Twist(
            f"A value of `{code}` in `{column}` means that it was not recorded. "
            "Leave out any such record.",
            f"{column} = np.insert({column}, {row}, {code})\n"
            + _each(others, f"np.insert({{0}}, {row}, {{0}}[-1], axis=0)"),
            f"recorded = {column} != {code}\n" + _each((column, *others), "{0}[recorded]"),
        )

    return make


def slipped_point(column: str) -> TwistMaker:
    def make(draw: Draw, givens: Givens) -> Twist:
        row = _some_row(draw, givens[column])
        times, factor = draw.choice(_SLIPS)
        scale = f"np.where(np.arange(len({column})) == {row}, {factor}, 1)"
        return Twist(
            f"The {_PLACES[row]} value in `{column}` was typed {times} times too large. "
            "Correct it first.",
            f"{column} = np.round({column} * {scale}, 6)",
            f"{column} = {column} / {scale}",
        )

    return make


_SLIPS = (("ten", 10), ("a hundred", 100))


def listed_backwards(column: str, other: str) -> TwistMaker:
    flip = f"{column} = {column}[::-1]"
    words = f"`{column}` lists the records in the opposite order to `{other}`. Line them up first."
    return one_of(Twist(words, flip, flip))


def other_units(columns: Sequence[str], unit: str, others: Mapping[str, float]) -> TwistMaker:
    """`others` says how many of each other unit make one `unit`, such as {"grams": 1000}."""

    def make(draw: Draw, _: Givens) -> Twist:
        name, factor = draw.choice(list(others.items()))
        words = (
            f"{_listed(columns)} {'is' if len(columns) == 1 else 'are'} given in {name}. "
            f"Convert to {unit} first, by dividing by {_shown(factor)}."
        )
        return _scaled(columns, words, factor)

    return make


def scaled(columns: Sequence[str], words: str, factors: Sequence[float]) -> TwistMaker:
    """The values arrive multiplied by a factor, which `words` gives as {0}."""
    return one_of(*(_scaled(columns, words.format(_shown(factor)), factor) for factor in factors))


def shifted(columns: Sequence[str], words: str, amounts: Sequence[float]) -> TwistMaker:
    """The values arrive with an amount added, whose size `words` gives as {0}."""
    return one_of(
        *(
            Twist(
                words.format(_shown(abs(amount))),
                _each(columns, f"np.round({{0}} + {amount}, 6)"),
                _each(columns, f"{{0}} {'-' if amount > 0 else '+'} {abs(amount)}"),
            )
            for amount in amounts
        )
    )


def only_above(column: str, *others: str, thresholds: Sequence[float]) -> TwistMaker:
    """Choose rows by a prediction or a feature: lesson 09 warns against the actual value."""
    return one_of(
        *(
            Twist(
                f"Only records whose `{column}` is above {_shown(threshold)} count. "
                "Leave out the rest.",
                prepare=f"counts = {column} > {threshold}\n"
                + _each((column, *others), "{0}[counts]"),
            )
            for threshold in thresholds
        )
    )


def free_within(actual: str, predicted: str, tolerances: Sequence[float]) -> TwistMaker:
    return one_of(
        *(
            Twist(
                f"A miss of {_shown(tolerance)} or less, either way, is free: count that "
                "prediction as exactly right. Larger misses count in full.",
                prepare=f"free = np.abs({actual} - {predicted}) <= {tolerance}\n"
                f"{predicted} = np.where(free, {actual}, {predicted})",
            )
            for tolerance in tolerances
        )
    )


def capped(column: str, caps: Sequence[float]) -> TwistMaker:
    return one_of(
        *(
            Twist(
                f"Any value in `{column}` above {_shown(cap)} is cut to {_shown(cap)} before it "
                "is used. Make that cut first.",
                prepare=f"{column} = np.minimum({column}, {cap})",
            )
            for cap in caps
        )
    )


def _scaled(columns: Sequence[str], words: str, factor: float) -> Twist:
    return Twist(
        words,
        _each(columns, f"np.round({{0}} * {factor}, 8)"),
        _each(columns, f"{{0}} / {factor}"),
    )


def _some_row(draw: Draw, column: Sequence[object]) -> int:
    return draw.integer(0, min(len(column), len(_PLACES)) - 1)


def _each(columns: Sequence[str], change: str) -> str:
    return "\n".join(f"{name} = {change.format(name)}" for name in columns)


def _listed(columns: Sequence[str]) -> str:
    *most, last = (f"`{name}`" for name in columns)
    return f"{', '.join(most)} and {last}" if most else last


def _shown(value: float) -> str:
    return f"{value:,g}".replace("-", "−")
