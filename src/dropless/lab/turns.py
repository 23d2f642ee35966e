"""The lock on the nodes: who needs whole nodes holds it alone, and leaves them as they were."""

import fcntl
import subprocess
import sys
import time
from contextlib import ExitStack, suppress

from dropless.cluster.home import nodes_lock
from dropless.errors import NeedsWholeNodes

from . import nodes
from .api import Api
from .namespaces import terminating
from .scheduler import Scheduler

MOST_TERMINATING = 40  # pods; while more than these are stopping, nothing can be measured
CLEARING_SECONDS = 120
# If this process is killed, the pipe closes without a line, and the shell carries on in its place.
GUARDIAN = 'read line || exec "$0" -c "from dropless.lab import nodes; nodes.clean_up_after_the_dead()"'


class Turn(ExitStack):
    def __init__(self, api: Api, alone: bool, scheduler: Scheduler) -> None:
        super().__init__()
        self._api, self._alone, self._scheduler = api, alone, scheduler

    def take(self) -> None:
        if self._api.access.seat:
            if self._alone:
                raise NeedsWholeNodes("This")
            return
        lock = self.enter_context(nodes_lock().open("w"))
        while not self._acquire(lock.fileno()):
            self._scheduler.pause("the nodes of an earlier run to come back")
        if self._alone:
            guardian = subprocess.Popen(
                ["sh", "-c", GUARDIAN, sys.executable],
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                pass_fds=[lock.fileno()],  # so that nobody starts before it has finished
                start_new_session=True,
            )
            self.callback(guardian.communicate, b"\n")
            self.callback(nodes.restore, self._api)
        nodes.restore(self._api)  # whatever is cordoned or frozen now, nobody needs it so
        deadline = time.monotonic() + CLEARING_SECONDS
        while (count := terminating(self._api)) > MOST_TERMINATING and time.monotonic() < deadline:
            self._scheduler.pause(f"{count} pods of an earlier run to stop", 1)
        self._scheduler.waiting_for = ""

    def _acquire(self, lock: int) -> bool:
        with suppress(BlockingIOError):
            fcntl.flock(lock, (fcntl.LOCK_EX if self._alone else fcntl.LOCK_SH) | fcntl.LOCK_NB)
            return True
        return False
