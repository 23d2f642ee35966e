"""The test with which `up` ends names each thing that is broken. A pass is part of every `up`."""

import re
from contextlib import contextmanager

import pytest

from dropless.cluster import bug_report, choice, health, nodes, self_test
from dropless.errors import ClusterError
from dropless.lab import Trial

SECONDS = 20  # what is broken stays broken, so the test need not wait for long


@contextmanager
def dropping(node, match):
    engine = choice.running_engines()[0]
    rule = ("PREROUTING", *match.split(), "--jump=DROP")
    engine.run("exec", node, "iptables", "--wait", "--table=raw", "--insert", *rule)
    try:
        yield
    finally:
        engine.run("exec", node, "iptables", "--wait", "--table=raw", "--delete", *rule)


@pytest.mark.soak
def test_a_node_that_gets_no_dns():
    cause = "a pod on dropless-worker2 gets no answer from cluster DNS"
    with dropping(nodes.NAMES[2], "--protocol=udp --dport=53"), pytest.raises(ClusterError, match=cause):
        self_test.run(print, SECONDS)


def test_no_route_between_the_workers():
    pods = ("get", "pod", "--namespace=kube-system", f"log-reader-{nodes.NAMES[1]}")
    subnet = re.sub(r"\d+$", "0/24", health.kubectl(*pods, "--output=jsonpath={.status.podIP}"))
    cause = "a pod on dropless-worker cannot reach dropless-worker2 through a Service"
    with dropping(nodes.NAMES[2], f"--source={subnet}"), pytest.raises(ClusterError, match=cause):
        self_test.run(print, SECONDS)


def test_following_logs_takes_no_inotify_instance(carry_out):
    engine, counts = choice.running_engines()[0], []
    of_kubelet = "ls -l /proc/$(pidof kubelet)/fd | grep -c inotify"

    def count(_=None):
        counts.append([engine.run("exec", node, "sh", "-c", of_kubelet) for node in nodes.NAMES])

    count()
    [run] = carry_out(Trial("logs", "plain.yaml", count, traffic=None))
    assert run.pods and all(pod.logged("start") for pod in run.pods)
    assert counts[0] == counts[-1]


def test_a_report_holds_the_versions_and_no_secret(monkeypatch):
    monkeypatch.setenv("HTTPS_PROXY", "http://me:hunter2@proxy.invalid")
    report = str(bug_report.facts())
    assert "HTTPS_PROXY" in report and "log-reader-dropless-worker" in report
    assert "hunter2" not in report and "proxy.invalid" not in report
