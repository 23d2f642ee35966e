"""A run without the containers that a learner added, so that checks see only the app."""

from collections.abc import Collection, Iterator

from msgspec import structs

from .observations import Event, Exit, PodState
from .pod import Pod, logged_exit
from .record import Run


def without(run: Run, names: Collection[str]) -> Run:
    if not names:
        return run
    states = (
        structs.replace(state, containers=tuple(it for it in state.containers if it.name not in names))
        for state in run.pod_states
    )
    run = structs.replace(
        run,
        pod_states=tuple(states),
        starts=tuple(start for start in run.starts if start.container not in names),
        exits=tuple(end for end in run.exits if end.container not in names),
        logs=tuple(line for line in run.logs if line.container not in names),
        events=tuple(event for event in run.events if not _kills(event, names)),
    )
    unreported = [(pod, end) for pod in run.deleted_pods for end in _unreported_exits(pod)]
    stopped = [_stopped(pod.now, end) for pod, end in unreported]
    return structs.replace(
        run,
        exits=(*run.exits, *(end for _, end in unreported)),
        pod_states=tuple(sorted([*run.pod_states, *stopped], key=lambda state: state.t)),
    )


def _kills(event: Event, names: Collection[str]) -> bool:
    return event.reason == "Killing" and not set(event.message.split()[1:3]).isdisjoint(names)


def _unreported_exits(pod: Pod) -> Iterator[Exit]:
    """The kubelet reports no exit of a deleted pod until its last container has ended. The log shows it."""
    lines = pod.logged("exit", pod.deleted or 0)
    if pod.is_running and {line.container for line in lines} == {it.name for it in pod.now.containers}:
        yield from map(logged_exit, lines)


def _stopped(state: PodState, end: Exit) -> PodState:
    containers = tuple(structs.replace(it, state="terminated", ready=False) for it in state.containers)
    return structs.replace(state, t=max(state.t, end.t), ready=False, containers=containers)
