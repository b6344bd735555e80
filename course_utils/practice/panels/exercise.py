"""An exercise that is answered in a panel: with a pencil anywhere, or in code in a notebook."""

from html import escape
from typing import Any

from course_utils.errors import CourseError
from course_utils.marking import formula
from course_utils.marking.choice import Choice
from course_utils.marking.exercise import Exercise, Seed
from course_utils.practice import attempting
from course_utils.practice.panels import pencil
from course_utils.practice.panels.base import Action, Panel, button, feedback, row
from course_utils.practice.record import Attempt, Log
from course_utils.student import error_advice
from course_utils.student.givens import as_arrays, visible


class ExercisePanel(Panel):
    def __init__(self, exercise: Exercise, seed: Seed) -> None:
        self._exercise = exercise
        self.description = f"The exercise “{exercise.title}”."
        self._hints = 0
        # None until the learner has done something here.
        self._typed: str | None
        self._use(seed)

    def act(self, log: Log, action: Action) -> None:
        exercise = self._exercise
        if action.do == "open":
            return
        if action.do == "choose" or not isinstance(exercise, Choice):
            self._typed = action.value if action.do == "choose" else action.text
        if action.do in ("check", "choose"):
            self._said = self._checked(log, self._typed or "")
        elif action.do == "hint":
            self._hints = min(self._hints + 1, len(exercise.hints))
            steps = "\n".join(f"{n}. {t}" for n, t in enumerate(exercise.hints[: self._hints], 1))
            self._said = feedback(f"Hint {self._hints} of {len(exercise.hints)}", steps, "help")
        elif action.do == "solution":
            attempting.note_solution(log, exercise, self._seed)
            self._said = feedback("Solution", self._solution_text(), "help")

    def html(self, log: Log) -> str:
        exercise = self._exercise
        attempts = log.of("exercise", exercise.id, str(self._seed))
        solved = [attempt for attempt in attempts if attempt.status == "correct"]
        typed = self._typed
        said = self._said
        if typed is None:
            typed = next((a.typed for a in (*solved, *attempts[::-1]) if a.typed), "")
            said = feedback("✓ Solved", exercise.correct().message, "good") if solved else ""
        entry = (
            pencil.input_html(exercise, self._seed, typed) if exercise.pencil else self._code(typed)
        )
        buttons = [] if isinstance(exercise, Choice) else [button("Check", "check", main=True)]
        buttons += [button("Hint", "hint"), button("Solution", "solution"), *self._more_buttons()]
        return pencil.task_html(exercise, self._seed) + entry + row(*buttons) + said

    def still_html(self) -> str:
        return pencil.task_html(self._exercise, self._seed)

    def _use(self, seed: Seed) -> None:
        self._seed = seed
        self._typed = None
        self._said = ""

    def _more_buttons(self) -> list[str]:
        return []

    def _solution_text(self) -> str:
        exercise = self._exercise
        parts = [exercise.right_text(self._seed), formula.tidy(exercise.explanation)]
        if exercise.kind == "number":
            code = exercise.answer_code(exercise.solution)
            parts.append(f"These are the steps, in Python:\n\n```\n{code}\n```")
        return "\n\n".join(parts)

    def _code(self, typed: str) -> str:
        symbols = formula.tidy(getattr(self._exercise, "symbols", ""))
        code = typed or f"{symbols}\n{self._exercise.starter_code()}".strip()
        return (
            f'<textarea data-box="{self._exercise.id}" aria-label="Your code" spellcheck="false" '
            f'rows="{max(5, code.count(chr(10)) + 2)}">{escape(code)}</textarea>'
            '<p class="mc-note"><code>np</code> is imported, and any numbers above are defined.</p>'
        )

    def _checked(self, log: Log, typed: str) -> str:
        if not typed.strip():
            return feedback("Not attempted", "Type your answer, and then press Check.", "plain")
        try:
            answer = self._value(typed)
        except CourseError as error:
            return feedback("Not checked", str(error), "plain")
        result = attempting.attempt(log, self._exercise, self._seed, answer, typed)
        heading, tone = attempting.LOOKS[result.status]
        message = (
            f"{result.message}\n\n{attempting.BORROWED}" if result.borrowed else result.message
        )
        if result.status == "not_attempted":
            message = "Change the code in the box, and then press Check."
        return feedback(heading, message, tone, result.picture)

    def _value(self, typed: str) -> Any:
        exercise = self._exercise
        if exercise.pencil:
            return pencil.value_of(exercise, self._seed, typed)
        try:
            # In names of its own, so that it changes nothing in the learner's notebook.
            return formula.run(typed, as_arrays(visible(exercise.givens(self._seed))))[exercise.id]
        except Exception as error:
            if error.args == (exercise.id,):
                raise CourseError(
                    f"Your code must give your answer the name `{exercise.id}`."
                ) from None
            name = type(error).__name__
            advice = error_advice.for_error(name, str(error))
            raise CourseError(
                f"Your code stopped with `{name}: {error}`.\n\n{advice.message if advice else ''}"
            ) from None


class SheetPanel(ExercisePanel):
    """On a web page. It begins with the numbers that the notebook's sheet begins with."""

    def __init__(self, exercise: Exercise) -> None:
        super().__init__(exercise, 1)

    def act(self, log: Log, action: Action) -> None:
        name = self._exercise.id
        own = (a for a in log.attempts if a.kind in ("exercise", "numbers") and a.id == name)
        used = [int(attempt.sitting) for attempt in own if attempt.sitting.isdecimal()]
        if action.do == "open":
            self._use(used[-1] if used else 1)
        elif action.do == "new":
            self._use(max(int(str(self._seed)), *used, 1) + 1)
            log.add_once(Attempt("numbers", name, "started", sitting=str(self._seed)))
        else:
            super().act(log, action)

    def _more_buttons(self) -> list[str]:
        return [button("New numbers", "new")] if self._exercise.generate else []
