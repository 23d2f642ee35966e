"""Which Services, budgets, autoscalers, claims and ConfigMaps belong to which workloads."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from dropless.manifest import Document, LabelIndex, Selector

from .objects import Autoscaler, Object, dig, identity, nearest, owners, selector_of
from .schema import SHAPES
from .selecting import Route, Selecting, Selection, routes
from .workloads import Workload, template

type Scope = tuple[str, Selector]  # a selector in its namespace

_CLASSES: dict[str, type[Object]] = {
    "Service": Selecting,
    "PodDisruptionBudget": Selecting,
    "HorizontalPodAutoscaler": Autoscaler,
    "ScaledObject": Autoscaler,
    "PersistentVolumeClaim": Object,
    "ConfigMap": Object,
}


@dataclass
class Matched:
    objects: list[Object]
    named: dict[tuple[str, str], list[Object]]  # by namespace and name

    @property
    def workloads(self) -> list[Workload]:
        return [it for it in self.objects if isinstance(it, Workload)]

    def find(self, namespace: str, kind: str, name: str) -> list[Object]:
        return [it for it in self.named.get((namespace, name), []) if it.kind == kind]


def match(documents: Iterable[Document]) -> Matched:
    """Kinds that bear on nothing here are left out, and so are pods whose controller is given."""
    objects = [it for it in map(_object, documents) if it]
    _place(objects)
    present = {(it.namespace, it.kind, it.name) for it in objects if it.kind != "ReplicaSet"}
    objects = [it for it in objects if not any((it.namespace, *owner) in present for owner in owners(it))]
    matched = Matched(objects, defaultdict(list))
    for it in objects:
        matched.named[it.namespace, it.name].append(it)
    _select(matched)
    for it in objects:
        if isinstance(it, Autoscaler) and it.whole:
            for target in matched.find(it.namespace, *it.target):
                if isinstance(target, Workload):
                    target.autoscaler = nearest(
                        [*filter(None, [target.autoscaler]), it], target.document.path
                    )[-1]
        elif isinstance(it, Workload):
            used = [found for reference in _uses(it) for found in matched.find(it.namespace, *reference)]
            it.uses = nearest(used, it.document.path)
    return matched


def _select(matched: Matched) -> None:
    """Each distinct selector is tried once, on the pods that an index leaves."""
    pods: defaultdict[str, LabelIndex[Workload]] = defaultdict(LabelIndex)
    for workload in matched.workloads:
        pods[workload.namespace].add(workload.labels, workload)
    alike: defaultdict[Scope, list[Selecting]] = defaultdict(list)
    for it in matched.objects:
        if isinstance(it, Selecting) and (selector := selector_of(it)) is not None:
            alike[it.namespace, selector].append(it)
    scopes: defaultdict[Workload, list[Scope]] = defaultdict(list)
    for (namespace, selector), group in alike.items():
        found = pods[namespace].select(selector)
        selections = {path: Selection(nearest(found, path)) for path in {it.document.path for it in group}}
        for it in group:
            it.selection = selections[it.document.path]
        for workload in found:
            scopes[workload].append((namespace, selector))

    @cache
    def selected_by(
        path: Path, *scopes: Scope
    ) -> tuple[list[Selecting], dict[Route, Selecting], list[Selecting]]:
        selecting = nearest([it for scope in scopes for it in alike[scope]], path)
        services = [it for it in selecting if it.kind == "Service"]
        return services, routes(services), [it for it in selecting if it.kind != "Service"]

    for workload, its_scopes in scopes.items():
        workload.services, workload.routes, workload.budgets = selected_by(
            workload.document.path, *its_scopes
        )


def _uses(workload: Workload) -> Iterator[tuple[str, str]]:
    for volume in workload.pod.get("volumes", []):
        yield "PersistentVolumeClaim", str(dig(volume, "persistentVolumeClaim", "claimName"))
        yield "ConfigMap", str(dig(volume, "configMap", "name"))
    for container in workload.pod.get("containers", []):
        for source in container["envFrom"] if isinstance(container.get("envFrom"), list) else []:
            yield "ConfigMap", str(dig(source, "configMapRef", "name"))


def _object(document: Document) -> Object | None:
    if str(dig(document.body, "metadata", "annotations", "helm.sh/hook")).startswith("test"):
        return None  # `helm template` prints a chart's tests, and `helm install` leaves them out
    if (meant := identity(document)) in SHAPES or meant == ("", "ConfigMap"):
        return _CLASSES.get(meant[1], Workload)(document)
    return Workload(document) if dig(template(document.body), "spec", "containers") else None


def _place(objects: list[Object]) -> None:
    """An object without a namespace joins the only one that its file names, or that any file names."""
    stated: defaultdict[Path | None, set[str]] = defaultdict(set)
    for it in objects:
        if it.stated_namespace:
            stated[it.document.path].add(it.stated_namespace)
            stated[None].add(it.stated_namespace)
    for it in objects:
        choices = stated[it.document.path] or stated[None]
        it.namespace = it.stated_namespace or (next(iter(choices)) if len(choices) == 1 else "default")
