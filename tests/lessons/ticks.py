"""Hold an explorer's tasks to their words."""

import numpy as np

from course_utils import explorers
from course_utils.charts.motion import Session


def assert_ticks_match(name, states, by_the_words):
    """`by_the_words` takes a state, and says for each task whether its words are satisfied."""
    tasks = explorers.load(name).tasks
    seen = []
    for state in states:
        seen.append([bool(task.reached(**state)) for task in tasks])
        assert seen[-1] == by_the_words(**state), state
    # Each task is both done and not done among the states.
    assert np.any(seen, axis=0).all()
    assert not np.all(seen, axis=0).any()


def assert_ticks_match_the_picture(name, states, by_the_words):
    """The same, where `by_the_words` needs what is shown, and so takes a session."""
    session = Session(explorers.load(name))

    def shown_states():
        for state in states:
            session.reset(state)
            yield session.state

    assert_ticks_match(name, shown_states(), lambda **_: by_the_words(session))
