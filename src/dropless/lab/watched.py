"""A namespace under observation: what has happened in it, and waiting for what is to come."""

import threading

from dropless.checks import startup_errors
from dropless.errors import ClusterError, WaitTimeout
from dropless.manifest import Document
from dropless.model import KUBELET_SETTLING
from dropless.run import BACKEND, Action, Pulse, Run, Span, Traffic, sidecars
from dropless.waits.ledger import Account

from . import crashes, patience, pulls, waiter
from .api import Json
from .generator import Generator, Load
from .journal import Journal
from .recorder import Recorder
from .trial import Trial
from .until import Condition

PULSE_SECONDS = 1.0


class Watched:
    def __init__(self, generator: Generator, namespace: str, trial: Trial) -> None:
        self.generator, self.api = generator, generator.api
        self.namespace, self.trial = namespace, trial
        self.earlier_clock_steps = generator.set_clock()
        self.journal = Journal(generator.clock_offset)
        self.account = Account()
        self.loads: list[Load] = []
        self.traffic: list[Traffic] = []
        self.objects: dict[tuple[str, str], Json] = {}  # as the API server returned them
        self.sources: dict[tuple[str, str], tuple[Document, Json]] = {}  # as we sent them
        self._recorder = Recorder(self.api, namespace, self.journal, trial)
        self._closed = threading.Event()
        self.journal.in_background(self._take_pulse)

    @property
    def run(self) -> Run:
        """The run so far."""
        return sidecars.without(self.whole_run, self.trial.unwatched)

    @property
    def whole_run(self) -> Run:
        return self.journal.snapshot(
            self.trial.name, finished=False, traffic=tuple(self.traffic), objects=tuple(self.objects.values())
        )

    @property
    def now(self) -> float:
        return self.journal.now

    @property
    def pods(self) -> list[str]:
        """The names of the pods that are not being deleted, oldest first, without the backend's."""
        return [pod.name for pod in self.run.live_pods if pod.deployment != BACKEND]

    @property
    def backend(self) -> str:
        """The name of the backend's pod."""
        return next(pod.name for pod in self.run.live_pods if pod.deployment == BACKEND)

    def wait(self, condition: Condition, within: float | None = None) -> None:
        """Wait for a condition. By default, for as long as the manifest's own timers could need."""
        seconds = patience.to_replace(self.objects.values()) if within is None else within
        self.require(condition, seconds, renew=within is None)

    def require(self, condition: Condition, seconds: float, renew: bool, exact: bool = False) -> None:
        """Unless `exact`, the time in which the machine had no CPU to spare does not count."""
        if self._wait(condition, seconds, renew, exact):
            return
        run, waited = self.whole_run, f"Waited {seconds:.0f} s for {condition.expected}."
        message = f"{waited} {self._why_not_up() or f'Last seen: {waiter.last_seen(run)}.'}"
        stuck = any(pod.now.node and not pod.logs and not pod.now.containers for pod in run.live_pods)
        if stuck:  # scheduled, and its kubelet has not said a word
            raise ClusterError(message, "A node is not keeping up. Run `dropless doctor`.")
        raise WaitTimeout(message, self._next_step)

    def observe(self, seconds: float, until: Condition | None = None) -> bool:
        """Let time pass, or less of it if `until` comes to hold. Says whether it did."""
        began = self.now
        if self._wait(until or Condition("", lambda _: False), seconds, renew=False, exact=True):
            return True
        self._paused(began, seconds)
        return False

    def _paused(self, began: float, seconds: float) -> None:
        """That much time had to pass, however fast the machine."""
        if seconds > 0:
            self.account.script.pauses.append(Span(began, min(began + seconds, self.now)))

    def settle(self) -> None:
        """Before a deletion that is to be timed: a pod that has only just started is stopped late."""
        self.observe(max(pod.now.t for pod in self.run.live_pods) + KUBELET_SETTLING - self.now)

    def note(self, verb: str, command: str, pod: str = "", node: str = "") -> None:
        self.journal.add(Action(self.journal.clock(), verb, command, pod, node=node))

    def close(self) -> None:
        self._closed.set()
        for load in self.loads:
            load.abort()
        self._recorder.close()

    @property
    def _next_step(self) -> str:
        return f"`kubectl -n {self.namespace} describe pods` shows more."

    def _why_not_up(self) -> str:
        return startup_errors.find(self.whole_run, (document for document, _ in self.sources.values()))

    def _wait(self, condition: Condition, seconds: float, renew: bool, exact: bool) -> bool:
        def lost(waited: float) -> float:
            return 0 if exact else self.generator.cpu(waited).full_seconds

        began = self.now
        held = waiter.wait(self.journal, self._look, condition, seconds, renew, lost)
        if condition.on_probes:
            self.account.script.probe_waits.append(Span(began, self.now))
        return held

    def _take_pulse(self) -> None:
        """Traffic brings its own. Without any, this is how a starved or stopped cluster shows."""
        while not self._closed.wait(PULSE_SECONDS):
            if not self.loads:
                round_trip, _ = self.generator.compare_clocks()
                self.journal.add(Pulse(self.journal.clock(), round(round_trip, 3)))

    def _look(self) -> Run:
        run = self.whole_run
        documents = [document for document, _ in self.sources.values()]
        servers = [document.path for document in documents if document.path.suffix == ".py"]
        watched = sidecars.without(run, self.trial.unwatched)
        for mistake in (pulls.find(run, documents), *(crashes.find(watched, path) for path in servers)):
            if mistake:
                raise mistake
        return watched
