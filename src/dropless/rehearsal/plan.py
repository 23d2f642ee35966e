"""From the learner's files to what will be rehearsed. Whatever can be refused without a cluster is, here."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from dropless.cluster.egress import Destination
from dropless.errors import BadInput
from dropless.explain.matching import match
from dropless.manifest import Document
from dropless.run import Traffic

from . import fitting, references, refusals
from .fields import entries, pod_fields, pod_spec
from .refusals import refuse, title
from .target import Target, choose

MOST_PODS = 20
MOST_RATE = 200
MOST_ALLOWED = 100


@dataclass(frozen=True, kw_only=True)
class Options:
    path: str = "/"
    port: int | None = None
    service: str | None = None
    rate: float = 30  # requests a second, from each of the two clients
    timeout: float = 2
    one_at_a_time: bool = False
    allow: str | Sequence[str] = ()  # destinations outside the cluster

    @property
    def destinations(self) -> list[Destination]:
        return [Destination.parse(it) for it in ([self.allow] if isinstance(self.allow, str) else self.allow)]

    def __post_init__(self) -> None:
        if len(self.destinations) > MOST_ALLOWED:
            raise BadInput(f"--allow takes at most {MOST_ALLOWED} destinations.", "Give CIDR blocks.")
        if not re.fullmatch(r"/[!-~]{0,2000}", self.path):
            raise BadInput(
                f"{self.path!r} is not a path.", "Start it with a slash, and write a space as %20."
            )
        if self.port is not None and not 1 <= self.port <= 65535:
            raise BadInput(f"There is no port {self.port}.", "Give one from 1 to 65535.")
        if not (5 <= self.rate <= MOST_RATE and 0.1 <= self.timeout <= 60):
            raise BadInput(f"The rate must be from 5 to {MOST_RATE}, and the timeout from 0.1 to 60 s.")


@dataclass(frozen=True)
class Plan:
    documents: Sequence[Document] = field(repr=False)
    target: Target = field(repr=False)
    options: Options

    @cached_property
    def applied(self) -> list[Document]:
        return list(filter(fitting.is_applied, self.documents))

    @cached_property
    def images(self) -> dict[str, str]:
        """Each, with a place that names it."""
        return {
            image: document.where(path)
            for document in self.applied
            for path, key, image in pod_fields(document)
            if key == "image" and re.search(r"ontainers\[\d+\]\.image$", path)
        }

    @property
    def traffic(self) -> list[Traffic]:
        path, rate, timeout = self.options.path, self.options.rate, self.options.timeout
        service = self.target.service.name
        # Each connection is used several times a second, so no server's limit on idle ones comes into it.
        pool = max(1, min(8, int(rate / 3)))
        return [Traffic(rate, kind, path, service, timeout, pool=pool) for kind in ("fresh", "pooled")]

    def replicas(self, document: Document) -> int:
        if document is self.target.workload.document:
            return self.target.rollout.replicas
        count = document.body["spec"].get("replicas") if pod_spec(document.body) else 0
        return count if isinstance(count, int) else 1

    @property
    def pods(self) -> int:
        return sum(map(self.replicas, self.applied))


def plan(documents: Sequence[Document], options: Options) -> Plan:
    refuse(
        [problem for document in documents for problem in refusals.trespasses(document)],
        "Nothing was applied. A rehearsal stays inside its own namespace: leave these out of a copy of the "
        "files.",
    )
    matched = match(documents)
    refuse(
        [
            f"{it.document.where(fault.path)}: {fault.message}"
            for it in matched.objects
            for fault in it.faults
        ],
        "Mend that first. `dropless explain` says more.",
    )
    applied = list(filter(fitting.is_applied, documents))
    refuse(list(refusals.twins(applied)), "A rehearsal has one namespace. Give each object once.")
    refuse(
        [
            f"{document.where('spec')}: a container of {title(document)} has no image."
            for document in applied
            for container in entries(pod_spec(document.body), "containers", "initContainers")
            if not (container.get("image") and isinstance(container["image"], str))
        ],
        "Name one that your engine has.",
    )
    made = Plan(
        documents, choose(match(applied + _autoscalers(documents)), options.service, options.port), options
    )
    refuse(
        list(references.missing(applied)),
        "Add a file that has it. Stand-in values will do, as in `kubectl create secret generic NAME "
        "--from-literal=KEY=test --dry-run=client -o yaml`.",
    )
    where = made.target.workload.document.where("spec.replicas")
    if not made.target.rollout.replicas:
        raise BadInput(f"{where}: there are no replicas.", "Give as many as you run in production.")
    if made.pods > MOST_PODS:
        cause = f"{where}: these files ask for {made.pods} pods, and a rehearsal takes at most {MOST_PODS}."
        raise BadInput(cause, "Lower the replicas in a copy. A few show the same faults.")
    return made


def _autoscalers(documents: Sequence[Document]) -> list[Document]:
    return [one for one in documents if one.kind in ("HorizontalPodAutoscaler", "ScaledObject")]
