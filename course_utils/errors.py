"""The error that the command line prints without a traceback."""

from collections.abc import Iterator
from contextlib import contextmanager

from course_utils.student.errors import CourseError

__all__ = ["CourseError", "about"]


@contextmanager
def about(source: object) -> Iterator[None]:
    """Name the file in an error, where the user gave several."""
    try:
        yield
    except CourseError as error:
        raise CourseError(f"{source}: {error}") from None
