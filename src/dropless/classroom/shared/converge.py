"""Make a class's objects exist. What is right already is left alone, as is what it did not make."""

from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor

from dropless.errors import BadInput, ClusterError
from dropless.lab.api import MERGE, Api, Json, collection, root

from .objects import CLASS, RBAC

AT_ONCE = 16  # requests
# In the order of their making. A learner gets rights in a namespace only when its limits stand.
KINDS = {
    "Namespace": ("v1", "namespaces"),
    "ClusterRole": (f"{RBAC}/v1", "clusterroles"),
    "DaemonSet": ("apps/v1", "daemonsets"),
    "ServiceAccount": ("v1", "serviceaccounts"),
    "ResourceQuota": ("v1", "resourcequotas"),
    "LimitRange": ("v1", "limitranges"),
    "RoleBinding": (f"{RBAC}/v1", "rolebindings"),
}


def side_by_side[Item, Result](work: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
    pool = ThreadPoolExecutor(AT_ONCE)
    try:
        return list(pool.map(work, items))
    finally:
        pool.shutdown(cancel_futures=True)


def path(kind: str, namespace: str = "") -> str:
    api_version, plural = KINDS[kind]
    return collection(namespace, plural, api_version) if namespace else f"{root(api_version)}/{plural}"


def existing(api: Api, kind: str, classroom: str) -> list[Json]:
    listed: list[Json] = api.get(path(kind), labelSelector=f"{CLASS}={classroom}")["items"]
    return listed


def refuse_clashes(api: Api, classroom: str, wanted: Sequence[Json]) -> None:
    """All else lives in these namespaces, so only they and the role can be somebody else's."""
    for kind in ("Namespace", "ClusterRole"):
        names = {body["metadata"]["name"] for body in wanted if body["kind"] == kind}
        for metadata in (item["metadata"] for item in api.get(path(kind))["items"]):
            if metadata["name"] not in names:
                continue
            if metadata.get("labels", {}).get(CLASS) != classroom:
                cause = f"The cluster has a {kind} {metadata['name']} that this class did not make."
                raise BadInput(cause, "Nothing was changed. Give the class another --name.")
            if "deletionTimestamp" in metadata:
                cure = "Try again when it has gone, or give the class another --name."
                raise ClusterError(f"The {kind} {metadata['name']} is still being deleted.", cure)


def converge(api: Api, classroom: str, wanted: Sequence[Json]) -> int:
    """Returns how many objects it had to create or change."""

    def write(change: tuple[Json, Json | None]) -> None:
        body, live = change
        where = path(body["kind"], _key(body)[0])
        if live:
            api.call("PATCH", f"{where}/{_key(body)[1]}", body, kind=MERGE)
        else:
            api.call("POST", where, body)  # unlike an apply, this never takes over another's object

    written = 0
    for kind in KINDS:
        if bodies := [body for body in wanted if body["kind"] == kind]:
            found = {_key(item): item for item in existing(api, kind, classroom)}
            pairs = [(body, found.get(_key(body))) for body in bodies]
            # A list leaves out its items' kind.
            named = {"apiVersion": KINDS[kind][0], "kind": kind}
            due = [(body, live) for body, live in pairs if not (live and is_within(body, named | live))]
            written += len(side_by_side(write, due))
    return written


def is_within(wanted: object, live: object) -> bool:
    """Whether `live` says all that `wanted` does. The API server adds its defaults."""
    if isinstance(wanted, dict) and isinstance(live, dict):
        return all(is_within(value, live.get(key)) for key, value in wanted.items())
    if isinstance(wanted, list) and isinstance(live, list):
        return len(wanted) == len(live) and all(map(is_within, wanted, live, strict=True))
    return wanted == live


def _key(body: Json) -> tuple[str, str]:
    return body["metadata"].get("namespace", ""), body["metadata"]["name"]
