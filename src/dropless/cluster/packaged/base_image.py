"""Builds what stands in for the slim Python image: Debian's shell and tools, and conda-forge's Python."""

import shutil
from pathlib import Path

from dropless import workload
from dropless.cluster import folders, tools
from dropless.cluster.engine import Engine
from dropless.cluster.home import fingerprint
from dropless.cluster.packaged import debian

REVISION = "2"  # raise it when a change to this code changes the image
PACKAGES = ["base-files", "libstdc++6", "dash", "coreutils", "grep", "netbase"]  # gRPC needs libstdc++
PYTHON = f"python {workload.PYTHON}.* *_cp{workload.PYTHON.replace('.', '')}"  # not the free-threaded build
PREFIX = Path("/usr/local")  # as in the slim image
TAG = f"localhost/dropless-packaged-python:{fingerprint(REVISION, debian.SUITE, PYTHON, *PACKAGES)}"


def build(engine: Engine) -> None:
    with folders.scratch() as folder:
        root, conda = folder / "root", folder / "conda"
        debian.unpack(root, PACKAGES)
        tools.install([PYTHON], conda, runs_at=PREFIX)
        local = root / PREFIX.relative_to("/")
        unused = shutil.ignore_patterns(
            "__pycache__", "*.a", "*tcl*", "*tk*", "*icu*", "idlelib", "ensurepip"
        )
        shutil.copytree(conda / "lib", local / "lib", symlinks=True, ignore=unused, dirs_exist_ok=True)
        (local / "bin").mkdir(exist_ok=True)
        shutil.copy(conda / "bin/python3", local / "bin")
        (local / "bin/python").symlink_to("python3")
        # BuildKit looks the user of each step up, even root.
        (root / "etc/passwd").write_text("root:x:0:0:root:/root:/bin/sh\n")
        (root / "etc/group").write_text("root:x:0:\n")
        debian.import_image(engine, root, TAG)
