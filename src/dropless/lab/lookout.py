"""When does a program begin to serve? One that does not say is asked, past the Service, until it does."""

from typing import NamedTuple

from dropless.run import SEEN, Condition, Log, Pod, Request, Run, Traffic

from . import until, waiter
from .api import Json
from .generator import Generator, Load
from .journal import Journal

KNOCKS = 10  # a second
ASK_SECONDS = 3
AFTER_EXIT = 0.002  # a restart can be reported together with the exit before it


class _Knocking(NamedTuple):
    load: Load
    journal: Journal  # of its own, since these requests are no part of the run


class Lookout:
    def __init__(self, generator: Generator, journal: Journal, port: int, like: Traffic) -> None:
        self._generator, self._journal, self._port = generator, journal, port
        self._traffic = Traffic(rate=KNOCKS, path=like.path, timeout=like.timeout)
        self._knocking: dict[str, _Knocking] = {}  # by container id
        self._noted: set[object] = set()

    def keep_up(self, run: Run) -> None:
        for pod in run.pods:
            # An init container counts: from here on, it is not the node that the pod waits for.
            if any(one.state != "waiting" for one in pod.now.containers):
                self.note(pod, None, _on_the_clock(self._journal, pod.now.t))
        running = {pod.now.containers[0].id: pod for pod in run.pods if _can_be_asked(pod)}
        for container in self._knocking.keys() - running.keys():
            self._knocking.pop(container).load.abort()
        for container, pod in running.items():
            if self.note(pod, "booting", _on_the_clock(self._journal, pod.now.t + AFTER_EXIT)):
                self._knocking[container] = self._knock(pod)
            elif container in self._knocking:
                self._listen(container, pod)

    def answers(self, pod: Pod) -> tuple[Request, ...]:
        """All that a pod has said, for as long as none of it was a success."""
        knocking = self._knocking.get(pod.now.containers[0].id) if pod.now.containers else None
        return knocking.journal.snapshot("").requests if knocking else ()

    def ask(self, pod: Pod, port: int, path: str) -> int:
        """The status of one request, or 0."""
        journal = Journal(self._generator.clock_offset)
        load = Load(self._generator, Traffic(rate=KNOCKS, path=path), _address(pod, port), journal)
        waiter.wait(journal, lambda: journal.snapshot(""), until.sent(1), ASK_SECONDS, renew=False)
        load.abort()
        return next((request.status for request in journal.snapshot("").requests), 0)

    def close(self) -> None:
        for knocking in list(self._knocking.values()):
            knocking.load.abort()

    def _knock(self, pod: Pod) -> _Knocking:
        journal = Journal(self._generator.clock_offset)
        journal.news = self._journal.news
        return _Knocking(Load(self._generator, self._traffic, _address(pod, self._port), journal), journal)

    def _listen(self, container: str, pod: Pod) -> None:
        load, journal = self._knocking[container]
        if journal.error:
            raise journal.error
        for answer in sorted(filter(lambda one: one.status, self.answers(pod)), key=_ended):
            serves = answer.status < 300
            self.note(pod, "serving" if serves else "warming", _on_the_clock(journal, _ended(answer)))
            if serves:
                load.abort()
                del self._knocking[container]
                return

    def note(self, pod: Pod, condition: Condition | None, t: float) -> bool:
        """Once for each container. Says whether it was news."""
        container = pod.now.containers[0]
        key = (container.id, condition) if condition else pod.name
        if key in self._noted:
            return False
        self._noted.add(key)
        self._journal.add(Log(t, pod.name, container.name, "", SEEN, {"now": condition} if condition else {}))
        return True


def _address(pod: Pod, port: int) -> Json:
    return {"spec": {"clusterIP": pod.now.ip, "ports": [{"port": port}]}}


def _can_be_asked(pod: Pod) -> bool:
    return bool(pod.now.ip) and pod.is_running and pod.now.containers[0].state == "running"


def _ended(request: Request) -> float:
    return request.t + request.latency


def _on_the_clock(journal: Journal, t: float) -> float:
    return t + journal.clock() - journal.now
