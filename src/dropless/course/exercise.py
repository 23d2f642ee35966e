"""Judge a learner's files by what happens to the traffic."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from msgspec import structs

from dropless import manifest
from dropless.checks import Finding, Verdict, repeats
from dropless.checks.registry import validate
from dropless.errors import BadInput, NeedsWholeNodes
from dropless.lab import Experiment, Generator, Trial, files
from dropless.manifest import Document, changes
from dropless.run import BACKEND, Run

from . import adapt, catalogue, judging, liveness, pins, steps, tampering
from .catalogue import LabEntry
from .scenario import Fix, Scenario, Test, load, split

OPTIONS = ("traffic", "env", "ready", "whole_nodes", "start_on", "logs")  # of a Test, and of its Trial


@dataclass(frozen=True)
class Result:
    verdict: Verdict
    runs: list[Run] = field(default_factory=list)
    seconds: float = 0  # how long its longest trial took, set-up included
    unsaved: str = ""  # why it is not in the learner's progress

    def with_liveness(self, run: Run | None) -> Result:
        """That trial is not in the goal, so the verdict shows it only if it did not pass."""
        if run is None:
            return self
        finding = liveness.finding(run)
        verdict = structs.replace(
            self.verdict,
            findings=self.verdict.findings + (finding,) * (finding.status != "passed"),
            repeats=self.verdict.repeats + repeats.sentences([run]),
        )
        return Result(verdict, self.runs, self.seconds + _seconds(run))


@dataclass(frozen=True)
class Exercise:
    folder: Path

    @classmethod
    def find(cls, name: str) -> Exercise:
        lab = catalogue.find(name)
        if not lab.has_exercise:
            raise BadInput(f"Lab {lab.id} has no exercise.", "`dropless list` shows those that have.")
        return cls(lab.folder)

    @property
    def id(self) -> str:
        return self.folder.name

    @property
    def lab(self) -> LabEntry:
        return catalogue.find(self.id)

    @cached_property
    def scenario(self) -> Scenario:
        scenario = load(self.folder)
        try:
            self._validate(scenario)
        except BadInput as error:
            raise BadInput(f"{self.folder / 'scenario.yaml'}: {error.cause}", error.cure) from None
        return scenario

    def _validate(self, scenario: Scenario) -> None:
        for test in scenario.trials:
            if not test.passes_when:
                raise BadInput(f"The trial {test.name!r} has no `passes_when`.", "Give it a check.")
            steps.validate(test.steps)
            for name, args, named in map(split, test.passes_when):
                validate(name, *args, **named)

    @property
    def needs_whole_nodes(self) -> bool:
        return any(test.whole_nodes for test in self.scenario.trials)

    def answer(self, folder: Path, given: Sequence[Path] = ()) -> list[Path]:
        """The files to judge: those given, and from `folder` each starter of a kind that was not."""
        kinds = {path.suffix == ".py" for path in given}
        return [folder / name for name in self.scenario.starter if name.endswith(".py") not in kinds] + [
            *given
        ]

    def files_of(self, fix: Fix) -> list[Path]:
        return self.answer(self.folder, [self.folder / name for name in fix.files])

    def debrief(self) -> str:
        """Markdown: the solution as a diff, the other fixes that work, and why the tempting ones fail."""
        solution, *others = self.scenario.fixes
        starters = {path.suffix: path for path in self.answer(self.folder)}
        parts = [_diff(starters[path.suffix], path) for path in self.files_of(solution)] + [solution.why]
        for heading, wrong in (("Also right", False), ("Tempting, and wrong", True)):
            if points := [f"- {' '.join(fix.why.split())}" for fix in others if bool(fix.fails) == wrong]:
                parts += [f"**{heading}**", "\n".join(points)]
        return "\n\n".join(filter(None, parts))

    def judge(
        self,
        generator: Generator,
        *answers: list[Path],
        on_progress: Callable[[Experiment], float] = lambda _: 1,
    ) -> list[Result]:
        """A result for each answer. They run side by side, as far as the machine has room."""
        if generator.api.access.seat and self.needs_whole_nodes:
            raise NeedsWholeNodes(f"The check of {self.id}")
        starter = self._accepted(generator, self.answer(self.folder))
        given = [self._accepted(generator, answer, starter) for answer in answers]
        refusals = [sorted(self.violations(starter, documents)) for documents in given]
        suffixes = [f" {number}" * (len(answers) > 1) for number in range(len(answers))]
        tests = {test.name + suffix: test for suffix in suffixes for test in self.scenario.trials}
        trials = [
            replace(
                self._trial(test, answer, test.name + suffix),
                documents=_by_file(answer, documents),
                unwatched=adapt.added_containers(documents, starter),
            )
            for answer, documents, refused, suffix in zip(answers, given, refusals, suffixes, strict=True)
            for test in ([] if refused else self.scenario.trials)
        ]

        def inconclusive(run: Run) -> str:
            return judging.inconclusive(tests[run.name], run.without(BACKEND))

        runs = _carry_out(generator, trials, inconclusive, on_progress)
        results = [
            Result(Verdict(tuple(Finding("pinned", "failed", text) for text in refused)))
            if refused
            else self._result([runs[test.name + suffix] for test in self.scenario.trials], starter)
            for refused, suffix in zip(refusals, suffixes, strict=True)
        ]
        trials = [
            liveness.trial(liveness.NAME + suffix, _by_file(answer, documents))
            for answer, documents, result, suffix in zip(answers, given, results, suffixes, strict=True)
            if result.verdict.status == "passed" and liveness.needs_trial(documents)
        ]
        runs = _carry_out(generator, trials, liveness.inconclusive, on_progress)
        return [
            result.with_liveness(runs.get(liveness.NAME + suffix))
            for result, suffix in zip(results, suffixes, strict=True)
        ]

    def violations(self, starter: list[Document], given: list[Document]) -> Iterator[str]:
        return pins.violations(self.scenario, starter, given)

    def _accepted(
        self, generator: Generator, answer: list[Path], starter: list[Document] | None = None
    ) -> list[Document]:
        written = [document for path in answer for document in files.documents(path)]
        documents = adapt.accepted(generator, written, starter or written)
        return adapt.aligned(documents, starter or documents)

    def _trial(self, test: Test, answer: list[Path], name: str) -> Trial:
        first = [self.folder / file for file in test.start_from] or answer
        script = steps.script(test.steps, answer)
        options = {name: getattr(test, name) for name in OPTIONS}
        return Trial(name, first, script, **options)

    def _result(self, runs: list[Run], starter: list[Document]) -> Result:
        tests, own = self.scenario.trials, [run.without(BACKEND) for run in runs]
        verdict = judging.verdict(tests, own)
        for test, run in zip(tests, own, strict=True):
            if changed := tampering.find(self.scenario, test, starter, run):
                verdict = structs.replace(verdict, findings=(Finding("pinned", "failed", changed),))
        return Result(verdict, runs, max(map(_seconds, runs)))


def _carry_out(
    generator: Generator,
    trials: list[Trial],
    inconclusive: Callable[[Run], str],
    on_progress: Callable[[Experiment], float],
) -> dict[str, Run]:
    runs = (
        Experiment(generator, Path(), trials, inconclusive=inconclusive).result(on_progress) if trials else []
    )
    return {run.name: run for run in runs}


def _by_file(answer: list[Path], documents: list[Document]) -> dict[Path, list[Document]]:
    return {path: [it for it in documents if it.path == path] for path in answer}


def _seconds(run: Run) -> float:
    return run.end - min((action.t for action in run.actions), default=0)


def _diff(old: Path, new: Path) -> str:
    lines = changes.unified(manifest.text(old).splitlines(), manifest.text(new).splitlines(), context=2)
    return "\n".join(["```diff", *changes.abridged(lines), "```"]) if lines else ""
