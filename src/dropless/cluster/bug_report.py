"""What a bug report needs. It holds only the facts that are named here, and no value of a variable."""

import os
import platform
import re
from collections.abc import Iterator
from contextlib import suppress
from importlib import metadata
from pathlib import Path

from dropless.cluster import choice, health, nodes, startup, tools
from dropless.cluster.engine import read_capacity
from dropless.errors import ClusterError

LIBRARIES = ("dropless", "jupyterlab", "kubernetes", "py-rattler")
VARIABLES = re.compile(r"(?i)(DOCKER|CONTAINER|KIND|DROPLESS)_\w+|\w+_proxy|KUBECONFIG")
DOCKER = ("ServerVersion", "OperatingSystem", "Driver", "DriverStatus", "CgroupVersion", "CgroupDriver")
PODMAN = ("cgroupVersion", "cgroupManager", "cgroupControllers", "networkBackend")
# An engine's or pip's message can quote an address with a password or a token in it.
SECRETS = re.compile(r"(?<=://)\S+(?=@)|(?<=[?&])\S+=\S+|\S+:\S+(?=@(?!sha256:))")


def facts() -> dict[str, str]:
    found = {
        **{name: metadata.version(name) for name in LIBRARIES},
        "python": platform.python_version(),
        "system": platform.platform(),
        "tools": " ".join(tools.CLIENTS),
        "variables that are set": " ".join(sorted(filter(VARIABLES.fullmatch, os.environ))) or "none",
        "last failure of up": startup.failure() or "none",
    }
    with suppress(ClusterError):  # `doctor` says why
        for name, value in _engine():
            found[name] = value
    return {name: redacted(value) for name, value in found.items()}


def redacted(text: str) -> str:
    return SECRETS.sub("***", re.sub(rf"{re.escape(str(Path.home()))}\b", "~", text))


def _engine() -> Iterator[tuple[str, str]]:
    for engine in choice.running_engines()[:1]:
        capacity = read_capacity(info := engine.info())
        yield "engine", engine.run("--version").strip()
        yield "engine's kernel", f"{capacity.kernel} {capacity.architecture}"
        yield "rootless", str(capacity.rootless)
        settings = info.get("host") or info
        yield from ((name, str(settings[name])) for name in (*DOCKER, *PODMAN) if name in settings)
        yield "nodes", ", ".join(f"{node.name} {node.status}" for node in nodes.ours(engine)) or "none"
        yield "system pods", health.kubectl("get", "pods", "--namespace=kube-system").strip()
