"""Debian's packages: installed on this machine, or unpacked to make an image."""

import functools
import os
import platform
import shutil
import threading
from contextlib import suppress
from pathlib import Path

from dropless.cluster import folders, programs
from dropless.cluster.engine import Engine
from dropless.errors import ClusterError

SUITE = "trixie"
PATH = "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin"
CURE = "Check that `apt-get update` reaches Debian's archive, then run `dropless up` again."

_installing = threading.Lock()  # images are built side by side


def is_root_on_debian() -> bool:
    try:
        return os.geteuid() == 0 and platform.freedesktop_os_release()["ID"] == "debian"
    except OSError:
        return False


@functools.cache
def install(*packages: str) -> None:
    env = {"DEBIAN_FRONTEND": "noninteractive", "PATH": PATH}
    # An unreachable third-party source fails the update; if Debian's own is missing, the install says so.
    with suppress(ClusterError):
        programs.run("apt-get", "update", env=env)
    options = ("--yes", "--no-install-recommends", "--option=DPkg::Lock::Timeout=120")
    programs.run("apt-get", "install", *options, *packages, env=env, cure=CURE)


def unpack(root: Path, packages: list[str], variant: str = "extract") -> None:
    """Fills `root` with the packages and their dependencies. `extract` runs none of their scripts."""
    with _installing:
        install("mmdebstrap", "debian-archive-keyring", "gpg", "mount")
    # In a mount namespace of its own, a killed mmdebstrap cannot leave /dev mounted in a scratch folder.
    programs.run(
        *("unshare", "--mount", "mmdebstrap", f"--variant={variant}", f"--include={','.join(packages)}"),
        *(SUITE, root),
        env={"PATH": PATH},
        cure=CURE,
    )
    for unread in ("doc", "info", "locale", "man"):
        shutil.rmtree(root / "usr/share" / unread, ignore_errors=True)
    # mmdebstrap notes this machine's name, resolver and mirror, and a bundle carries the image to others.
    for local in ("hostname", "resolv.conf", "apt/sources.list"):
        (root / "etc" / local).unlink(missing_ok=True)
        (root / "etc" / local).touch()


def import_image(engine: Engine, root: Path, tag: str, *instructions: str) -> None:
    """Makes an image of one layer from a folder."""
    root.chmod(0o755)
    changes = [f"--change={instruction}" for instruction in (f"ENV PATH={PATH}", *instructions)]
    with folders.scratch() as folder:
        programs.run("tar", "--create", "--file", folder / "layer.tar", "--directory", root, ".")
        engine.read(folder / "layer.tar", "import", *changes, "-", tag)
