"""What is in a namespace now, as manifests that any other namespace would take."""

from collections.abc import Iterable
from typing import Any

from dropless.run import CLASS_QUOTA

from .api import Api, Json, collection

# In an order in which they can be applied.
KINDS = (
    ("v1", "ResourceQuota"),
    ("v1", "ConfigMap"),
    ("v1", "Secret"),
    ("v1", "Service"),
    ("policy/v1", "PodDisruptionBudget"),
    ("apps/v1", "Deployment"),
)
IN_EVERY_NAMESPACE = {
    ("ConfigMap", "kube-root-ca.crt"),
    ("ServiceAccount", "default"),
    ("ResourceQuota", CLASS_QUOTA),
}


def objects(api: Api, namespace: str, more_kinds: Iterable[tuple[str, str]] = ()) -> list[Json]:
    found = []
    for api_version, kind in (*sorted(set(more_kinds) - set(KINDS)), *KINDS):
        listed = api.get(collection(namespace, api.resources(api_version)[kind]["name"], api_version))
        found += [{"apiVersion": api_version, "kind": kind} | item for item in listed["items"]]
    return list(filter(is_written_by_hand, found))


def is_written_by_hand(body: Json) -> bool:
    """Not what Kubernetes made, and `kubectl get all` lists too."""
    is_given = (body["kind"], body["metadata"]["name"]) in IN_EVERY_NAMESPACE
    return not (is_given or body["metadata"].keys() & {"ownerReferences", "deletionTimestamp"})


def portable(body: Json) -> Json:
    """Without its status, and without what the cluster allotted to it. It may be misshapen."""
    metadata = {key: body["metadata"][key] for key in ("name", "labels") if key in body["metadata"]}
    kept = {key: value for key, value in body.items() if key != "status"} | {"metadata": metadata}
    spec = body.get("spec")
    if body["kind"] == "Service" and isinstance(spec, dict) and spec.get("clusterIP") != "None":
        kept["spec"] = _without(spec, "clusterIP", "clusterIPs", "ipFamilies", "ipFamilyPolicy")
        if isinstance(spec.get("ports"), list):
            kept["spec"]["ports"] = [_without(port, "nodePort") for port in spec["ports"]]
    return kept


def _without(fields: Any, *keys: str) -> Any:
    return {key: it for key, it in fields.items() if key not in keys} if isinstance(fields, dict) else fields


def unfinished_rollouts(api: Api, namespace: str) -> list[str]:
    """The Deployments that still have pods of an older template."""
    return [
        deployment["metadata"]["name"]
        for deployment in api.get(collection(namespace, "deployments", "apps/v1"))["items"]
        if deployment["status"].get("updatedReplicas", 0) < deployment["status"].get("replicas", 0)
    ]
