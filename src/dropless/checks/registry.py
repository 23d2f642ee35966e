"""Checks by name, for `expect` in a lab and for `passes_when` in a scenario."""

import importlib
import inspect
import pkgutil
from collections.abc import Callable
from functools import cache
from typing import Any

from dropless.errors import BadInput
from dropless.run import Run

from . import machine
from .verdict import Finding, Status
lazy from . import on

# Whether it holds (None: the run cannot tell), and a sentence with what was measured.
type Outcome = tuple[bool | None, str]

_checks: dict[str, tuple[Callable[..., Outcome], bool]] = {}


def check[Check: Callable[..., Outcome]](*, timing: bool = True) -> Callable[[Check], Check]:
    """Register a function of a Run. On a starved machine, a failure of `timing` proves nothing."""

    def register(function: Check) -> Check:
        _checks[function.__name__] = function, timing
        return function

    return register


@cache
def _all() -> dict[str, tuple[Callable[..., Outcome], bool]]:
    for module in pkgutil.iter_modules(on.__path__):
        importlib.import_module(f"{on.__name__}.{module.name}")
    return _checks


def validate(name: str, *args: Any, **parameters: Any) -> None:
    if name not in _all():
        raise BadInput(f"There is no check named {name}.", f"Choose from: {', '.join(sorted(_all()))}.")
    try:
        inspect.signature(_all()[name][0]).bind(None, *args, **parameters)
    except TypeError as error:
        raise BadInput(f"The check {name} was given the wrong parameters: {error}.") from None


def evaluate(name: str, run: Run, /, *args: Any, **parameters: Any) -> Finding:
    validate(name, *args, **parameters)
    if fault := machine.clock_fault(run):
        return Finding(name, "inconclusive", f"During the run, {fault}. {machine.CLOCK_CURE}", run.name)
    function, timing = _all()[name]
    holds, text = function(run, *args, **parameters)
    if holds is False and timing:
        holds, text = machine.doubted(run, text)
    status: Status = "inconclusive" if holds is None else "passed" if holds else "failed"
    return Finding(name, status, text, run.name)
