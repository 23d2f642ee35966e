"""The append-only stream of observations. A Run is a snapshot of it."""

import threading
import time
from collections.abc import Callable
from operator import attrgetter
from typing import Any

from msgspec import structs

from dropless import run
from dropless.run import Observation, Run

FIELDS: dict[type[Observation], str] = {
    run.Request: "requests",
    run.PodState: "pod_states",
    run.Start: "starts",
    run.Exit: "exits",
    run.Endpoint: "endpoints",
    run.Log: "logs",
    run.ReplicaSetState: "replica_sets",
    run.DeploymentState: "deployments",
    run.Event: "events",
    run.Action: "actions",
    run.Pulse: "pulses",
    run.Sample: "samples",
    run.BudgetState: "budgets",
    run.Eviction: "evictions",
    run.NodeState: "nodes",
}


class Journal:
    def __init__(self, clock_offset: float) -> None:
        self._ahead = time.time() + clock_offset - time.monotonic()
        self._origin = self.clock()
        self._lock = threading.Lock()
        self._observations: dict[str, list[Observation]] = {field: [] for field in FIELDS.values()}
        self._sorted: dict[str, tuple[Observation, ...]] = {}  # the fields with no news since a snapshot
        self._latest: dict[object, Observation] = {}
        self.news = threading.Event()
        self.error: BaseException | None = None

    def clock(self) -> float:
        """The cluster's time, which in a virtual machine is not the host's. It never jumps."""
        return time.monotonic() + self._ahead

    @property
    def now(self) -> float:
        return self.clock() - self._origin

    def add(self, *observations: Observation) -> None:
        with self._lock:
            for observation in observations:
                field = FIELDS[type(observation)]
                self._observations[field].append(_earlier(observation, self._origin))
                self._sorted.pop(field, None)
        self.news.set()

    def add_if_changed(self, subject: object, state: Observation) -> None:
        timeless = structs.replace(state, t=0)
        if self._latest.get((type(state), subject)) != timeless:
            self._latest[type(state), subject] = timeless
            self.add(state)

    def begin(self) -> float:
        """Make this moment time zero, and forget the requests of the set-up. Says how far zero moved."""
        with self._lock:
            elapsed = self.now
            self._origin += elapsed
            self._sorted.clear()
            self._observations = {
                field: [] if field in ("requests", "pulses") else [_earlier(old, elapsed) for old in seen]
                for field, seen in self._observations.items()
            }
        return elapsed

    def snapshot(self, name: str, **details: Any) -> Run:
        with self._lock:
            for field in self._observations.keys() - self._sorted.keys():
                # In place, so that the next sort has little to do.
                self._observations[field].sort(key=attrgetter("t"))
                self._sorted[field] = tuple(self._observations[field])
            seen: dict[str, Any] = self._sorted
            return Run(name, round(self.now, 3), **details, **seen)

    def fail(self, error: BaseException) -> None:
        self.error = self.error or error
        self.news.set()

    def in_background(self, work: Callable[..., None], *args: object) -> threading.Thread:
        """An error in it reaches whoever waits on this journal."""

        def guarded() -> None:
            try:
                work(*args)
            except Exception as error:
                self.fail(error)

        thread = threading.Thread(target=guarded, daemon=True)
        thread.start()
        return thread


def _earlier(observation: Observation, seconds: float) -> Observation:
    return structs.replace(observation, t=round(observation.t - seconds, 3))
