"""When a probe reaches its verdict (pkg/kubelet/prober/worker.go)."""

import math
from dataclasses import dataclass

from dropless.model.spec import Spec, section, whole
from dropless.model.window import Window


@dataclass(frozen=True, kw_only=True)
class Probe:
    """A probe's timers, with the API's defaults.

    Times "from the start" count from the container's `startedAt`, as the kubelet does. That stamp is cut
    to whole seconds, so by the app's own clock an initial delay can end up to a second early.
    """

    initial_delay: int = 0
    period: int = 10
    timeout: int = 1
    failure_threshold: int = 3
    success_threshold: int = 1
    grace_period: int | None = None  # replaces the pod's, in kills that this probe causes

    @classmethod
    def of(cls, probe: Spec | None) -> Probe:
        """From the value of `readinessProbe` or the like. As in the API, 0 asks for the default."""
        fields = section(probe)
        return cls(
            initial_delay=whole(fields, "initialDelaySeconds", 0),
            period=whole(fields, "periodSeconds", 0) or cls.period,
            timeout=whole(fields, "timeoutSeconds", 0) or cls.timeout,
            failure_threshold=whole(fields, "failureThreshold", 0) or cls.failure_threshold,
            success_threshold=whole(fields, "successThreshold", 0) or cls.success_threshold,
            grace_period=whole(fields, "terminationGracePeriodSeconds", 0) or None,
        )

    def failed_attempt(self, number: int, hang: bool = False) -> tuple[float, float]:
        """When the `number`th failure in a row begins and ends, from the beginning of the first."""
        takes = self.timeout if hang else 0
        # Attempts never overlap: one that outlasts the period is followed by the next at once.
        begins = (number - 1) * max(self.period, takes)
        return begins, begins + takes

    def detection(self, hang: bool = False) -> Window:
        """From a fault to the verdict. With `hang`, attempts time out; without, they fail at once."""
        _, verdict = self.failed_attempt(self.failure_threshold, hang)
        return Window(0, self.period).shifted(verdict)

    @property
    def recovery(self) -> Window:
        """From the end of a fault to Ready.

        While a container is unready, each sync of its pod adds an attempt, so with a success threshold
        above 1 it can be sooner.
        """
        return Window(0, self.period).shifted((self.success_threshold - 1) * self.period)

    @property
    def first_probe(self) -> Window:
        """From the start. The timer is already running, and the delay only skips its early ticks."""
        return Window(0, self.period).shifted(self.initial_delay)

    @property
    def gives_up(self) -> Window:
        """From the start to the last attempt at an app that refuses them all, and so to the kill."""
        return self.detection().shifted(self.initial_delay)

    def attempts_to_pass(self, boot: float, first_probe: float) -> int:
        """Which attempt is the first to find the app up. Past the failure threshold, it is never made."""
        return max(0, math.ceil((boot - first_probe) / self.period)) + 1

    @property
    def boot_allowance(self) -> float:
        """The longest boot that always survives: a period less than the threshold times the period."""
        return self.gives_up.earliest
