"""One request at a time over HTTP/1.1, with no retry and an exact account of how it ended."""

import asyncio
import itertools
import random
import socket
import time
from collections import defaultdict, deque
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field

import httptools

PORTS = range(10_000, 65_000)


def _ports() -> Iterator[int]:
    first = random.randrange(len(PORTS))
    return (PORTS[turn % len(PORTS)] for turn in itertools.count(first))


# A connection that timed out leaves a conntrack entry, which sends the next one from the same port to the
# same dead pod. So each address gets every source port once before it gets any again.
_source_ports: defaultdict[str, Iterator[int]] = defaultdict(_ports)


class Response:
    """The parser calls the methods whose names begin with `on_`."""

    def __init__(self) -> None:
        self.status = 0
        self.headers: dict[bytes, bytes] = {}
        self.complete = self.keep_alive = False
        self.parser = httptools.HttpResponseParser(self)

    def on_header(self, name: bytes, value: bytes) -> None:
        self.headers[name.lower()] = value

    def on_headers_complete(self) -> None:
        if (status := self.parser.get_status_code()) >= 200:  # after a 1xx, the real response follows
            self.status, self.keep_alive = status, self.parser.should_keep_alive()

    def on_message_complete(self) -> None:
        self.complete = bool(self.status)

    @property
    def ends_with_connection(self) -> bool:
        return bool(self.status) and not self.headers.keys() & {b"content-length", b"transfer-encoding"}


@dataclass
class Connection:
    """A plain socket, because asyncio's streams would double the cost of a request."""

    sock: socket.socket
    connected: bool = False
    reusable: bool = False
    pod: str = ""
    version: str = ""
    idle_since: float = 0.0

    async def get(self, request: bytes) -> int:
        loop, response = asyncio.get_running_loop(), Response()
        self.reusable = False
        try:
            await loop.sock_sendall(self.sock, request)  # waits for the handshake, and raises its error
            self.connected = True
            while not response.complete:
                if data := await loop.sock_recv(self.sock, 65_536):
                    response.parser.feed_data(data)
                elif response.ends_with_connection:
                    break
                else:
                    raise ConnectionResetError
        finally:
            if response.status:
                self.pod = response.headers.get(b"x-pod", b"").decode("latin-1")
                self.version = response.headers.get(b"x-version", b"").decode("latin-1")
        self.reusable = response.keep_alive
        return response.status


@dataclass
class Client:
    """With `pool` 0 every request has its own connection. Otherwise that many stay open and take turns.

    A pooled connection that the server has closed is found out by the request that uses it next.
    """

    host: str
    port: int
    path: str
    timeout: float
    pool: int
    idle: float
    login: bool = False  # only the demo app gets a header that nobody asked for
    _waiting: deque[Connection] = field(default_factory=deque)
    _busy: int = 0

    def __post_init__(self) -> None:
        lines = [f"GET {self.path} HTTP/1.1", f"Host: {self.host}", *["Authorization: demo"] * self.login]
        self._request = "\r\n".join([*lines, *([] if self.pool else ["Connection: close"]), "", ""]).encode()

    async def request(self) -> dict[str, object]:
        began = time.monotonic()
        connection = self._take() or Connection(socket.socket())
        result: dict[str, object] = {"reused": connection.connected}
        self._busy += 1
        try:
            async with asyncio.timeout(self.timeout):
                if not connection.connected:
                    self._connect(connection.sock)
                status = await connection.get(self._request)
            result |= {"outcome": "ok" if status < 400 else "status", "status": status}
        except TimeoutError:
            result["outcome"] = "timeout"
        except (OSError, httptools.HttpParserError, httptools.HttpParserUpgrade) as error:
            connection.connected |= isinstance(error, ConnectionResetError | BrokenPipeError)
            result["outcome"] = "reset" if connection.connected else "refused"
        finally:
            self._busy -= 1
            self._give_back(connection)
        result |= {"pod": connection.pod, "version": connection.version, "connected": connection.connected}
        return result | {"latency": round(time.monotonic() - began, 4)}

    def close(self) -> None:
        while self._waiting:
            self._waiting.pop().sock.close()

    def _take(self) -> Connection | None:
        while self._waiting and time.monotonic() - self._waiting[0].idle_since > self.idle:
            self._waiting.popleft().sock.close()
        pool_is_full = len(self._waiting) + self._busy >= self.pool
        return self._waiting.popleft() if self._waiting and pool_is_full else None

    def _give_back(self, connection: Connection) -> None:
        if self.pool and connection.reusable:
            connection.idle_since = time.monotonic()
            self._waiting.append(connection)
        else:
            connection.sock.close()

    def _connect(self, sock: socket.socket) -> None:
        """Begins the handshake."""
        sock.setblocking(False)
        sock.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        for port in itertools.islice(_source_ports[self.host], len(PORTS)):
            with suppress(OSError):  # a port that is in use here must not count as the server's refusal
                sock.bind(("", port))
                break
        with suppress(BlockingIOError):
            sock.connect((self.host, self.port))
