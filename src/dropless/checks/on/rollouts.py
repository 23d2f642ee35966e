"""How did the release move?"""

from collections.abc import Iterator

from dropless.model import ALLOWANCE, Rollout, container
from dropless.model.gates import time_to_pass
from dropless.run import Pod, Run

from .. import machine
from ..registry import Outcome, check


@check(timing=False)
def opened_as_predicted(run: Run) -> Outcome:
    """The resizes that wait for no new pod are the model's. If no new pod gets Ready, they are all."""
    predicted = [step.change for step in Rollout.of(run.object("Deployment")).steps(at_once=0)]
    seen = [change for change, _ in _resizes(run)][: len(predicted)]
    return seen == predicted, f"The first moves were {_signed(seen)}. The model says {_signed(predicted)}."


@check(timing=False)
def at_most_pods(run: Run, limit: int) -> Outcome:
    """Counted as the controller counts them: what the ReplicaSets ask for, so none that is terminating."""
    totals = [total for _, total in _resizes(run)]
    if not totals:
        return None, "No ReplicaSet was resized, so nothing was put to the test."
    return max(totals) <= limit, f"The ReplicaSets asked for up to {max(totals)} pods. The limit is {limit}."


@check(timing=False)
def more_pods_than(run: Run, limit: int) -> Outcome:
    """With those that are terminating."""
    moments = [max(pod.created, run.start) for pod in run.pods]
    most = max((sum(_exists(pod, t) for pod in run.pods) for t in moments), default=0)
    return most > limit, f"With those terminating, up to {most} pods existed, against a limit of {limit}."


@check(timing=False)
def at_least_serving(run: Run, floor: int) -> Outcome:
    """Ready is not enough: the app must be able to answer, too."""
    changes = {state.t for state in run.pod_states} | {p.start for pod in run.pods for p in pod.phases}
    moments = [run.start, *(t for t in changes if run.start < t < run.end)]
    fewest, t = min((sum(_serves(pod, t) for pod in run.pods), t) for t in moments)
    if fewest >= floor:
        return True, f"The pods that were Ready and serving never fell below {fewest}."
    text = f"At {t:.1f} s, the pods that were Ready and serving fell to {fewest}. It takes {floor}."
    return machine.doubted_if_ready_lapsed(run, text)


@check(timing=False)
def kept_old_pods(run: Run) -> Outcome:
    """A release whose containers exit has cost none of the pods that were there before it."""
    old = [pod for pod in run.pods if pod.created < run.start]
    # The log can show an exit that the status does not show yet.
    new = [pod for pod in run.pods if pod.created >= run.start]
    exits = [end.t for pod in new for end in (*pod.exits, *pod.logged("exit"))]
    if deleted := [pod.deleted for pod in old if pod.deleted is not None]:
        text = f"The release removed {len(deleted)} of {len(old)} old pods, from {min(deleted):.1f} s."
        # A busy kubelet reports an exit late, and until it has, the pod counts as Ready.
        return machine.doubted(run, text) if any(t < min(deleted) for t in exits) else (False, text)
    if not old or not exits:
        return None, "No old pod was removed, but no new one had exited, so nothing was put to the test."
    if doubt := _was_late_to_be_ready(run):
        return None, f"No old pod was removed, but {doubt}. {machine.CURE}"
    return True, f"The new version kept exiting, and {len(old)} of {len(old)} old pods stayed."


@check()
def stalled_as_predicted(run: Run) -> Outcome:
    """At the end of the run, the old and the new ReplicaSet have the sizes that the model gives."""
    sizes = tuple({state.name: state.desired for state in run.replica_sets if state.t < run.end}.values())
    old, new = Rollout.of(run.object("Deployment")).stall
    seen = " and ".join(map(str, sizes))
    return sizes == (old, new), f"The ReplicaSets stood at {seen}. The model says {old} old and {new} new."


def _was_late_to_be_ready(run: Run) -> str:
    """A new pod that the timers would have made available before its exit was saved by a delay."""
    deployment = run.object("Deployment")
    needs = time_to_pass(container(deployment)) + Rollout.of(deployment).min_ready
    for pod in (it for it in run.pods if it.created >= run.start and it.exits and it.logged("listening")):
        if needs + ALLOWANCE < pod.exits[0].earliest - pod.logged("listening")[0].t and not any(
            span.end - span.start > Rollout.of(deployment).min_ready + ALLOWANCE for span in pod.ready_spans
        ):
            return f"only a delay kept {pod.short_name} from counting as available"
    return ""


def _resizes(run: Run) -> Iterator[tuple[int, int]]:
    """Each change in the size of a ReplicaSet, with the size of them all after it."""
    sizes: dict[str, int] = {}
    for state in run.replica_sets:
        change, sizes[state.name] = state.desired - sizes.get(state.name, 0), state.desired
        if change and run.start <= state.t < run.end:
            yield change, sum(sizes.values())


def _signed(changes: list[int]) -> str:
    return ", ".join(f"{change:+}" for change in changes).replace("-", "−") or "none"


def _exists(pod: Pod, t: float) -> bool:
    return pod.created <= t and (pod.gone is None or t < pod.gone)


def _serves(pod: Pod, t: float) -> bool:
    return (
        (pod.deleted is None or t < pod.deleted)
        and any(span.overlaps(t, t) for span in pod.ready_spans)
        and any(phase.condition == "serving" and phase.start <= t < phase.end for phase in pod.phases)
    )
