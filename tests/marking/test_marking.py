"""Slips that are recognised for every exercise, and right answers however they are written."""

import contextlib
import json
import math
import statistics
from decimal import Decimal
from fractions import Fraction
from functools import partial
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
import sympy as sp
from hypothesis import given
from hypothesis import strategies as st
from scipy import special

from course_utils import bank, metrics
from course_utils.marking.exercise import Variant
from course_utils.marking.kinds import Expression, Function, Number, Twist
from course_utils.student import error_advice
from course_utils.student.compare import EXACT
from course_utils.student.observe import plain

TEXT = {"title": "", "prompt": "", "explanation": ""}
# No known mistakes are listed, so whatever is named is named by the general rules.
FUNCTION = Function("f", solution="np.mean(np.abs(y_true - y_pred) / np.abs(y_true))", **TEXT)
NUMBER = Number("x", generate=lambda _: {"y": [1, 4, 6]}, solution="y.mean()", **TEXT)
SLOPE = Expression(
    "s",
    symbols='e = sp.Symbol("e", real=True)',
    solution="sp.Abs(e) * (e + 1)",
    points_to_try=lambda draw: [{"e": e} for e in draw.uniforms(9, -5, 5)],
    **TEXT,
)


def right(y, p):
    return np.mean(np.abs((y - p) / y))


def in_place(y, p):
    p -= y
    return np.mean(np.abs(p / y))


def no_return(y, p):
    right(y, p)


@pytest.mark.parametrize(
    ("answer", "mistake"),
    [
        (lambda y, p: -right(y, p), "wrong_sign"),
        (lambda y, p: 100 * right(y, p), "percent_for_fraction"),
        (lambda y, p: 3.7 * right(y, p), "constant_factor"),
        (lambda y, p: right(y, p) + 4, "constant_offset"),
        (lambda y, p: 1 - right(y, p), "one_minus"),
        (lambda y, p: right(y, p) ** 2, "missing_root"),
        (lambda y, p: right(y, p) * len(y), "sum_for_mean"),
        (lambda y, p: right(y, p) * len(y) / (len(y) - 1), "n_minus_one"),
        (lambda y, p: round(right(y, p), 1), "rounded"),
        (lambda y, p: right(p, y), "swapped_arguments"),
        (lambda y, p: np.abs((y - p) / y), "array_for_number"),
        (lambda y, p: np.mean(np.abs(y - p) / y), "positive_values_only"),
        (lambda y, p: np.sum(np.abs((y - p) / y)) / 3, "one_length_only"),
        (lambda y, p: right(y, p) if list(y) == [3, 5, 10] else y[0], "only_the_example"),
        (lambda y, p: 0.5, "constant_answer"),
        (lambda y, p: print(right(y, p)), "prints_instead_of_returning"),
        (lambda y, p: str(right(y, p)), "not_a_number"),
        (lambda y, p: (y - p) ^ 2, "caret_for_power"),
        (lambda y, p: math.fabs(y - p), "scalar_function"),
        (lambda y, p: 1 if y > p else 0, "if_on_array"),
        (lambda y: 0, "wrong_parameters"),
        (in_place, "changes_inputs"),
        (no_return, "returns_nothing"),
        (0.25, "not_a_function"),
    ],
)
def test_general_slips_in_a_function(answer, mistake):
    for seed in range(10):
        result = FUNCTION.check(answer, seed)
        assert (result.status, result.mistake) == ("wrong", mistake)


@pytest.mark.parametrize(
    "answer",
    [
        lambda y, p: statistics.fmean(abs(1 - b / a) for a, b in zip(y, p, strict=True)),
        lambda y, p: (
            sum(abs(1 - Fraction(b) / Fraction(a)) for a, b in zip(y, p, strict=True)) / len(y)
        ),
        lambda y, p: Decimal(right(y, p)),
        lambda y, p: np.float32(right(y, p)),
        lambda y, p: np.array([right(y, p)]),
        lambda y, p: sp.Float(right(y, p)),
        lambda y, p: (pd.Series(p) / y - 1).abs().mean(),
        lambda y, p: print("working") or right(y, p),
        partial(lambda y, p, guard: np.mean(np.abs(y - p) / (np.abs(y) + guard)), guard=1e-9),
    ],
)
def test_unusual_but_right_functions_pass(answer):
    result = FUNCTION.check(answer, 1)
    assert (result.status, result.borrowed) == ("correct", False)


