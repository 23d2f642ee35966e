"""Documents as the rules see them: checked, without nulls, and each in a namespace."""

from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from dropless.errors import BadInput
from dropless.manifest import Document, Selector

from .schema import HOMES, ROLLOUT_INVALID, SHAPES
from .shape import Fault, Reading, Unrendered, similar

# A PersistentVolume is no misspelt claim.
_GROUPS = {kind: group for group, kind in SHAPES if "." not in group and kind != "PersistentVolumeClaim"}


def dig(value: Any, *keys: str) -> Any:
    """The value under these keys, or None. For fields whose shape nobody has checked."""
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def identity(document: Document) -> tuple[str, str]:
    """The API group and the kind that are meant. An extension's group has a dot, and is taken as written."""
    written = document.body["apiVersion"].rpartition("/")[0], document.kind
    meant = written not in SHAPES and "." not in written[0] and similar(document.kind, tuple(_GROUPS), 0.85)
    return (_GROUPS[meant], meant) if meant else written


@dataclass(eq=False)
class Object:
    document: Document
    body: dict[str, Any] = field(init=False, repr=False, default_factory=dict)
    faults: list[Fault] = field(init=False, repr=False, default_factory=list)
    whole: bool = field(
        init=False, default=True
    )  # false if a value is wrong, so that nothing follows from it
    namespace: str = field(init=False, default="")

    def __post_init__(self) -> None:
        self.group, self.kind = identity(self.document)
        self.name = self.document.name
        self.title = f"{self.kind}/{self.name}"
        stated = dig(self.document.body, "metadata", "namespace")
        self.stated_namespace = stated if stated and isinstance(stated, str) else None
        if shape := SHAPES.get((self.group, self.kind)):
            reading = Reading(HOMES)
            try:
                self.body = reading.clean(self.document.body, shape, "", ROLLOUT_INVALID) or {}
            except Unrendered as found:
                cause = f"{self.document.where(found.args[0])}: this is an unrendered template."
                raise BadInput(cause, "Render it first, and use the output.") from None
            self.faults, self.whole = reading.faults, reading.whole
        self.spec: dict[str, Any] = self.body.get("spec", {})

    @property
    def is_live(self) -> bool:
        """It was read from a cluster, which has filled in every default."""
        return bool(
            dig(self.document.body, "metadata", "uid")
            or dig(self.document.body, "status", "observedGeneration")
        )


@dataclass(eq=False)
class Autoscaler(Object):
    """A HorizontalPodAutoscaler, or the ScaledObject from which KEDA makes one."""

    @property
    def target(self) -> tuple[str, str]:
        return self.spec["scaleTargetRef"].get("kind") or "Deployment", self.spec["scaleTargetRef"]["name"]

    @cached_property
    def limits(self) -> tuple[int, int]:
        """The fewest and the most replicas while there are any."""
        least = self.spec.get("minReplicas") or self.spec.get("minReplicaCount") or 1
        return least, self.spec.get("maxReplicas") or self.spec.get("maxReplicaCount", 100)


def selector_of(subject: Object) -> Selector | None:
    """None selects nothing: a budget without a selector, or a Service whose endpoints others keep."""
    given = subject.spec.get("selector")
    if any(fault.path.startswith("spec.selector") for fault in subject.faults):
        return None  # what is left of it would select too much
    if subject.kind != "Service":
        return None if given is None else Selector.of(given)
    return (
        Selector.of({"matchLabels": given}) if given and subject.spec.get("type") != "ExternalName" else None
    )


def nearest[T: "Object"](candidates: list[T], path: Path) -> list[T]:
    """One of each name: of one that is given twice, that in this file, or else the last."""
    chosen: dict[str, T] = {}
    for it in candidates:
        rival = chosen.get(it.title)
        if not rival or it.document.path == path or rival.document.path != path:
            chosen[it.title] = it
    return list(chosen.values())


def owners(subject: Object) -> list[tuple[str, str]]:
    """The kind and name of what controls a pod or a ReplicaSet that was read from a cluster."""
    references = dig(subject.document.body, "metadata", "ownerReferences")
    if subject.kind not in ("Pod", "ReplicaSet", "Job") or not isinstance(references, list):
        return []
    found = [(str(dig(it, "kind")), str(dig(it, "name"))) for it in references]
    # A ReplicaSet is named after its Deployment, and need not be given.
    return found + [("Deployment", name.rpartition("-")[0]) for kind, name in found if kind == "ReplicaSet"]
