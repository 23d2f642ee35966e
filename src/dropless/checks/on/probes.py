"""Did a probe notice a fault, and how soon? A pod's fault is the first change to its app's settings."""

import math
from collections.abc import Iterable

from dropless import model
from dropless.run import Pod, Run, Span

from .. import deadlines, delays, machine
from ..deadlines import Reaction
from ..registry import Outcome, check
from .claims import within

NO_FAULT: Outcome = None, "No pod was given a fault, so nothing was put to the test."


def faults(run: Run) -> list[tuple[Pod, float]]:
    """Each pod that was steered or followed its PLAN, and when, by the app's own log."""
    return [(pod, changes[0].t) for pod in run.pods if (changes := pod.logged("set", run.start))]


def probe_of(run: Run, kind: str) -> model.Probe:
    """The timers of the Deployment's readiness, liveness or startup probe."""
    return model.Probe.of(deadlines.fields(run, kind))


def shutdown_of(run: Run) -> model.Shutdown:
    return model.Shutdown.of(model.pod_spec(run.object("Deployment")))


def unready_at(pod: Pod, after: float) -> float:
    return next((span.end for span in pod.ready_spans if span.end >= after), math.inf)


def restarted_at(pod: Pod, after: float) -> float:
    return next((line.t for line in pod.logged("start", after)), math.inf)


@check()
def unready_on_time(run: Run, hang: bool = False) -> Outcome:
    """Within the model's window. With `hang`, the probes time out instead of failing at once."""
    times = [unready_at(pod, t) - t for pod, t in faults(run)]
    return within(run, probe_of(run, "readiness").detection(hang), times, "From the fault to not Ready")


@check()
def ready_again_on_time(run: Run) -> Outcome:
    """Counted from the last change to the app's settings, which ends the fault."""
    cures = [(pod, pod.logged("set")[-1].t) for pod, _ in faults(run)]
    times = [
        min((s.start for s in pod.ready_spans if s.start >= t), default=math.inf) - t for pod, t in cures
    ]
    return within(run, probe_of(run, "readiness").recovery, times, "From the cure to Ready")


@check()
def killed_on_time(run: Run, hang: bool = False, frozen: bool = False) -> Outcome:
    """By the liveness probe. With `hang` it times out. A `frozen` process also lasts until SIGKILL."""
    probe = probe_of(run, "liveness")
    shutdown = shutdown_of(run).killed_by(probe)
    dying = shutdown.sigkill_at if frozen else shutdown.stop_signal_at
    window = kill_begins(probe.detection(hang or frozen)).shifted(dying)
    return exited_on_time(run, window, faults(run), "From the fault to the container's end")


def kill_begins(verdict: model.Window) -> model.Window:
    """A pod's worker that has just synced waits for the kubelet's next look at the containers."""
    return model.Window(verdict.earliest, verdict.latest + model.KUBELET_RELIST)


def exited_on_time(run: Run, window: model.Window, since: list[tuple[Pod, float]], what: str) -> Outcome:
    """An exit by SIGKILL is known only to the second: any moment of that second may be the true one."""
    spans = []
    for pod, t in since:
        end = next((end for end in pod.exits if end.t >= t), None)
        if end is None:
            return False, f"The container of {pod.short_name} was still running {run.end - t:.0f} s later."
        spans.append(Span(end.earliest - t, end.t - t))
    if not any(span.start < span.end for span in spans):
        return within(run, window, [span.end for span in spans], what)
    allowed = window.widened(model.ALLOWANCE)
    return all(span.overlaps(*allowed) for span in spans), (
        f"{what}: between {min(spans).start:.1f} and {max(spans).end:.1f} s. "
        f"The model says {window}, give or take {model.ALLOWANCE:g} s."
    )


@check()
def unready_within(run: Run, seconds: float) -> Outcome:
    """By the readiness probe. A restart makes a pod unready too, and that does not count."""
    return _worst_of(_unready_within(run, pod, t, seconds) for pod, t in faults(run))


