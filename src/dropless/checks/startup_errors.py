"""Why pods do not come up or stay up, from what the cluster said: the place, the cause and the fix."""

from collections.abc import Iterable

from kubernetes.utils import parse_quantity

from dropless import model
from dropless.manifest import Document
from dropless.model.spec import Spec, section
from dropless.run import Pod, Run

from . import exits, probe_failures

LAST_LINES = 3
ORDINARY = {"", "ContainerCreating", "PodInitializing", "CrashLoopBackOff"}  # reasons to wait


def find(run: Run, documents: Iterable[Document] = ()) -> str:
    """Empty if the cluster has no complaint."""
    documents = list(documents)
    unready = [pod for pod in run.live_pods if not pod.now.ready or pod.exits]
    if told := next(filter(None, (of_pod(run, pod, documents) for pod in unready)), ""):
        return told
    latest = {state.name: state for state in run.deployments}.values()
    if sum(state.desired for state in latest) > len(run.live_pods):
        return _last_event(run, "", "FailedCreate", "Kubernetes cannot create the pods")
    return "" if unready else _of_services(run, documents)


def of_pod(run: Run, pod: Pod, documents: Iterable[Document] = ()) -> str:
    if not pod.now.node:
        return _last_event(run, pod.name, "FailedScheduling", f"No node takes {pod.short_name}")
    for status in pod.now.containers:
        if status.state == "waiting" and status.reason not in ORDINARY:
            return f"The container {status.name} cannot start: {status.message or status.reason}."
    document = next((it for it in documents if (it.kind, it.name) == pod.owner), None)
    ended, failure = _last_exit(run, pod), deciding_failure(run, pod)
    if not failure:
        return ended or _last_event(run, pod.name, "FailedMount", f"{pod.short_name} cannot start")
    if exits.probe_kills(run, pod) and not ended:
        ended = f"So the kubelet is killing the container of {pod.short_name}."
    container = probed(run, pod, failure.probe)
    field, cause, fix = probe_failures.advice(failure, container)
    if was_killed_in_boot(run, pod):
        field, (cause, fix) = f"{failure.probe}Probe", _slow_boot(failure.probe, container)
    path = f'spec.template.spec.containers[name="{container.get("name")}"].{field}'
    return " ".join(filter(None, [f"{document.where(path)}:" if document else "", cause, ended, fix]))


def deciding_failure(run: Run, pod: Pod) -> probe_failures.ProbeFailure | None:
    """The one that had a container killed, or else the last. None after a crash, which fails any probe."""
    if not (kills := exits.probe_kills(run, pod)):
        return None if _last_exit(run, pod) else next(reversed(probe_failures.of(run, pod)), None)
    t, _, probe = kills[0]
    return next((it for it in reversed(probe_failures.of(run, pod, probe)) if it.t <= t), None)


def was_killed_in_boot(run: Run, pod: Pod) -> bool:
    failure = deciding_failure(run, pod)
    has_served = any(line.fields.get("now") == "serving" for line in pod.logs)
    is_silent = failure is not None and failure.how in ("refused", "timeout")
    return bool(exits.probe_kills(run, pod)) and is_silent and not has_served


def probed(run: Run, pod: Pod, probe: str) -> Spec:
    """The spec of the container that has such a probe. Of several, that of one which is in trouble."""
    spec = run.pod_spec(pod)
    troubled = {it.name for it in pod.now.containers if not it.ready or it.restarts}
    having = [it for it in model.spec.containers(spec) if f"{probe}Probe" in it]
    return min(having, key=lambda it: it["name"] not in troubled, default={})


def failed_requests(run: Run) -> str:
    outcomes = ", ".join(sorted({str(request.status or request.outcome) for request in run.failures}))
    count = f"{len(run.failures)} of {len(run.requests)} requests"
    return f"{count} failed before anything was disrupted ({outcomes})."


def _last_exit(run: Run, pod: Pod) -> str:
    finished = {
        it.name for it in pod.now.containers if it.reason == "Completed" and it.ready
    }  # init containers
    if not (ends := [end for end in pod.exits if end.container not in finished]):
        return ""
    end = ends[-1]
    text = f"The container {end.container} of {pod.short_name} {exits.why(run, pod, end)}."
    said = [it.text for it in pod.logs if it.container == end.container and it.event in ("", "error")]
    is_crash = said and not exits.killing_probe(run, pod, end)
    return f"{text} Its last lines: {' | '.join(said[-LAST_LINES:])}" if is_crash else text


def _slow_boot(killer: str, container: Spec) -> tuple[str, str]:
    allowed = model.Probe.of(section(container, f"{killer}Probe")).gives_up
    cause = f"The app had not finished its boot when its {killer} probe gave up, {allowed} after the start."
    fix = "Add a startup probe" if killer == "liveness" else "Raise the startup probe's `failureThreshold`"
    limit = section(container, "resources", "limits").get("cpu")
    if limit and (cpus := float(parse_quantity(limit))) < 1:
        cause += f" Its CPU limit, {limit}, makes a boot up to {1 / cpus:.3g} times as slow."
        fix += ", or raise the CPU limit"
    return cause, f"{fix}. If the app boots quickly, check the probe's port."


def _of_services(run: Run, documents: list[Document]) -> str:
    """For pods that are all Ready, and get no request."""
    if not run.requests or any(request.status for request in run.requests):
        return ""
    ready = {
        service
        for (service, _), is_ready in {(e.service, e.pod): e.ready for e in run.endpoints}.items()
        if is_ready
    }
    services = [it for it in documents if it.kind == "Service" and section(it.body, "spec", "selector")]
    for service in (it for it in services if it.name not in ready):
        cause = f"The Service {service.name} selects no Ready pod."
        return f"{service.where('spec.selector')}: {cause} Give its selector the labels of the pods."
    for service in sorted(services, key=lambda it: it.name != "web")[:1]:
        cause = f"The pods are Ready, and no request through the Service {service.name} gets an answer."
        fix = "Set `targetPort` to the port that the app listens on."
        return f"{service.where('spec.ports[0].targetPort')}: {cause} {fix}"
    return ""


def _last_event(run: Run, about: str, reason: str, what: str) -> str:
    told = [it.message for it in run.events if it.reason == reason and about in ("", it.object)]
    return f"{what}: {told[-1].strip().rstrip('.')}." if told else ""
