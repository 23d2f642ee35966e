"""What gets the CPU first when there is too little of it, and the limits that a lab would reach."""

import json
from contextlib import suppress

from dropless.cluster import nodes
from dropless.cluster.source import Source
from dropless.errors import ClusterError

CONTROL_PLANE, *WORKERS = nodes.NAMES
CONTROL_PLANE_SHARES = 4096  # a container has 1024 by default
# kube-proxy has no request, so while pods start its rules trail the endpoints by seconds. kindnet has
# limits, which it reaches with many pods.
NETWORK = [
    {
        "op": "add",
        "path": "/spec/template/spec/containers/0/resources",
        "value": {"requests": {"cpu": "250m"}},
    }
]


def assign(source: Source) -> None:
    engine = source.engine
    kubectl = ("kubectl", "--kubeconfig=/etc/kubernetes/admin.conf", "--namespace=kube-system")
    patch = ("patch", "daemonset", *source.daemon_sets, "--type=json", f"--patch={json.dumps(NETWORK)}")
    engine.run("exec", CONTROL_PLANE, *kubectl, *patch)
    with suppress(ClusterError):  # Podman before 4.3 cannot, and the labs work without it
        # The traffic generator runs on this node, and its own request counts only inside the node.
        engine.run("update", f"--cpu-shares={CONTROL_PLANE_SHARES}", CONTROL_PLANE)
        for node in WORKERS if engine.program == "podman" else []:  # it allows a container 2,048 tasks
            engine.run("update", "--pids-limit=65536", node)
