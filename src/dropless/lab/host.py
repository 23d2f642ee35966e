"""The Stage for a guest. Its run holds the one Deployment under test, and no word that a pod has said."""

from dataclasses import replace
from functools import cached_property

from msgspec import structs

from dropless.checks import probe_failures, startup_errors
from dropless.cluster import choice, processes
from dropless.errors import BadInput, ClusterError, DroplessError, WaitTimeout
from dropless.model.spec import port_number, section
from dropless.run import Action, Pod, PodState, Run

from . import isolation, mishaps, patience, until
from .apply import apply
from .generator import Load
from .guest import Guest
from .lookout import Lookout
from .stage import Stage

KEPT = ("Killing", "Unhealthy")  # events whose messages hold only the kubelet's own words


class Host(Stage):
    _moving_in = False
    last_lines = ""  # of a container that kept ending. They are for the terminal, and for no report

    @cached_property
    def guest(self) -> Guest:
        assert self.trial.guest
        return self.trial.guest

    @property
    def run(self) -> Run:
        """A probe's output or a container's last words could hold a Secret, so messages are left out."""
        run = self._without_output.only(self.guest.deployment)
        return structs.replace(
            run,
            events=tuple(it if it.reason in KEPT else structs.replace(it, message="") for it in run.events),
            pod_states=tuple(map(_without_messages, run.pod_states)),
        )

    @property
    def pods(self) -> list[str]:
        return [pod.name for pod in self.run.live_pods]

    def move_in(self) -> None:
        """Apply everything, and return once the service takes the trial's traffic without a failure."""
        self._moving_in = True
        try:
            self._apply_all()
            self._wait_until_up()
            self._wait_until_steady()
        except DroplessError as error:
            kind = next((it for it in (BadInput, WaitTimeout) if isinstance(error, it)), ClusterError)
            raise kind(self.guest.redacted(error.cause), error.cure) from None
        self._moving_in = False

    def wait(self, condition: until.Condition, within: float | None = None) -> None:
        self.require(condition, within or self.guest.patience, renew=within is None)

    def freeze(self, pod: str) -> None:
        """Stop every process of the container that serves, as a deadlock would."""
        victim = self.run.pod(pod)
        node, container = victim.now.node, victim.now.containers[0]
        began = processes.freeze(choice.running_engines()[0], node, container.id)
        command = f"kill -STOP  # on {node}, to every process of {pod}"
        self.journal.add(Action(began, "freeze", command, pod))
        self._lookout.note(victim, "hung", began)

    def close(self) -> None:
        self._lookout.close()
        super().close()

    @cached_property
    def _lookout(self) -> Lookout:
        return Lookout(self.generator, self.journal, self.guest.port, like=self.trial.clients[0])

    def _apply_all(self) -> None:
        isolation.enter(self.api, self.namespace)
        tested = {("Deployment", self.guest.deployment), ("Service", self.guest.service)}
        for document, body in self.guest.objects:
            applied = apply(self.api, self.namespace, document, body)
            if (document.kind, document.name) in tested or document.kind == "PodDisruptionBudget":
                self.objects[document.kind, document.name] = applied
        self._catch_up()

    def _wait_until_up(self) -> None:
        up = until.rolled_out() & until.booted() & until.budgets_current()
        try:
            self.wait(replace(up, expected="the pods to be Ready and to answer"))
        except WaitTimeout:
            if slow := mishaps.slow_node(self.whole_run):
                raise slow from None
            raise

    def _wait_until_steady(self) -> None:
        service = self.service(self.guest.service)
        scouts = [Load(self.generator, traffic, service, self.journal) for traffic in self.trial.clients]
        try:
            self.settle()  # which is longer than kube-proxy needs to learn of every pod
            steady = self.observe(patience.SLACK, until.steady())
        finally:
            for scout in scouts:
                scout.abort()
                scout.join()
        if not steady:
            raise WaitTimeout(self._why_not_up() or startup_errors.failed_requests(self.run))

    @property
    def _without_output(self) -> Run:
        run = self.whole_run
        events = (
            structs.replace(it, message=probe_failures.without_output(it.message))
            if it.reason == "Unhealthy"
            else it
            for it in run.events
        )
        return structs.replace(run, events=tuple(events))

    def _why_not_up(self) -> str:
        run = self._without_output
        told = [startup_errors.find(run, (document for document, _ in self.guest.objects))]
        for pod in (it for it in run.live_pods if it.exits or not it.now.ready):
            self.last_lines = self.guest.redacted(mishaps.last_lines(self.api, self.namespace, pod))
            told.append(self._redirect(run, pod))
            break
        for pod in run.live_pods if not any(told) else []:
            told += [mishaps.silence(pod, self.guest.port, it) for it in [self._lookout.answers(pod)] if it]
        return self.guest.redacted(" ".join(filter(None, told[:3])))

    def _redirect(self, run: Run, pod: Pod) -> str:
        """The kubelet follows a redirect, and tells only how that ended."""
        if not (failure := startup_errors.deciding_failure(run, pod)) or failure.how != "status":
            return ""
        container = startup_errors.probed(run, pod, failure.probe)
        asks = section(container, f"{failure.probe}Probe", "httpGet")
        status = self._lookout.ask(pod, port_number(asks["port"], container), asks["path"]) if asks else 0
        if not 300 <= status < 400:
            return ""
        return (
            f"`{asks['path']}` redirects ({status}) to a path that gives {failure.status}, and the kubelet "
            "follows redirects."
        )

    def _look(self) -> Run:
        run = self.run
        self._lookout.keep_up(run)
        if self._moving_in:
            path = self.trial.clients[0].path
            for mishap in (
                mishaps.find(self.whole_run),
                *(mishaps.wrong_path(pod, path, self._lookout.answers(pod)) for pod in run.live_pods),
            ):
                if mishap:
                    raise mishap
            if mishaps.will_not_come_up(self.whole_run, self.guest.has_dependencies):
                raise WaitTimeout(f"The service did not come up. {self._why_not_up()}")
        return run


def _without_messages(state: PodState) -> PodState:
    return structs.replace(
        state, containers=tuple(structs.replace(one, message="") for one in state.containers)
    )
