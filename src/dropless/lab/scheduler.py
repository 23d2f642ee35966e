"""Decides when trials start, and how many at once. All processes of one home wait in one queue.

A trial's size is about the number of pods that it starts, which is what takes the CPU.
"""

import fcntl
import math
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import accumulate
from pathlib import Path

from filelock import FileLock

from dropless.cluster.home import home
from dropless.errors import ClusterError

from . import namespaces, pool
from .generator import Cpu, Generator

PODS_PER_CPU = 14  # that a CPU of a quiet machine starts with no sign of overload
STOPPING_POD = 0.6  # of the size of one that starts; the idle time shows its cost too late
QUIET = 0.6  # the share of idle CPU time from which a machine is quiet; the cluster itself takes some
NOW_SECONDS = 0.5
QUIET_WAIT_SECONDS = 6.0  # about as long as the pods of the last run take to stop
POLL_SECONDS = 0.5
# Each overloaded run lowers the machine's speed, and each other run raises it again.
SLOWER, FASTER, SLOWEST = 0.6, 1.25, 0.25
MEMORY_SECONDS = 600  # after which a speed says nothing about the machine
# The generator of a shared cluster sees only its own node.
SHARED_CLUSTER = Cpu(cpus=2, idle=1.0, full_seconds=0.0)


class Scheduler:
    def __init__(self, generator: Generator) -> None:
        self._generator = generator
        self._folder = home() / "scheduler"
        self._folder.mkdir(exist_ok=True)
        self.cancelled = threading.Event()
        self.waiting_for = ""

    @contextmanager
    def room(self, sizes: Sequence[float], alone: bool) -> Iterator[int]:
        """Waits for room, and holds it for as many of the first sizes as it yields."""
        with self._lock():
            # Its name is its place in the queue. It is empty while it waits, and locked while we live.
            claim = self._folder / f"{time.monotonic_ns():024}.claim"
            file = claim.open("w")
            fcntl.flock(file, fcntl.LOCK_EX)
        try:
            count = self._wait(claim, sizes, alone)
            self.waiting_for = ""
            yield count
        finally:
            with self._lock(), file:
                claim.unlink(missing_ok=True)

    def pause(self, reason: str, seconds: float = POLL_SECONDS) -> None:
        self.waiting_for = reason
        if self.cancelled.wait(seconds):
            raise ClusterError("The run was interrupted.", "Run it again.")

    def learn(self, overloaded: bool) -> None:
        with self._lock():
            speed = min(1.0, max(SLOWEST, self._speed() * (SLOWER if overloaded else FASTER)))
            (self._folder / "speed").write_text(str(speed))

    def _wait(self, claim: Path, sizes: Sequence[float], alone: bool) -> int:
        first_since = time.monotonic()
        while True:
            with self._lock():
                taken, speed = self._taken(claim), self._speed()
            if taken == math.inf or (taken and alone):
                first_since = time.monotonic()
                self.pause("another run to finish, since one of the two needs the machine to itself")
                continue
            cpu, stopping, most = self._measure()
            patient = time.monotonic() - first_since < QUIET_WAIT_SECONDS
            if count := admit(sizes[:most], taken, speed, cpu, patient, stopping):
                claim.write_text(str(math.inf if alone else sum(sizes[:count])))
                return count
            self.pause("another run to finish" if taken else "the CPUs to be less busy")

    def _measure(self) -> tuple[Cpu, int, int | None]:
        """The CPUs, the pods that are stopping, and the namespaces that are left."""
        api = self._generator.api
        if seat := api.access.seat:
            # With none left, one trial starts all the same, and the pool says why it cannot.
            return SHARED_CLUSTER, 0, max(1, len(pool.free(api, seat)))
        return self._generator.cpu(NOW_SECONDS), namespaces.terminating(api), None

    def _taken(self, ours: Path) -> float:
        """The size of all that runs. It is infinite if it leaves no room, or if another has waited longer."""
        taken = 0.0
        for claim in set(self._folder.glob("*.claim")) - {ours}:
            with claim.open() as file, suppress(BlockingIOError):
                size = file.read()
                fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
                claim.unlink()  # its process has died
                continue
            taken += float(size) if size else math.inf if claim < ours else 0
        return taken

    def _speed(self) -> float:
        path = self._folder / "speed"
        with suppress(FileNotFoundError, ValueError):
            if time.time() - path.stat().st_mtime < MEMORY_SECONDS:
                return float(path.read_text())
        return 1.0

    def _lock(self) -> FileLock:
        return FileLock(self._folder / "lock")


def admit(
    sizes: Sequence[float], taken: float, speed: float, cpu: Cpu, patient: bool, stopping: int = 0
) -> int:
    """How many of the first sizes start now. While `patient`, none does if more could on quiet CPUs."""
    capacity = PODS_PER_CPU * cpu.cpus * speed
    totals = list(accumulate(min(size, capacity) for size in sizes))
    when_quiet = sum(total <= capacity - taken for total in totals)
    free = min(capacity * cpu.idle / QUIET, capacity - taken - STOPPING_POD * stopping)
    now = sum(total <= free for total in totals)
    if patient and now < when_quiet:
        return 0
    return now if taken else max(1, now)
