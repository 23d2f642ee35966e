"""How long each part of the cluster took over a step that it takes at once on an idle machine.

Each step has a cause and an effect in the run itself. A probe's verdict that had no effect at all is not
listed: that is for the checks to judge, and no busy machine excuses it.
"""

from collections.abc import Iterator
from itertools import pairwise
from statistics import median_low

from dropless import model
from dropless.run import Log, Pod, Run, Span

from . import backend, probe_failures
from .causes import evidence
from .routing import Routing

PROBES = ("readinessProbe", "livenessProbe", "startupProbe")


def requests(run: Run) -> Iterator[Span]:
    """From when a request was due until it left."""
    return (Span(request.t - request.lag, request.t) for request in run.requests if request.lag)


def news(run: Run) -> Iterator[Span]:
    return (Span(pulse.t - pulse.delay, pulse.t) for pulse in run.pulses)


def routing(run: Run) -> Iterator[Span]:
    """How long pods went on getting new connections after they were withdrawn, alive or not."""
    routings = [Routing(run, service) for service in {traffic.service for traffic in run.traffic}]
    for one in routings:
        yield from one.trails()
    for request, suspects in evidence(run):
        withdrawn = [s.pod.deleted for s in suspects if s.pod and s.pod.deleted and s.reason == "exited"]
        if request.reused or len(withdrawn) < len(suspects):
            continue
        # With no ready endpoint, kube-proxy keeps to the terminating pods on purpose.
        if not any(one.maybe_empty(request.t) for one in routings):
            yield Span(max(withdrawn), request.t)


def starts(run: Run) -> Iterator[Span]:
    """From getting a node to the first line of its log."""
    for pod in _on_live_nodes(run):
        scheduled = next((state.t for state in pod.states if state.node), None)
        if scheduled is not None and scheduled >= 0 and pod.logs:
            yield Span(scheduled, pod.logs[0].t)
        elif scheduled is not None and run.gave_up and _is_being_created(run, pod):
            yield Span(scheduled, run.end)


def pulls(run: Run) -> Iterator[Span]:
    """Only a shared cluster pulls the app's image. A pull that fails is the manifest's fault."""
    first: dict[tuple[str, str], float] = {}
    for event in run.events:
        first.setdefault((event.object, event.reason), event.t)
    for (pod, reason), t in first.items():
        if reason == "Pulling" and t >= 0 and (pod, "Failed") not in first:
            yield Span(t, first.get((pod, "Pulled"), run.end))


def restarts(run: Run) -> Iterator[Span]:
    """After its first kill by a probe, nothing but the node holds a container back."""
    for pod in run.live_pods:
        if run.kills(pod) and pod.now.replica_set and pod.exits and pod.logged("start"):
            ended = pod.exits[0].t
            yield Span(ended, min((line.t for line in pod.logged("start", ended)), default=run.end))


def probes(run: Run) -> Iterator[Span]:
    """From when a probe was due until the app got it. A steady beat, even a wrong one, is no delay."""
    for pod, _, probe, lines in _probed(run):
        if lines and lines[0].fields["path"] == "/health" and backend.can_be_slow(run):
            continue  # it is logged only once the backend has answered
        breaks = [phase for phase in pod.phases if phase.condition not in ("warming", "serving", "failing")]
        gaps = [
            Span(earlier.t, later.t)
            for earlier, later in pairwise(lines)
            if not any(phase.start <= later.t and earlier.t < phase.end for phase in breaks)
        ]
        beat = max(probe.period, probe.timeout, median_low([end - start for start, end in gaps] or [0]))
        yield from (Span(start + beat, end) for start, end in gaps)


