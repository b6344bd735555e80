"""What every kind of exercise has in common. A kind overrides what it does differently."""

import contextlib
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import lru_cache
from typing import Any, ClassVar, Literal, Self

from course_utils.errors import CourseError
from course_utils.marking import formula
from course_utils.marking.draw import Draw
from course_utils.marking.twist import IGNORED, IGNORED_MESSAGE, Twist, TwistMaker
from course_utils.student.compare import written
from course_utils.student.givens import Givens, as_arrays, handed_out, to_plain, visible
from course_utils.student.observe import Observation, Probe, plain
from course_utils.student.result import NOT_ATTEMPTED, AnswerCheck, wrong

_MOST_DRAWS = 500
_DRAWS_A_TWIST = 40
# What a formula raises on numbers that it was not written for.
UNSUITABLE = (ArithmeticError, LookupError, TypeError, ValueError)


@dataclass(frozen=True)
class Variant:
    """One student's share of a question. It serves as a seed whose numbers are already drawn."""

    label: str
    givens: Givens = field(hash=False, repr=False)
    twist: Twist | None = None

    def __str__(self) -> str:
        return self.label


Seed = int | str | Variant
# Which twists a task may have. An instructor's own exercise has no practice, and so uses any.
Purpose = Literal["practice", "homework", "any"]


@dataclass(frozen=True)
class Mistake:
    """A wrong answer that learners really give, as a formula, and what to tell them."""

    name: str
    formula: str
    message: str
    # False where this misses the point of the exercise, and so earns no partial credit.
    near: bool = True
    # Another plausible reading of the question. A function's example must rule it out.
    is_reading: bool = False

    def result(self) -> AnswerCheck:
        return wrong(self.name, self.message, near=self.near, is_known=True)


@dataclass(frozen=True, kw_only=True)
class LeadUp:
    """The two steps before a hard exercise on a practice sheet."""

    # A similar problem and its method, as Markdown, and the code that solves it and prints the result.
    problem: str
    code: str
    # Another, in which `begun` holds the first steps.
    partly_worked: "Exercise"