def test_an_unknown_mistake_gets_the_smallest_failing_input():
    result = FUNCTION.check(lambda y, p: y.max() + p.min(), 1)
    assert result.mistake is None
    assert (
        "`f(np.array([3, 5, 10], float), np.array([4, 5, 6], float))` returned `14`"
        in result.message
    )


def test_a_library_metric_is_right_but_borrowed():
    result = bank.exercise("mae").check(lambda y, p: metrics.mae(y, p), 1)
    assert (result.status, result.borrowed) == ("correct", True)
    assert (
        not bank.exercise("mae").check(lambda y, p: abs(metrics.residuals(y, p)).mean(), 1).borrowed
    )


@pytest.mark.parametrize(
    "answer",
    [11 / 3, 3.67, 3.66, "3.67", [3.67], np.float32(3.667), Fraction(11, 3), sp.Rational(11, 3)],
)
def test_a_right_number_in_any_form(answer):
    assert NUMBER.check(answer, 1).status == "correct"


@pytest.mark.parametrize(
    ("answer", "mistake"),
    [
        (3.7, "rounded"),
        (3.68, None),
        (11, "sum_for_mean"),
        (5.5, "n_minus_one"),
        ((3, 67), "comma_in_number"),
        ([1.5, 4, 6], "array_for_number"),
        (math.nan, "not_finite"),
        (np.mean, "not_a_number"),
    ],
)
def test_a_wrong_number(answer, mistake):
    result = NUMBER.check(answer, 1)
    assert (result.status, result.mistake) == ("wrong", mistake)


def test_one_wrong_entry_in_a_list_is_pointed_out():
    exercise = Number("x", generate=lambda _: {"y": [1, 4, 6]}, solution="y / 2", **TEXT)
    assert "number 2 of your 3" in exercise.check([0.5, 2.4, 3], 1).message


def test_a_typed_in_length_is_not_mistaken_for_two_slips():
    assert (
        bank.exercise("bias").check(lambda y, p: (y - p).sum() / 5, 1).mistake == "one_length_only"
    )


def test_expressions_are_judged_by_value():
    e, other = sp.symbols("e other")
    by_cases = sp.Piecewise((e**2 + e, e > 0), (-e - e**2, True))
    for form in (
        by_cases,
        sp.sqrt(e**2) * (1 + e),
        [sp.Max(e, -e) * (e + 1)],
        sp.Eq(other, by_cases),
    ):
        assert SLOPE.check(form, 1).status == "correct"
    assert SLOPE.check(e * (e + 1), 1).status == "wrong"
    assert SLOPE.check(by_cases / 2, 1).mistake == "halved"
    assert SLOPE.check(by_cases + other, 1).mistake == "leftover_symbol"
    assert SLOPE.check("e + 1", 1).mistake == "not_an_expression"


def test_an_empty_function_is_not_attempted():
    def empty(y, p):
        return ...

    assert FUNCTION.check(empty, 1).status == "not_attempted"


ANYTHING = st.recursive(
    st.one_of(
        st.none(),
        st.booleans(),
        st.integers(),
        st.floats(),
        st.text(),
        st.complex_numbers(),
        st.binary(),
    ),
    lambda inner: st.lists(inner, max_size=6) | st.dictionaries(st.text(), inner, max_size=2),
)
ONE_OF_EACH_KIND = list({type(item): item for item in bank.exercises().values()}.values())


@pytest.mark.parametrize("exercise", ONE_OF_EACH_KIND, ids=lambda item: item.kind)
@given(value=ANYTHING)
def test_no_answer_breaks_the_judge(exercise, value):
    json.dumps(plain(value))
    for answer in (value, lambda *_: value):
        with contextlib.redirect_stdout(None):
            assert exercise.check(answer, 1).message


