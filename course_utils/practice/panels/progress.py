"""Where to go next and how far the learner has come, for the website's home page."""

from course_utils.practice import summary
from course_utils.practice.links import Links
from course_utils.practice.mastery import Level
from course_utils.practice.panels.base import Action, Panel
from course_utils.practice.record import Log


class ProgressPanel(Panel):
    description = "Your progress appears here."

    def __init__(self, links: Links) -> None:
        self._links = links

    def act(self, log: Log, action: Action) -> None:
        """It has no buttons."""

    def html(self, log: Log) -> str:
        state = summary.Progress(log)
        skills = [skill for skill in state.skills if skill.lesson.number]
        learned = sum(skill.level is Level.LEARNED for skill in skills)
        return (
            summary.advice_html(state, self._links)
            + f"<details><summary>You have learned {learned} of {len(skills)} skills "
            f'<progress aria-label="Skills learned" max="{len(skills)}" value="{learned}"></progress>'
            f"</summary>{summary.lessons_html(state, self._links)}</details>"
        )
