"""Does a service ride out the loss of its backend, and still notice a release that cannot reach it?"""

from itertools import dropwhile

from dropless import model
from dropless.run import BACKEND, Run

from .. import backend, machine, probe_failures
from ..registry import Outcome, check
from .dependencies import NO_OUTAGE
from .requests import no_failed_requests


@check()
def probes_ignored_outage(run: Run) -> Outcome:
    """A high threshold or a long period only waits for a longer outage, so no attempt may depend on it."""
    if not (outages := backend.outages(run)):
        return NO_OUTAGE
    failed = [
        line
        for pod in run.without(BACKEND).pods
        for line in pod.logged("probe", outages[0].start)
        if line.t <= run.end and not line.fields.get("status", "200").startswith("2")
    ]
    if failed:
        paths = ", ".join(sorted({line.fields["path"] for line in failed}))
        queued = all(line.fields["status"] == "queued" for line in failed)
        why = "They found no worker free." if queued else ""
        return False, f"Probes of {paths} failed in the outage, {len(failed)} in all. {why}".strip()
    pods, container = run.without(BACKEND).pods, model.container(run.object("Deployment"))
    for failure in (it for pod in pods for it in probe_failures.of(run, pod) if it.t >= outages[0].start):
        return False, f"The {failure.probe} probe failed in the outage."
    # The app logs a probe of / before it calls the backend, so only the clients of / can tell.
    deep = {"/health"} | ({"/"} if run.of_client("/").failures else set())
    for name in ("readinessProbe", "livenessProbe"):
        if "httpGet" in (probe := container.get(name, {})) and probe["httpGet"]["path"] in deep:
            return False, f"The {name} outlasted this outage, but it would fail in a longer one."
    if _commands_need_backend(run, deep):
        return False, "A probe's command depends on the backend. It would fail in a longer outage."
    return True, "No probe failed in the outage."


def _commands_need_backend(run: Run, deep: set[str]) -> bool:
    """By what the app and the backend were asked, since the text of a command proves nothing."""
    container = model.container(run.object("Deployment"))
    if not any("exec" in container.get(name, {}) for name in ("readinessProbe", "livenessProbe")):
        return False
    for pod in run.without(BACKEND).pods:
        asked = pod.logged("local")
        if "exec" in container.get("startupProbe", {}):  # which may ask anything, until it has passed
            asked = list(dropwhile(lambda line: line.fields["status"] != "200", asked))[1:]
        if any(line.fields["path"] in deep for line in asked):
            return True
    return any("client" in load.calls for load in backend.load(run))


@check()
def full_answers_within(run: Run, seconds: float, client: str = "/") -> Outcome:
    """After the outage the fallback has to end: most of the later answers are the real thing."""
    if not (outages := backend.outages(run)):
        return NO_OUTAGE
    later = run.between(outages[-1].end + seconds).of_client(client).requests
    if not later:
        return None, f"The run ended less than {seconds:g} s after the outage."
    full = sum(request.status == 200 for request in later)
    text = f"From {seconds:g} s after the outage, {full} of {len(later)} requests for {client} got a 200."
    return 2 * full > len(later), text


@check()
def held_back(run: Run, version: str, expected: bool = True) -> Outcome:
    """Pods of that version ran, and none of them was ever Ready."""
    pods = [pod for pod in run.pods if pod.version == version and pod.logged("listening")]
    if not pods:
        return False, f"No pod of {version} got as far as listening."
    if ready := [pod.short_name for pod in pods if pod.ready_spans]:
        return not expected, f"The broken {version} turned Ready, in {' and '.join(ready)}."
    return expected, f"The broken {version} ran, and never turned Ready."


@check(timing=False)
def served_through_outage(run: Run, client: str) -> Outcome:
    """That client lost nothing, and would not have in a longer outage. It does not say what is to blame."""
    if not backend.outages(run):
        return NO_OUTAGE
    holds, text = no_failed_requests(run.of_client(client))
    if holds and not probes_ignored_outage(run)[0]:
        return machine.doubted(run, f"No request for {client} failed, but some would in a longer outage.")
    return holds, f"For {client}: {text}"