def test_rounding_to_two_places_or_more_is_cosmetic():
    for digits in (2, 4):
        result = bank.exercise("mae").check(lambda y, p, d=digits: round(abs(y - p).mean(), d), 1)
        assert result.status == "correct"


def test_a_threshold_is_tried_exactly_on_its_boundary():
    texts = {"title": "", "prompt": "", "explanation": ""}
    exercise = Function("within", solution="np.mean(np.abs(y_true - y_pred) <= 5)", **texts)
    for seed in range(100):
        assert exercise.check(lambda y, p: np.mean(np.abs(y - p) < 5), seed).status == "wrong"


def test_a_long_list_is_compared_to_its_end():
    exercise = Number("many", title="", prompt="", explanation="", solution="np.arange(5000)")
    assert exercise.check(list(range(5000)), 1).status == "correct"
    assert exercise.check([*range(4999), 0], 1).status == "wrong"
    assert exercise.check(list(range(1000)), 1).mistake == "wrong_length"


def test_endless_printing_and_input_are_stopped_at_once():
    def prints(y, p):
        while True:
            with contextlib.suppress(Exception):
                print("x" * 1000)

    assert bank.exercise("mae").check(prints, 1).mistake == "endless_output"
    assert bank.exercise("mae").check(lambda y, p: input(), 1).mistake == "asks_for_input"


def test_an_option_may_be_given_by_its_own_words():
    for exercise in bank.exercises().values():
        for option in getattr(exercise, "options", ()):
            assert exercise.probe(1).chosen(option.text) == option.key
    suppliers, ways = (bank.exercise(name).probe(1) for name in ("cheapest_supplier", "which_way"))
    assert [suppliers.chosen(text) for text in ("Supplier A", "not A")] == ["A", None]
    assert [ways.chosen(text) for text in ("too low", "not low")] == ["low", None]


def test_sums_from_zero_and_what_solve_returns_are_understood():
    c, i, n = sp.symbols("c i n")
    y, w = sp.IndexedBase("y"), sp.IndexedBase("w")
    from_zero = sp.Sum(w[i] * y[i], (i, 0, n - 1)) / sp.Sum(w[i], (i, 0, n - 1))
    for answer in (from_zero, [from_zero], [{c: from_zero}], sp.FiniteSet(from_zero)):
        assert bank.exercise("weighted_constant").check(answer, 1).status == "correct"
    exercise = bank.exercise("mse_of_a_constant")
    root = sp.solve(c - exercise.value_of(exercise.solution, exercise.givens(1)), c)
    assert exercise.check(root, 1).status == "correct"
    assert "`**`" in bank.exercise("ramp_constant").check(c ^ n, 1).message


@pytest.mark.parametrize(("code", "advice"), [("np.sqrt(a)", "sp.sqrt"), ("(a + 1) ^ 2", "**")])
def test_numpys_ways_on_a_symbol_get_a_helpful_word(code, advice, capsys):
    with pytest.raises(TypeError) as raised:
        eval(code, {"np": np, "a": sp.Symbol("a")})
    error_advice._advise(SimpleNamespace(error_in_exec=raised.value))
    assert advice in capsys.readouterr().out


def test_scipys_huber_is_borrowed_unless_it_only_checks():
    exercise = bank.exercise("huber")

    def own(y, p, delta):
        size = np.abs(y - p)
        loss = np.where(size <= delta, size**2 / 2, delta * (size - delta / 2)).mean()
        assert np.isclose(loss, special.huber(delta, y - p).mean())
        return loss

    assert exercise.check(lambda y, p, delta: special.huber(delta, y - p).mean(), 1).borrowed
    assert exercise.check(own, 1) == exercise.correct()


@given(st.floats(), st.floats(), st.floats(-1e-5, 1e-5))
def test_one_number_is_compared_as_a_list_of_them_is(got, expected, nudge):
    for mine in (got, expected * (1 + nudge)):
        with np.errstate(all="ignore"):
            alone = EXACT.same(np.array(mine), np.array(expected))
            assert alone == EXACT.same(np.full(2, mine), np.full(2, expected))


