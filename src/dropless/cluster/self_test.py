"""A short real test of what the labs rely on: DNS, requests across nodes, logs, and a probe's restart."""

import json
import secrets
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from string import Template
from typing import Any

from dropless.cluster import health, log_reader, nodes
from dropless.cluster.health import kubectl
from dropless.cluster.programs import Report
from dropless.errors import ClusterError

SECONDS = 90  # kindnet adds its routes every 10 s, and a new cluster is busy
AGAIN = "Then run `dropless up` again. If it still fails, send the output of `dropless doctor --report`."
FIREWALL = "A firewall or a VPN may drop the traffic between containers: allow it, or turn that off."
RESTART = "Run `dropless doctor`, and restart the container engine."

type Pod = dict[str, Any]


def run(report: Report, seconds: float = SECONDS) -> None:
    report("Testing the cluster: DNS, a Service across nodes, logs and a probe")
    namespace = f"dropless-self-test-{secrets.token_hex(2)}"
    manifest = Template(Path(__file__).with_suffix(".yaml").read_text())
    text = manifest.substitute(namespace=namespace, nodes=health.NODES)
    apply = ("apply", "--server-side", "--validate=false", f"--namespace={namespace}", "--filename=-")
    kubectl(*apply, stdin=text, timeout=60)
    try:
        if health.wait(seconds, lambda _: None, lambda: next(_unfinished(namespace), None)):
            for cause, cure in _failures(namespace):
                raise ClusterError(f"The new cluster failed its test: {cause}.", f"{cure} {AGAIN}")
    finally:
        with suppress(ClusterError):
            kubectl("delete", "namespace", namespace, "--wait=false")
            kubectl("delete", "daemonsets,pods", "--all", f"--namespace={namespace}", "--wait=false")


def _unfinished(namespace: str) -> Iterator[str]:
    """Quick enough to poll. `_failures` finds the cause."""
    try:
        peers, restart = _pods(namespace)
        if sum(_status(pod).get("ready", False) for pod in peers.values()) < health.NODES:
            yield "peers"
        if not _status(restart).get("restartCount"):
            yield "restart"
        yield from (node for node in nodes.NAMES if not _last_line(node, namespace))
        kubectl("logs", f"--namespace={namespace}", peers[nodes.NAMES[-1]]["metadata"]["name"])
    except ClusterError as error:
        yield error.cause


def _failures(namespace: str) -> Iterator[tuple[str, str]]:
    """Each with its cure. An earlier one can be the cause of a later one."""
    peers, restart = _pods(namespace)
    for node in nodes.NAMES:
        if "running" not in (state := _status(peers.get(node, {})).get("state", {})):
            yield f"no pod runs on {node} ({_last_warning(namespace) or state or 'none was made'})", RESTART
    if problem := log_reader.problem():
        yield problem, FIREWALL
    lines = {node: _last_line(node, namespace) for node in nodes.NAMES}
    for node in (node for node, line in lines.items() if not line):
        yield f"the log of a pod on {node} cannot be read", RESTART
    for node in (node for node, line in lines.items() if line == "no-dns"):
        yield f"a pod on {node} gets no answer from cluster DNS", FIREWALL
    for node, line in lines.items():
        if missing := [it for it in nodes.NAMES if it not in line.split()]:
            yield f"a pod on {node} cannot reach {' or '.join(missing)} through a Service", FIREWALL
    if not _status(restart).get("restartCount"):
        yield "a container that fails its liveness probe was not restarted", RESTART
    for rest in _unfinished(namespace):
        yield ("a healthy pod did not turn Ready" if rest == "peers" else rest), RESTART


def _pods(namespace: str) -> tuple[dict[str, Pod], Pod]:
    """The peers by node, and the pod that is to be restarted."""
    pods = json.loads(kubectl("get", "pods", f"--namespace={namespace}", "--output=json"))["items"]
    peers = {pod["spec"].get("nodeName"): pod for pod in pods if pod["metadata"]["name"] != "restart"}
    return peers, next((pod for pod in pods if pod["metadata"]["name"] == "restart"), {})


def _status(pod: Pod) -> dict[str, Any]:
    return next(iter(pod.get("status", {}).get("containerStatuses", [])), {})


def _last_line(node: str, namespace: str) -> str:
    lines = kubectl("get", f"--raw={log_reader.url(node, namespace)}").strip().splitlines()
    return str(json.loads(lines[-1])[-1].partition(" ")[2]) if lines else ""


def _last_warning(namespace: str) -> str:
    warnings = ("--field-selector=type=Warning,reason!=Unhealthy,reason!=BackOff", "--output=json")
    events = json.loads(kubectl("get", "events", f"--namespace={namespace}", *warnings))["items"]
    return str(events[-1]["message"]) if events else ""
