"""Whether the machine kept up. A starved machine loses requests that the manifest would have saved."""

import math
from collections.abc import Callable, Iterable
from typing import NamedTuple

from dropless.model import ALLOWANCE, KUBELET_RELIST
from dropless.run import CLASS_QUOTA, Request, Run, Span

from . import delays
from .routing import ROUTING_LIMIT
from .suspects import Suspect

LATE = 0.15  # a generator with a CPU share of its own is this late only when the machine is starved
MOST_LATE = 0.1  # the share of late requests up to which it has still kept its rate
SLOW_START = 5.0  # a healthy node takes one or two seconds, even with several pods at once
# A probe's timer, and then the news of its verdict: if the two use up the allowance, one has taken this.
HALF = ALLOWANCE / 2
RESYNC = 1.0  # the EndpointSlice controller waits this long when its cache is stale
CURE = "Close other programs and run it again."
CLOCK_CURE = "Keep the machine awake, and run it again. On WSL 2, `wsl --shutdown` resets the clock."
NO_ROOM = {
    "FailedScheduling": ("Insufficient", "Too many pods"),
    "FailedCreate": (f"exceeded quota: {CLASS_QUOTA}",),
}


class Sign(NamedTuple):
    delays: Callable[[Run], Iterable[Span]]
    starved: float  # no healthy machine takes longer
    telling: float  # a healthy one can, yet it is enough to push a measured time out of its window
    sentence: str


SIGNS = (
    Sign(delays.requests, LATE, LATE, "the traffic generator was held up for {} s"),
    Sign(delays.news, ALLOWANCE, HALF, "news from the cluster took {} s to arrive"),
    Sign(delays.routing, ROUTING_LIMIT, ROUTING_LIMIT, "routing followed the endpoints {} s late"),
    Sign(delays.unanswered, SLOW_START, SLOW_START, "the control plane had not acted after {} s"),
    Sign(delays.pulls, ALLOWANCE, HALF, "a node took {} s to pull an image"),
    Sign(delays.starts, SLOW_START, SLOW_START / 2, "a node took {} s to start a container"),
    Sign(delays.restarts, ALLOWANCE, ALLOWANCE, "a node took {} s to restart a container"),
    Sign(delays.probes, HALF, HALF, "a probe came {} s late"),
    Sign(delays.work, HALF, HALF, "the app waited over {} s for a CPU"),
    Sign(delays.commands, HALF, HALF, "a probe's command ended {} s late"),
    Sign(
        delays.first_readiness,
        KUBELET_RELIST + HALF,
        KUBELET_RELIST,
        "a node had not probed a started container for {} s",
    ),
    Sign(delays.statuses, HALF, HALF, "a node took {} s to report a readiness probe's verdict"),
    Sign(delays.kills, KUBELET_RELIST + HALF, HALF, "a node took {} s to act on a liveness probe's verdict"),
    Sign(
        delays.exits,
        KUBELET_RELIST + ALLOWANCE,
        KUBELET_RELIST,
        "a node had not reported a container's end after {} s",
    ),
    Sign(delays.stops, KUBELET_RELIST + HALF, HALF, "a node began to stop a pod {} s late"),
    Sign(delays.orders, HALF, HALF, "an order took {} s to reach the app"),
    Sign(delays.endpoints, RESYNC + HALF, HALF, "an endpoint followed its pod {} s late"),
)


def generator_fault(run: Run) -> str:
    """Why the requests are no fair sample of the run, if they are not."""
    late = [request.lag for request in run.requests if request.lag > LATE]
    if late and (len(late) > MOST_LATE * len(run.requests) or max(late) > ALLOWANCE):
        return f"the traffic generator fell behind: {len(late)} requests left up to {max(late):.1f} s late"
    return ""


def clock_fault(run: Run) -> str:
    return f"the machine slept or its clock was set, by {run.clock_step:g} s" if run.clock_step else ""


def strain(run: Run, before: float = math.inf, keen: bool = False, signs: Iterable[Sign] = SIGNS) -> str:
    """The first sign that the machine was too busy for its timings to be trusted.

    A delay that began after `before` cannot have caused what happened then. With `keen`, a slighter one
    counts: a learner's fix is given room to spare, but a lab's claim has only the allowance.
    """
    if run.clock_step:
        return clock_fault(run)
    for event in run.events:
        if event.t < before and any(words in event.message for words in NO_ROOM.get(event.reason, ())):
            return "the cluster had no room for a pod"
    for sign in signs:
        longest = max((end - start for start, end in sign.delays(run) if start < before), default=0)
        if longest > (sign.telling if keen else sign.starved):
            return sign.sentence.format(f"{longest:.1f}")
    return ""


def doubted(run: Run, failure: str, before: float = math.inf, keen: bool = False) -> tuple[bool | None, str]:
    """A failure that a starved machine could have caused. It stands unless there is a sign of that."""
    if sign := strain(run, before, keen):
        return None, f"{failure} But {sign}, so the machine may be at fault. {CURE}"
    return False, failure


def doubted_if_ready_lapsed(run: Run, failure: str) -> tuple[bool | None, str]:
    """A busy machine can make a probe time out, but it cannot make anybody delete a pod sooner."""
    lapsed = any(span.end < (pod.deleted or run.end) for pod in run.pods for span in pod.ready_spans)
    return doubted(run, failure) if lapsed else (False, failure)


def lost_on_any_machine(request: Request, suspects: list[Suspect]) -> bool:
    """Whether a faster machine could not have been relied on to save this request."""

    def by_design(suspect: Suspect) -> bool:
        pod = suspect.pod
        if pod is None:
            return False
        if suspect.reason == "node lost":
            return True
        if suspect.reason == "backend":
            return True
        if suspect.reason in ("booting", "warming", "failing"):
            return not pod.restarts  # a probe that timed out under strain may have caused the restart
        if suspect.reason in ("exited", "cut off", "closed") and pod.deleted is not None:
            return request.reused or request.t < pod.deleted + ROUTING_LIMIT - ALLOWANCE / 2
        return False

    return all(map(by_design, suspects))
