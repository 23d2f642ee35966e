"""A liveness probe with long timers can kill every pod after a check has ended.

So its handler is tried as the readiness probe of one healthy pod, where the kubelet answers at once.
"""

import copy
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from dropless.checks import Finding, evaluate
from dropless.lab import Stage, Trial, until
from dropless.lab.api import Json
from dropless.lab.edits import value
from dropless.lab.patience import SLACK
from dropless.manifest import Document
from dropless.model import spec
from dropless.run import BACKEND, Run

NAME = "Liveness at rest"
QUICK_START = frozendict(BOOT_SECONDS=0, WARM_SECONDS=0)
ASKS = ("httpGet", "tcpSocket", "grpc", "exec", "timeoutSeconds")


def needs_trial(given: Sequence[Document]) -> bool:
    """Not if each asks just what a readiness probe does, which has passed."""
    return any(
        _asks(it, "livenessProbe") not in ({}, _asks(it, "readinessProbe"))
        for document in given
        for it in _containers(document.body)
    )


def trial(name: str, documents: Mapping[Path, Sequence[Document]]) -> Trial:
    swapped = {path: [replace(it, body=_swapped(it.body)) for it in some] for path, some in documents.items()}
    containers = [it for some in swapped.values() for document in some for it in _containers(document.body)]
    longest = max(_asks(it, "readinessProbe").get("timeoutSeconds", 1) for it in containers)

    def script(stage: Stage) -> None:
        stage.wait(until.rolled_out(), SLACK + longest)

    return Trial(name, list(swapped), script, traffic=None, ready=False, env=QUICK_START, documents=swapped)


def finding(run: Run) -> Finding:
    return evaluate("liveness_passes", run.without(BACKEND))


def inconclusive(run: Run) -> str:
    return found.text if (found := finding(run)).status == "inconclusive" else ""


def _swapped(body: Json) -> Json:
    body = copy.deepcopy(body)
    for container in _containers(body):
        body["spec"] |= {"replicas": 1, "minReadySeconds": 0}
        asks = _asks(container, "livenessProbe")
        for probe in ("startupProbe", "readinessProbe", "livenessProbe"):
            container.pop(probe, None)
        if asks:
            container["readinessProbe"] = asks | {"periodSeconds": 1}
    return body


def _containers(body: Json) -> list[Json]:
    if body["kind"] != "Deployment" or body["metadata"]["name"] == BACKEND:
        return []
    return spec.containers(value(body, "pod"))


def _asks(container: Json, probe: str) -> Json:
    return {key: found for key, found in (container.get(probe) or {}).items() if key in ASKS}
