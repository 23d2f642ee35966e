"""The products that run a container engine, and how each one changes its settings."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Product:
    name: str
    more_memory: str
    more_cpus: str
    as_root: str  # runs a command on the engine's kernel


def _runs(command: str, memory: str, cpus: str) -> tuple[str, str]:
    return f"Run `{command.format(memory)}`.", f"Run `{command.format(cpus)}`."


_IN_A_NODE = "docker exec dropless-worker"  # a node is privileged, and these products offer no other way in
_SETTINGS = "Raise it in Docker Desktop, under Settings, Resources."
_WSL = "Set `{}` under `[wsl2]` in %UserProfile%\\.wslconfig, then run `wsl --shutdown`."
_LARGER = "Use a larger machine, or ask your instructor for a shared cluster."

LINUX = Product("Linux", _LARGER, _LARGER, "sudo")
WSL = Product("WSL 2", _WSL.format("memory=5GB"), _WSL.format("processors=2"), "sudo")
DOCKER_DESKTOP = Product("Docker Desktop", _SETTINGS, _SETTINGS, _IN_A_NODE)
ORBSTACK = Product("OrbStack", *_runs("orb config set {}", "memory_mib 4096", "cpu 2"), _IN_A_NODE)
RANCHER_DESKTOP = Product(
    "Rancher Desktop",
    *_runs("rdctl set --virtual-machine.{}", "memory-in-gb=4", "number-cpus=2"),
    "rdctl shell sudo",
)
PODMAN_MACHINE = Product(
    "a Podman machine",
    *_runs(
        "podman machine stop && podman machine set {} && podman machine start", "--memory 4096", "--cpus 2"
    ),
    "podman machine ssh sudo",
)


def colima(profile: str = "") -> Product:
    flag = f" --profile {profile}" if profile else ""
    restart = f"colima stop{flag} && colima start{flag} {{}}"
    return Product("Colima", *_runs(restart, "--memory 4", "--cpu 2"), f"colima ssh{flag} -- sudo")


def of(info: dict[str, Any]) -> Product:
    """From the engine's `info`. On Windows, all products get their memory from WSL."""
    podman = info.get("host") or {}
    name, system = info.get("Name", ""), info.get("OperatingSystem", "")
    if "microsoft" in (podman.get("kernel") or info.get("KernelVersion", "")).lower():
        return WSL
    if podman:
        return PODMAN_MACHINE if podman.get("serviceIsRemote") else LINUX
    if name.partition("-")[0] == "colima":
        return colima(name.partition("-")[2])
    if name == "lima-rancher-desktop":
        return RANCHER_DESKTOP
    return next((it for it in (DOCKER_DESKTOP, ORBSTACK) if system.startswith(it.name)), LINUX)
