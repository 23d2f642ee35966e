"""The app's dependency, and every reason that it has to call it."""

import contextlib
import functools
import math
import socket
import threading
import time
from collections.abc import Mapping
lazy from http.client import HTTPConnection, HTTPException
lazy from urllib.parse import urlsplit

from .breaker import Breaker

CALLERS = ("request", "retry", "health", "refresh", "fill")
REFRESH_SECONDS = 1.0  # also the timeout of the calls that no client waits for
FILL_PAUSE = 0.1

# A Service keeps its address, and a lookup has no timeout of ours.
_address = functools.cache(socket.gethostbyname)


class Backend:
    def __init__(self, settings: Mapping[str, str]) -> None:
        self._settings = settings
        self._breaker = Breaker(settings)
        self._last_good = -math.inf
        self._refreshing = threading.Lock()
        if settings["BACKEND"]:  # load the client now, or on a busy machine the first requests would time out
            HTTPConnection(urlsplit("//localhost").netloc.encode("idna").decode())

    def work(self) -> int:
        """The status for a request that needs the backend."""
        for attempt in range(1 + int(self._settings["RETRIES"])):
            if not self._breaker.allows():
                break
            ok = self.call("retry" if attempt else "request")
            self._breaker.record(ok)
            if ok:
                return 200
        return 203 if self._settings["FALLBACK"] == "on" else 502

    def was_good(self) -> bool:
        """Whether it has answered lately. The first to ask starts the checks that keep this up to date."""
        if self._refreshing.acquire(blocking=False):
            threading.Thread(target=self._refresh, daemon=True).start()
        age = time.monotonic() - self._last_good
        return not self._settings["BACKEND"] or age <= float(self._settings["STALE_SECONDS"])

    def fill_cache(self) -> None:
        for _ in range(int(self._settings["CACHE_FILL"])):
            while not self.call("fill", REFRESH_SECONDS):
                time.sleep(FILL_PAUSE)

    def call(self, caller: str, timeout: float = 0) -> bool:
        if not self._settings["BACKEND"]:
            return True
        timeout = timeout or float(self._settings["BACKEND_TIMEOUT_SECONDS"])
        try:
            ok = _get(self._settings["BACKEND"], caller, timeout) < 400
        except OSError, HTTPException, ValueError:
            return False
        if ok:
            self._last_good = time.monotonic()
        return ok

    def _refresh(self) -> None:
        while True:
            self.call("refresh", REFRESH_SECONDS)
            time.sleep(REFRESH_SECONDS)


def _get(url: str, caller: str, timeout: float) -> int:
    parts = urlsplit(url)
    headers = {"Host": parts.netloc, "Connection": "close", "Authorization": "demo", "X-Caller": caller}
    server = HTTPConnection(_address(parts.hostname or ""), parts.port or 80, timeout)
    with contextlib.closing(server):
        server.request("GET", parts._replace(scheme="", netloc="").geturl() or "/", headers=headers)
        return server.getresponse().status
