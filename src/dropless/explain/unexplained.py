"""Workloads that `explain` cannot read. To say nothing of them would be a false all-clear."""

from collections.abc import Sequence
from typing import Any

from dropless.manifest import Document

from .matching import Matched
from .objects import identity
from .schema import SHAPES

# They run to completion and serve no request, so beside a service there is nothing to say of them.
BATCH = {("batch", "Job"), ("batch", "CronJob")}
# These can make pods from a template that is somewhere else.
INDIRECT = {
    ("argoproj.io", "Rollout"),
    ("argoproj.io", "Application"),
    ("helm.toolkit.fluxcd.io", "HelmRelease"),
    ("kustomize.toolkit.fluxcd.io", "Kustomization"),
}


def unexplained(documents: Sequence[Document], matched: Matched) -> list[Document]:
    unknown = {id(it.document) for it in matched.workloads if (it.group, it.kind) not in SHAPES}
    found = [it for it in documents if id(it) in unknown or _makes_pods(it)]
    has_service = any(it.is_understood for it in matched.workloads)
    return [it for it in found if not (has_service and identity(it) in BATCH)]


def _makes_pods(document: Document) -> bool:
    """For a custom resource."""
    group, _ = meant = identity(document)
    is_custom = "." in group and not group.endswith("k8s.io") and meant not in SHAPES
    return meant in INDIRECT or (is_custom and _has_containers(document.body.get("spec")))


def _has_containers(value: Any) -> bool:
    if isinstance(value, list):
        return any(map(_has_containers, value))
    if not isinstance(value, dict):
        return False
    listed = value.get("containers")
    has_image = isinstance(listed, list) and any(isinstance(it, dict) and "image" in it for it in listed)
    return has_image or any(map(_has_containers, value.values()))
