"""As much of the usual platforms as can be run here. The first three tests need root on Debian."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from harness import debian_13

from dropless import workload
from dropless.cluster import choice, programs
from dropless.cluster.home import home
from dropless.cluster.packaged import PackagedSource, debian
from dropless.course.catalogue import ROOT

pytestmark = pytest.mark.soak


@pytest.fixture
def machine(tmp_path):
    """Its folder `given` holds the packaged Python image, and the app's wheels for both processors."""
    (tmp_path / "given").mkdir()
    engine = choice.choose_engine(print)
    PackagedSource(engine).fetch(print)
    engine.save([PackagedSource.base_image], tmp_path / "given/base.tar")
    for architecture in ("x86_64", "aarch64"):
        download(
            tmp_path,
            *("--requirement", workload.CONTEXT / "requirements.txt", "--no-deps"),
            *(f"--platform={glibc}_{architecture}" for glibc in ("manylinux2014", "manylinux_2_28")),
        )
    yield tmp_path
    shutil.rmtree(tmp_path)


def download(machine, *arguments):
    programs.run(sys.executable, "-m", "pip", "download", "--dest", machine / "given/wheels", *arguments)


def test_a_normal_user_gets_from_make_start_to_a_passed_exercise_with_buildkit(machine):
    given = machine / "given"
    choice.choose_engine(print).save([PackagedSource.node_image], given / "node.tar")
    download(machine, "--constraint", ROOT / "requirements.txt", ROOT, "uv", "hatchling", "editables")
    shutil.copytree(home() / "tools", given / "tools", symlinks=True)
    for name in programs.run("git", "-C", ROOT, "ls-files").splitlines():
        (given / "course" / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, given / "course" / name)
    images = {"BASE": PackagedSource.base_image, "NODE": PackagedSource.node_image}
    said = debian_13.run("docker.sh", machine, 1500, BASE_PYTHON=Path(sys.executable).resolve(), **images)
    print(said)
    assert "Pulling docker.io/kindest/node" in said
    assert "✓ Passed" in said


def test_rootless_podman_pulls_builds_saves_and_loads(machine):
    said = debian_13.run("podman.sh", machine, 600, BASE=PackagedSource.base_image)
    assert "cgroups" in said.rpartition("findings:")[2]  # this kernel delegates nothing


def test_doctor_pausing_and_freezing_under_cgroup_v2(tmp_path):
    debian.install("qemu-system-x86", "e2fsprogs")
    root, disk = tmp_path / "root", tmp_path / "disk"
    programs.run("cp", "--archive", debian_13.root(), root)
    for path in debian_13.SHARED:
        if not (copy := root / path.relative_to("/")).exists():
            copy.parent.mkdir(parents=True, exist_ok=True)
            programs.run("cp", "--archive", f"{path}/.", copy)
    (root / "command").write_text(f"{sys.executable} {debian_13.SCRIPTS}/vm.py")
    programs.run("mkfs.ext4", "-q", "-O", "^has_journal", "-d", root, disk, "6G", env={"PATH": debian.PATH})
    try:
        said = programs.run(
            *("qemu-system-x86_64", "-accel", "tcg", "-cpu", "max", "-m", "2048", "-nic", "none"),
            *("-nographic", "-no-reboot", "-drive", f"file={disk},format=raw,if=virtio,cache=unsafe"),
            *("-kernel", root / "vmlinuz", "-initrd", root / "initrd.img", "-append"),
            f"console=ttyS0 quiet panic=-1 root=/dev/vda rw init={debian_13.SCRIPTS}/vm_init.sh",
            timeout=900,
        )
    finally:
        shutil.rmtree(tmp_path)
    print(said)
    assert "exit status 0" in said


@pytest.mark.parametrize("system", ["apple-darwin", "manylinux_2_28"])
@pytest.mark.parametrize("architecture", ["x86_64", "aarch64"])
def test_what_a_learner_installs_has_wheels(architecture, system):
    wanted = ("--python-platform", f"{architecture}-{system}", "--only-binary", ":all:")
    command = (sys.executable, ROOT / "scripts/uv_pip.py", "compile", *wanted, "--constraints")
    result = subprocess.run(
        [*command, ROOT / "requirements.txt", ROOT / "pyproject.toml"], capture_output=True, text=True
    )
    assert result.returncode == 0, result.stderr[-2000:]
