"""Follow the logs of one namespace's containers, into a journal."""

import json
import math
import threading
from collections.abc import Callable
from contextlib import suppress

from dropless.cluster import log_reader
from dropless.errors import ClusterError
from dropless.run import Log

from . import translate
from .api import CURE, Json, Stream, collection
from .journal import Journal

NO_INOTIFY = b"failed to create fsnotify watcher"


class NodeLogs:
    """One stream for each node, from its log reader.

    A line waits until the pod's status shows its container. So a script that has seen the app start can
    rely on the pod's address and on its count of restarts.
    """

    def __init__(self, open_stream: Callable[..., Stream], namespace: str, journal: Journal) -> None:
        self._open, self._namespace, self._journal = open_stream, namespace, journal
        self._nodes: set[str] = set()
        self._lock = threading.Lock()
        self._shown: dict[tuple[str, str], float] = {}  # by pod and container: its restarts
        self._waiting: list[tuple[int, Log]] = []

    def follow(self, pod: Json, gone: bool) -> None:
        statuses = translate.container_statuses(pod)
        if statuses and not gone and (node := pod["spec"]["nodeName"]) not in self._nodes:
            self._nodes.add(node)
            self._journal.in_background(self._read, node)
        for status in statuses:
            if gone or "waiting" not in status["state"] or status.get("lastState"):
                restarts = math.inf if gone else status["restartCount"]
                self._shown[pod["metadata"]["name"], status["name"]] = restarts
        self._release()

    def _read(self, node: str) -> None:
        stream = self._open(log_reader.url(node, self._namespace), follow=1)
        for pod, container, restarts, text in map(json.loads, filter(bytes.strip, stream)):
            if log := translate.log(pod, container, text):
                self._release((restarts, log))
        if not stream.closed:
            raise ClusterError(f"The log reader on {node} stopped, so this run's record has a gap.", CURE)

    def _release(self, *new: tuple[int, Log]) -> None:
        with self._lock:
            lines, self._waiting = [*self._waiting, *new], []
            for restarts, log in lines:
                if restarts <= self._shown.get((log.pod, log.container), -1):
                    self._journal.add(log)
                else:
                    self._waiting.append((restarts, log))


class KubeletLogs:
    """One stream for each container. A shared cluster allows no other way."""

    def __init__(self, open_stream: Callable[..., Stream], namespace: str, journal: Journal) -> None:
        self._open, self._namespace, self._journal = open_stream, namespace, journal
        self._seen: set[object] = set()

    def follow(self, pod: Json, gone: bool) -> None:
        name = pod["metadata"]["name"]
        for status in [] if gone else translate.container_statuses(pod):
            waiting = "waiting" in status["state"]  # in which case its id is its predecessor's
            previous = status.get("lastState", {}).get("terminated", {}).get("containerID")
            if not waiting and self._is_new(status.get("containerID")):
                self._journal.in_background(self._read_container, name, status["name"], "follow")
            if previous and self._is_new(previous):
                self._journal.in_background(self._read_container, name, status["name"], "previous")

    def _read_container(self, pod: str, container: str, mode: str) -> None:
        path, line = f"{collection(self._namespace, 'pods')}/{pod}/log", b""
        with suppress(ClusterError):  # the container can vanish first; the watches notice a real outage
            for line in self._open(path, container=container, timestamps="true", **{mode: "true"}):
                log = translate.log(pod, container, line.decode(errors="replace"))
                if log and self._is_new(pod, container, line):
                    self._journal.add(log)
        if line.startswith(NO_INOTIFY):
            raise ClusterError(
                f"The node of {pod} cannot follow its log, because it has no inotify instance left.",
                "Ask your instructor to raise `fs.inotify.max_user_instances` on the nodes.",
            )

    def _is_new(self, *key: object) -> bool:
        known = key in self._seen
        self._seen.add(key)
        return not known
