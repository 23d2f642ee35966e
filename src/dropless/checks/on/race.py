"""The race between a deleted pod's shutdown and the routing that still leads to it."""

import math
from collections import Counter
from itertools import pairwise

from dropless.run import Pod, Run

from ..causes import causes
from ..registry import Outcome, check
from ..routing import Routing
from .endings import NO_DELETION, deletions

SIGNIFICANCE = 0.01


def losses(run: Run) -> list[int]:
    """For each deletion, how many requests failed before the next one."""
    times = [deleted for _, deleted in deletions(run)]
    return [sum(start <= r.t < end for r in run.failures) for start, end in pairwise([*times, math.inf])]


def routing_delays(run: Run) -> list[float]:
    """From each deletion to the last new connection that the pod answered."""
    return [end - start for start, end in Routing(run, "web").trails()]


def lost_most(run: Run) -> Pod:
    """The deleted pod with most failed requests to its name. A request itself may name no pod."""
    blamed = Counter(pod for cause in causes(run) for suspects in cause.suspects for pod in suspects)
    return max(run.deleted_pods, key=lambda pod: blamed[pod.name])


def routed_longest(run: Run) -> Pod:
    """The deleted pod whose last request came longest after its deletion."""
    last = {request.pod: request.t for request in sorted(run.requests, key=lambda request: request.t)}
    return max(deletions(run), key=lambda it: last.get(it[0].name, -math.inf) - it[1])[0]


def chance(lossy: int, among: int, other_lossy: int, other_among: int) -> float:
    """Fisher's exact test: how often a shuffle would deal the first group this many lossy ones, or more."""
    everything, all_lossy = among + other_among, lossy + other_lossy
    deals = sum(
        math.comb(all_lossy, k) * math.comb(everything - all_lossy, among - k)
        for k in range(lossy, among + 1)
    )
    return deals / math.comb(everything, among)


@check()
def lossier_beyond_chance(run: Run, than: Run) -> Outcome:
    """It counts deletions, not requests: those that one deletion loses are a single event."""
    ours, theirs = losses(run), losses(than)
    lossy, other_lossy = sum(map(bool, ours)), sum(map(bool, theirs))
    p = chance(lossy, len(ours), other_lossy, len(theirs))
    return p <= SIGNIFICANCE, (
        f"{lossy} of {len(ours)} deletions lost requests, against {other_lossy} of {len(theirs)} in "
        f"“{than.name}”. Chance alone would do that 1 time in {1 / p:,.0f}; "
        f"the bar is 1 in {1 / SIGNIFICANCE:.0f}."
    )


@check(timing=False)
def withdrawn_by_deletion(run: Run) -> Outcome:
    """Each deleted pod's endpoint turned unready while it still passed its readiness probe."""
    for pod in run.deleted_pods:
        if not any(e.terminating and e.serving and not e.ready for e in pod.endpoints):
            return False, f"The endpoint of {pod.short_name} was never unready, terminating and serving."
    count = len(run.deleted_pods)
    text = f"All {count} endpoints turned unready and terminating while their pods still passed the probe."
    return (True, text) if count else NO_DELETION


@check(timing=False)
def kept_listening(run: Run, seconds: float) -> Outcome:
    """A pod that closes its port sooner loses nothing only by luck."""
    spells = [
        min((p.start for p in pod.phases if p.condition in ("draining", "exited")), default=run.end) - deleted
        for pod, deleted in deletions(run)
    ]
    if not spells:
        return NO_DELETION
    text = f"The first pod to close its port did so {max(0, min(spells)):.1f} s after its deletion."
    return min(spells) >= seconds, f"{text} It has to stay open for {seconds:g} s."
