"""The unit in which a floor is counted."""

from typing import NamedTuple

from msgspec import Struct

from dropless.run import Span

# Where time goes when no timer explains it.
STARTING = "starting pods"
STOPPING = "stopping pods"
CONTROL = "control plane"  # API calls, controllers, and the kubelet's reports
OURS = "our own code"  # namespaces, watches, polling, drawing and tear-down


class Timer(NamedTuple):
    """A stretch of a run, of which `seconds` would remain on an infinitely fast machine."""

    began: float
    ended: float
    seconds: float
    excess: str = CONTROL  # what the rest of it is put down to
    after: Timer | None = None  # the one that set it off; by default, all that had ended when it began


class Script(Struct):
    """What a script waited for, which its Run does not show."""

    pauses: list[Span] = []  # time that it let pass on purpose
    probe_waits: list[Span] = []  # in which it waited for a probe to be made

    def shift(self, seconds: float) -> None:
        """Time zero has moved on by that much."""
        for spans in (self.pauses, self.probe_waits):
            spans[:] = [Span(start - seconds, end - seconds) for start, end in spans]
