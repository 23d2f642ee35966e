"""How much of the machine a trial takes, counted in pods."""

import math
from collections.abc import Iterable
from pathlib import Path

from .api import Json
from .edits import edited, value
from .trial import Trial
lazy from .stage import Stage

WHOLE_MACHINE = math.inf
OWN_SERVICE = 3  # its pods have no CPU request, so other pods that start beside them can starve them
RATE_PER_POD = 200  # so many requests a second take as much CPU as one pod in a release


def of(trial: Trial, folder: Path, kept: Stage | None) -> float:
    pods = sum(replicas(body) * _weight(body) for body in _objects(trial, folder, kept))
    pods *= OWN_SERVICE if trial.guest else 1
    return max(1, pods) + sum(traffic.rate for traffic in trial.clients) / RATE_PER_POD


def replicas(body: Json) -> int:
    """A value that is no count is for the API server to refuse."""
    if body["kind"] != "Deployment":
        return int(body["kind"] == "Pod")
    count = value(body, "spec.replicas")
    return max(0, count) if isinstance(count, int) else 1


def _weight(body: Json) -> float:
    """Of one pod. A further container or an exec probe takes about half the CPU of a plain pod."""
    groups = (value(body, f"pod.{group}") for group in ("containers", "initContainers"))
    containers = [it for group in groups if isinstance(group, list) for it in group if isinstance(it, dict)]
    commands = sum(
        bool(value(it, f"{kind}Probe.exec")) for it in containers for kind in ("readiness", "liveness")
    )
    return 1 + (max(1, len(containers)) - 1 + commands) / 2


def _objects(trial: Trial, folder: Path, kept: Stage | None) -> Iterable[Json]:
    if trial.guest:
        return (body for _, body in trial.guest.objects)
    if kept and not trial.files:
        return kept.objects.values()
    documents = (document for name in trial.files for document in trial.read(folder / name))
    return (edited(document.body, {}, trial.fields) for document in documents)
