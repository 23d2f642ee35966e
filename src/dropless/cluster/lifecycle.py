"""`up` and `down`. Either can be interrupted at any point and run again."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path

lazy import filelock

from dropless.cluster import (
    choice,
    diagnosis,
    folders,
    freezing,
    health,
    images,
    kind,
    log_reader,
    nodes,
    packaged,
    resources,
    self_test,
    startup,
    state,
    tools,
)
from dropless.cluster.home import fingerprint, home, kubeconfig
from dropless.cluster.programs import ASK_DOCTOR, Report
from dropless.cluster.source import Source
from dropless.errors import ClusterError

RECOVERY_SECONDS = 60
START_SECONDS = 180


def up(report: Report) -> None:
    with exclusive(report):
        freezing.wait_for_experiment(report)
        with startup.announced(report) as announce:
            _up(announce)


def _up(report: Report) -> None:
    engine = choice.choose_engine(report).delegating()
    found = nodes.ours(engine)
    diagnosis.refuse_problems(engine, report)
    with ThreadPoolExecutor() as threads:
        clients = threads.submit(tools.install_clients, report)
        source = choice.choose_source(engine, report)
        clients.result()
    last = state.load()
    if last and _is_current(last, source, found) and _mend(source, found, report):
        if last.images != (wanted := images.version(source)):
            _load(source, images.archive(source, report), report)
            if problem := health.wait(RECOVERY_SECONDS, lambda _: None, log_reader.problem):
                raise ClusterError(f"The new images do not run: {problem}.", ASK_DOCTOR)
            state.save(state.State(last.cluster, wanted, last.started))
        return
    state.forget()
    if found:
        report("The cluster is unfinished, out of date or was stopped: replacing it")
    kind.delete(engine)
    _create(source, report)


def down(report: Report) -> None:
    with exclusive(report):
        engines = choice.running_engines()
        if not engines and state.load() and not packaged.can_start_engine():
            report("No engine answers. If the nodes come back when it starts, run `dropless down` again")
        state.forget()
        startup.forget_failure()
        try:
            for engine in engines:
                if (found := nodes.find(engine)) and all(node.ours for node in found):
                    report("Deleting the cluster")
                    tools.install_clients(report)
                    kind.delete(engine)
                elif found:
                    report(
                        f'Leaving the cluster "{nodes.CLUSTER}" alone: this installation did not create it'
                    )
        finally:
            packaged.stop_engine(report)
        kubeconfig().unlink(missing_ok=True)


def _create(source: Source, report: Report) -> None:
    # Our own work runs, in order, beside kind's steps. Joining is mostly waiting, so the images load then.
    with ThreadPoolExecutor(1) as building, ThreadPoolExecutor(1) as pool:
        archive = building.submit(images.archive, source, report)
        work = {
            kind.BOOTED: source.prepare_nodes,
            kind.JOINING: lambda: _load(source, archive.result(), report),
        }
        started = []
        with closing(kind.create(source)) as steps:
            for step in steps:
                report(step)
                if step == kind.JOINING:
                    resources.assign(source)
                if step in work:
                    started.append(pool.submit(work.pop(step)))
        for job in [*started, *map(pool.submit, work.values())]:
            job.result()
    if problem := health.wait(START_SECONDS, report):
        raise ClusterError(f"The new cluster is not ready after {START_SECONDS} s: {problem}.", ASK_DOCTOR)
    self_test.run(report)
    for warning in diagnosis.kernel_warnings(source.engine):
        report(warning)
    started_at = [node.started for node in nodes.ours(source.engine)]
    state.save(state.State(_design(source), images.version(source), started_at))


def _load(source: Source, archive: Path, report: Report) -> None:
    report("Loading the demo app's images")
    kind.load(source.engine, archive)
    log_reader.install(source.engine)


def _mend(source: Source, found: list[nodes.Node], report: Report) -> bool:
    """Says whether the cluster works now."""
    if not kubeconfig().exists() or any(node.status not in ("running", "paused") for node in found):
        return False
    for node in found:
        if node.status == "paused":
            report(f"Unpausing {node.name}")
            source.engine.run("unpause", node.name)
    if health.wait(RECOVERY_SECONDS, report):
        return False
    health.wait_for_clients(state.saved_at(), report)
    return True


def _is_current(last: state.State, source: Source, found: list[nodes.Node]) -> bool:
    return last.cluster == _design(source) and last.started == [node.started for node in found]


def _design(source: Source) -> str:
    return fingerprint(source.node_image, kind.config(source), log_reader.MANIFEST.read_text())


@contextmanager
def exclusive(report: Report) -> Iterator[None]:
    try:
        home().mkdir(parents=True, exist_ok=True)
        lock = filelock.FileLock(home() / "lock")
        try:
            lock.acquire(blocking=False)
        except filelock.Timeout:
            report("Waiting for another `dropless up` or `dropless down` to finish")
            lock.acquire()
        try:
            folders.sweep()
            yield
        finally:
            lock.release()
    except OSError as error:
        cure = (
            f"Check that {home()} is a folder with room that you can write to, or set DROPLESS_HOME to one."
        )
        raise ClusterError(f"Could not keep the cluster's files: {error}", cure) from None