@dataclass(frozen=True, eq=False)
class Exercise(ABC):
    # Also the name that the learner gives to the answer.
    id: str
    _: KW_ONLY
    title: str
    prompt: str
    solution: str
    explanation: str
    # The end of the question on the practice sheet. A twist with `values` takes its place.
    sheet_task: str = ""
    # The first statements of an answer, which the learner finds in the cell.
    begun: str = ""
    lead_up: LeadUp | None = None
    hints: Sequence[str] = ()
    mistakes: Sequence[Mistake] = ()
    # The heading in the lesson that teaches this, and the explorer that shows it.
    section: str = ""
    explorer: str = ""
    # 1 is a warm-up and 3 is hard.
    level: int = 1
    points: float = 1
    # It needs calculus, or repeats another exercise, so progress does not wait for it.
    optional: bool = False
    # It can be set on paper, with a calculator.
    pencil: bool = False
    # Makes the numbers of the question, or returns None to have them drawn again.
    generate: Callable[[Draw], Givens | None] | None = None
    # Used in place of `generate` under a twist, where the twists need longer or other numbers.
    generate_for_twists: Callable[[Draw], Givens | None] | None = None
    # What personal tasks are drawn from, and the one that `posed` has applied to this copy.
    twists: Sequence[TwistMaker] = ()
    twist: Twist | None = None

    kind: ClassVar[str]
    placeholder: ClassVar[str] = "..."
    # A person marks it against `rubric_for`.
    by_hand: ClassVar[bool] = False
    # Other answers can call it, so a slip in it can spread.
    reusable: ClassVar[bool] = False
    # What an answer needs besides NumPy, for the posted notebook to say.
    libraries: ClassVar[tuple[str, ...]] = ()
    # How many sets of numbers an assignment stores.
    pool_size: ClassVar[int] = 256

    # Drawing numbers and tasks

    @property
    def pool_key(self) -> str:
        """Questions with the same key give a student the same place in their pools."""
        return self.id

    def givens(self, seed: Seed) -> Givens:
        """The question's numbers as plain values, drawn until they tell every mistake apart."""
        if isinstance(seed, Variant):
            return seed.givens
        return self._drawn(self.generate, seed)

    def _drawn(self, generate: Callable[[Draw], Givens | None] | None, seed: int | str) -> Givens:
        if generate is None:
            return {}
        draw = Draw(f"{self.id}:{seed}")
        for _ in range(_MOST_DRAWS):
            givens = generate(draw)
            if givens is not None:
                givens = {name: to_plain(value) for name, value in givens.items()}
                if self.is_fair(givens):
                    return givens
        raise CourseError(
            f"Exercise {self.id!r} found no usable numbers in {_MOST_DRAWS} draws. "
            "Do two of its mistakes, or a mistake and the solution, always give the same value?"
        )

    def personal(self, seed: int | str, purpose: Purpose = "any") -> Variant:
        """Numbers with a twist that changes the answer, if the exercise has twists."""
        if not self.twists:
            return Variant(str(seed), self.givens(seed))
        draw = Draw(f"{self.id}:twist:{seed}")
        for attempt in range(_MOST_DRAWS):
            if attempt % _DRAWS_A_TWIST == 0:
                maker = draw.choice(self.twists)
            usual = self._drawn(self.generate_for_twists or self.generate, f"{seed}:{attempt}")
            twist = maker(draw, self.twistable(usual))
            if twist and (purpose == "any" or twist.for_practice == (purpose == "practice")):
                with contextlib.suppress(*UNSUITABLE):
                    variant = Variant(str(seed), twist.disguised(usual) if usual else {}, twist)
                    if self.posed(variant).is_fair(variant.givens):
                        return variant
        raise CourseError(
            f"A twist of exercise {self.id!r} never gave a fair task. "
            "It must run, change the answer, and keep the known mistakes apart."
        )

    def twistable(self, givens: Givens) -> Givens:
        """The values that a twist may name."""
        return givens

    def is_fair(self, givens: Givens) -> bool:
        return True

    def posed(self, seed: Seed) -> Self:
        """The exercise as this seed poses it: its solution and mistakes follow the twist."""
        twist = seed.twist if isinstance(seed, Variant) else None
        return self if twist is None or self.twist else _twisted(self, twist)

    def changes_for(self, twist: Twist) -> dict[str, Any]:
        mistakes = [
            replace(mistake, formula=twist.around(mistake.formula))
            for mistake in self.mistakes
            if mistake.name not in twist.not_mistakes
        ]
        ignored = Mistake(IGNORED, self.solution, IGNORED_MESSAGE, near=False)
        return {
            "solution": twist.around(self.solution),
            "mistakes": [ignored, *mistakes],
            "explanation": twist.explanation or self.explanation,
        }

    # Showing it

    def statement(self, *, personal: bool = False) -> str:
        """The question as Markdown. `personal` leaves out what a twist's card will say."""
        ending = "" if personal else formula.tidy(self.sheet_task)
        return f"{formula.tidy(self.prompt)}\n\n{ending}".strip()

    def question_text(self, *, personal: bool = False) -> str:
        """The statement for a page that shows any options itself."""
        return self.statement(personal=personal)

    def statement_for(self, task: Variant) -> str:
        """The question as it stands above this task's card."""
        return self.statement(personal=task.twist is not None)

    def task_text(self, seed: Seed) -> str:
        """What this seed's card adds to the question."""
        twist = self.posed(seed).twist
        if twist is None:
            return ""
        kept = "" if twist.values or twist.model_answer else formula.tidy(self.sheet_task)
        return f"{kept} {formula.tidy(twist.words)}".strip()

    def setup_code(self, *, personal: bool = False) -> str:
        """The lines of the answer cell that come before the answer."""
        names = ", ".join(visible(self.givens(0)))
        if names:
            return f'{names} = given("{self.id}")'
        return f'given("{self.id}")  # shows your task' if personal else ""

    def starter_code(self) -> str:
        return f"{formula.tidy(self.begun)}\n{self.id} = {self.placeholder}".lstrip()

    def answer_code(self, answer: str) -> str:
        """The code that a learner would type to give the formula `answer`."""
        return formula.as_assignment(answer, self.id)

    def cell_code(self, answer: str | None, *, personal: bool = False) -> str:
        """The whole cell, with the formula `answer` typed in, or else as the learner finds it."""
        code = self.starter_code() if answer is None else self.answer_code(answer)
        gap = "\n\n\n" if self.reusable else "\n\n"
        setup = self.setup_code(personal=personal)
        setup = formula.imports(code, setup) + setup
        return f'{setup}\n\n{code}{gap}check("{self.id}", {self.id})'.lstrip()

    def answer_text(self, seen: Observation) -> str:
        """The learner's answer in a few characters, or nothing where only its code can show it."""
        return written(seen.value)

    def right_text(self, seed: Seed) -> str:
        """The right answer, as Markdown."""
        value = self.value_of(self.posed(seed).solution, self.givens(seed))
        return f"`{written(plain(value))}`"

    def rubric_for(self, seed: Seed) -> Sequence[str]:
        return ()

    # Judging

    def probe(self, seed: Seed) -> Probe:
        return Probe()

    def posted_probe(self, seed: Seed) -> Probe:
        """The probe with nothing in it that is hidden from students."""
        return self.probe(seed)

    def judge(self, seen: Observation, seed: Seed) -> AnswerCheck:
        return NOT_ATTEMPTED if seen.blank else self.posed(seed).compare(seen, seed)

    def check(self, answer: Any, seed: Seed) -> AnswerCheck:
        return self.judge(self.probe(seed).observe(answer), seed)

    def check_code(self, code: str, seed: Seed) -> AnswerCheck:
        """Judge a trusted answer cell."""
        tools = {"given": lambda _: handed_out(self.givens(seed)), "check": lambda *_: None}
        return self.check(formula.run(code, tools)[self.id], seed)

    @abstractmethod
    def compare(self, seen: Observation, seed: Seed) -> AnswerCheck:
        """The verdict on an answer that was attempted. Any twist has been applied to `self`."""

    def correct(self) -> AnswerCheck:
        return AnswerCheck("correct", formula.tidy(self.explanation))

    def value_of(self, answer: str, givens: Givens) -> Any:
        return formula.evaluate(answer, as_arrays(givens))

    def wrong_answers(self, seed: Seed) -> list[tuple[str, str]]:
        """The name and a formula for each known mistake."""
        return [(mistake.name, mistake.formula) for mistake in self.posed(seed).mistakes]

    def fits(self, seen: Observation, mine: Variant, theirs: Variant) -> bool:
        """Whether an answer observed under `mine` is, tellingly, right for another's task."""
        return False

    # Being stored in an assignment

    def witness(self, pool: Sequence[Variant]) -> list[Any]:
        """What the exercise takes for right, as plain values: rewording it leaves these alone."""
        return [self.kind]

    def agrees_with(self, witness: list[Any], pool: Sequence[Variant]) -> bool:
        """Whether what was right when `witness` was stored is still right."""
        return witness == self.witness(pool)

    def problems(self) -> Iterator[str]:
        """What is wrong with this kind's own fields, in plain words."""
        yield from ()


@lru_cache(maxsize=4096)
def _twisted(exercise: Any, twist: Twist) -> Any:
    return replace(exercise, twist=twist, **exercise.changes_for(twist))
