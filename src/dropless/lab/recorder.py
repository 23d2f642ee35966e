"""Watch one namespace and follow its containers' logs, into a journal."""

from collections.abc import Callable, Iterable, Iterator

from dropless.errors import ClusterError
from dropless.run import Endpoint

from . import nodes, translate, watches
from .api import CURE, Api, Json, Stream, collection
from .journal import Journal
from .logs import KubeletLogs, NodeLogs
from .trial import Trial

type Record = Callable[[float, Json, bool], None]  # the time, an object, and whether it has gone


class Recorder:
    def __init__(self, api: Api, namespace: str, journal: Journal, trial: Trial) -> None:
        self._api, self._journal = api, journal
        logs = KubeletLogs if api.access.seat else NodeLogs
        self._logs = logs(self._open, namespace, journal) if trial.logs else None
        self._streams: list[Stream] = []
        self._closed = False
        self._seen: set[object] = set()
        self._slices: dict[str, list[Endpoint]] = {}
        for plural, api_version, record in (
            ("pods", "v1", self._pod),
            ("endpointslices", "discovery.k8s.io/v1", self._endpoint_slice),
            ("deployments", "apps/v1", self._deployment),
            ("replicasets", "apps/v1", self._replica_set),
            ("poddisruptionbudgets", "policy/v1", self._budget),
            ("events", "v1", self._event),
        ):
            # Opened before anything is applied, so that no change is stamped late.
            self._start_watch(collection(namespace, plural, api_version), record)
        if trial.whole_nodes:
            self._start_watch(nodes.NODES, self._node, labelSelector=nodes.WORKERS)

    def close(self) -> None:
        self._closed = True
        for stream in self._streams:
            stream.close()

    def _open(self, path: str, **query: object) -> Stream:
        stream = self._api.stream(path, 3600, **query)
        self._streams.append(stream)
        if self._closed:
            stream.close()
        return stream

    def _start_watch(self, path: str, record: Record, **query: object) -> None:
        def since(version: int) -> Iterable[bytes]:
            if self._closed:
                return ()
            return self._open(path, watch=1, resourceVersion=version, timeoutSeconds=3600, **query)

        self._journal.in_background(self._watch, watches.changes(since), record)

    def _watch(self, changes: Iterator[Json], record: Record) -> None:
        for change in changes:
            record(self._journal.clock(), change["object"], change["type"] == "DELETED")
        if not self._closed:
            raise ClusterError("The API server ended a watch, so this run's record has a gap.", CURE)

    def _is_new(self, *key: object) -> bool:
        known = key in self._seen
        self._seen.add(key)
        return not known

    def _pod(self, t: float, pod: Json, gone: bool) -> None:
        name = pod["metadata"]["name"]
        self._journal.add(*(start for start in translate.starts(pod) if self._is_new(start)))
        self._journal.add(
            *(end for container, end in translate.exits(t, pod) if self._is_new("exit", container))
        )
        self._journal.add_if_changed(name, translate.pod_state(t, pod, gone))
        if self._logs:
            self._logs.follow(pod, gone)

    def _endpoint_slice(self, t: float, endpoint_slice: Json, gone: bool) -> None:
        name = endpoint_slice["metadata"]["name"]
        before = self._slices.get(name, [])
        self._slices[name] = [] if gone else list(translate.endpoints(t, endpoint_slice))
        listed = {(e.service, e.pod) for endpoints in self._slices.values() for e in endpoints}
        dropped = [
            Endpoint(t, e.service, e.pod, listed=False) for e in before if (e.service, e.pod) not in listed
        ]
        for endpoint in self._slices[name] + dropped:
            self._journal.add_if_changed((endpoint.service, endpoint.pod), endpoint)

    def _deployment(self, t: float, deployment: Json, _: bool) -> None:
        state = translate.deployment_state(t, deployment)
        self._journal.add_if_changed(state.name, state)

    def _replica_set(self, t: float, replica_set: Json, _: bool) -> None:
        state = translate.replica_set_state(t, replica_set)
        self._journal.add_if_changed(state.name, state)

    def _budget(self, t: float, budget: Json, _: bool) -> None:
        state = translate.budget_state(t, budget)
        self._journal.add_if_changed(state.name, state)

    def _node(self, t: float, node: Json, _: bool) -> None:
        state = translate.node_state(t, node)
        self._journal.add_if_changed(state.name, state)

    def _event(self, t: float, event: Json, _: bool) -> None:
        self._journal.add(translate.event(t, event))
