"""Why each failed request failed, in groups, each with its sentence."""

from collections import defaultdict
from dataclasses import dataclass

from dropless.run import Outcome, Request, Run

from . import backend
from .phrases import spread
from .routing import Routing
from .suspects import Reason, Suspect, suspects

__all__ = ["Cause", "Reason", "causes", "evidence"]

type Evidence = list[tuple[Request, list[Suspect]]]

OUTCOMES = {"refused": "refused", "reset": "reset", "timeout": "timed out"}
STATES: dict[Reason, str] = {
    "booting": "was still booting",
    "warming": "was still warming up",
    "failing": "was failing",
    "hung": "hung",
    "slow": "was too slow",
    "backend": "got no good answer from its backend",
    "queued": "had no worker free",
    "shed": "had a full queue",
    "exited": "had exited",
    "cut off": "exited before it could answer",
    "closed": "was shutting down and had closed the socket",
    "node lost": "was on a lost node",
}


@dataclass(frozen=True)
class Cause:
    outcome: Outcome
    reasons: frozenset[Reason]  # more than one where the evidence cannot tell them apart
    requests: tuple[Request, ...]
    suspects: tuple[tuple[str, ...], ...]  # for each request, the pods that it can have reached
    sentence: str  # 31 refused: they reached web-x7k2p 0.0–0.8 s after it exited


def evidence(run: Run) -> Evidence:
    """Kept on the run, which never changes: a verdict and its picture ask for it up to four times."""
    if "evidence" not in vars(run):
        vars(run)["evidence"] = _gather(run)
    found: Evidence = vars(run)["evidence"]
    return found


def _gather(run: Run) -> Evidence:
    if not run.failures:
        return []
    services = {traffic.client: traffic.service for traffic in run.traffic}
    routing = {service: Routing(run, service) for service in {"web", *services.values()}}
    pods = {pod.name: pod for pod in run.pods}
    outages = backend.outages(run)
    dependent = {traffic.client for traffic in run.traffic if traffic.path in ("/", "/health")}

    def against(r: Request) -> list[Suspect]:
        in_outage = r.client in dependent and any(span.overlaps(r.t, r.t + r.latency) for span in outages)
        return suspects(r, routing[services.get(r.client, "web")], pods.get(r.pod), in_outage)

    return [(request, against(request)) for request in run.failures]


def causes(run: Run) -> list[Cause]:
    """Every failed request of the run in exactly one group, the largest first."""
    groups: defaultdict[tuple[Outcome, frozenset[Reason], bool], Evidence] = defaultdict(list)
    for request, found in evidence(run):
        reasons = frozenset(suspect.reason for suspect in found)
        groups[request.outcome, reasons, request.reused and reasons == {"exited"}].append((request, found))
    return [
        Cause(
            outcome,
            reasons,
            tuple(request for request, _ in group),
            tuple(tuple(suspect.pod.name for suspect in found if suspect.pod) for _, found in group),
            f"{len(group):,} {_what(group)}: {_why(group, reasons)}",
        )
        for (outcome, reasons, _), group in sorted(groups.items(), key=lambda item: -len(item[1]))
    ]


def _what(group: Evidence) -> str:
    statuses = sorted({str(request.status) for request, _ in group})
    return OUTCOMES.get(group[0][0].outcome) or f"got {' or '.join(statuses)}"


def _why(group: Evidence, reasons: frozenset[Reason]) -> str:
    if reasons == {"unknown"}:
        return "cause unknown"
    nowhere = "the Service had no ready endpoint"
    if reasons == {"no endpoints"}:
        return nowhere
    names = {suspect.pod.short_name for _, found in group for suspect in found if suspect.pod}
    they, one = "it" if len(group) == 1 else "they", len(names) == 1
    who = min(names) if one else "a pod"
    if reasons == {"exited"}:
        delays = [max(0, request.t - max(suspect.since for suspect in found)) for request, found in group]
        after = "just" if spread(delays) == "0.0" else f"{spread(delays)} s"
        verb = "used a connection to" if group[0][0].reused else "reached"
        if any(len(found) > 1 for _, found in group):  # it is not known which of them each one reached
            return f"{they} {verb} a pod that had {_ended(group)}, {after} after the latest one did"
        return f"{they} {verb} {who} {after} after it {_ended(group)}"
    states = " or ".join(text for reason, text in STATES.items() if reason in reasons)
    reached = f"{they} reached {who}{', which' if one else ' that'} {states}"
    return f"{reached}, or {nowhere}" if "no endpoints" in reasons else reached


def _ended(group: Evidence) -> str:
    draining = any(s.pod and s.pod.logged("closed") for _, found in group for s in found)
    return "stopped listening" if draining and not group[0][0].reused else "exited"
