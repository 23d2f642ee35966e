"""A Debian 13 root with both engines, which stands for a learner's machine. Needs root on Debian."""

import os
import subprocess
import sys
from pathlib import Path

from dropless.cluster import folders
from dropless.cluster.home import fingerprint
from dropless.cluster.packaged import debian
from dropless.course.catalogue import ROOT

SCRIPTS = ROOT / "tests/cluster/platforms"
PACKAGES = [
    *("docker.io", "docker-cli", "docker-buildx", "docker-registry", "podman", "runc", "uidmap"),
    *("iptables", "iproute2", "make", "procps", "ca-certificates", "linux-image-cloud-amd64"),
]
# The machine has them at the same paths.
SHARED = [*{Path(sys.base_prefix).resolve(), Path(sys.base_prefix)} - {Path("/usr")}, ROOT, Path(sys.prefix)]
ENTER = """set -e
cd "$1"; mkdir upper work root
mount -t overlay overlay -o "lowerdir=$2,upperdir=upper,workdir=work" root
shift 2
for path in "$@"; do
  mkdir -p "root$path"; mount --bind -o ro "$path" "root$path"
done
# An engine cannot keep its layers on an overlay.
for path in home var/lib/docker var/lib/containerd; do
  mkdir -p $path root/$path; mount --bind $path root/$path
done
mkdir root/given; mount --bind given root/given
mount --rbind /dev root/dev; mount --rbind /sys root/sys; mount -t proc proc root/proc
mount -t tmpfs -o mode=755 tmpfs root/run
cd root; mkdir old; pivot_root . old; umount --lazy /old; mount --make-rshared /
ip link set lo up
echo "127.0.0.1 localhost" > /etc/hosts; chmod 755 /root; useradd --create-home --uid 1000 learner
exec bash -eux "$SCRIPT"
"""


def root():
    assert debian.is_root_on_debian(), "Only root on Debian can make the stand-in machine."
    version = fingerprint(debian.SUITE, *PACKAGES)
    return folders.cached("debian-13", version, lambda folder: debian.unpack(folder, PACKAGES, "minbase"))


def run(script, folder, timeout, **env):
    """In namespaces of its own, with no route out. It sees `folder`/given as /given."""
    namespaces = ("unshare", "--mount", "--net", "--pid", "--fork", "--kill-child")
    settings = {"PATH": debian.PATH, "SCRIPT": SCRIPTS / script, "PYTHON": sys.executable, "COURSE": ROOT}
    result = subprocess.run(
        [*namespaces, "sh", "-c", ENTER, "sh", folder, root(), *SHARED],
        env={name: os.fspath(value) for name, value in (settings | env).items()},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        timeout=timeout,
    )
    assert result.returncode == 0, result.stdout[-6000:]
    return result.stdout
