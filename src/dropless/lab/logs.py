"""Follow the logs of one namespace's containers, into a journal."""

import json
from collections.abc import Callable
from contextlib import suppress

from dropless.cluster import log_reader
from dropless.errors import ClusterError

from . import translate
from .api import CURE, Json, Stream, collection
from .journal import Journal

NO_INOTIFY = b"failed to create fsnotify watcher"


class Logs:
    def __init__(self, open_stream: Callable[..., Stream], namespace: str, journal: Journal) -> None:
        self._open, self._namespace, self._journal = open_stream, namespace, journal
        self._seen: set[object] = set()

    def from_node(self, pod: Json) -> None:
        """One stream for each node, from its log reader."""
        if translate.container_statuses(pod) and self._is_new(node := pod["spec"]["nodeName"]):
            self._journal.in_background(self._read_node, node)

    def from_kubelet(self, pod: Json) -> None:
        """One stream for each container. A shared cluster allows no other way."""
        name = pod["metadata"]["name"]
        for status in translate.container_statuses(pod):
            waiting = "waiting" in status["state"]  # in which case its id is its predecessor's
            previous = status.get("lastState", {}).get("terminated", {}).get("containerID")
            if not waiting and self._is_new(status.get("containerID")):
                self._journal.in_background(self._read_container, name, status["name"], "follow")
            if previous and self._is_new(previous):
                self._journal.in_background(self._read_container, name, status["name"], "previous")

    def _read_node(self, node: str) -> None:
        stream = self._open(log_reader.url(node, self._namespace), follow=1)
        for line in filter(bytes.strip, stream):
            if log := translate.log(*json.loads(line)):
                self._journal.add(log)
        if not stream.closed:
            raise ClusterError(f"The log reader on {node} stopped, so this run's record has a gap.", CURE)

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
