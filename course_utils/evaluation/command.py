"""`metrics-course report`."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

_PROGRESS_FROM_BYTES = 2_000_000  # anything smaller is done before a bar could be read
_STAGES = ["Reading", "Scoring", "Drawing"]


class _SeveralPredicted(click.Command):
    """Lets `--predicted a b` stand for `--predicted a --predicted b`, which click can't."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        spelled: list[str] = []
        extra: list[int] = []  # where the second and later names are
        in_names = False
        for arg in args:
            if spelled[-1:] == ["--predicted"]:
                in_names = True
            elif arg.startswith("-"):
                in_names = arg.startswith("--predicted=")
            elif in_names:
                extra.append(len(spelled))
            spelled.append(arg)
        as_names = [f"--predicted={arg}" if i in extra else arg for i, arg in enumerate(spelled)]
        # With no FILE before the names, the last of them is the file.
        if extra and self.make_parser(ctx).parse_args(list(as_names))[0]["file"] not in args:
            as_names[extra[-1]] = spelled[extra[-1]]
        return super().parse_args(ctx, as_names)


@click.command("report", cls=_SeveralPredicted, short_help="Evaluate your own predictions.")
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--actual", required=True, metavar="COL", help="The column of true values.")
@click.option("--predicted", multiple=True, metavar="COL...", help="One column a model.")
@click.option("--by", metavar="COL", help="Also score each group of this column.")
@click.option("--baseline", metavar="COL", help="A simple rule's predictions, to be beaten.")
@click.option(
    "--train",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Training rows. The mean and median of their actual column become baselines.",
)
@click.option("--cluster", metavar="COL", help="Resample related rows together, such as a day's.")
@click.option("--time", metavar="COL", help="Dates or numbers. Blocks of time are resampled.")
@click.option(
    "--horizon",
    metavar="N|COL",
    help="Steps ahead, or the column of times at which forecasts were made. Adds a naive baseline.",
)
@click.option("--series", metavar="COL", help="Tells several series apart, for the naive baseline.")
@click.option("--metric", metavar="NAME", help="The metric that decides winners, such as rmse.")
@click.option("--quantile", type=float, metavar="Q", help="Rank by pinball loss, such as at 0.8.")
@click.option("--interval", nargs=2, metavar="LOW HIGH", help="Score the band between two columns.")
@click.option("--level", type=float, metavar="L", help="What the band should cover, such as 0.9.")
@click.option(
    "--summary-rows", type=click.Choice(["drop", "keep"]), help="For rows that look like totals."
)
@click.option("--units", metavar="TEXT", help="The target's units, such as minutes.")
@click.option("--sheet", metavar="NAME", help="The workbook's sheet to read.")
@click.option("--decimal", type=click.Choice([".", ","]), help="The decimal mark, if in doubt.")
@click.option("--drop-missing", is_flag=True, help="Leave out and list rows that lack a number.")
@click.option(
    "--html", type=click.Path(path_type=Path), metavar="OUT", help="Write a page of plots."
)
@click.option("--json", "as_json", is_flag=True, help="Print JSON instead of tables.")
def report_command(file: Path, html: Path | None, as_json: bool, **options: Any) -> None:
    """Evaluate the predictions in FILE: a CSV, TSV, xlsx or Parquet file with one row a case.

    \b
    Example:
      metrics-course report test.csv --actual price --predicted linear forest
    """
    from course_utils.evaluation.result import check_destination, report

    if not (options["predicted"] or options["interval"]):
        raise click.UsageError("Name the predictions with --predicted, or a band with --interval.")
    if html:
        check_destination(html, [path for path in (file, options["train"]) if path])
    is_large = file.is_file() and file.stat().st_size > _PROGRESS_FROM_BYTES
    with _progress_bar(is_large, stages=3 if html else 2) as progress:
        result = report(file, progress=progress, **options)
        if html:
            result.save(html, progress)
    if as_json:
        click.echo(result.to_json())
    else:
        from rich.console import Console

        from course_utils.evaluation.rendering import terminal

        terminal.write(result.analysis, result.findings, Console())


@contextmanager
def _progress_bar(wanted: bool, stages: int) -> Iterator[Callable[[str, float], None]]:
    if not wanted:
        yield lambda stage, share: None
        return
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task(_STAGES[0], total=None)  # it pulses until the rows are read
        yield lambda stage, share: bar.update(
            task, description=stage, total=stages, completed=_STAGES.index(stage) + share
        )
