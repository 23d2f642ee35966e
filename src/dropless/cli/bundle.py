"""dropless bundle"""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from dropless.cli.cluster import progress
lazy from dropless.bundle import archive, packing


def bundle(
    file: Annotated[
        Path | None, typer.Argument(metavar="FILE", help="Default: named after the platform.")
    ] = None,
) -> None:
    """Pack the course into one file, for machines like this one that have no network."""
    file = file or packing.default_name()
    packing.pack(file, progress())
    typer.echo(f"Wrote {file} ({file.stat().st_size / 1e6:.0f} MB)\nSHA-256: {archive.checksum(file)}")
    typer.echo(f"On each learner's machine: sh {shlex.quote(file.name)}")
