"""Examines this machine, its engine and the cluster. Changes nothing."""

import os
import platform
import shutil
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import psutil

from dropless.cluster import choice, engine, health, log_reader, nodes, packaged, startup, state, traps
from dropless.cluster.home import home
from dropless.cluster.programs import Report
from dropless.cluster.traps import Finding
from dropless.errors import ClusterError

INOTIFY = [f"/proc/sys/fs/inotify/{name}" for name in traps.INOTIFY_ADVISED]


def doctor() -> list[Finding]:
    findings = list(_machine())
    try:
        for finding in _engine():
            findings.append(finding)
    except ClusterError as error:
        findings.append(Finding("problem", "engine", error.cause, error.cure))
    return findings


def refuse_problems(chosen: engine.Engine, report: Report) -> None:
    """Says now what kind would say minutes later, and less clearly."""
    for finding in traps.of_engine(chosen.capacity(), os.environ):
        if finding.level == "problem":
            raise ClusterError(finding.detail, finding.cure)
        if finding.level == "warning":
            report(f"Warning: {finding.detail} {finding.cure}")


def kernel_warnings(chosen: engine.Engine) -> list[str]:
    found = _inotify(chosen)
    return [] if found.level == "ok" else [f"Warning: inotify's {found.detail} {found.cure}"]


def _inotify(chosen: engine.Engine) -> Finding:
    """Of the engine's kernel, which in a virtual machine is not ours."""
    capacity = chosen.capacity()
    ways: list[tuple[str, ...]] = [
        ("exec", node.name, "cat") for node in nodes.find(chosen) if node.ours and node.status == "running"
    ]
    ways.append(("run", "--rm", "--pull=never", "--network=none", "--entrypoint=cat", nodes.our_image()))
    values = [Path(it).read_text() for it in INOTIFY] if capacity.kernel == platform.release() else []
    for way in ways:
        with suppress(ClusterError):
            values = values or chosen.run(*way, *INOTIFY, timeout=60).split()
    if not values:
        return Finding(
            "ok", "inotify", "not read yet: `dropless up` reads it in the engine's virtual machine"
        )
    return traps.of_inotify(dict(zip(traps.INOTIFY_ADVISED, map(int, values), strict=True)), capacity.product)


def _machine() -> Iterator[Finding]:
    yield traps.of_proxy(os.environ)
    yield traps.of_disk(shutil.disk_usage(next(p for p in (home(), *home().parents) if p.exists())).free)
    yield traps.of_load(psutil.cpu_percent(interval=0.5), os.cpu_count() or 1)


def _engine() -> Iterator[Finding]:
    if engines := choice.running_engines():
        chosen = engines[0].delegating()
        capacity, private = chosen.capacity(), " (private)" if chosen.api_port else ""
        yield Finding("ok", "engine", f"{chosen.program}{private}, on {capacity.product.name}")
        yield from traps.of_engine(capacity, os.environ)
        yield _inotify(chosen)
        yield _cluster(nodes.ours(chosen))
    elif packaged.can_start_engine():
        yield Finding("ok", "engine", "none is running; `dropless up` starts a private one")
        yield _cluster([])
    else:
        raise engine.unavailable()


def _cluster(found: list[nodes.Node]) -> Finding:
    if step := startup.step():
        return Finding("warning", "cluster", f"it is starting: {step}", "Wait for `dropless up` to end.")
    last = state.load()
    if not found or last is None:
        problem: str | None = "it is not up"
    elif stopped := [node for node in found if node.status != "running"]:
        problem = f"node {stopped[0].name} is {stopped[0].status}"
    elif last.started != [node.started for node in found]:
        problem = "its nodes were restarted, which can change their addresses"
    else:
        problem = health.problem() or log_reader.problem()
    if problem:
        return Finding("warning", "cluster", problem, "Run `dropless up`.")
    return Finding("ok", "cluster", f"{len(found)} nodes Ready, with DNS")
