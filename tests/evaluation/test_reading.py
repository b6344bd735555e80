"""Files as spreadsheets save them give the right numbers, or an error that names the place."""

import gzip
import io
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import polars as pl
import pytest
from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st

from course_utils.errors import CourseError
from course_utils.evaluation import report
from course_utils.tables import files
from course_utils.tables import numbers as cells

ACTUAL, PREDICTED = [1200.5, -3, 40], [1100, 2.25, 41]
PLAIN = "y,p\n1200.5,1100\n-3,2.25\n40,41\n"


@pytest.fixture
def read(tmp_path):
    def read(content, encoding="utf-8", **options):
        path = tmp_path / "data.csv"
        if isinstance(content, dict):
            book = openpyxl.Workbook()
            for title, rows in content.items():
                sheet = book.create_sheet(title)
                for row in rows:
                    sheet.append(row)
            book.save(path := tmp_path / "data.xlsx")
        else:
            path.write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
        return report(path, "y", "p", **options).analysis.data

    return read


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        PLAIN,
        PLAIN.replace("\n", "\r\n"),
        PLAIN.replace("\n", "\r"),
        PLAIN.replace(",", "\t"),
        PLAIN.replace(",", " | "),
        "Prévisions, été\n\n Y ;P\n1.200,5;1.100\n;\n-3;2,25\n\n40;41\n;\n",
        "sep=;\ny;p\n1\xa0200,5;1\xa0100\n3-;2,25\n40;41\n",
        'y,p,\n"$1,200.50","$1,100",\n($3.00),2.25\n4e1,+41,,\n',
        'y,p,note\n"1200,5",1100,"two\nlines"\n-3,"2,25"\n40,41,x\n',
        "id,y,p\n1,1200.5,1100\n2,-3,2.25\n3,40,41\nTotal,1237.5,1143.25\n",
        '"y" "p"\n"1" 1200.5 1100\n"2" -3 2.25\n"3" 40 41\n',
        '"y","p"\n"a",1200.5,1100\n"b",-3,2.25\n"c",40,41\n',
        "y\tp\n1\t1200.5\t1100\n2\t-3\t2.25\n3\t40\t41\n",
        f"# {PLAIN}",
        f"# {PLAIN}".replace(",", " "),
    ],
    ids=range(15),
)
def test_spellings_of_one_table(read, text, encoding):
    data = read(text, encoding)
    assert (data.actual.tolist(), data.predicted["p"].tolist()) == (ACTUAL, PREDICTED)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Title\n\ny,p\n1,2\n3,\n", "Row 5, column “p”, is empty"),
        ("y,p\n1,2\nn/a,3\n4,inf\n", "Row 3, column “y”, holds “n/a”.*2 rows.*3 and 4"),
        ("y,p\n1,2\n2024_01,3\n", "Row 3, column “y”, holds “2024_01”"),
        ("y;p\n1,5;2,5\n3.5;4\n", "Row 3.*decimal mark elsewhere is “,”"),
        ("y;p\n1.234;2.345\n", "could mean 1234|could mean 1.234"),
        ("y\tp\n950\t900\n2.152\t2.345\n", "could mean 2.152 or 2152"),
        ("y,p\n1,5,2,5\n", "Row 2 has 4 cells"),
        ('y,p,note\n1,2,"open\n3,4,x\n', "Row 2 is not valid CSV"),
        ("Title\nyy,q\n1,2\n", "no column “y”. Did you mean “yy”. The columns are “yy” and “q”"),
        ("y,p,p\n1,2,3\n", "2 columns are called “p”"),
        ("City, State,y,p,w\nAmes,50,52,1\nWaco,60,61,2\n", "header has 5 cells, but most rows"),
        ("y,p\n10²,3\n4,5\n", "Row 2, column “y”, holds “10²”"),
        ({"Data": [["y", "p"], [True, 2], [3, 4]]}, "Row 2, column “y”, holds “True”"),
        ("1,2\ny,p\n3,4\n", "Row 1 holds numbers, but is above the header"),
        ("id,y,p\n1,10,11,0.5\n2,20,21,0.7\n", "Row 2 has 4 cells"),
        (b"\x1f\x8b cut short", "Cannot read"),
        ("y,p\n", "no rows below the header"),
        ("\n", "empty"),
        ("y,p\n1,2\n1e200,3\n", "Row 3, column “y”.*can be scored"),
        (b"PK\x03\x04 not a workbook", "cannot be read as a workbook"),
    ],
)
def test_bad_files_are_explained(read, text, message):
    with pytest.raises(CourseError, match=message):
        read(text)


