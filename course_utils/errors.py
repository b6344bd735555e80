"""The error that the command line prints without a traceback."""

from collections.abc import Iterator
from contextlib import contextmanager


class CourseError(ValueError):
    """Something the user can put right. The message names the cause and the remedy."""

    def _render_traceback_(self) -> list[str]:
        # IPython's hook: a notebook shows the message alone too.
        return [str(self)]


@contextmanager
def about(source: object) -> Iterator[None]:
    """Name the file in an error, where the user gave several."""
    try:
        yield
    except CourseError as error:
        raise CourseError(f"{source}: {error}") from None
