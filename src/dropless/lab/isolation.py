"""Keeps the pods of a user's own service inside the cluster, from before they start until they have gone."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from dropless.cluster import choice, egress, nodes
from dropless.cluster.egress import Destination, Network
from dropless.cluster.engine import Engine
from dropless.cluster.packaged import pod_network

from . import namespaces, pool
from .api import MERGE, Api, collection

LABEL = "dropless/isolated"


class Isolation:
    def __init__(self, api: Api, engine: Engine, allowed: Sequence[Destination]) -> None:
        self._api, self._engine = api, engine
        self.addresses = {it.host: egress.resolve(engine, it.host) for it in allowed if it.is_name}
        self._allowed = [
            it._replace(host=host) for it in allowed for host in self.addresses.get(it.host, [it.host])
        ]
        self.blocked: set[str] = set()
        self.is_listed = True  # false on a kernel that blocks connections and cannot list them

    @contextmanager
    def in_force(self) -> Iterator[None]:
        """For whoever holds the nodes alone."""
        try:
            can_list = egress.block(self._engine, self._network(), self._allowed)
            yield
            self.is_listed &= can_list
            self.blocked |= egress.blocked(self._engine) if can_list else set()
        finally:
            end(self._api)

    def _network(self) -> Network:
        pods = [it for it in self._api.get("/api/v1/pods")["items"] if not it["spec"].get("hostNetwork")]
        # The address of a pod that has stopped can be given to a new one.
        running = [
            it
            for it in pods
            if it["status"]["phase"] == "Running" and "deletionTimestamp" not in it["metadata"]
        ]
        return Network(
            pod_subnets=[
                node["spec"].get("podCIDR") or pod_network.subnet_of(index)  # the packaged nodes have none
                for index, node in enumerate(self._api.get("/api/v1/nodes")["items"])
            ],
            dns=[
                it["status"]["podIP"]
                for it in running
                if it["metadata"].get("labels", {}).get("k8s-app") == "kube-dns"
            ],
            other_pods=[it["status"]["podIP"] for it in running],
            api_server=next(
                it.address for it in nodes.ours(self._engine) if it.name.endswith("control-plane")
            ),
        )


def enter(api: Api, namespace: str) -> None:
    """Before its first pod. The baseline level of Pod Security admits no pod that could avoid the rules."""
    assert egress.is_blocking()
    labels = {"pod-security.kubernetes.io/enforce": "baseline", LABEL: "true"}
    api.call("PATCH", f"{namespaces.NAMESPACES}/{namespace}", {"metadata": {"labels": labels}}, kind=MERGE)


def end(api: Api) -> None:
    """Also after a process that was killed. The rules stay for as long as one of the pods does."""
    if not egress.is_blocking():
        return
    names = [it["metadata"]["name"] for it in api.get(namespaces.NAMESPACES, labelSelector=LABEL)["items"]]
    for name in names:
        namespaces.remove(api, name)
    for name in names:
        pool.wait_for_none(api, collection(name, "pods"))
    egress.unblock(choice.choose_engine(lambda _: None))
