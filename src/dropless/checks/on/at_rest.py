"""Does the service work while nothing is done to it?"""

from dropless import model
from dropless.run import Run

from .. import exits, probe_failures, startup_errors
from ..registry import Outcome, check


@check()
def healthy_at_rest(run: Run) -> Outcome:
    """A crash before the run began is allowed: an app may well crash until its database is up."""
    for pod in run.live_pods:
        lapsed = any(run.start <= span.end <= run.end for span in pod.ready_spans)
        killed = any(t >= run.start for t in run.kills(pod)) or exits.probe_kills(run, pod)
        if lapsed or killed or any(end.t >= run.start for end in pod.exits):
            return False, startup_errors.of_pod(run, pod) or f"{pod.short_name} stopped being Ready."
    if run.failures:
        return False, startup_errors.failed_requests(run)
    if not run.requests:
        return None, "No request was sent, so this shows nothing."
    return (
        True,
        f"For {run.duration:.0f} s all pods stayed Ready, and none of {len(run.requests):,} requests failed.",
    )


@check()
def liveness_passes(run: Run) -> Outcome:
    """For a run in which the liveness handler stood in the readiness probe's place."""
    for pod in run.live_pods:
        if pod.ready_spans:
            continue
        failures, container = probe_failures.of(run, pod), startup_errors.probed(run, pod, "readiness")
        if not failures:
            return None, f"{pod.short_name} did not start, so its liveness probe was not tried."
        as_written = {**container, "livenessProbe": model.spec.section(container, "readinessProbe")}
        _, cause, fix = probe_failures.advice(failures[-1]._replace(probe="liveness"), as_written)
        return (
            False,
            f"{cause} The app is healthy, and this probe would kill every pod again and again. {fix}",
        )
    return (
        (True, "The liveness probe passes on a healthy app.") if run.live_pods else (None, "No pod started.")
    )
