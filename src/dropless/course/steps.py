"""A scenario's steps as a script: each names a method of the Stage, and `until` names a condition."""

import inspect
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from dropless.errors import BadInput
from dropless.lab import Stage, until
from dropless.run import BACKEND, Traffic

from . import declared
from .scenario import Call, split


def validate(steps: list[Call]) -> None:
    """Refuse a step or a condition that does not exist, before anything is deployed."""
    for name, args, named in map(split, steps):
        if (args and name in ("send", "apply_in_order")) or "condition" in named:
            cure = "For example: `send: {rate: 20}`, `apply_in_order: {pause: 2}` or `wait: {until: ready}`."
            raise BadInput(f"{name} was given the wrong parameters.", cure)
        if name == "send":
            declared.converted(named, Traffic, name, "Give it the fields of an entry under `traffic`.")
        else:
            _fits(name, _named("step", name, _functions(Stage)), [None, *args], _as_taken(name, named))
        for call in args if name == "wait" and args else [named["until"]] if "until" in named else []:
            name, args, named = split(call)
            _fits(name, _named("condition", name, _functions(until)), args, named)


def _functions(owner: object) -> dict[str, Callable[..., object]]:
    return {name: it for name, it in inspect.getmembers(owner, inspect.isfunction) if name[0] != "_"}


def _named(what: str, name: str, known: dict[str, Callable[..., object]]) -> Callable[..., object]:
    if name not in known:
        raise BadInput(f"There is no {what} named {name}.", f"Choose from: {', '.join(known)}.")
    return known[name]


def _as_taken(step: str, named: dict[str, Any]) -> dict[str, Any]:
    return {"condition" if (step, key) == ("wait", "until") else key: given for key, given in named.items()}


def _fits(name: str, function: Callable[..., object], args: list[Any], named: dict[str, Any]) -> None:
    try:
        inspect.signature(function).bind(*args, **named)
    except TypeError as error:
        raise BadInput(f"{name} was given the wrong parameters: {error}.") from None
    if (pod := named.get("pod", 0)) != BACKEND and (type(pod) is not int or pod < 0):
        raise BadInput(f"{name} was given the pod {pod!r}.", f"Give 0 for the oldest, or {BACKEND}.")


def script(steps: list[Call], answer: Sequence[Path] = ()) -> Callable[[Stage], None]:
    def perform(stage: Stage) -> None:
        pods = stage.pods

        def resolved(named: dict[str, Any]) -> dict[str, Any]:
            """`pod: 0` is the oldest of the pods that there were at first."""
            if named.get("pod") == BACKEND:
                return named | {"pod": stage.backend}
            return named | {"pod": (pods or stage.pods)[named["pod"]]} if "pod" in named else named

        def condition(call: Call) -> until.Condition:
            name, args, named = split(call)
            found: until.Condition = getattr(until, name)(*args, **resolved(named))
            return found

        for name, args, named in map(split, steps):
            if name == "wait" and named.get("within") is not None:  # a limit that the answer has to meet
                stage.require(condition(named["until"]), named["within"], renew=False, exact=True)
            elif name == "wait":
                stage.wait(condition(args[0] if args else named["until"]))
            elif name == "observe" and "until" in named:
                stage.observe(named["seconds"], condition(named["until"]))
            elif name == "apply_in_order":
                stage.apply_in_order(*answer, **named)
            elif name == "send":
                stage.send(Traffic(**named))
            else:
                getattr(stage, name)(*args, **resolved(named))

    return perform
