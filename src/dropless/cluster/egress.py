"""Firewall rules on the nodes that keep new pods inside the cluster.

A pod's address is not known before its first container starts. So the rules name what is exempt, the
network interfaces that exist already, and bind every pod that comes later.
"""

import ipaddress
import re
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from dropless.cluster import nodes
from dropless.cluster.engine import Engine
from dropless.cluster.home import home
from dropless.errors import BadInput, ClusterError

CHAIN, BLOCKED, ALLOWED = "DROPLESS-EGRESS", "DROPLESS-BLOCKED", "DROPLESS-ALLOWED"
API_PORT = 6443
SERVICES = ipaddress.ip_network("10.96.0.0/16")  # kind's
FILE = "/etc/dropless-egress.rules"
UNIT = "/etc/systemd/system/kubelet.service.d/20-egress.conf"
# A node that restarts loses its rules and keeps its pods, so its next kubelet loads them first.
LOAD = f"iptables-restore --wait --noflush {FILE}"
INSTALL = f"""set -e
cat > {FILE}
mkdir -p $(dirname {UNIT})
printf '[Service]\\nExecStartPre=/bin/sh -c "test ! -e {FILE} || {LOAD}"\\n' > {UNIT}
{LOAD}
iptables --wait -C FORWARD -j {CHAIN}
"""
# This match limits nothing. Its table is a list of the addresses and ports that it has seen.
COUNT = (
    f"iptables --wait -I {BLOCKED} -m hashlimit --hashlimit-name dropless --hashlimit-mode dstip,dstport "
    "--hashlimit-above 1/sec --hashlimit-htable-expire 86400000"
)
SEEN = "/proc/net/ipt_hashlimit/dropless"
REMOVE = f"""set -e
rm -f {FILE} {UNIT}
for table in filter nat; do
  rules=$(iptables --wait -t $table -S)
  {{ echo "*$table"
    echo "$rules" | sed -n '/^-A [A-Z]* -j DROPLESS-/s/^-A/-D/p; s/^-N DROPLESS-/-F DROPLESS-/p'
    echo "$rules" | sed -n 's/^-N DROPLESS-/-X DROPLESS-/p'
    echo COMMIT; }} | iptables-restore --wait --noflush
done
"""

_FORM = re.compile(r"(?P<host>[A-Za-z0-9][A-Za-z0-9._-]{0,252}(/\d{1,2})?)(:(?P<port>\d{1,5}))?")


class Destination(NamedTuple):
    host: str  # a name, an IPv4 address or a CIDR block
    port: int | None

    @classmethod
    def parse(cls, text: str) -> Destination:
        cure = "Give a name, an IPv4 address or a CIDR block, with or without a port: db.example.com:5432."
        if not (found := _FORM.fullmatch(text)) or not 1 <= int(found["port"] or 1) <= 65535:
            raise BadInput(f"--allow {text!r} is not a destination.", cure)
        destination = cls(found["host"].lower(), int(found["port"]) if found["port"] else None)
        if not destination.is_name:
            try:
                ipaddress.IPv4Network(destination.host)
            except ValueError as error:
                raise BadInput(f"--allow {text!r}: {error}.", cure) from None
        if destination.host == "localhost" or destination.host.startswith("127."):
            cure = "Give an address of your machine that containers can reach."
            raise BadInput(f"--allow {text!r}: in a pod, that is the pod itself.", cure)
        return destination

    @property
    def is_name(self) -> bool:
        return not re.fullmatch(r"[\d.]+|.*/.*", self.host)

    def __str__(self) -> str:
        return f"{self.host}:{self.port}" if self.port else self.host


@dataclass(frozen=True)
class Network:
    """What the rules need to know of the cluster."""

    pod_subnets: Sequence[str]
    dns: Sequence[str]  # the addresses of the DNS pods
    other_pods: Sequence[str]
    api_server: str


def resolve(engine: Engine, name: str) -> list[str]:
    """As a node does, since that is where the connection starts."""
    try:
        found = engine.run("exec", nodes.ours(engine)[0].name, "getent", "ahostsv4", name)
    except ClusterError:
        cause = f"--allow {name}: the cluster's nodes cannot find an IPv4 address for that name."
        raise BadInput(cause, "Check its spelling, or give the address.") from None
    return sorted({line.split()[0] for line in found.splitlines()})


