"""What the saved attempts say of each idea of the course: untried, shaky or secure."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from course_utils import bank
from course_utils.bank import Section
from course_utils.bank.shared_mistakes import is_typing_slip
from course_utils.marking.exercise import Exercise
from course_utils.marking.lesson import Question
from course_utils.practice.record import Attempt
from course_utils.student.result import in_words


class Grip(StrEnum):
    UNTRIED = "untried"
    SHAKY = "shaky"
    SECURE = "secure"


@dataclass(frozen=True)
class Standing:
    """Of one exercise or question."""

    item: Exercise | Question
    attempts: Sequence[Attempt]
    grip: Grip
    # What makes it shaky.
    reason: str = ""


@dataclass
class Idea:
    section: Section
    exercises: list[Standing] = field(default_factory=list)
    questions: list[Standing] = field(default_factory=list)
    # Unsolved exercises on other ideas, whose last answer went wrong on this one.
    tripped_over: list[Standing] = field(default_factory=list)

    @property
    def weak(self) -> list[Standing]:
        own = [*self.exercises, *self.questions]
        return [standing for standing in own if standing.grip is Grip.SHAKY] + self.tripped_over

    @property
    def grip(self) -> Grip:
        if self.weak:
            return Grip.SHAKY
        # A click proves less than an exercise, so it is enough only where there is no exercise.
        proof = self.exercises if self.to_solve else [*self.exercises, *self.questions]
        return Grip.SECURE if any(s.grip is Grip.SECURE for s in proof) else Grip.UNTRIED

    @property
    def to_solve(self) -> list[Standing]:
        return [s for s in self.exercises if not getattr(s.item, "optional", False)]


def ideas(attempts: Sequence[Attempt]) -> list[Idea]:
    """In the order of the lessons."""
    history = defaultdict(list)
    for attempt in attempts:
        history[attempt.kind, attempt.id].append(attempt)
    found: dict[Section, Idea] = {}

    def idea(section: Section) -> Idea:
        return found.setdefault(section, Idea(section))

    for lesson in bank.lessons():
        for exercise in lesson.exercises:
            standing = _of_exercise(exercise, history["exercise", exercise.id])
            own = Section(lesson, exercise.section)
            idea(own).exercises.append(standing)
            mistake = standing.attempts[-1].mistake if standing.grip is Grip.SHAKY else None
            if (taught := bank.section_of(exercise, mistake)) and taught != own:
                idea(taught).tripped_over.append(standing)
        for question in lesson.questions:
            if not question.guess:
                standing = _of_question(question, history["question", question.id])
                idea(Section(lesson, question.section)).questions.append(standing)
    return sorted(found.values(), key=lambda idea: idea.section.lesson.number)


def _of_exercise(exercise: Exercise, attempts: Sequence[Attempt]) -> Standing:
    grip = Grip.UNTRIED
    reason = ""
    helped = set()
    for attempt in attempts:
        # Another seed is no new task where there are no numbers: only a twist is.
        is_new = exercise.generate or attempt.sitting.startswith("twist")
        sitting = attempt.sitting if is_new else ""
        if attempt.status == "solution":
            if grip is not Grip.SECURE or attempt.sitting.startswith("twist"):
                helped.add(sitting)
                grip = Grip.SHAKY
                reason = "you looked at the solution"
        elif attempt.status != "correct":
            grip = Grip.SHAKY
            reason = _why_unsolved(exercise, attempt)
        elif sitting in helped:
            grip = Grip.SHAKY
            reason = "solved after seeing the solution"
        else:
            grip = Grip.SECURE
            reason = ""
    return Standing(exercise, attempts, grip, reason)


def _why_unsolved(exercise: Exercise, attempt: Attempt) -> str:
    if exercise.by_hand:
        return "its rubric is not all ticked"
    if attempt.status == "borrowed":
        return "a library did the work"
    if attempt.mistake and not is_typing_slip(attempt.mistake):
        return f"last mistake: {in_words(attempt.mistake)}"
    return "not solved yet"


def _of_question(question: Question, attempts: Sequence[Attempt]) -> Standing:
    if not attempts:
        return Standing(question, attempts, Grip.UNTRIED)
    # Each option explains itself, so only the first click of a showing tells anything.
    firsts = {attempt.sitting: attempt for attempt in reversed(attempts)}
    if max(firsts.values(), key=lambda attempt: attempt.at).status == "correct":
        return Standing(question, attempts, Grip.SECURE)
    return Standing(question, attempts, Grip.SHAKY, "missed at the first click")
