"""Which process a namespace belongs to, and whether that is alive."""

import os
from contextlib import suppress
from pathlib import Path

import psutil


def this_process() -> str:
    return _name(os.getpid())


def is_alive(owner: str) -> bool:
    pid = int(owner.partition("-")[0])
    with suppress(psutil.NoSuchProcess, FileNotFoundError, ProcessLookupError):
        return _name(pid) == owner and psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    return False


def _name(pid: int) -> str:
    """With its start, since process ids get reused."""
    if psutil.LINUX:  # in ticks since the boot: `create_time` moves there when the clock is set
        return f"{pid}-{Path(f'/proc/{pid}/stat').read_bytes().rpartition(b')')[2].split()[19].decode()}"
    return f"{pid}-{psutil.Process(pid).create_time():.0f}"
