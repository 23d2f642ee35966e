"""Did the requests survive?"""

from dropless.run import Run

from .. import luck, machine
from ..causes import Reason, causes, evidence
from ..registry import Outcome, check

FEWEST_REQUESTS = 100


@check(timing=False)
def no_failed_requests(run: Run) -> Outcome:
    return at_most_failed(run, 0)


@check(timing=False)
def at_most_failed(run: Run, allowed: int) -> Outcome:
    failed, sent = len(run.failures), len(run.requests)
    count = f"{_some(failed)} of {sent:,} requests failed" + (f" ({allowed} allowed)" if allowed else "")
    if fault := machine.generator_fault(run):
        return None, f"{count}, but {fault}. {machine.CURE}"
    if failed > allowed:
        certain = sum(machine.lost_on_any_machine(*case) for case in evidence(run))
        if certain <= allowed and (sign := machine.strain(run)):
            return None, f"{count}, but {sign}, so the machine may be at fault. {machine.CURE}"
        return False, f"{count}. {_main_causes(run)}"
    if sent < FEWEST_REQUESTS:
        return None, f"{count}, but it takes at least {FEWEST_REQUESTS} to tell."
    if not _was_disrupted(run):
        return None, f"{count}, but nothing happened to any pod, so nothing was put to the test."
    if not failed and (lucky := luck.cold_start(run) or luck.sudden_stop(run)):
        return None, f"{count}, but {lucky}. {machine.CURE}"
    return True, f"{count}."


@check()
def lost_requests(run: Run, because: Reason | None = None) -> Outcome:
    """Some failed; with `because`, some for which that is a possible reason."""
    count = f"{_some(len(run.failures))} of {len(run.requests):,} requests failed."
    matching = [cause for cause in causes(run) if because is None or because in cause.reasons]
    if not matching:
        return False, f"{count} {_main_causes(run)} Expected a loss{f' from: {because}' if because else ''}."
    return True, f"{count} {matching[0].sentence}."


def _some(count: int) -> str:
    return f"{count:,}" if count else "None"


def _main_causes(run: Run) -> str:
    return " ".join(f"{cause.sentence}." for cause in causes(run)[:3])


def _was_disrupted(run: Run) -> bool:
    """Whether any pod came, went, or changed its behaviour while the traffic ran."""
    first, last = run.requests[0].t, run.requests[-1].t
    changes = [line.t for line in run.logs if line.event == "set"]  # a backend's too
    for pod in run.pods:
        changes += [state.t for state in pod.states[1:]] + [phase.start for phase in pod.phases]
    return any(first <= t <= last for t in changes)
