"""From the start of a kill to each signal (killContainer in pkg/kubelet/kuberuntime)."""

import math
import re
from dataclasses import dataclass, replace

from dropless.model.probe import Probe
from dropless.model.spec import Spec, container_in, section, whole

# The kubelet leaves this long between the stop signal and SIGKILL, whatever the hook has used.
MINIMUM_DRAIN = 2
# Linux's numbers, which are not those of every machine that runs the course.
SIGNALS = {1: "HUP", 2: "INT", 3: "QUIT", 4: "ILL", 6: "ABRT", 7: "BUS", 9: "KILL", 11: "SEGV", 15: "TERM"}

_SLEEP = re.compile(
    r"(?:(?:\S*/)?(?:ba|a|da)?sh -[a-z]*c (?:exec )?)?(?:\S*/)?sleep ([0-9]{1,9}(?:\.[0-9]+)?)([sm]?) ?;?"
)


@dataclass(frozen=True, kw_only=True)
class Shutdown:
    grace_period: int = 30
    pre_stop: float = 0
    # The hook does something other than sleep. It counts as 0 s, so the stop signal may come later.
    untimed_hook: bool = False

    @classmethod
    def of(cls, pod_spec: Spec, container: str | None = None) -> Shutdown:
        """For the container of that name, or else the first."""
        hook = section(container_in(pod_spec, container), "lifecycle", "preStop")
        seconds = _sleep(hook)
        return cls(
            grace_period=whole(pod_spec, "terminationGracePeriodSeconds", cls.grace_period),
            pre_stop=seconds or 0,
            untimed_hook=bool(hook) and seconds is None,
        )

    def killed_by(self, probe: Probe) -> Shutdown:
        """The same shutdown when a liveness or startup probe causes it."""
        return replace(self, grace_period=probe.grace_period or self.grace_period)

    @property
    def stop_signal_at(self) -> float:
        return min(self.pre_stop, self.grace_period)

    @property
    def time_to_drain(self) -> float:
        """From the stop signal to SIGKILL. The kubelet charges the hook in whole seconds."""
        return max(MINIMUM_DRAIN, self.grace_period - math.floor(self.stop_signal_at))

    @property
    def sigkill_at(self) -> float:
        return self.stop_signal_at + self.time_to_drain


def _sleep(hook: Spec) -> float | None:
    if action := section(hook, "sleep"):
        return whole(action, "seconds", 0)
    command = section(hook, "exec").get("command")
    if not isinstance(command, list) or not command or " " in str(command[0]):
        return None  # no shell splits ["sleep 5"]: it names a program that does not exist
    if len(command) > 3:
        return None  # in ["sh", "-c", "sleep", "5"], the 5 never reaches sleep
    match = _SLEEP.fullmatch(" ".join(" ".join(map(str, command)).split()))
    return float(match[1]) * (60 if match[2] == "m" else 1) if match else None
