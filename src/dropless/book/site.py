"""Build the book's pages, and serve them on loopback."""

import hashlib
import shutil
import subprocess
import sys
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from filelock import FileLock
from rich.text import Text

from dropless.cluster.home import bundled, home
from dropless.course import catalogue
from dropless.errors import BadInput, DroplessError

_SOURCES = ("_*.yml", "book/**/*.*", "labs/*.ipynb", "manifests/**/*.yaml")
_CODE = ("**/*.py", "**/static.*s")


def pages(course: Path = catalogue.ROOT) -> Path:
    return _output(course) / "_build" / "html"


def _output(course: Path) -> Path:
    """An installed package may be read-only, and pip would not remove what it had not put there."""
    return home() / "book" if course == catalogue.ROOT and not catalogue.IS_CLONE else course


def build(course: Path = catalogue.ROOT, *, force: bool = False) -> Path:
    """Build from nothing, unless no source has changed: Sphinx does not repeat a cached page's warnings."""
    html = pages(course)
    try:
        html.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        cure = "Make that a folder that you can write to, or set DROPLESS_HOME to one."
        raise BadInput(f"Cannot build the book in {_output(course)}: {error.strerror}.", cure) from None
    with FileLock(html.with_name("lock")):
        stamp, sources = html / ".sources", version(course)
        if force or not stamp.exists() or stamp.read_text() != sources:
            shutil.rmtree(html, ignore_errors=True)
            if not force and (packed := bundled("book", sources)):
                shutil.copytree(packed, html, ignore=shutil.ignore_patterns(stamp.name))
            else:
                _jupyter_book(course)
            stamp.write_text(sources)
    return html


def server(html: Path, port: int) -> ThreadingHTTPServer:
    try:
        return ThreadingHTTPServer(("127.0.0.1", port), partial(_QuietHandler, directory=html))
    except OSError as error:
        raise BadInput(
            f"Cannot serve on port {port}: {error.strerror}.", "Choose another with --port."
        ) from None


class _QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, format: str, *args: object) -> None:
        """Each page view would print a dozen lines."""


def _jupyter_book(course: Path) -> None:
    # With a low priority, since a cluster may be starting or a lab measuring.
    program = [sys.executable, "-c", "import os; os.nice(15); from jupyter_book.cli.main import main; main()"]
    options = ["--all", "--warningiserror", "--keep-going", "--quiet", "--path-output", str(_output(course))]
    result = subprocess.run([*program, "build", course, *options], capture_output=True, text=True)
    if result.returncode < 0:
        raise DroplessError("The book's build was stopped.", "`dropless book` builds it again.")
    if result.returncode:
        # Jupyter Book follows Sphinx's warnings with a traceback of its own.
        warnings = Text.from_ansi(result.stderr).plain.split("Traceback (most recent call last)", 1)[0]
        cause = f"The book did not build cleanly.\n{warnings.replace(f'{course}/', '').strip()}"
        raise BadInput(cause, "Mend these, then run `dropless book --build`.")


def version(course: Path = catalogue.ROOT) -> str:
    """The same wherever this version of the course is installed."""
    digest = hashlib.sha256()
    for folder, patterns in ((course, _SOURCES), (catalogue.PACKAGE, _CODE)):
        for name in sorted(path.relative_to(folder) for it in patterns for path in folder.glob(it)):
            hidden = any(part.startswith(".") for part in name.parts)
            if not hidden and name.parts[0] != catalogue.MATERIAL.name:
                digest.update(f"\0{name}\0".encode() + (folder / name).read_bytes())
    return digest.hexdigest()
