"""The incidents, in one kernel."""

import atexit
import shutil
import tempfile
from pathlib import Path

from IPython.display import display

from dropless import views
from dropless.cluster import startup
from dropless.course import standing, workspace
from dropless.course.shift import Page, Shift
from dropless.lab import Api, kubectl
from dropless.views import incidents
from dropless.views.questions import OPEN

from . import hints
from .live import Live


class OnCall:
    """Each method takes an incident's number or name, and by default means the one that you started last."""

    def __init__(self) -> None:
        kubectl.confine()
        startup.wait(print)
        folder = workspace.find()
        self._shift = Shift(folder or _scratch(), outlive=folder is not None)
        self._shell = kubectl.Shell(Api().access)

    def list(self) -> None:
        course = standing.items(self._shift.folder)
        rows = [
            {"Incident": it.id, "Symptom": it.title, "Status": it.status}
            for it in course
            if it.kind == "incident"
        ]
        display(views.table(rows), metadata=OPEN)

    def start(self, name: str | int | None = None) -> None:
        """With no name, any that you have not solved. `!kubectl` then works in its namespace."""
        live = Live(draw=False)
        self._brief(live, self._shift.start(_id(name), live))

    def reset(self, name: str | int | None = None) -> None:
        live = Live(draw=False)
        self._brief(live, self._shift.reset(_id(name), live))

    def hints(self, name: str | int | None = None) -> None:
        hints.show(self._shift.folder, self._shift.incident(_id(name)))

    def check(self, name: str | int | None = None) -> None:
        """A failure is shown, not raised: it is a step on the way."""
        page = self._shift.page(_id(name))
        self._shell.enter(page.namespace)
        live = Live(draw=True)
        result = self._shift.check(page, live)
        live.show(*incidents.outcome(page, result))
        if result.unsaved:
            print(result.unsaved)

    def _brief(self, live: Live, page: Page) -> None:
        self._shell.enter(page.namespace)
        live.show(incidents.briefing(page, f"../incidents/{page.incident.id}"))


def _id(name: str | int | None) -> str | None:
    return None if name is None else str(name)


def _scratch() -> Path:
    """Outside a workspace, nothing is kept."""
    folder = tempfile.mkdtemp(prefix="dropless-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return Path(folder)
