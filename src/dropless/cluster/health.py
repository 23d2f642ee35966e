"""Whether the cluster can run a lab: every node Ready, with Services and DNS working."""

import json
import re
import time
from collections.abc import Callable
from typing import Any

from dropless.cluster import nodes, programs
from dropless.cluster.connection import environment
from dropless.cluster.home import kubeconfig, tool
from dropless.errors import ClusterError

NODES = len(nodes.NAMES)
# Each watch of a controller, kubelet or kube-proxy backs off on its own, for up to twice 30 s (client-go's
# reflector), and nothing reports that. The rest is for the API server to get ready.
RECONNECT_SECONDS = 70


def problem() -> str | None:
    try:
        listing = _get("nodes,daemonsets,deployments", "--namespace=kube-system", "--output=json")
        if not (found := first_problem(json.loads(listing)["items"])):
            _get("--raw=/readyz")  # after a restart, it lists objects before it is ready
    except ClusterError as error:
        return f"the API server does not answer ({last_line(error)})"
    return found


def last_line(error: ClusterError) -> str:
    return error.cause.splitlines()[-1].strip()[:200]


def wait_for_clients(since: float, report: programs.Report) -> None:
    """If the API server has restarted since then, all looks well, yet no pod may start for a minute."""
    [started] = re.findall(r"(?m)^process_start_time_seconds (\S+)$", _get("--raw=/metrics/slis"))
    left = min(float(started) - time.time(), 0) + RECONNECT_SECONDS
    if float(started) > since and left > 0:
        report(f"The API server has restarted: waiting {left:.0f} s for the rest of the cluster to reconnect")
        time.sleep(left)


def kubectl(*arguments: str, stdin: str = "", timeout: float = 8) -> str:
    env = environment() | {"KUBECONFIG": str(kubeconfig())}  # even for a learner who has joined a class
    return programs.run(tool("kubectl"), *arguments, env=env, stdin=stdin, timeout=timeout)


def _get(*arguments: str) -> str:
    return kubectl("get", *arguments)


def first_problem(objects: list[dict[str, Any]]) -> str | None:
    joined = [each for each in objects if each["kind"] == "Node"]
    if len(joined) < NODES:
        return f"only {len(joined)} of {NODES} nodes have joined"
    for node in joined:
        ready = any(c["type"] == "Ready" and c["status"] == "True" for c in node["status"]["conditions"])
        # These taints are lifted a little after the node turns Ready, and keep pods off it until then.
        taints = {taint["key"] for taint in node["spec"].get("taints", [])}
        if not ready or taints & {"node.kubernetes.io/not-ready", "node.kubernetes.io/unreachable"}:
            return f"node {node['metadata']['name']} is not Ready"
    statuses = {each["metadata"]["name"]: each["status"] for each in objects}
    for name in sorted({"kube-proxy"} | statuses.keys() & {"kindnet"}):
        if statuses.get(name, {}).get("numberReady", 0) < NODES:
            return f"{name} is not running on every node"
    if not statuses.get("coredns", {}).get("readyReplicas"):
        return "cluster DNS is not ready"
    return None


def wait(seconds: float, report: programs.Report, look: Callable[[], str | None] = problem) -> str | None:
    """Returns the problem that remains when time is up. Polls, since the API server itself may be away."""
    deadline = time.monotonic() + seconds
    reported = None
    while (found := look()) and time.monotonic() < deadline:
        if (brief := found.partition(" (")[0]) != reported:
            report(f"Waiting: {brief}")
            reported = brief
        time.sleep(0.2)
    return found