def test_decimal_option_settles_doubt(read):
    assert read("y;p\n1.234;2.345\n", decimal=",").actual.tolist() == [1234]
    assert read("y;p\n1.234;2.345\n", decimal=".").actual.tolist() == [1.234]


def test_whatever_is_left_out_is_listed(read):
    data = read("y,p\n1,2\n,\n3,\n4,5\n", drop_missing=True)
    assert data.rows.tolist() == [2, 5]
    assert data.notes[0] == "Skipped 1 row with no values: 3."
    assert data.notes[1].startswith("Left out 1 row without a usable number: 4.")


def test_rows_keep_their_numbers_across_batches(read):
    with pytest.raises(CourseError, match="Row 1502, column “p”"):
        read("y,p\n" + "1,2\n" * 1500 + "1,x\n")


@pytest.mark.parametrize(
    "rows", ["a,1,2\nb,3,4\nc,8,6\nTotal,12,12", "Grand Total:,12,12\na,1,2\nb,3,4\nc,8,6"]
)
def test_a_labelled_first_or_last_row_of_exact_sums_is_left_out(read, rows):
    data = read(f"shop,y,p\n{rows}")
    assert data.actual.tolist() == [1, 3, 8]
    assert "Left out 1 row of summary" in data.notes[0]
    assert len(read(f"shop,y,p\n{rows}", summary_rows="keep").actual) == 4


@pytest.mark.parametrize(
    ("rows", "named"),
    [
        ("a,1,2\nb,3,4\nc,8,6\nMedian,3,4\nMax,8,6", "row 5 and row 6"),
        ("a,1,2\nb,3,4\nc,8,6\nTotal,12,12\nAverage,4,4", "row 5 and row 6"),
        ("a,1,2\nb,3,4\nc,8,6\nTotal,13,12", "row 5"),
        ("a,1,2\na,3,4\na Total,4,6\nc,8,6\nc Total,8,6", "row 4 and row 6"),
        ("a,1,2\nSubtotal,1,2\nb,3,4\nc,8,6\nSubtotal,11,10", "row 3 and row 6"),
    ],
)
def test_other_summaries_are_named_and_the_user_decides(read, rows, named):
    text = f"shop,y,p\n{rows}"
    with pytest.raises(CourseError, match=f"{named}.*--summary-rows drop"):
        read(text)
    assert read(text, summary_rows="drop").actual.tolist() == [1, 3, 8]
    assert len(read(text, summary_rows="keep").actual) == len(rows.splitlines())


@pytest.mark.parametrize("label", ["", "north", "north Ergebnis"])
@pytest.mark.parametrize("step", [1, -1])
def test_subtotals_are_known_by_their_sums_whatever_they_are_called(read, label, step):
    rows = [
        "a,1,2",
        "a,3,4",
        f"{label},4,6",
        "b,8,6",
        "b,2,1.5",
        f"{label},10,7.5",
        "Total,14,13.5",
    ]
    text = "\n".join(["shop,y,p", *rows[::step]])
    with pytest.raises(CourseError, match="--summary-rows drop"):
        read(text)
    assert read(text, summary_rows="drop").actual.tolist() == [1, 3, 8, 2][::step]


@pytest.mark.parametrize(
    ("first", "kept"), [("1,2\n1,2\n2,4", [1, 1]), ("1,2\n1,2", [1])], ids=["twins", "alone"]
)
def test_a_repeated_row_may_be_data_or_a_subtotal(read, first, kept):
    data = read(f"y,p\n{first}\n3,1\n4,2\n7,3\n5,5\n1,3\n6,8", summary_rows="drop")
    assert data.actual.tolist() == [*kept, 3, 4, 5, 1]


