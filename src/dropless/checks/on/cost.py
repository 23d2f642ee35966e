"""How many probes are there, what do they cost, and when do they come?"""

from collections import defaultdict
from itertools import pairwise
from statistics import median

from dropless.model import ALLOWANCE, ProbeLoad, Window
from dropless.run import Pod, Run, metered

from ..registry import Outcome, check
from .claims import within
from .probes import probe_of, unready_at


def load_of(run: Run) -> ProbeLoad:
    """What the Deployment's settings predict."""
    return ProbeLoad.of(run.object("Deployment"))


def assigned(pod: Pod) -> float:
    """When it was given a node, whose kubelet then syncs it for the first time."""
    return next(state.t for state in pod.states if state.node)


@check()
def probed_at_the_models_rate(run: Run) -> Outcome:
    """The kubelet counted, for every replica, as many probes as its periods fit into the time."""
    load, pods = load_of(run), metered.growth(run, metered.PROBES)
    if not pods or len(pods) != load.replicas:
        return False, f"The kubelets counted probes for {len(pods)} of {load.replicas} replicas."
    odd = [
        pod
        for pod in pods.values()
        if pod.amount not in load.counts(Window(pod.seconds, pod.seconds).widened(ALLOWANCE))
    ]
    rate = metered.probe_rate(run)
    text = (
        f"{load.replicas} replicas got {rate:.1f} probes a second, which is {rate / load.replicas:.2f} each. "
        f"The model says {load.rate:g} and {load.per_pod:.2f}."
    )
    if odd:
        return False, f"{text} One of them got {odd[0].amount:g} in {odd[0].seconds:.1f} s."
    return True, text


@check(timing=False)
def started_a_process_per_probe(run: Run) -> Outcome:
    """The probe's command logs its process id."""
    pids = [(line.pod, line.text) for line in run.logs if line.text.startswith("exec probe, PID ")]
    probes, execs = _probes_and_execs(run)
    return len(set(pids)) == len(pids) > len(run.live_pods) and _a_command_each(run), (
        f"{len(pids)} probes logged {len(set(pids))} different processes. While it was metered, "
        f"the kubelet counted {probes} probes and asked the runtime for {execs} commands."
    )


@check(timing=False)
def needed_no_process(run: Run) -> Outcome:
    """Had the probes needed one each, the node would have run at least as many commands."""
    probes, execs = _probes_and_execs(run)
    text = f"The kubelet counted {probes} probes, and asked the runtime for {execs or 'no'} commands."
    if not metered.growth(run, metered.RUNTIME_CALLS):
        return None, "The kubelet's calls to the runtime were not metered."
    return not _a_command_each(run), text


@check()
def cost_its_node_more(run: Run, than: Run, times: float) -> Outcome:
    """By the difference between two nodes. Their ratio depends on what an idle node uses on this machine."""
    ours, theirs = metered.node_cpu(run), metered.node_cpu(than)
    extra, plain = metered.extra_cpu_per_probe(run, than), metered.cpu_per_probe(than)
    return extra > times * plain, (
        f"Its node used {ours * 1000:.0f} millicores, and the node that ran {than.name} {theirs * 1000:.0f}. "
        f"That is {extra * 1000:.0f} ms more for each probe. One {than.name} probe costs its pod "
        f"{plain * 1000:.1f} ms."
    )


@check()
def ticked_from_the_first_sync(run: Run, kind: str) -> Outcome:
    """Every probe came a whole number of periods after its pod was given a node, whatever the delay."""
    period = probe_of(run, kind).period
    if not all(pod.logged("probe") for pod in run.pods):
        return False, "Not every pod was probed."
    since = [line.t - assigned(pod) for pod in run.pods for line in pod.logged("probe")]
    offsets = [seconds - round(seconds / period) * period for seconds in since]
    return within(run, Window(0, 0), offsets, f"Off a multiple of {period} s since the pod got its node")


@check()
def at_most_probes_a_minute(run: Run, limit: int) -> Outcome:
    """To the busiest pod. A count would depend on the phases, so this goes by the gaps in the app's log."""
    if not run.live_pods:
        return None, "There were no pods."
    rates = max((_a_minute(run, pod) for pod in run.live_pods), key=lambda by_path: sum(by_path.values()))
    if not rates:
        return False, "No pod logged a probe."
    total = round(sum(rates.values()), 1)
    parts = " and ".join(f"{round(rate, 1):g} for {path}" for path, rate in sorted(rates.items()))
    text = f"A pod got {total:g} probes a minute: {parts}. The limit is {limit}."
    flapped = any(unready_at(pod, run.start) <= run.end for pod in run.live_pods)
    return total <= limit, text + (" A pod that is not Ready gets extra probes." if flapped else "")


def _a_minute(run: Run, pod: Pod) -> dict[str, float]:
    times = defaultdict(list)
    for line in pod.logged("probe", run.start):
        times[line.fields.get("path", "TCP")].append(line.t)
    gaps = {path: [later - earlier for earlier, later in pairwise(seen)] for path, seen in times.items()}
    # A period is a whole number of seconds.
    return {path: 60 / max(round(median(some or [run.duration])), 1) for path, some in gaps.items()}


def _a_command_each(run: Run) -> bool:
    """Commands are counted for the whole node. Each pod can be a probe ahead at either reading."""
    probes, execs = _probes_and_execs(run)
    return execs >= probes - 2 * len(run.live_pods)


def _probes_and_execs(run: Run) -> tuple[int, int]:
    counters = metered.growth(run, metered.PROBES), metered.growth(run, metered.RUNTIME_CALLS, "exec_sync")
    probes, execs = (round(sum(one.amount for one in counter.values())) for counter in counters)
    return probes, execs
