"""The generator's own API, reached through the API server's pod proxy.

GET /clock gives its time, and /cpu how busy the machine is. GET /send streams results until GET /stop, or
until the reader goes away, so that a dead kernel leaves no traffic behind.
"""

import asyncio
import contextlib
import json
import signal
import sys
import time
from urllib.parse import parse_qsl, urlsplit

from . import clock, cpu
from .client import Client
from .load import Load

PORT = 8080
REPORT_SECONDS = 0.2
loads: dict[str, Load] = {}
monitor, steps = cpu.Monitor(), clock.Steps()


async def report(writer: asyncio.StreamWriter, **message: object) -> None:
    writer.write(json.dumps({"now": time.time(), "steps": steps.total(), **message}).encode() + b"\n")
    await writer.drain()


async def send(query: dict[str, str], writer: asyncio.StreamWriter) -> None:
    numbers = float(query["timeout"]), int(query["pool"]), float(query["idle"])
    client = Client(query["host"], int(query["port"]), query["path"], *numbers, login=query["login"] == "1")
    load = Load(client, float(query["rate"]))
    loads[query["id"]] = load
    sending = asyncio.create_task(load.send())
    try:
        done = False
        while not done:
            await asyncio.wait([sending], timeout=REPORT_SECONDS)
            done, results, load.results = sending.done(), load.results, []
            if done:
                sending.result()  # a crash must not look like a complete count
            await report(writer, requests=results, done=done)
    finally:
        sending.cancel()
        del loads[query["id"]]


async def handle(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    with contextlib.closing(writer), contextlib.suppress(ConnectionError, asyncio.IncompleteReadError):
        url = urlsplit((await reader.readuntil(b"\r\n\r\n")).split()[1].decode())
        query = dict(parse_qsl(url.query))
        writer.write(b"HTTP/1.1 200 OK\r\nContent-Type: application/x-ndjson\r\nConnection: close\r\n\r\n")
        if url.path == "/send":
            await send(query, writer)
            return
        if url.path == "/cpu":
            await report(writer, **monitor.usage(float(query["seconds"])))
            return
        if url.path == "/stop" and query["id"] in loads:
            loads[query["id"]].stopping = True
        await report(writer, sending=[load.client.host for load in loads.values()])


async def main() -> None:
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    server = await asyncio.start_server(handle, "0.0.0.0", PORT)
    await asyncio.gather(server.serve_forever(), monitor.run())


if __name__ == "__main__":
    asyncio.run(main())
