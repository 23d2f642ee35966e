"""Small variations on a manifest, so that a sweep needs no file for each value."""

import copy
from collections.abc import Mapping
from typing import Any

from dropless.errors import BadInput
from dropless.run import BACKEND

from .api import Json

SHORTHANDS = {"container": "spec.template.spec.containers.0", "pod": "spec.template.spec"}


def keys(field: str) -> list[str]:
    first, *rest = field.split(".")
    return [*SHORTHANDS.get(first, first).split("."), *rest]


def value(body: Json, field: str) -> Any:
    """A field by its dotted path, or None."""
    found: Any = body
    for key in keys(field):
        if isinstance(found, list):
            found = found[int(key)] if int(key) < len(found) else None
        elif isinstance(found, dict):
            found = found.get(key)
    return found


def edited(body: Json, env: Mapping[str, object], fields: Mapping[str, object]) -> Json:
    """A Deployment with other fields, and other variables in its first container. None removes a field."""
    if body["kind"] != "Deployment" or body["metadata"]["name"] == BACKEND:
        return body
    body = copy.deepcopy(body)
    if env:
        fields = {**fields, "container.env": with_env(value(body, "container.env"), env)}
    for field, new in fields.items():
        try:
            _put(body, keys(field), new)
        except IndexError, TypeError, ValueError:
            raise BadInput(
                f"The Deployment has no place for the field {field!r}.",
                "Follow its YAML, with a number for each item of a list: `container.ports.0.name`.",
            ) from None
    return body


def with_env(entries: list[Json] | None, env: Mapping[str, object]) -> list[Json]:
    """Each keeps its place, or setting an old value again would make a new template."""
    changed = {name: {"name": name, "value": str(new)} for name, new in env.items()}
    return list(({entry["name"]: entry for entry in entries or []} | changed).values())


def _put(parent: Any, path: list[str], new: object) -> None:
    first, *rest = path
    key = int(first) if isinstance(parent, list) else first
    if isinstance(parent, dict) and key not in parent:
        if new is None:
            return
        parent[key] = [] if rest and rest[0].isdigit() else {}
    if rest:
        _put(parent[key], rest, new)
    elif new is None:
        del parent[key]
    else:
        parent[key] = new
