"""The errors that a learner can meet. Each says what went wrong and what to do about it."""

import errno
from collections.abc import Iterator
from contextlib import contextmanager
lazy from pathlib import Path


class DroplessError(Exception):
    exit_status = 3

    def __init__(self, cause: str, cure: str = "") -> None:
        super().__init__(f"{cause}\n{cure}".strip())
        self.cause = cause
        self.cure = cure

    def _render_traceback_(self) -> list[str]:
        """IPython shows these lines in place of a traceback through our code."""
        return printable_lines(str(self)).splitlines()


class BadInput(DroplessError):
    """A file or an argument is wrong."""

    exit_status = 2


class ClusterError(DroplessError):
    """The machine, the engine or the cluster is at fault, so nothing can be concluded."""


class FileError(DroplessError):
    """The machine does not let us read or write a file."""


class NeedsWholeNodes(ClusterError):
    def __init__(self, what: str) -> None:
        super().__init__(
            f"{what} needs whole nodes, which a class's shared cluster does not give.",
            "Your instructor can run it live, on your files too. `dropless book` has the recorded runs.",
        )


class WaitTimeout(DroplessError):
    """The cluster did not reach a named condition in time."""

    exit_status = 1


class ExpectationFailed(DroplessError):
    """A run contradicts what the lab says about it."""

    exit_status = 1


def printable(text: str) -> str:
    """One line of a user's text, in which no character can steer a terminal."""
    return text if text.isprintable() else "".join(it if it.isprintable() else repr(it)[1:-1] for it in text)


def printable_lines(text: str) -> str:
    return "\n".join(map(printable, text.split("\n")))


@contextmanager
def using_files() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise _of_file(error) from None


def _of_file(error: OSError) -> DroplessError:
    if not _has_working_directory():
        return BadInput("The current folder has been deleted.", "Go to one that exists, with `cd`.")
    cure = "Check that it exists, and that you may read and write it and its folder."
    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        cure = "Free some disk space, then try again."
    return FileError(f"{error.filename or 'A file'}: {error.strerror or error}.", cure)


def _has_working_directory() -> bool:
    try:
        return bool(Path.cwd())
    except FileNotFoundError:
        return False
