"""What a scenario does not let the learner change: the app, its faults and the size of the service."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from dropless import workload
from dropless.cluster import seat
from dropless.errors import BadInput
from dropless.lab.api import Json
from dropless.lab.edits import keys, value
from dropless.manifest import Document, Selector
from dropless.model import spec
from dropless.run import BACKEND
from dropless.workload.demo.settings import NUMBER, POSITIVE, SETTINGS

from .adapt import added_containers, env
from .scenario import Scenario

# Under these names a scenario can make them `editable`, as it can `containers`, `objects` and any setting.
FIELDS = {
    "replicas": ["spec.replicas"],
    "image": ["container.image"],
    "command": ["container.command", "container.args"],
}
TAINTS = "taints"  # in `pinned`: which of these the pods tolerate
CLOSED_NODES = {
    "node.kubernetes.io/unschedulable": "a cordoned node",
    "node-role.kubernetes.io/control-plane": "the control-plane node",
}
HARMLESS = {"Service", "ConfigMap", "Secret", "PodDisruptionBudget"}
WORKLOADS = {"Deployment", "StatefulSet", "DaemonSet", "ReplicaSet", "Pod", "Job", "CronJob"}
MOST_REPLICAS = 20  # more would starve a laptop, and with it the verdict


def violations(scenario: Scenario, starter: list[Document], given: list[Document]) -> Iterator[str]:
    """Raises BadInput for what no check can judge."""
    originals, theirs = _guarded(starter), _guarded(given)
    for key in sorted(theirs.keys() - originals.keys()) if "objects" not in scenario.editable else []:
        yield from _added(scenario, theirs[key], given)
    for key, original in originals.items():
        if key not in theirs:
            yield f"{given[0].path}: the {' '.join(key)} is missing. Put it back under that name."
        for document in given:  # a file that is applied in order can hold it more than once
            if (document.kind, document.name) != key:
                continue
            if document.kind == "Deployment" and document.name != BACKEND:
                yield from _changes(scenario, original, document)
            elif _substance(original) != _substance(document):
                yield f"{document.where()}: the {' '.join(key)} is not yours to change. Put it back."
    _refuse_other_server(starter, given)
    if backend := originals.get(("Deployment", BACKEND)):
        for service in _selecting(given, value(backend.body, "spec.template.metadata.labels")):
            if service.name != BACKEND:
                yield f"{service.where('spec.selector')}: this selects the backend. Select your own pods."


def differ(name: str, one: object, other: object) -> bool:
    """Whether the app would behave differently. None is a setting that is not given."""
    default, form = SETTINGS[name]
    values = [default if it is None else it for it in (one, other)]
    if form in (NUMBER, POSITIVE):
        with suppress(ValueError):
            return float(str(values[0])) != float(str(values[1]))
    return values[0] != values[1]


def locked_settings(scenario: Scenario) -> list[str]:
    return sorted(SETTINGS.keys() - {"VERSION", *scenario.editable})


def _guarded(documents: list[Document]) -> dict[tuple[str, str], Document]:
    return {(d.kind, d.name): d for d in documents if d.kind not in HARMLESS or d.name == BACKEND}


def _added(scenario: Scenario, document: Document, given: list[Document]) -> Iterator[str]:
    title = f"the {document.kind} {document.name}"
    if document.kind in WORKLOADS:
        labels = value(
            document.body, "metadata.labels" if document.kind == "Pod" else "spec.template.metadata.labels"
        )
        if "replicas" in scenario.editable or not _selecting(given, labels or {}):
            cause = f"{document.where('kind')}: the check cannot tell the pods of {title} from the app's."
            raise BadInput(cause, "Remove it from the files that you check.")
        yield f"{document.where()}: {title} adds pods to the Service, and their number is fixed. Remove it."
    elif document.kind == "HorizontalPodAutoscaler":
        # With no metrics server, it acts only on a Deployment that is outside its limits.
        scaling = document.body["spec"]
        sizes = [
            value(it.body, "spec.replicas") for it in given if it.name == scaling["scaleTargetRef"]["name"]
        ]
        is_scaled = any("scale" in step for test in scenario.trials for step in test.steps)
        if is_scaled or not all(
            scaling.get("minReplicas", 1) <= it <= scaling["maxReplicas"] for it in filter(None, sizes)
        ):
            cause = (
                f"{document.where('spec.minReplicas')}: {title} would change the check's number of replicas."
            )
            raise BadInput(cause, "Remove it from the files that you check.")


def _refuse_other_server(starter: list[Document], given: list[Document]) -> None:
    """The faults are in the app, so a container that answers in its place would pass any check."""
    added = added_containers(given, starter)
    for deployment in (it for it in given if added and it.kind == "Deployment"):
        containers = spec.containers(value(deployment.body, "pod"))
        ours = (env(it) for it in containers if it["name"] not in added)
        served = {str(it.get("PORT", SETTINGS["PORT"][0])) for it in ours}
        for service in _selecting(given, value(deployment.body, "spec.template.metadata.labels") or {}):
            port = value(service.body, "spec.ports.0") or {}
            target = port.get("targetPort") or port.get("port")
            if service.name == "web" and str(spec.port_number(target, *containers)) not in served:
                raise BadInput(
                    f"{service.where('spec.ports')}: the app does not listen on the targetPort {target}, "
                    "and the check cannot judge a container that answers in its place.",
                    f"Set `targetPort` to {min(served)}.",
                )


def _substance(document: Document) -> object:
    if document.kind == "Deployment":  # `rollout restart` changes nothing that matters
        return value(document.body, "spec.replicas"), value(document.body, "pod")
    return {key: found for key, found in document.body.items() if key != "metadata"}


def _selecting(given: list[Document], labels: dict[str, str]) -> list[Document]:
    selectors = ((it, value(it.body, "spec.selector")) for it in given if it.kind == "Service")
    return [it for it, wanted in selectors if wanted and Selector.of({"matchLabels": wanted}).matches(labels)]


def _changes(scenario: Scenario, original: Document, theirs: Document) -> Iterator[str]:
    image = value(theirs.body, "container.image")
    if image not in map(seat.with_images, workload.IMAGES.values()):
        raise BadInput(
            f"{_where(theirs, 'container.image')}: the course has no image {image}.",
            f"Use {value(original.body, 'container.image')}.",
        )
    pinned = [field for name, fields in FIELDS.items() if name not in scenario.editable for field in fields]
    for field in pinned + scenario.pinned:
        if field == TAINTS:
            for node in sorted(_tolerated(theirs) - _tolerated(original)):
                yield f"{_where(theirs, 'pod.tolerations')}: this lets a pod run on {node}. Remove it."
        elif _meaning(original, field) != _meaning(theirs, field):
            was = value(original.body, field)
            name = field.removesuffix(".1").rpartition(".")[2]
            yield _refusal(_where(theirs, field), name, was, _where(original, field))
    if "replicas" in scenario.editable and (value(theirs.body, "spec.replicas") or 0) > MOST_REPLICAS:
        yield f"{_where(theirs, 'spec.replicas')}: this exercise takes at most {MOST_REPLICAS} replicas."
    yield from _settings(scenario, original, "container", theirs, "container")
    moved = _sidecars(theirs)
    for name, field in _sidecars(original).items():
        if name not in moved:
            yield f"{_where(theirs, 'pod')}: the container {name} is missing. Put it back."
        elif "containers" in scenario.editable:  # it may move, but it stays what it is
            yield from _settings(scenario, original, field, theirs, moved[name])
        elif value(original.body, field) != value(theirs.body, moved[name]):
            yield _refusal(_where(theirs, moved[name]), name, {}, _where(original, field))


def _meaning(document: Document, field: str) -> object:
    """The field without its spelling: a port is a number, and the image's own command is none."""
    app = value(document.body, "container")

    def plain(found: Any) -> Any:
        if not isinstance(found, dict):
            return found or None if isinstance(found, list) else found
        return {key: spec.port_number(it, app) if key == "port" else plain(it) for key, it in found.items()}

    if field in FIELDS["command"]:
        words = [word for part in FIELDS["command"] for word in value(document.body, part) or []]
        if words in (["demo-app"], ["/usr/local/bin/demo-app"]):
            return None
    return plain(value(document.body, field))


