"""How many replicas of the demo app this machine has room for."""

import math
import re
from dataclasses import dataclass

from dropless.cluster import choice
from dropless.errors import ClusterError

from . import nodes
from .api import Api

MIB, GIB = 2**20, 2**30
POD_MEMORY = 25 * MIB  # a pod with its sandbox and shim takes about 17 MiB
RESERVE = GIB  # for the control plane to grow, and for the learner's browser; at most half of what is free
POD_TASKS = 20  # most are the threads of its shim
POD_INOTIFY, IDLE_INOTIFY = 2, 70  # under cgroup v2, each container and sandbox takes an instance
MOST, STEP = 200, 10
# In a node, /sys/fs/cgroup is the node's own cgroup.
READ = """grep MemAvailable /proc/meminfo
cd /sys/fs/cgroup
[ -e cgroup.controllers ] && echo "inotify: $(cat /proc/sys/fs/inotify/max_user_instances)" || cd pids
[ ! -e pids.max ] || echo "tasks: $(cat pids.current) of $(cat pids.max)"
"""


@dataclass(frozen=True)
class Room:
    memory: int  # free bytes
    pods: int  # that the workers will still accept
    tasks: float = math.inf  # that the workers may still start
    inotify: float = math.inf  # the kernel's limit on instances, where pods need them

    @property
    def replicas(self) -> int:
        if (fitting := int(min(MOST, *self._limits.values())) // STEP * STEP) < STEP:
            raise ClusterError(
                f"There is no room for even {STEP} replicas, for lack of {self._lack}: {self._free}.",
                "Close other programs and other labs. `dropless doctor` says how to give the engine more.",
            )
        return fitting

    def __str__(self) -> str:
        if self.replicas == MOST:
            return f"This machine runs the full {MOST} replicas: {self._free}."
        fewer = f"{self.replicas} replicas and not {MOST}"
        return f"This machine runs {fewer}, for lack of {self._lack}: {self._free}."

    @property
    def _limits(self) -> dict[str, float]:
        return {
            "room on the workers": self.pods,
            "memory": (self.memory - min(RESERVE, self.memory // 2)) // POD_MEMORY,
            "tasks that a node may run": self.tasks / POD_TASKS,
            "inotify instances (see `dropless doctor`)": (self.inotify - IDLE_INOTIFY) / POD_INOTIFY,
        }

    @property
    def _lack(self) -> str:
        return min(self._limits, key=lambda name: self._limits[name])

    @property
    def _free(self) -> str:
        return f"{self.memory / GIB:.1f} GiB of memory is free, and the workers take {self.pods} more pods"


def measure() -> Room:
    api, engine = Api(), choice.choose_engine(lambda _: None)
    workers = {n["metadata"]["name"]: n for n in api.get(nodes.NODES, labelSelector=nodes.WORKERS)["items"]}
    staying = [
        pod
        for pod in api.get("/api/v1/pods", resourceVersion=0)["items"]
        if pod["spec"].get("nodeName") in workers and "deletionTimestamp" not in pod["metadata"]
    ]
    slots = sum(int(node["status"]["allocatable"]["pods"]) for node in workers.values())
    return room([engine.run("exec", name, "sh", "-c", READ) for name in workers], slots - len(staying))


def room(readings: list[str], pods: int) -> Room:
    """From each worker's answer to READ. The nodes share one kernel, and each reports all of its memory."""
    text = "".join(readings)
    free_tasks = [int(most) - int(used) for used, most in re.findall(r"tasks: (\d+) of (\d+)", text)]
    inotify = min(map(int, re.findall(r"inotify: (\d+)", text)), default=math.inf)
    return Room(available(readings[0]), pods, min(free_tasks, default=math.inf) * len(readings), inotify)


def available(meminfo: str) -> int:
    """What can be had without swapping, in bytes."""
    [kilobytes] = re.findall(r"^MemAvailable: +(\d+) kB$", meminfo, re.MULTILINE)
    return int(kilobytes) * 1024
