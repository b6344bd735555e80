"""The `metrics-course` command. Each subcommand imports what it needs, to start quickly."""

import io
import sys
from pathlib import Path
from typing import Any

import click

from course_utils.classroom import commands as classroom
from course_utils.errors import CourseError
from course_utils.evaluation.command import report_command

_FOLDER = click.Path(file_okay=False, path_type=Path)


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(errors="replace")  # Not every terminal can print R².
        try:
            return super().invoke(ctx)
        except CourseError as error:
            raise click.ClickException(str(error)) from None
        except OSError as error:
            if isinstance(error, BrokenPipeError) or not error.strerror:
                raise
            place = f"{error.filename}: " if error.filename else ""
            raise click.ClickException(f"{place}{error.strerror}.") from None


@click.group(cls=_Commands)
@click.version_option(package_name="regression-metrics-course")
def main() -> None:
    """A course on regression metrics. Begin with `metrics-course start`."""
    # JupyterLab and nbformat import jsonschema, which takes over a second to load this optional
    # checker of a format ("iri") that none of their schemas has. None makes it look absent.
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]


@main.command(context_settings={"ignore_unknown_options": True})
@click.argument("arguments", nargs=-1, metavar="[DIR] [JUPYTERLAB OPTIONS]")
@click.option("--copy-only", is_flag=True, help="Make or update the copy, but don't open it.")
@click.option(
    "--bring",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    metavar="ZIP",
    help="Add a backup that you made on the website.",
)
def start(arguments: tuple[str, ...], copy_only: bool, bring: Path | None) -> None:
    """Copy the course to DIR and open it in JupyterLab, where you stopped.

    DIR is the folder that you last started, and at first `metrics-course` in your home folder.
    Your edits are kept.
    """
    from course_utils import lab, workspace

    named, options = lab.folder_and_options(arguments)
    folder = Path(named).expanduser() if named else workspace.usual_folder()
    changes = workspace.copy_course(folder)
    workspace.remember(folder)
    click.echo(f"Your course is in {folder.resolve()}")
    click.echo(f"Files added: {len(changes.added)}. Updated: {len(changes.updated)}.")
    for name, newer in changes.beside.items():
        click.echo(f"Kept your edited {name}. The newer version is beside it, as {newer}.")
    if bring:
        from course_utils.practice import my_work

        click.echo("\n".join(my_work.bring(bring, folder)))
    if not copy_only:
        lab.serve(folder, workspace.where_stopped(folder), options)


@main.command()
@click.argument("folder", metavar="[DIR]", type=_FOLDER, required=False)
def progress(folder: Path | None) -> None:
    """Show which skills you have learned, and what to do next."""
    from course_utils import workspace
    from course_utils.practice import record, summary

    folder = folder or workspace.usual_folder()
    found = record.find_workspace(folder) if folder.is_dir() else None
    if found is None:
        raise CourseError(f"{folder} holds no course. Make one with `metrics-course start`.")
    click.echo(summary.as_text(summary.Progress(record.of_workspace(found))))


for _command in (report_command, *classroom.COMMANDS):
    main.add_command(_command)
