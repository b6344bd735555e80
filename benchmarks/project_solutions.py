"""Mark a file of answers to the projects: `python -m benchmarks.project_solutions FILE`.

Each answer is a cell as on the practice sheet, below a line `# %% EXERCISE EXPECTED any words`.
EXPECTED is `correct` or the name of a mistake. Lines above the first answer run before each one.
"""

import re
from dataclasses import dataclass
from pathlib import Path

import click

from course_utils import bank
from course_utils.marking.projects.part import Part
from course_utils.student.result import AnswerCheck

_HEADING = re.compile(r"^# %% *(\w+) +(\w+) *(.*)$", re.MULTILINE)


@dataclass(frozen=True)
class Solution:
    exercise: str
    expected: str
    note: str
    code: str

    def marked(self, seed: int = 1) -> AnswerCheck:
        exercise = bank.exercise(self.exercise)
        assert isinstance(exercise, Part)
        return exercise.check_code(f"{exercise.setup_code()}\n{self.code}", seed)


def read(path: Path) -> list[Solution]:
    opening, *parts = _HEADING.split(path.read_text(encoding="utf-8"))
    answers = (parts[start : start + 4] for start in range(0, len(parts), 4))
    return [
        Solution(name, expected, note, opening + code) for name, expected, note, code in answers
    ]


@click.command()
@click.argument("file", type=click.Path(exists=True, path_type=Path))
@click.option("--seed", default=1, help="The number in use_numbers.")
def main(file: Path, seed: int) -> None:
    solutions = read(file)
    agreed = 0
    for solution in solutions:
        try:
            result = solution.marked(seed)
        except Exception as error:
            result = AnswerCheck("wrong", repr(error), "cell_failed")
        found = result.mistake or result.status
        agreed += found == solution.expected
        if found != solution.expected:
            print(
                f"{solution.exercise} {solution.note}: expected {solution.expected}, got {found}."
            )
            print(f"    {' '.join(result.message.split())}")
    print(f"{agreed} of {len(solutions)} were marked as expected.")


if __name__ == "__main__":
    main()