@check()
def restarted_within(run: Run, seconds: float) -> Outcome:
    """Until a new process starts. Its boot is not counted."""
    return _worst_of(_restarted_within(run, pod, t, seconds) for pod, t in faults(run))


@check()
def lost_only_within(run: Run, seconds: float) -> Outcome:
    """Nothing saves the requests sent before a fault is noticed. All others must succeed."""
    if not faults(run) or not run.requests:
        return NO_FAULT
    if fault := machine.generator_fault(run):
        return None, f"The requests prove nothing: {fault}. {machine.CURE}"
    pod, t = min(faults(run), key=lambda fault: fault[1])
    count = f"{len(run.failures) or 'None'} of {len(run.requests):,} requests failed"
    if early := [request for request in run.failures if request.t + request.latency < t - model.ALLOWANCE]:
        return False, f"{count}, {len(early)} of them before the fault."
    last = max([0, *(request.t - t for request in run.failures)])
    if deadlines.ended_by(pod, t, min(unready_at(pod, t), t + last)):
        took, worst = deadlines.by_probe(run, "liveness", pod, t, last)
        alone = deadlines.by_readiness_alone(run, pod, t, then=model.KUBE_PROXY_SYNC)
        reaction = Reaction(took, max(took, min(worst, alone)))
    else:
        reaction = deadlines.by_probe(run, "readiness", pod, t, last)
    what = (
        f"{count}, the last of them" if run.failures else f"{count}. The faulty pod could get requests until"
    )
    return _in_time(what, reaction, seconds)


@check()
def stayed_ready(run: Run) -> Outcome:
    dropped = [
        pod.short_name
        for pod in run.live_pods
        if unready_at(pod, run.start) < math.inf or delays.failed_readiness(run, pod)
    ]
    never = [pod.short_name for pod in run.live_pods if not pod.ready_spans]
    if dropped or never:
        return False, f"Not Ready for some of the time: {', '.join(dropped + never)}."
    return (True, "Every pod stayed Ready.") if run.live_pods else (None, "There were no pods.")


def _in_time(what: str, reaction: Reaction, seconds: float) -> Outcome:
    """A deadline has to hold wherever in the probe's period the fault comes."""
    took, worst = reaction
    was_lucky = took <= seconds and (worst > seconds or worst - took >= 0.1)
    at_worst = f", or {worst:.1f} s had it come just after a probe" if was_lucky else ""
    return worst <= seconds, f"{what} {took:.1f} s after the fault{at_worst}. The limit is {seconds:g} s."


def _never(run: Run, pod: Pod, fault: float, what: str, seconds: float) -> Outcome:
    text = f"{pod.short_name} had not been {what} {run.end - fault:.0f} s after its fault."
    return False, f"{text} The limit is {seconds:g} s."


def _worst_of(outcomes: Iterable[Outcome]) -> Outcome:
    return min(outcomes, key=lambda outcome: bool(outcome[0]), default=NO_FAULT)


def _unready_within(run: Run, pod: Pod, fault: float, seconds: float) -> Outcome:
    if (unready := unready_at(pod, fault)) == math.inf:
        return _never(run, pod, fault, "marked not Ready", seconds)
    if not deadlines.ended_by(pod, fault, unready):
        reaction = deadlines.by_probe(run, "readiness", pod, fault, unready - fault)
        return _in_time(f"{pod.short_name} was marked not Ready", reaction, seconds)
    alone = deadlines.by_readiness_alone(run, pod, fault, then=model.ALLOWANCE)
    needs = "did not notice the fault" if alone == math.inf else f"needs up to {alone:g} s"
    return alone <= seconds, (
        f"{pod.short_name} stopped being Ready because its container was restarted. "
        f"Its readiness probe {needs}. The limit is {seconds:g} s."
    )


def _restarted_within(run: Run, pod: Pod, fault: float, seconds: float) -> Outcome:
    if (restarted := restarted_at(pod, fault)) == math.inf:
        return _never(run, pod, fault, "restarted", seconds)
    reaction = deadlines.by_probe(run, "liveness", pod, fault, restarted - fault)
    return _in_time(f"{pod.short_name} was restarted", reaction, seconds)
