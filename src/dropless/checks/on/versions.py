"""Which version answered?"""

import math
from collections import Counter

from dropless.run import Run

from ..registry import Outcome, check
from ..routing import ROUTING_LIMIT
from .requests import FEWEST_REQUESTS

# A fair split strays further than this many standard deviations in fewer than one run in a million.
DEVIATIONS = 5


@check()
def share_follows_pods(run: Run, version: str) -> Outcome:
    """Once routing has settled, a version's share of new connections is its share of the ready endpoints."""
    changes = [endpoint for endpoint in run.endpoints if endpoint.t < run.end]
    ready = [run.pod(pod).version for pod, is_ready in {e.pod: e.ready for e in changes}.items() if is_ready]
    settled = max((endpoint.t for endpoint in changes), default=0) + ROUTING_LIMIT
    answers = [r.version for r in run.requests if r.t > settled and r.version and not r.reused]
    if len(answers) < FEWEST_REQUESTS or not ready:
        return None, f"{len(answers)} new connections to {len(ready)} ready pods are too few to tell."
    share, predicted = answers.count(version) / len(answers), ready.count(version) / len(ready)
    margin = DEVIATIONS * math.sqrt(predicted * (1 - predicted) / len(answers))
    low, high = predicted - margin, predicted + margin
    return low <= share <= high, (
        f"{version} had {ready.count(version)} of {len(ready)} ready pods, and got {share:.0%} of "
        f"{len(answers):,} new connections. Chance allows {low:.0%} to {high:.0%}."
    )


@check()
def answered_only_by(run: Run, version: str) -> Outcome:
    answers = Counter(request.version for request in run.requests if request.status)
    told = ", ".join(f"{name} gave {count:,}" for name, count in sorted(answers.items()))
    return set(answers) == {version}, f"Of {answers.total():,} answers, {told or f'{version} gave none'}."


@check(timing=False)
def cut_over(run: Run, old: str, new: str, by_switch: bool = False) -> Outcome:
    """New connections went to one version and then to the other, and never to both.

    With `by_switch`, the Service has to do that. A rollout of one Deployment does not count.
    """
    opened = [request for request in run.requests if request.status and not request.reused]
    before, after = ([r.t for r in opened if r.version == version] for version in (old, new))
    if not before or not after:
        return False, f"No new connection reached {new if before else old}."
    if (overlap := max(before) - min(after)) > 0:
        return False, f"{old} and {new} shared the new connections for {overlap:.1f} s."
    owners = [{pod.deployment for pod in run.pods if pod.version == version} for version in (old, new)]
    if by_switch and (both := owners[0] & owners[1]):
        return (
            False,
            f"The Deployment {min(both)} was rolled from {old} to {new}. The Service did not switch.",
        )
    return (
        True,
        f"New connections went to {old} until {max(before):.1f} s, and to {new} from {min(after):.1f} s.",
    )


@check(timing=False)
def ends_with(run: Run, pods: int, version: str) -> Outcome:
    """At least that many pods of one version are Ready, and no other version runs."""
    running = [pod for pod in run.pods if pod.is_running]
    if others := [f"{pod.short_name} ({pod.version})" for pod in running if pod.version != version]:
        return False, f"Still running at the end: {', '.join(others)}."
    ready = sum(pod.now.ready for pod in running)
    return ready >= pods, f"At the end only {version} runs, with {ready} Ready ({pods} needed)."
