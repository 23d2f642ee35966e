"""A service that fails before anything is done to it."""

from collections.abc import Iterator

from dropless.checks import probe_failures, startup_errors
from dropless.run import Pod, Run

from ..plan import Plan
from ..scenario import AT_REST
from .change import Change, in_container

BOOT = {"periodSeconds": 2, "failureThreshold": 150}
LONGER = 3  # times the timeout that was too short


def at_rest(plan: Plan, run: Run) -> Iterator[Change]:
    change = next(filter(None, (_for_probe(plan, run, pod) for pod in run.live_pods)), None)
    why = (
        "The verdict gives the cause. No disruption was tried, since none would tell you more. If the app "
        "needs something in order to start, add its manifests, or name its address with `--allow`. If the "
        "load is too much for it, lower `--rate` or raise `--timeout`."
    )
    yield change or Change("Make it work at rest first", why, "04-probes-that-lie", [AT_REST])


def _for_probe(plan: Plan, run: Run, pod: Pod) -> Change | None:
    if not (failure := startup_errors.deciding_failure(run, pod)):
        return None
    container, name = startup_errors.probed(run, pod, failure.probe), f"{failure.probe}Probe"
    if container.get("name") != plan.target.container.name:
        return None
    if startup_errors.was_killed_in_boot(run, pod):
        why = (
            "A startup probe holds the other probes off until the app has booted. This one allows 5 minutes."
        )
        handler = {
            key: it for key, it in container[name].items() if key in ("httpGet", "tcpSocket", "grpc", "exec")
        }
        fields = BOOT if failure.probe == "startup" else handler | BOOT
        patches = [in_container(plan.target, startupProbe=fields)]
        return Change("Allow more time for the boot", why, "03-startup", [AT_REST], patches)
    if failure.how == "timeout":
        why = (
            f"{probe_failures.advice(failure, container).cause} An attempt that is too slow counts as failed."
        )
        fields = {"timeoutSeconds": LONGER * container[name]["timeoutSeconds"]}
        patches = [in_container(plan.target, **{name: fields})]
        return Change(f"Give the {failure.probe} probe more time", why, "02-liveness", [AT_REST], patches)
    return None