def rules(network: Network, interfaces: Iterable[str], allowed: Sequence[Destination]) -> str:
    """For iptables-restore. They see a packet after kube-proxy has put a pod's address in it."""
    # A node has the first address of its pods' subnet.
    gateways = [str(ipaddress.ip_network(subnet)[1]) for subnet in network.pod_subnets]
    open_to = [Destination(address, 53) for address in network.dns]
    open_to += [Destination(network.api_server, API_PORT), *allowed]
    lines = [
        *("*filter", f":{CHAIN} - [0:0]", f":{BLOCKED} - [0:0]"),
        f"-A {CHAIN} -m conntrack --ctstate ESTABLISHED,RELATED -j RETURN",
        *(f"-A {CHAIN} -i {name} -j RETURN" for name in interfaces),
        *(f"-A {CHAIN} {match} -j RETURN" for it in open_to for match in _matches(it)),
        *(f"-A {CHAIN} -d {address} -j {BLOCKED}" for address in [*network.other_pods, *gateways]),
        *(f"-A {CHAIN} -d {subnet} -j RETURN" for subnet in network.pod_subnets),
        f"-A {CHAIN} -j {BLOCKED}",
        f"-A {BLOCKED} -p tcp -j REJECT --reject-with tcp-reset",
        f"-A {BLOCKED} -j REJECT",
        *(f"-I FORWARD -j {CHAIN}", f"-I INPUT -j {CHAIN}", "COMMIT"),
        # The packaged network gives a pod no address that the outside could answer.
        *("*nat", f":{ALLOWED} - [0:0]"),
        *(f"-A {ALLOWED} -d {subnet} -j RETURN" for subnet in network.pod_subnets),
        *(f"-A {ALLOWED} -s {it} -d {to.host} -j MASQUERADE" for it in network.pod_subnets for to in allowed),
        *(f"-A POSTROUTING -j {ALLOWED}", "COMMIT"),
    ]
    return "".join(f"{line}\n" for line in lines)


def block(engine: Engine, network: Network, allowed: Sequence[Destination]) -> bool:
    """Says whether the kernel can also list what it blocks."""

    def on(node: nodes.Node) -> bool:
        interfaces = engine.run("exec", node.name, "ls", "/sys/class/net").split()
        try:
            engine.run(
                "exec", "-i", node.name, "sh", "-c", INSTALL, stdin=rules(network, interfaces, allowed)
            )
        except ClusterError as error:
            cause = f"{node.name} cannot keep pods inside the cluster, so nothing was started. {error.cause}"
            raise ClusterError(cause, "Run `dropless down` and `dropless up`, then try again.") from None
        with suppress(ClusterError):
            engine.run("exec", node.name, *COUNT.split())
            return True
        return False

    _marker().touch()  # first, so that whoever comes after a crash knows to look
    with ThreadPoolExecutor() as threads:
        return all(list(threads.map(on, nodes.ours(engine))))


def blocked(engine: Engine) -> set[str]:
    """Each as address:port. A Service with no endpoints yet is left out: that would refuse anyway."""
    read = f"test ! -e {SEEN} || cat {SEEN}"  # a node that has restarted has no such table
    tables = "".join(engine.run("exec", node.name, "sh", "-c", read) for node in nodes.ours(engine))
    found = re.findall(r"->([\d.]+):(\d+)", tables)
    return {f"{host}:{port}" for host, port in found if ipaddress.ip_address(host) not in SERVICES}


def is_blocking() -> bool:
    return _marker().exists()


def unblock(engine: Engine) -> None:
    with ThreadPoolExecutor() as threads:
        list(threads.map(lambda node: engine.run("exec", node.name, "sh", "-c", REMOVE), nodes.ours(engine)))
    _marker().unlink(missing_ok=True)


def _matches(destination: Destination) -> list[str]:
    if not destination.port:
        return [f"-d {destination.host}"]
    return [f"-d {destination.host} -p {protocol} --dport {destination.port}" for protocol in ("tcp", "udp")]


def _marker() -> Path:
    return home() / "egress-blocked"
