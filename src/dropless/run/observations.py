"""What can be seen during an experiment. `t` is seconds on the cluster's clock."""

from typing import Any, Literal

from msgspec import Struct

type Outcome = Literal["ok", "status", "refused", "reset", "timeout"]
SEEN = "seen"


class Observation(Struct, frozen=True, omit_defaults=True):
    t: float


class Request(Observation, frozen=True):
    """One request, stamped when it left the generator."""

    latency: float
    outcome: Outcome
    status: int = 0
    pod: str = ""  # empty unless this connection got an answer from a pod
    version: str = ""
    lag: float = 0.0  # how long after its scheduled time it left
    connected: bool = True
    reused: bool = False  # sent on a connection that was already open
    client: str = "fresh"  # the name of the Traffic that sent it

    @property
    def failed(self) -> bool:
        return self.outcome != "ok"


class ContainerStatus(Struct, frozen=True, omit_defaults=True):
    name: str
    state: Literal["waiting", "running", "terminated"]
    id: str = ""
    reason: str = ""  # CrashLoopBackOff, Error, OOMKilled...
    message: str = ""
    ready: bool = False
    started: bool = False  # its startup probe has passed, or it has none
    restarts: int = 0


class PodState(Observation, frozen=True):
    pod: str
    uid: str = ""
    node: str = ""
    ip: str = ""
    replica_set: str = ""
    version: str = ""
    ready: bool = False
    deleting: bool = False
    gone: bool = False
    containers: tuple[ContainerStatus, ...] = ()


class Start(Observation, frozen=True):
    """A container's `startedAt`, from which initial delays count. Kubernetes cuts it to whole seconds."""

    pod: str
    container: str


class Exit(Observation, frozen=True):
    """A container's end. Kubernetes stamps it in whole seconds: it lies between `earliest` and `t`."""

    pod: str
    container: str
    code: int
    reason: str
    uncertainty: float

    @property
    def earliest(self) -> float:
        return self.t - self.uncertainty

    def fits(self, t: float) -> bool:
        """Whether the app could have logged this exit then. The runtime notices it a little later."""
        return self.earliest - 1 <= t <= self.t


class Endpoint(Observation, frozen=True):
    """A pod's entry in a Service's EndpointSlices, each time it changes."""

    service: str
    pod: str
    listed: bool = True
    ready: bool = False
    serving: bool = False
    terminating: bool = False


class Log(Observation, frozen=True):
    """A line that a container printed. The demo app's lines also have an `event` and `fields`.

    Events: start, listening, warm, probe (handler, path, status), set (the changed settings),
    local (path, status: a request from inside the pod), signal (name),
    closed (it stopped listening) and exit (code). A line on which the app's condition
    changes gives the new one in the field `now`.

    A program whose log we cannot read gets lines with the event SEEN instead: what was seen from outside.
    """

    pod: str
    container: str
    text: str
    event: str = ""
    fields: dict[str, str] = {}


class ReplicaSetState(Observation, frozen=True):
    name: str
    deployment: str
    revision: int
    version: str = ""
    desired: int = 0
    ready: int = 0
    available: int = 0
    container: dict[str, Any] = {}  # the name and the probes of its pods' first container


class DeploymentState(Observation, frozen=True):
    name: str
    generation: int
    observed_generation: int = 0
    desired: int = 0
    replicas: int = 0
    updated: int = 0
    ready: int = 0
    available: int = 0
    progress: str = ""  # the reason of its Progressing condition


class BudgetState(Observation, frozen=True):
    name: str
    generation: int
    observed_generation: int = 0
    expected: int = 0
    healthy: int = 0
    desired: int = 0
    allowed: int = 0


class Eviction(Observation, frozen=True):
    """One request to the Eviction API, and its answer."""

    pod: str
    status: int
    message: str = ""

    @property
    def granted(self) -> bool:
        return self.status < 300


class NodeState(Observation, frozen=True):
    name: str
    ready: bool = True
    unschedulable: bool = False


class Event(Observation, frozen=True):
    """A Kubernetes Event, stamped when it was seen. Events merge and get dropped: never count on them."""

    object: str
    reason: str
    message: str
    count: int = 1


class Action(Observation, frozen=True):
    """Something that the experiment did, with the kubectl command that does the same."""

    verb: str
    command: str
    pod: str = ""
    output: str | None = None  # only where the real kubectl ran
    exit_status: int = 0
    node: str = ""
    seconds: float = 0.0  # how long a drain ran


class Pulse(Observation, frozen=True):
    """How long news took to get from a pod, through the API server, to the recorder."""

    delay: float


class Sample(Observation, frozen=True):
    """One of a kubelet's counters, stamped when it held. A figure for CPU is older than its reading."""

    metric: str
    value: float
    node: str
    pod: str = ""  # empty if it is about the whole node
    detail: str = ""  # its other labels: the kind of probe and its result, or the runtime's operation
