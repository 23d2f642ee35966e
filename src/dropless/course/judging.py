"""From a scenario's trials and their runs to one verdict."""

from collections.abc import Sequence

from dropless.checks import Verdict, evaluate, repeats
from dropless.run import Run

from .scenario import Test, split


def verdict(tests: Sequence[Test], runs: Sequence[Run]) -> Verdict:
    findings = tuple(
        evaluate(name, run, *args, **named)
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
