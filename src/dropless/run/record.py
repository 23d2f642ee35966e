"""A Run: everything seen in one experiment, on one clock."""

import math
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from typing import Any

from msgspec import Struct, structs

from .observations import (
    Action,
    BudgetState,
    DeploymentState,
    Endpoint,
    Event,
    Eviction,
    Exit,
    Log,
    NodeState,
    PodState,
    Pulse,
    ReplicaSetState,
    Request,
    Sample,
    Start,
)
from .pod import Pod, Span, sharpened, spans
from .traffic import Traffic

LOSE_NODE = "lose node"
CLASS_QUOTA = "dropless-class"  # the instructor's, which a run's events name when it binds


class Run(Struct, frozen=True, dict=True, omit_defaults=True):
    """Times are seconds since the experiment began. What happened during set-up has a negative time."""

    name: str
    end: float
    start: float = 0.0  # later than 0 only in a part cut out by `between`
    finished: bool = True
    gave_up: str = ""  # what the script was waiting for, if it never came
    repeated: str = ""  # why the trial's first run was inconclusive, if this is its second
    clock_step: float = 0.0  # by how many seconds a clock jumped during the run, which voids its times
    traffic: tuple[Traffic, ...] = ()
    objects: tuple[dict[str, Any], ...] = ()  # the manifests as last applied, with the API's defaults
    requests: tuple[Request, ...] = ()
    pod_states: tuple[PodState, ...] = ()
    starts: tuple[Start, ...] = ()
    exits: tuple[Exit, ...] = ()
    endpoints: tuple[Endpoint, ...] = ()
    logs: tuple[Log, ...] = ()
    replica_sets: tuple[ReplicaSetState, ...] = ()
    deployments: tuple[DeploymentState, ...] = ()
    events: tuple[Event, ...] = ()
    actions: tuple[Action, ...] = ()
    pulses: tuple[Pulse, ...] = ()
    budgets: tuple[BudgetState, ...] = ()
    evictions: tuple[Eviction, ...] = ()
    nodes: tuple[NodeState, ...] = ()
    samples: tuple[Sample, ...] = ()

    def __repr__(self) -> str:
        return f"<Run {self.name!r}: {len(self.failures)} of {len(self.requests)} requests failed>"

    @property
    def duration(self) -> float:
        return self.end - self.start

    @cached_property
    def failures(self) -> list[Request]:
        return [request for request in self.requests if request.failed]

    @cached_property
    def pods(self) -> list[Pod]:
        """In order of creation, without those that were gone before the run began."""
        endpoints, logs, exits = _by_pod(self.endpoints), _by_pod(self.logs), _by_pod(self.exits)
        requests = _by_pod(request for request in self.requests if request.pod in exits)
        pods = [
            Pod(name, states, endpoints[name], logs[name], sharpened(exits[name], logs[name], requests[name]))
            for name, states in _by_pod(self.pod_states).items()
        ]
        return [pod for pod in pods if pod.gone is None or pod.gone > self.start]

    @property
    def live_pods(self) -> list[Pod]:
        return [pod for pod in self.pods if pod.deleted is None]

    @property
    def deleted_pods(self) -> list[Pod]:
        """In order of deletion, without those that an earlier run in the same namespace deleted."""
        deleted = [pod for pod in self.pods if pod.deleted is not None and not pod.states[0].deleting]
        return sorted(deleted, key=lambda pod: pod.deleted or 0)

    def pod(self, name: str) -> Pod:
        return {pod.name: pod for pod in self.pods}[name]

    @property
    def restarts(self) -> int:
        return sum(pod.restarts for pod in self.pods)

    def ready_counts(self) -> list[tuple[float, int]]:
        """How many pods were Ready and not being deleted: at the start, and then at each change."""
        ready: set[str] = set()
        counts = {self.start: 0}
        for state in self.pod_states:
            before = len(ready)
            (ready.add if state.ready and not (state.deleting or state.gone) else ready.discard)(state.pod)
            if len(ready) != before:
                counts[max(state.t, self.start)] = len(ready)
        return list(counts.items())

    def frozen(self, node: str) -> list[Span]:
        """When the node was out of action: for the rest of the run. Kubernetes hears of that much later."""
        return spans((a.t, True) for a in self.actions if a.verb == LOSE_NODE and a.node == node)

    def kills(self, pod: Pod) -> list[float]:
        """When its kubelet said that it was stopping a container, for a probe or for a deletion."""
        return [event.t for event in self.events if event.reason == "Killing" and event.object == pod.name]

    def action(self, verb: str, index: int = 0) -> Action:
        return [action for action in self.actions if action.verb == verb and action.t >= 0][index]

    def pod_spec(self, pod: Pod) -> dict[str, Any]:
        """As its Deployment was last applied. Empty for a pod that has none."""
        owners = (it for it in self.objects if (it["kind"], it["metadata"]["name"]) == pod.owner)
        return next((it["spec"]["template"]["spec"] for it in owners), {})

    def probe_warning(self, pod: Pod) -> str:
        """The kubelet's last word on a probe of this pod that did not plainly pass."""
        told = [e for e in self.events if e.object == pod.name and e.reason in ("Unhealthy", "ProbeWarning")]
        return told[-1].message.strip() if told else ""

    def object(self, kind: str, name: str = "web") -> dict[str, Any]:
        return {(found["kind"], found["metadata"]["name"]): found for found in self.objects}[kind, name]

    def between(self, start: float = 0, end: float = math.inf, *, name: str = "") -> Run:
        """A stretch of the run, on the same clock."""
        return structs.replace(
            self,
            name=name or self.name,
            start=start,
            end=min(end, self.end),
            requests=tuple(request for request in self.requests if start <= request.t < end),
            # A node that was lost earlier is still lost.
            actions=tuple(a for a in self.actions if (start <= a.t or a.verb == LOSE_NODE) and a.t < end),
            pod_states=tuple(state for state in self.pod_states if state.t < end),
            evictions=tuple(eviction for eviction in self.evictions if start <= eviction.t < end),
        )

    def without(self, deployment: str) -> Run:
        """The same run, as if one Deployment had not been watched."""
        pods = {pod.name for pod in self.pods if pod.deployment == deployment}
        return structs.replace(
            self,
            pod_states=tuple(state for state in self.pod_states if state.pod not in pods),
            endpoints=tuple(endpoint for endpoint in self.endpoints if endpoint.pod not in pods),
            replica_sets=tuple(state for state in self.replica_sets if state.deployment != deployment),
            deployments=tuple(state for state in self.deployments if state.name != deployment),
        )

    def only(self, deployment: str) -> Run:
        """The same run, as if nothing but one Deployment had been watched."""
        replica_sets = tuple(state for state in self.replica_sets if state.deployment == deployment)
        owners = {state.name for state in replica_sets}
        return structs.replace(
            self,
            pod_states=tuple(state for state in self.pod_states if state.replica_set in owners),
            replica_sets=replica_sets,
            deployments=tuple(state for state in self.deployments if state.name == deployment),
        )

    def of_client(self, client: str) -> Run:
        """The same run as one of its clients saw it."""
        return structs.replace(
            self,
            name=f"{self.name}, {client}",
            traffic=tuple(traffic for traffic in self.traffic if traffic.client == client),
            requests=tuple(request for request in self.requests if request.client == client),
        )


def _by_pod[OfPod: (PodState, Endpoint, Log, Exit, Request)](
    observations: Iterable[OfPod],
) -> defaultdict[str, list[OfPod]]:
    grouped: defaultdict[str, list[OfPod]] = defaultdict(list)
    for observation in observations:
        grouped[observation.pod].append(observation)
    return grouped
