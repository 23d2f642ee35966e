"""The app's life: start, boot, listen, stop."""

import os
import signal
import time
from types import FrameType

from .app import App, after
from .log import log
from .pool import Pool
from .server import Control, Server
from .service import Service
from .settings import SETTINGS, validate
lazy from . import grpc_health  # its import costs more than all the rest

STOP_SIGNALS = (signal.SIGTERM, signal.SIGQUIT, signal.SIGINT)


class Process:
    def __init__(self, app: App) -> None:
        self.app = app
        self.service: Server | None = None
        self.grpc: object = None  # a gRPC server stops when nothing refers to it

    def listen(self) -> None:
        app = self.app
        if app.settings["GRPC_PORT"]:
            self.grpc = grpc_health.serve(app)
        app.pool = Pool(int(app.settings["WORKERS"]))
        if seconds := app.number("LOG_LOAD_SECONDS"):
            after(0, app.meter.report, seconds, app.pool)
        self.service = Server(app, (app.settings["BIND"], int(app.settings["PORT"])), Service)
        app.listening = True
        app.warm_up()
        log("listening", address=f"{app.settings['BIND']}:{app.settings['PORT']}", now=app.condition)
        self.service.start()

    def on_signal(self, number: int, _: FrameType | None) -> None:
        mode = self.app.settings["STOP"]
        log("signal", name=signal.Signals(number).name, action=mode)
        if mode == "exit":
            self.app.exit(0)
        if mode == "drain" and not self.app.stopping:
            self.app.stopping = True  # from here on, every answer tells its client to disconnect
            after(self.app.number("DRAIN_SECONDS"), self.drain)

    def drain(self) -> None:
        app = self.app
        if self.service:
            self.service.close()
        app.listening = False
        log("closed", in_flight=app.in_flight, now=app.condition)
        with app.changed:
            app.changed.wait_for(lambda: app.in_flight == 0)
        app.exit(0)


def _wait_for_signals() -> None:
    """Handlers run only in the main thread, and a plain sleep misses a signal that another thread took."""
    woken, wake = os.pipe()
    os.set_blocking(wake, False)
    signal.set_wakeup_fd(wake)
    while True:
        os.read(woken, 1)


def main() -> None:
    given = {name: os.environ[name] for name in SETTINGS if name in os.environ}
    app = App(given)
    log("start", pid=os.getpid(), **given, now="booting")
    try:
        validate(given)
        if (required := app.settings["REQUIRE"]) and not os.environ.get(required):
            raise ValueError(f"the setting {required} is missing")
    except ValueError as error:
        log("error", message=error)
        app.exit(1)

    process = Process(app)
    if app.settings["STOP"] != "unhandled":
        for number in STOP_SIGNALS:
            signal.signal(number, process.on_signal)
    Server(app, ("0.0.0.0", int(app.settings["CONTROL_PORT"])), Control).start()
    after(0, app.act_on, given)
    time.sleep(app.number("BOOT_SECONDS"))
    app.backend.fill_cache()
    process.listen()
    _wait_for_signals()
