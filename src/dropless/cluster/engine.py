"""A container engine, Docker or Podman, through its command line."""

import json
import shutil
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from dropless.cluster import products, programs
from dropless.errors import ClusterError

PROCESSORS = {"x86_64": "amd64", "aarch64": "arm64"}  # as images and Kubernetes name them
ARCHITECTURES = {processor: architecture for architecture, processor in PROCESSORS.items()}
OWN_SCOPE = ("systemd-run", "--scope", "--user", "--quiet", "--property=Delegate=yes")


@dataclass(frozen=True)
class Capacity:
    """Of the machine that runs the containers, which on macOS is a virtual one."""

    architecture: str  # as in `uname -m`
    cpus: int
    memory: int
    kernel: str
    rootless: bool
    delegated: bool  # cgroup v2, with the cpu, memory and pids controllers
    product: products.Product = products.LINUX

    @property
    def processor(self) -> str:
        return PROCESSORS.get(self.architecture, self.architecture)


@dataclass(frozen=True)
class Engine:
    program: str
    env: dict[str, str] = field(default_factory=dict)
    api_port: int | None = None  # set if only this port of the engine can be reached
    scope: tuple[str, ...] = ()  # a command under which `info` and kind have to run

    def run(self, *arguments: programs.Word, **options: Any) -> str:
        return programs.run(self.program, *arguments, env=self.env, **options)

    def complaint(self) -> str | None:
        """Why the engine cannot be used, if it cannot."""
        try:
            self.run("ps", "--quiet", timeout=8)
        except ClusterError as error:
            return error.cause
        return None

    def has_image(self, image: str) -> bool:
        try:
            self.run("image", "inspect", image)
        except ClusterError:
            return False
        return True

    def pull(self, image: str, report: programs.Report) -> None:
        if self.has_image(image):
            return
        name = image.partition("@")[0]
        report(f"Pulling {name} (once; this can take a few minutes)")
        try:
            self.run("pull", "--quiet", image)
        except ClusterError as error:
            raise ClusterError(
                f"Could not pull {name}. {error.cause}",
                f"Check your network and {self.program}'s proxy settings; past a rate limit, "
                f"`{self.program} login` helps. Then run `dropless up` again.",
            ) from None

    def read(self, file: Path, *arguments: programs.Word, cure: str = programs.ASK_DOCTOR) -> None:
        """Runs a command that reads the file from its standard input."""
        programs.pipe(self.program, *arguments, file=file, to="stdin", env=self.env, cure=cure)

    def save(self, images: list[str], archive: Path, *flags: str) -> None:
        # Without the flag, Podman takes the other names for more tags of the first image.
        flags += ("--multi-image-archive",) if self.program == "podman" else ()
        programs.pipe(self.program, "save", *flags, "--", *images, file=archive, to="stdout", env=self.env)

    def info(self) -> dict[str, Any]:
        command = (*self.scope, self.program, "info", "--format", "{{json .}}")
        return dict(json.loads(programs.run(*command, env=self.env, timeout=30)))

    def capacity(self) -> Capacity:
        return read_capacity(self.info())

    def delegating(self) -> Engine:
        """Rootless Podman reports the controllers of the terminal's cgroup, which can lack `cpu`."""
        with suppress(ClusterError):
            if self.program == "podman" and (found := self.capacity()).rootless and not found.delegated:
                scoped = replace(self, scope=OWN_SCOPE)
                return scoped if scoped.capacity().delegated else self
        return self


def read_capacity(info: dict[str, Any]) -> Capacity:
    """Reads the fields that kind itself judges an engine by."""
    if host := info.get("host"):  # Podman
        controllers = set(host.get("cgroupControllers") or [])
        return Capacity(
            architecture=ARCHITECTURES.get(host["arch"], host["arch"]),
            cpus=host["cpus"],
            memory=host["memTotal"],
            kernel=host["kernel"],
            rootless=host["security"]["rootless"],
            delegated=host["cgroupVersion"] == "v2" and controllers >= {"cpu", "memory", "pids"},
            product=products.of(info),
        )
    limits = (
        info["CgroupDriver"] != "none" and info["MemoryLimit"] and info["PidsLimit"] and info["CPUShares"]
    )
    return Capacity(
        architecture=info["Architecture"],
        cpus=info["NCPU"],
        memory=info["MemTotal"],
        kernel=info["KernelVersion"],
        rootless="name=rootless" in (info["SecurityOptions"] or []),
        delegated=info.get("CgroupVersion") == "2" and limits,
        product=products.of(info),
    )


def installed() -> list[Engine]:
    """The user's engines, in kind's order of preference."""
    engines = [Engine(program) for program in ("docker", "podman") if shutil.which(program)]
    return [engine for engine in engines if not _is_alias(engine)]


def _is_alias(engine: Engine) -> bool:
    """Podman can be installed under the name `docker` too."""
    try:
        return engine.program == "docker" and "podman" in engine.run("--version").lower()
    except ClusterError:
        return False


def unavailable() -> ClusterError:
    """For when none of the user's engines answers."""
    for engine in installed():
        complaint = engine.complaint() or ""
        if "permission denied" in complaint.lower() and engine.program == "docker":
            cure = "Run `sudo usermod -aG docker $USER`, then log out and in again."
        elif engine.program == "docker":
            cure = "Start Docker Desktop, or run `colima start` or `sudo systemctl start docker`."
        else:
            cure = "On macOS, run `podman machine start`. On Linux, `podman info` says what is wrong."
        return ClusterError(f"{engine.program.title()} does not answer. {complaint}", cure)
    return ClusterError("Neither Docker nor Podman is installed.", "Install one of them and start it.")
