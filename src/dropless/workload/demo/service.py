"""The app's own port, which requests and probes share."""

import math
import os
import select
import socket
import threading
import time

from .log import log
from .server import Handler

GLANCE_SECONDS = 0.02


class Service(Handler):
    def handle(self) -> None:
        if self.connection.recv(1, socket.MSG_PEEK):
            super().handle()
        else:
            log("probe", handler="tcp")  # it connected and left without a word

    def get(self) -> None:
        self.is_probe = self.headers.get("user-agent", "").startswith("kube-probe")
        self.unlogged = self.is_probe or self._is_local()
        answer = self.app.answer(self.path, credentials="authorization" in self.headers)
        if not self.is_probe:
            self.app.meter.count(self.headers.get("x-caller", ""))
            with self.app.changed:
                self.app.served += self.path == "/"
        self._count(+1)
        try:
            self._work(answer)
        finally:
            self._count(-1)

    def _is_local(self) -> bool:
        """From a command in this pod, such as an exec probe, and not from a proxy in front of the app."""
        is_same_host = self.connection.getpeername()[0] == self.connection.getsockname()[0]
        return is_same_host and "x-caller" not in self.headers

    def _count(self, change: int) -> None:
        with self.app.changed:
            self.app.in_flight += change
            self.app.changed.notify_all()

    def _work(self, answer: str) -> None:
        """As in most thread pools, a request takes its turn even if its client has hung up by then."""
        limit = self.app.settings["QUEUE_LIMIT"]
        turn = self.app.pool.join(int(limit) if limit and not self.is_probe else math.inf)
        if turn is None:
            self.reply(503, "too busy")
            return
        self._await(turn, "queued")
        try:
            if self.path == "/health" and answer == "200":
                answer = self._check_backend()
            self._log_probe(answer)
            self._give(answer)
        finally:
            self.app.pool.release()

    def _check_backend(self) -> str:
        done, answers = threading.Event(), []

        def check() -> None:
            answers.append("200" if self.app.backend.call("health") else "503")
            done.set()

        threading.Thread(target=check, daemon=True).start()
        self._await(done, "hang")
        return answers[0]

    def _await(self, event: threading.Event, state: str) -> None:
        """If the kubelet hangs up meanwhile, log the probe at once: it may be about to kill us."""
        while self.unlogged and not event.wait(GLANCE_SECONDS):
            socket_events = select.poll()
            socket_events.register(self.connection, select.POLLIN)
            if socket_events.poll(0):
                self._log_probe(state)
        event.wait()

    def _log_probe(self, status: str) -> None:
        if self.unlogged:
            self.unlogged = False
            if self.is_probe:
                log("probe", handler="http", path=self.path, status=status)
            else:
                log("local", path=self.path, status=status)

    def _give(self, answer: str) -> None:
        kind, _, detail = answer.partition(":")
        if kind == "hang":
            self.hang()
            return
        busy_until = time.thread_time() + self.app.number("CPU_SECONDS")
        while time.thread_time() < busy_until:
            pass
        if latency := self.app.number("LATENCY_SECONDS") + (float(detail) if kind == "slow" else 0):
            time.sleep(latency)
        status = int(kind) if kind.isdigit() else 302 if kind == "redirect" else 200
        if self.path == "/" and status == 200:
            status = self.app.backend.work()
        text = f"{status} from {os.uname().nodename} {self.app.settings['VERSION']}"
        self.reply(status, text, location=detail if kind == "redirect" else "", stall=kind == "stall")
