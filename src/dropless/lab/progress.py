"""How far an experiment has got, in one line."""

from .experiment import Experiment


def progress(experiment: Experiment) -> str:
    if experiment.waiting_for:
        return f"Waiting for {experiment.waiting_for}."
    if not (batch := experiment.batch):
        return "Starting…"
    runs = [run for run in experiment.so_far() if run.name in batch.stages]
    if batch.measuring:
        seconds, sent = max(run.end for run in runs), sum(len(run.requests) for run in runs)
        state = f"Running for {seconds:.0f} s" + (f": {sent:,} requests so far." if sent else ".")
    else:
        pods = [pod for run in runs for pod in run.live_pods]
        state = f"Setting up: {sum(pod.now.ready for pod in pods)} of {len(pods)} pods are Ready."
    return f"{schedule(experiment)} {state}".strip()


def schedule(experiment: Experiment) -> str:
    """Empty if all trials run at once, and for the first time."""
    batch, total = experiment.batch, len(experiment.trials)
    if not batch:
        return ""
    name = batch.trials[0].name
    if name in experiment.repeats and name not in batch.runs:
        return f"Repeating “{name}” with the machine to itself, since its first run was inconclusive."
    if len(batch.trials) == total:
        return ""
    first, count = experiment.trials.index(batch.trials[0]) + 1, len(batch.trials)
    which = f"Trial {first}" if count == 1 else f"Trials {first}–{first + count - 1}"
    return f"{which} of {total}: the machine has no room for all at once."
