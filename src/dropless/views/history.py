"""What the pictures need to know of a pod's life."""

import math
from collections import defaultdict
from collections.abc import Iterable
from typing import Literal

from dropless.model import Shutdown, pod_spec
from dropless.run import BACKEND, Exit, Log, Phase, Pod, Run, Span, spans

from .bars import NO_PROCESS

type ProbeResult = Literal["passed", "failed", "slow"]

LATE_NEWS = 0.5  # seconds by which the kubelet and the recorder can differ on when a pod was deleted
REPORTED_WITHIN = 5  # seconds from a failed probe to its Event


def during(run: Run, stretches: Iterable[tuple[float, float]]) -> list[Span]:
    """As much of each as lies within the run."""
    cut = (Span(max(start, run.start), min(end, run.end)) for start, end in stretches)
    return [span for span in cut if span.start < span.end]


def routed(run: Run, pod: Pod) -> list[Span]:
    """When Kubernetes offered the pod requests. Where there is no Service, when it was Ready."""
    if not run.endpoints or pod.deployment == BACKEND:
        return pod.ready_spans
    services = {traffic.service for traffic in run.traffic} or {seen.service for seen in pod.endpoints}
    return [span for service in sorted(services) for span in pod.endpoint_spans(service)]


def in_order(run: Run) -> list[Pod]:
    """By creation. Those that were there from the start stand in the order in which they leave."""
    return sorted(
        run.pods,
        key=lambda pod: (
            max(pod.created, run.start),
            family(pod),
            math.inf if pod.deleted is None else pod.deleted,
        ),
    )


def phases_of(run: Run, pod: Pod) -> list[Phase]:
    """A process hangs while its node is frozen, and cannot log that it does."""
    phases = pod.phases
    for lost, back in run.frozen(pod.now.node):
        parts = (
            part
            for start, end, condition in phases
            for part in (
                Phase(start, min(end, lost), condition),
                Phase(max(start, lost), min(end, back), condition if condition in NO_PROCESS else "hung"),
                Phase(max(start, back), end, condition),
            )
        )
        phases = [part for part in parts if part.start < part.end] or phases
    return phases


def family(pod: Pod) -> tuple[str, str]:
    """Its Deployment and its version."""
    return pod.deployment, pod.version


def shutdown(run: Run, pod: Pod) -> Shutdown | None:
    """What the manifest says, as it was last applied."""
    owners = (("Deployment", pod.deployment), ("Pod", pod.name))
    found = (one for one in run.objects if (one["kind"], one["metadata"]["name"]) in owners)
    return next((Shutdown.of(pod_spec(one)) for one in found), None)


def pre_stop(run: Run, pod: Pod) -> Span | None:
    """From deletion to the signal, if a hook ran. A pod that is older than its manifest's hook has none."""
    if (
        pod.deleted is None
        or not (declared := shutdown(run, pod))
        or not (declared.pre_stop or declared.untimed_hook)
    ):
        return None
    due = pod.deleted + declared.stop_signal_at
    main = [container.name for container in pod.now.containers[:1]]  # a sidecar does not wait for its hook
    signalled = [line.t for line in pod.logged("signal", pod.deleted - LATE_NEWS) if line.container in main]
    # Not every app logs its signals.
    signalled += [min(end.t, due) for end in pod.exits if end.t > pod.deleted and end.container in main]
    if signalled and signalled[0] > max(pod.deleted + LATE_NEWS, due - LATE_NEWS):
        return Span(pod.deleted, signalled[0])
    return None


def exit_words(pod: Pod, end: Exit) -> str:
    several = len(pod.now.containers) > 1
    words = f"{end.container} exit {end.code}" if several else f"exit {end.code}"
    return f"{words} OOMKilled" if end.reason == "OOMKilled" else words


def waits(pod: Pod) -> list[tuple[str, Span]]:
    """When its first container waited for a reason that is out of the ordinary, such as CrashLoopBackOff."""
    seen = [
        (s.t, s.containers[0].reason if s.containers[0].state == "waiting" else "")
        for s in pod.states
        if s.containers
    ]
    reasons = sorted({reason for _, reason in seen} - {"", "ContainerCreating", "PodInitializing"})
    return [(reason, span) for reason in reasons for span in spans((t, now == reason) for t, now in seen)]


def probes(run: Run, pod: Pod) -> dict[str, list[tuple[float, ProbeResult]]]:
    """By path. A process that is frozen or not listening logs none, so there Events stand in."""
    found = defaultdict(list)
    for line in pod.logged("probe"):
        handler, path = line.fields.get("handler", "http"), line.fields.get("path", "")
        found[path if handler == "http" else f"{handler} {path}".strip()].append((line.t, _result(line)))
    if "tcpSocket" not in str(run.objects):
        found.pop("tcp", None)  # to the app, a client that connects and gives up looks the same
    rows = dict(sorted(found.items()))
    logged = [t for row in rows.values() for t, result in row if result == "failed"]
    for event in run.events:
        concerns = event.reason == "Unhealthy" and event.object.rpartition("/")[2] == pod.name
        reached = "connection refused" not in event.message
        if concerns and not (reached and any(0 <= event.t - t <= REPORTED_WITHIN for t in logged)):
            rows.setdefault(f"{event.message.partition(' ')[0].lower()} Events", []).append(
                (event.t, "failed")
            )
    return rows


def _result(line: Log) -> ProbeResult:
    """As the app saw it. Whether a slow answer came in time is for the kubelet to say."""
    answer = line.fields.get("status", "200")
    if answer.startswith(("slow", "stall")):
        return "slow"
    return "failed" if answer.startswith(("4", "5", "hang", "queued")) else "passed"
