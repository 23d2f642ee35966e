"""A rehearsed pod reaches nothing outside the cluster unless it was allowed, from its first moment on."""

import json
import secrets
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from dropless.cluster import choice, egress, nodes
from dropless.course.catalogue import MANIFESTS
from dropless.lab import Experiment, Trial, namespaces

DROPLESS = Path(sys.executable).with_name("dropless")
IMAGE = "localhost/demo-app:1"
ALLOWED, CLOSED = 5432, 6379

SERVER = f"""
import select, socket
tcp = [socket.create_server(("", port)) for port in ({ALLOWED}, {CLOSED})]
udp = socket.socket(type=socket.SOCK_DGRAM)
udp.bind(("", {CLOSED}))
while ready := select.select([*tcp, udp], [], [], 300)[0]:
    data = udp.recv(99) if ready[0] is udp else ready[0].accept()[0].recv(999)
    print(ready[0].getsockname()[1], data.decode(), flush=True)
"""
CLIENT = """
import socket, sys
who, host, *targets = sys.argv[1:]
socket.socket(type=socket.SOCK_DGRAM).sendto(who.encode(), (host, %d))
for target in targets:
    name, port = target.split(":")
    try:
        socket.create_connection((name, int(port)), 5).send(who.encode())
        print("reached", target)
    except OSError:
        print("not", target)
sys.exit(7 * (who == "app"))
""".replace("%d", str(CLOSED))


@pytest.fixture
def engine():
    return choice.running_engines()[0]


@pytest.fixture
def server(engine):
    """In a container of its own, and so in a network namespace that is no part of the cluster."""
    name = f"egress-test-{secrets.token_hex(3)}"
    engine.run("run", "--detach", "--name", name, "--network", "kind", IMAGE, "python3", "-c", SERVER)
    [container] = json.loads(engine.run("container", "inspect", name))
    yield name, container["NetworkSettings"]["Networks"]["kind"]["IPAddress"]
    engine.run("rm", "--force", name)


@pytest.fixture
def neighbour(generator):
    """The address of a pod in another namespace."""
    trial = Trial("neighbour", "plain.yaml", lambda _: None, traffic=None, fields={"spec.replicas": 1})
    experiment = Experiment(generator, MANIFESTS / "07-zero-failure-release", [trial], keep=True)
    [run] = experiment.result()
    yield run.pods[0].now.ip
    namespaces.remove(generator.api, experiment.stages[0].namespace)


def manifests(host, *targets):
    def container(who):
        return {"name": who, "image": IMAGE, "command": ["python3", "-c", CLIENT, who, host, *targets]}

    def workload(api_version, kind, name, pod, **spec):
        template = {"metadata": {"labels": {"app": name}}, "spec": pod}
        return {
            "apiVersion": api_version,
            "kind": kind,
            "metadata": {"name": name},
            "spec": spec | {"template": template},
        }

    def deployment(name, **pod):
        return workload("apps/v1", "Deployment", name, pod, selector={"matchLabels": {"app": name}})

    return [
        deployment("web", initContainers=[container("init")], containers=[container("app")]),
        workload("batch/v1", "Job", "migrate", {"restartPolicy": "Never", "containers": [container("job")]}),
    ]


def test_only_what_was_allowed_is_reached(engine, server, neighbour, tmp_path):
    name, host = server
    inside = "kubernetes.default.svc.cluster.local:443"
    targets = [f"{name}:{ALLOWED}", f"{host}:{CLOSED}", f"{neighbour}:8080", inside]
    (tmp_path / "mine.yaml").write_text(yaml.safe_dump_all(manifests(host, *targets)))
    command = [
        DROPLESS,
        "rehearse",
        "mine.yaml",
        "--json",
        "--service=web",
        "--port=8080",
        f"--allow={targets[0]}",
    ]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    print(done.stdout, done.stderr)

    heard = set(engine.run("logs", name).splitlines())
    assert heard == {f"{ALLOWED} {who}" for who in ("init", "job", "app")}
    told = [f"reached {targets[0]}", f"not {targets[1]}", f"not {targets[2]}", f"reached {inside}"]
    assert "\n".join(told) in done.stderr
    assert set(json.loads(done.stdout)["blocked"]) == set(targets[1:3])
    assert targets[1] in (tmp_path / "rehearsal.html").read_text()
    assert not egress.is_blocking()
    assert not any("DROPLESS" in engine.run("exec", it.name, "iptables-save") for it in nodes.ours(engine))
