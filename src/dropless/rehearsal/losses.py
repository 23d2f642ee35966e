"""What was lost in a rehearsal, in the terms that advice needs."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from dropless.checks import Verdict
from dropless.checks.causes import Reason, evidence
from dropless.run import Request, Run

from .scenario import AT_REST, FREEZE


class Loss(NamedTuple):
    request: Request
    reasons: set[Reason]

    def may_be(self, *reasons: Reason) -> bool:
        return not self.reasons.isdisjoint(reasons)


class Losses:
    def __init__(self, runs: Sequence[Run], verdict: Verdict) -> None:
        self.runs = {run.name: run for run in runs}
        self.verdict = verdict

    @property
    def announced(self) -> list[Run]:
        """The runs in which Kubernetes itself stopped pods."""
        return [run for run in self.runs.values() if run.name not in (AT_REST, FREEZE)]

    def where(self, holds: Callable[[Loss], object], runs: Iterable[Run] | None = None) -> list[str]:
        """The names of the runs with such a loss; by default, of those in which the loss was announced."""
        return [
            run.name
            for run in (self.announced if runs is None else runs)
            if any(holds(Loss(request, {one.reason for one in found})) for request, found in evidence(run))
        ]

    def failing(self, *checks: str) -> list[str]:
        """The names of the runs that failed one of these checks; with none, any check.

        A loss that a busy machine puts in doubt counts too, or half of the advice could be missing.
        """
        failed = [
            it
            for it in self.verdict.findings
            if it.status == "failed" or (it.status == "inconclusive" and self.runs[it.run].failures)
        ]
        return list(dict.fromkeys(it.run for it in failed if not checks or it.check in checks))

    @property
    def slowest_answer(self) -> float:
        """While nothing was wrong yet."""
        calm = (run.between(0, run.actions[0].t) for run in self.runs.values() if run.actions)
        return max((it.latency for run in calm for it in run.requests if not it.failed), default=0)
