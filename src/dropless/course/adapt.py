"""An answer as the trials take it. Nothing here changes what happens to a request."""

import base64
import copy
from collections.abc import Sequence
from dataclasses import replace

from dropless.errors import BadInput
from dropless.lab import Generator, live
from dropless.lab.api import Json
from dropless.lab.apply import apply
from dropless.lab.edits import value, with_env
from dropless.manifest import Document
from dropless.model import spec
from dropless.workload.demo.settings import SETTINGS

# The demo app calls no API, and the traffic comes from inside the cluster.
LEFT_OUT = {"ServiceAccount", "Role", "RoleBinding", "Ingress", "NetworkPolicy", "Endpoints"}
EXTERNAL = ("externalTrafficPolicy", "externalIPs", "healthCheckNodePort", "allocateLoadBalancerNodePorts")
DEFAULT_VERSION = SETTINGS["VERSION"][0]


def accepted(generator: Generator, given: Sequence[Document], starter: Sequence[Document]) -> list[Document]:
    """With the API's defaults. A misspelt field is bad input, and no verdict on the fix."""
    left_out = LEFT_OUT - {document.kind for document in starter}
    documents = []
    for document in given:
        if document.kind in left_out or not live.is_written_by_hand(document.body):
            continue
        body = apply(generator.api, generator.namespace, document, _internal(document.body), dry=True)
        if body["kind"] == "Deployment" and "ServiceAccount" in left_out:
            for key in ("serviceAccountName", "serviceAccount"):
                value(body, "pod").pop(key, None)
        documents.append(replace(document, body=live.portable(body)))
    if not documents:
        raise BadInput(f"{given[0].where()}: there is nothing here to judge.", "Give the Deployment too.")
    return documents


def aligned(given: Sequence[Document], starter: Sequence[Document]) -> list[Document]:
    """As in the starter: the app's container and port come first, and its settings are in `env`."""
    originals = {(it.kind, it.name): it.body for it in starter}
    documents = [replace(it, body=copy.deepcopy(it.body)) for it in given]
    pairs = [(it.body, originals[it.kind, it.name]) for it in documents if (it.kind, it.name) in originals]
    deployments = [(body, original) for body, original in pairs if body["kind"] == "Deployment"]
    for body, original in deployments:
        for container in spec.containers(value(body, "pod")):
            _inline_settings(container, given)
        _app_first(value(body, "pod.containers"), value(original, "container"))
    _rename_versions(
        [(value(body, "container"), value(original, "container")) for body, original in deployments]
    )
    for body, original in (pair for pair in pairs if pair[0]["kind"] == "Service"):
        _app_port_first(value(body, "spec.ports") or [], value(original, "spec.ports") or [{}])
    return documents


def added_containers(given: Sequence[Document], starter: Sequence[Document]) -> set[str]:
    """The learner's own sidecars and init containers. Their logs and exits are not the app's."""
    theirs = {name for it in given for name in _container_names(it)[1:]}
    return theirs - {name for it in starter for name in _container_names(it)}


def env(container: Json) -> dict[str, object]:
    return {it["name"]: it.get("valueFrom") or it.get("value", "") for it in container.get("env") or []}


def _internal(body: Json) -> Json:
    """Two trials cannot have one node port, and a class's quota allows none."""
    body = live.portable(body)
    if body["kind"] == "Service" and value(body, "spec.type") in ("NodePort", "LoadBalancer"):
        kept = {
            k: v for k, v in body["spec"].items() if k not in EXTERNAL and not k.startswith("loadBalancer")
        }
        return body | {"spec": kept | {"type": "ClusterIP"}}
    return body


def _container_names(document: Document) -> list[str]:
    pod = value(document.body, "pod") if document.kind == "Deployment" else {}
    return [container["name"] for container in spec.containers(pod)]


def _app_first(containers: list[Json], app: Json) -> None:
    """If it was renamed, the app is the container with most of its settings, or else with its command."""

    def distance(it: Json) -> tuple[bool, int, bool]:
        return (
            it["name"] != app["name"],
            -len(env(it).keys() & env(app)),
            it.get("command") != app.get("command"),
        )

    containers.sort(key=distance)


def _app_port_first(ports: list[Json], originals: list[Json]) -> None:
    app = originals[0]
    targets = (app.get("targetPort"), int(SETTINGS["PORT"][0]))
    ports.sort(key=lambda it: (it.get("targetPort") not in targets, it["port"] != app.get("port")))


def _inline_settings(container: Json, documents: Sequence[Document]) -> None:
    """A setting means the same in a ConfigMap or a Secret."""
    found: dict[str, str] = {}
    for source in container.get("envFrom") or []:
        for key in source.keys() & {"configMapRef", "secretRef"}:
            data = _data(documents, key, source[key].get("name"))
            found |= {source.get("prefix", "") + name: text for name, text in data.items()}
    for entry in container.get("env") or []:
        found.pop(entry["name"], None)
        for key, reference in (entry.get("valueFrom") or {}).items():
            data = _data(documents, key, reference.get("name"))
            if entry["name"] in SETTINGS and reference.get("key") in data:
                found[entry["name"]] = data[reference["key"]]
    if settings := {name: found[name] for name in sorted(found.keys() & SETTINGS.keys())}:
        container["env"] = with_env(container.get("env"), settings)


def _data(documents: Sequence[Document], reference: str, name: str) -> dict[str, str]:
    kind = "Secret" if reference.startswith("secret") else "ConfigMap"
    body = next((it.body for it in reversed(documents) if (it.kind, it.name) == (kind, name)), {})
    data: dict[str, str] = body.get("data") or {}
    if kind == "Secret":
        return {key: base64.b64decode(text).decode(errors="replace") for key, text in data.items()}
    return data


def _rename_versions(containers: list[tuple[Json, Json]]) -> None:
    """A scenario releases `v2` over `v1`, so the learner's versions get those names, if they match up."""
    names = [[str(env(it).get("VERSION", DEFAULT_VERSION)) for it in pair] for pair in containers]
    if len({theirs for theirs, _ in names}) == len({ours for _, ours in names}):
        for (container, _), (theirs, ours) in zip(containers, names, strict=True):
            if theirs != ours:
                container["env"] = with_env(container.get("env"), {"VERSION": ours})
