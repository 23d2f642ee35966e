"""The API server's complaints about a manifest, each as a file, a line, a cause and a fix."""

import re
from collections.abc import Iterator
from typing import Any

from dropless.errors import BadInput
from dropless.manifest import Document

from .api import Refusal

# How server-side apply names a field that its schema rejects.
SCHEMA_ERROR = re.compile(r'(?:^|\s)(\.[a-z](?:[^\s:"]|"[^"]*")*): (.+)')
NO_SPACE = re.compile(r"([A-Za-z]+):(\S.*)")
PROBE = "{httpGet: {path: /readyz, port: http}}"
SHAPES = {
    "sleep": "{seconds: 3}",
    "httpGet": "{path: /readyz, port: http}",
    "tcpSocket": "{port: http}",
    "grpc": "{port: 9090}",
    "exec": '{command: [sleep, "3"]}',
    "command": '[sleep, "3"]',
    "preStop": "{sleep: {seconds: 3}}",
    "lifecycle": "{preStop: {sleep: {seconds: 3}}}",
    "strategy": "{type: RollingUpdate}",
    "rollingUpdate": "{maxSurge: 1, maxUnavailable: 0}",
    "env": '[{name: VERSION, value: "v1"}]',
    **dict.fromkeys(("readinessProbe", "livenessProbe", "startupProbe"), PROBE),
}


def explained(document: Document, refusal: Refusal) -> Exception:
    message = refusal.status.get("message", "")
    if causes := refusal.status.get("details", {}).get("causes"):
        field, problem = causes[0].get("field", ""), causes[0]["message"]
    elif found := SCHEMA_ERROR.search(message):
        field, problem = found[1], found[2]
    elif refusal.code in (400, 422) or "typed patch" in message:
        field, problem = "", message
    else:
        return refusal
    for path, slip in _without_space(document.body, "", message):
        cause = f"{document.where(path)}: `{slip[0]}` has no space after its colon, so YAML reads one word."
        return BadInput(cause, f"Write `{slip[1]}: {slip[2]}`.")
    *parents, name = re.sub(r"\[.*?\]", "", field).strip(".").split(".")
    explain = f"`kubectl explain {'.'.join([document.kind.lower(), *parents])}`"
    if "not declared in schema" in problem:
        return BadInput(
            f"{document.where(field)}: there is no field `{name}` here.",
            f"Check its spelling and indentation; {explain} lists the fields that belong here.",
        )
    if (wanted := re.match(r"expected (map|list)", problem)) and name in SHAPES:
        takes = "fields of its own" if wanted[1] == "map" else "a list"
        return BadInput(
            f"{document.where(field)}: `{name}` takes {takes}.", f"For example: `{name}: {SHAPES[name]}`."
        )
    problem = re.sub(r"&\w+\.\w+\{Value:(.*?)\}", r"\1", problem)  # Go's way of printing the value
    return BadInput(
        f"{document.where(field)}: {name or document.kind}: {problem}", f"{explain} says what it takes."
    )


def _without_space(value: Any, path: str, message: str) -> Iterator[tuple[str, re.Match[str]]]:
    """`{port:http}` is a key with no value. On a line of its own it is a text, where fields belong."""
    if isinstance(value, str) and "expected map" in message and f"&{{{value}}}" in message:
        yield from ((path, slip) for slip in [NO_SPACE.fullmatch(value)] if slip)
    for index, item in enumerate(value) if isinstance(value, list) else ():
        yield from _without_space(item, f"{path}[{index}]", message)
    for key, item in value.items() if isinstance(value, dict) else ():
        if item is None and (slip := NO_SPACE.fullmatch(key)):
            yield f"{path}.{key}", slip
        yield from _without_space(item, f"{path}.{key}", message)
