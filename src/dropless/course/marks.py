"""Enter a verdict or an opened hint in the workspace's progress."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import msgspec

from dropless.checks import Verdict
from dropless.cluster import seat
from dropless.errors import ClusterError, FileError, using_files
from dropless.lab.api import APPLY, Api, collection

from . import progress, start_page
from .exercise import Exercise
from .incident import Incident

PUBLISHED = "dropless-progress"  # a ConfigMap, in a learner's home on a shared cluster


def verdict(folder: Path | None, exercise: Exercise, given: Verdict) -> str:
    """Says why, if it could not be saved. An inconclusive one says nothing about the learner."""
    if folder and given.status != "inconclusive":
        try:
            with _entry(folder, exercise) as entry:
                entry.attempts += 1
                entry.passes += given.status == "passed"
        except FileError as error:
            return f"Your progress could not be saved. {error.cause} {error.cure}"
    return ""


def hint(folder: Path | None, exercise: Exercise, number: int) -> None:
    if folder:
        with _entry(folder, exercise) as entry:
            entry.hints = max(entry.hints, number)


def publish(folder: Path) -> None:
    """For the instructor's board. The file is what counts: if this fails, the next one sends it all."""
    if joined := seat.load():
        data = {progress.FILE: msgspec.json.encode(progress.load(folder)).decode()}
        body = {"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": PUBLISHED}, "data": data}
        path = f"{collection(joined.home, 'configmaps')}/{PUBLISHED}"
        with suppress(ClusterError):
            Api().call("PATCH", path, body, kind=APPLY, timeout=5, fieldManager="dropless", force="true")


@contextmanager
def _entry(folder: Path, exercise: Exercise) -> Iterator[progress.Entry]:
    with progress.editing(folder) as done:
        entries = done.incidents if isinstance(exercise, Incident) else done.exercises
        yield entries.setdefault(exercise.id, progress.Entry())
    with using_files():
        start_page.write(folder)
    publish(folder)
