"""Start the traffic generator's pod, and tell it what to send."""

import json
import secrets
import time
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

import msgspec

from dropless import manifest, workload
from dropless.cluster.seat import Seat
from dropless.errors import ClusterError
from dropless.run import Pulse, Request, Traffic
from dropless.workload.traffic import clock

from . import namespaces, translate
from .api import APPLY, CURE, Api, Json, collection
from .journal import Journal

HOME = "dropless-traffic"
SHARE = "250m"  # of a shared cluster, where every learner has a generator
START_SECONDS = 60
SILENCE_SECONDS = 8  # it reports five times a second


class Cpu(NamedTuple):
    """The CPUs that the cluster may use, over a stretch of time."""

    cpus: int
    idle: float  # the share of their time
    full_seconds: float  # for how long they had no time to spare


class Generator:
    def __init__(self, api: Api, namespace: str = "", pod: Json | None = None) -> None:
        self.api = api
        seat = api.access.seat
        self.namespace = namespace or (seat.home if seat else HOME)
        name = f"traffic-{workload.digest()[:8]}"
        self.url = f"{collection(self.namespace, 'pods')}/{name}:8080/proxy"
        try:
            self.api.get(f"{self.url}/clock", timeout=5)
        except ClusterError:
            self._start(name, pod or self.manifest(seat))
        self._our_steps = clock.Steps()
        self._set_at, self.clock_error, self.clock_offset = -1.0, 0.0, 0.0
        self.set_clock()

    @staticmethod
    def manifest(seat: Seat | None = None) -> Json:
        pod = manifest.load(Path(__file__).with_suffix(".yaml"))[0].body
        if seat:  # the control plane is not a learner's to use
            [container] = pod["spec"]["containers"]
            mine = {"image": seat.with_images(container["image"]), "resources": {"requests": {"cpu": SHARE}}}
            return pod | {"spec": {"containers": [container | mine]}}
        return pod

    def clock_steps(self) -> float:
        """The seconds by which the cluster's clock and ours have jumped so far."""
        return float(self._our_steps.total() + self.api.get(f"{self.url}/clock")["steps"])

    def set_clock(self) -> float:
        """Measures the offset, if either clock has jumped since. Returns `clock_steps`."""
        if (steps := self.clock_steps()) != self._set_at:
            round_trip, offset = min(self.compare_clocks() for _ in range(3))
            self.clock_error = round_trip / 2
            self.clock_offset = offset if abs(offset) > self.clock_error else 0.0  # mostly they are one clock
            self._set_at = steps
        return steps

    def compare_clocks(self) -> tuple[float, float]:
        """The round trip, and how far the cluster's clock is ahead of ours."""
        sent, began = time.time(), time.monotonic()
        theirs = self.api.get(f"{self.url}/clock", timeout=SILENCE_SECONDS)["now"]
        round_trip = time.monotonic() - began
        return round_trip, theirs - (sent + round_trip / 2)

    def cpu(self, seconds: float) -> Cpu:
        """Over the last so many seconds."""
        usage = self.api.get(f"{self.url}/cpu", seconds=seconds)
        return Cpu(*(usage[field] for field in Cpu._fields))

    def _start(self, name: str, pod: Json) -> None:
        pods = collection(self.namespace, "pods")
        options: Json = {"kind": APPLY, "fieldManager": "dropless"}
        if not self.api.access.seat:
            namespace = {"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": self.namespace}}
            self.api.call("PATCH", f"{namespaces.NAMESPACES}/{self.namespace}", namespace, **options)
        namespaces.add_service_account(self.api, self.namespace)
        self.api.delete(pods, labelSelector="app=traffic", fieldSelector=f"metadata.name!={name}")
        self.api.call(
            "PATCH", f"{pods}/{name}", pod | {"metadata": pod["metadata"] | {"name": name}}, **options
        )
        query = {"watch": 1, "fieldSelector": f"metadata.name={name}", "timeoutSeconds": START_SECONDS}
        with closing(self.api.stream(pods, START_SECONDS + 5, **query)) as watch:
            for line in watch:
                if translate.pod_state(0, json.loads(line)["object"], gone=False).ready:
                    with suppress(ClusterError):  # after a restart of its node, the status is stale at first
                        self.api.get(f"{self.url}/clock", timeout=5)
                        return
        raise ClusterError(
            f"The traffic generator did not start within {START_SECONDS} s.",
            f"`kubectl -n {self.namespace} describe pod {name}` says why. {CURE}",
        )


class Load:
    """One stream of traffic. It ends when `stop` or `abort` is called, or when this process dies."""

    def __init__(
        self, generator: Generator, traffic: Traffic, service: Json, journal: Journal, login: bool = False
    ) -> None:
        self._generator, self._traffic, self._journal = generator, traffic, journal
        self._id = secrets.token_hex(8)
        self._aborted = False
        self._stream = generator.api.stream(
            f"{generator.url}/send",
            SILENCE_SECONDS + traffic.timeout,
            id=self._id,
            host=service["spec"]["clusterIP"],
            port=service["spec"]["ports"][0]["port"],
            path=traffic.path,
            rate=traffic.rate,
            timeout=traffic.timeout,
            pool=traffic.pool if traffic.connections == "pooled" else 0,
            idle=traffic.idle,
            login=int(login),
        )
        self._reader = journal.in_background(self._read)

    def stop(self) -> None:
        self._generator.api.get(f"{self._generator.url}/stop", id=self._id)

    def join(self) -> None:
        """Wait until the last request has been accounted for."""
        self._reader.join()

    def abort(self) -> None:
        self._aborted = True
        self._stream.close()

    def _read(self) -> None:
        for line in self._stream:
            now, report = self._journal.clock(), json.loads(line)
            requests = [request | {"client": self._traffic.client} for request in report["requests"]]
            self._journal.add(
                *msgspec.convert(requests, list[Request]), Pulse(now, round(now - report["now"], 3))
            )
            if report["done"]:
                return
        if not self._aborted:
            raise ClusterError("The traffic generator stopped in the middle of the run.", CURE)
