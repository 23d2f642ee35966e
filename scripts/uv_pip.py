"""Runs `uv pip` in this virtual environment, and first installs uv there.

uv does not read pip's settings, so this hands it the index, proxy and certificates that pip would use.
"""

import ast
import os
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

REQUIREMENTS = Path(__file__).parents[1] / "requirements.txt"
PIP = [sys.executable, "-m", "pip"]
VARIABLES = {
    "index-url": "UV_INDEX_URL",
    "extra-index-url": "UV_EXTRA_INDEX_URL",
    "trusted-host": "UV_INSECURE_HOST",
    "cert": "SSL_CERT_FILE",
    "client-cert": "SSL_CLIENT_CERT",
    "proxy": "ALL_PROXY",
}


def for_uv(listing: str) -> tuple[dict[str, str], list[str]]:
    """From the output of `pip config list`, uv's variables and flags."""
    found = dict(line.split("=", 1) for line in listing.splitlines())
    settings = {
        key.removeprefix(section): ast.literal_eval(value)
        for section in ("global.", "install.", ":env:.")  # a later one outranks an earlier one
        for key, value in found.items()
        if key.startswith(section)
    }
    variables = {
        name: " ".join(settings[key].split("\n")).strip()
        for key, name in VARIABLES.items()
        if key in settings
    }
    flags = [
        f"--find-links={it}"
        for it in settings.get("find-links", "").split()
        if "://" in it or Path(it).exists()
    ]
    flags += ["--no-index"] if settings.get("no-index", "").lower() in ("1", "true", "yes", "on") else []
    # As pip does: trust the system's certificates, and look in every index.
    return {"UV_SYSTEM_CERTS": "1", "UV_INDEX_STRATEGY": "unsafe-best-match"} | variables, flags


def main() -> int:
    if not find_spec("uv"):
        subprocess.run(
            [*PIP, "install", "--quiet", "--quiet", "--constraint", REQUIREMENTS, "uv"], check=True
        )
    variables, flags = for_uv(subprocess.check_output([*PIP, "config", "list"], text=True))
    command = [sys.executable, "-m", "uv", "pip", *sys.argv[1:2], "--quiet", *flags, *sys.argv[2:]]
    return subprocess.run(command, env=variables | dict(os.environ)).returncode


if __name__ == "__main__":
    try:
        sys.exit(main())
    except subprocess.CalledProcessError:
        sys.exit(
            "pip could not install uv. Check your network connection and pip's settings, then try again."
        )
