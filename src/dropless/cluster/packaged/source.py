"""Images built from packages, and what a cluster of them needs."""

import json
import platform
from dataclasses import dataclass
from functools import partial
from typing import Any

from dropless.cluster import programs
from dropless.cluster.packaged import base_image as base
from dropless.cluster.packaged import debian, pod_network
from dropless.cluster.packaged import node_image as node
from dropless.cluster.programs import Report
from dropless.cluster.source import Source

KUBEADM_PATCHES = [
    # Root may lack CAP_SYS_RESOURCE, without which no process can lower its OOM score.
    {
        "kind": "KubeletConfiguration",
        "cgroupDriver": "cgroupfs",
        "cgroupRoot": "/",
        "oomScoreAdj": 0,
        "featureGates": {"KubeletInUserNamespace": True},
    },
    {"kind": "KubeProxyConfiguration", "oomScoreAdj": 0},
    {
        "kind": "ClusterConfiguration",
        "etcd": {"local": {"imageTag": node.ETCD_TAG}},
        "controllerManager": {"extraArgs": {"allocate-node-cidrs": "false"}},  # pod_network does
    },
]


@dataclass(frozen=True)
class PackagedSource(Source):
    node_image: str = node.TAG
    base_image: str = base.TAG
    daemon_sets: tuple[str, ...] = ("kube-proxy",)

    def is_settled(self) -> bool:
        """The private engine can pull nothing, and another that has our node image once failed to."""
        return self.engine.api_port is not None or self.engine.has_image(self.node_image)

    def is_possible(self) -> bool:
        """What is built here is for this machine, not for an engine in a virtual or remote one."""
        if not debian.is_root_on_debian():
            return False
        capacity = self.engine.capacity()
        return capacity.kernel == platform.release() and not capacity.rootless

    def fetch(self, report: Report) -> None:
        builds = {self.node_image: node.build, self.base_image: base.build}
        if missing := [build for image, build in builds.items() if not self.engine.has_image(image)]:
            report("Building images from packages (once; about a minute)")
            programs.side_by_side(*(partial(build, self.engine) for build in missing))

    def adapt(self, config: dict[str, Any]) -> None:
        config["networking"]["disableDefaultCNI"] = True
        config["kubeadmConfigPatches"] += [json.dumps(patch) for patch in KUBEADM_PATCHES]

    def prepare_nodes(self) -> None:
        pod_network.connect(self.engine)
        super().prepare_nodes()
