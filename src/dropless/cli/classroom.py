"""`dropless class`: a class on one shared cluster."""

import json
from datetime import datetime, timedelta
from pathlib import Path
from typing import Annotated

import typer

from dropless.errors import printable
lazy from dropless.classroom.roster import read
lazy from dropless.classroom.shared import Classroom, joining
lazy from dropless.course import workspace

from .board import board
from .class_options import DEFAULT_NAME, Context, Kubeconfig, Name
from .cluster import Json, progress

app = typer.Typer(help="Teach on one shared cluster, or join a class that does.", no_args_is_help=True)


@app.command()
def up(
    roster: Annotated[
        Path, typer.Argument(help="A CSV or xlsx file of names, and perhaps e-mail addresses.")
    ],
    registry: Annotated[
        str, typer.Option(metavar="ADDRESS", help="Where to push the app's images, for the nodes to pull.")
    ],
    context: Context = None,
    kubeconfig: Kubeconfig = None,
    name: Name = DEFAULT_NAME,
    hours: Annotated[int, typer.Option(min=1, max=720, help="How long a learner's kubeconfig lasts.")] = 24,
    to: Annotated[Path, typer.Option(metavar="DIR", help="Where to write those.")] = Path("kubeconfigs"),
    as_json: Json = False,
) -> None:
    """Give each learner namespaces, a quota and a kubeconfig. Safe to repeat."""
    classroom = Classroom(kubeconfig, context, name)
    done = classroom.up(read(roster), registry, timedelta(hours=hours), to, progress())
    if as_json:
        learners = [
            {"id": it.learner.id, "name": it.learner.name, "email": it.learner.email}
            | {"kubeconfig": str(it.kubeconfig), "expires": it.expires.isoformat(), "new": it.is_new}
            for it in done.places
        ]
        print(
            json.dumps({"learners": learners, "changed": done.written, "unlisted": done.unlisted}, indent=2)
        )
        return
    new = [place for place in done.places if place.is_new]
    for place in new:
        print(
            f"{place.kubeconfig}  {printable(place.learner.name)}  {printable(place.learner.email)}".rstrip()
        )
    until = _local(min(place.expires for place in done.places))
    print(f"Learners: {len(done.places)}, until {until}. Changes: {done.written}. New files: {len(new)}.")
    if new:
        print("Send each learner their own file. They run: dropless class join FILE")
    if done.unlisted:
        print(f"No longer on the roster, and kept until you name them to `down`: {' '.join(done.unlisted)}")


@app.command()
def down(
    learners: Annotated[
        list[str] | None, typer.Argument(metavar="ID", help="Default: the whole class.")
    ] = None,
    context: Context = None,
    kubeconfig: Kubeconfig = None,
    name: Name = DEFAULT_NAME,
    as_json: Json = False,
) -> None:
    """Remove what `up` made on the cluster, and nothing else."""
    removed = Classroom(kubeconfig, context, name).down(learners or [])
    if as_json:
        print(json.dumps({"namespaces": removed}))
    elif removed:
        print(f"The kubeconfigs no longer work. The cluster is deleting {len(removed)} namespaces.")
    else:
        print(f"This cluster has no class named {name}. Nothing was removed.")


app.command()(board)


@app.command()
def join(file: Annotated[Path, typer.Argument(help="The kubeconfig that your instructor sent.")]) -> None:
    """Work on the class's cluster from now on. It needs no Docker."""
    seat = joining.join(file, progress())
    _rename_images()
    print(f"You are in {printable(seat.classroom)}, until {_local(seat.expires)}. Next: dropless start")


@app.command()
def leave() -> None:
    """Go back to a cluster of your own. Your work stays."""
    joining.leave()
    _rename_images()
    print("You are in no class. Next: dropless start")


def _rename_images() -> None:
    """In those files of the workspace that the learner has not edited."""
    if folder := workspace.find():
        workspace.install(folder)


def _local(moment: datetime) -> str:
    return f"{moment.astimezone():%a %d %b %H:%M %Z}"
