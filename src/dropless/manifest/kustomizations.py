"""A Kustomization is not rendered here. It is refused if the files are not what reaches the cluster."""

import os
from collections.abc import Collection
from pathlib import Path

from dropless.manifest.tree import Node, Refusal

NAMES = ("kustomization.yaml", "kustomization.yml", "Kustomization")
_REWRITES = (
    *("patches", "commonLabels", "labels", "components", "replicas", "replacements", "transformers"),
    *("helmCharts", "generators"),
)
_CURE = "Render it first, with `kubectl kustomize`, and use the output."


def is_one(node: Node, path: Path) -> bool:
    """kustomize knows it by its file's name, and needs no `apiVersion` or `kind`."""
    if not isinstance(node.value, dict):
        return False
    if version := node.value.get("apiVersion"):
        return str(version.value).startswith("kustomize.config.k8s.io/")
    return path.name in NAMES


def check(node: Node, path: Path, given: Collection[str]) -> None:
    """`given` are the real paths of all the files that are read."""
    assert isinstance(node.value, dict)
    for key, field in node.value.items():
        if key.startswith(_REWRITES):
            raise Refusal(field.line, "this Kustomization changes the files that it names.", _CURE)
        for item in field.value if key in ("resources", "bases") and isinstance(field.value, list) else []:
            real = os.path.realpath(path.parent / str(item.value).replace("\0", ""))
            if real not in given and not any(it.startswith(real + os.sep) for it in given):
                raise Refusal(item.line, f"this Kustomization adds {item.value}, which was not given.", _CURE)
