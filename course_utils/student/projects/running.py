"""Call a learner's function so that a second call makes the same random choices."""

import contextlib
import io
import random
import warnings
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from .. import error_advice
from ..observe import Call, Observation


class LearnersError(Exception):
    """The learner's function raised an exception, which `seen` describes."""

    def __init__(self, raised: BaseException) -> None:
        # scikit-learn quotes the traceback of a failed fit, whose last line holds the cause.
        text = str(raised).strip()
        detail = text.splitlines()[-1] if "Traceback" in text else text
        self.seen = Observation(calls=(Call(error=type(raised).__name__, detail=detail[:300]),))


def repeatably(function: Callable[..., Any], *arguments: Any) -> Any:
    from joblib import parallel_config

    with (
        # Another process would keep the recording model's notes to itself.
        parallel_config(backend="sequential"),
        _fixed_randomness(),
        contextlib.redirect_stdout(io.StringIO()),
        warnings.catch_warnings(action="ignore"),
        np.errstate(all="ignore"),
    ):
        try:
            return function(*arguments)
        except (Exception, SystemExit) as raised:
            raise LearnersError(raised) from None


def describe_error(call: Call) -> str:
    detail = " ".join(call.detail.replace("`", "'").split())
    advice = error_advice.for_error(call.error, call.detail)
    return (
        f"Your function raised `{call.error}: {detail}`. {advice.message if advice else ''}".strip()
    )


@contextlib.contextmanager
def _fixed_randomness() -> Iterator[None]:
    """Code that names no seed gets one. The notebook's own generators are put back afterwards."""
    python_state = random.getstate()
    numpy_state = np.random.get_state()  # noqa: NPY002 - scikit-learn uses the global generator
    default_rng = np.random.default_rng
    seeds = default_rng(0)

    def seeded(seed: Any = None) -> np.random.Generator:
        return default_rng(seeds.integers(2**31) if seed is None else seed)

    random.seed(0)
    np.random.seed(0)  # noqa: NPY002
    np.random.default_rng = seeded
    try:
        yield
    finally:
        np.random.default_rng = default_rng
        np.random.set_state(numpy_state)  # noqa: NPY002
        random.setstate(python_state)
