"""Whether a run lost nothing only by luck. A pass needs evidence that the hazard was there.

A slow machine can save a wrong manifest: it marks a pod Ready only when that is warm anyway, or it
stops a pod only when the routing has let go of it anyway.
"""

from dropless import model
from dropless.model import ALLOWANCE
from dropless.model.gates import time_to_pass
from dropless.model.spec import section
from dropless.run import Pod, Run, Span

from . import delays, machine, probe_failures

AT_ONCE = ALLOWANCE / 2


def cold_start(run: Run) -> str:
    """A new pod that could not serve yet got no request, and no probe was seen to be the reason."""
    new = [(pod, cold) for pod in run.pods if pod.created >= run.start and (cold := _cold(pod))]
    if any(_held_back(run, pod, cold) for pod, cold in new):
        return ""
    for pod, cold in new:
        if _was_exposed(run, pod, cold):
            return f"no probe kept requests off {pod.short_name} while it started, and only a delay did"
    return ""


def sudden_stop(run: Run) -> str:
    """Every pod that was deleted under traffic closed its port as soon as it was told to."""
    routed = [
        pod
        for pod in run.deleted_pods
        # The two watches can bring their news in either order.
        if pod.logged("signal") and any(it.end > (pod.deleted or 0) - AT_ONCE for it in _listed(run, pod))
    ]
    if routed and all(_closed_at_once(run, pod) for pod in routed):
        return (
            f"{routed[0].short_name} stopped at once when it was deleted, and only luck kept requests off it"
        )
    return ""


def late_probes(run: Run) -> str:
    """For a check that passes if a probe does nothing. A late probe can have missed the fault."""
    of_probes = (delays.probes, delays.commands, delays.statuses, delays.kills, delays.news, delays.orders)
    signs = [sign for sign in machine.SIGNS if sign.delays in of_probes]
    return machine.strain(run, signs=[it._replace(starved=max(it.starved, ALLOWANCE)) for it in signs])


def _cold(pod: Pod) -> Span | None:
    """From the app's start until it could serve."""
    started, up = pod.logged("start"), [line for line in pod.logs if line.fields.get("now") == "serving"]
    return Span(started[0].t, up[0].t) if started and up and up[0].t - started[0].t > ALLOWANCE else None


def _held_back(run: Run, pod: Pod, cold: Span) -> bool:
    """A refused connection says nothing on what a probe does when the app listens and is not warm."""
    warms = any(line.t <= cold.end for line in pod.logged("warm"))
    logged = any(line.fields.get("status") == "503" and line.t <= cold.end for line in pod.logged("probe"))
    return logged or any(
        failure.probe != "liveness" and failure.t <= cold.end + ALLOWANCE and failure.how in _refusals(warms)
        for failure in probe_failures.of(run, pod)
    )


def _refusals(warms: bool) -> tuple[str, ...]:
    return ("status", "other") if warms else ("status", "other", "refused")


def _was_exposed(run: Run, pod: Pod, cold: Span) -> bool:
    """Whether a prompt machine would have sent it requests meanwhile."""
    listed, spec = _listed(run, pod), run.pod_spec(pod)
    if not (listed and pod.ready_spans and spec):
        return False
    container = spec["containers"][0]
    if section(container, "lifecycle", "postStart") or spec.get("readinessGates"):
        return False
    ready, seconds = pod.ready_spans[0].start, cold.end - cold.start
    if listed[0].start - ready + ALLOWANCE >= seconds:  # the Service selected it only later
        return False
    return ready < cold.end or time_to_pass(container) + AT_ONCE < seconds


def _closed_at_once(run: Run, pod: Pod) -> bool:
    if (spec := run.pod_spec(pod)) and model.Shutdown.of(spec).stop_signal_at:
        return False
    told = min([pod.logged("signal")[0].t, *run.kills(pod)])  # the event comes before any hook
    return any(line.t - told < AT_ONCE for line in pod.logged("closed") + pod.logged("exit"))


def _listed(run: Run, pod: Pod) -> list[Span]:
    services = {traffic.service for traffic in run.traffic}
    return sorted(span for service in services for span in pod.endpoint_spans(service))