def test_a_repair_that_only_moves_a_line_is_an_answer():
    loop = "total = 0\nfor e in y_true - y_pred:\n    total += abs(e)\n{}return total / len(y_true)"
    exercise = Function("f", broken=loop.format("    "), solution=loop.format(""), **TEXT)
    assert exercise.check_code(exercise.cell_code(exercise.solution), 1).status == "correct"
    assert exercise.check_code(exercise.cell_code(None), 1).status == "not_attempted"


def test_a_series_is_read_by_its_labels():
    table = pd.DataFrame({"city": ["b", "a", "c"], "rent": [1.0, 2, 3]})
    by_city = "table.groupby('city').rent.mean()"
    number = Number("x", generate=lambda _: {"table": table}, solution=by_city, **TEXT)
    cases = {"parameters": "table", "example": (table,), "cases": lambda _: [(table,)]}
    function = Function("f", solution=by_city, **cases, **TEXT)
    for answer, status in (
        (pd.Series([3, 2, 1], list("cab")), "correct"),
        (pd.Series([2, 1, 3]), "correct"),
        ([2, 1, 3], "correct"),
        (pd.Series([2, 1, 3], list("cba")), "wrong"),
        (pd.Series([2, 1, 3], list("xyz")), "wrong"),
    ):
        assert number.check(answer, 1).status == status
        assert function.check(lambda _, answer=answer: answer, 1).status == status


def test_a_mistake_is_named_only_if_it_gives_the_learners_number():
    numbers = {"y": [5, 5, 6, 6, 5.6]}
    exercise = Number("x", generate=lambda _: numbers, solution="y.mean()", decimals=0, **TEXT)
    assert exercise.check(4.6, 1).mistake == "n_plus_one"
    assert (exercise.check(4.2, 1).mistake, exercise.check(4.2, 1).near) == (None, False)


def test_a_small_whole_number_is_not_taken_for_a_slip_that_it_only_resembles():
    exercise = Number("x", generate=lambda _: {"y": 26}, solution="y", decimals=0, **TEXT)
    assert [exercise.check(typed, 1).mistake for typed in (5, 5.1)] == [None, "extra_root"]


@pytest.mark.parametrize(
    ("body", "mistake"),
    [
        ("np.mean([abs(y[i] - y_hat[i]) for i in range(len(y_true))])", "notebook_variable"),
        ("np.abs(y - y_hat).mean()", "notebook_variable"),
        ("(y_true - y_pred).abs().mean()", "pandas_method_on_array"),
        ("np.mean(-1 <= y_true - y_pred <= 1)", "if_on_array"),
    ],
)
def test_a_beginners_slip_in_a_function(body, mistake):
    names = {"np": np, "y": np.ones(4), "y_hat": np.zeros(4)}
    exec(f"def f(y_true, y_pred):\n    return {body}", names)
    assert FUNCTION.check(names["f"], 1).mistake == mistake


def test_a_caret_on_whole_numbers_and_one_part_right_of_two():
    numbers = {"y": [4, 9, 6]}
    squares = Number("x", generate=lambda _: numbers, solution="(y**2).mean()", **TEXT)
    assert squares.check((np.array(numbers["y"]) ^ 2).mean(), 1).mistake == "caret_for_power"
    pair = Function("f", solution="y_true.min(), y_pred.max()", **TEXT)
    assert "number 2 of your 2" in pair.check(lambda y, p: (y.min(), p.mean()), 1).message


def test_a_stored_twist_is_not_tried_on_inputs_of_which_its_words_are_untrue():
    scale = "np.where(np.arange(len(y_pred)) == 3, 10, 1)"
    twist = Twist(
        "The fourth is too large.", f"y_pred = y_pred * {scale}", f"y_pred = y_pred / {scale}"
    )

    def from_the_card(y, p):
        p = p.copy()
        p[3] /= 10
        return metrics.r2(y, p)

    for label in range(50):
        assert (
            bank.exercise("r2").check(from_the_card, Variant(str(label), {}, twist)).status
            == "correct"
        )
