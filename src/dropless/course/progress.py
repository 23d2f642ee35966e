"""What the learner has tried, been told and passed. It is kept in the workspace."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import msgspec
from filelock import FileLock

from dropless.errors import BadInput, using_files

from . import workspace

FILE = "progress.json"
DAMAGED = "progress-damaged-*.json"
VERSION = 1
HINTS = 3


class Entry(msgspec.Struct):
    attempts: int = 0  # verdicts that were conclusive
    hints: int = 0  # the last hint that was opened
    passes: int = 0


class Progress(msgspec.Struct):
    version: int
    exercises: dict[str, Entry] = {}
    incidents: dict[str, Entry] = {}


class _Versioned(msgspec.Struct):
    version: int


class Damaged(ValueError):
    """These bytes are not a progress file."""


class Later(ValueError):
    """They are in a format that this version does not know."""


def load(folder: Path | None) -> Progress:
    """Outside a workspace there is none."""
    if folder is None or not (folder / FILE).exists():
        return Progress(VERSION)
    with using_files():
        with suppress(Damaged, Later):  # with no lock, which a read-only workspace would refuse
            return parse((folder / FILE).read_bytes())
        with _lock(folder):
            return _read(folder / FILE)


@contextmanager
def editing(folder: Path) -> Iterator[Progress]:
    """Other kernels wait meanwhile. The file changes whole, or not at all."""
    with using_files(), _lock(folder):
        progress = _read(folder / FILE)
        yield progress
        workspace.write(folder / FILE, msgspec.json.format(msgspec.json.encode(progress)) + b"\n")


def _lock(folder: Path) -> FileLock:
    return FileLock(folder / f".{FILE}.lock")


def parse(data: bytes) -> Progress:
    try:
        text = data.decode("utf-8-sig")
        if (version := msgspec.json.decode(text, type=_Versioned).version) > VERSION:
            raise Later(f"written by a later Dropless, in format {version}")
        return msgspec.json.decode(text, type=Progress)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise Damaged(f"damaged: {error}") from None


def _read(path: Path) -> Progress:
    if not path.exists():
        return Progress(VERSION)
    try:
        return parse(path.read_bytes())
    except Later as error:
        raise BadInput(f"{path} was {error}.", "Upgrade Dropless. The file is unchanged.") from None
    except Damaged as error:
        kept = path.rename(path.with_name(DAMAGED.replace("*", str(time.time_ns()))))
        cure = (
            f"It is kept as {kept.name}, and progress starts afresh. To get it back, mend it and rename it."
        )
        print(f"{path} is {error}.\n{cure}", file=sys.stderr)
        return Progress(VERSION)
