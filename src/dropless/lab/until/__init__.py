"""Named conditions to wait for. Each is a question about the run so far."""

from .condition import Condition
from .containers import (
    boot_decided,
    booted,
    deleted,
    event,
    logged,
    pods,
    ready,
    ready_pods,
    recovered,
    restarted,
    running,
    started_pods,
    stopped,
    unready,
)
from .disruptions import (
    budgets_counted,
    budgets_current,
    disruptions_allowed,
    drain_blocked,
    emptied,
    node_lost,
    node_ready,
)
from .rollouts import progress, readiness_decided, release_decided, rolled_out, rollout_decided
from .traffic import answered, routed, sent, steady

__all__ = [
    "Condition",
    "answered",
    "boot_decided",
    "booted",
    "budgets_counted",
    "budgets_current",
    "deleted",
    "disruptions_allowed",
    "drain_blocked",
    "emptied",
    "event",
    "logged",
    "node_lost",
    "node_ready",
    "pods",
    "progress",
    "readiness_decided",
    "ready",
    "ready_pods",
    "recovered",
    "release_decided",
    "restarted",
    "rolled_out",
    "rollout_decided",
    "routed",
    "running",
    "sent",
    "started_pods",
    "steady",
    "stopped",
    "unready",
]
