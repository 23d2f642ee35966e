"""What a running `dropless up` is doing, for the start page and for whatever has to wait for it."""

import fcntl
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from dropless.cluster.home import home
from dropless.cluster.programs import Report
from dropless.errors import DroplessError

POLL_SECONDS = 0.2


@contextmanager
def announced(report: Report) -> Iterator[Report]:
    """The steps go to a file too. Its lock ends with this process, however that ends."""
    forget_failure()
    with _steps().open("w", buffering=1) as steps:
        fcntl.flock(steps, fcntl.LOCK_EX)

        def announce(step: str) -> None:
            steps.write(f"{step.splitlines()[-1]}\n")
            report(step)

        try:
            yield announce
        except DroplessError as error:
            _failure().write_text(str(error))
            raise


def step() -> str:
    """Empty unless an `up` is at work."""
    with suppress(FileNotFoundError, NotADirectoryError), _steps().open() as steps:
        try:
            fcntl.flock(steps, fcntl.LOCK_SH | fcntl.LOCK_NB)
        except BlockingIOError:
            return (steps.read().splitlines() or ["Looking at the container engine"])[-1]
    return ""


def failure() -> str:
    """Why the last `up` failed, if it did."""
    return _failure().read_text() if _failure().exists() else ""


def forget_failure() -> None:
    _failure().unlink(missing_ok=True)


def wait(report: Report) -> None:
    last = ""
    while now := step():
        if not last:
            report("The cluster is still starting. Waiting until it is up.")
        if now != last:
            report(f"  {(last := now)}")
        time.sleep(POLL_SECONDS)


def _steps() -> Path:
    return home() / "up.steps"


def _failure() -> Path:
    return home() / "up.failure"
