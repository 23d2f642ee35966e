"""Where the learner stands: every lab and incident with its progress, and what comes next."""

from pathlib import Path
from typing import Literal, NamedTuple

from . import catalogue, incidents, progress, scenario
from .progress import Entry

type Kind = Literal["lab", "incident"]


class Item(NamedTuple):
    kind: Kind
    id: str
    title: str
    exercise: str | None  # the title of what is judged, if anything is
    entry: Entry

    @property
    def status(self) -> str:
        if self.exercise is None:
            return ""
        return "passed" if self.entry.passes else "tried" if self.entry != Entry() else "to do"


def items(folder: Path | None) -> list[Item]:
    """In the order of the course."""
    done = progress.load(folder)
    found = []
    for lab in catalogue.labs():
        exercise = scenario.load(lab.folder).title if lab.has_exercise else None
        found.append(Item("lab", lab.id, lab.title, exercise, done.exercises.get(lab.id, Entry())))
    for name, incident in incidents.folders().items():
        title = scenario.load(incident).title
        found.append(Item("incident", name, title, title, done.incidents.get(name, Entry())))
    return found


def next_up(course: list[Item]) -> Item:
    """The first thing not yet passed after the furthest one that was touched; failing that, any before it."""
    touched = [index for index, item in enumerate(course) if item.entry != Entry()]
    if not touched:
        return course[0]
    ahead = course[touched[-1] :] + course[: touched[-1]]
    last_lab = [item for item in course if item.kind == "lab"][-1]
    return next((item for item in ahead if item.status in ("tried", "to do")), last_lab)
