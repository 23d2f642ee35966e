"""Why a demo app that was up kept a request waiting or turned it away, by the settings that it logged."""

import re
from typing import Literal

from dropless.run import Pod, Request

type Wait = Literal["backend", "queued", "shed", "slow"]


def refusal(pod: Pod, request: Request) -> Wait | None:
    """A proxy on localhost is part of the pod, and no backend."""
    settings = _settings(pod, request)
    backend = settings.get("BACKEND", "")
    if str(request.status) in settings.get("WORK", ""):
        return None
    if request.status == 502 and backend and not backend.startswith(("http://localhost", "http://127.")):
        return "backend"
    return "shed" if request.status == 503 and settings.get("QUEUE_LIMIT") else None


def delay(pod: Pod, request: Request, needs_failed_backend: bool) -> Wait | None:
    settings = _settings(pod, request)
    answers = settings.get("WORK", "")
    own = sum(float(settings.get(name, 0)) for name in ("LATENCY_SECONDS", "CPU_SECONDS"))
    own += max(map(float, re.findall(r"slow:([\d.]+)", answers)), default=0)
    if "stall" in answers or "hang" in answers or own >= request.latency:
        return "slow"
    if needs_failed_backend and settings.get("BACKEND"):
        return "backend"
    if int(settings.get("WORKERS", 0)):
        return "queued"
    return "slow" if own else None


def _settings(pod: Pod, request: Request) -> dict[str, str]:
    """As they were when the request ended."""
    settings: dict[str, str] = {}
    for line in pod.logs:
        if line.t <= request.t + request.latency and line.event in ("start", "set"):
            settings = line.fields if line.event == "start" else settings | line.fields
    return settings
