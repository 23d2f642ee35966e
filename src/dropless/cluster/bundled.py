"""The images in a bundle: saved from one engine, and loaded into another that can pull nothing."""

import gzip
import shutil
from dataclasses import replace
from pathlib import Path

from dropless import workload
from dropless.cluster import images
from dropless.cluster.home import bundled, fingerprint
from dropless.cluster.programs import Report
from dropless.cluster.source import Source
from dropless.errors import ClusterError


def export(source: Source, folder: Path, report: Report) -> None:
    node, app = folder / "node" / _version(source), folder / "images" / images.version(source)
    app.mkdir(parents=True)
    shutil.copyfile(images.archive(source, report), app / "images.tar")
    report("Saving the node image")
    node.mkdir(parents=True)
    (node / "architecture").write_text(source.engine.capacity().architecture)
    # `save` keeps a tag but drops a digest, which is the only name that the stock image has.
    source.engine.run("tag", source.node_image, _tag(source))
    source.engine.save([_tag(source)], saved := node / "node.tar")
    with saved.open("rb") as plain, gzip.open(node / "node.tar.gz", "wb", compresslevel=1) as small:
        shutil.copyfileobj(plain, small, 1 << 20)
    saved.unlink()


def load(source: Source, report: Report) -> Source | None:
    """The source as a bundle holds it, if the course was installed from one that does."""
    node, engine = bundled("node", _version(source)), source.engine
    if not node:
        return None
    if not (engine.has_image(_tag(source)) and engine.has_image(workload.IMAGES["app"])):
        packed, found = (node / "architecture").read_text(), engine.capacity().architecture
        if packed != found:
            cause = f"The bundle's images are for {packed}, and {engine.program} runs on {found}."
            raise ClusterError(cause, "Ask for a bundle that was made on a machine like this one.")
        report("Loading the bundle's images (once)")
        # The nodes get the app's images from the archive, but a rehearsal looks for them in the engine.
        for archive in (images.archive(source, report), node / "node.tar.gz"):
            engine.read(archive, "load")
    return replace(source, node_image=_tag(source))


def _version(source: Source) -> str:
    """By the name that its kind of source gives the node image, which `load` replaces."""
    return fingerprint(type(source).node_image, images.version(source))


def _tag(source: Source) -> str:
    return f"localhost/dropless-bundled-node:{_version(source)}"
