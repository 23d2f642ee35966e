"""Why a container was restarted, where, and after how long a wait."""

import math

from dropless.model import ALLOWANCE, BACK_OFF_RETRY, Window, crash_back_off
from dropless.run import Run

from ..registry import Outcome, check
from .endings import deletions
from .probes import exited_on_time, faults, restarted_at, unready_at

# For each of the demo app's faults: its exit code, the status's reason, and whether the kubelet killed it.
SIGNATURES = {"EXIT": (1, "Error", False), "LEAK_MB": (137, "OOMKilled", False), "HANG": (137, "Error", True)}
MISSED_OOM = (137, "Error", False)  # containerd can see the exit before the kernel's report (containerd#8893)


@check()
def restarted_in_place(run: Run) -> Outcome:
    """The run's only pod got a new container, and kept its identity."""
    states = [state for pod in run.pods for state in pod.states if state.ip]
    containers = dict.fromkeys(state.containers[0].id for state in states if state.containers[0].id)
    identities = {(state.uid, state.ip) for state in states}
    if len(identities) != 1 or len(containers) < 2:
        return False, f"There were {len(identities)} pods or addresses, and {len(containers)} containers."
    [(uid, ip)] = identities
    return (
        True,
        f"The pod kept its UID {uid[:8]}… and address {ip}. Its containers: {', then '.join(containers)}.",
    )


@check()
def ready_until_killed(run: Run, expected: bool = True) -> Outcome:
    """Whether the pod with the fault was still Ready when its container ended."""
    ended = [(pod, t, pod.exits[0]) for pod, t in faults(run) if pod.exits]
    if not ended:
        return False, "No container ended after a fault."
    pod, t, end = ended[0]
    early = end.earliest - unready_at(pod, t)
    if early <= 0:
        return expected, f"{pod.short_name} was Ready until its container ended."
    return (
        not expected,
        f"{pod.short_name} stopped being Ready at least {early:.1f} s before its container ended.",
    )


@check()
def killed_after_deletion(run: Run, seconds: float) -> Outcome:
    what = "From the deletion to the container's end"
    return exited_on_time(run, Window(seconds, seconds), deletions(run), what)


@check()
def restarts_told_apart(run: Run) -> Outcome:
    """A crash, a memory kill and a probe kill each left the evidence that is theirs."""
    found = {
        setting: (pod.exits[0].code, pod.exits[0].reason, bool(run.kills(pod)))
        for pod, _ in faults(run)
        for setting in pod.logged("set")[0].fields
        if setting in SIGNATURES and pod.exits
    }
    told = [
        f"{setting}: {reason}, exit {code}, {'a' if killed else 'no'} Killing event."
        for setting, (code, reason, killed) in sorted(found.items())
    ]
    if found.get("LEAK_MB") == MISSED_OOM:
        found["LEAK_MB"] = SIGNATURES["LEAK_MB"]
        told.append("The runtime missed the kernel's report of the memory kill, so the status says Error.")
    return found == SIGNATURES, " ".join(told) or "No container ended after a fault."


@check()
def backed_off(run: Run, waits: list[int]) -> Outcome:
    """From each exit to the next start. No back-off means sooner than the shortest one."""
    pod = run.pods[0]
    measured = [restarted_at(pod, end.t) - end.t for end in pod.exits[: len(waits)]]
    if len(measured) < len(waits) or math.inf in measured:
        seen = f"{len(pod.exits)} exits and {len(pod.logged('start'))} starts"
        return False, f"{pod.short_name} had {seen}, which is not {len(waits)} restarts."
    remark = ""
    if (number := _collected(run, len(waits) - 1)) and any(waits):
        waits = [*waits[:number], 0, *waits[number:-1]]
        remark = f" The kubelet cleaned up dead container {number} early, and so skipped a step."
    holds = all(
        Window(wait, wait + BACK_OFF_RETRY).widened(ALLOWANCE).holds(took)
        if wait
        else took < crash_back_off(2)
        for wait, took in zip(waits, measured, strict=True)
    )
    if any(waits) != ("CrashLoopBackOff" in pod.waiting_reasons):
        holds = False
    return holds, (
        f"It waited {', '.join(f'{took:.1f}' for took in measured)} s. The model says "
        f"{', '.join(map(str, waits))} s, and a back-off can end up to {BACK_OFF_RETRY} s late. The status "
        f"{'said' if 'CrashLoopBackOff' in pod.waiting_reasons else 'never said'} CrashLoopBackOff.{remark}"
    )


def _collected(run: Run, among: int) -> int:
    """The number of the first exit that the app logged and the API never showed, or 0.

    Each minute the kubelet keeps only the newest container that is not running. If that is a successor
    about to start, the dead one goes, and the next kill finds no exit to back off from.
    """
    pod = run.pods[0]
    reported = [end for end in run.exits if end.pod == pod.name]
    for number, end in enumerate(pod.exits[:among], 1):
        if not any(it.fits(end.t) for it in reported):
            return number
    return 0


@check()
def error_before_back_off(run: Run) -> Outcome:
    """The status shows the exit first, and names the wait only later."""
    shown = [(state.t, state.containers[0]) for state in run.pods[0].states if state.containers]
    for t, waiting in shown:
        if waiting.reason == "CrashLoopBackOff":
            errors = [at for at, status in shown if status.reason == "Error" and status.id == waiting.id]
            if errors:
                return (
                    True,
                    f"The status said Error for {t - errors[0]:.1f} s before it said CrashLoopBackOff.",
                )
    return False, "The status never went from Error to CrashLoopBackOff."
