"""Read files, and turn whatever is wrong with one into its line, the cause and the cure."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import yaml
from yaml.reader import Reader, ReaderError

from dropless.errors import BadInput
from dropless.manifest.document import Document, objects
from dropless.manifest.tree import Refusal, documents

MAX_BYTES = 32 * 2**20

_TEMPLATE = re.compile(r"^[^#]*\{[{%]")
_NO_SPACE = re.compile(r" *([A-Za-z]+):((?!//)\S.{0,80})")
_TAB_INDENT = re.compile(r"^[ -]*\t")


def load(path: Path | str) -> list[Document]:
    """The Kubernetes objects in a YAML or JSON file: at least one."""
    return parse(contents(path), path)


def parse(data: bytes, path: Path | str) -> list[Document]:
    """As `load`, for bytes from elsewhere, such as standard input. `path` names them in messages."""
    with explained(data, path):
        found = [document for node in documents(data) for document in objects(node, Path(path))]
        if not found:
            raise Refusal(1, "there is no Kubernetes object in this file.", "Check that it was saved.")
        return found


def read(path: Path | str) -> Any:
    """The one document of a plain YAML file."""
    data = contents(path)
    with explained(data, path):
        nodes = list(documents(data))
        if not nodes:
            raise Refusal(1, "this file is empty.", "Check that it was saved.")
        if len(nodes) > 1:
            raise Refusal(nodes[1].line, "a second document starts here.", "Remove the --- above it.")
        return nodes[0].plain()


def text(path: Path | str) -> str:
    """A YAML file as its editor shows it."""
    data = contents(path)
    with explained(data, path):
        return "".join(f"{line}\n" for line in _lines(data))


def _lines(data: bytes) -> list[str]:
    return str(Reader(data).buffer).strip("\ufeff\0").splitlines()


def contents(path: Path | str) -> bytes:
    try:
        with Path(path).open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise BadInput(
            f"{path}: {error.strerror}.", "Give the path of a YAML file that you can read."
        ) from None


@contextmanager
def explained(data: bytes, path: Path | str) -> Iterator[None]:
    if len(data) > MAX_BYTES:
        raise BadInput(f"{path}: larger than {MAX_BYTES >> 20} MiB.", "Split it into smaller files.")
    try:
        try:
            yield
        except (Refusal, yaml.MarkedYAMLError) as error:
            line, cause, cure = _diagnose(error, _lines(data))
            raise BadInput(f"{path}:{line}: {cause}", cure) from None
    except ReaderError as error:
        line = data.count(b"\n", 0, error.position) + 1
        cause = f"{path}:{line}: this is not YAML text ({error.reason})."
        raise BadInput(cause, "Save the file as UTF-8, without control characters.") from None


def _diagnose(error: Refusal | yaml.MarkedYAMLError, lines: list[str]) -> tuple[int, str, str]:
    """Templates, tabs and text pasted from a page fail in ways that the parser's words do not name."""
    if isinstance(error, Refusal):
        line, cause, cure = error.args
        suspects = [line]
    else:
        start = error.context_mark.line + 1 if error.context_mark else None
        line = min(error.problem_mark.line + 1 if error.problem_mark else 1, len(lines))
        suspects = [line, start or line - 1]
        cause = f"broken YAML: {error.problem}" + (f" {error.context} from line {start}." if start else ".")
        cure = "Check the indentation, colons, quotes and brackets on this line and the ones above it."
    for number in suspects:
        source = lines[number - 1] if 0 < number <= len(lines) else ""
        if _TEMPLATE.match(source) and "duplicate" not in cause:
            cure = "Render it first, for example with `helm template`, and use the output."
            return number, "this is an unrendered template.", cure
        if _TAB_INDENT.match(source) and ("tab char" in cause or "cannot start any token" in cause):
            return number, "this line is indented with a tab.", "YAML allows only spaces: replace the tab."
        if source.startswith("```"):
            return number, "this line is a Markdown fence.", "Remove it, and keep only the YAML."
        if not isinstance(error, Refusal) and (slip := _NO_SPACE.match(source)):
            return number, f"`{slip[1]}:` has no space after its colon.", f"Write `{slip[1]}: {slip[2]}`."
        if "\xa0" in source:
            return number, "this line holds a no-break space.", "Type its spaces again."
    return line, cause, cure
