"""What a condition is, and how two combine."""

from collections.abc import Callable
from dataclasses import dataclass

from dropless.run import Pod, Run


@dataclass(frozen=True)
class Condition:
    expected: str
    holds: Callable[[Run], bool]
    on_probes: bool = False  # it waits for a probe to be made, which changes nothing that a Run shows

    def __and__(self, other: Condition) -> Condition:
        return Condition(
            f"{self.expected} and {other.expected}",
            lambda run: self.holds(run) and other.holds(run),
            self.on_probes or other.on_probes,
        )

    def __or__(self, other: Condition) -> Condition:
        return Condition(
            f"{self.expected} or {other.expected}",
            lambda run: self.holds(run) or other.holds(run),
            self.on_probes or other.on_probes,
        )


def about(pod: str, expected: str, holds: Callable[[Pod], object], on_probes: bool = False) -> Condition:
    """A condition on one pod, or with no name on every pod that is not being deleted."""

    def on_run(run: Run) -> bool:
        pods = [run.pod(pod)] if pod else run.live_pods
        return bool(pods) and all(holds(one) for one in pods)

    return Condition(f"{pod or 'every pod'} {expected}", on_run, on_probes)
