"""One learner's time on call: open incidents in the cluster, and their files in the workspace."""

import random
import shlex
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

import yaml
from filelock import FileLock
from msgspec import structs

from dropless import manifest
from dropless import run as runs
from dropless.checks import Finding, repeats
from dropless.cluster import seat
from dropless.cluster.home import fingerprint
from dropless.errors import BadInput, ClusterError, NeedsWholeNodes
from dropless.lab import Api, Experiment, Generator, files, kubectl, lasting, live, namespaces
from dropless.run import Run

from . import incidents, marks, progress, standing, workspace
from .exercise import Result
from .incident import Incident

type OnProgress = Callable[[Experiment], float]


@dataclass(frozen=True)
class Page:
    """An incident that is open."""

    incident: Incident
    namespace: str
    folder: Path  # the learner's files for it

    @property
    def files(self) -> list[Path]:
        return self.incident.answer(self.folder)

    @property
    def before(self) -> Run | None:
        path = self.folder / "onset.json"
        return runs.load(path) if path.exists() else None


class Shift:
    def __init__(self, folder: Path, outlive: bool = True) -> None:
        """Without `outlive`, its namespaces are removed once this process has ended."""
        self.folder, self._outlive = folder, outlive
        self._keeper = fingerprint(str(folder.resolve()))

    def page(self, name: str | None = None) -> Page:
        """That incident, or else the one that was started or returned to last."""
        wanted = Incident.find(name) if name else None
        found = [page for page in self._open(Api()) if wanted in (None, page.incident)]
        if not found:
            cause = f"The incident {wanted.id} is not open." if wanted else "No incident is open."
            raise BadInput(cause, f"Start it with `dropless incident start {wanted.id if wanted else ''}`.")
        return found[-1]

    def start(self, name: str | None, on_progress: OnProgress) -> Page:
        """An incident that is open already stays as it is."""
        incident = Incident.find(name or self._any_unsolved())
        if not _can_run(incident):
            raise NeedsWholeNodes(f"The incident {incident.id}")
        api = Api()
        namespaces.remove_abandoned(api)
        with FileLock(self.folder / ".incidents.lock"):  # or two terminals could open it twice
            passed = {key for key, entry in progress.load(self.folder).incidents.items() if entry.passes}
            pages = self._open(api)
            for page in pages:
                if page.incident.id in passed and page.incident != incident:
                    self._close(api, page)
            page = next((it for it in pages if it.incident == incident), None) or self._stage(
                api, incident, on_progress
            )
            lasting.keep(api, page.namespace, self._keeper, str(incident.folder), self._outlive)
        return page

    def reset(self, name: str | None, on_progress: OnProgress) -> Page:
        """Break it afresh. What the learner had done is put aside."""
        incident = self.incident(name)
        api = Api()
        for page in self._open(api):
            if page.incident == incident:
                self._close(api, page)
        if (folder := self._files_of(incident)).exists():
            folder.rename(folder.with_name(f"{incident.id}.until-{time.strftime('%Y%m%d-%H%M%S')}"))
        return self.start(str(incident.folder), on_progress)

    def close(self, name: str | None) -> Page:
        """Free its namespace. What was live there is kept among the learner's files."""
        self._close(Api(), page := self.page(name))
        return page

    def hints(self, name: str | None) -> list[str]:
        """Those that have been given, and one more."""
        incident = self.incident(name)
        entry = progress.load(self.folder).incidents.get(incident.id, progress.Entry())
        marks.hint(self.folder, incident, given := min(entry.hints + 1, progress.HINTS))
        return incident.scenario.hints[:given]

    def check(self, page: Page, on_progress: OnProgress) -> Result:
        """Judge a copy of what is live, so that the disruption leaves the learner's evidence alone."""
        api = Api()
        copy = self._copy(api, page)
        [result] = page.incident.judge(Generator(api), [copy], on_progress=on_progress)
        if result.verdict.status == "passed" and (stuck := live.unfinished_rollouts(api, page.namespace)):
            text = f"A fresh copy passes, but here {stuck[0]} still runs old pods. Get its rollout to finish."
            findings = (*result.verdict.findings, Finding("rolled_out", "failed", text))
            result = replace(result, verdict=structs.replace(result.verdict, findings=findings))
        return replace(result, unsaved=marks.verdict(self.folder, page.incident, result.verdict))

    def incident(self, name: str | None) -> Incident:
        return Incident.find(name) if name else self.page().incident

    def _files_of(self, incident: Incident) -> Path:
        return self.folder / "incidents" / incident.id

    def _open(self, api: Api) -> list[Page]:
        kept = [(Incident(Path(it.subject)), it.namespace) for it in lasting.kept_by(api, self._keeper)]
        # By id where it is known, since an upgrade may have moved the course.
        known = incidents.folders()
        found = [(Incident(known.get(incident.id, incident.folder)), name) for incident, name in kept]
        return [Page(it, namespace, self._files_of(it)) for it, namespace in found if it.folder.exists()]

    def _any_unsolved(self) -> str:
        course = standing.items(self.folder)
        unsolved = [item.id for item in course if item.kind == "incident" and not item.entry.passes]
        if possible := [name for name in unsolved if _can_run(Incident.find(name))]:
            return random.choice(possible)
        which = "every incident that a shared cluster can stage" if unsolved else "every incident"
        raise BadInput(f"You have solved {which}.", "Name one to take it again.")

    def _stage(self, api: Api, incident: Incident, on_progress: OnProgress) -> Page:
        starter = incident.answer(incident.folder)
        experiment = Experiment(
            Generator(api),
            Path(),
            [incident.onset(starter)],
            keep=True,
            inconclusive=lambda run: run.gave_up and repeats.reason(run),
        )
        [before] = experiment.result(on_progress)
        page = Page(incident, experiment.stages[0].namespace, self._files_of(incident))
        for source, copy in zip(starter, page.files, strict=True):
            if not copy.exists():
                workspace.write(copy, seat.with_images(manifest.text(source)).encode())
            # Without this, the learner's `kubectl apply` could add a field but never remove one.
            command = f"apply set-last-applied --create-annotation -f {shlex.quote(str(source))}"
            output, status = kubectl.run(api.access, page.namespace, command, incident.folder)
            if status:
                raise ClusterError(f"The incident could not be set up: {output}", "Run `dropless doctor`.")
        runs.save(before, page.folder / "onset.json")
        return page

    def _copy(self, api: Api, page: Page) -> Path:
        starter = [d for path in page.incident.answer(page.incident.folder) for d in files.documents(path)]
        objects = live.objects(api, page.namespace, ((d.body["apiVersion"], d.kind) for d in starter))
        path = page.folder / "live.yaml"
        workspace.write(path, yaml.safe_dump_all(map(live.portable, objects), sort_keys=False).encode())
        return path

    def _close(self, api: Api, page: Page) -> None:
        self._copy(api, page)  # a fix made with `kubectl edit` exists nowhere else
        namespaces.remove(api, page.namespace)


def _can_run(incident: Incident) -> bool:
    return not (seat.load() and incident.needs_whole_nodes)
