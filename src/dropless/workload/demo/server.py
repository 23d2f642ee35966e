"""HTTP/1.1 for requests without a body, and the port for steering.

Importing `http.server` would double the cost of a pod's start, and using it that of a request.
"""

import contextlib
import os
import socket
import threading
lazy import json
lazy from urllib.parse import parse_qsl

from .app import App
from .settings import FIXED_AT_START, validate

LONGEST_HEAD = 65_536
REASONS = {
    200: "OK",
    203: "Non-Authoritative Information",
    302: "Found",
    400: "Bad Request",
    401: "Unauthorized",
    404: "Not Found",
    500: "Internal Server Error",
    501: "Not Implemented",
    502: "Bad Gateway",
    503: "Service Unavailable",
}


class Server:
    """Each connection has a thread. When it ends, the thread waits for another."""

    def __init__(self, app: App, address: tuple[str, int], handler: type[Handler]) -> None:
        self.app = app
        self._listener = socket.create_server(address, backlog=1024)
        self._listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # connections inherit it
        self._handler = handler
        self._spare = threading.Semaphore(0)  # waiting threads, apart from the one that there always is

    def start(self) -> None:
        threading.Thread(target=self._accept, daemon=True).start()

    def close(self) -> None:
        self._listener.shutdown(socket.SHUT_RDWR)

    def _accept(self) -> None:
        with contextlib.suppress(OSError):  # which is how `close` ends it
            while True:
                connection, _ = self._listener.accept()
                if not self._spare.acquire(blocking=False):
                    self.start()
                with connection, contextlib.suppress(OSError):  # a client may give up at any time
                    self._handler(connection, self.app).handle()
                self._spare.release()


class Handler:
    """One connection. A subclass answers its requests in `get` and `post`."""

    def __init__(self, connection: socket.socket, app: App) -> None:
        self.connection, self.app = connection, app
        self.path = self.query = ""
        self.headers: dict[str, str] = {}  # with names in lower case
        self.closing = False
        self._unread = b""

    def handle(self) -> None:
        while not self.closing and (head := self._read_head()):
            request, *lines = head.decode("latin-1").split("\r\n")
            fields = (line.partition(":") for line in lines)
            self.headers = {name.lower(): value.strip() for name, _, value in fields}
            match request.split():
                case ["GET" | "POST" as method, target, version]:
                    self.path, _, self.query = target.partition("?")
                    wish = self.headers.get("connection", "").lower()
                    self.closing = wish == "close" or (version == "HTTP/1.0" and wish != "keep-alive")
                    (self.get if method == "GET" else self.post)()
                case _:
                    self.refuse()

    def get(self) -> None:
        self.refuse()

    def post(self) -> None:
        self.refuse()

    def refuse(self) -> None:
        self.closing = True
        self.reply(501, "this method is not supported")

    def reply(self, status: int, text: str, location: str = "", stall: bool = False) -> None:
        body = f"{text}\n".encode()
        self.closing |= self.app.stopping and self.app.settings["STOP"] == "drain"
        lines = [
            f"HTTP/1.1 {status} {REASONS.get(status, '')}",
            f"Content-Length: {len(body)}",
            f"X-Pod: {os.uname().nodename}",
            f"X-Version: {self.app.settings['VERSION']}",
            *([f"Location: {location}"] if location else []),
            *(["Connection: close"] if self.closing else []),
        ]
        self.connection.sendall("\r\n".join([*lines, "", ""]).encode() + (b"" if stall else body))
        if stall:
            self.hang()

    def hang(self) -> None:
        """Returns when the client closes the connection."""
        self.closing = True
        self.connection.recv(1)

    def _read_head(self) -> bytes:
        """Empty if the client has closed the connection."""
        while b"\r\n\r\n" not in self._unread:
            if len(self._unread) > LONGEST_HEAD or not (more := self.connection.recv(4096)):
                return b""
            self._unread += more
        head, _, self._unread = self._unread.partition(b"\r\n\r\n")
        return head


class Control(Handler):
    """Answers even while the app boots or its handlers hang."""

    def get(self) -> None:
        self.reply(200, json.dumps({"served": self.app.served, "settings": self.app.settings}))

    def post(self) -> None:
        self.closing = True
        changes = dict(parse_qsl(self.query, keep_blank_values=True))
        try:
            validate(changes)
            if fixed := FIXED_AT_START & changes.keys():
                raise ValueError(f"{', '.join(fixed)} is read only at start; set it in the manifest")
        except ValueError as error:
            self.reply(400, str(error))
            return
        # Answer first: after EXIT or HANG=process there is nobody left to.
        self.reply(200, "ok")
        self.app.steer(changes)
