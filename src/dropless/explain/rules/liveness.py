"""When the kubelet kills a container, and what probing costs."""

import re
from collections.abc import Iterator

from dropless.model.cost import PERIODIC, ProbeLoad

from .. import commands
from ..containers import Container
from ..findings import Finding, quoted, rule
from ..workloads import Workload

KILLS_BOOT = rule(
    "killed-while-booting",
    "error",
    "probes",
    "03-startup",
    "The command sleeps for longer than the probes allow, or (a warning) readiness expects a longer boot",
)
ONE_STRIKE = rule(
    "liveness-one-strike", "warning", "probes", "05-timing", "One slow answer restarts the container"
)
DEPENDENCY = rule(
    "probe-dependency",
    "warning",
    "probes",
    "13-one-dependency",
    "A liveness or readiness command calls another host",
)
SWAPPED = rule(
    "probes-swapped",
    "warning",
    "probes",
    "02-liveness",
    "Liveness asks the path for readiness, and the reverse",
)
KILLED_READY = rule(
    "killed-while-ready", "note", "probes", "02-liveness", "Liveness acts sooner than readiness"
)
NO_RESTART = rule(
    "liveness-without-restart", "note", "probes", "02-liveness", "Liveness under `restartPolicy: Never`"
)
LONG_DELAY = rule(
    "long-initial-delay",
    "note",
    "probes",
    "03-startup",
    "A minute or more of delay in place of a startup probe",
)
LONG_TIMEOUT = rule(
    "timeout-over-period", "note", "probes", "05-timing", "A timeout that is longer than the period"
)
COST = rule(
    "exec-probe-cost", "note", "probes", "14-probe-cost", "Exec probes start 20 or more processes a second"
)

PATIENT_TIMEOUT = 5
LONG_DELAY_SECONDS = 60
COSTLY_RATE = 20

_CALLS = re.compile(
    r"(?:\b(?:curl|wget)\b[^|;&\n]{0,200}?\shttps?://"
    r"|\b(?:pg_isready|psql|redis-cli|mysql|mysqladmin)\b[^|;&\n]{0,200}?\s(?:-h|--host)[= ])"
    r"([a-z][a-z0-9.-]*)(?![^\s:/\"'])"
)


def check(workload: Workload) -> Iterator[Finding]:
    for container in workload.containers:
        yield from _boot(workload, container)
        yield from _any_probe(workload, container)
        if "livenessProbe" in container.probes:
            yield from _liveness(workload, container)
    probes = [(probe, it.timers[role]) for it in workload.containers for role, probe in it.probes.items()]
    periods = tuple(timers.period for probe, timers in probes if probe.command and probe.role in PERIODIC)
    if periods and workload.scale and (load := ProbeLoad(workload.scale[1], periods)).rate >= COSTLY_RATE:
        message = (
            f"At {load.replicas} replicas, exec probes start {load.rate:.0f} processes a second. "
            "Network probes start none."
        )
        yield COST.at(workload, "spec.replicas", message)


def _boot(workload: Workload, container: Container) -> Iterator[Finding]:
    role = container.boot_guard()
    if not role or not container.can_run(probe := container.probes[role]):
        return
    kill, cure = container.timers[role].gives_up, "Allow for the boot with a startupProbe's failureThreshold."
    sleeps = commands.first_sleep(container.command)
    is_alone = len(workload.containers) == 1 and not workload.pod.get("hostNetwork") and not probe.get("host")
    readiness = container.timers.get("readinessProbe")
    if probe.get("port") and is_alone and sleeps > kill.latest:
        message = (
            f"The command sleeps for {sleeps} s, and {role} has it killed {kill} after every start. {cure}"
        )
        yield KILLS_BOOT.at(workload, probe.path, message)
    elif role == "livenessProbe" and readiness and readiness.initial_delay > kill.latest:
        message = (
            f"Readiness expects a boot of {readiness.initial_delay} s, and livenessProbe kills an app that "
            f"has not answered {kill} after its start. {cure}"
        )
        yield KILLS_BOOT.at(workload, probe.path, message, "warning")
    elif role == "livenessProbe" and (delay := container.timers[role].initial_delay) >= LONG_DELAY_SECONDS:
        message = (
            f"No hang is noticed for {delay} s after each start. "
            "A startupProbe ends the wait once the app is up."
        )
        yield LONG_DELAY.at(workload, f"{probe.path}.initialDelaySeconds", message)


def _any_probe(workload: Workload, container: Container) -> Iterator[Finding]:
    for role, probe in container.probes.items():
        timers = container.timers[role]
        if timers.timeout > timers.period:
            message = (
                f"The timeout of {role} exceeds its period, so a hang takes {timers.detection(hang=True)} "
                "to notice."
            )
            yield LONG_TIMEOUT.at(workload, f"{probe.path}.timeoutSeconds", message)
        called = _CALLS.search(commands.text(probe.command)) if role in PERIODIC else None
        own = ("localhost", workload.name, *(it.name for it in workload.services)) if called else ()
        if called and called[1].partition(".")[0] not in own:
            fate = "restarted" if role == "livenessProbe" else "taken out of service"
            message = (
                f"{role} calls {quoted(called[1])}. When that is down, every replica is {fate} at once. "
                "Check the pod alone."
            )
            yield DEPENDENCY.at(workload, probe.path_of("command"), message)


def _liveness(workload: Workload, container: Container) -> Iterator[Finding]:
    probe, timers = container.probes["livenessProbe"], container.timers["livenessProbe"]
    if timers.failure_threshold == 1 and timers.timeout < PATIENT_TIMEOUT:
        message = (
            f"One answer slower than {timers.timeout} s restarts the container, as is likeliest under load. "
            "Allow 3 failures."
        )
        yield ONE_STRIKE.at(workload, f"{probe.path}.failureThreshold", message)
    if workload.pod.get("restartPolicy") == "Never" and not container.is_init:
        yield NO_RESTART.at(
            workload,
            probe.path,
            "Under `restartPolicy: Never`, failed liveness kills the container for good.",
        )
    if not (readiness := container.probes.get("readinessProbe")):
        return
    asked, other = str(probe.get("path")), str(readiness.get("path"))
    if asked != other and re.search("read(y|iness)", asked) and "live" in other:
        message = (
            f"livenessProbe asks {quoted(asked)} and readinessProbe {quoted(other)}, so a pod that is only "
            "unready is restarted. Exchange them."
        )
        yield SWAPPED.at(workload, probe.path_of("path"), message)
    unready = container.timers["readinessProbe"].detection(hang=True)
    if container in workload.serving and (killed := timers.detection(hang=True)).latest < unready.earliest:
        message = (
            f"A hung container is killed after {killed}, while still Ready: readiness takes {unready}. "
            "Make readiness the quicker."
        )
        yield KILLED_READY.at(workload, probe.path, message)
