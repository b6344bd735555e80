from pathlib import Path

import click

from tools.site import explorer_pages, lite, mathematics, pages, runtime, scripts, slides
from tools.site.downloads import ROOT


@click.command()
@click.argument("out", type=click.Path(file_okay=False, path_type=Path), default=ROOT / "site")
def main(out: Path) -> None:
    """Build the lessons, the explorers, the slides, JupyterLite and the manual into OUT."""
    out = out.resolve()
    python = runtime.build(out)
    folder = scripts.build(out, python)
    pages.build(out, folder)
    explorer_pages.build(out, folder)
    slides.build(out, folder)
    mathematics.typeset(out)
    lite.build(out, folder)
    (out / ".nojekyll").touch()  # Or GitHub Pages leaves out folders that begin with "_".
    click.echo(f"Built {out}. To try it: python -m http.server --bind 127.0.0.1 --directory {out}")


main()
