"""Get the demo app's images to a cluster that is not ours: through a registry."""

import json
import re
from contextlib import closing

from dropless import workload
from dropless.cluster import choice, images, lifecycle
from dropless.cluster.programs import Report
from dropless.cluster.seat import IMAGES_HERE
from dropless.cluster.source import Source
from dropless.errors import BadInput, ClusterError
from dropless.lab import pulls
from dropless.lab.api import Api, Json, collection
from dropless.lab.nodes import NODES

# Without a dot, a port or `localhost`, an engine would take the first part for a user of Docker Hub.
ADDRESS = re.compile(r"(?!-)([a-z0-9-]+(\.[a-z0-9-]+)+(:\d+)?|[a-z0-9-]+:\d+)(/[a-z0-9][a-z0-9._-]*)*")
PULL_SECONDS = 300


def prefix(registry: str) -> str:
    """The version is in the tag, since a node keeps whatever it once pulled under a name."""
    if not ADDRESS.fullmatch(registry := registry.rstrip("/")):
        cure = "Give its host and any path in lower case, with no https://: registry.example.com/training"
        raise BadInput(f"{registry!r} is not the address of a registry.", cure)
    return f"{registry}/demo-app:{version()}"


def version() -> str:
    return f"{workload.digest()[:8]}-"


def push(api: Api, prefix: str, report: Report) -> None:
    wanted = processor(api.get(NODES)["items"])
    with lifecycle.exclusive(report):
        engine = choice.choose_engine(report)
        names = {stage: image.replace(IMAGES_HERE, prefix) for stage, image in workload.IMAGES.items()}
        if wanted == engine.capacity().processor:
            engine.read(images.archive(choice.choose_source(engine, report), report), "load")
            for stage, name in names.items():
                engine.run("tag", workload.IMAGES[stage], name)
        else:
            report(f"Building the demo app's images for the cluster's {wanted} nodes")
            images.build(Source(engine), names, wanted)
        cure = f"Check the address, and log in with `{engine.program} login {prefix.partition('/')[0]}`."
        try:
            for name in names.values():
                report(f"Pushing {name}")
                engine.run("push", name, cure=cure)
        finally:
            engine.run("rmi", *names.values())


def processor(nodes: list[Json]) -> str:
    """Of the nodes that take a learner's pods."""

    def is_open(node: Json) -> bool:
        return all(taint["effect"] == "PreferNoSchedule" for taint in node["spec"].get("taints", []))

    found = {
        it["status"]["nodeInfo"]["architecture"]: it["metadata"]["name"] for it in filter(is_open, nodes)
    }
    if not found:
        cure = "`kubectl describe nodes` shows their taints. Remove them from the nodes for the class."
        raise BadInput("No node takes a learner's pods.", cure)
    if len(found) > 1:
        raise BadInput(
            f"The nodes differ: {' and '.join(f'{node} is {it}' for it, node in found.items())}.",
            "The images are for one processor. Taint the nodes that the class must not use.",
        )
    return str(next(iter(found)))


def is_pulled(api: Api, namespace: str, prefix: str) -> bool:
    return any(_runs(pod, prefix) for pod in api.get(collection(namespace, "pods"))["items"])


def wait_until_pulled(api: Api, namespace: str, prefix: str) -> None:
    """By one node. The others follow, and one that is down need not hold up the class."""
    query = {"watch": 1, "timeoutSeconds": PULL_SECONDS}
    with closing(api.stream(collection(namespace, "pods"), PULL_SECONDS + 5, **query)) as watch:
        for pod in (json.loads(line)["object"] for line in watch):
            if _runs(pod, prefix):
                return
            for waiting in (status["state"].get("waiting", {}) for status in _statuses(pod, prefix)):
                if waiting.get("reason") in pulls.REASONS:
                    # Or the next attempt would find this pod still backing off.
                    api.delete(collection(namespace, "daemonsets/images", "apps/v1"))
                    api.delete(collection(namespace, "pods"))
                    raise ClusterError(
                        f"The node {pod['spec']['nodeName']} cannot pull the image: {waiting.get('message')}",
                        "Name a registry that the nodes can read without a pull secret, and run this again.",
                    )
    raise ClusterError(
        f"No node had started the image after {PULL_SECONDS} s.",
        f"`kubectl -n {namespace} describe daemonsets,pods` says why. Then run this again.",
    )


def _statuses(pod: Json, prefix: str) -> list[Json]:
    """None if the pod is going, or is of another version."""
    current = "deletionTimestamp" not in pod["metadata"] and pod["spec"]["containers"][0]["image"].startswith(
        prefix
    )
    return pod["status"].get("containerStatuses", []) if current else []


def _runs(pod: Json, prefix: str) -> bool:
    return bool(statuses := _statuses(pod, prefix)) and all(status["ready"] for status in statuses)
