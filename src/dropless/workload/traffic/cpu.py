"""How busy the cluster's CPUs are. All nodes of a kind cluster share this pod's kernel."""

import asyncio
import os
import time
from collections import deque
from itertools import pairwise, takewhile
from pathlib import Path
from typing import NamedTuple

SAMPLE_SECONDS = 0.25
KEPT_SECONDS = 600
FULL = 0.1  # with less than this share of their time idle, processes wait for the CPUs


class Sample(NamedTuple):
    t: float
    idle: list[float]  # for each CPU, the seconds since boot


class Monitor:
    def __init__(self) -> None:
        self._samples = deque([sample()], maxlen=int(KEPT_SECONDS / SAMPLE_SECONDS))

    async def run(self) -> None:
        while True:
            await asyncio.sleep(SAMPLE_SECONDS)
            self._samples.appendleft(sample())

    def usage(self, seconds: float) -> dict[str, float]:
        since = self._samples[0].t - seconds - SAMPLE_SECONDS / 2
        recent = list(takewhile(lambda it: it.t >= since, self._samples))
        return usage(recent[::-1], os.sched_getaffinity(0))


def sample() -> Sample:
    rows = [line.split() for line in Path("/proc/stat").read_text().splitlines() if line.startswith("cpu")]
    ticks = {int(row[0][3:]): int(row[4]) + int(row[5]) for row in rows[1:]}  # idle, or waiting for a disk
    idle = [ticks.get(cpu, 0) / os.sysconf("SC_CLK_TCK") for cpu in range(max(ticks) + 1)]
    return Sample(time.monotonic(), idle)


def usage(samples: list[Sample], cpus: set[int]) -> dict[str, float]:
    """How many CPUs there are, the share of their time that was idle, and the seconds with none to spare."""
    idle = full = total = 0.0
    for before, after in pairwise(samples):
        seconds = after.t - before.t
        spare = sum(after.idle[cpu] - before.idle[cpu] for cpu in cpus) / len(cpus)
        idle, total, full = idle + spare, total + seconds, full + seconds * (spare < FULL * seconds)
    return {"cpus": len(cpus), "idle": idle / total if total else 0.0, "full_seconds": full}
