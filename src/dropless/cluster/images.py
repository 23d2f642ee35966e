"""Builds the images of the demo app and the traffic generator."""

import sys
import tarfile
from collections.abc import Mapping
from pathlib import Path

from dropless import workload
from dropless.cluster import folders, programs
from dropless.cluster.engine import ARCHITECTURES
from dropless.cluster.home import bundled, fingerprint
from dropless.cluster.source import Source


def version(source: Source) -> str:
    return fingerprint(workload.digest(), source.base_image)


def archive(source: Source, report: programs.Report) -> Path:
    """One archive of all the images, built unless it is up to date."""

    def save(folder: Path) -> None:
        report("Building the demo app's images")
        build(source, workload.IMAGES)
        source.engine.save(list(workload.IMAGES.values()), folder / "images.tar")

    wanted = version(source)
    return (bundled("images", wanted) or folders.cached("images", wanted, save)) / "images.tar"


def build(source: Source, tags: Mapping[str, str], processor: str = "") -> None:
    """`tags` names each stage. For another processor than its own, the engine needs an emulator."""
    flags, cure = [f"--build-arg=BASE={source.base_image}"], programs.ASK_DOCTOR
    if processor:
        flags.append(f"--platform=linux/{processor}")
        cure = (
            f"The engine has to emulate {processor}. Docker Desktop, Colima and a Podman machine do. "
            "On Linux, install qemu-user-static."
        )
    architecture = ARCHITECTURES.get(processor, processor) or source.engine.capacity().architecture
    with folders.scratch() as folder:
        # Docker takes an archive that begins with a PAX header for a Dockerfile.
        with tarfile.open(context := folder / "context.tar", "w", format=tarfile.GNU_FORMAT) as tar:
            for path in sorted(workload.CONTEXT.iterdir()):
                tar.add(path, path.name, filter=_for_anyone)
            tar.add(_vendor(architecture), "vendor", filter=_for_anyone)
        for stage, tag in tags.items():
            source.engine.read(context, "build", *flags, f"--target={stage}", f"--tag={tag}", "-", cure=cure)


def _vendor(architecture: str) -> Path:
    """The app's libraries, for the image's Python and platform rather than this machine's."""
    requirements = workload.CONTEXT / "requirements.txt"

    def install(folder: Path) -> None:
        programs.run(
            *(sys.executable, "-m", "pip", "install", "--quiet", "--target", folder, "-r", requirements),
            *("--python-version", workload.PYTHON, "--only-binary", ":all:", "--no-compile", "--no-deps"),
            *(f"--platform={glibc}_{architecture}" for glibc in ("manylinux2014", "manylinux_2_28")),
            cure="Check your network connection and pip's settings, then run `dropless up` again.",
        )

    wanted = fingerprint(requirements.read_text(), workload.PYTHON, architecture)
    return folders.cached("vendor", wanted, install)


def _for_anyone(member: tarfile.TarInfo) -> tarfile.TarInfo | None:
    """COPY keeps permissions and the app is not root, so a strict umask would lock it out of its own code."""
    if "__pycache__" in member.name:
        return None
    member.mode, member.uid, member.gid = 0o755 if member.isdir() else 0o644, 0, 0
    return member
