"""The evidence on one failed request: which pods could have caused it, and how."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from dropless.run import SEEN, Condition, Pod, Request
from dropless.run.pod import RUNTIME_DELAY

from . import waits
from .routing import STARVED_LIMIT, Routing

type Reason = Literal[
    "booting",
    "warming",
    "failing",
    "hung",
    "slow",
    "backend",
    "queued",
    "shed",
    "exited",
    "cut off",
    "closed",
    "node lost",
    "no endpoints",
    "unknown",
]

TOLERANCE = 0.05  # between an app's log line and the change that it announces


class Suspect(NamedTuple):
    reason: Reason
    pod: Pod | None = None
    since: float = 0  # when the pod got into that state


def suspects(request: Request, routing: Routing, known: Pod | None, in_outage: bool) -> list[Suspect]:
    """`in_outage`: the request needed the backend, and that was down."""
    pods = [known] if known else (routing.connected if request.reused else routing.reachable)(request.t)
    found = [suspect for pod in pods for suspect in _against(pod, request, routing, in_outage)]
    if not request.connected and routing.maybe_empty(request.t):
        found.append(Suspect("no endpoints"))
    if not found and not request.connected:  # nothing else explains it, so routing may have been late
        late = routing.reachable(request.t, STARVED_LIMIT)
        found = [suspect for pod in late for suspect in _against(pod, request, routing, in_outage)]
    return found or [Suspect("unknown")]


def _against(pod: Pod, request: Request, routing: Routing, in_outage: bool) -> Iterator[Suspect]:
    sent, ended = request.t, request.t + request.latency
    if request.outcome == "timeout" and not request.connected:
        ended = sent  # a pod that could take the connection at that moment would have

    def was(*conditions: Condition) -> float | None:
        """Since when it had been in one of these conditions, if it was while the request lasted."""
        for phase in reversed(pod.phases):
            start = _earliest(pod, phase.start) if phase.condition == "exited" else phase.start
            end = float("inf") if phase is pod.phases[-1] else phase.end
            if phase.condition in conditions and start - TOLERANCE <= ended and sent < end + TOLERANCE:
                return phase.start
        return None

    if request.outcome == "status":
        otherwise: Reason = waits.refusal(pod, request) or "failing"
        yield Suspect(otherwise if was("warming") is None else "warming", pod)
    elif request.outcome == "timeout" and any(
        span.overlaps(sent, ended) for span in routing.frozen[pod.name]
    ):
        yield Suspect("node lost", pod)
    elif not request.connected:
        # A pod that is only restarting keeps its address, and so refuses a connection at once.
        could = request.outcome != "timeout" or pod.deleted is not None
        if could and (since := was("exited", "draining")) is not None:
            yield Suspect("exited", pod, since)
        elif request.outcome == "refused" and was("pending", "booting") is not None:
            yield Suspect("booting", pod)
        elif request.outcome == "refused" and _may_have_closed(pod, ended):
            yield Suspect("closed", pod)
        elif request.outcome == "timeout" and pod.logged(SEEN) and was("hung") is not None:
            yield Suspect("hung", pod)  # its queue of connections was full
    elif request.outcome == "timeout" and was("hung") is not None:
        yield Suspect("hung", pod)
    elif request.outcome == "timeout" and pod.logged(SEEN) and was("booting") is not None:
        yield Suspect("booting", pod)  # many servers listen before they have loaded the app
    elif (since := was("exited")) is not None:
        yield Suspect("cut off" if since > sent and request.latency > TOLERANCE else "exited", pod, since)
    elif request.reused and (earlier := [end.t for end in pod.exits if end.t < sent]):
        yield Suspect("exited", pod, earlier[-1])
    elif request.outcome == "timeout" and (wait := waits.delay(pod, request, in_outage)):
        yield Suspect(wait, pod)
    elif request.outcome == "reset" and (request.pod or pod.logged(SEEN)) and _may_have_closed(pod, ended):
        yield Suspect("closed", pod)


def _may_have_closed(pod: Pod, t: float) -> bool:
    """Only the demo app logs what it closes. Any other program may do so at any time after its deletion."""
    is_silent = all(line.event in ("", SEEN) for line in pod.logs)
    return pod.deleted is not None and pod.deleted <= t and is_silent


def _earliest(pod: Pod, exited: float) -> float:
    """Unless the app logged it, the time is the runtime's, which notices an exit a little after a client."""
    ends = (end for end in pod.exits if end.t == exited and end.uncertainty)
    return next((end.earliest - RUNTIME_DELAY for end in ends), exited)
