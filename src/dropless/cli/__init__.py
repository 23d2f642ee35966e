"""The `dropless` command. Each subcommand imports what it needs only when it runs."""

import sys
from typing import Annotated
lazy from importlib import metadata

import typer

from dropless.errors import DroplessError, using_files

from . import book, bundle, classroom, cluster, exercises, explain, incident, record, rehearse, start
from .reporting import say

app = typer.Typer(
    help="A hands-on course on keeping Kubernetes services up.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.command()(start.start)
app.command("list")(exercises.list_labs)
for command in (
    exercises.check,
    explain.explain,
    rehearse.rehearse,
    book.book,
    cluster.up,
    cluster.down,
    cluster.doctor,
    cluster.env,
    bundle.bundle,
    record.record,
):
    app.command()(command)
app.add_typer(incident.app, name="incident")
app.add_typer(classroom.app, name="class")


def _show_version(asked: bool) -> None:
    if asked:
        typer.echo(f"dropless {metadata.version('dropless')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool,
        typer.Option("--version", help="Show the version and exit.", callback=_show_version, is_eager=True),
    ] = False,
) -> None:
    pass


def main() -> None:
    try:
        with using_files():
            app()
    except DroplessError as error:
        say(str(error))
        sys.exit(error.exit_status)
