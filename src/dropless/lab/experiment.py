"""Carries trials out, as many at once as the machine has room for, and repeats an inconclusive one once."""

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from pathlib import Path

from msgspec import structs

from dropless.checks import machine, repeats
from dropless.errors import BadInput, ClusterError
from dropless.run import LOSE_NODE, Run

from . import namespaces, sizes
from .batch import Batch
from .generator import Generator
from .isolation import Isolation
from .scheduler import Scheduler
from .stage import Stage
from .trial import Trial
from .turns import Turn

RUN_AGAIN = "Run the cell that started it again."

type Group = Sequence[Trial]  # trials that are never run apart

_unremoved: list[str] = []  # namespaces that were left because the cluster did not answer


class Interrupted(KeyboardInterrupt):
    def _render_traceback_(self) -> list[str]:
        """IPython shows these lines in place of a traceback through our code."""
        return ["The run was interrupted, so it proves nothing. Its traffic has stopped.", RUN_AGAIN]


class Experiment:
    """Starts at once, in the background. A trial that gives up waiting ends with `Run.gave_up` set.

    `inconclusive` says why a run has to be repeated, or returns an empty string.
    """

    def __init__(
        self,
        generator: Generator,
        folder: Path,
        trials: Sequence[Trial],
        keep: bool = False,
        kept: Stage | None = None,
        *,
        inconclusive: Callable[[Run], str] = repeats.reason,
        most_at_once: int | None = None,
        isolation: Isolation | None = None,
    ) -> None:
        if len({trial.name for trial in trials}) != len(trials) or not trials:
            raise BadInput("An experiment needs trials, each with a name of its own.")
        if kept is None and not all(trial.files for trial in trials):
            raise BadInput("There is no namespace to carry on in.", "Run the cell before this one again.")
        self._generator, self._folder, self.keep, self._kept = generator, folder, keep, kept
        self.trials, self._inconclusive, self._most_at_once = trials, inconclusive, most_at_once
        self._isolation = isolation
        self._whole_nodes = bool(isolation) or any(trial.whole_nodes for trial in trials)
        # Kept pods go on using their node, so trials that measure nodes must all see the same pods there.
        self._waiting: list[Group] = [trials] if keep and self._whole_nodes else [[it] for it in trials]
        self._to_repeat: list[Group] = []
        self.repeats: dict[str, str] = {}  # the reason, by the trial's name
        self._batches: list[Batch] = []
        self._namespaces: set[str] = {kept.namespace} if kept else set()  # still to be removed
        self._first_error: BaseException | None = None
        self._scheduler = Scheduler(generator)
        self._over, self._cleaned_up = threading.Event(), threading.Event()
        threading.Thread(target=self._carry_out).start()

    @property
    def stages(self) -> list[Stage]:
        """Of the trials that have begun. A repeat takes the place of its first run."""
        latest = {name: stage for batch in self._batches for name, stage in batch.stages.copy().items()}
        return [latest[trial.name] for trial in self.trials if trial.name in latest]

    @property
    def batch(self) -> Batch | None:
        """The trials that run now, or ran last."""
        return self._batches[-1] if self._batches else None

    @property
    def waiting_for(self) -> str:
        return self._scheduler.waiting_for

    def so_far(self) -> list[Run]:
        ended = {
            batch.stages[name]: run for batch in self._batches for name, run in batch.runs.copy().items()
        }
        return [ended.get(stage) or stage.run for stage in self.stages]

    def result(self, on_progress: Callable[[Experiment], float] = lambda _: 1.0) -> list[Run]:
        """Wait for the runs. `on_progress` is called meanwhile, and says how soon to call it again."""
        try:
            while not self._over.wait(on_progress(self)):
                pass
        except BaseException as error:
            self.cancel()
            if isinstance(error, KeyboardInterrupt):
                raise Interrupted from None
            raise
        if self._first_error:
            raise self._first_error
        return self.so_far()

    def cancel(self) -> None:
        """Stop whatever still runs, and wait until it has cleaned up."""
        if not self._over.is_set():
            self._first_error = self._first_error or ClusterError("The run was interrupted.", RUN_AGAIN)
            self._scheduler.cancelled.set()
            if batch := self.batch:
                batch.interrupt(self._first_error)
        self._cleaned_up.wait()

    def _carry_out(self) -> None:
        try:
            while self._waiting:
                self._next_batch(self._waiting, repeating=False)
            while self._to_repeat:
                self._next_batch(self._to_repeat, repeating=True)
        except BaseException as error:
            self._first_error = self._first_error or error
            self._remove(*self._namespaces)
        finally:
            self._over.set()
            self._cleaned_up.set()

    def _next_batch(self, queue: list[Group], repeating: bool) -> None:
        with self._admitted(queue, repeating) as groups:
            batch = Batch(self._generator, self._folder, [it for some in groups for it in some], self._kept)
            self._batches.append(batch)
            try:
                if self._first_error:  # it came before `cancel` could see this batch
                    raise self._first_error
                batch.measure()
            except BaseException:
                self._remove(*batch.namespaces.values())  # before the nodes come back, and others start
                raise
            self._namespaces.update(batch.namespaces.values())
            if repeating:
                batch.runs = {n: structs.replace(r, repeated=self.repeats[n]) for n, r in batch.runs.items()}
            again = [] if repeating else [group for group in groups if self._is_to_repeat(group, batch)]
            self._to_repeat += again
            self._hand_over(batch)
            self._scheduler.learn(overloaded=any(map(repeats.overload, batch.runs.values())))
            done = [trial for group in (again if self.keep else groups) for trial in group]
            self._remove(*(batch.namespaces[trial.name] for trial in done))

    @contextmanager
    def _admitted(self, queue: list[Group], repeating: bool) -> Iterator[list[Group]]:
        """Takes from the queue what the machine has room for."""
        wanted = [
            sum(sizes.of(trial, self._folder, self._kept) for trial in group)
            for group in queue[: self._most_at_once]
        ]
        alone = repeating or self._whole_nodes
        with (
            self._scheduler.room([sizes.WHOLE_MACHINE] if repeating else wanted, alone) as count,
            Turn(self._generator.api, self._whole_nodes, self._scheduler) as turn,
        ):
            turn.take()
            self._remove(*[_unremoved.pop() for _ in list(_unremoved)])
            with self._isolation.in_force() if self._isolation else nullcontext():
                yield [queue.pop(0) for _ in range(count)]

    def _is_to_repeat(self, group: Group, batch: Batch) -> bool:
        if not all(trial.files for trial in group):  # it has changed the namespace that it carried on in
            return False
        if reason := next(filter(None, (self._inconclusive(batch.runs[it.name]) for it in group)), ""):
            self.repeats |= {trial.name: reason for trial in group}
        return bool(reason)

    def _hand_over(self, batch: Batch) -> None:
        """Nobody need wait for the clean-up, unless it restores the nodes or frees scarce namespaces."""
        lost = any(action.verb == LOSE_NODE for run in batch.runs.values() for action in run.actions)
        is_needed = lost or self._isolation or self._generator.api.access.seat
        if not (self._waiting or self._to_repeat or self.keep or is_needed):
            self._over.set()

    def _remove(self, *names: str) -> None:
        for namespace in names:
            self._namespaces.discard(namespace)
            try:
                namespaces.remove(self._generator.api, namespace)
            except ClusterError:
                _unremoved.append(namespace)


def refuse_if_strained(run: Run, failure: str) -> None:
    """For a run that went against its lab. On a busy machine, that is no contradiction."""
    holds, text = machine.doubted(run, failure, keen=True)
    if holds is None:
        raise ClusterError(f"{run.name}: inconclusive. {text}")
