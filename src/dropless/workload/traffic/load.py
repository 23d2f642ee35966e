"""Open-loop load: requests leave on schedule, whatever became of the ones before."""

import asyncio
import itertools
import math
import time

from .client import Client

LONGEST_SECONDS = 1800
TICK = 0.05  # loads begin on a multiple of this, so that those side by side wake the process together


class Load:
    def __init__(self, client: Client, rate: float) -> None:
        self.client = client
        self.rate = rate
        self.results: list[dict[str, object]] = []
        self.stopping = False

    async def send(self) -> None:
        """Returns once it has been stopped and every request has ended."""
        began = math.ceil(time.monotonic() / TICK) * TICK
        try:
            async with asyncio.TaskGroup() as requests:
                for turn in itertools.count():
                    due = began + turn / self.rate
                    await asyncio.sleep(due - time.monotonic())
                    if self.stopping or due - began > LONGEST_SECONDS:
                        break
                    requests.create_task(self._request(due))
        finally:
            self.client.close()

    async def _request(self, due: float) -> None:
        left = {"t": time.time(), "lag": round(max(0, time.monotonic() - due), 3)}
        result = await self.client.request()
        self.results.append(left | result)
