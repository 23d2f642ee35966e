"""The one waiter. The conditions are in `until`."""

import time
from collections.abc import Callable

from dropless.run import Pod, Run

from .journal import Journal
from .patience import milestones
from .until import Condition

BATCH_SECONDS = 0.03  # news comes in bursts, and one look serves a whole burst
SLOWEST = 3  # times its limit, after which a wait ends on any machine
REST = 10  # times as long as a look took, so that a large run does not take the processor from its pods


def wait(
    journal: Journal,
    look: Callable[[], Run],
    until: Condition,
    seconds: float,
    renew: bool,
    lost: Callable[[float], float] = lambda _: 0,
) -> bool:
    """Whether the condition came to hold. With `renew`, the time starts again whenever a pod gets further.

    `lost` says how many of the last so many seconds the machine had no CPU to spare. They do not count.
    """
    since, limit, reached = time.monotonic(), seconds, -1
    while True:
        journal.news.clear()
        if journal.error:
            raise journal.error
        began = time.thread_time()
        run = look()
        if until.holds(run):
            return True
        if renew and (passed := milestones(run)) != reached:
            since, limit, reached = time.monotonic(), seconds, passed
        if (waited := time.monotonic() - since) >= limit:
            limit = min(seconds + lost(waited), SLOWEST * seconds)
        if (left := limit - waited) <= 0:
            return False
        rested = time.monotonic() + min(REST * (time.thread_time() - began), left)
        if journal.news.wait(left):
            time.sleep(max(BATCH_SECONDS, rested - time.monotonic()))


def last_seen(run: Run) -> str:
    pods = [_describe(pod) for pod in run.pods if pod.gone is None]
    more = f"; and {len(pods) - 6} more" if len(pods) > 6 else ""
    endpoints = {(e.service, e.pod): e.ready for e in run.endpoints}
    return f"{'; '.join(pods[:6]) or 'no pods'}{more}; {sum(endpoints.values())} ready endpoints"


def _describe(pod: Pod) -> str:
    containers = pod.now.containers
    reason = next((container.reason for container in containers if container.reason), "")
    status = "Terminating" if pod.now.deleting else reason or ("Running" if containers else "Pending")
    restarts = f", {pod.restarts} restarts" if pod.restarts else ""
    return f"{pod.short_name} {sum(c.ready for c in containers)}/{len(containers) or 1} {status}{restarts}"