def commands(run: Run) -> Iterator[Span]:
    """The same for exec probes, which the app does not log: between the failures that lead to a verdict."""
    for pod in _on_live_nodes(run):
        for container in run.pod_spec(pod).get("containers", [])[:1]:
            for name in (it for it in PROBES if "exec" in container.get(it, {})):
                probe, fault = model.Probe.of(container[name]), pod.logged("set", run.start)[:1]
                failures = probe_failures.of(run, pod, name.removesuffix("Probe"))
                ends = [it.t for line in fault for it in failures if it.t > line.t][: probe.failure_threshold]
                # A probe that passed in between is no delay, so this is only for a fault that lasts.
                if fault and "HANG" in fault[0].fields:
                    beat = max(probe.period, probe.timeout)
                    yield from (Span(earlier + beat, later) for earlier, later in pairwise(ends))


def work(run: Run) -> Iterator[Span]:
    """A probe that timed out on CPU work, which no limit and no request held back, until it gave up."""
    for pod in _on_live_nodes(run) if not run.traffic else []:
        given = [line for line in pod.logged("set") if line.fields.keys() == {"CPU_SECONDS", "now"}]
        for container in run.pod_spec(pod).get("containers", [])[:1] if given else []:
            if "cpu" not in model.spec.section(container, "resources", "limits"):
                for failure in (it for it in probe_failures.of(run, pod) if it.how == "timeout"):
                    began = failure.t - model.Probe.of(container.get(f"{failure.probe}Probe")).timeout
                    yield Span(began + float(given[-1].fields["CPU_SECONDS"]), failure.t)


def failed_readiness(run: Run, pod: Pod) -> bool:
    """Whether its log shows enough failures in a row. A busy kubelet may never get to report them."""
    return any(
        _decided(probe, [line for line in lines if run.start <= line.t <= run.end]) is not None
        for one, kind, probe, lines in _probed(run)
        if (one.name, kind) == (pod.name, "readinessProbe")
    )


def first_readiness(run: Run) -> Iterator[Span]:
    """From the startup probe's pass until the readiness probe that the kubelet then asks for at once.

    A kubelet that is younger than a probe's period first sleeps for a random part of that period
    (`run` in pkg/kubelet/prober/worker.go). That happens in a lab that starts just after `dropless up`.
    """
    probed = {(pod.name, kind): (probe, lines) for pod, kind, probe, lines in _probed(run)}
    for (pod, kind), (probe, lines) in probed.items():
        if kind == "readinessProbe" and not probe.initial_delay and (pod, "startupProbe") in probed:
            passes = [it.t for it in probed[pod, "startupProbe"][1] if it.fields["status"] == "200"]
            probed_at = [*(it.t for it in lines), *(it.start for it in run.pod(pod).ready_spans)]
            if passes and (probed_at or run.pod(pod).deleted is None):
                yield Span(passes[0], min(probed_at, default=run.end))


def statuses(run: Run) -> Iterator[Span]:
    """From the readiness probe that decided until the API said so."""
    for pod, kind, probe, lines in _probed(run):
        for span in pod.ready_spans if kind == "readinessProbe" else []:
            decided = _decided(probe, [line for line in lines if span.overlaps(line.t, line.t)])
            if decided is not None and span.end <= min(run.end, pod.deleted or run.end):
                yield Span(decided, span.end)


def kills(run: Run) -> Iterator[Span]:
    """From the liveness probe that decided until the kubelet began the first kill."""
    for pod, kind, probe, lines in _probed(run):
        if kind == "livenessProbe" and pod.deleted is None and (began := run.kills(pod)):
            decided = _decided(probe, [line for line in lines if line.t <= began[0]])
            if decided is not None:
                yield Span(decided, began[0])


def exits(run: Run) -> Iterator[Span]:
    """From the exit that a restarting app logged until the run ended, if no status had shown it by then."""
    for pod in _on_live_nodes(run):
        for line in pod.logged("exit")[-1:] if pod.deleted is None else []:
            if run.kills(pod) and not any(end.fits(line.t) for end in pod.exits) and line.t < run.end:
                yield Span(line.t, run.end)


def stops(run: Run) -> Iterator[Span]:
    """From a deletion until the kubelet began to stop the pod, unless that was still settling."""
    for pod in _on_live_nodes(run):
        before = [state.t for state in pod.states if not (state.deleting or state.gone)]
        if pod.deleted is not None and before and (began := run.kills(pod)) and not pod.restarts:
            yield Span(max(pod.deleted, before[-1] + model.KUBELET_SETTLING), began[0])


