"""From the API's objects and log lines to observations."""

import re
import shlex
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime

from dropless import model
from dropless.run import (
    BudgetState,
    ContainerStatus,
    DeploymentState,
    Endpoint,
    Event,
    Exit,
    Log,
    NodeState,
    PodState,
    ReplicaSetState,
    Start,
)

from .api import Json

DEMO_APP_LINE = re.compile(r"[\d-]{10}T[\d:.]{12}Z [a-z]+\b")


def seconds(stamp: str) -> float:
    return datetime.fromisoformat(stamp).timestamp()


def container_statuses(pod: Json) -> list[Json]:
    """In the manifest's order, with sidecars last. The API sorts them by name."""
    status, spec = pod["status"], pod["spec"]
    by_name = {
        c["name"]: c for c in status.get("containerStatuses", []) + status.get("initContainerStatuses", [])
    }
    return [
        by_name[c["name"]]
        for c in spec["containers"] + spec.get("initContainers", [])
        if c["name"] in by_name
    ]


def pod_state(t: float, pod: Json, gone: bool) -> PodState:
    metadata, status = pod["metadata"], pod["status"]
    return PodState(
        t,
        pod=metadata["name"],
        uid=metadata["uid"],
        node=pod["spec"].get("nodeName", ""),
        ip=status.get("podIP", ""),
        replica_set=_owner(pod),
        version=_version(pod["spec"]),
        ready=_condition(pod, "Ready").get("status") == "True",
        deleting="deletionTimestamp" in metadata,
        gone=gone,
        containers=tuple(_container(container) for container in container_statuses(pod)),
    )


def starts(pod: Json) -> Iterator[Start]:
    for container in container_statuses(pod):
        if stamp := container["state"].get("running", {}).get("startedAt"):
            yield Start(seconds(stamp), pod["metadata"]["name"], container["name"])


def exits(t: float, pod: Json) -> Iterator[tuple[str, Exit]]:
    """Each ended container's id, with its exit."""
    for container in container_statuses(pod):
        for state in (container.get("lastState", {}), container["state"]):
            ended = state.get("terminated", {})
            if ended.get("containerID") and ended.get("finishedAt"):
                earliest = min(t, seconds(ended["finishedAt"]))
                latest = min(t, earliest + 1)
                who = pod["metadata"]["name"], container["name"]
                how = ended["exitCode"], ended.get("reason", "")
                yield ended["containerID"], Exit(latest, *who, *how, round(latest - earliest, 3))


def endpoints(t: float, endpoint_slice: Json) -> Iterator[Endpoint]:
    service = endpoint_slice["metadata"].get("labels", {}).get("kubernetes.io/service-name", "")
    for endpoint in endpoint_slice.get("endpoints") or []:
        if "targetRef" in endpoint:
            yield Endpoint(t, service, endpoint["targetRef"]["name"], **endpoint["conditions"])


def replica_set_state(t: float, replica_set: Json) -> ReplicaSetState:
    metadata, status = replica_set["metadata"], replica_set["status"]
    container = model.container(replica_set)
    return ReplicaSetState(
        t,
        name=metadata["name"],
        deployment=_owner(replica_set),
        revision=int(metadata.get("annotations", {}).get("deployment.kubernetes.io/revision", 0)),
        version=_version(replica_set["spec"]["template"]["spec"]),
        desired=replica_set["spec"]["replicas"],
        ready=status.get("readyReplicas", 0),
        available=status.get("availableReplicas", 0),
        container={"name": container["name"]}
        | {k: _timers(v) for k, v in container.items() if k.endswith("Probe")},
    )


def _timers(probe: Json) -> Json:
    """With its path, and without its headers or command, which could hold a secret."""
    path = {"httpGet": {"path": probe["httpGet"].get("path")}} if "httpGet" in probe else {}
    return {key: value for key, value in probe.items() if isinstance(value, int)} | path


def deployment_state(t: float, deployment: Json) -> DeploymentState:
    status = deployment["status"]
    return DeploymentState(
        t,
        name=deployment["metadata"]["name"],
        generation=deployment["metadata"]["generation"],
        observed_generation=status.get("observedGeneration", 0),
        desired=deployment["spec"]["replicas"],
        replicas=status.get("replicas", 0),
        updated=status.get("updatedReplicas", 0),
        ready=status.get("readyReplicas", 0),
        available=status.get("availableReplicas", 0),
        progress=_condition(deployment, "Progressing").get("reason", ""),
    )


def budget_state(t: float, budget: Json) -> BudgetState:
    status = budget["status"]
    return BudgetState(
        t,
        name=budget["metadata"]["name"],
        generation=budget["metadata"]["generation"],
        observed_generation=status.get("observedGeneration", 0),
        expected=status["expectedPods"],
        healthy=status["currentHealthy"],
        desired=status["desiredHealthy"],
        allowed=status["disruptionsAllowed"],
    )


def node_state(t: float, node: Json) -> NodeState:
    ready = _condition(node, "Ready").get("status") == "True"
    return NodeState(t, node["metadata"]["name"], ready, node["spec"].get("unschedulable", False))


def event(t: float, seen: Json) -> Event:
    name = seen["involvedObject"].get("name", "")
    return Event(t, name, seen.get("reason", ""), seen.get("message", ""), seen.get("count") or 1)


def log(pod: str, container: str, line: str) -> Log | None:
    """A line as the kubelet stamps it. The demo app's own stamp follows, and is nearer the truth."""
    stamp, _, text = line.rstrip("\n").partition(" ")
    try:
        t = seconds(stamp)
    except ValueError:
        return None  # the kubelet's own remark that the container has gone
    if DEMO_APP_LINE.match(text):
        with suppress(ValueError):  # another program's line can begin the same way
            own_stamp, name, *words = shlex.split(text) if "'" in text else text.split()
            return Log(seconds(own_stamp), pod, container, text, name, dict(w.split("=", 1) for w in words))
    return Log(t, pod, container, text)


def _container(status: Json) -> ContainerStatus:
    state = next(iter(status["state"]), "waiting")
    detail = status["state"].get(state, {})
    return ContainerStatus(
        status["name"],
        state,  # type: ignore[arg-type]
        id=status.get("containerID", "").rpartition("/")[2][:12],
        reason=detail.get("reason", ""),
        message=detail.get("message", ""),
        ready=status["ready"],
        started=status.get("started", False),
        restarts=status["restartCount"],
    )


def _condition(thing: Json, kind: str) -> Json:
    return next((found for found in thing["status"].get("conditions", []) if found["type"] == kind), {})


def _owner(thing: Json) -> str:
    """A DaemonSet's pods are no part of any rollout."""
    owners = thing["metadata"].get("ownerReferences", [])
    return next((owner["name"] for owner in owners if owner["kind"] != "DaemonSet"), "")


def _version(pod_spec: Json) -> str:
    env = pod_spec["containers"][0].get("env", [])
    return next((entry.get("value", "") for entry in env if entry["name"] == "VERSION"), "")
