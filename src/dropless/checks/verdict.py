"""What the checks conclude."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

type Status = Literal["passed", "failed", "inconclusive"]


class Finding(Struct, frozen=True):
    check: str  # the name of the check that made it
    status: Status
    text: str  # one sentence, with what was measured
    run: str = ""


class Verdict(Struct, frozen=True):
    findings: tuple[Finding, ...]
    requests: int = 0
    failed: int = 0
    repeats: tuple[str, ...] = ()  # a sentence for each trial that was run twice

    @property
    def status(self) -> Status:
        return overall(finding.status for finding in self.findings)

    @property
    def reasons(self) -> list[str]:
        return [finding.text for finding in self.findings if finding.status == self.status]


def overall(statuses: Iterable[Status]) -> Status:
    """One proven failure decides. With nothing checked there is nothing to pass."""
    seen = set(statuses)
    if "failed" in seen:
        return "failed"
    return "passed" if seen == {"passed"} else "inconclusive"
