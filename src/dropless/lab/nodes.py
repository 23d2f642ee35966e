"""The worker nodes: list them, cordon them, and put them back."""

import json
from collections.abc import Callable
from contextlib import closing

from dropless.cluster import freezing
from dropless.errors import ClusterError

from . import isolation, namespaces, translate
from .api import CURE, MERGE, Api, Json

NODES = "/api/v1/nodes"
WORKERS = "!node-role.kubernetes.io/control-plane"
RETURN_SECONDS = 60  # a kubelet reports every 10 s, and its taints go within another 5


def workers(api: Api) -> list[str]:
    return [node["metadata"]["name"] for node in _workers(api)]


def cordon(api: Api, name: str) -> None:
    api.call("PATCH", f"{NODES}/{name}", {"spec": {"unschedulable": True}}, kind=MERGE)


def uncordon(api: Api, name: str) -> None:
    api.call("PATCH", f"{NODES}/{name}", {"spec": {"unschedulable": None}}, kind=MERGE)
    wait_for(api, name, lambda node: "node.kubernetes.io/unschedulable" not in _taints(node))


def restore(api: Api) -> None:
    """Every worker running, Ready and open to new pods, with no rule of a rehearsal left."""
    thawed = freezing.thaw()
    isolation.end(api)
    for node in _workers(api):
        name = node["metadata"]["name"]
        if node["spec"].get("unschedulable"):
            uncordon(api, name)
        if thawed or "node.kubernetes.io/unreachable" in _taints(node):
            wait_for(api, name, lambda node: translate.node_state(0, node).ready and not _taints(node))


def clean_up_after_the_dead() -> None:
    api = Api()
    namespaces.remove_abandoned(api)
    restore(api)


def _workers(api: Api) -> list[Json]:
    listed: list[Json] = api.get(NODES, labelSelector=WORKERS, timeout=5)["items"]
    return listed


def _taints(node: Json) -> set[str]:
    """Those that Kubernetes itself sets and lifts."""
    return {t["key"] for t in node["spec"].get("taints", []) if t["key"].startswith("node.kubernetes.io/")}


def wait_for(api: Api, name: str, holds: Callable[[Json], bool]) -> None:
    query = {"watch": 1, "fieldSelector": f"metadata.name={name}", "timeoutSeconds": RETURN_SECONDS}
    with closing(api.stream(NODES, RETURN_SECONDS + 5, **query)) as watch:
        if not any(holds(json.loads(line)["object"]) for line in watch):
            raise ClusterError(f"The node {name} was not back after {RETURN_SECONDS} s.", CURE)
