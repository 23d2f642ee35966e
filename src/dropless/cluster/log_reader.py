"""Puts the log reader on each node. Its program is `workload/logs`."""

from pathlib import Path
from string import Template

from dropless import workload
from dropless.cluster import health, nodes
from dropless.cluster.engine import Engine
from dropless.errors import ClusterError

MANIFEST = Path(__file__).with_suffix(".yaml")
# The kubelet ignores a hidden file, so it never reads half of one.
WRITE = "cd /etc/kubernetes/manifests && cat > .draft && mv .draft log-reader.yaml"


def url(node: str, namespace: str) -> str:
    return f"/api/v1/namespaces/kube-system/pods/log-reader-{node}:8080/proxy/{namespace}"


def install(engine: Engine) -> None:
    """Once the nodes have its image. Another version makes the kubelet replace the pod."""
    manifest = Template(MANIFEST.read_text()).substitute(version=workload.digest())
    for node in nodes.ours(engine):
        engine.run("exec", "-i", node.name, "sh", "-c", WRITE, stdin=manifest)


def problem() -> str | None:
    for node in nodes.NAMES:
        try:
            if health.kubectl("get", f"--raw={url(node, '_version')}") != workload.digest():
                return f"the log reader on {node} is being replaced"
        except ClusterError as error:
            return f"the log reader on {node} does not answer ({health.last_line(error)})"
    return None
