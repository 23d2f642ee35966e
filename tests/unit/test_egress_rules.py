import ipaddress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dropless.cluster import egress
from dropless.cluster.egress import Destination
from dropless.cluster.nodes import Node
from dropless.errors import BadInput, ClusterError


@pytest.mark.parametrize("text", ["db.example.com", "db.example.com:5432", "192.0.2.7:443", "192.0.2.0/24"])
def test_a_destination_reads_back_as_it_was_written(text):
    assert str(Destination.parse(text)) == text


@pytest.mark.parametrize(
    "text",
    ["", "https://db", "db:0", "db:70000", "192.0.2", "192.0.2.7/24", "localhost:80", "a -j ACCEPT", "a\n"],
)
def test_anything_else_is_refused(text):
    with pytest.raises(BadInput, match="--allow"):
        Destination.parse(text)


@given(st.text("ab019.:/- \n", max_size=16))
def test_only_an_address_reaches_the_rules(text):
    try:
        destination = Destination.parse(text)
    except BadInput:
        return
    assert destination.is_name or ipaddress.IPv4Network(destination.host)
    assert not destination.host.startswith("-")
    assert str(destination).split() == [str(destination)]


def test_a_node_that_cannot_load_the_rules_stops_the_rehearsal(monkeypatch, tmp_path):
    class WithoutIptables:
        def run(self, *arguments, **_):
            if "sh" in arguments:
                raise ClusterError("iptables-restore: not found")
            return "eth0 lo"

    monkeypatch.setenv("DROPLESS_HOME", str(tmp_path))
    monkeypatch.setattr(egress.nodes, "ours", lambda _: [Node("worker", True, "running", "", "192.0.2.2")])
    with pytest.raises(ClusterError, match="nothing was started"):
        egress.block(WithoutIptables(), egress.Network([], [], [], "192.0.2.1"), [])
