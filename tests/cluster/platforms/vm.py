"""`doctor`, pausing and freezing under cgroup v2. The machine is too slow for a cluster, so its one node is
a container with a node's name, image and limits, which holds a process in a container's kind of cgroup."""

import subprocess
from pathlib import Path

from dropless import cluster
from dropless.cluster import choice, freezing, nodes, processes
from dropless.cluster.home import home
from dropless.lab import capacity

NODE, CONTAINER = "dropless-worker", "0123456789ab"
APP = f"""scope=/sys/fs/cgroup/cri-containerd-{CONTAINER}.scope
sleep 9999 >/dev/null 2>&1 & mkdir $scope; echo $! > $scope/cgroup.procs; echo $!"""

home().mkdir(parents=True)
engine = choice.choose_engine(print)
subprocess.run(f"tar -c -C / bin lib lib64 | docker import - {nodes.our_image()}", shell=True, check=True)
engine.run(
    *("run", "--detach", "--privileged", "--cgroupns=private", "--network=none", "--pids-limit=2048"),
    *("--volume=/usr:/usr:ro", f"--label=io.x-k8s.kind.cluster={nodes.CLUSTER}", f"--name={NODE}"),
    *(nodes.our_image(), "sleep", "9999"),
)

findings = {finding.subject: finding for finding in cluster.doctor()}
print(*findings.values(), sep="\n")
assert all(finding.level != "problem" for finding in findings.values())
assert findings["memory"].level == "warning"
assert "max_user_instances is 128" in findings["inotify"].detail

room = capacity.room([engine.run("exec", NODE, "sh", "-c", capacity.READ)], pods=200)
print(room)
assert room.inotify == 128 and 2000 < room.tasks < 2048

[events] = Path("/sys/fs/cgroup/docker").glob("*/cgroup.events")
freezing.freeze(NODE)
assert "frozen 1" in events.read_text()
assert freezing.thaw()
assert "frozen 0" in events.read_text()

pid = engine.run("exec", NODE, "sh", "-c", APP).strip()
processes.freeze(engine, NODE, CONTAINER)
assert "T (stopped)" in engine.run("exec", NODE, "cat", f"/proc/{pid}/status")
assert "S (sleeping)" in engine.run("exec", NODE, "cat", "/proc/1/status")
