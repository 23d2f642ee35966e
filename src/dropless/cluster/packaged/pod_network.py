"""Does kindnet's job: gives each node a subnet for its pods, and routes to the other nodes' subnets."""

import json

from dropless.cluster import nodes
from dropless.cluster.engine import Engine


def subnet_of(index: int) -> str:
    return f"10.244.{index}.0/24"


def connect(engine: Engine) -> None:
    subnets = {node: subnet_of(index) for index, node in enumerate(nodes.ours(engine))}
    api_server = next(f"{node.address}:6443" for node in subnets if node.name.endswith("control-plane"))
    for node, subnet in subnets.items():
        routes = [f"route replace {subnets[peer]} via {peer.address}\n" for peer in subnets if peer != node]
        engine.run("exec", "-i", node.name, "ip", "-batch", "-", stdin="".join(routes))
        # CoreDNS may start before kube-proxy, and its first connection would then hang for 30 s.
        shortcut = f"-t nat -A PREROUTING -d 10.96.0.1 -p tcp --dport 443 -j DNAT --to {api_server}"
        engine.run("exec", node.name, "iptables", "--wait", *shortcut.split())
        engine.run("exec", "-i", node.name, "tee", "/etc/cni/net.d/10-pods.conflist", stdin=_cni(subnet))


def _cni(subnet: str) -> str:
    addresses = {
        "type": "host-local",
        "dataDir": "/run/cni-ipam",
        "ranges": [[{"subnet": subnet}]],
        "routes": [{"dst": "0.0.0.0/0"}],
    }
    return json.dumps(
        {"cniVersion": "0.3.1", "name": "pods", "plugins": [{"type": "ptp", "ipam": addresses}]}
    )
