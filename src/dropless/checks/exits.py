"""Why a container ended: which probe, OOM, a deletion, its exit code and the signal."""

import math
import re

from dropless.model import ALLOWANCE
from dropless.model.shutdown import SIGNALS
from dropless.run import Exit, Pod, Run

_KILL = re.compile(r"Container (\S+) failed (liveness|startup) probe")


def probe_kills(run: Run, pod: Pod) -> list[tuple[float, str, str]]:
    """When the kubelet began each, with the container and the probe."""
    told = ((event.t, _KILL.match(event.message)) for event in run.events if event.object == pod.name)
    return [(t, kill[1], kill[2]) for t, kill in told if kill]


def first_restart(run: Run, pod: Pod) -> float | None:
    """When a container first ended that is restarted. The status can lag behind the log and the events."""
    gone = min(run.end, math.inf if pod.deleted is None else pod.deleted)
    if pod.restarts:
        return min((end.earliest for end in pod.exits), default=run.end)
    if not pod.now.replica_set:  # a bare pod can have `restartPolicy: Never`
        return None
    signs = [*(t for t, _, _ in probe_kills(run, pod)), *(line.t for line in pod.logged("exit"))]
    return min((t for t in signs if t < gone - ALLOWANCE * (pod.deleted is not None)), default=None)


def killing_probe(run: Run, pod: Pod, end: Exit) -> str:
    """`liveness` or `startup`, if that probe had the container killed."""
    earlier = [it.t for it in pod.exits if it.container == end.container and it.t < end.t]
    since = max(earlier, default=-math.inf)
    kills = [(t, probe) for t, container, probe in probe_kills(run, pod) if container == end.container]
    return next((probe for t, probe in kills if since < t <= end.t + ALLOWANCE), "")


def why(run: Run, pod: Pod, end: Exit, stop_signal: str = "") -> str:
    """The rest of a sentence that begins with the container's name."""
    signal = SIGNALS.get(end.code - 128)
    code = f"exit code {end.code}" + (f" (SIG{signal})" if signal else "")
    if end.reason == "OOMKilled":
        return f"was killed for using more memory than its limit (OOMKilled), with {code}"
    if probe := killing_probe(run, pod, end):
        return f"was killed by its {probe} probe, with {code}"
    if pod.deleted is None or end.t < pod.deleted:
        if signal == "KILL":  # the runtime does not always report it as OOMKilled
            return (
                f"was killed with {code}, and not by a probe. The usual cause is its memory limit (OOMKilled)"
            )
        return f"ended by itself, with {code}"
    if signal == "KILL":
        return f"was still running at the end of its grace period, and was killed, with {code}"
    return f"got {stop_signal or 'its stop signal'} when its pod was deleted, and ended with {code}"
