"""The report as text."""

from collections.abc import Iterator
from dataclasses import replace

from rich import box
from rich.console import Console
from rich.padding import Padding
from rich.table import Table as RichTable
from rich.text import Text

from course_utils.evaluation.findings import Finding
from course_utils.evaluation.rendering import layout
from course_utils.evaluation.rendering.layout import Cell, Table
from course_utils.evaluation.statistics.analysis import Analysis

_ASCII = str.maketrans({"−": "-", "²": "2", "“": '"', "”": '"', "…": "...", "Σ": "sum "})
_GAP = 2  # between columns


def write(a: Analysis, findings: list[Finding], console: Console) -> None:
    def text(words: str, style: str = "") -> Text:
        # Text, unlike a string, is never read as markup.
        if not console.encoding.startswith("utf"):
            encoded = words.translate(_ASCII).encode(console.encoding, "replace")
            words = encoded.decode(console.encoding)
        return Text(words, style)

    def cell(content: Cell) -> Text:
        top = text(content.text, "bold" if content.strong else "")
        lower = [text(line, "dim") for line in (content.below, content.remark) if line]
        return Text("\n").join([top, *lower])

    console.print(text(layout.summary(a), "bold"))
    for note in a.data.notes:
        console.print(text(f"Note: {note}", "yellow"))
    leader = a.ranked(a.data.models, a.deciding[0])[0]
    tables = [layout.band(a), layout.metrics(a), layout.differences(a), layout.groups(a)]
    for table in filter(None, [*tables, layout.ranges(a, leader), layout.worst(a, leader)]):
        console.print(text(f"\n{table.title}", "bold"))
        for columns in _fitting(table := _compact(table), console.width):
            if columns[1] > 1:
                console.print()
            grid = RichTable(
                box=box.SIMPLE_HEAD, show_edge=False, padding=(0, 0, 0, 1), pad_edge=False
            )
            for i in columns:
                grid.add_column(
                    cell(table.head[i]), justify="right" if i else "left", overflow="fold"
                )
            for row in table.rows:
                grid.add_row(*(cell(row[i]) for i in columns))
            console.print(grid)
        if table.note:
            console.print(text(table.note, "dim"))
    console.print(text("\nFindings", "bold"))
    for finding in findings:
        console.print(
            text(f"\n{finding.title}", "bold") + text(f" ({finding.reference})", "not bold")
        )
        for line in [*finding.evidence, finding.advice]:
            console.print(Padding(text(line), (0, 0, 0, 2), expand=False))
    console.print(text(f"\n{layout.method(a)}", "dim"))


def _compact(table: Table) -> Table:
    """One line a row, where only the row's name has a second."""
    if any(cell.below for row in table.rows for cell in row[1:]):
        return table
    head, *rows = (
        [Cell(f"{c.text} ({c.below})") if c.below and not i else c for i, c in enumerate(row)]
        for row in [table.head, *table.rows]
    )
    return replace(table, head=head, rows=rows)


def _fitting(table: Table, width: int) -> Iterator[list[int]]:
    """Runs of columns that fit the terminal, each led by the first, so that no number is cut."""
    widths = [
        max(len(line) for cell in column for line in (cell.text, cell.below, cell.remark)) + _GAP
        for column in zip(table.head, *table.rows, strict=True)
    ]
    run = [0]
    for column in range(1, len(widths)):
        if len(run) > 1 and sum(widths[i] for i in [*run, column]) - _GAP > width:
            yield run
            run = [0]
        run.append(column)
    yield run
