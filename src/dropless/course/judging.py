"""From a scenario's trials and their runs to one verdict."""

from collections.abc import Sequence

from msgspec import structs

from dropless.checks import Finding, Verdict, evaluate, luck, machine, repeats
from dropless.run import Run

from .scenario import Test, split

# These pass if no probe acts, which is also what happens when the probes come too late.
NOTHING_HAPPENED = {"no_restarts", "stayed_ready", "healthy_pods_spared", "held_back"}


def verdict(tests: Sequence[Test], runs: Sequence[Run]) -> Verdict:
    findings = tuple(
        _with_evidence(evaluate(name, run, *args, **named), run)
        for test, run in zip(tests, runs, strict=True)
        # The checks assume that the script got to its end.
        for name, args, named in map(split, ["finished"] if run.gave_up else test.passes_when)
    )
    sent, failed = sum(len(run.requests) for run in runs), sum(len(run.failures) for run in runs)
    return Verdict(findings, sent, failed, repeats.sentences(runs))


def inconclusive(test: Test, run: Run) -> str:
    """Why the trial is to be repeated. One with a failed check never is."""
    judged = verdict([test], [run])
    return judged.reasons[0] if judged.status == "inconclusive" else ""


def _with_evidence(finding: Finding, run: Run) -> Finding:
    if finding.status == "passed" and finding.check in NOTHING_HAPPENED and (sign := luck.late_probes(run)):
        text = f"{finding.text} But {sign}, so the probes may have missed the fault. {machine.CURE}"
        return structs.replace(finding, status="inconclusive", text=text)
    return finding
