"""Looking through fields whose shape nobody has checked yet."""

from collections.abc import Iterator
from typing import Any

from dropless.explain.objects import dig
from dropless.explain.workloads import template
from dropless.manifest import Document

type Json = dict[str, Any]


def pod_spec(body: Json) -> Json:
    """Of any kind that makes pods. For every other kind it is empty."""
    found = dig(template(body), "spec") or dig(body, "template", "spec")
    return found if isinstance(found, dict) else {}


def pod_fields(document: Document) -> Iterator[tuple[str, str, Any]]:
    """Every field of its pod's spec, at any depth: the path, the key and the value."""
    pod = pod_spec(document.body)
    for path, _, value in _walk(document.body, ""):
        if value is pod:
            yield from _walk(pod, path)
            return


def entries(spec: Any, *keys: str) -> list[Json]:
    """The mappings in the lists under these keys."""
    lists = (dig(spec, key) for key in keys)
    return [entry for found in lists if isinstance(found, list) for entry in found if isinstance(entry, dict)]


def without_nulls(value: Any, key: str = "") -> Any:
    """A copy, as the API server would read it: null is an empty text among texts, and otherwise absent."""
    if isinstance(value, list):
        return [without_nulls(item) for item in value if item is not None]
    if not isinstance(value, dict):
        return value
    if key in ("data", "stringData", "labels", "annotations", "matchLabels"):
        return {name: "" if item is None else item for name, item in value.items()}
    return {name: without_nulls(item, name) for name, item in value.items() if item is not None}


def _walk(value: Any, path: str) -> Iterator[tuple[str, str, Any]]:
    if isinstance(value, list):
        for index, item in enumerate(value):
            yield from _walk(item, f"{path}[{index}]")
    elif isinstance(value, dict):
        for key, item in value.items():
            yield f"{path}.{key}", key, item
            yield from _walk(item, f"{path}.{key}")
