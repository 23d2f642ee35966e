"""One pod's history within a run."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Literal, NamedTuple

from msgspec import structs

from .observations import Endpoint, Exit, Log, PodState, Request

# What the process could do for a request. Kubernetes' opinion of it is `Pod.ready_spans`.
type Condition = Literal["pending", "booting", "warming", "serving", "failing", "hung", "draining", "exited"]

BACKEND = "backend"  # a Deployment of this name is a dependency, and no part of the service under test
RUNTIME_DELAY = 0.25  # from the end of a process to the runtime's stamp on it


class Span(NamedTuple):
    start: float
    end: float  # infinite if it outlasted the run

    def overlaps(self, start: float, end: float) -> bool:
        return self.start <= end and start < self.end


class Phase(NamedTuple):
    start: float
    end: float
    condition: Condition


def spans(changes: Iterable[tuple[float, bool]]) -> list[Span]:
    """The stretches of time in which a flag was true."""
    found: list[Span] = []
    for t, flag in changes:
        is_open = bool(found) and found[-1].end == math.inf
        if flag and not is_open:
            found.append(Span(t, math.inf))
        elif is_open and not flag:
            found[-1] = Span(found[-1].start, t)
    return found


@dataclass(frozen=True)
class Pod:
    name: str
    states: list[PodState]
    endpoints: list[Endpoint]
    logs: list[Log]
    exits: list[Exit]

    def __repr__(self) -> str:
        return self.name

    @property
    def short_name(self) -> str:
        """The name without its ReplicaSet's hash: web-x7k2p."""
        return self.deployment + self.name.removeprefix(self.now.replica_set)

    @property
    def deployment(self) -> str:
        return self.now.replica_set.rpartition("-")[0]

    @property
    def owner(self) -> tuple[str, str]:
        return "Deployment", self.deployment

    @property
    def now(self) -> PodState:
        return self.states[-1]

    @property
    def version(self) -> str:
        return self.now.version

    @property
    def created(self) -> float:
        return self.states[0].t

    @property
    def deleted(self) -> float | None:
        return next((state.t for state in self.states if state.deleting or state.gone), None)

    @property
    def gone(self) -> float | None:
        return self.now.t if self.now.gone else None

    @property
    def is_running(self) -> bool:
        return not self.now.gone and any(container.state == "running" for container in self.now.containers)

    @property
    def has_stopped(self) -> bool:
        """It was deleted, and none of its containers runs any more."""
        return self.deleted is not None and not self.is_running

    @property
    def restarts(self) -> int:
        return max(sum(container.restarts for container in state.containers) for state in self.states)

    @property
    def waiting_reasons(self) -> set[str]:
        return {c.reason for state in self.states for c in state.containers if c.state == "waiting"}

    @cached_property
    def ready_spans(self) -> list[Span]:
        """When its Ready condition was true. A pod can stay Ready while it terminates."""
        return spans((state.t, state.ready and not state.gone) for state in self.states)

    def endpoint_spans(self, service: str = "web") -> list[Span]:
        """When the Service listed it as a ready endpoint."""
        return spans((e.t, e.ready) for e in self.endpoints if e.service == service)

    def logged(self, event: str, after: float = -math.inf, **fields: object) -> list[Log]:
        """The demo app's log lines of one kind: `pod.logged("probe", path="/livez", status=500)`."""
        return [
            line
            for line in self.logs
            if line.event == event
            and line.t >= after
            and all(line.fields.get(key) == str(value) for key, value in fields.items())
        ]

    @cached_property
    def phases(self) -> list[Phase]:
        """What its first container could do for a request, from creation until the pod was gone."""
        main = next((state.containers[0].name for state in self.states if state.containers), "")
        lines = [line for line in self.logs if line.container == main and line.event]
        changes = self._told_by(lines) if lines else self._seen_running()
        changes += [(end.t, "exited") for end in self.exits if end.container == main]
        changes.sort(key=lambda change: change[0])
        timeline: list[tuple[float, Condition]] = [(self.created, "pending")]
        for t, condition in changes:
            if condition != timeline[-1][1]:
                timeline.append((max(t, self.created), condition))
        # After a forced deletion the process outlives the pod.
        last_signs = [timeline[-1][0], *(line.t for line in self.logs[-1:])]
        timeline.append((math.inf if self.gone is None else max(self.gone, *last_signs), "exited"))
        return [Phase(start, end, condition) for (start, condition), (end, _) in pairwise(timeline)]

    @staticmethod
    def _told_by(lines: list[Log]) -> list[tuple[float, Condition]]:
        known: dict[str, Condition] = {
            name: name for name in ("booting", "warming", "serving", "failing", "hung", "draining", "exited")
        }
        return [(line.t, known[line.fields["now"]]) for line in lines if line.fields.get("now") in known]

    def _seen_running(self) -> list[tuple[float, Condition]]:
        """Of any other program we know only when each of its containers was first seen running."""
        first: dict[str, float] = {}
        for state in self.states:
            if state.containers and state.containers[0].state == "running":
                first.setdefault(state.containers[0].id, state.t)
        return [(t, "serving") for t in first.values()]


def sharpened(exits: list[Exit], logs: list[Log], requests: list[Request]) -> list[Exit]:
    """Exits with the app's own time where it lived to log one, or else as its clients saw them."""
    farewells = [line for line in logs if line.event == "exit"]

    def exact(end: Exit) -> Exit:
        for line in farewells:
            if line.container == end.container and end.fits(line.t):
                farewells.remove(line)
                return structs.replace(end, t=line.t, uncertainty=0.0)
        return _before_restart(_witnessed(end, logs, requests), exits.index(end), exits, logs)

    reported = [exact(end) for end in exits]
    return sorted([*reported, *_unreported(farewells, logs)], key=lambda end: end.t)


def _unreported(farewells: list[Log], logs: list[Log]) -> Iterator[Exit]:
    """The kubelet can remove a dead container before it has reported it. The log and a successor prove it."""
    for line in farewells:
        if any(it.event == "start" and it.container == line.container and it.t > line.t for it in logs):
            yield logged_exit(line)


def logged_exit(line: Log) -> Exit:
    code = int(line.fields["code"])
    return Exit(line.t, line.pod, line.container, code, "Error" if code else "Completed", 0.0)


def _before_restart(end: Exit, index: int, exits: list[Exit], logs: list[Log]) -> Exit:
    """A container had ended by the time that its successor began."""
    number = sum(earlier.container == end.container for earlier in exits[: index + 1])
    starts = [line.t - 0.001 for line in logs if line.event == "start" and line.container == end.container]
    if number < len(starts) and end.earliest < starts[number] < end.t:
        return structs.replace(end, t=starts[number], uncertainty=starts[number] - end.earliest)
    return end


def _witnessed(end: Exit, logs: list[Log], requests: list[Request]) -> Exit:
    """Between the pod's last sign of life and the first connection to be reset after that."""
    signs = [line.t for line in logs] + [r.t + r.latency for r in requests if r.status]
    alive = max([end.earliest - RUNTIME_DELAY, *(t for t in signs if t <= end.t)])
    resets = [t for r in requests if r.outcome == "reset" and alive <= (t := r.t + r.latency) < end.t]
    return structs.replace(end, t=min(resets), uncertainty=min(resets) - alive) if resets else end
