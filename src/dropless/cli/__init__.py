"""The `dropless` command. Each subcommand imports what it needs only when it runs."""

import sys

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


def main() -> None:
    try:
        with using_files():
            app()
    except DroplessError as error:
        say(str(error))
        sys.exit(error.exit_status)
