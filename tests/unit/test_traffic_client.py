"""How the generator's client accounts for each way in which a server on loopback can answer."""

import asyncio
import socket

import pytest

from dropless.workload.traffic import client
from dropless.workload.traffic.client import Client

OK = b"HTTP/1.1 200 OK\r\nX-Pod: web-1\r\nX-Version: v2\r\n"
WHOLE = OK + b"Content-Length: 2\r\n\r\nok"


def results(answer, count=1, pool=0, close=True, timeout=20):
    async def handle(reader, writer):
        try:
            while await reader.readuntil(b"\r\n\r\n"):
                writer.write(answer)
                if close:
                    break
        except asyncio.IncompleteReadError, ConnectionError:
            pass
        writer.close()

    async def ask():
        async with await asyncio.start_server(handle, "127.0.0.1") as server:
            client = Client("127.0.0.1", server.sockets[0].getsockname()[1], "/", timeout, pool, 30)
            found = [await client.request() for _ in range(count)]
            client.close()
            return found

    return asyncio.run(ask())


@pytest.mark.parametrize(
    ("answer", "outcome", "status"),
    [
        (WHOLE, "ok", 200),
        (OK + b"Transfer-Encoding: chunked\r\n\r\n2\r\nok\r\n0\r\n\r\n", "ok", 200),
        (OK + b"\r\nuntil the connection closes", "ok", 200),
        (b"HTTP/1.1 103 Early Hints\r\n\r\n" + WHOLE, "ok", 200),
        (b"HTTP/1.0 204 No Content\r\n\r\n", "ok", 204),
        (b"HTTP/1.1 503 \r\nContent-Length: 0\r\n\r\n", "status", 503),
        (OK + b"Content-Length: 9\r\n\r\nshort", "reset", None),
        (OK + b"Transfer-Encoding: chunked\r\n\r\n2\r\nok\r\n", "reset", None),
        (b"SSH-2.0\r\n", "reset", None),
        (b"", "reset", None),
    ],
)
def test_each_answer_has_its_outcome(answer, outcome, status):
    [result] = results(answer)
    assert (result["outcome"], result.get("status"), result["connected"]) == (outcome, status, True)


def test_a_body_that_never_ends_is_a_timeout():
    [result] = results(OK + b"Content-Length: 9\r\n\r\n", close=False, timeout=0.05)
    assert result["outcome"] == "timeout"


def test_a_closed_port_refuses():
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        result = asyncio.run(Client(*closed.getsockname(), "/", 20, 0, 30).request())
    assert (result["outcome"], result["connected"], result["pod"]) == ("refused", False, "")


@pytest.mark.parametrize(
    ("answer", "pool", "close", "expected"),
    [
        (WHOLE, 0, False, ("ok", False)),
        (WHOLE, 1, False, ("ok", True)),
        (WHOLE, 1, True, ("reset", True)),
        (OK + b"Connection: close\r\nContent-Length: 0\r\n\r\n", 1, True, ("ok", False)),
    ],
)
def test_a_pooled_connection_is_used_again_unless_the_server_said_close(answer, pool, close, expected):
    _, second = results(answer, 2, pool, close)
    assert (second["outcome"], second["reused"]) == expected
    assert (second["pod"], second["version"]) == ("web-1", "v2")


def test_a_source_port_that_is_in_use_is_left_out(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        monkeypatch.setitem(client._source_ports, "127.0.0.1", iter([taken.getsockname()[1], 0]))
        assert results(WHOLE)[0]["outcome"] == "ok"
