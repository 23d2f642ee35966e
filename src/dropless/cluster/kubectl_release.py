"""kubectl from Kubernetes' own releases, for the platforms for which conda-forge builds none."""

import hashlib
from pathlib import Path

lazy import requests

from dropless.errors import ClusterError

RELEASES = "https://dl.k8s.io/release"
NOT_ON_CONDA_FORGE = {"osx-64": "darwin/amd64", "linux-aarch64": "linux/arm64"}


def download(version: str, platform: str, path: Path) -> None:
    url = f"{RELEASES}/v{version}/bin/{platform}/kubectl"
    program, checksum = _get(url), _get(f"{url}.sha256")
    if checksum.split()[:1] != [hashlib.sha256(program).hexdigest().encode()]:
        cure = "A proxy may have changed it. Try another network, then run `dropless up` again."
        raise ClusterError(f"The file from {url} does not match its checksum.", cure)
    path.write_bytes(program)
    path.chmod(0o755)


def _get(url: str) -> bytes:
    try:
        response = requests.get(url, timeout=60)
        response.raise_for_status()
    except requests.RequestException as error:
        cure = "Check your network connection and proxy settings, then run `dropless up` again."
        raise ClusterError(f"Could not download kubectl: {error}", cure) from None
    return response.content
