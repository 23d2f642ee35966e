"""Trials that run at the same time, each in its own thread and namespace."""

import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from dropless.checks import machine
from dropless.errors import ExpectationFailed, WaitTimeout
from dropless.run import Run

from . import namespaces, performance
from .cordons import Cordons
from .generator import Generator
from .host import Host
from .stage import Stage
from .trial import Trial


class Batch:
    def __init__(
        self, generator: Generator, folder: Path, trials: Sequence[Trial], kept: Stage | None
    ) -> None:
        self._generator, self._folder, self.trials, self._kept = generator, folder, trials, kept
        self.namespaces: dict[str, str] = {}
        self.stages: dict[str, Stage] = {}
        self.runs: dict[str, Run] = {}
        self.measuring = False
        self._error: BaseException | None = None
        self._cordons = Cordons(generator.api)
        # Starting pods is the heaviest work of all, so nobody measures until everybody is set up.
        self._all_set_up = threading.Barrier(len(trials))

    def measure(self) -> None:
        """Leaves the namespaces: removing pods would disturb the trials that still measure."""
        with ThreadPoolExecutor(len(self.trials)) as threads:
            threads.map(self._carry_out, self.trials)
        if self._error:
            raise self._error

    def interrupt(self, error: BaseException) -> None:
        """The first error is the cause. Those of the other trials only follow from it."""
        self._error = self._error or error
        self._all_set_up.abort()
        for stage in list(self.stages.values()):
            stage.journal.fail(self._error)

    def _carry_out(self, trial: Trial) -> None:
        try:
            stage = self._stage(trial)
            try:
                if self._error:
                    return
                gave_up = _attempt(performance.set_up, stage)
                self._all_set_up.wait()
                self.measuring = True
                self.runs[trial.name] = performance.finish(
                    stage, gave_up or _attempt(performance.perform, stage)
                )
            finally:
                stage.close()
            self._cordons.release(stage.journal)
        except BaseException as error:
            self.interrupt(error)

    def _stage(self, trial: Trial) -> Stage:
        kept = None if trial.files else self._kept
        namespace = kept.namespace if kept else namespaces.create(self._generator.api, trial.name)
        self.namespaces[trial.name] = namespace
        stage = (Host if trial.guest else Stage)(
            self._generator, namespace, self._folder, trial, self._cordons
        )
        if kept:
            stage.objects, stage.sources = kept.objects, kept.sources
        self.stages[trial.name] = stage
        return stage


def _attempt(part: Callable[[Stage], None], stage: Stage) -> str:
    """Why the trial gave up, if it did."""
    try:
        part(stage)
    except WaitTimeout as timeout:
        return timeout.cause
    except ExpectationFailed as failure:  # such as a kubectl that ran out of time
        if machine.strain(stage.run, keen=True):
            return failure.cause
        raise
    return ""
