"""How long to wait before giving up. Production timings get the time that the model predicts for them."""

import math
from collections.abc import Iterable
from contextlib import suppress

from dropless import model
from dropless.checks import machine
from dropless.model.gates import time_to_pass
from dropless.run import Run

from .api import Json

SLACK = 10.0  # for the scheduler and the runtime on a busy machine


def to_start(objects: Iterable[Json]) -> float:
    return max((_start(body) for body in objects if body["kind"] == "Deployment"), default=0) + SLACK


def to_replace(objects: Iterable[Json]) -> float:
    """Long enough to notice that a container hangs, kill it and start another."""
    deployments = [body for body in objects if body["kind"] == "Deployment"]
    return to_start(deployments) + max(map(_end, deployments), default=0)


def to_drain(objects: Iterable[Json], pods: int, run: Run) -> float:
    """Long enough for a budget to let the pods go one at a time, each after the last one's replacement."""
    deployments = [body for body in objects if body["kind"] == "Deployment"]
    boot = to_start(deployments) - SLACK + model.ALLOWANCE + _slowness(run)
    turn = math.ceil(boot / model.DRAIN_RETRY) * model.DRAIN_RETRY
    stop = max((model.Shutdown.of(model.pod_spec(body)).sigkill_at for body in deployments), default=0)
    return pods * turn + stop + model.DRAIN_RETRY


def milestones(run: Run) -> int:
    """Grows while a rollout gets somewhere, but not while a pod restarts or flaps."""
    return sum(1 + bool(pod.logs) + bool(pod.ready_spans) + pod.has_stopped for pod in run.pods)


def _slowness(run: Run) -> float:
    """How much longer than on a healthy machine its slowest pod took to start."""
    took = (pod.logs[0].t - pod.created for pod in run.pods if pod.logs)
    return max(0, max(took, default=0) - machine.SLOW_START / 2)


def _start(deployment: Json) -> float:
    container = model.container(deployment)
    seconds = float(model.Rollout.of(deployment).min_ready)
    for entry in container.get("env", []):
        if entry["name"] in ("BOOT_SECONDS", "WARM_SECONDS"):
            with suppress(ValueError):  # the app refuses it too, and says so
                seconds += float(entry.get("value", 0))
    return seconds + time_to_pass(container)


def _end(deployment: Json) -> float:
    shutdown = model.Shutdown.of(model.pod_spec(deployment))
    if not (fields := model.container(deployment).get("livenessProbe")):
        return shutdown.sigkill_at
    probe = model.Probe.of(fields)
    killed = max(shutdown.sigkill_at, shutdown.killed_by(probe).sigkill_at)
    return probe.initial_delay + probe.detection(hang=True).latest + killed
