"""The app's state, and the faults that change it."""

import contextlib
import os
import signal
import threading
from collections import Counter
from collections.abc import Callable, Mapping
lazy import ctypes
lazy from typing import NoReturn

from .backend import Backend
from .log import log
from .meter import Meter
from .pool import Pool
from .settings import SETTINGS, plan

READY_FILE = "/tmp/ready"  # exists while the app is warm, for exec probes
NEED_WARMTH = ("/", "/static", "/readyz", "/startupz", "/health", "/cached")
PLAIN = {"/healthz": "200", "/startupz": "200", "/static": "200", "/health": "200", "/error": "500"}


class App:
    def __init__(self, settings: Mapping[str, str]) -> None:
        self.settings = {name: default for name, (default, _) in SETTINGS.items()} | dict(settings)
        self.backend = Backend(self.settings)
        self.meter = Meter()
        self.pool = Pool(0)  # sized when it listens, once the settings are known to be valid
        self.changed = threading.Condition()  # guards everything below
        self.listening = False
        self.warm = True
        self.stopping = False
        self.in_flight = 0
        self.served = 0
        self._turns: Counter[str] = Counter()
        self._leaked: list[bytes] = []

    def number(self, name: str) -> float:
        return float(self.settings[name])

    @property
    def condition(self) -> str:
        """What it can do for a request right now. The timeline draws this."""
        if self.settings["HANG"] != "no" or self.settings["WORK"] == "hang":
            return "hung"
        if not self.listening:
            return "draining" if self.stopping else "booting"
        if not self.warm:
            return "warming"
        return "failing" if any(a[0] in "45" for a in self.settings["WORK"].split(",")) else "serving"

    def answer(self, path: str, credentials: bool = True) -> str:
        """How to answer the next request for a path."""
        if self.settings["HANG"] != "no":
            return "hang"
        is_public = self.settings["AUTH"] == "off" or path in self.settings["PUBLIC_PATHS"].split(",")
        if not (credentials or is_public):
            return "401"
        if not self.warm and path in NEED_WARMTH:
            return "503"
        if path == "/cached":
            return "200" if self.backend.was_good() else "503"
        setting = {"/": "WORK", "/readyz": "READYZ", "/livez": "LIVEZ"}.get(path)
        if setting is None:
            return PLAIN.get(path, "404")
        with self.changed:
            answers = self.settings[setting].split(",")
            self._turns[setting] += 1
            return answers[(self._turns[setting] - 1) % len(answers)]

    def steer(self, changes: Mapping[str, str]) -> None:
        with self.changed:
            self.settings.update(changes)
            for name in changes:
                self._turns[name] = 0
            if "WARM_SECONDS" in changes:
                self.warm_up()
            self.changed.notify_all()
            log("set", **changes, now=self.condition)
        self.act_on(changes)

    def act_on(self, changes: Mapping[str, str]) -> None:
        for delay, later in plan(changes.get("PLAN", "")):
            after(delay, self.steer, later)
        if changes.get("EXIT"):
            self.exit(int(changes["EXIT"]))
        if "LEAK_MB" in changes:
            self._leaked.append(b"x" * (int(changes["LEAK_MB"]) << 20))
        if changes.get("HANG") == "process":
            _deadlock()

    def warm_up(self) -> None:
        seconds = self.number("WARM_SECONDS")
        self.warm = not seconds
        _show_warmth(self.warm)
        if seconds:
            after(seconds, self._warmed)

    def _warmed(self) -> None:
        self.warm = True
        _show_warmth(True)
        log("warm", now=self.condition)

    def exit(self, code: int) -> NoReturn:
        log("exit", code=code, in_flight=self.in_flight, served=self.served, now="exited")
        os._exit(code)


def after(seconds: float, action: Callable[..., None], *args: object) -> None:
    timer = threading.Timer(seconds, action, args)
    timer.daemon = True
    timer.start()


def _show_warmth(warm: bool) -> None:
    """Without pathlib, whose import would slow every start."""
    with contextlib.suppress(OSError):  # it is not there, or the root file system is read-only
        if warm:
            os.close(os.open(READY_FILE, os.O_CREAT, 0o666))
        else:
            os.unlink(READY_FILE)  # noqa: PTH108


def _deadlock() -> None:
    """Sleep for ever holding the interpreter's lock. PID 1 cannot freeze itself with SIGSTOP."""
    signal.pthread_sigmask(signal.SIG_BLOCK, signal.valid_signals())
    ctypes.PyDLL(None).pause()
