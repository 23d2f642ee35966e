"""A learner's place on a class's shared cluster. It travels inside their kubeconfig, as an extension."""

from datetime import datetime
from pathlib import Path
from typing import Any, Literal

import msgspec

from dropless import manifest
from dropless.cluster.home import home
from dropless.errors import BadInput

EXTENSION = "dropless"
IMAGES_HERE = "localhost/demo-app:"  # how the course's own files begin the name of an image
LEAVE = "To work on a cluster of your own instead, run `dropless class leave`."
# Anything else could name a program to run or a file to read, and an instructor's file has no need to.
CLUSTER_FIELDS = {"server", "certificate-authority-data", "tls-server-name", "insecure-skip-tls-verify"}


class Seat(msgspec.Struct, frozen=True):
    format: Literal[1]
    classroom: str
    account: str  # the uid of the service account, which tells this class from an earlier one of its name
    home: str  # the namespace of the generator, the claims and the progress
    pool: list[str]  # the namespaces for trials
    images: str  # what the class has in place of IMAGES_HERE
    expires: datetime

    def with_images(self, text: str) -> str:
        return text.replace(IMAGES_HERE, self.images)


class Ticket(msgspec.Struct, frozen=True):
    """All that a learner's kubeconfig holds."""

    seat: Seat
    cluster: dict[str, Any]
    token: str

    def kubeconfig(self) -> dict[str, Any]:
        name = self.seat.classroom
        return {
            "apiVersion": "v1",
            "kind": "Config",
            "current-context": name,
            "clusters": [{"name": name, "cluster": self.cluster}],
            "users": [{"name": name, "user": {"token": self.token}}],
            "contexts": [
                {"name": name, "context": {"cluster": name, "user": name, "namespace": self.seat.home}}
            ],
            "extensions": [{"name": EXTENSION, "extension": msgspec.to_builtins(self.seat)}],
        }


def path() -> Path:
    return home() / "class.kubeconfig"


def load() -> Seat | None:
    """The seat that this installation has joined, if any."""
    return read(path()).seat if path().exists() else None


def with_images(text: str) -> str:
    """The course's own text, naming the images that the cluster in use can get."""
    return seat.with_images(text) if (seat := load()) else text


def read(file: Path) -> Ticket:
    config = manifest.read(file)
    try:
        [cluster], [user], [extension] = config["clusters"], config["users"], config["extensions"]
        found = {
            "seat": extension["extension"],
            "cluster": {key: cluster["cluster"][key] for key in CLUSTER_FIELDS & cluster["cluster"].keys()},
            "token": user["user"]["token"],
        }
        return msgspec.convert(found, Ticket)
    except LookupError, TypeError, ValueError, AttributeError:
        raise BadInput(
            f"{file} is not a kubeconfig that this version of `dropless class up` has written.",
            "Use the file that your instructor sent, unchanged, with the same version of Dropless as theirs.",
        ) from None