def _tolerated(document: Document) -> set[str]:
    return {
        node
        for it in value(document.body, "pod.tolerations") or []
        for key, node in CLOSED_NODES.items()
        if (it.get("key") or key) == key and (it.get("effect") or "NoSchedule") == "NoSchedule"
    }


def _settings(
    scenario: Scenario, original: Document, was_at: str, theirs: Document, at: str
) -> Iterator[str]:
    before, after = env(value(original.body, was_at)), env(value(theirs.body, at))
    for name in locked_settings(scenario):
        if differ(name, before.get(name), after.get(name)):
            entry = f'.env[name="{name}"]'
            where, was = (
                theirs.where(_path(theirs, at) + entry),
                original.where(_path(original, was_at) + entry),
            )
            yield _refusal(where, name, before.get(name), was)


def _sidecars(document: Document) -> dict[str, str]:
    """Each container but the first, with the field that holds it."""
    return {
        container["name"]: f"pod.{group}.{index}"
        for group in ("containers", "initContainers")
        for index, container in enumerate(value(document.body, f"pod.{group}") or [])
        if (group, index) != ("containers", 0)
    }


def _path(document: Document, field: str) -> str:
    """A container goes by its name, since the file can list them in another order."""
    path, parts = "", keys(field)
    for count, key in enumerate(parts, 1):
        item: Json = value(document.body, ".".join(parts[:count])) if key.isdigit() else {}
        name = item.get("name") if isinstance(item, dict) else None
        path += f'[name="{name}"]' if name else f"[{key}]" if key.isdigit() else f".{key}"
    return path


def _where(document: Document, field: str) -> str:
    return document.where(_path(document, field))


def _refusal(where: str, name: str, was: object, written: str) -> str:
    cure = "Remove it." if was is None else f"Set it back to {was}."
    if isinstance(was, dict | list):
        cure = f"Put it back as it is at {written}."
    return f"{where}: `{name}` is one of this exercise's fixed conditions. {cure}"
