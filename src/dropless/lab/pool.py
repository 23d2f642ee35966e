"""On a shared cluster a learner can make no namespace, so trials borrow from a pool.

A borrowed namespace has a claim: a ConfigMap of the same name, in the learner's home namespace.
"""

import json
from contextlib import closing

from dropless.cluster.seat import Seat
from dropless.errors import ClusterError

from .api import CURE, Api, Json, Refusal, collection

CLAIM = "dropless/claim"
EMPTY_SECONDS = 60
LESSON_QUOTA = "team"  # the only quota that a learner may write, as an incident does
# All that a learner can leave behind, owners first. The selectors spare what the cluster puts there.
LEFTOVERS = (
    ("apps/v1", "deployments", ""),
    ("apps/v1", "replicasets", ""),
    ("v1", "pods", ""),
    ("v1", "services", ""),
    ("policy/v1", "poddisruptionbudgets", ""),
    ("v1", "configmaps", "metadata.name!=kube-root-ca.crt"),
    ("v1", "secrets", "type=Opaque"),
)


def claims(seat: Seat) -> str:
    return collection(seat.home, "configmaps")


def free(api: Api, seat: Seat) -> list[str]:
    taken = {claim["metadata"]["name"] for claim in api.get(claims(seat), labelSelector=CLAIM)["items"]}
    return [name for name in seat.pool if name not in taken]


def borrow(api: Api, seat: Seat, labels: Json) -> str:
    """Returns once it is as empty as a new one. Of two kernels that want the same, the API lets one in."""
    for name in sorted(free(api, seat), key=lambda name: bool(api.get(collection(name, "pods"))["items"])):
        try:
            api.call("POST", claims(seat), {"metadata": {"name": name, "labels": labels | {CLAIM: ""}}})
        except Refusal as refusal:
            if refusal.code != 409:
                raise
            continue
        try:
            _empty(api, name)
        except BaseException:
            api.delete(f"{claims(seat)}/{name}")
            raise
        return name
    raise ClusterError(
        f"All {len(seat.pool)} of your namespaces on the class's cluster are in use.",
        "Shut down the kernels of other labs, or end an open incident with `dropless incident close`.",
    )


def give_back(api: Api, seat: Seat, namespace: str) -> None:
    """Returns at once. The next borrower waits for the pods to go."""
    _clear(api, namespace)
    api.delete(f"{claims(seat)}/{namespace}")


def _clear(api: Api, namespace: str) -> None:
    for api_version, plural, selector in LEFTOVERS:
        api.delete(collection(namespace, plural, api_version), fieldSelector=selector, gracePeriodSeconds=1)
    api.delete(f"{collection(namespace, 'resourcequotas')}/{LESSON_QUOTA}")


def _empty(api: Api, namespace: str) -> None:
    _clear(api, namespace)
    for api_version, plural in (
        ("apps/v1", "replicasets"),
        ("v1", "pods"),
        ("discovery.k8s.io/v1", "endpointslices"),
    ):
        wait_for_none(api, collection(namespace, plural, api_version))
    api.delete(collection(namespace, "events"))


def wait_for_none(api: Api, path: str, **selectors: str) -> None:
    while (listed := api.get(path, **selectors))["items"]:
        since = listed["metadata"]["resourceVersion"]
        query = {"watch": 1, "resourceVersion": since, "timeoutSeconds": EMPTY_SECONDS} | selectors
        with closing(api.stream(path, EMPTY_SECONDS + 5, **query)) as watch:
            if not any(json.loads(line)["type"] in ("DELETED", "ERROR") for line in watch):
                left = listed["items"][0]["metadata"]["name"]
                raise ClusterError(
                    f"{left}, of an earlier run, is still there after {EMPTY_SECONDS} s.",
                    f"Ask your instructor to look at it: {path}/{left}" if api.access.seat else CURE,
                )
