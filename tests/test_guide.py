"""The guide's formulas, links and counts are right, and its chart and cheat sheet fit one page."""

import re
from xml.etree import ElementTree

import numpy as np
import pytest
from markdown_it import MarkdownIt

from course_utils import bank, metrics
from tools.build import ROOT
from tools.lab import chromium, find_chromium

DOCS = ROOT / "docs"
GUIDE = (DOCS / "guide.md").read_text(encoding="utf-8")
SECTIONS = dict(re.findall(r"^## ([^\n]*)\n(.*?)(?=^## |\Z)", GUIDE, re.MULTILINE | re.DOTALL))
CHART = ElementTree.parse(DOCS / "guide-chart.svg").getroot()
SVG = "{http://www.w3.org/2000/svg}"

Y = np.array([3.0, 8, 5, 20, 11, 7])
Y_HAT = np.array([4.5, 7, 9, 12, 11.5, 2])
TRAINING = np.array([4.0, 9, 6, 7, 15])
LOWER = Y_HAT - 2
UPPER = Y_HAT + 3
EXPECTED = {
    "Mean residual": metrics.residuals(Y, Y_HAT).mean(),
    "MAE": metrics.mae(Y, Y_HAT),
    "RMSE": metrics.rmse(Y, Y_HAT),
    "R²": metrics.r2(Y, Y_HAT),
    "MAPE": metrics.mape(Y, Y_HAT),
    "WAPE": metrics.wape(Y, Y_HAT),
    "Huber loss": metrics.huber(Y, Y_HAT, 3),
    "Pinball loss": metrics.pinball(Y, Y_HAT, 0.8),
    "Poisson deviance": metrics.poisson_deviance(Y, Y_HAT),
    "MASE": metrics.mase(Y, Y_HAT, TRAINING),
    "Interval score": metrics.interval_score(Y, LOWER, UPPER, 0.9),
    "MSE": metrics.mse(Y, Y_HAT),
    "Median absolute error": metrics.median_ae(Y, Y_HAT),
    "Adjusted R²": metrics.adjusted_r2(Y, Y_HAT, 2),
    "RMSLE": metrics.rmsle(Y, Y_HAT),
    "Coverage": metrics.coverage(Y, LOWER, UPPER),
}
SYMBOLS = {
    "np": np,
    "y": Y,
    "ŷ": Y_HAT,
    "ȳ": Y.mean(),
    "e": Y - Y_HAT,
    "n": len(Y),
    "p": 2,
    "q": 0.8,
    "δ": 3,
    "α": 0.1,
    "lower": LOWER,
    "upper": UPPER,
    "width": UPPER - LOWER,
    "distance_outside": np.abs(Y - np.clip(Y, LOWER, UPPER)),
    "naive_MAE_in_training": np.abs(np.diff(TRAINING)).mean(),
    "MAE": EXPECTED["MAE"],
    "R2": EXPECTED["R²"],
    "mean": np.mean,
    "median": np.median,
    "max": np.maximum,
    "ln": np.log,
    "Σ": np.sum,
}
TO_PYTHON = [
    (r"\\\|(.*?)\\\|", r"abs(\1)"),
    (r"mean\((.*) if (.*), else (.*)\)", r"mean(np.where(\2, \1, \3))"),
    (r"share of rows with (\w+) ≤ y ≤ (\w+)", r"mean((\1 ≤ y) & (y ≤ \2))"),
    (r"√(.*)", r"np.sqrt(\1)"),
    (r"(?<=[a-zA-Z]) (?=[a-zA-Z])", "_"),
    ("R²", "R2"),
    ("²", "**2"),
    ("½", "0.5 * "),
    ("×", "*"),
    ("−", "-"),
    ("≤", "<="),
]


def table(heading):
    """The rows under a heading, by their first cell."""
    lines = [line for line in SECTIONS[heading].splitlines() if line.startswith("|")]
    rows = [[cell.strip() for cell in re.split(r"(?<!\\)\|", line)[1:-1]] for line in lines]
    assert {len(row) for row in rows} == {4}
    return {row[0]: row[1:] for row in rows[2:]}


FORMULAS = table("Cheat sheet") | table("More formulas and rules")


@pytest.mark.parametrize("name", FORMULAS | EXPECTED)
def test_each_formula_as_printed_gives_the_courses_metric(name):
    code = FORMULAS[name][0]
    for pattern, replacement in TO_PYTHON:
        code = re.sub(pattern, replacement, code)
    assert eval(code, dict(SYMBOLS)) == pytest.approx(EXPECTED[name])


def test_there_are_twenty_questions_each_with_an_answer_and_a_lesson():
    found = re.findall(r"^\*\*(\d+)\. .*\*\*\n\n((?:.+\n)+)", GUIDE, re.MULTILINE)
    assert [int(number) for number, _ in found] == list(range(1, 21))
    for _, answer in found:
        assert re.search(r"Lessons?\s\[\d\d\]", answer), answer
        assert 15 <= len(answer.split()) <= 60, answer


def test_each_link_leads_to_the_lesson_that_it_names():
    links = re.findall(r"(?<!!)\[(\d\d)[^\]]*\]\((.*?)\)", GUIDE)
    assert {int(number) for number, _ in links} >= set(range(1, 15))
    for number, target in links:
        assert target == f"../notebooks/{bank.lesson(int(number)).filename}"


def test_the_glossary_is_in_order_and_gives_each_term_a_meaning_and_a_lesson():
    glossary = table("Glossary")
    assert list(glossary) == sorted(glossary, key=str.casefold)
    assert all(meaning and lesson for meaning, _, lesson in glossary.values())


def test_the_alt_text_names_each_metric_in_the_chart_and_each_has_a_formula():
    alt = re.search(r"!\[(.*)\]\(guide-chart.svg\)", GUIDE)[1]
    drawn = [text.text for text in CHART.iter(f"{SVG}text") if text.text in FORMULAS]
    assert len(drawn) == 8
    assert all(name.lower() in alt.lower() for name in drawn)
    assert alt.endswith(CHART.find(f"{SVG}desc").text)


def test_the_chart_has_its_own_background_and_can_be_read_on_a_phone():
    assert CHART.find(f"{SVG}rect").get("fill") == "#ffffff"
    sizes = [float(part.get("font-size")) for part in CHART.iter() if part.get("font-size")]
    scale_on_a_phone = 350 / float(CHART.get("viewBox").split()[2])
    assert min(sizes) * scale_on_a_phone >= 11


@pytest.mark.slow
@pytest.mark.skipif(not find_chromium(), reason="needs Chromium or Chrome")
def test_the_chart_and_the_cheat_sheet_print_on_one_page(tmp_path):
    first_part = GUIDE.partition("## More formulas and rules")[0]
    body = MarkdownIt().enable("table").render(first_part)
    # Close to the type and spacing of JupyterLab's preview.
    style = (
        "body { font: 14px/1.5 sans-serif } table { font-size: 13px } td, th { padding: 3px 6px }"
    )
    head = f'<!doctype html><meta charset="utf-8"><base href="{DOCS.as_uri()}/">'
    path = tmp_path / "guide.html"
    path.write_text(f"{head}<style>{style}</style>{body}", encoding="utf-8")
    margin = dict.fromkeys(("top", "right", "bottom", "left"), "1cm")
    with chromium() as browser:
        page = browser.new_page()
        page.goto(path.as_uri())
        assert page.evaluate("document.images[0].naturalWidth") > 0
        for paper in ("A4", "Letter"):
            pdf = page.pdf(format=paper, margin=margin)
            assert len(re.findall(rb"/Type /Page\b", pdf)) == 1, paper
