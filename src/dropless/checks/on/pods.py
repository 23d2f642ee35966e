"""What became of the pods?"""

from dropless.run import Run

from .. import exits, machine
from ..phrases import spread
from ..registry import Outcome, check


@check(timing=False)
def replaced_every_pod(run: Run) -> Outcome:
    old = [pod for pod in run.pods if pod.created < run.start]
    left = [pod for pod in old if not pod.has_stopped]
    new = [pod for pod in run.live_pods if pod.created >= run.start and pod.now.ready]
    if not old or left or len(new) < len(old):
        return (
            False,
            f"{len(old) - len(left)} of {len(old)} old pods stopped, and {len(new)} new ones are Ready.",
        )
    return True, f"All {len(old)} pods were replaced." if len(old) > 1 else "The pod was replaced."


@check(timing=False)
def no_restarts(run: Run) -> Outcome:
    """However slowly a container came back, that is not why it ended."""
    ended = {pod.name: t for pod in run.pods if (t := exits.first_restart(run, pod)) is not None}
    if ended:
        restarted = [f"{pod.short_name} {pod.restarts or 1}×" for pod in run.pods if pod.name in ended]
        text = f"Containers were restarted: {', '.join(restarted)}."
        return machine.doubted(run, text, before=min(ended.values()))
    return (True, "No container was restarted.") if run.pods else (None, "There were no pods.")


@check()
def routed_before_listening(run: Run) -> Outcome:
    """Every new pod was a ready endpoint while it still booted."""
    new = [pod for pod in run.pods if pod.created >= run.start and pod.logged("listening")]
    early = [pod.logged("listening")[0].t - span.start for pod in new for span in pod.endpoint_spans()[:1]]
    if not new or len(early) < len(new) or min(early) <= 0:
        return False, f"{sum(gap > 0 for gap in early)} of {len(new)} new pods were in the Service too early."
    return True, f"Each new pod was in the Service {spread(early)} s before it listened."


@check()
def containers_ready(run: Run) -> Outcome:
    """At the end of the run, by the READY column of `kubectl get pods`."""
    states = [pod.now.containers for pod in run.live_pods]
    ready = sum(bool(containers) and all(it.ready for it in containers) for containers in states)
    return 0 < ready == len(states), f"At the end, {ready} of {len(states)} pods had every container ready."
