"""`dropless list` and `dropless check`."""

import json
from pathlib import Path
from typing import Annotated

import typer
lazy from msgspec import structs
lazy from rich.console import Console
lazy from rich.table import Table

lazy from dropless import views
lazy from dropless.course import marks, standing, workspace
lazy from dropless.course.exercise import Exercise
lazy from dropless.lab import Api, Generator, namespaces

from .cluster import Json
from .reporting import finish, following, say

NO_WORKSPACE = "No progress is recorded, since there is no workspace here. `dropless start` makes one."


def list_labs(as_json: Json = False) -> None:
    """The labs, their exercises and the incidents, with your progress."""
    course = standing.items(workspace.find())
    if as_json:
        rows = [
            {"kind": it.kind, "id": it.id, "title": it.title, "status": it.status}
            | {"exercise": it.exercise if it.kind == "lab" else None}
            | structs.asdict(it.entry)
            for it in course
        ]
        print(json.dumps(rows, indent=2))
        return

    console = Console(highlight=False, markup=False)
    for kind, judged in (("lab", "Exercise"), ("incident", "Symptom")):
        table = Table(kind.capitalize(), judged, "Status", "Attempts", "Hints", box=None, pad_edge=False)
        table.columns[0].no_wrap = True
        for it in (item for item in course if item.kind == kind):
            counts = (str(count or "") for count in (it.entry.attempts, it.entry.hints))
            table.add_row(it.id, it.exercise or "none", it.status, *counts)
        console.print(table, "")
    console.print("Judge an exercise with `dropless check 07`.\nGo on call with `dropless incident start`.")


def check(
    lab: Annotated[str, typer.Argument(metavar="ID", help="The lab's number or name.")],
    files: Annotated[
        list[Path] | None, typer.Argument(help="Default: the workspace's exercise.yaml.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Judge an exercise by what happens to the traffic."""
    exercise, folder = Exercise.find(lab), workspace.find()
    answer = exercise.answer(workspace.manifests(exercise.lab), files or [])
    say(f"Judging {', '.join(map(str, answer))}")
    with following() as on_progress:
        api = Api()
        namespaces.remove_abandoned(api)
        [result] = exercise.judge(Generator(api), answer, on_progress=on_progress)
    say(marks.verdict(folder, exercise, result.verdict) if folder else NO_WORKSPACE)
    finish(result.verdict, as_json, views.verdict(result.verdict).text)
