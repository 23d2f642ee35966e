"""What else depends on Docker's containerd store and on BuildKit. It runs as a normal user."""

import sys
from types import SimpleNamespace

from dropless.classroom.shared import registry
from dropless.cluster import choice, own_images
from dropless.cluster.source import Source

engine = choice.choose_engine(print)
assert "io.containerd.snapshotter" in engine.run("info")
assert engine.run("buildx", "du", "--verbose").count("compileall"), "BuildKit did not build the app"

# Only one of its two platforms was pulled.
image = own_images.find(engine, Source.base_image)
own_images.load(engine, [image], print)
assert image.on_nodes in engine.run("exec", "dropless-worker", *own_images.CTR.split(), "ls", "-q")

arm_node = {"metadata": {"name": "n"}, "spec": {}, "status": {"nodeInfo": {"architecture": "arm64"}}}
prefix = registry.prefix(f"{sys.argv[1]}/class")
registry.push(SimpleNamespace(get=lambda _: {"items": [arm_node]}), prefix, print)
files = engine.run("run", "--rm", "--platform=linux/arm64", f"{prefix}1", "ls", "-R", "/opt/course")
assert "aarch64-linux-gnu.so" in files and "x86_64-linux-gnu.so" not in files
