"""Which process a namespace belongs to, and whether that is alive.

A process holds a lock on a file with its name. A start time would not do: it moves when the clock is set.
"""

import atexit
import fcntl
import os
import secrets
from functools import cache
from pathlib import Path

from dropless.cluster.home import home


def this_process() -> str:
    return _claim(home() / "owners", os.getpid())


def is_alive(owner: str) -> bool:
    """A dead owner's file is removed."""
    path = home() / "owners" / owner
    if not path.is_file():
        return False
    with path.open() as file:
        try:
            fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
        except BlockingIOError:
            return True
    path.unlink(missing_ok=True)
    return False


@cache
def _claim(folder: Path, pid: int) -> str:
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / f"{pid}-{secrets.token_hex(4)}"
    fcntl.flock(os.open(path, os.O_CREAT | os.O_RDONLY), fcntl.LOCK_EX)
    atexit.register(path.unlink, missing_ok=True)
    return path.name
