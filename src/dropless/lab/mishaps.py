"""Why a guest does not come up, as soon as that is certain."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

from dropless.checks import exits, probe_failures
from dropless.errors import BadInput, ClusterError, DroplessError
from dropless.run import SEEN, Pod, Request, Run

from .api import Api, Refusal, collection
from .pulls import REASONS

CANNOT_START = {*REASONS, "CreateContainerConfigError", "CreateContainerError"}
# The kubelet gives a ConfigMap or a Secret one second to arrive, and its runtime a while, then retries.
NODE_WAS_SLOW = re.compile("failed to sync .* cache|context deadline exceeded|reserve container name")
WRONG_PATH_SECONDS = 3  # some servers answer 404 for a moment while they load the app
PERMANENT_STATUSES = (400, 401, 403, 404, 405)
LAST_LINES = 10
ALONE = "If it only needs more of the machine, add --one-at-a-time."


def find(run: Run) -> DroplessError | None:
    """What cannot be run at all, which is no verdict on the service."""
    for event in run.events:
        if event.reason == "FailedCreate" and "PodSecurity" in event.message:
            return BadInput(f"{event.object}: {event.message}", "A rehearsal runs only unprivileged pods.")
        if event.reason == "FailedScheduling" and "Insufficient" in event.message:
            return ClusterError(f"{event.object} does not fit on a node: {event.message}", ALONE)
    for pod in run.live_pods:
        for container in pod.now.containers:
            who = f"The container {container.name} of {pod.short_name}"
            if container.reason in CANNOT_START and not NODE_WAS_SLOW.search(container.message):
                return BadInput(f"{who} cannot start: {container.message}", "Fix that in the manifest.")
    return None


def will_not_come_up(run: Run, has_dependencies: bool) -> bool:
    """An app may well crash, or be killed, until its database is up."""
    most_exits = 4 if has_dependencies else 2
    for pod in run.live_pods:
        ends = Counter(end.container for end in pod.exits)
        was_killed = ends and exits.probe_kills(run, pod) and not has_dependencies
        if was_killed or max(ends.values(), default=0) >= most_exits:
            return True
        # No wait cures a 404 from an app that has been serving for a while.
        serving = min((line.t for line in pod.logged(SEEN, now="serving")), default=math.inf)
        late = [it for it in probe_failures.of(run, pod) if it.t > serving + WRONG_PATH_SECONDS]
        if not pod.now.ready and any(
            it.status in PERMANENT_STATUSES or it.how in ("port", "tls", "program") for it in late
        ):
            return True
    return False


def slow_node(run: Run) -> ClusterError | None:
    """For a wait that has run out: a container that its node, and not its manifest, still holds back."""
    for pod in run.live_pods:
        for container in pod.now.containers:
            if container.reason in CANNOT_START and NODE_WAS_SLOW.search(container.message):
                return ClusterError(
                    f"{pod.now.node} could not start {pod.short_name}: {container.message}", ALONE
                )
    return None


def wrong_path(pod: Pod, path: str, answers: Sequence[Request]) -> BadInput | None:
    """A redirect would count as a success, and would test nothing but the code that redirects."""
    wrong = [answer for answer in answers if 300 <= answer.status < 500]
    if not (pod.now.ready and wrong and wrong[-1].t - wrong[0].t >= WRONG_PATH_SECONDS):
        return None
    status = wrong[-1].status
    return BadInput(
        f"GET {path} answers {status}{', a redirect,' if status < 400 else ''} before anything is disrupted.",
        "With --path, name one that answers 200 to plain HTTP and needs no login.",
    )


def silence(pod: Pod, port: int, answers: Sequence[Request]) -> str:
    """How a pod that has never served answered last."""
    last = answers[-1]
    return f"On port {port} of {pod.short_name}, the last request ended with: {last.status or last.outcome}."


def last_lines(api: Api, namespace: str, pod: Pod) -> str:
    """Of the container that ended last."""
    for end in pod.exits[-1:]:
        path = f"{collection(namespace, 'pods')}/{pod.name}/log"
        is_running = any(it.name == end.container and it.state == "running" for it in pod.now.containers)
        with suppress(Refusal):  # the container can vanish first
            lines = api.call("GET", path, container=end.container, tailLines=LAST_LINES, previous=is_running)
            return lines.decode(errors="replace").strip()
    return ""
