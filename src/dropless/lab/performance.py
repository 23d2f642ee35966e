"""The course of one trial: set up, begin, script, settle."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from msgspec import structs

from dropless.model import KUBE_PROXY_SYNC
from dropless.run import Run, Traffic
from dropless.waits.floor import routing_changes

from . import nodes, patience, until
from .generator import Load
from .host import Host
from .stage import Stage

LEAD_IN = 0.5  # quiet traffic before the first action, to compare the rest with
LOG_RESOLUTION = 0.001
SCOUT_RATE = 15  # requests a second for each pod, so that six are found as soon as two


def set_up(stage: Stage) -> None:
    trial = stage.trial
    if not trial.ready or not trial.files:
        return
    with _placement(stage):
        if isinstance(stage, Host):
            stage.move_in()
            return
        stage.apply(*trial.files)
        services = {traffic.service: stage.service(traffic.service) for traffic in trial.clients}
        started = until.rolled_out() & until.booted() if trial.logs else until.rolled_out()
        up = replace(started & until.budgets_current(), expected="the pods to be Ready")
        stage.require(up, patience.to_start(stage.objects.values()), renew=True)
    # Ready is not yet reachable. Fresh connections show when kube-proxy knows every pod.
    rate = SCOUT_RATE * min(max(2, len(stage.pods)), 8)
    scouts = [
        Load(
            stage.generator,
            Traffic(rate=rate, path="/healthz", service=name),
            service,
            stage.journal,
            login=True,
        )
        for name, service in services.items()
    ]
    try:
        for name in services:
            stage.require(until.routed(name), patience.SLACK, renew=False)
    finally:
        for scout in scouts:
            scout.abort()
            scout.join()


@contextmanager
def _placement(stage: Stage) -> Iterator[None]:
    """Even a trial that cordons nothing must keep the others from doing so while its pods are placed."""
    only = stage.trial.start_on
    closed = set()
    if only is not None:
        closed = set(stage.workers) - {stage.worker(stage.workers[only] if isinstance(only, int) else only)}
    stage.cordons.hold(stage.journal, closed)
    try:
        for node in closed:
            nodes.cordon(stage.api, node)
        yield
    finally:
        stage.cordons.release(stage.journal)


def perform(stage: Stage) -> None:
    trial = stage.trial
    stage.account.script.shift(stage.journal.begin())
    if trial.files and not trial.ready:
        stage.apply(*trial.files)
    for traffic in trial.clients:
        stage.send(traffic)
    if trial.ready:
        # Even with no traffic, or a pod's log could date the first action before the run began.
        stage.observe(LEAD_IN if trial.clients else stage.generator.clock_error + LOG_RESOLUTION)
    trial.script(stage)
    if stage.loads:
        # Requests can still follow the rules from before the last change.
        last_change = max(routing_changes(stage.run), default=0)
        stage.observe(last_change + KUBE_PROXY_SYNC - stage.now)


def finish(stage: Stage, gave_up: str) -> Run:
    for load in stage.loads:
        load.stop()
    for load in stage.loads:
        load.join()
    if stage.journal.error:
        raise stage.journal.error
    step = round(abs(stage.generator.clock_steps() - stage.earlier_clock_steps), 1)
    run = structs.replace(stage.run, finished=True, gave_up=gave_up, clock_step=step)
    stage.account.close(run, stage.now)
    return run
