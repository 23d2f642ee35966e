"""Everything that a script can do in its namespace."""

import re
import shlex
from collections.abc import Iterator, Mapping
from datetime import UTC, datetime
from functools import cached_property
from pathlib import Path

from dropless.errors import BadInput, ExpectationFailed, WaitTimeout
from dropless.manifest import Document
from dropless.run import Action, Run, Traffic, metered

from . import files, kubectl, metrics, patience, sizes, until
from .api import STRATEGIC, Json, Refusal, collection
from .apply import apply
from .cordons import Cordons
from .disruptions import Disruptions
from .edits import edited
from .generator import Generator, Load
from .trial import Trial
from .until import Condition

type Changes = Mapping[str, object]
CONTROL_PORT = 9000
PODS_PER_STEP = 6  # for each CPU; a larger Deployment starts in steps
TIMEOUT = re.compile(r"--timeout=(\d+)s")


class Stage(Disruptions):
    def __init__(
        self, generator: Generator, namespace: str, folder: Path, trial: Trial, cordons: Cordons
    ) -> None:
        super().__init__(generator, namespace, trial, cordons)
        self.folder = folder

    def apply(self, *names: str | Path, env: Changes | None = None, fields: Changes | None = None) -> None:
        """Apply files. With none, change the Deployments that were applied last."""
        env, fields = env or {}, fields or {}
        sources = [source for source in self.sources.values() if source[0].kind == "Deployment"]
        commands = []
        if names:
            paths = [self.folder / name for name in names]
            loaded = [document for path in paths for document in self.trial.read(path)]
            sources = [(d, edited(d.body, self.trial.env, self.trial.fields)) for d in loaded]
            commands = [files.command(path) for path in paths]
        if env:
            commands.append(f"kubectl set env deploy/web {_assignments(env)}")
        if fields:
            commands.append(f"kubectl edit deploy/web  # {_assignments(fields)}")
        self.note("apply", "; ".join(commands))
        large = []
        for document, body in ((document, edited(body, env, fields)) for document, body in sources):
            is_new = (document.kind, document.name) not in self.objects
            if is_new and self.trial.ready and sizes.replicas(body) > self._step:
                large.append((document, body))
                body = edited(body, {}, {"spec.replicas": self._step})
            self._send(document, body)
        self._catch_up()
        for document, body in large:
            for count in self._steps(document.name, sizes.replicas(body)):
                self._send(document, edited(body, {}, {"spec.replicas": count}))
                self._catch_up()

    def apply_in_order(self, *names: str | Path, pause: float = 0) -> None:
        """Apply one object at a time, as a pipeline would: each waits until the one before has rolled out."""
        for document in (document for name in names for document in self.trial.read(self.folder / name)):
            self.note(f"apply {document.name}", f"kubectl apply -f -  # the {document.kind} {document.name}")
            self._send(document, edited(document.body, self.trial.env, self.trial.fields))
            self._catch_up()
            self.wait(until.rolled_out())
            self.observe(pause)

    def release(self, *names: str | Path, env: Changes | None = None, fields: Changes | None = None) -> None:
        """Apply, and wait until the new pods have booted and the old ones have stopped."""
        self.apply(*names, env=env, fields=fields)
        self.wait(until.rolled_out() & until.booted())

    def restart(self, deployment: str = "web") -> None:
        self.note("restart", f"kubectl rollout restart deploy/{deployment}")
        annotations = {"kubectl.kubernetes.io/restartedAt": datetime.now(UTC).isoformat()}
        self._patch(deployment, {"template": {"metadata": {"annotations": annotations}}})

    def scale(self, replicas: int, deployment: str = "web") -> None:
        self.note("scale", f"kubectl scale deploy/{deployment} --replicas={replicas}")
        for count in self._steps(deployment, replicas):
            self._patch(deployment, {"replicas": count})

    def delete_pod(self, pod: str) -> None:
        self.note("delete", f"kubectl delete pod {pod} --wait=false", pod)
        self.api.call("DELETE", f"{collection(self.namespace, 'pods')}/{pod}")
        self.wait(until.deleted(pod))

    def steer(self, pod: str, **settings: object) -> None:
        """Change the demo app's settings in one pod, until its container restarts."""
        command = f"kubectl exec {pod} -- steer {_assignments(settings)}"
        self.note("steer", command, pod)
        control = f"{collection(self.namespace, 'pods')}/{pod}:{CONTROL_PORT}/proxy/"
        try:
            self.api.call("POST", control, timeout=5, **settings)  # type: ignore[arg-type]
        except Refusal as refusal:
            if refusal.code == 400:
                raise BadInput(f"`{command}`: {refusal.status['message']}.") from None
            raise WaitTimeout(f"{pod} was not running when it was to be steered.", self._next_step) from None

    def kubectl(self, command: str, check: bool = True) -> Action:
        """Run the real kubectl. With `check`, a non-zero exit status is an error."""
        began = self.journal.clock()
        output, status = kubectl.run(self.api.access, self.namespace, command, self.folder)
        words = command.split()
        verb = words[1] if words[0] == "rollout" else words[0]
        action = Action(began, verb, f"kubectl {command}", output=output, exit_status=status)
        self.journal.add(action)
        ran = self.journal.clock() - began
        if status and (timeout := TIMEOUT.search(command)) and ran >= int(timeout[1]):
            self._paused(self.now - ran, int(timeout[1]))
        if check and status:
            raise ExpectationFailed(f"`kubectl {command}` exited with {status}.", output)
        for deployment in self.api.get(collection(self.namespace, "deployments", "apps/v1"))["items"]:
            self.objects["Deployment", deployment["metadata"]["name"]] = deployment | {"kind": "Deployment"}
        self._catch_up()
        return action

    def meter(self, seconds: float = 0, cpu: bool = False) -> None:
        """Read the kubelets' counters, now and that much later. With `cpu`, wait for two samples of it."""
        pauses = self.account.script.pauses
        earlier = len(pauses)
        metrics.meter(self, seconds, cpu)
        del pauses[earlier:]  # which include our polling
        run = self.run
        began, stamps = run.action("meter", -1).t, sorted({sample.t for sample in run.samples})
        sampled = next((t for t in stamps if metered.has_cpu(run.between(0, t))), began) if cpu else began
        self._paused(began, max(seconds, sampled - began))

    def send(self, traffic: Traffic) -> None:
        """Start more traffic. It lasts until the run ends."""
        service, login = self.service(traffic.service), not self.trial.guest
        self.loads.append(Load(self.generator, traffic, service, self.journal, login))
        self.traffic.append(traffic)

    def burst(self, rate: float, seconds: float) -> None:
        """Send that many more requests a second for a while, as the client `burst`."""
        self.note("burst", f"# {rate:g} more requests a second, for {seconds:g} s")
        self.send(Traffic(rate=rate, name="burst"))
        self.observe(seconds)
        self.loads[-1].stop()

    def service(self, name: str) -> Json:
        service = self.objects.get(("Service", name))
        if not service or service["spec"].get("clusterIP", "None") == "None":
            raise BadInput(
                f"The traffic goes to the cluster address of a Service named {name}, and there is none.",
                f"Put the Service {name} back in the manifest, without `clusterIP: None`.",
            )
        return service

    @cached_property
    def _step(self) -> int:
        return PODS_PER_STEP * self.generator.cpu(0).cpus

    def _steps(self, deployment: str, replicas: int) -> Iterator[int]:
        """The sizes on the way to `replicas`, each once the machine has started half of the last step."""
        now = sizes.replicas(self.objects.get(("Deployment", deployment), {"kind": ""}))
        while isinstance(replicas, int) and now < replicas:
            started = until.started_pods(now - self._step // 2, deployment)
            keeps_up = self._wait(started, patience.SLACK, renew=True, exact=False)
            if not keeps_up or (now := now + self._step) >= replicas:  # pods that cannot start take no CPU
                break
            yield now
        yield replicas

    def _send(self, document: Document, body: Json) -> None:
        key = document.kind, document.name
        self.objects[key] = apply(self.api, self.namespace, document, body)
        self.sources[key] = document, body

    def _patch(self, deployment: str, spec: Json) -> None:
        path = f"{collection(self.namespace, 'deployments', 'apps/v1')}/{deployment}"
        self.objects["Deployment", deployment] = self.api.json("PATCH", path, {"spec": spec}, kind=STRATEGIC)
        self._catch_up()

    def _catch_up(self) -> None:
        """Until the watch has shown our own write, a finished rollout would be the previous one."""
        written = {
            name: body["metadata"] for (kind, name), body in self.objects.items() if kind == "Deployment"
        }

        def shown(run: Run) -> bool:
            seen = {state.name: state.generation for state in run.deployments}
            return all(seen.get(name, 0) >= metadata["generation"] for name, metadata in written.items())

        self.wait(Condition("the API server to report the change", shown))


def _assignments(values: Changes) -> str:
    return " ".join(f"{name}={shlex.quote(str(value))}" for name, value in values.items())
