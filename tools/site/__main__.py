from pathlib import Path

import click

from tools.site import explorer_pages, lite, mathematics, pages, runtime
from tools.site.downloads import ROOT


@click.command()
@click.argument("out", type=click.Path(file_okay=False, path_type=Path), default=ROOT / "site")
def main(out: Path) -> None:
    """Build the lessons, the explorers, JupyterLite and the manual into OUT."""
    out = out.resolve()
    pages.build(out)
    mathematics.typeset(out)
    explorer_pages.build(out)
    runtime.build(out)
    lite.build(out)
    (out / ".nojekyll").touch()  # Or GitHub Pages leaves out folders that begin with "_".
    click.echo(f"Built {out}. To try it: python -m http.server --bind 127.0.0.1 --directory {out}")


main()
