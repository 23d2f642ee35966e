"""How a program reaches the course's cluster, or the class's, and no other."""

import os
import sys
from dataclasses import dataclass
from pathlib import Path

from dropless.cluster import seat, startup, state
from dropless.cluster.home import home, kubeconfig, tool
from dropless.cluster.seat import Seat
from dropless.errors import ClusterError


@dataclass(frozen=True)
class Access:
    kubeconfig: Path
    kubectl: Path
    env: dict[str, str]  # to lay over os.environ
    seat: Seat | None = None  # a learner's, on a shared cluster
    context: str | None = None  # an instructor's

    @classmethod
    def seated(cls, file: Path) -> Access:
        return cls(file, tool("kubectl"), environment(), seat.read(file).seat)

    @classmethod
    def named(cls, file: Path | None, context: str) -> Access:
        """As for kubectl, the variable can list several files."""
        usual = os.environ.get("KUBECONFIG") or "~/.kube/config"
        return cls(file or Path(usual), tool("kubectl"), {}, context=context)

    @property
    def namespace(self) -> str:
        """Where kubectl works between trials."""
        return self.seat.home if self.seat else "default"


def access() -> Access:
    """Waits for a `dropless up` that is at work."""
    if seat.path().exists():
        return Access.seated(seat.path())
    startup.wait(lambda step: print(step, file=sys.stderr))
    if state.load() is None or not kubeconfig().exists() or not tool("kubectl").exists():
        if failure := startup.failure():
            raise ClusterError("The course's cluster did not start.", failure)
        raise ClusterError("The course's cluster is not up.", "Start it with `dropless up`.")
    return Access(kubeconfig(), tool("kubectl"), environment())


def environment() -> dict[str, str]:
    path = [str(tool("kubectl").parent), *os.get_exec_path()]
    direct = [host for name in ("NO_PROXY", "no_proxy") for host in os.environ.get(name, "").split(",")]
    # Most clients honour `*` only when it stands alone.
    no_proxy = "*" if "*" in direct else _join(",", [*direct, "127.0.0.1", "localhost"])
    return {
        "KUBECONFIG": str(seat.path() if seat.path().exists() else kubeconfig()),
        "KUBECACHEDIR": str(home() / "kubectl-cache"),  # or kubectl writes to ~/.kube
        "KUBERC": "off",  # the user's aliases and defaults could change what a lab's command does
        "PATH": _join(os.pathsep, path),
        "NO_PROXY": no_proxy,
        "no_proxy": no_proxy,
    }


def _join(separator: str, items: list[str]) -> str:
    return separator.join(dict.fromkeys(filter(None, items)))
