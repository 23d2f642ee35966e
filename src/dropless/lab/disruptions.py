"""What a script can do as the cluster's operator: evict pods, drain nodes and lose them."""

from collections import Counter
from functools import cached_property

from msgspec import structs

from dropless.cluster import freezing
from dropless.errors import BadInput
from dropless.run import LOSE_NODE, Action, Eviction

from . import nodes, patience, until
from .api import MERGE, Refusal, collection
from .cordons import Cordons
from .drain import Drain
from .generator import Generator
from .trial import Trial
from .until import Condition
from .watched import Watched

LABEL = "trial"


class Disruptions(Watched):
    def __init__(self, generator: Generator, namespace: str, trial: Trial, cordons: Cordons) -> None:
        super().__init__(generator, namespace, trial)
        self.cordons = cordons

    @cached_property
    def workers(self) -> list[str]:
        return nodes.workers(self.api)

    @property
    def busiest(self) -> str:
        """The worker with most of this trial's pods."""
        pods = self.pods
        counts = Counter(pod.now.node for pod in self.run.live_pods if pod.name in pods)
        return max(self.workers, key=lambda node: counts[node])

    def evict(self, pod: str) -> Eviction:
        """Ask the Eviction API once. A refusal is an answer, and no error."""
        path = f"{collection(self.namespace, 'pods')}/{pod}/eviction"
        body = {"apiVersion": "policy/v1", "kind": "Eviction", "metadata": {"name": pod}}
        self.note("evict", f"kubectl create --raw {path} -f eviction.json", pod)
        sent, status, message = self.journal.clock(), 201, "Created"
        try:
            self.api.call("POST", path, body)
        except Refusal as refusal:
            status, message = refusal.code, refusal.status["message"]
        eviction = Eviction(sent, pod, status, message)
        self.journal.add(eviction)
        if eviction.granted:
            self.wait(until.deleted(pod))
        return structs.replace(eviction, t=round(self.now - (self.journal.clock() - sent), 3))

    def evict_all(self) -> None:
        """Ask for every pod in turn, with no pause and no second try."""
        for pod in self.pods:
            self.evict(pod)

    def drain(
        self,
        node: str = "",
        timeout: float | None = None,
        flags: str = "",
        interrupt_after: float | None = None,
        stop_if_blocked: bool = False,
    ) -> Action:
        """Run `kubectl drain` on this trial's pods alone. The node stays cordoned, however it ends.

        By default it gets as long as the manifest's own timers could need. With `stop_if_blocked`, it
        is interrupted once a budget has shown that it will never let it through.
        """
        node = self.worker(node or self.busiest)
        self.cordons.hold(self.journal, self.cordons.held_by(self.journal) | {node})
        pods = [pod for pod in self.run.pods if pod.gone is None]
        if timeout is None:
            timeout = patience.to_drain(
                self.objects.values(), sum(pod.now.node == node for pod in pods), self.run
            )
        for pod in pods:
            self._label(pod.name)
        command = f"drain {node} --ignore-daemonsets --timeout={timeout:.0f}s {flags}".strip()
        command += f" --pod-selector={LABEL}={self.namespace}"
        began = self.journal.clock()
        drain = Drain(self.api.access, command, self.journal)
        ended = Condition(f"the drain of {node} to end", lambda _: drain.ended)
        try:
            if interrupt_after is None:
                self.wait(
                    ended | until.drain_blocked() if stop_if_blocked else ended, timeout + patience.SLACK
                )
            else:
                self.observe(interrupt_after, ended)
        finally:
            output, status = drain.end()
        seconds = round(self.journal.clock() - began, 3)
        self.journal.add(Action(began, "drain", f"kubectl {command}", "", output, status, node, seconds))
        return self.run.action("drain", -1)

    def uncordon(self, node: str) -> None:
        self.cordons.release(self.journal, self.worker(node))
        self.note("uncordon", f"kubectl uncordon {node}", node=node)

    def drain_in_turn(
        self, timeout: float | None = None, flags: str = "", stop_if_blocked: bool = False
    ) -> None:
        """As an upgrade does: drain a worker, uncordon it, and go straight on. It stops if a drain fails."""
        for node in self.workers:
            if self.drain(node, timeout, flags, stop_if_blocked=stop_if_blocked).exit_status:
                return
            self.uncordon(node)

    def lose_node(self, node: str = "") -> None:
        node = self.worker(node or self.busiest)
        self.note(LOSE_NODE, f"docker pause {node}", node=node)
        freezing.freeze(node)

    def worker(self, node: str) -> str:
        if not self.trial.whole_nodes:
            raise BadInput("This step touches a node, and would disturb other runs.", "Set whole_nodes.")
        if node not in self.workers:
            raise BadInput(f"There is no worker {node}.", f"Choose from: {', '.join(self.workers)}.")
        return node

    def _label(self, pod: str) -> None:
        """A drain spans namespaces. The label keeps it off the learner's other work."""
        path = f"{collection(self.namespace, 'pods')}/{pod}"
        try:
            self.api.call("PATCH", path, {"metadata": {"labels": {LABEL: self.namespace}}}, kind=MERGE)
        except Refusal as refusal:
            if refusal.code != 404:  # it has just gone
                raise
