"""The learner's own copy of the labs and manifests."""

import hashlib
import json
import os
import re
import shutil
import sysconfig
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Literal

import msgspec

from dropless.course import catalogue
from dropless.errors import BadInput, using_files
lazy from dropless.cluster import seat  # too slow for `dropless --help`

MARKER = ".dropless-workspace.json"
VARIABLE = "DROPLESS_WORKSPACE"
DEFAULT = Path("workspace")

_WITHHELD = {"scenario.yaml", "questions.yaml", "fixes", "incidents", "__pycache__"}
_CHAPTER_LINK = re.compile(r"\]\(\.\./(book/[\w/-]+)\.md")


class _Marker(msgspec.Struct):
    version: Literal[1]
    installed: dict[str, str]  # path -> hash of what the course last put there


def find() -> Path | None:
    if named := os.environ.get(VARIABLE):
        return Path(named).absolute()
    with using_files():
        here = Path.cwd()
    return next((it for it in (here, *here.parents, here / DEFAULT) if (it / MARKER).is_file()), None)


def manifests(lab: catalogue.LabEntry) -> Path:
    """The learner's copy of a lab's files; outside a workspace, the course's own."""
    folder = find()
    return folder / "manifests" / lab.id if folder else lab.folder


def install(folder: Path, course: Path = catalogue.ROOT) -> list[str]:
    """Restore missing files and refresh untouched ones. Returns the edited files that are out of date."""
    if folder.resolve() == course.resolve():
        raise BadInput(f"{folder} is the course itself.", "Name another folder, or none for ./workspace.")
    try:
        installed = _installed(folder / MARKER)
        behind = []
        for name, content in _files(course):
            path = folder / name
            found, wanted = _hash(path.read_bytes()) if path.exists() else None, _hash(content)
            if found in (None, wanted, installed.get(name)):
                if found != wanted:
                    write(path, content)
                installed[name] = wanted
            elif installed.get(name) != wanted:
                behind.append(name)
        write(folder / MARKER, msgspec.json.format(msgspec.json.encode(_Marker(1, installed))))
    except OSError as error:
        raise BadInput(
            f"{error.filename}: {error.strerror}.", "Name a folder that you can write to."
        ) from None
    return behind


def environment(cluster: Mapping[str, str], folder: Path | None) -> dict[str, str]:
    """For a kernel or terminal in which kubectl, dropless and python are the course's."""
    env = {**os.environ, **cluster, VARIABLE: str(folder or "")}
    env["PATH"] = os.pathsep.join([sysconfig.get_path("scripts"), env.get("PATH", os.defpath)])
    # `!kubectl` runs in $SHELL. zsh and fish would first read files that may set another KUBECONFIG.
    env["SHELL"] = shutil.which("bash") or "/bin/sh"
    env["BASH_ENV"] = env["ENV"] = ""
    return env


def write(path: Path, content: bytes) -> None:
    """The whole file or none of it, even if the process is killed or the power fails."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        raise OSError(error.errno, error.strerror, str(path)) from None


def _installed(marker: Path) -> dict[str, str]:
    try:
        return msgspec.json.decode(marker.read_bytes(), type=_Marker).installed if marker.exists() else {}
    except msgspec.DecodeError as error:
        cause = f"{marker} is damaged, or from a later version of the course: {error}."
        raise BadInput(cause, "Delete that one file and start again. Your edits will stay.") from None


def _files(course: Path) -> Iterator[tuple[str, bytes]]:
    joined = seat.load()
    for path in sorted(course.glob("labs/*.ipynb")):
        yield f"labs/{path.name}", _unrun(path)
    for path in sorted(course.glob("manifests/**/*")):
        name = path.relative_to(course)
        if path.is_file() and not any(part in _WITHHELD or part.startswith(".") for part in name.parts):
            content = path.read_bytes()
            yield name.as_posix(), joined.with_images(content.decode()).encode() if joined else content


def _unrun(path: Path) -> bytes:
    notebook = json.loads(path.read_bytes())
    for part in (notebook, *notebook["cells"]):
        part["metadata"].pop("dropless", None)
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            cell.update(outputs=[], execution_count=None)
        else:
            # A workspace has no chapters: `dropless start` serves the built book under /static.
            cell["source"] = _CHAPTER_LINK.sub(r"](/static/\1.html", "".join(cell["source"]))
    return json.dumps(notebook, indent=1, ensure_ascii=False).encode()


def _hash(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
