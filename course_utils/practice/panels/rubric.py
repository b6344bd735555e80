"""The rubric of an essay, which the learner ticks."""

from collections.abc import Sequence
from dataclasses import replace

from course_utils.practice.panels.base import Action, Panel, option
from course_utils.practice.record import Attempt, Log
from course_utils.student.cards import markdown_html


class RubricPanel(Panel):
    def __init__(self, essay: Attempt, lines: Sequence[str]) -> None:
        self._essay = essay
        self._lines = lines
        self.description = "\n".join(f"- {line}" for line in lines)

    def act(self, log: Log, action: Action) -> None:
        if action.do == "choose":
            ticks = self._ticks(log)
            ticks[int(action.value)] ^= True
            status = "correct" if all(ticks) else "wrong"
            log.add_if_changed(replace(self._essay, status=status, ticks=tuple(ticks)))

    def html(self, log: Log) -> str:
        lines = "".join(
            option(f"{'☑' if is_ticked else '☐'} {line}", place, is_chosen=is_ticked)
            for place, (line, is_ticked) in enumerate(
                zip(self._lines, self._ticks(log), strict=True)
            )
        )
        return f"<p><b>Tick what your answer does.</b> It is solved when every line is ticked.</p>{lines}"

    def still_html(self) -> str:
        return f"<b>A full answer</b>{markdown_html(self.description)}"

    def _ticks(self, log: Log) -> list[bool]:
        earlier = [a for a in log.of("exercise", self._essay.id) if a.answer == self._essay.answer]
        fitting = [a.ticks for a in earlier if len(a.ticks) == len(self._lines)]
        return list(fitting[-1]) if fitting else [False] * len(self._lines)
