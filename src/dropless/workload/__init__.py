"""What runs in pods: the demo app and the course's own programs. This folder is their build context."""

import hashlib
from pathlib import Path

CONTEXT = Path(__file__).parent
PYTHON = "3.15"  # of the base image; the wheels in requirements.txt are fetched for it

# A tag for each stage of the Dockerfile. Under `localhost`, no registry can answer for a missing one.
IMAGES = {
    "app": "localhost/demo-app:1",
    "sigquit": "localhost/demo-app:sigquit",
    "bare": "localhost/demo-app:bare",
}


def digest() -> str:
    """Changes whenever the images would."""
    files = sorted(path for path in CONTEXT.rglob("*") if path.is_file() and path.suffix != ".pyc")
    return hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()[:16]
