"""What the loss of a shared backend did to the pods, and what the pods did to the backend."""

from statistics import mean

from dropless import model
from dropless.run import BACKEND, Run

from .. import backend, exits, machine
from ..causes import causes
from ..registry import Outcome, check
from .claims import within
from .probes import exited_on_time, kill_begins, probe_of, unready_at

NO_OUTAGE: Outcome = None, "The backend never failed, so nothing was put to the test."


@check()
def outage_killed_every_pod(run: Run) -> Outcome:
    if not (outages := backend.outages(run)):
        return NO_OUTAGE
    since = [(pod, outages[0].start) for pod in run.without(BACKEND).pods]
    what = f"From the outage to the end of all {len(since)} containers"
    return exited_on_time(run, kill_begins(probe_of(run, "liveness").detection()), since, what)


@check()
def outage_made_every_pod_unready(run: Run) -> Outcome:
    if not (outages := backend.outages(run)):
        return NO_OUTAGE
    times = [unready_at(pod, outages[0].start) - outages[0].start for pod in run.without(BACKEND).pods]
    return within(run, probe_of(run, "readiness").detection(), times, "From the outage to not Ready")


@check()
def outage_emptied_the_budget(run: Run, allowed_before: int) -> Outcome:
    """It allowed so many disruptions, and then counted no healthy pod at all."""
    if not (outages := backend.outages(run)):
        return NO_OUTAGE
    before = [state for state in run.budgets if state.t < outages[0].start]
    if not before:
        return False, "There was no budget."
    since = [state for state in run.budgets if before[-1].t <= state.t <= run.end]
    worst = min(since, key=lambda state: state.healthy)
    return (before[-1].allowed, worst.healthy, worst.allowed) == (allowed_before, 0, 0), (
        f"Before the outage, the budget allowed {before[-1].allowed} of {before[-1].healthy} pods to go. "
        f"At {worst.t:.1f} s it counted {worst.healthy} healthy, and allowed {worst.allowed}."
    )


@check()
def backend_load_rose(run: Run, times: float) -> Outcome:
    """Its peak after the outage, against its load before."""
    if not (outages := backend.outages(run)):
        return NO_OUTAGE
    before = [some.rate for some in backend.load(run) if some.end <= outages[0].start]
    after = [some.rate for some in backend.load(run) if some.end > outages[0].end]
    if not before or not after:
        return None, "The backend's log does not give its load on both sides of the outage."
    return max(after) >= times * mean(before), (
        f"The backend got {mean(before):.0f} calls a second before the outage, "
        f"and up to {max(after):.0f} after it."
    )


def calls_per_request(run: Run, client: str = "/") -> float:
    """How many calls reached the backend in its first outage, for each of that client's requests."""
    loads = backend.load(run.between(*backend.outages(run)[0]))
    sent = run.between(loads[0].start, loads[-1].end).of_client(client).requests
    return sum(some.calls.get(caller, 0) for some in loads for caller in ("request", "retry")) / len(sent)


@check()
def mostly_timed_out(run: Run) -> Outcome:
    """Of the requests that found the Service without a ready endpoint."""
    outcomes = [r.outcome for cause in causes(run) if "no endpoints" in cause.reasons for r in cause.requests]
    refused, timed_out = outcomes.count("refused"), outcomes.count("timeout")
    return timed_out > refused, f"With no ready endpoint, {refused} were refused and {timed_out} timed out."


def blips(run: Run) -> list[tuple[float, float]]:
    """The length of each outage, and the share of the pods that it made unready."""
    pods, outages = run.without(BACKEND).pods, backend.outages(run)
    # News of one blip's verdict can arrive just after the next has begun.
    edges = [outage.start + model.ALLOWANCE for outage in outages] + [run.end]
    return [
        (round(end - start, 2), mean(unready_at(pod, edges[n]) < edges[n + 1] for pod in pods))
        for n, (start, end) in enumerate(outages)
    ]


@check()
def blips_as_predicted(run: Run) -> Outcome:
    """None is hit by a short blip and all by a long one. In between, the timers' phases decide."""
    window = probe_of(run, "readiness").detection()
    sure = window.widened(model.ALLOWANCE)
    short = [share for seconds, share in blips(run) if seconds < sure.earliest]
    long = [share for seconds, share in blips(run) if seconds > sure.latest]
    if not short or not long:
        return None, f"It takes a blip under {sure.earliest:g} s and one over {sure.latest:g} s to tell."
    return (max(short), min(long)) == (0, 1), (
        f"The shortest blip made {max(short):.0%} of the pods unready, and the longest {min(long):.0%}. "
        f"The model puts the change at {window}."
    )


@check()
def killed_while_busy(run: Run) -> Outcome:
    """A pod that had no fault of its own was stopped after its liveness probes gave up in its queue."""
    needed = probe_of(run, "liveness").failure_threshold
    for pod in run.live_pods:
        if not pod.logged("set") and (signals := pod.logged("signal")):
            gave_up = [line for line in pod.logged("probe", status="queued") if line.t <= signals[0].t]
            if gave_up and len(gave_up) >= needed - 1:  # the signal can beat the last one to the log
                return True, (
                    f"Nothing was wrong with {pod.short_name}. Its probes timed out in its queue from "
                    f"{gave_up[0].t:.1f} s, and it was killed at {signals[0].t:.1f} s."
                )
    return False, "No healthy pod was killed for probes that waited in its queue."


@check(timing=False)
def healthy_pods_spared(run: Run) -> Outcome:
    """Only a pod that was given a fault was restarted."""
    healthy = [pod for pod in run.live_pods if not pod.logged("set")]
    ends = {pod.short_name: exits.first_restart(run, pod) for pod in healthy}
    if killed := {name: t for name, t in ends.items() if t is not None}:
        text = f"Restarted with no fault of their own: {', '.join(killed)}."
        return machine.doubted(run, text, before=min(killed.values()))
    return (True, "No healthy pod was restarted.") if healthy else (None, "There was no healthy pod.")
