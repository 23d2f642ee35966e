"""Prove a scenario sound: the starter fails, right fixes pass, and each wrong one fails for its reason."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from dropless.checks.verdict import Finding, Status, Verdict
from dropless.lab import Experiment, Generator

from .exercise import Exercise, Result

TRIALS_AT_ONCE = 6


class Case(NamedTuple):
    files: list[Path]
    fails: str  # the check that must refuse it; none if it must pass


class Attempt(NamedTuple):
    case: Case
    result: Result

    @property
    def as_declared(self) -> bool:
        verdict = self.result.verdict
        refused_by = {finding.check for finding in verdict.findings if finding.status == "failed"}
        return self.case.fails in refused_by if self.case.fails else verdict.status == "passed"

    def __str__(self) -> str:
        verdict, names = self.result.verdict, ", ".join(path.name for path in self.case.files)
        expected = f"{self.case.fails} must fail" if self.case.fails else "it must pass"
        headline = f"{'✓' if self.as_declared else '✗'} {names} ({expected}): {verdict.status}"
        details = (f"    {f.status} {f.check}: {f.text}" for f in verdict.findings)
        return "\n".join(
            [f"{headline} in {self.result.seconds:.0f} s", *details, *(f"    {it}" for it in verdict.repeats)]
        )


def batches(exercise: Exercise) -> list[list[Case]]:
    """Every case, in groups that can run side by side."""
    scenario = exercise.scenario
    cases = [Case(exercise.answer(exercise.folder), scenario.starter_fails)]
    cases += [Case(exercise.files_of(fix), fix.fails) for fix in scenario.fixes]
    running = sum(case.fails != "pinned" for case in cases)
    count = max(1, -(-running * len(scenario.trials) // TRIALS_AT_ONCE))
    cases.sort(key=lambda case: case.fails == "pinned")
    return [batch for number in range(count) if (batch := cases[number::count])]


def attempt(
    generator: Generator,
    exercise: Exercise,
    cases: list[Case],
    on_progress: Callable[[Experiment], float] = lambda _: 1,
) -> Iterator[Attempt]:
    results = exercise.judge(generator, *(case.files for case in cases), on_progress=on_progress)
    return map(Attempt, cases, results, strict=True)


def verdict(attempts: list[Attempt]) -> Verdict:
    """Passed if every case went as declared."""

    def finding(attempt: Attempt) -> Finding:
        unclear = attempt.result.verdict.status == "inconclusive"
        status: Status = "passed" if attempt.as_declared else "inconclusive" if unclear else "failed"
        return Finding("proof", status, str(attempt))

    verdicts = [attempt.result.verdict for attempt in attempts]
    sent, failed = sum(it.requests for it in verdicts), sum(it.failed for it in verdicts)
    return Verdict(tuple(map(finding, attempts)), sent, failed, sum((it.repeats for it in verdicts), ()))
