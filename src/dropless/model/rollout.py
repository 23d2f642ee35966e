"""How a Deployment replaces healthy pods (pkg/controller/deployment/rolling.go and recreate.go)."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from dropless.errors import BadInput
from dropless.model.spec import Spec, of_total, section, whole
from dropless.model.window import Window


class Step(NamedTuple):
    """The two ReplicaSets just after the controller has resized one. Terminating pods are in neither."""

    old: int
    new: int
    new_available: int
    change: int  # positive: the new ReplicaSet grew; negative: the old one shrank

    @property
    def available(self) -> int:
        return self.old + self.new_available


@dataclass(frozen=True, kw_only=True)
class Rollout:
    replicas: int = 1
    max_surge: int | str = "25%"
    max_unavailable: int | str = "25%"
    recreate: bool = False
    min_ready: int = 0
    progress_deadline: int = 600

    @classmethod
    def of(cls, deployment: Spec) -> Rollout:
        spec = section(deployment, "spec")
        strategy = section(spec, "strategy").get("type") or "RollingUpdate"
        if strategy not in ("RollingUpdate", "Recreate"):
            raise BadInput(f"strategy.type is {strategy!r}.", "Use RollingUpdate or Recreate.")
        limits = section(spec, "strategy", "rollingUpdate")
        surge, unavailable = limits.get("maxSurge"), limits.get("maxUnavailable")
        return cls(
            replicas=whole(spec, "replicas", cls.replicas),
            max_surge=cls.max_surge if surge is None else surge,
            max_unavailable=cls.max_unavailable if unavailable is None else unavailable,
            recreate=strategy == "Recreate",
            min_ready=whole(spec, "minReadySeconds", cls.min_ready),
            progress_deadline=whole(spec, "progressDeadlineSeconds", cls.progress_deadline),
        )

    @classmethod
    def in_order(cls, replicas: int) -> Rollout:
        """A StatefulSet's: a pod must be gone before the one that takes its name can start."""
        return cls(replicas=replicas, max_surge=0, max_unavailable=1)

    @property
    def surge(self) -> int:
        return 0 if self.recreate else of_total("maxSurge", self.max_surge, self.replicas, round_up=True)

    @property
    def unavailable(self) -> int:
        if self.recreate:
            return self.replicas
        pods = of_total("maxUnavailable", self.max_unavailable, self.replicas, round_up=False)
        # If rounding leaves no room on either side, the controller takes one pod rather than never move.
        return min(self.replicas, pods if pods or self.surge else 1)

    @property
    def max_pods(self) -> int:
        """Terminating pods do not count, so more can be running."""
        return self.replicas + self.surge

    @property
    def min_available(self) -> int:
        return self.replicas - self.unavailable

    @property
    def stall(self) -> tuple[int, int]:
        """The old and the new pods of a release that never becomes Ready."""
        return self.min_available, min(self.replicas, self.surge + self.unavailable)

    @property
    def stall_reported(self) -> Window:
        """From the last progress, which is stamped in whole seconds. The controller looks a second late."""
        return Window(self.progress_deadline, self.progress_deadline).widened(1)

    @property
    def waves(self) -> int:
        """How many boots, one after another, the release takes."""
        return -(-self.replicas // (self.surge + self.unavailable)) if self.replicas else 0

    def steps(self, at_once: int | None = 1) -> list[Step]:
        """Every resize, if new pods become available `at_once` at a time.

        With None, all that are booting do; with 0, none ever does. A real release lies between 1 and None.
        """
        return list(self._steps(self.replicas if at_once is None else at_once))

    def _steps(self, at_once: int) -> Iterator[Step]:
        old, new, ready = self.replicas, 0, 0
        max_pods, min_available = self.max_pods, self.min_available
        while True:
            if (room := min(max_pods - old, self.replicas) - new) > 0:
                new += room
                yield Step(old, new, ready, room)
            elif (spare := min(old, old + ready - min_available)) > 0:
                old -= spare
                yield Step(old, new, ready, -spare)
            elif ready < new and at_once:
                ready = min(new, ready + at_once)
            else:
                return
