from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dropless.cluster import bug_report, health, products, traps
from dropless.cluster.engine import Capacity, read_capacity

GOOD = Capacity("aarch64", cpus=4, memory=8 * traps.GIB, kernel="6.8", rootless=False, delegated=False)


def complaints(capacity, env):
    return [(f.level, f.subject, f.cure) for f in traps.of_engine(capacity, env) if f.level != "ok"]


@pytest.mark.parametrize(
    ("change", "platform", "level", "subject", "cure"),
    [
        ({"memory": traps.GIB}, "", "problem", "memory", "larger machine"),
        ({"memory": int(1.93 * traps.GIB)}, "", "warning", "memory", "larger machine"),
        ({"cpus": 1}, "", "warning", "CPUs", "larger machine"),
        ({"rootless": True}, "", "problem", "cgroups", "systemd-run"),
        ({}, "linux/amd64", "problem", "platform", "unset DOCKER_DEFAULT_PLATFORM"),
    ],
)
def test_each_trap_of_an_engine_is_named_with_its_cure(change, platform, level, subject, cure):
    [found] = complaints(replace(GOOD, **change), {"DOCKER_DEFAULT_PLATFORM": platform})
    assert found[:2] == (level, subject)
    assert cure in found[2]


@pytest.mark.parametrize("platform", ["", "linux/arm64", "linux/arm64/v8", "linux/aarch64"])
def test_a_native_platform_and_delegated_cgroups_are_fine(platform):
    assert not complaints(replace(GOOD, rootless=True, delegated=True), {"DOCKER_DEFAULT_PLATFORM": platform})


@pytest.mark.parametrize(
    ("controllers", "delegated"), [(["memory", "pids"], False), (["cpu", "memory", "pids"], True)]
)
def test_podmans_info(controllers, delegated):
    host = {"arch": "arm64", "cpus": 4, "memTotal": 8 * traps.GIB, "kernel": "6.8", "cgroupVersion": "v2"}
    host |= {"security": {"rootless": True}, "cgroupControllers": controllers}
    assert read_capacity({"host": host}) == replace(GOOD, rootless=True, delegated=delegated)


@pytest.mark.parametrize(("driver", "delegated"), [("none", False), ("systemd", True)])
def test_rootless_dockers_info(driver, delegated):
    info = {"Architecture": "aarch64", "NCPU": 4, "MemTotal": 8 * traps.GIB, "KernelVersion": "6.8"}
    info |= {"CgroupVersion": "2", "CgroupDriver": driver, "SecurityOptions": ["name=rootless"]}
    info |= {"MemoryLimit": True, "PidsLimit": True, "CPUShares": True}
    assert read_capacity(info) == replace(GOOD, rootless=True, delegated=delegated)


def test_the_inotify_cure_raises_only_the_low_limit():
    finding = traps.of_inotify({"max_user_instances": 128, "max_user_watches": 1_000_000}, products.colima())
    assert finding.cure == "Run `colima ssh -- sudo sysctl -w fs.inotify.max_user_instances=512`."
    assert traps.of_inotify(traps.INOTIFY_ADVISED, products.LINUX).level == "ok"


@pytest.mark.parametrize(
    ("env", "level", "words"),
    [
        ({"HTTPS_PROXY": ""}, "ok", "none"),
        ({"https_proxy": "http://proxy.example:3128"}, "warning", "API server"),
        ({"https_proxy": "http://proxy.example:3128", "no_proxy": "a, 127.0.0.1"}, "ok", "not used"),
        ({"HTTP_PROXY": "localhost:3128", "NO_PROXY": "127.0.0.1"}, "warning", "loopback"),
        ({"HTTP_PROXY": "http://[::1]:3128"}, "warning", "loopback"),
    ],
)
def test_proxies(env, level, words):
    finding = traps.of_proxy(env)
    assert finding.level == level
    assert words in finding.detail


@settings(derandomize=True)
@given(st.text())
def test_a_proxys_password_is_never_shown(host):
    assert "hunter2" not in repr(traps.of_proxy({"HTTPS_PROXY": f"http://me:hunter2@{host}"}))


def test_a_full_disk_and_a_busy_machine():
    assert [traps.of_disk(gib * traps.GIB).level for gib in (1, 20)] == ["warning", "ok"]
    assert [traps.of_load(busy, cpus=2).level for busy in (95, 20)] == ["warning", "ok"]


@pytest.mark.parametrize(
    ("info", "cure"),
    [
        ({"Name": "colima"}, "colima start --memory 4"),
        ({"Name": "colima-work"}, "colima start --profile work --memory 4"),
        ({"Name": "lima-rancher-desktop"}, "rdctl set"),
        ({"OperatingSystem": "OrbStack"}, "orb config"),
        ({"OperatingSystem": "Docker Desktop"}, "Settings, Resources"),
        (
            {"OperatingSystem": "Docker Desktop", "KernelVersion": "6.6.87.2-microsoft-standard-WSL2"},
            ".wslconfig",
        ),
        ({"host": {"kernel": "6.8", "serviceIsRemote": True}}, "podman machine set --memory"),
        ({"host": {"kernel": "6.8", "serviceIsRemote": False}}, "larger machine"),
    ],
)
def test_the_cure_for_memory_names_the_users_own_product(info, cure):
    [found] = complaints(replace(GOOD, memory=2 * traps.GIB, product=products.of(info)), {})
    assert cure in found[2]


@settings(derandomize=True)
@given(
    st.sampled_from(
        ["https://me:{}@a.example/x", "me:{}@proxy:3128", "https://{}@a.example", "https://a/b?token={}"]
    ),
    st.text("ab@:/%!"),
)
def test_a_report_hides_what_an_address_holds(address, more):
    assert "hunter2" not in bug_report.redacted(f"failed at {address.format(f'{more}hunter2{more}')} again")


def test_a_report_keeps_an_images_digest():
    assert bug_report.redacted("kindest/node:v1@sha256:08") == "kindest/node:v1@sha256:08"


def test_a_cluster_is_not_ready_until_kindnet_runs_on_every_node():
    ready = {"conditions": [{"type": "Ready", "status": "True"}]}
    statuses = {
        "kube-proxy": {"numberReady": 3},
        "coredns": {"readyReplicas": 1},
        "kindnet": {"numberReady": 2},
    }
    objects = [{"kind": "Node", "metadata": {"name": it}, "spec": {}, "status": ready} for it in "abc"]
    objects += [{"kind": "", "metadata": {"name": name}, "status": it} for name, it in statuses.items()]
    assert health.first_problem(objects) == "kindnet is not running on every node"
    assert health.first_problem(objects[:-1]) is None
