"""Keeps the runs of one job, and grades each of its verdicts. For a notebook, it lives in the kernel."""

import itertools
import json
from pathlib import Path

from dropless import run as runs
from dropless.course.exercise import Exercise
from dropless.course.proof import Attempt, Case
from dropless.errors import ClusterError, ExpectationFailed, WaitTimeout
from dropless.lab import Experiment

RIGHT, INCONCLUSIVE, WRONG = GRADES = "right", "inconclusive", "wrong"
STOPPED = "stopped"  # no verdict: why a cell ended early

judge = Exercise.judge
result = Experiment.result


class Witness:
    def __init__(self, folder):
        self.folder = Path(folder)
        self._numbers = itertools.count()
        self._stopped_before = False

    def note(self, grade, text):
        with (self.folder / "verdicts.jsonl").open("a") as file:
            print(json.dumps([grade, text], ensure_ascii=False), file=file)

    def notes(self):
        return list(map(json.loads, (self.folder / "verdicts.jsonl").read_text().splitlines()))

    def repeats(self):
        """A line for each trial that the product ran twice."""
        path = self.folder / "repeats.txt"
        return path.read_text().splitlines() if path.exists() else []

    def keep_runs(self, patch=setattr):
        def kept(experiment, *arguments):
            try:
                return result(experiment, *arguments)
            finally:
                with (self.folder / "repeats.txt").open("a") as file:
                    file.writelines(f"{name}: {why}\n" for name, why in experiment.repeats.items())
                for run in experiment.so_far():
                    runs.save(run, self.folder / f"run-{next(self._numbers):02}.json")

        patch(Experiment, "result", kept)

    def attempt(self, generator, exercise, cases, **options):
        try:
            results = judge(exercise, generator, *(case.files for case in cases), **options)
        except ClusterError as error:
            for _ in cases:
                self.note(INCONCLUSIVE, str(error))
            raise
        attempts = list(map(Attempt, cases, results, strict=True))
        for attempt in attempts:
            self.note(grade(attempt), str(attempt))
        return attempts

    def sit_in(self, shell):
        """In a lab's kernel. A claim that does not hold is noted, and its cell goes on to the next."""
        from dropless.notebook.expectation import Expectation
        from dropless.notebook.stopped_cells import cells

        find = Expectation.__getattr__

        def graded(expectation, check):
            apply = find(expectation, check)

            def noted(*arguments, **parameters):
                try:
                    apply(*arguments, **parameters)
                except (ClusterError, ExpectationFailed) as error:
                    self.note(INCONCLUSIVE if isinstance(error, ClusterError) else WRONG, error.cause)
                else:
                    self.note(RIGHT, check)

            return noted

        def with_solution(exercise, generator, starter, **options):
            """The lab judges the starter. Beside it, the solution costs next to no time."""
            solution = exercise.files_of(exercise.scenario.fixes[0])
            cases = [Case(starter, exercise.scenario.starter_fails), Case(solution, "")]
            return [self.attempt(generator, exercise, cases, **options)[0].result]

        cells.watch()
        self.keep_runs()
        Expectation.__getattr__, Exercise.judge = graded, with_solution
        shell.events.register("post_run_cell", self._after_cell)
        (self.folder / "verdicts.jsonl").touch()

    def _after_cell(self, outcome):
        if (error := outcome.error_in_exec) is None:
            return
        follows = self._stopped_before and not isinstance(error, WaitTimeout)
        self.note(STOPPED if follows or isinstance(error, ClusterError) else WRONG, repr(error))
        self._stopped_before = True


def grade(attempt):
    if attempt.as_declared:
        return RIGHT
    verdict = attempt.result.verdict
    opposite = verdict.status == ("passed" if attempt.case.fails else "failed")
    unsure = any(finding.status == "inconclusive" for finding in verdict.findings)
    return INCONCLUSIVE if unsure and not opposite else WRONG


def due(cell):
    """How many verdicts a cell gives: its claims as recorded, and a starter's with its solution's."""
    claims = sum("check" in output.get("metadata", {}).get("dropless", {}) for output in cell.outputs)
    return (claims or cell.source.count("expect(")) + 2 * cell.source.count(".check(")
