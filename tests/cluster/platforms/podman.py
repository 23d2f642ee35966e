"""What the course asks of rootless Podman, short of running nodes. It runs as a normal user."""

import sys
from pathlib import Path

from dropless import cluster, workload
from dropless.cluster import choice, images, own_images
from dropless.cluster.source import Source

engine = choice.choose_engine(print).delegating()
assert engine.program == "podman" and engine.capacity().rootless
source = Source(engine, f"docker.io/kindest/node@{sys.argv[1]}")
source.fetch(print)
assert engine.has_image(source.node_image) and engine.has_image(source.base_image)

archive = images.archive(source, print)
engine.run("rmi", *workload.IMAGES.values())
engine.read(archive, "load")
loaded = {stage: own_images.find(engine, name) for stage, name in workload.IMAGES.items()}
assert len({image.id for image in loaded.values()}) == len(workload.IMAGES)
assert loaded["sigquit"].stop_signal == "SIGQUIT"

engine.save([workload.IMAGES["app"]], Path("saved.tar"))
assert own_images.without_index(Path("saved.tar"), Path("copy.tar")) == loaded["app"].id
print("findings:", *(finding.subject for finding in cluster.doctor()))
