"""An exercise or an incident, as its scenario.yaml declares it."""

# ruff: noqa: RUF012 (msgspec copies an empty default for each instance)

from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta

from dropless.errors import BadInput
from dropless.run import Traffic

from . import declared
from .declared import Declared

# `restart`, `wait: rolled_out` or `steer: {pod: 0, HANG: process}`
type Call = str | dict[str, Any]


class Test(Declared, frozen=True):
    """One trial of the learner's manifest."""

    name: str
    steps: list[Call]
    passes_when: list[Call] = []
    traffic: list[Traffic] = msgspec.field(default_factory=lambda: [Traffic()])
    env: dict[str, str | float] = {}
    ready: bool = True
    whole_nodes: bool = False
    start_on: Literal[0, 1] | None = None
    logs: bool = True
    start_from: list[str] = []  # deployed in place of the learner's files, which a step then applies


class Fix(Declared, frozen=True):
    files: list[str]
    why: str
    fails: str = ""  # the check that refuses it; a right fix has none


class Scenario(Declared, frozen=True):
    title: str
    goal: str
    trials: Annotated[list[Test], Meta(min_length=1)]
    hints: Annotated[list[str], Meta(min_length=3, max_length=3)]
    starter_fails: str  # the check that refuses the starter
    fixes: Annotated[list[Fix], Meta(min_length=1)]  # the first is the solution
    starter: list[str] = msgspec.field(default_factory=lambda: ["exercise.yaml"])
    editable: list[str] = []  # what is pinned unless named here: see pins.py
    pinned: list[str] = []  # further fields of the Deployment
    # An incident has these too.
    cause: str = ""  # told after a pass
    lab: str = ""  # which teaches it
    onset: Test | None = None  # what leaves the evidence, if not the first trial


def split(call: Call) -> tuple[str, list[Any], dict[str, Any]]:
    """A call's name, and its positional and named arguments."""
    if isinstance(call, str):
        return call, [], {}
    if len(call) != 1:
        raise BadInput(f"{call} names {len(call)} things.", "Give each its own line, starting with a dash.")
    [(name, given)] = call.items()
    return (name, [], dict(given)) if isinstance(given, dict) else (name, [given], {})


def load(folder: Path) -> Scenario:
    cure = "In a clone, docs/adding-a-lab.md describes the format."
    return declared.load(folder / "scenario.yaml", Scenario, cure)
