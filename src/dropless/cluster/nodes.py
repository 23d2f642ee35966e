"""The containers that are the cluster's nodes, and whether they are ours."""

import json
from dataclasses import dataclass

from dropless.cluster.engine import Engine
from dropless.cluster.home import owner
from dropless.errors import ClusterError

CLUSTER = "dropless"
NAMES = tuple(f"{CLUSTER}-{role}" for role in ("control-plane", "worker", "worker2"))


@dataclass(frozen=True)
class Node:
    name: str
    ours: bool
    status: str  # running, paused, exited...
    started: str
    address: str


def our_image() -> str:
    """kind cannot label a container for us, but each remembers the name of the image that it was run from."""
    return f"localhost/dropless-node:{owner()}"


def find(engine: Engine) -> list[Node]:
    """The nodes of any kind cluster with our cluster's name."""
    ids = engine.run("ps", "--all", "--quiet", "--filter", f"label=io.x-k8s.kind.cluster={CLUSTER}").split()
    containers = json.loads(engine.run("container", "inspect", *ids)) if ids else []
    nodes = [
        Node(
            name=container["Name"].lstrip("/"),
            ours=container["Config"]["Image"] == our_image(),
            status=container["State"]["Status"],
            started=container["State"]["StartedAt"],
            address=next((net["IPAddress"] for net in networks.values()), ""),
        )
        for container in containers
        for networks in [container["NetworkSettings"].get("Networks") or {}]
    ]
    return sorted(nodes, key=lambda node: node.name)


def ours(engine: Engine) -> list[Node]:
    nodes = find(engine)
    if not all(node.ours for node in nodes):
        raise ClusterError(
            f'A kind cluster named "{CLUSTER}" exists, and this installation did not create it.',
            "If it belongs to another DROPLESS_HOME, run `dropless down` with that one. "
            f"If you do not need it, run `kind delete cluster --name {CLUSTER}`.",
        )
    return nodes
