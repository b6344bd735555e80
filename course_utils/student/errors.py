"""The error that is shown without a traceback."""


class CourseError(ValueError):
    """Something the user can put right. The message names the cause and the remedy."""

    def _render_traceback_(self) -> list[str]:
        # IPython's hook: a notebook shows the message alone too.
        return [str(self)]
