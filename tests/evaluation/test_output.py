"""The command, the page and the notebook's view."""

import json
import re
import subprocess
import sys

import numpy as np
import pytest
from click.testing import CliRunner

from course_utils.errors import CourseError
from course_utils.evaluation import report
from course_utils.evaluation.command import report_command
from course_utils.evaluation.rendering import plots

HOUSES = "price,A,B\n200,210,202\n250,240,248\n300,310,298\n350,340,352\n900,620,500\n"


@pytest.fixture
def houses(tmp_path):
    (path := tmp_path / "houses.csv").write_text(HOUSES, encoding="utf-8")
    return path


def run(line, charset="utf-8", **paths):
    arguments = [str(paths.get(word, word)) for word in line.split()]
    return CliRunner(charset).invoke(report_command, arguments, catch_exceptions=False)


@pytest.mark.parametrize(
    "line",
    [
        "FILE --actual price --predicted A B --json",
        "FILE --predicted A --predicted B --json --actual price",
        "--json --actual price --predicted=A B FILE",
        "--predicted A B --actual price --json FILE",
    ],
)
def test_json(houses, line):
    result = json.loads(run(line, FILE=houses).stdout)
    assert result["n"] == 5
    assert {name: model["mae"] for name, model in result["models"].items()} == {"A": 64, "B": 81.6}
    assert result["worst_rows"]["A"][0] == {
        "row": 6,
        "actual": 900,
        "predicted": 620,
        "residual": 280,
    }


@pytest.mark.parametrize("charset", ["utf-8", "ascii", "cp1252"])
def test_terminal(houses, charset):
    text = run("FILE --actual price --predicted A B", charset, FILE=houses).stdout
    assert re.search(r"MAE[ |]+64.0[ |]+81.6", text)
    assert "Lesson 04" in text
    assert "?" not in text


def test_page_stands_alone_and_leaves_stdout_to_json(houses):
    page = houses.parent / "new" / "report.html"
    result = run("FILE --actual price --predicted A --json --html OUT", FILE=houses, OUT=page)
    assert json.loads(result.stdout)["n"] == 5
    sources = re.findall(r'(?:src|href)="(.{10})', page.read_text(encoding="utf-8"))
    assert sources == ["data:image"] * 3


def test_the_input_is_never_overwritten(houses):
    data = houses.rename(houses.with_suffix(".txt"))
    with pytest.raises(CourseError, match="the file being read"):
        run("FILE --actual price --predicted A --html FILE", FILE=data)
    with pytest.raises(CourseError, match="the file being read"):
        report(data, "price", "A").save(data)
    assert data.read_text(encoding="utf-8") == HOUSES


@pytest.mark.filterwarnings("error")
def test_users_text_stays_text():
    name = "<i>[red]\x1b[2J $^$ 予測"
    result = report([1, 2, 3], {name: [1, 2, 4]}, by=[name] * 3, units=name)
    assert "<i>" not in result._repr_html_()
    assert "<i>[red] [2J" in str(result)
    assert "\x1b" not in str(result)


def test_notebook_view_is_stable_and_can_be_cut_down(houses):
    first, second = (report(houses, "price", ["A", "B"]) for _ in range(2))
    assert repr(first) == "Report: 2 models of “price”, on 5 rows from houses.csv"
    assert first.to_json() == second.to_json()
    html = first.show("worst", model="b").html
    assert "Worst rows: B" in html
    assert "Worst rows: A" not in html
    assert "Findings" not in html
    assert "There are no groups" in first.show("groups").html
    with pytest.raises(CourseError, match="The parts are"):
        first.show("everything")


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(("n", "value"), [(1, 0), (30, 7), (6_000, 0.1), (6_000, 1e15), (6_000, 3)])
def test_plots_of_values_without_spread(n, value):
    assert len(plots.pictures(report([value] * n, [value] * n).analysis, "predicted")) == 3


def test_a_far_outlier_is_marked_instead_of_squashing_the_plot():
    predicted = np.linspace(0, 100, 10_000)
    actual = predicted + np.random.default_rng(0).normal(size=10_000)
    actual[5] = 1e6
    captions = [text for _, text in plots.pictures(report(actual, predicted).analysis, "predicted")]
    assert all("1 row beyond" in caption for caption in captions)


def test_the_command_imports_nothing_heavy():
    code = "import sys, course_utils.evaluation.command; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_only_a_column_of_years_loses_its_commas():
    years = np.arange(1900, 2020)
    found = report(years, years + 1, by=years).to_dict()
    assert next(iter(found["groups"]["predicted"])) == "1900 to 1923"
    assert next(iter(found["ranges"]["predicted"])) == "1,901 to 1,924"


def test_the_worst_rows_say_when_they_were():
    days = np.arange("2026-01-01", "2026-01-31", dtype="datetime64[D]").astype("datetime64[ns]")
    actual = np.where(days == days[16], 99.0, 1.0)
    assert re.search(r"\n16 +2026-01-17 +99 ", str(report(actual, np.ones(30), time=days)))


def test_predicting_the_mean_leaves_no_mean_residual():
    actual = np.random.default_rng(0).gamma(4, 5e4, 999)
    assert report(actual, np.full(999, actual.mean())).models["predicted"]["mean_residual"] == 0
    assert report(actual, actual + 1e-4).models["predicted"]["mean_residual"] < 0