def test_an_unlabelled_row_is_never_dropped(read):
    assert len(read("y,p\n0,1\n1,0\n0,0\n2,1\n0,0\n3,2\n").actual) == 6
    with pytest.raises(CourseError, match="row 8 seem"):
        read("y,p\n" + "1.5,2\n" * 6 + "9,12\n")


def test_a_brand_called_total_is_data(read):
    prices = np.random.default_rng(0).uniform(1.5, 1.9, (20, 2)).round(3)
    for brands in (
        np.repeat(["BP", "Esso", "Shell", "Total"], 5),
        ["BP", "Esso", "Shell", "Total"] * 5,
    ):
        data = read(
            "brand,y,p\n"
            + "".join(f"{b},{y},{p}\n" for b, (y, p) in zip(brands, prices, strict=True))
        )
        assert (len(data.actual), data.notes) == (20, [])


def test_compressed_files_and_parquet(read, tmp_path):
    assert read(gzip.compress(PLAIN.encode())).actual.tolist() == ACTUAL
    pd.read_csv(io.StringIO(PLAIN)).to_parquet(path := tmp_path / "data.parquet")
    assert report(path, "y", "p").analysis.data.actual.tolist() == ACTUAL


@pytest.mark.parametrize(("rows", "stray"), [(0, "Z1048576"), (45_000, "Z1048576"), (999, "XFD1")])
def test_a_stray_cell_far_from_the_table_is_named(tmp_path, rows, stray):
    book = openpyxl.Workbook()
    for row in [["y", "p"], *[[1.25, 2.5]] * rows]:
        book.active.append(row)
    book.active[stray] = 1
    book.save(path := tmp_path / "far.xlsx")
    with pytest.raises(CourseError, match=f"stray cell at {stray}"):
        report(path, "y", "p")


def test_far_formats_and_near_columns_are_not_strays(tmp_path):
    book = openpyxl.Workbook()
    for row in [["y", "p"], *[[1, 2]] * 9_000]:
        book.active.append(row)
    book.active["AA1"] = "note"
    book.active["Z1048576"].number_format = "0.0"
    book.save(path := tmp_path / "wide.xlsx")
    assert report(path, "y", "p").n == 9_000


@pytest.mark.parametrize(("down", "across"), [(1_048_550, 5), (60_000, 1_000)])
def test_a_stray_cell_in_an_open_document_is_refused(tmp_path, down, across):
    gap = f'<table:table-row table:number-rows-repeated="{down}"/>'
    blanks = f'<table:table-cell table:number-columns-repeated="{across}"/>'
    value = '<table:table-cell office:value-type="float"/>'
    near = f"<table:table-row>{value}</table:table-row>"
    far = f"<table:table-row>{blanks}{value}</table:table-row>"
    with zipfile.ZipFile(path := tmp_path / "far.ods", "w") as archive:
        archive.writestr("content.xml", f"<table:table>{near}{gap}{far}</table:table>")
    with pytest.raises(CourseError, match="stray cell far from its table"):
        report(path, "y", "p")


def test_an_unknown_option_is_explained():
    with pytest.raises(CourseError, match="weights every row equally"):
        report(ACTUAL, PREDICTED, sample_weight=[1, 2, 3])


