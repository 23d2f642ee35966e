"""Pinned programs from conda-forge."""

import shutil
from pathlib import Path
lazy import asyncio

lazy import rattler

from dropless.cluster import kubectl_release
from dropless.cluster.home import bundled, fingerprint, home, tool
from dropless.cluster.programs import Report
from dropless.errors import ClusterError

KUBERNETES = "1.34.3"
KIND = "kubernetes-kind==0.31.0"
CLIENTS = [KIND, f"kubernetes-client=={KUBERNETES}"]


def install_clients(report: Report) -> None:
    prefix = home() / "tools"
    stamp = prefix / "installed"
    if stamp.exists() and stamp.read_text().split() == CLIENTS:
        return
    shutil.rmtree(prefix, ignore_errors=True)
    if packed := bundled("tools", fingerprint(*CLIENTS)):
        for program in shutil.copytree(packed, prefix / "bin").iterdir():
            program.chmod(0o755)
    else:
        report("Downloading kind and kubectl")
        if platform := kubectl_release.NOT_ON_CONDA_FORGE.get(str(rattler.Subdir.current())):
            install([KIND], prefix)
            kubectl_release.download(KUBERNETES, platform, tool("kubectl"))
        else:
            install(CLIENTS, prefix)
    stamp.write_text(" ".join(CLIENTS))


def export_clients(folder: Path) -> None:
    """For a bundle. They need nothing else that conda installs with them."""
    (packed := folder / "tools" / fingerprint(*CLIENTS)).mkdir(parents=True)
    for name in ("kind", "kubectl"):
        shutil.copyfile(tool(name), packed / name)


def install(specs: list[str], prefix: Path, runs_at: Path | None = None) -> None:
    """`runs_at` is where an image will hold the files."""

    async def solve_and_install() -> None:
        cache = home() / "conda"
        records = await rattler.solve(
            ["conda-forge"],
            specs,
            gateway=rattler.Gateway(cache_dir=cache / "repodata"),
            virtual_packages=rattler.VirtualPackage.detect(),
        )
        await rattler.install(
            records, prefix, cache / "packages", show_progress=False, alternative_target_prefix=runs_at
        )

    try:
        asyncio.run(solve_and_install())
    except Exception as error:  # rattler's errors share no base class
        raise ClusterError(
            f"Could not download {', '.join(specs)} from conda-forge: {error}",
            "Check your network connection and proxy settings, then run `dropless up` again.",
        ) from None
