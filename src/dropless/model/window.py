"""A prediction is a range, because nobody knows where in its period a timer stands."""

from typing import NamedTuple

# The one margin that timing checks add, for scheduling and API latency. The formulas leave it out.
ALLOWANCE = 1.0

# kube-proxy's default minSyncPeriod: a change of endpoints can wait this long for its rules.
KUBE_PROXY_SYNC = 1.0

# The kubelet acts on a pod once for each look at its containers (pkg/kubelet/pod_workers.go). So a kill
# that comes just after a change of readiness can wait this long.
KUBELET_RELIST = 1.0

# Measured on 1.34: when a pod is deleted sooner than this after it turned Ready, the kubelet can wait
# until then before it begins to stop it.
KUBELET_SETTLING = 3.0


class Window(NamedTuple):
    earliest: float
    latest: float

    def shifted(self, seconds: float) -> Window:
        return Window(self.earliest + seconds, self.latest + seconds)

    def widened(self, seconds: float) -> Window:
        """Longer by `seconds` at each end."""
        return Window(self.earliest - seconds, self.latest + seconds)

    def holds(self, time: float) -> bool:
        return self.earliest <= time <= self.latest

    def __str__(self) -> str:
        earliest, latest = (f"{round(time, 1):zg}".replace("-", "−") for time in self)
        if earliest == latest:
            return f"{earliest} s"
        return f"{earliest} to {latest} s" if "−" in earliest else f"{earliest}–{latest} s"
