"""The objects in whatever a command line names: files, folders and standard input."""

import os
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from dropless.errors import BadInput, printable
from dropless.manifest import kustomizations
from dropless.manifest.document import Document, objects
from dropless.manifest.files import MAX_BYTES, contents, explained
from dropless.manifest.tree import FEWER, Node, documents

MAX_FILES = 20_000
MAX_NAMED = 10  # bad files in one message

STDIN = Path("<stdin>")

_SUFFIXES = (".yaml", ".yml", ".json")


def gather(sources: Iterable[Path | str]) -> list[Document]:
    """At least one object. `-` is standard input, and a folder is searched to any depth.

    A folder may hold other YAML and JSON too, which is passed over. Every bad file is named in one error.
    """
    sources = list(sources)
    found: list[Document] = []
    faults: list[BadInput] = []
    values = 0
    files = _files(sources)
    for path, in_folder in files.values():
        try:
            data = sys.stdin.buffer.read(MAX_BYTES + 1) if path is STDIN else contents(path)
            with explained(data, path):
                nodes = list(documents(data, values))
                values += sum(node.size for node in nodes)
                for node in (it for it in nodes if kustomizations.is_one(it, path)):
                    kustomizations.check(node, path, files)
                nodes = [it for it in nodes if not kustomizations.is_one(it, path)]
                if not in_folder or any(map(_resembles_an_object, nodes)):
                    found += [it for node in nodes for it in objects(node, path, unnamed=True)]
        except BadInput as fault:
            faults.append(BadInput(printable(fault.cause), printable(fault.cure)))
            if len(faults) == MAX_NAMED or fault.cure == FEWER:
                break
    if faults:
        raise BadInput("\n".join([*map(str, faults[:-1]), faults[-1].cause]), faults[-1].cure)
    if not found:
        names = ", ".join(str(STDIN if source == "-" else source) for source in sources)
        raise BadInput(
            f"{names}: there is no Kubernetes object here.", "Give rendered YAML or JSON manifests."
        )
    return found


def _resembles_an_object(node: Node) -> bool:
    """Two of the three, so that an object which lacks one is reported and a Chart.yaml is not."""
    return isinstance(node.value, dict) and len(node.value.keys() & {"apiVersion", "kind", "metadata"}) > 1


def _files(sources: list[Path | str]) -> dict[str, tuple[Path, bool]]:
    """Each by its real path, and whether a folder led to it. The limits hold before anything is parsed."""
    files: dict[str, tuple[Path, bool]] = {}
    size = 0
    for source in sources:
        if str(source) == "-":
            files["-"] = STDIN, False
            continue
        is_folder = os.path.isdir(source)  # noqa: PTH112 (Path's tests can raise, and reading reports better)
        for path in _walk(Path(source)) if is_folder else [Path(source)]:
            if (real := os.path.realpath(path)) not in files:
                files[real] = path, is_folder
                size += path.stat().st_size if os.path.isfile(path) else 0  # noqa: PTH113
            if size > MAX_BYTES or len(files) > MAX_FILES:
                cause = f"{path}: the input is larger than {MAX_BYTES >> 20} MiB or {MAX_FILES:,} files."
                raise BadInput(cause, FEWER)
    return files


def _walk(folder: Path) -> Iterator[Path]:
    def refuse(error: OSError) -> None:
        raise BadInput(f"{error.filename}: {error.strerror}.", "Give a folder that you can read.")

    for parent, folders, names in os.walk(folder, onerror=refuse):
        folders[:] = sorted(name for name in folders if not name.startswith(".") and name != "node_modules")
        for path in (Path(parent, name) for name in sorted(names) if not name.startswith(".")):
            is_yaml = path.suffix.lower() in _SUFFIXES or path.name in kustomizations.NAMES
            if is_yaml and os.path.isfile(path):  # noqa: PTH113
                yield path