def orders(run: Run) -> Iterator[Span]:
    """From `steer` until the app, behind the API server's proxy, logged the change."""
    pods = {pod.name: pod for pod in run.pods}
    for action in run.actions:
        if action.verb == "steer" and action.pod in pods and "PLAN=" not in action.command:
            # The two are stamped by different clocks.
            for line in pods[action.pod].logged("set", action.t - model.ALLOWANCE)[:1]:
                yield Span(action.t, line.t)


def endpoints(run: Run) -> Iterator[Span]:
    """From the end of a pod's readiness until the controller had withdrawn its endpoint."""
    for pod in run.pods:
        ends = [span.end for span in pod.ready_spans] + ([] if pod.deleted is None else [pod.deleted])
        for listed in pod.endpoint_spans():
            if listed.end <= run.end and (within := [t for t in ends if listed.overlaps(t, t)]):
                yield Span(max(within), listed.end)


def unanswered(run: Run) -> Iterator[Span]:
    """In a run that gave up: work that a controller or the scheduler had neither done nor refused."""
    if not run.gave_up:
        return
    refused = {event.object for event in run.events if event.reason.startswith("Failed")}
    latest = {state.name: state for state in run.deployments}
    waiting = [state.t for state in latest.values() if state.observed_generation < state.generation]
    idle = refused | {state.replica_set for state in run.pod_states}
    waiting += [state.t for state in run.replica_sets if state.desired and state.name not in idle]
    waiting += [pod.created for pod in run.live_pods if not pod.now.node and pod.name not in refused]
    yield from (Span(t, run.end) for t in waiting)


def _is_being_created(run: Run, pod: Pod) -> bool:
    """Its kubelet is still at it, and has no complaint such as a missing ConfigMap."""
    complained = any(event.object == pod.name and event.reason.startswith("Failed") for event in run.events)
    creating = {container.reason for container in pod.now.containers} == {"ContainerCreating"}
    return creating and pod.deleted is None and not complained


def _on_live_nodes(run: Run) -> list[Pod]:
    """On a lost node it is the experiment that holds them up, and not the machine."""
    return [pod for pod in run.pods if not run.frozen(pod.now.node)]


def _probed(run: Run) -> Iterator[tuple[Pod, str, model.Probe, list[Log]]]:
    """Each HTTP probe that has a path of its own, with its lines."""
    containers = _containers(run)
    for pod in _on_live_nodes(run):
        if not (container := containers.get(pod.now.replica_set)) or any(
            map(backend.slows_answers, pod.logs)
        ):
            continue
        paths = {kind: model.spec.section(container, kind, "httpGet").get("path") for kind in PROBES}
        for kind, path in paths.items():
            if path and [*paths.values()].count(path) == 1:
                lines = [it for it in pod.logged("probe", path=path) if it.container == container["name"]]
                yield pod, kind, model.Probe.of(container[kind]), lines


def _containers(run: Run) -> dict[str, model.spec.Spec]:
    """By ReplicaSet. A saved run may have none of their own, and then only the newest template is known."""
    newest = {state.deployment: state.name for state in sorted(run.replica_sets, key=lambda it: it.revision)}
    deployments = {body["metadata"]["name"]: body for body in run.objects if body["kind"] == "Deployment"}
    applied = {newest[name]: model.container(body) for name, body in deployments.items() if name in newest}
    return applied | {state.name: state.container for state in run.replica_sets if state.container}


def _decided(probe: model.Probe, lines: list[Log]) -> float | None:
    """When the kubelet last saw enough failures in a row. A pass can undo a verdict before it is reported."""
    failures, decided = 0, None
    for line in lines:
        status = line.fields["status"]
        failures = failures + 1 if status == "hang" or status.startswith(("4", "5")) else 0
        if failures == probe.failure_threshold:
            decided = line.t + (probe.timeout if status == "hang" else 0)
    return decided
