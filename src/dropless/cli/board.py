"""`dropless class board`."""

import json
from pathlib import Path
from typing import Annotated

import typer
lazy from rich.console import Console
lazy from rich.text import Text

from dropless.errors import BadInput, printable
lazy from dropless.classroom import board_csv, board_files, board_text
lazy from dropless.classroom.board import Task, build
lazy from dropless.classroom.shared import Classroom
lazy from dropless.course import catalogue, incidents

from .class_options import DEFAULT_NAME, Context, Kubeconfig, Name
from .cluster import Json

Sources = Annotated[
    list[Path] | None,
    typer.Argument(metavar="FILE_OR_FOLDER", help="Progress files that learners handed in."),
]
Csv = Annotated[Path | None, typer.Option(metavar="FILE", help="Also write it for a spreadsheet.")]


def board(
    sources: Sources = None,
    context: Context = None,
    kubeconfig: Kubeconfig = None,
    name: Name = DEFAULT_NAME,
    csv: Csv = None,
    as_json: Json = False,
) -> None:
    """Show who is stuck on what, from a shared cluster or from progress files."""
    if bool(sources) == bool(context or kubeconfig):
        cause = f"Name progress files or a cluster{', not both' if sources else ''}."
        raise BadInput(cause, "Run `dropless class board FOLDER`, or `dropless class board --context NAME`.")
    tasks = [Task("exercise", lab.id) for lab in catalogue.labs() if lab.has_exercise]
    tasks += [Task("incident", key) for key in incidents.folders()]
    if sources:
        found = build(tasks, board_files.gather(sources))
    else:
        found = build(tasks, Classroom(kubeconfig, context, name).progress())
    if csv:
        board_csv.export(found, csv)
    if as_json:
        print(json.dumps(found.plain()))
    else:
        console = Console(highlight=False)
        console.print(Text("\n").join(board_text.lines(found, console.width)), soft_wrap=True)
    if csv:
        typer.echo(f"Wrote {printable(str(csv))}", err=True)
