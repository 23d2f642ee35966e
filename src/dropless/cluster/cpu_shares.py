"""What gets the CPU first when there is too little of it."""

from contextlib import suppress

from dropless.cluster import nodes
from dropless.cluster.engine import Engine
from dropless.errors import ClusterError

CONTROL_PLANE = f"{nodes.CLUSTER}-control-plane"
KUBE_PROXY_REQUEST = "cpu=250m"
CONTROL_PLANE_SHARES = 4096  # a container has 1024 by default


def assign(engine: Engine) -> None:
    # kubeadm gives kube-proxy no request, so while pods start its rules trail the endpoints by seconds.
    kubectl = ("kubectl", "--kubeconfig=/etc/kubernetes/admin.conf", "--namespace=kube-system")
    change = ("set", "resources", "daemonset/kube-proxy", f"--requests={KUBE_PROXY_REQUEST}")
    engine.run("exec", CONTROL_PLANE, *kubectl, *change)
    # The traffic generator runs on this node, and its own request counts only inside the node.
    with suppress(ClusterError):  # Podman before 4.3 cannot, and the labs work without it
        engine.run("update", f"--cpu-shares={CONTROL_PLANE_SHARES}", CONTROL_PLANE)
