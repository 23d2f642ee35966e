"""The learner's own images: find them in their engine, and copy them to the nodes."""

import json
import tarfile
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path, PurePath

from dropless.cluster import folders, kind, nodes
from dropless.cluster.engine import Engine
from dropless.cluster.programs import Report
from dropless.errors import ClusterError
from dropless.model.shutdown import SIGNALS

CTR = "ctr --namespace k8s.io images"
# containerd names an image by its id a moment after the import.
TAG = f'for _ in $(seq 100); do {CTR} tag --force "$1" "$2" && exit; sleep 0.2; done; false'


@dataclass(frozen=True)
class Image:
    name: str
    id: str
    command: tuple[str, ...]  # its entrypoint, then its arguments
    env: tuple[str, ...]
    platform: str  # set where the engine can hold several platforms under one name
    stop_signal: str = "SIGTERM"

    @property
    def on_nodes(self) -> str:
        """Engines and containerd complete a short name in different ways, so pods ask for the id."""
        return f"localhost/rehearsed:{self.id[:24]}"


def find(engine: Engine, name: str) -> Image | None:
    """Nothing is pulled: the learner's engine has their credentials, and the nodes may have no network."""
    try:
        found = json.loads(engine.run("image", "inspect", "--", name))[0]
    except ClusterError:
        return None
    config = found.get("Config") or {}
    return Image(
        name,
        id=found["Id"].removeprefix("sha256:"),
        command=(*(config.get("Entrypoint") or ()), *(config.get("Cmd") or ())),
        env=tuple(config.get("Env") or ()),
        platform=f"{found['Os']}/{found['Architecture']}" if found.get("Descriptor") else "",
        stop_signal=_signal_name(str(config.get("StopSignal") or "TERM")),
    )


def _signal_name(written: str) -> str:
    """A Dockerfile can give QUIT, SIGQUIT or 3."""
    name = SIGNALS.get(int(written), written) if written.isdecimal() else written
    return f"SIG{name.upper().removeprefix('SIG')}"


def load(engine: Engine, images: Iterable[Image], report: Report) -> None:
    """Copies only what some node lacks."""
    held = {node.name: engine.run("exec", node.name, *CTR.split(), "ls", "-q") for node in nodes.ours(engine)}
    for image in {image.id: image for image in images}.values():
        lacking = [node for node, names in held.items() if image.on_nodes not in names.split()]
        config = image.id
        if any(f"sha256:{config}" not in held[node].split() for node in lacking):
            report(f"Copying {image.name} to the nodes")
            config = _copy(engine, image)
        for node in lacking:
            engine.run("exec", node, "sh", "-c", TAG, "sh", f"sha256:{config}", image.on_nodes)


def _copy(engine: Engine, image: Image) -> str:
    """Returns the id by which the nodes know it. Docker's containerd store knows it by another."""
    with folders.scratch() as folder:
        saved, archive = folder / "saved.tar", folder / "image.tar"
        engine.save([image.name], saved, *([f"--platform={image.platform}"] if image.platform else []))
        config = without_index(saved, archive)
        kind.load(engine, archive)
        return config


def without_index(saved: Path, archive: Path) -> str:
    """Copies the archive, and returns the digest of its image's config.

    The index of a pulled image lists platforms that were never pulled, and containerd then refuses the
    archive. Without the index it reads manifest.json, which lists only what is there.
    """
    with tarfile.open(saved) as old, tarfile.open(archive, "w") as new:
        for member in old:
            if member.name not in ("index.json", "oci-layout"):
                new.addfile(member, old.extractfile(member) if member.isfile() else None)
        listing = old.extractfile("manifest.json")
        assert listing
        return PurePath(json.load(listing)[0]["Config"]).stem
