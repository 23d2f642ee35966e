"""Whether a lab's trial is to be repeated.

A lab makes its claims in later cells, so this is decided from the run alone: by the signs of overload,
and never by what the run showed.
"""

from collections.abc import Iterable

from dropless.run import Run

from . import delays, luck, machine
from .causes import evidence

# These move a whole run later, and no claim measures them.
UNTIMED = (delays.requests, delays.starts, delays.restarts)
TIMED = tuple(sign for sign in machine.SIGNS if sign.delays not in UNTIMED)
RELEASES = {"apply", "restart", "status", "undo", "get"}


def reason(run: Run) -> str:
    """Empty if the run can be trusted."""
    if run.gave_up or run.clock_step:
        return machine.strain(run, keen=True)
    if sign := overload(run) or ("" if run.failures else luck.cold_start(run)):
        return sign
    # The claims on a release are about its requests, and not about any time.
    is_release = run.requests and {action.verb for action in run.actions} <= RELEASES
    if is_release and all(machine.lost_on_any_machine(*case) for case in evidence(run)):
        return ""
    is_unexplained = any(it.reason == "unknown" for _, suspects in evidence(run) for it in suspects)
    return machine.strain(run, keen=True, signs=machine.SIGNS if is_unexplained else TIMED)


def sentences(runs: Iterable[Run]) -> tuple[str, ...]:
    """One for each run that is a repeat."""
    return tuple(
        f"“{run.name}” was repeated with the machine to itself. The first run was inconclusive: "
        f"{run.repeated.removesuffix(machine.CURE).removesuffix(machine.CLOCK_CURE).rstrip('. ')}."
        for run in runs
        if run.repeated
    )


def overload(run: Run) -> str:
    """A sign that too much ran at once."""
    serious = [sign for sign in machine.SIGNS if sign.delays in (delays.news, delays.routing, delays.starts)]
    return machine.generator_fault(run) or machine.strain(run, signs=serious)
