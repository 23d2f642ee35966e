"""One experiment, described."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from pathlib import Path

from dropless.manifest import Document
from dropless.run import Traffic

from . import files
lazy from .guest import Guest
lazy from .stage import Stage


@dataclass(frozen=True)
class Trial:
    """Deploy `manifest` in a fresh namespace, start the traffic, then call `script` with the Stage.

    The run begins when the service answers; with `ready=False`, when the manifest is applied.
    `env` and `fields` change every Deployment that the trial applies, except one named `backend`.
    With `manifest=None` it carries on in the namespace that the last run kept.
    """

    name: str
    manifest: str | Path | Sequence[str | Path] | None
    script: Callable[[Stage], object]
    _: KW_ONLY
    traffic: Traffic | Sequence[Traffic] | None = Traffic()  # noqa: RUF009 (it is frozen)
    env: Mapping[str, object] = frozendict()
    fields: Mapping[str, object] = frozendict()
    ready: bool = True
    whole_nodes: bool = False  # it touches a node or fills one, so its experiment runs alone
    start_on: str | int | None = None  # a worker, by name or number; the others are cordoned during set-up
    logs: bool = True  # without them, a run does not know what the app was doing
    guest: Guest | None = None  # a service of the learner's own, applied in place of the files
    documents: Mapping[Path, Sequence[Document]] = frozendict()  # applied in place of what these files hold
    unwatched: Collection[str] = ()  # containers that the run leaves out

    def read(self, path: Path) -> Sequence[Document]:
        return self.documents[path] if path in self.documents else files.documents(path)

    @property
    def files(self) -> Sequence[str | Path]:
        return [self.manifest] if isinstance(self.manifest, str | Path) else self.manifest or []

    @property
    def clients(self) -> Sequence[Traffic]:
        return [self.traffic] if isinstance(self.traffic, Traffic) else self.traffic or []
