"""How `up` treats a learner's engine. A few lines of shell give the answers that decide it."""

import gzip
import json
import os
import shutil
import sys

import pytest
import yaml

from dropless.cli.start import start
from dropless.cluster import bundled, choice, diagnosis, engine, images, kind, resources
from dropless.cluster.packaged import PackagedSource, debian
from dropless.cluster.source import Source
from dropless.errors import ClusterError

CAT = shutil.which("cat")
ELSEWHERE = {
    "Architecture": "x86_64",
    "NCPU": 2,
    "MemTotal": 1,
    "KernelVersion": "a virtual machine's",
    "CgroupDriver": "none",
    "SecurityOptions": None,
}


@pytest.fixture
def install(tmp_path, monkeypatch):
    monkeypatch.setenv("DROPLESS_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(os, "geteuid", lambda: 1000)

    def install(name, cases):
        (tmp_path / name).write_text(f'#!/bin/sh\ncase "$1" in {cases} esac\n')
        (tmp_path / name).chmod(0o755)

    return install


def test_no_engine(install):
    with pytest.raises(ClusterError, match="Neither Docker nor Podman"):
        choice.choose_engine(print)


def test_a_start_without_an_engine_points_to_the_recorded_runs(install, tmp_path):
    with pytest.raises(ClusterError, match=r"(?s)Neither Docker.*Install one.*`dropless book`.*recorded run"):
        start(tmp_path / "workspace")


@pytest.mark.parametrize(
    ("program", "complaint", "cure"),
    [
        ("docker", "Is the docker daemon running?", "Start Docker Desktop"),
        ("docker", "permission denied while trying to connect", "usermod"),
        ("podman", "Cannot connect to Podman", "podman machine start"),
    ],
)
def test_an_engine_that_does_not_answer(install, program, complaint, cure):
    install(program, f"ps) echo '{complaint}' >&2; exit 1;;")
    with pytest.raises(ClusterError) as raised:
        choice.choose_engine(print)
    assert complaint in raised.value.cause
    assert cure in raised.value.cure


@pytest.mark.parametrize("docker", ["--version) echo podman version 5;;", "*) exit 1;;"])
def test_podman_is_used_when_docker_is_its_alias_or_broken(install, docker):
    install("docker", docker)
    install("podman", "")
    assert choice.choose_engine(print).program == "podman"


@pytest.mark.parametrize("root_on_debian", [False, True])
def test_a_failed_pull_is_reported_where_packages_cannot_help(install, monkeypatch, root_on_debian):
    monkeypatch.setattr(debian, "is_root_on_debian", lambda: root_on_debian)
    info = json.dumps(json.dumps(ELSEWHERE))
    install("docker", f"image) exit 1;; pull) echo toomanyrequests >&2; exit 1;; info) echo {info};;")
    steps = []
    with pytest.raises(ClusterError, match=r"(?s)Could not pull .*kindest/node.*toomanyrequests.*login"):
        choice.choose_source(engine.Engine("docker"), steps.append)
    assert not any("packages" in step for step in steps)


def test_the_stock_image_is_used_when_it_can_be_pulled(install):
    install("docker", "image) exit 1;;")
    assert type(choice.choose_source(engine.Engine("docker"), print)) is Source


@pytest.fixture
def bundled_stock(install, tmp_path, monkeypatch):
    """What a bundle holds of the stock images, and the commands that saved them."""
    log = tmp_path / "log"
    save = f'save) echo "$@" >>{log}; echo layers;; tag) echo "$@" >>{log};;'
    install("docker", f"{save} info) echo {json.dumps(json.dumps(ELSEWHERE))};;")
    stock = Source(engine.Engine("docker"))
    (built := tmp_path / "home/built/images" / images.version(stock)).mkdir(parents=True)
    (built / "images.tar").write_text("app\n")
    bundled.export(stock, tmp_path / "bundle", print)
    monkeypatch.setattr(sys, "prefix", str(tmp_path))
    monkeypatch.setenv("DROPLESS_HOME", str(tmp_path / "another"))
    return [line.split() for line in log.read_text().splitlines()]


def test_a_bundled_stock_image_goes_by_a_tag_and_is_never_pulled(install, bundled_stock, tmp_path):
    [(_, digest, tag), (*_, saved)] = bundled_stock
    assert (digest, saved) == (Source.node_image, tag)
    info = json.dumps(json.dumps(ELSEWHERE))
    install("docker", f"info) echo {info};; load) {CAT} >>{tmp_path}/loaded;; *) exit 1;;")
    source = choice.choose_source(engine.Engine("docker"), print)
    assert (type(source), source.node_image) == (Source, tag)
    app, _, node = (tmp_path / "loaded").read_bytes().partition(b"\n")
    assert (app, gzip.decompress(node)) == (b"app", b"layers\n")
    assert images.archive(source, print).is_relative_to(tmp_path / "bundle")


def test_bundled_images_for_another_architecture_are_refused(install, bundled_stock):
    info = json.dumps(json.dumps(ELSEWHERE | {"Architecture": "aarch64"}))
    install("docker", f"info) echo {info};; *) exit 1;;")
    with pytest.raises(ClusterError, match="are for x86_64, and docker runs on aarch64"):
        choice.choose_source(engine.Engine("docker"), print)


def test_packages_only_add_to_the_one_config():
    docker = engine.Engine("docker")
    stock, packaged = (yaml.safe_load(kind.config(source(docker))) for source in (Source, PackagedSource))
    assert stock["networking"] == {"apiServerAddress": "127.0.0.1"}
    assert packaged["nodes"] == stock["nodes"]
    assert packaged["kubeadmConfigPatches"][:1] == stock["kubeadmConfigPatches"]


def test_the_engine_is_given_no_path_since_one_from_a_snap_cannot_read_the_home(
    install, tmp_path, monkeypatch
):
    log, info = tmp_path / "log", json.dumps(json.dumps(ELSEWHERE))
    install("docker", f'info) echo {info};; *) echo "$@" >>{log}; {CAT} >/dev/null; echo layers;;')
    (tmp_path / "vendor").mkdir()
    monkeypatch.setattr(images, "_vendor", lambda _: tmp_path / "vendor")
    assert images.archive(Source(engine.Engine("docker")), print).read_text() == "layers\n"
    assert {line.split()[0] for line in log.read_text().splitlines()} == {"build", "save"}
    assert str(tmp_path) not in log.read_text()


def test_rootless_podman_gets_a_scope_of_its_own_if_that_has_the_cpu_controller(install):
    host = {"arch": "amd64", "cpus": 2, "memTotal": 1, "kernel": "6", "cgroupVersion": "v2"}
    host |= {"security": {"rootless": True}}
    without, whole = (
        json.dumps(json.dumps({"host": host | {"cgroupControllers": ["memory", "pids", *more]}}))
        for more in ([], ["cpu"])
    )
    install("podman", f"info) echo {without};;")
    assert engine.Engine("podman").delegating().scope == ()
    install("systemd-run", f"--scope) echo {whole};;")
    assert engine.Engine("podman").delegating().scope == engine.OWN_SCOPE


def test_inotify_is_read_in_the_engines_virtual_machine(install):
    info = json.dumps(json.dumps(ELSEWHERE | {"Name": "colima"}))
    install("docker", f"info) echo {info};; run) echo 128; echo 100000;;")
    [warning] = diagnosis.kernel_warnings(engine.Engine("docker"))
    assert "`colima ssh -- sudo sysctl -w fs.inotify.max_user_instances=512`" in warning


def test_the_limits_of_kindnet_and_of_podmans_nodes_are_lifted(install, tmp_path):
    install("podman", f'*) echo "$@" >>{tmp_path}/log;;')
    resources.assign(Source(engine.Engine("podman")))
    patch, _, *updates = (tmp_path / "log").read_text().splitlines()
    assert "kindnet" in patch and "limits" not in patch
    assert updates == [f"update --pids-limit=65536 {node}" for node in resources.WORKERS]
