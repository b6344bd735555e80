"""Fetch what the site bundles, with npm and pip, and keep it for the next build."""

import shutil
import subprocess
import sys
import tarfile
from collections.abc import Iterable
from pathlib import Path

import click

ROOT = Path(__file__).parents[2]
CACHE = ROOT / ".cache" / "site"
ASSETS = Path(__file__).parent / "assets"


def run(*words: object, stdin: str = "", cwd: Path | None = None) -> str:
    program = shutil.which(str(words[0]))
    if program is None:
        raise click.ClickException(
            f"Building the site needs Node.js 20 or later, with its {words[0]}."
        )
    done = subprocess.run(
        [program, *map(str, words[1:])], input=stdin, capture_output=True, encoding="utf-8", cwd=cwd
    )
    if done.returncode:
        raise click.ClickException(f"{Path(program).name} failed:\n{done.stderr[-3000:]}")
    return done.stdout


def npm_package(name: str, version: str) -> Path:
    folder = CACHE / f"{name}-{version}"
    if not folder.exists():
        CACHE.mkdir(parents=True, exist_ok=True)
        packed = run("npm", "pack", "--silent", f"{name}@{version}", cwd=CACHE).split()[-1]
        with tarfile.open(CACHE / packed) as archive:
            archive.extractall(CACHE / "unpacking", filter="data")
        (CACHE / "unpacking" / "package").rename(folder)
    return folder


def wheels(versions: Iterable[tuple[str, str]], python: str, abi: str) -> dict[str, Path]:
    """Each package's wheel for Pyodide, by its name."""
    folder = CACHE / f"wheels-{abi}"

    def found(name: str, version: str) -> Path | None:
        start = f"{name.replace('-', '_')}-{version}-".lower()
        return next(
            (path for path in folder.glob("*.whl") if path.name.lower().startswith(start)), None
        )

    versions = list(versions)
    if missing := [f"{name}=={version}" for name, version in versions if not found(name, version)]:
        target = ("--platform", f"pyemscripten_{abi}_wasm32", "--python-version", python)
        run(
            sys.executable,
            "-m",
            "pip",
            "download",
            "--no-deps",
            "--only-binary",
            ":all:",
            *target,
            "--dest",
            folder,
            *missing,
        )
    return {name: path for name, version in versions if (path := found(name, version))}
