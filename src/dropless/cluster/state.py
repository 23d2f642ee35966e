"""What the last finished `up` left. An interrupted one leaves no state, so its cluster is never trusted."""

from pathlib import Path

import msgspec

from dropless.cluster.home import home


class State(msgspec.Struct, frozen=True):
    cluster: str  # a fingerprint of the node image and the kind config
    images: str  # the app images that the nodes hold
    started: list[str]  # when each node was; a restarted one may have a new address and a stale status


def _path() -> Path:
    return home() / "state.json"


def load() -> State | None:
    try:
        return msgspec.json.decode(_path().read_bytes(), type=State)
    except FileNotFoundError, NotADirectoryError, msgspec.DecodeError:
        return None


def save(state: State) -> None:
    draft = _path().with_suffix(".draft")
    draft.write_bytes(msgspec.json.encode(state))
    draft.replace(_path())


def saved_at() -> float:
    return _path().stat().st_mtime


def forget() -> None:
    _path().unlink(missing_ok=True)
