"""Ways to make this machine a slow one, for as long as a `with` block lasts."""

import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import psutil

from dropless.cluster import choice, nodes, programs
from dropless.cluster.home import home

# It ends when its stdin closes, and so with the soak, however that ends.
SPIN = """
import sys, threading, time
busy, period = map(float, sys.argv[1:])
def spin():
    while True:
        if (into := time.time() % period) >= busy: time.sleep(period - into)
threading.Thread(target=spin, daemon=True).start()
sys.stdin.read()
"""
# Twice, for those that were started during the first round.
PIN_ALL = 'for _ in 1 2; do for p in /proc/[0-9]*; do taskset -apc "$0" "${p#/proc/}"; done; done; true'


@contextmanager
def busy_loops(count: int, busy: float = 1, period: float = 1) -> Iterator[None]:
    """Each is busy for the first seconds of every period."""
    command = [sys.executable, "-c", SPIN, str(busy), str(period)]
    with ExitStack() as loops:
        for _ in range(count):
            # In a session of its own: Linux can share the CPUs out by session first.
            loops.enter_context(subprocess.Popen(command, stdin=subprocess.PIPE, start_new_session=True))
        yield


@contextmanager
def one_core() -> Iterator[None]:
    """This process, what it starts, and the whole cluster. Needs an engine on this machine's own kernel."""
    before = os.sched_getaffinity(0)
    _pin({min(before)})
    try:
        yield
    finally:
        _pin(before)


def _pin(cpus: set[int]) -> None:
    engine = choice.choose_engine(print)
    for node in nodes.ours(engine):
        engine.run("exec", node.name, "sh", "-c", PIN_ALL, ",".join(map(str, cpus)))
    private = programs.running("unshare", home() / "docker")
    for process in (psutil.Process(), *(it for root in private for it in root.children(recursive=True))):
        for thread in Path(f"/proc/{process.pid}/task").glob("*"):
            with suppress(ProcessLookupError):
                os.sched_setaffinity(int(thread.name), cpus)
