"""Services and budgets, and what they select."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from .objects import Object
lazy from .workloads import Workload

_METRICS = re.compile("metric|prom|telemetry|monitor|stats")


@dataclass(eq=False)
class Selection:
    """Equal selectors share one, so that many of them over many workloads cost no more than one."""

    workloads: list[Workload] = field(default_factory=list)

    @cached_property
    def kinds(self) -> dict[str, Workload]:
        """One workload of each kind."""
        return {it.kind: it for it in reversed(self.workloads)}

    @cached_property
    def namespaces(self) -> set[str | None]:
        return {it.stated_namespace for it in self.workloads}

    @cached_property
    def is_understood(self) -> bool:
        return bool(self.workloads) and all(it.is_understood for it in self.workloads)

    @cached_property
    def ports(self) -> set[int | str]:
        """The names and numbers that the pods declare."""
        ports = (port for it in self.workloads for container in it.containers for port in container.ports)
        return {port.get(key, "") for port in ports for key in ("name", "containerPort")}

    @cached_property
    def scale(self) -> tuple[int, int] | None:
        """The fewest and the most pods, if the manifests say."""
        scales = [(1, 1) if it.is_bare else it.scale for it in self.workloads]
        known = [scale for scale in scales if scale]
        return (sum(it[0] for it in known), sum(it[1] for it in known)) if known and known == scales else None


class Route(NamedTuple):
    target: int | str
    is_declared: bool


@dataclass(eq=False)
class Selecting(Object):
    """A Service or a budget."""

    selection: Selection = field(init=False, repr=False, default_factory=Selection)

    @property
    def selected(self) -> list[Workload]:
        return self.selection.workloads

    @property
    def is_guess(self) -> bool:
        """It meets its pods only if an object without a namespace is applied to the other's."""
        return bool(self.selection.namespaces - {self.stated_namespace})

    @cached_property
    def targets(self) -> dict[int, int | str]:
        """A Service's target ports, by their position in its list."""
        return {
            n: port.get("targetPort") or port["port"] for n, port in enumerate(self.spec.get("ports", []))
        }

    @cached_property
    def request_targets(self) -> list[int | str]:
        """Those to which kube-proxy sends clients. A missed scrape of metrics is no lost request."""
        if self.spec.get("clusterIP") == "None" or self.name.endswith("metrics"):
            return []
        ports = self.spec.get("ports", [])
        return [it for n, it in self.targets.items() if not _METRICS.search(f"{ports[n].get('name')} {it}")]


def routes(services: list[Selecting]) -> dict[Route, Selecting]:
    """Each port that gets requests, with the first Service that sends them."""
    found: dict[Route, Selecting] = {}
    for service in services:
        for target in service.request_targets:
            found.setdefault(Route(target, target in service.selection.ports), service)
    return found
