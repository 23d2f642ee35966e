"""What the course declares in YAML, read into types. An error names the file and the field at fault."""

from pathlib import Path
from typing import Annotated, Any

import msgspec

from dropless import manifest
from dropless.errors import BadInput

Markdown = Annotated[str, msgspec.Meta(pattern=r"\S")]


class Declared(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    pass


def load[T](path: Path, kind: type[T], cure: str) -> T:
    return converted(manifest.read(path), kind, str(path), cure)


def entries[T](path: Path, kind: type[T], form: str) -> dict[str, T]:
    """A mapping of ids to one kind of entry."""
    cure = f"Write each entry as {form}. Put text such as Yes or 3 in quotes."
    document = manifest.read(path)
    if not isinstance(document, dict):
        raise BadInput(f"{path}: expected a mapping of ids.", cure)
    return {name: converted(entry, kind, f"{path}: {name}", cure) for name, entry in document.items()}


def converted[T](value: Any, kind: type[T], where: str, cure: str) -> T:
    try:
        return msgspec.convert(value, kind)
    except msgspec.ValidationError as error:
        raise BadInput(f"{where}: {error}.", cure) from None
