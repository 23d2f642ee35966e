"""What is known to break a cluster, each with its cure. Pure: `diagnosis` gathers the facts."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Literal
from urllib.parse import urlsplit

from dropless.cluster.engine import Capacity
from dropless.cluster.products import Product

GIB = 2**30
MEMORY_NEEDED = 1.7 * GIB  # what an engine that was given 2 GB reports, at least; idle nodes take 1 GiB
MEMORY_ADVISED = 3.5 * GIB  # what an engine that was given 4 GB reports, at least
DISK_ADVISED = 5 * GIB
INOTIFY_ADVISED = {"max_user_instances": 512, "max_user_watches": 65536}

type Level = Literal["ok", "warning", "problem"]


@dataclass(frozen=True)
class Finding:
    level: Level  # with a problem, `up` cannot work; with a warning, it may
    subject: str
    detail: str
    cure: str = ""


def of_engine(capacity: Capacity, env: Mapping[str, str]) -> Iterator[Finding]:
    memory, product = f"{capacity.memory / GIB:.1f} GiB", capacity.product
    if capacity.memory < MEMORY_ADVISED:
        level: Level = "problem" if capacity.memory < MEMORY_NEEDED else "warning"
        yield Finding(level, "memory", f"The engine has {memory}; the labs want 4 GiB.", product.more_memory)
    else:
        yield Finding("ok", "memory", memory)

    if capacity.cpus < 2:
        yield Finding(
            "warning", "CPUs", "The engine has one; with under two, labs take longer.", product.more_cpus
        )
    else:
        yield Finding("ok", "CPUs", str(capacity.cpus))

    native = capacity.processor
    forced = env.get("DOCKER_DEFAULT_PLATFORM")
    if forced and not {native, capacity.architecture} & set(forced.split("/")):
        detail = f"DOCKER_DEFAULT_PLATFORM is {forced}, and nodes cannot boot under emulation on {native}."
        yield Finding("problem", "platform", detail, "Run `unset DOCKER_DEFAULT_PLATFORM`.")
    else:
        yield Finding("ok", "platform", f"linux/{native}")

    if capacity.rootless and not capacity.delegated:
        yield Finding(
            "problem",
            "cgroups",
            "A rootless engine needs cgroup v2, with the cpu, memory and pids controllers delegated.",
            "Run `sudo systemctl edit user@.service`, add `Delegate=yes` under `[Service]`, and reboot.\n"
            "If that is set, start with `systemd-run --scope --user -p Delegate=yes dropless start`.\n"
            "See https://kind.sigs.k8s.io/docs/user/rootless/",
        )


def of_inotify(limits: Mapping[str, int], product: Product) -> Finding:
    low = {name: advised for name, advised in INOTIFY_ADVISED.items() if limits[name] < advised}
    detail = ", ".join(f"{name} is {limits[name]}" for name in low or limits)
    if not low:
        return Finding("ok", "inotify", detail)
    settings = " ".join(f"fs.inotify.{name}={advised}" for name, advised in low.items())
    detail += ': lab 14 may run fewer replicas, and a node may fail with "too many open files".'
    return Finding("warning", "inotify", detail, f"Run `{product.as_root} sysctl -w {settings}`.")


def of_proxy(env: Mapping[str, str]) -> Finding:
    """Names the variables but never their values, which can hold a password."""
    names = sorted(name for name in env if name.lower() in ("http_proxy", "https_proxy") and env[name])
    if not names:
        return Finding("ok", "proxy", "none")
    if local := [name for name in names if _is_loopback(env[name])]:
        return Finding(
            "warning",
            "proxy",
            f"The proxy in {', '.join(local)} is on loopback, where the nodes cannot reach it.",
            "The labs need no proxy. For nodes to pull your own images, use an address that containers can "
            "reach, then run `dropless down` and `dropless up`.",
        )
    direct = {host.strip() for name in ("NO_PROXY", "no_proxy") for host in env.get(name, "").split(",")}
    if direct & {"127.0.0.1", "*"}:
        return Finding("ok", "proxy", "set, and not used for 127.0.0.1")
    detail = f"The proxy in {', '.join(names)} can capture your own tools' requests to the API server."
    return Finding("warning", "proxy", detail, 'Run `eval "$(dropless env)"`, which sets NO_PROXY.')


def _is_loopback(proxy: str) -> bool:
    try:
        host = urlsplit(proxy if "//" in proxy else f"//{proxy}").hostname or ""
    except ValueError:
        return False
    return host in ("localhost", "::1") or host.startswith("127.")


def of_disk(free: int) -> Finding:
    detail = f"{free / GIB:.1f} GiB free"
    if free < DISK_ADVISED:
        return Finding("warning", "disk", detail, "Make room: the images and nodes want 5 GiB.")
    return Finding("ok", "disk", detail)


def of_load(busy_percent: float, cpus: int) -> Finding:
    idle = cpus * (1 - busy_percent / 100)
    detail = f"{idle:.1f} of {cpus} CPUs idle"
    if idle < min(1, cpus / 2):
        cure = "Labs take longer on a busy machine. To make them faster, close busy programs."
        return Finding("warning", "load", detail, cure)
    return Finding("ok", "load", detail)
