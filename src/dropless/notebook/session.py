"""One lab, in one kernel."""

import atexit
from contextlib import suppress
from pathlib import Path
from typing import Any

from IPython.display import display

from dropless import manifest, views
from dropless.checks import repeats
from dropless.cluster import startup
from dropless.course import catalogue, marks, questions, workspace
from dropless.course.exercise import Exercise
from dropless.errors import ClusterError, ExpectationFailed, WaitTimeout
from dropless.lab import Api, Experiment, Generator, Stage, Trial, kubectl, namespaces
from dropless.lab.experiment import refuse_if_strained
from dropless.run import Run
from dropless.views.explorers import explorer
from dropless.views.questions import OPEN, folded, prediction, prose
lazy from dropless.explain import Explanation, explain
lazy from dropless.rehearsal import Options, Rehearsal, plan

from . import hints, recorded
from .live import Live
from .stopped_cells import cells
lazy from . import own_service


class Output(str):
    """Text that has been shown already, and is not shown again when it ends a cell."""

    def _ipython_display_(self) -> None:
        pass


class Lab:
    def __init__(self, name: str) -> None:
        kubectl.confine()
        cells.watch()
        startup.wait(print)
        self.entry = catalogue.find(name)
        self.folder = workspace.manifests(self.entry)
        self._kept: list[Stage] = []
        self._started: dict[Experiment, str] = {}  # with the cell that started each
        self._api = Api()
        self._shell = kubectl.Shell(self._api.access)
        recorded.stand_in(self.entry.notebook if self._api.access.seat else None)
        namespaces.remove_abandoned(self._api)
        atexit.register(self.close)

    def show(self, name: str, against: str | None = None) -> None:
        """A file, or how it differs from another."""
        text = manifest.text(self.folder / name)
        if against:
            display(views.diff(against, manifest.text(self.folder / against), name, text), metadata=OPEN)
        else:
            display(views.manifest(name, text), metadata=OPEN)

    def predict(self, name: str) -> None:
        display(prediction(questions.load(self.entry.folder / "questions.yaml")[name]))

    def explore(self, name: str) -> None:
        display(explorer(name))

    def run(self, trial: Trial, *, keep: bool = False, draw: bool = True, probes: bool = False) -> Run:
        """Carry out a trial and draw it as it goes. With `keep`, its namespace stays for `kubectl`."""
        return self.compare(trial, keep=keep, draw=draw, probes=probes)[0]

    def compare(
        self, *trials: Trial, keep: bool = False, draw: bool = True, probes: bool = False
    ) -> list[Run]:
        """Carry out trials side by side, as far as the machine has room.

        With `keep`, `kubectl` then works in the first one's namespace.
        """
        return self.finish(self.start(*trials, keep=keep), draw=draw, probes=probes)

    def start(self, *trials: Trial, keep: bool = False) -> Experiment:
        """Begin slow trials in the background. `finish` waits for them."""
        generator = self._generator()
        carried_on = None
        if self._kept and not all(trial.files for trial in trials):
            carried_on = self._kept.pop(0)
        self._remove_kept()
        experiment = Experiment(generator, self.folder, trials, keep, carried_on)
        self._started[experiment] = cells.current
        return experiment

    def finish(self, experiment: Experiment, *, draw: bool = True, probes: bool = False) -> list[Run]:
        live, this_cell = Live(draw, probes), cells.at_fault
        cells.at_fault = self._started.get(experiment, this_cell)  # waiting again would end the same way
        runs = experiment.result(live)
        if experiment.keep:
            self._kept += experiment.stages
            self._shell.enter(self._kept[0].namespace)
        gave_up = [run for run in runs if run.gave_up]
        repeated = " ".join(repeats.sentences(runs))
        if gave_up or draw:
            live.draw(gave_up or runs, repeated)
        else:
            live.note(f"{_ending(runs, self._kept if experiment.keep else [])} {repeated}".strip())
        if gave_up:
            refuse_if_strained(gave_up[0], gave_up[0].gave_up)
            cure = "Run it again with keep=True, then look with `!kubectl describe pods`."
            raise WaitTimeout(f"{gave_up[0].name}: {gave_up[0].gave_up}", cure)
        cells.at_fault = this_cell
        return runs

    def kubectl(self, command: str, *, check: bool = True) -> str:
        """Like `!kubectl`, but it returns the output too, and with `check` a failure stops the cell."""
        namespace = self._kept[0].namespace if self._kept else self._api.access.namespace
        output, status = kubectl.run(self._api.access, namespace, command, self.folder)
        if check and status:
            raise ExpectationFailed(f"`kubectl {command}` exited with {status}.", output)
        display(views.console(f"kubectl {command}", output, status))
        return Output(output)

    def exercise(self) -> None:
        """The goal, and the files to edit as they are now."""
        exercise = Exercise.find(self.entry.id)
        names = exercise.scenario.starter
        where = " and ".join(f"`manifests/{self.entry.id}/{name}`" for name in names)
        goal = f"**{exercise.scenario.title}.** {exercise.scenario.goal}\n\nEdit {where}."
        display(views.Picture.of(prose(goal), text=goal), metadata=OPEN)
        for name in names:
            self.show(name)

    def check(self, *names: str | Path) -> None:
        """Judge the exercise. A failure is shown, not raised: it is a step on the way."""
        exercise = Exercise.find(self.entry.id)
        generator = self._generator()
        self._remove_kept()
        live = Live(draw=True)
        answer = exercise.answer(self.folder, [self.folder / name for name in names])
        [result] = exercise.judge(generator, answer, on_progress=live)
        live.show(views.verdict(result.verdict), *([views.timeline(*result.runs)] if result.runs else []))
        if unsaved := marks.verdict(workspace.find(), exercise, result.verdict):
            print(unsaved)

    def hints(self) -> None:
        """Three hints and the solution, each folded."""
        exercise = Exercise.find(self.entry.id)
        hints.show(workspace.find(), exercise)
        display(folded("Solution", exercise.debrief()))

    def explain(self, *names: str | Path) -> Explanation:
        """What these manifests will do, and what is wrong with them."""
        return explain(own_service.documents(self.folder, names))

    def rehearse(self, *names: str | Path, report: str | Path = "", **options: Any) -> Rehearsal:
        """Takes the options of `dropless rehearse`. A failure is shown, not raised."""
        planned = plan(own_service.documents(self.folder, names), Options(**options))
        self._remove_kept()
        return own_service.rehearse(planned, Path(report).expanduser() if report else None)

    def close(self) -> None:
        with suppress(ClusterError):
            for experiment in self._started:
                experiment.cancel()
            while self._kept:  # without `_remove_kept`, which needs a kubeconfig that `down` may have removed
                namespaces.remove(self._api, self._kept.pop().namespace)

    def _generator(self) -> Generator:
        self._api = Api()  # the cluster may have been rebuilt since the last cell
        return Generator(self._api)

    def _remove_kept(self) -> None:
        self._shell.enter(self._api.access.namespace)
        while self._kept:
            namespaces.remove(self._api, self._kept.pop().namespace)


def _ending(runs: list[Run], kept: list[Stage]) -> str:
    sent, failed = sum(len(run.requests) for run in runs), sum(len(run.failures) for run in runs)
    text = f"Done after {max(run.end for run in runs):.0f} s."
    text += f" {failed:,} of {sent:,} requests failed." if sent else ""
    return text + "".join(
        f" `{stage.trial.name}` is still there, in the namespace `{stage.namespace}`." for stage in kept
    )
