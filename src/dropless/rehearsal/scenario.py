"""A time at rest and four disruptions, with the limits that the model gives for this manifest."""

from dropless import model
from dropless.checks.on.requests import FEWEST_REQUESTS
from dropless.checks.routing import ROUTING_LIMIT
from dropless.course.scenario import Call, Test
from dropless.lab.patience import SLACK

from .plan import Plan
from .target import Target

AT_REST = "At rest"
RELEASE, DELETION, FREEZE, DRAIN = "Release", "Pod deleted", "Process frozen", "Node drained"

BOOT_SECONDS = 60  # unless a startup probe allows more
CLEAN_SECONDS = 2  # of traffic after a frozen pod should have left the Service


def at_rest(plan: Plan) -> Test:
    """For as long as the slowest probe needs to act on a pod that it finds at fault from the start."""
    probes = [
        probe
        for container in plan.target.workload.containers
        for kind, probe in container.timers.items()
        if kind != "startupProbe"  # which has passed by the time that the pod is Ready
    ]
    seconds = max((it.initial_delay + it.detection(hang=True).latest for it in probes), default=0)
    seconds += model.ALLOWANCE
    watch: list[Call] = [
        {"observe": CLEAN_SECONDS},
        {"observe": {"seconds": seconds, "until": {"at_rest_for": seconds}}},
    ]
    return Test(AT_REST, watch, ["healthy_at_rest"], plan.traffic)


def tests(plan: Plan) -> list[Test]:
    target = plan.target
    # A pooled client learns that a pod has gone when it next uses the connection.
    recovery: list[Call] = [{"wait": "rolled_out"}, {"wait": "booted"}, {"observe": model.KUBE_PROXY_SYNC}]
    recovery.append({"wait": {"until": {"sent": FEWEST_REQUESTS}}})
    noticed = noticed_within(target)
    freeze: list[Call] = [
        {"freeze": {"pod": 0}},
        {"observe": {"seconds": noticed + model.ALLOWANCE, "until": {"unready": {"pod": 0}}}},
        {"observe": ROUTING_LIMIT + CLEAN_SECONDS},
    ]
    in_turn = (target.rollout.replicas + 1) * (patience(target) + model.DRAIN_RETRY)
    drain: Call = {"drain": {"timeout": in_turn, "flags": "--delete-emptydir-data", "stop_if_blocked": True}}
    return [
        Test(RELEASE, [{"restart": target.workload.name}, *recovery], ["no_failed_requests"], plan.traffic),
        Test(DELETION, [{"delete_pod": {"pod": 0}}, *recovery], ["no_failed_requests"], plan.traffic),
        Test(FREEZE, freeze, [{"freeze_contained": noticed}], plan.traffic),
        Test(DRAIN, [drain, *recovery], ["drained", "no_failed_requests"], plan.traffic),
    ]


def noticed_within(target: Target) -> float:
    """How long a frozen container can go unnoticed. It is 0 if no probe would ever notice."""
    own = target.container.timers
    others = [
        it.timers["readinessProbe"] for it in target.workload.containers if "readinessProbe" in it.timers
    ]
    if probes := [own["readinessProbe"]] if "readinessProbe" in own else others:
        return max(probe.detection(hang=True).latest for probe in probes)
    liveness = own.get("livenessProbe")
    return liveness.initial_delay + liveness.detection(hang=True).latest if liveness else 0


def patience(target: Target) -> float:
    """The longest that one pod can take to become available, or to stop."""
    timers = [container.timers for container in target.workload.containers]
    boot = max([BOOT_SECONDS, *(it["startupProbe"].gives_up.latest for it in timers if "startupProbe" in it)])
    readiness = [it["readinessProbe"] for it in timers if "readinessProbe" in it]
    ready = max((probe.initial_delay + probe.recovery.latest for probe in readiness), default=0)
    return max(boot + ready + target.rollout.min_ready, target.shutdown.sigkill_at + SLACK)
