"""The page that JupyterLab opens first. It is written anew when progress or the cluster changes."""

import re
from collections.abc import Sequence
from pathlib import Path

from dropless.cluster import seat, startup

from . import catalogue, progress, standing, workspace
from .standing import Item

FILE = "start-here.md"
MARKS = {"passed": "✓ passed", "tried": "in progress", "to do": "", "": ""}
BOOK = (
    "The chapters are in [the book](/static/book/index.html). "
    "The first is [The three probes](/static/book/probes.html)."
)
NO_BOOK = "The book is being built. Its link appears here in a moment."
NO_CLUSTER = "For a terminal, choose File, New, Terminal. The book shows a recorded run of every lab."


def write(folder: Path, has_book: bool = True) -> None:
    course = standing.items(folder)
    damaged = [path.name for path in sorted(folder.glob(progress.DAMAGED))]
    workspace.write(folder / FILE, markdown(course, damaged, _cluster(), has_book).encode())
    (folder / FILE).chmod(0o444)  # so that nobody keeps notes in a file that will be replaced


def markdown(
    course: list[Item], damaged: Sequence[str] = (), cluster: str = "", has_book: bool = True
) -> str:
    labs = [item for item in course if item.kind == "lab" and item.id != catalogue.ON_CALL]
    incidents = [item for item in course if item.kind == "incident"]
    upcoming = standing.next_up(labs + incidents)
    on_call = f"[On call](labs/{catalogue.ON_CALL}.ipynb)"
    step = _link(upcoming) if upcoming.kind == "lab" else f"the incident `{upcoming.id}`, in {on_call}"
    parts = [
        "# Dropless",
        cluster,
        f"**Next: {step}**",
        f"You have passed {_score(labs)} exercises and {_score(incidents)} incidents. "
        "The labs are independent, so start anywhere. " + (BOOK if has_book else NO_BOOK),
        *(f"> A damaged record of your progress was set aside as {_text(name)}." for name in damaged),
        "## Labs",
        _table("Lab | Exercise", [(f"{_link(it)} | {_text(it.exercise or '')}", it) for it in labs]),
        "## Incidents",
        f"Take them in {on_call}, or with `dropless incident start` in a terminal.",
        _table("Incident | Symptom", [(f"`{it.id}` | {_text(it.title)}", it) for it in incidents]),
    ]
    return "\n\n".join(filter(None, parts)) + "\n"


def _cluster() -> str:
    if seat.path().exists():
        return ""
    if step := startup.step():
        return f"> **The cluster is starting:** {_text(step)}…\n>\n> A cell that you run now waits for it."
    if failure := startup.failure():
        quoted = "\n".join(f">     {line}" for line in failure.splitlines())
        return f"> **The cluster did not start.**\n>\n{quoted}\n>\n> {NO_CLUSTER}"
    return ""


def _score(items: list[Item]) -> str:
    return f"{sum(it.status == 'passed' for it in items)} of {sum(bool(it.status) for it in items)}"


def _table(heading: str, rows: list[tuple[str, Item]]) -> str:
    lines = [
        f"| {cells} | {MARKS[it.status]} | {it.entry.attempts or ''} | {it.entry.hints or ''} |"
        for cells, it in rows
    ]
    return "\n".join([f"| {heading} | Status | Attempts | Hints |", "|:-|:-|:-|-:|-:|", *lines])


def _link(lab: Item) -> str:
    return f"[{_text(lab.title)}](labs/{lab.id}.ipynb)"


def _text(words: str) -> str:
    return re.sub(r"([\\`*_\[\]<>|&$~])", r"\\\1", " ".join(words.split()))
