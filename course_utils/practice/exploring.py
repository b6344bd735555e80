"""An explorer whose ticks are kept in the learner's progress."""

from collections.abc import Callable

from course_utils.charts.live import Live
from course_utils.charts.scene import Explorer
from course_utils.practice.record import Attempt, Log


def remembering(name: str, explorer: Explorer, log: Callable[[], Log]) -> Live:
    def note(task: int) -> None:
        log().add_once(Attempt("task", name, "correct", sitting=str(task)))

    ticked = {attempt.sitting for attempt in log().of("task", name)}
    done = [task for task in range(len(explorer.tasks)) if str(task) in ticked]
    return Live(explorer, done, note)
