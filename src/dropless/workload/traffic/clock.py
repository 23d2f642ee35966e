"""Notices when this machine's clock is set, or when the machine has slept."""

import threading
import time

STEP = 0.2  # seconds; NTP's usual corrections are gradual, and move the monotonic clock too


class Steps:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._skew, self._total = _skew(), 0.0

    def total(self) -> float:
        """The seconds by which the clock has jumped so far, in either direction."""
        with self._lock:
            before, self._skew = self._skew, _skew()
            if (step := abs(self._skew - before)) > STEP:
                self._total += step
            return self._total


def _skew() -> float:
    while True:
        before, wall = time.monotonic(), time.time()
        if time.monotonic() - before < STEP / 10:  # on a busy machine, a thread can wait between the two
            return wall - before
