"""How long a probe took to act on a fault, and how long it would have taken at the worst phase."""

import math
from typing import NamedTuple

from dropless import model
from dropless.model.spec import Spec, section
from dropless.run import Pod, Run

from . import probe_failures

REPORT = 0.1  # no verdict of a probe has its effect sooner than this


class Reaction(NamedTuple):
    took: float  # from the fault; infinite if it never came
    worst: float  # had the fault come just after a probe


def fields(run: Run, kind: str) -> Spec:
    """Of the Deployment's readiness, liveness or startup probe."""
    return section(model.container(run.object("Deployment")), f"{kind}Probe")


def by_probe(run: Run, kind: str, pod: Pod, fault: float, took: float) -> Reaction:
    """A reaction that this probe caused, whatever its handler."""
    if not (given := fields(run, kind)):
        return Reaction(took, took)
    probe, failures = model.Probe.of(given), _failures(run, kind, pod, fault)
    timed_out = bool(failures) and failures[0].how == "timeout"
    # Two estimates of how much of the period was over. Both are lower bounds.
    over = [0.0]
    if failures:
        over.append(probe.period - (failures[0].t - probe.timeout * timed_out - fault))
    if path := section(given, "httpGet").get("path"):
        over += [fault - line.t for line in pod.logged("probe", path=path) if line.t <= fault][-1:]
    return Reaction(
        took, max(took + min(max(over), probe.period), probe.detection(timed_out).latest + REPORT)
    )


def by_readiness_alone(run: Run, pod: Pod, fault: float, then: float) -> float:
    """Where a restart came first: the model's worst time for a readiness probe that was seen to fail."""
    if not (failures := _failures(run, "readiness", pod, fault)) or failures[0].how == "refused":
        return math.inf
    return model.Probe.of(fields(run, "readiness")).detection(failures[0].how == "timeout").latest + then


def ended_by(pod: Pod, fault: float, t: float) -> bool:
    """Whether its container ended between the fault and then."""
    return any(fault <= end.t and end.earliest <= t for end in pod.exits)


def _failures(run: Run, kind: str, pod: Pod, fault: float) -> list[probe_failures.ProbeFailure]:
    return [it for it in probe_failures.of(run, pod, kind) if it.t >= fault]
