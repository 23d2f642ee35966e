"""Pods that stopped while requests were still coming."""

import math
from collections.abc import Iterator

from dropless.checks.causes import Reason
from dropless.checks.routing import ROUTING_LIMIT
from dropless.cluster.own_images import Image
from dropless.model import ALLOWANCE

from ..losses import Losses
from ..plan import Plan
from .change import Change, in_pod, instead_of
from .keep_alive import CONNECTION_AGE, on_open_connections

SPARE_GRACE = 5  # after the sleep, for the server's own shutdown
KILLED = 137


def pre_stop(plan: Plan, losses: Losses) -> Iterator[Change]:
    target = plan.target
    pooled = on_open_connections(losses)
    leaving: tuple[Reason, ...] = ("exited", "closed", "cut off", "failing")
    if target.shutdown.stop_signal_at < ROUTING_LIMIT:
        leaving += ("no endpoints",)  # an outage hides the race, which would show once that is mended
    fresh = losses.where(
        lambda it: not it.request.reused and it.may_be(*leaving) and not it.may_be("warming")
    )
    # Whichever loss was seen, the sleep must outlast the routing, the oldest connection and its last request.
    enough = ROUTING_LIMIT + CONNECTION_AGE + losses.slowest_answer
    seconds = math.ceil(max(enough + ALLOWANCE / 2, target.shutdown.pre_stop))
    broken = any(event.reason == "FailedPreStopHook" for run in losses.announced for event in run.events)
    hasty = [
        container
        for container, shutdown in target.workload.shutdowns.items()
        if not container.is_init and (broken or shutdown.stop_signal_at < enough)
    ]
    if not (hasty and (fresh or pooled)):
        return
    containers = [
        {"name": it.name, "lifecycle": {"preStop": instead_of(handlers, sleep={"seconds": seconds})}}
        for it in hasty
        for handlers in [it.hooks["preStop"].handlers if "preStop" in it.hooks else []]
    ]
    grace = seconds + SPARE_GRACE
    longer = {"terminationGracePeriodSeconds": grace} if target.shutdown.grace_period < grace else {}
    slept = target.shutdown.stop_signal_at
    now = "Your preStop hook failed, so a deleted pod gets its stop signal at once"
    if not broken:
        now = f"A deleted pod gets its stop signal {f'after {slept:g} s' if slept else 'at once'}"
    why = (
        f"{now}, while new connections can come for up to {ROUTING_LIMIT:g} s and open ones for longer. "
        "With this hook it goes on serving meanwhile. The kubelet does the sleeping, so the image needs no "
        "shell. The release that adds the hook still loses requests, because the old pods lack it."
    )
    if target.shutdown.untimed_hook:
        why += " It replaces your hook. If that does other work, begin it with a sleep as long as this."
    patches = [in_pod(target, **longer, containers=containers)]
    yield Change("Sleep before stopping", why, "11-endpoint-race", fresh + pooled, patches)


def wrong_signal(plan: Plan, losses: Losses, image: Image) -> Iterator[Change]:
    ends = [
        (run, end.code)
        for run in losses.announced
        for pod in run.deleted_pods
        for end in pod.exits
        if end.container == plan.target.container.name and end.code not in (0, KILLED)
    ]
    if ends and image.stop_signal != "SIGTERM":
        why = (
            f"The image's STOPSIGNAL is {image.stop_signal}, so Kubernetes sends that and not SIGTERM. "
            f"The app exits with {ends[0][1]} on it, with no clean shutdown. Remove that line, or set "
            f"`STOPSIGNAL SIGTERM` if it comes from the base image. Or handle {image.stop_signal} in the app."
        )
        cures = losses.where(
            lambda loss: loss.may_be("exited", "closed", "cut off"), [run for run, _ in ends]
        )
        yield Change("Send the stop signal that the app handles", why, "10-signals", cures)


def stop_signal(plan: Plan, losses: Losses) -> Iterator[Change]:
    name = plan.target.container.name
    killed = [
        run
        for run in losses.announced
        if any(end.code == KILLED and end.container == name for pod in run.deleted_pods for end in pod.exits)
    ]
    if killed:
        why = (
            f"The container was still running {plan.target.shutdown.sigkill_at:g} s after its deletion, and "
            "was killed. Either the signal never reaches the server (start it with `exec`, not under a "
            "shell), or it has no handler, or its work needs a longer `terminationGracePeriodSeconds`."
        )
        cures = losses.where(lambda loss: loss.may_be("cut off"), killed)
        yield Change("Let the server hear its stop signal", why, "10-signals", cures)
