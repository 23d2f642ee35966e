"""Why a probe failed, from the kubelet's events. They read alike for HTTP, TCP, exec and gRPC probes."""

import re
from typing import Literal, NamedTuple

from dropless import model
from dropless.model.spec import Spec, section
from dropless.run import Event, Pod, Run

type How = Literal["status", "timeout", "refused", "port", "tls", "program", "other"]

_EVENT = re.compile(r"(Readiness|Liveness|Startup) probe (?:failed|errored)")
# The kubelet's own words. The rest of a message can be anything that a command printed.
_WORDS: dict[How, re.Pattern[str]] = {
    "status": re.compile(r"HTTP probe failed with statuscode: \d+"),
    "timeout": re.compile(
        r"command timed out|context deadline exceeded|i/o timeout|timeout: health rpc did not complete"
    ),
    "refused": re.compile(r"connect: connection refused|timeout: failed to connect service"),
    "port": re.compile(r'strconv\.Atoi|port "[\w-]+" not found'),
    "tls": re.compile(r"server gave HTTP response to HTTPS client"),
    "program": re.compile(r"not found in \$PATH|: no such file or directory"),
}


class ProbeFailure(NamedTuple):
    t: float  # when the attempt ended, or later on a busy machine
    probe: str  # readiness, liveness or startup
    how: How
    status: int


class Advice(NamedTuple):
    field: str  # of the container
    cause: str
    fix: str


def of(run: Run, pod: Pod, probe: str = "") -> list[ProbeFailure]:
    """Events get dropped, so there can have been more."""
    found = (_read(event) for event in run.events if event.object == pod.name and event.reason == "Unhealthy")
    return [it for it in found if it and probe in ("", it.probe)]


def without_output(message: str) -> str:
    """Only the kubelet's own words, which `of` reads in the same way. A command could print a Secret."""
    found = [_EVENT.match(message), next(filter(None, (it.search(message) for it in _WORDS.values())), None)]
    return ": ".join(it[0] for it in found if it)


def advice(failure: ProbeFailure, container: Spec) -> Advice:
    name = f"{failure.probe}Probe"
    probe = section(container, name)
    handler = next((it for it in ("httpGet", "tcpSocket", "grpc", "exec") if it in probe), "")
    asks = section(probe, handler)
    who = f"The {failure.probe} {'command' if handler == 'exec' else 'probe'}"
    match failure.how:
        case "status":
            cause = f"{who} asks for `{asks.get('path', 'its path')}` and gets {failure.status}."
            return Advice(f"{name}.httpGet.path", cause, _for_status(failure.status))
        case "timeout":
            cause = f"{who} takes longer than its timeout of {model.Probe.of(probe).timeout} s."
            return Advice(f"{name}.timeoutSeconds", cause, "Raise `timeoutSeconds`, or make it quicker.")
        case "refused":
            cause = f"{who} cannot connect to port {asks.get('port', 'of the container')}."
            fix = "Give the port that the app listens on. The app must listen on the pod's address too."
            return Advice(f"{name}.{handler}.port", cause, fix)
        case "port":
            names = ", ".join(f"`{it['name']}`" for it in container.get("ports", []) if it.get("name"))
            cause = f"{who} names the port `{asks.get('port')}`, and the container has no port of that name."
            return Advice(f"{name}.{handler}.port", cause, f"Use {f'{names} or ' * bool(names)}its number.")
        case "tls":
            cause = f"{who} uses HTTPS, and the app answers with plain HTTP."
            return Advice(f"{name}.httpGet.scheme", cause, "Remove `scheme`.")
        case "program":
            fix = "Give the program and each argument as an item of its own, or use `httpGet`."
            return Advice(f"{name}.exec.command", f"{who} is not a program that the image has.", fix)
    return Advice(f"{name}.{handler}", f"{who} fails.", "`kubectl describe pod` shows what it said.")


def _for_status(status: int) -> str:
    if status in (401, 403):
        return "Probe a path that needs no login, or send the header with `httpHeaders`."
    return "Give a path that the app serves." if status < 500 else "Find out why the app says so."


def _read(event: Event) -> ProbeFailure | None:
    if not (probe := _EVENT.match(event.message)):
        return None
    for how, words in _WORDS.items():
        if said := words.search(event.message):
            status = int(said[0].split()[-1]) if how == "status" else 0
            return ProbeFailure(event.t, probe[1].lower(), how, status)
    return ProbeFailure(event.t, probe[1].lower(), "other", 0)
