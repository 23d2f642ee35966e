"""The log files of one namespace's containers, read as they grow."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

type Line = tuple[str, str, int, str]  # the pod, the container, its restarts, and the text with its time


class LogFile:
    """In the runtime's format: the time, the stream, F for a line's end or P for a part, and the text."""

    def __init__(self, path: str, pod: str, container: str) -> None:
        self._descriptor = os.open(path, os.O_RDONLY)
        self._source = pod, container, int(Path(path).stem)
        self._unfinished = b""
        self._parts: dict[bytes, bytes] = {}  # by stream

    def lines(self) -> Iterator[Line]:
        while chunk := os.read(self._descriptor, 1 << 16):
            *entries, self._unfinished = (self._unfinished + chunk).split(b"\n")
            for stamp, stream, tag, text in (entry.split(b" ", 3) for entry in entries):
                self._parts[stream] = self._parts.get(stream, stamp + b" ") + text
                if tag == b"F":
                    yield *self._source, self._parts.pop(stream).decode(errors="replace")

    def close(self) -> None:
        os.close(self._descriptor)


class Namespace:
    def __init__(self, root: Path, name: str) -> None:
        self._root, self._prefix = root, f"{name}_"
        self._open: dict[int, LogFile] = {}  # by inode, which stays when the kubelet rotates a file

    def lines(self) -> list[Line]:
        """Those that are new."""
        present = set()
        for pod, container, entry in self._files():
            with suppress(FileNotFoundError):
                if entry.inode() not in self._open:
                    self._open[entry.inode()] = LogFile(entry.path, pod, container)
                present.add(entry.inode())
        lines = [line for file in self._open.values() for line in file.lines()]
        for inode in self._open.keys() - present:
            self._open.pop(inode).close()
        return lines

    def close(self) -> None:
        for file in self._open.values():
            file.close()

    def _files(self) -> Iterator[tuple[str, str, os.DirEntry[str]]]:
        """Each is NAMESPACE_POD_UID/CONTAINER/RESTARTS.log."""
        for pod in (it for it in _entries(self._root) if it.name.startswith(self._prefix)):
            for container in _entries(pod.path):
                for entry in (it for it in _entries(container.path) if it.name.endswith(".log")):
                    yield pod.name.split("_")[1], container.name, entry


def _entries(folder: str | Path) -> list[os.DirEntry[str]]:
    try:
        return list(os.scandir(folder))
    except FileNotFoundError:  # the kubelet has just removed it
        return []
