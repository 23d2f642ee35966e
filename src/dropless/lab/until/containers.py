"""Conditions on pods and their containers."""

from dropless.run import BACKEND, Run

from .condition import Condition, about


def booted(pod: str = "") -> Condition:
    # A container is seen running a moment before its first log line arrives.
    starting = ("pending", "booting", "warming")
    return about(pod, "to finish starting", lambda one: one.logs and one.phases[-1].condition not in starting)


def running(pod: str = "") -> Condition:
    return about(pod, "to be running", lambda one: one.is_running)


def ready(pod: str = "") -> Condition:
    return about(pod, "to be Ready", lambda one: one.now.ready)


def unready(pod: str = "") -> Condition:
    return about(pod, "not to be Ready", lambda one: not one.now.ready)


def restarted(pod: str = "", times: int = 1) -> Condition:
    return about(pod, f"to reach restart {times}", lambda one: one.restarts >= times)


def recovered(pod: str = "") -> Condition:
    """After a fault that only a restart cures."""
    return about(
        pod,
        "to be restarted and serving",
        lambda one: one.restarts and one.now.ready and one.phases[-1].condition == "serving",
    )


def boot_decided(pod: str = "") -> Condition:
    """It got through its boot, or was killed in the attempt."""
    return (booted(pod) & ready(pod)) | restarted(pod)


def at_rest_for(seconds: float) -> Condition:
    """Every pod has been Ready for that long, or there is no need to wait: one has not stayed so."""

    def holds(run: Run) -> bool:
        pods = run.live_pods
        is_disturbed = any(not pod.now.ready and (pod.exits or not run.kills(pod)) for pod in pods)
        return is_disturbed or all(
            it.ready_spans and it.ready_spans[-1].start + seconds <= run.end for it in pods
        )

    return Condition(f"every pod to be Ready for {seconds:g} s", holds)


def logged(event: str, pod: str = "", times: int = 1, after: float = 0, **fields: object) -> Condition:
    return about(
        pod,
        f"to log {event} {times}×",
        lambda one: len(one.logged(event, after, **fields)) >= times,
        on_probes=event == "probe",
    )


def deleted(pod: str) -> Condition:
    return about(pod, "to be marked as deleted", lambda one: one.deleted is not None)


def stopped(pod: str) -> Condition:
    return about(pod, "to stop", lambda one: one.has_stopped)


def pods(count: int) -> Condition:
    return Condition(f"{count} pods to exist", lambda run: len(run.live_pods) == count)


def started_pods(count: int, deployment: str = "web") -> Condition:
    def holds(run: Run) -> bool:
        pods = [pod for pod in run.live_pods if pod.deployment == deployment]
        return sum(any(container.id for container in pod.now.containers) for pod in pods) >= count

    return Condition(f"{count} pods to have started", holds)


def ready_pods(count: int) -> Condition:
    return Condition(
        f"{count} pods to be Ready", lambda run: run.without(BACKEND).ready_counts()[-1][1] >= count
    )


def event(reason: str, after: float = 0) -> Condition:
    return Condition(
        f"a {reason} event", lambda run: any(e.reason == reason and e.t >= after for e in run.events)
    )
