"""From what a rehearsal lost to the changes to try. Nothing here touches the cluster."""

from dataclasses import replace

from dropless.cluster.own_images import Image

from ..losses import Losses
from ..plan import Plan
from ..scenario import AT_REST
from . import capacity, probes, shutdown
from .at_rest import at_rest
from .change import Change
from .keep_alive import keep_alive

__all__ = ["Change", "advise"]


def advise(plan: Plan, losses: Losses, image: Image) -> list[Change]:
    """Those that address a failure come first, and no failure is left without one."""
    if list(losses.runs) == [AT_REST]:
        return list(at_rest(plan, losses.runs[AT_REST])) if losses.verdict.status == "failed" else []
    wrong_signal = list(shutdown.wrong_signal(plan, losses, image))
    changes = [
        *probes.readiness(plan, losses),
        *shutdown.pre_stop(plan, losses),
        # An app that dies of its stop signal never gets to its shutdown code, however good that is.
        *(wrong_signal or keep_alive(plan, losses, image)),
        *capacity.replicas(plan, losses),
        *capacity.strategy(plan, losses),
        *capacity.budget(plan, losses),
        *shutdown.stop_signal(plan, losses),
        *probes.quicker(plan, losses),
    ]
    left = [name for name in losses.failing() if not any(name in it.cures for it in changes)]
    if left and losses.verdict.status == "failed":
        why = (
            "No setting of the manifest accounts for this. If requests timed out, the pods that were left "
            "may be too few or too cold for the load: try more replicas, or a lower `--rate`. If a pod "
            "never became Ready, see whether it can start while an old one still runs."
        )
        changes.append(Change("Read the timeline", why, "07-zero-failure-release", left))
    changes = [replace(it, cures=[name for name in losses.runs if name in it.cures]) for it in changes]
    return sorted(changes, key=lambda change: not change.cures)
