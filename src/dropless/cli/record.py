"""dropless record"""

from typing import Annotated

import typer
lazy from nbformat import NotebookNode

from dropless.course import catalogue
from dropless.errors import BadInput, ExpectationFailed
lazy from dropless.book import notebooks, recording
lazy from dropless.cluster import seat


def record(
    labs: Annotated[list[str] | None, typer.Argument(help="Ids or numbers. Default: every lab.")] = None,
) -> None:
    """Run labs on the cluster and keep their outputs for the book."""
    if not catalogue.IS_CLONE:
        cause = "Recording rewrites the course's own notebooks, and this is an installed copy."
        raise BadInput(cause, "Run it in a clone of the course.")
    if seat.load():
        raise BadInput("A recording needs whole nodes, and you are in a class.", seat.LEAVE)
    failed = []
    for lab in [catalogue.find(name) for name in labs] if labs else catalogue.labs():
        typer.secho(lab.id, bold=True)
        try:
            recorded = recording.record(lab.notebook, on_cell=lambda cell: typer.echo(_line(cell)))
        except ExpectationFailed as error:
            typer.echo(error, err=True)
            failed.append(lab.id)
            continue
        cells = notebooks.code_cells(recorded)
        typer.echo(f"Recorded in {sum(map(_seconds, cells)):.1f} s. The slowest cell:")
        for cell in sorted(cells, key=_seconds)[-1:]:
            typer.echo(_line(cell))
    if failed:
        raise ExpectationFailed(
            f"Not recorded: {', '.join(failed)}.",
            f"Mend the cause, then run `dropless record {' '.join(failed)}`.",
        )


def _seconds(cell: NotebookNode) -> float:
    return float(cell.metadata["dropless"]["seconds"])


def _line(cell: NotebookNode) -> str:
    return (
        f"{cell.execution_count or '':>4} {_seconds(cell):6.1f} s  {cell.source.strip().splitlines()[0][:80]}"
    )
