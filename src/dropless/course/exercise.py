"""Judge a learner's files by what happens to the traffic."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from itertools import cycle
from pathlib import Path

from dropless import manifest
from dropless.checks import Finding, Verdict
from dropless.checks.registry import validate
from dropless.errors import BadInput, NeedsWholeNodes
from dropless.lab import Experiment, Generator, Trial, files, live
from dropless.lab.apply import apply
from dropless.manifest import Document, changes
from dropless.run import BACKEND, Run

from . import catalogue, judging, pins, steps
from .catalogue import LabEntry
from .scenario import Fix, Scenario, Test, load, split

OPTIONS = ("traffic", "env", "ready", "whole_nodes", "start_on", "logs")  # of a Test, and of its Trial


@dataclass(frozen=True)
class Result:
    verdict: Verdict
    runs: list[Run] = field(default_factory=list)
    seconds: float = 0  # how long its longest trial took, set-up included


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
        refusals = [self._refusals(generator, answer) for answer in answers]
        trials = {
            number: [
                self._trial(test, answer, f"{test.name} {number}" if len(answers) > 1 else test.name)
                for test in self.scenario.trials
            ]
            for number, answer in enumerate(answers)
            if not refusals[number]
        }
        everything = [trial for some in trials.values() for trial in some]
        tests = {trial.name: test for trial, test in zip(everything, cycle(self.scenario.trials))}

        def inconclusive(run: Run) -> str:
            return judging.inconclusive(tests[run.name], run.without(BACKEND))

        experiment = partial(Experiment, generator, Path(), inconclusive=inconclusive)
        runs = iter(experiment(everything).result(on_progress) if everything else [])
        return [
            Result(Verdict(refused)) if refused else self._result([next(runs) for _ in self.scenario.trials])
            for refused in refusals
        ]

    def _refusals(self, generator: Generator, answer: list[Path]) -> tuple[Finding, ...]:
        def accepted(paths: list[Path]) -> list[Document]:
            """With the API's defaults. A misspelt field is bad input, and no verdict on the fix."""
            return [
                replace(it, body=live.portable(apply(generator.api, generator.namespace, it, dry=True)))
                for it in _documents(paths)
            ]

        found = self.violations(accepted(self.answer(self.folder)), accepted(answer))
        return tuple(Finding("pinned", "failed", text) for text in sorted(found))

    def violations(self, starter: list[Document], given: list[Document]) -> Iterator[str]:
        return pins.violations(self.scenario, starter, given)

    def _trial(self, test: Test, answer: list[Path], name: str) -> Trial:
        first = [self.folder / file for file in test.start_from] or answer
        script = steps.script(test.steps, answer)
        options = {name: getattr(test, name) for name in OPTIONS}
        return Trial(name, first, script, **options)

    def _result(self, runs: list[Run]) -> Result:
        verdict = judging.verdict(self.scenario.trials, [run.without(BACKEND) for run in runs])
        seconds = max(run.end - min((action.t for action in run.actions), default=0) for run in runs)
        return Result(verdict, runs, seconds)


def _documents(paths: list[Path]) -> list[Document]:
    return [document for path in paths for document in files.documents(path)]


def _diff(old: Path, new: Path) -> str:
    lines = changes.unified(manifest.text(old).splitlines(), manifest.text(new).splitlines(), context=2)
    return "\n".join(["```diff", *changes.abridged(lines), "```"]) if lines else ""
