"""What probing a fleet costs. Every container has its own timers, so it is linear in the replicas."""

import math
from dataclasses import dataclass, replace

from dropless.errors import BadInput
from dropless.model.probe import Probe
from dropless.model.spec import Spec, container, section, whole
from dropless.model.window import Window

PERIODIC = ("readinessProbe", "livenessProbe")  # a startup probe stops at its first pass


@dataclass(frozen=True)
class ProbeLoad:
    """The probes of healthy pods. An unready container gets a few more."""

    replicas: int
    periods: tuple[int, ...]  # of each probe that a pod has

    def __post_init__(self) -> None:
        if self.replicas < 0 or min(self.periods, default=1) < 1:
            raise BadInput(
                f"{self.replicas} replicas cannot be probed every {self.periods} s.",
                "Give 0 or more replicas, and periods of at least 1 s.",
            )

    @classmethod
    def of(cls, workload: Spec) -> ProbeLoad:
        """From a Deployment's replicas and its first container."""
        fields = container(workload)
        periods = tuple(Probe.of(fields[name]).period for name in PERIODIC if fields.get(name) is not None)
        return cls(whole(section(workload, "spec"), "replicas", 1), periods)

    def scaled(self, replicas: int) -> ProbeLoad:
        return replace(self, replicas=replicas)

    @property
    def per_pod(self) -> float:
        """Probes a second."""
        return sum(1 / period for period in self.periods)

    @property
    def rate(self) -> float:
        """Probes a second, over all replicas."""
        return self.replicas * self.per_pod

    def cores(self, cpu_per_probe: float) -> float:
        """The processors kept busy, if one probe takes that many seconds of one."""
        return self.rate * cpu_per_probe

    def counts(self, seconds: Window) -> range:
        """How many probes one pod can get in a stretch of that length, whatever the phases."""
        fewest = sum(math.floor(max(seconds.earliest, 0) / period) for period in self.periods)
        return range(fewest, sum(math.ceil(seconds.latest / period) for period in self.periods) + 1)
