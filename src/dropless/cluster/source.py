"""Where the node image and the app's base image come from. This one is the usual: a registry."""

from dataclasses import dataclass
from functools import partial
from typing import Any

from dropless import workload
from dropless.cluster import nodes, programs
from dropless.cluster.engine import Engine
from dropless.cluster.programs import Report

# kindest/node:v1.34.3 as published with kind 0.31.0. No tag beside it: Podman can refuse both at once.
NODE_DIGEST = "sha256:08497ee19eace7b4b5348db5c6a1591d7752b164530a36f855cb0f2bdcbadd48"


@dataclass(frozen=True)
class Source:
    engine: Engine
    node_image: str = f"docker.io/kindest/node@{NODE_DIGEST}"
    base_image: str = f"docker.io/library/python:{workload.PYTHON}-slim"
    daemon_sets: tuple[str, ...] = ("kube-proxy", "kindnet")  # those that carry the traffic

    def fetch(self, report: Report) -> None:
        """Puts both images in the engine."""
        wanted = (self.node_image, self.base_image)
        programs.side_by_side(*(partial(self.engine.pull, image, report) for image in wanted))

    def adapt(self, config: dict[str, Any]) -> None:
        """Changes the kind config to suit the node image."""

    def prepare_nodes(self) -> None:
        """Runs while kubeadm sets the nodes up. Afterwards they can take images."""
        # With cgroup v1, kind goes on before a node has started its services.
        wait = "until ctr version >/dev/null 2>&1; do sleep 0.2; done"
        for node in nodes.ours(self.engine):
            self.engine.run("exec", node.name, "sh", "-c", wait, timeout=120)