def test_a_grade_called_average_is_data_unless_its_numbers_are_the_average(read):
    asked = 0
    for seed in range(60):
        rng = np.random.default_rng(seed)
        n = rng.choice([10, 30, 200])
        grades = rng.permutation(["Average", "Above average", "Good", "Poor", "Fair"] * (n // 5))
        values = rng.poisson(rng.choice([20, 50, 900]), (n, 2))
        rows = (f"{grade},{y},{p}" for grade, (y, p) in zip(grades, values, strict=True))
        try:
            assert len(read("\n".join(["grade,y,p", *rows])).actual) == n, seed
        except CourseError:
            asked += 1
    assert asked <= 3


@pytest.mark.parametrize("label", ["All", "Итого", "合計", ""])
def test_rounded_sums_are_a_question_whatever_their_label(read, label):
    values = np.random.default_rng(0).uniform(10, 99, (40, 2)).round(3)
    rows = [f"shop {i},{y},{p}" for i, (y, p) in enumerate(values)]
    last = "{},{:.1f},{:.1f}".format(label, *values.sum(0))
    with pytest.raises(CourseError, match="row 42 seem"):
        read("\n".join(["shop,y,p", *rows, last]))


@pytest.mark.parametrize("film", ["Total Recall", "Total", "Average"])
def test_a_word_alone_is_no_reason_to_stop(read, film):
    assert len(read(f"film,y,p\nUp,12,20\nJaws,31,44\nBig,85,61\n{film},50,26").actual) == 4


@settings(derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(
    st.lists(st.integers(2, 6), min_size=2, max_size=5),
    st.sampled_from(
        [
            {"{} Total": np.sum},
            {"Total": np.sum},
            {"{}": np.sum},
            {"": np.sum},
            {"Average": np.mean},
            {"Median": np.median},
            {"{} Max": np.max},
            {"Total": np.sum, "Average": np.mean},
        ]
    ),
    st.booleans(),
    st.sampled_from([1, -1]),
)
def test_a_groups_summary_is_never_scored_in_silence(read, sizes, statistics, has_grand, step):
    # The larger of two rows is only a repeated row, which proves nothing.
    assume(np.max not in statistics.values() or min(sizes) > 2)
    rng, rows = np.random.default_rng(sizes), []
    groups = {f"g{i}": rng.uniform(10, 999, (size, 2)).round(2) for i, size in enumerate(sizes)}
    data = np.vstack(list(groups.values()))
    for name, values in (groups | ({"Grand": data} if has_grand else {})).items():
        rows += [(name, *row) for row in values if values is not data]
        rows += [(label.format(name), *how(values, axis=0)) for label, how in statistics.items()]
    text = "\n".join(["group,y,p", *(f"{name},{y:.2f},{p:.2f}" for name, y, p in rows[::step])])
    with pytest.raises(CourseError, match="--summary-rows drop"):
        read(text)
    assert read(text, summary_rows="drop").actual.tolist() == data[::step, 0].tolist()


@pytest.mark.parametrize("below", ["Source: the tills", "f,7,7", "Range,8,8"])
def test_a_summary_is_found_with_something_below_it(read, below):
    with pytest.raises(CourseError, match="row 7"):
        read(f"shop,y,p\na,1,2\nb,3,5\nc,9,6\nd,4,9\ne,8,3\nMean,5,5\n{below}", drop_missing=True)


def test_names_with_such_words_are_data(read):
    values = np.random.default_rng(0).uniform(1, 9, (2000, 2)).round(1)
    names = [f"Pro Max {i}" if i % 4 == 1 else f"item {i}" for i in range(2000)]
    rows = (f"{name},{y},{p}" for name, (y, p) in zip(names, values, strict=True))
    assert len(read("\n".join(["name,y,p", *rows])).actual) == 2000


def test_a_row_above_the_header_is_noticed_beside_a_column_of_text(read):
    with pytest.raises(CourseError, match="Row 1 holds numbers, but is above the header"):
        read("a,1,2\ng,y,p\nb,3,4\n", by="g")


def test_one_late_value_settles_the_decimal_mark(read):
    assert read("y;p\n" + "1.234;2.345\n" * 3000 + "1,5;2\n").actual[0] == 1234


def test_workbook_with_a_cover_sheet_and_an_offset_table(read):
    rows = [[], [None, "Forecasts"], [None, "Y", "P"], [None, 1200.5, 1100], [None, -3, "2,25"]]
    data = read({"Cover": [["Read me"]], "Data": [*rows, [], [None, 40, 41]]})
    assert (data.actual.tolist(), data.predicted["p"].tolist()) == (ACTUAL, PREDICTED)
    assert data.rows.tolist() == [4, 5, 7]


def test_choice_between_sheets_is_stated_or_made(read):
    book = {"Train": [["y", "p"], [1, 2]], "Test": [["y", "p"], [3, 4]]}
    assert "“Test”" in read(book).notes[0]
    assert read(book, sheet="test").actual.tolist() == [3]


def test_oversized_file_is_refused(read, monkeypatch):
    monkeypatch.setattr(files, "MOST_TEXT_MB", 0)
    with pytest.raises(CourseError, match="larger than the limit"):
        read(PLAIN)


def test_groups_are_tidied_and_in_natural_order(read):
    data = read("y,p,g\n1,2,North\n1,2,north \n1,2,\n1,2,east\n", by="G")
    assert data.groups.labels == ["east", "North", "(empty)"]
    assert data.groups.codes.tolist() == [1, 1, 2, 0]
    assert read("y,p,g\n1,2,10\n1,2,9\n", by="g").groups.labels == ["9", "10"]


def test_a_measurement_is_grouped_into_ranges():
    groups = report(np.arange(50), np.ones(50), by=np.arange(50) / 2).to_dict()["groups"]
    assert list(groups["predicted"])[:2] == ["0 to 4.5", "5 to 9.5"]


@settings(derandomize=True, deadline=None)
@given(st.lists(st.integers(-(10**11), 10**11), min_size=1), st.sampled_from([",.", ".,", " ,"]))
def test_any_amount_survives_formatting(cents, marks):
    texts = [f"{c / 100:,.2f}".translate(str.maketrans(",.", marks)) for c in cents]
    column = np.array(texts, cells.TEXT)
    assert cells.decimal_mark([column], None, []) == marks[1]
    assert cells.to_numbers(column, marks[1]).tolist() == [c / 100 for c in cents]


FRAME = pd.DataFrame({"y": ACTUAL, "p": PREDICTED}, index=["a", "b", "c"])


@pytest.mark.parametrize(
    "make",
    [
        lambda: report(FRAME, "y", "p"),
        lambda: report(
            pl.LazyFrame({"y": [1200.5, -3.0, 40.0], "p": [1100.0, 2.25, 41.0]}), "y", "p"
        ),
        lambda: report(FRAME.convert_dtypes(), actual="y", predicted=["p"]),
        lambda: report(FRAME, "y", {"p": PREDICTED}),
        lambda: report(FRAME.y, FRAME.p.reset_index(drop=True)),
        lambda: report(FRAME.y, FRAME[["p"]]),
        lambda: report({"y": ACTUAL, "p": PREDICTED}, "y", "p"),
        lambda: report(ACTUAL, predicted={"p": np.array(PREDICTED)[:, None]}),
        lambda: report(actual=ACTUAL, predicted={"p": PREDICTED}),
    ],
)
def test_frames_and_arrays(make):
    assert make().models["p"]["mae"] == pytest.approx(106.75 / 3)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (([1, 2], [1, 2, 3]), "2 rows and “predicted” has 3"),
        (([1, None], [1, 2]), "Row 1, column “actual”, is missing"),
        ((np.ma.array([1, 2], mask=[0, 1]), [1, 2]), "Row 1, column “actual”, is missing"),
        ((FRAME.assign(p=[1, np.nan, 2]), "y", "p"), "Row b, column “p”, is missing"),
        ((FRAME.y, FRAME.p[::-1]), "different order"),
        (([1, 2], np.ones((2, 2))), "one column"),
        (([], np.array([])), "no rows"),
        ((FRAME, "y", "y"), "both the actual and the predicted"),
        ((FRAME,), "needs actual and predicted"),
    ],
)
def test_bad_arrays_are_explained(arguments, message):
    with pytest.raises(CourseError, match=message):
        report(*arguments)


def test_training_targets_give_two_baselines(tmp_path):
    (path := tmp_path / "train.csv").write_text("x,y\n0,1\n0,2\n0,9\n", encoding="utf-8")
    for train in ([1, 2, 9], path, pd.read_csv(path)):
        predicted = report(FRAME, "y", "p", train=train).analysis.data.predicted
        assert (predicted["training mean"][0], predicted["training median"][0]) == (4, 2)


def test_a_training_row_above_the_header_is_noticed(tmp_path):
    (path := tmp_path / "train.csv").write_text("0,9\nx,y\n0,1\n0,2\n", encoding="utf-8")
    with pytest.raises(CourseError, match="training data: Row 1 holds numbers"):
        report(FRAME, "y", "p", train=path)
