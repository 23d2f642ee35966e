"""A fresh namespace for every trial, and the removal of those that nobody uses any more."""

import re
import secrets

from filelock import FileLock

from dropless.cluster.home import home

from . import owners, pool
from .api import APPLY, Api, collection

NAMESPACES = "/api/v1/namespaces"
OWNER = "dropless/owner"


def create(api: Api, hint: str) -> str:
    labels = {OWNER: owners.this_process()}
    if seat := api.access.seat:
        name = pool.borrow(api, seat, labels)
    else:
        stem = re.sub("[^a-z0-9]+", "-", hint.lower())[:40].strip("-")
        name = f"{stem or 'lab'}-{secrets.token_hex(2)}"
        api.call("POST", NAMESPACES, {"metadata": {"name": name, "labels": labels}})
    add_service_account(api, name)
    return name


def ledger(api: Api) -> str:
    """The collection whose objects are named after the namespaces in use, and carry their labels."""
    return pool.claims(seat) if (seat := api.access.seat) else NAMESPACES


def add_service_account(api: Api, namespace: str) -> None:
    """Pods are refused until it exists. They need no token, and start sooner without its volume."""
    account = {
        "apiVersion": "v1",
        "kind": "ServiceAccount",
        "metadata": {"name": "default"},
        "automountServiceAccountToken": False,
    }
    path = f"{collection(namespace, 'serviceaccounts')}/default"
    api.call("PATCH", path, account, kind=APPLY, fieldManager="dropless")


def remove(api: Api, namespace: str) -> None:
    """Returns at once. The pods go now, since the namespace's own controller idles for five seconds first."""
    if seat := api.access.seat:
        pool.give_back(api, seat, namespace)
        return
    api.delete(f"{NAMESPACES}/{namespace}")
    # First, or the garbage collector would begin a stop with the whole grace period, which nothing shortens.
    api.delete(collection(namespace, "pods"), gracePeriodSeconds=1)
    for plural in ("deployments", "replicasets"):
        api.delete(collection(namespace, plural, "apps/v1"))


def remove_abandoned(api: Api) -> None:
    """Those that a dead kernel left behind."""
    with FileLock(home() / "abandoned.lock"):  # or one kernel could empty what another has just borrowed
        for metadata in (it["metadata"] for it in api.get(ledger(api), labelSelector=OWNER)["items"]):
            if "deletionTimestamp" not in metadata and not owners.is_alive(metadata["labels"][OWNER]):
                remove(api, metadata["name"])


def terminating(api: Api) -> int:
    """How many pods are being stopped, or are about to be with their namespace."""
    going = {
        it["metadata"]["name"]
        for it in api.get(NAMESPACES, fieldSelector="status.phase=Terminating")["items"]
    }
    pods = [pod["metadata"] for pod in api.get("/api/v1/pods", resourceVersion=0)["items"]]
    return sum("deletionTimestamp" in pod or pod["namespace"] in going for pod in pods)
