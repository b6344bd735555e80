"""A project's third part: three sentences for the client, which a person marks."""

from dataclasses import dataclass

from course_utils.marking.projects import solutions
from course_utils.marking.projects.part import Part
from course_utils.marking.projects.project import Client
from course_utils.marking.twist import Twist
from course_utils.marking.written import Written
from course_utils.student.givens import Givens


@dataclass(frozen=True, eq=False, kw_only=True)
class Verdict(Part, Written):
    @staticmethod
    def twist_for(client: Client) -> Twist:
        return Twist(
            client.brief(), model_answer=solutions.verdict(client), rubric=solutions.rubric(client)
        )

    def givens_for(self, client: Client, seed: int | str) -> Givens:
        return {"_rules": client.rules.to_plain()}
