"""Paper quizzes, as Chromium prints them."""

import re

import pytest

from tests.classroom.support import run, set_work

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_no_page_overflows_so_no_copy_begins_on_the_back_of_another(browser, tmp_path, paper):
    set_work(tmp_path / "hw", "rmse_by_hand", plain=False)
    lessons = ",".join(map(str, range(1, 15)))
    run(
        "export",
        tmp_path / "hw",
        "--to",
        "paper",
        "--lessons",
        lessons,
        "--minutes",
        300,
        "--copies",
        4,
    )
    with browser.new_context() as context:
        page = context.new_page()
        page.goto((tmp_path / "hw/paper/quizzes.html").as_uri())
        counts = [
            copy.locator(".page:has(.name)").count() for copy in page.locator("article").all()
        ]
        printed = max(map(int, re.findall(rb"/Count (\d+)", page.pdf(format=paper))))
    assert printed == sum(counts)
    assert not any(count % 2 for count in counts)
