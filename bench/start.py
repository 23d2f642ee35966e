"""Times a first `make start` of this commit beside another's: python bench/start.py [COMMIT]

Each gets a fresh clone and no library cache. Takes the course's cluster down first. On a machine with an
engine of its own, images that the engine already holds are not pulled again.
"""

import os
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from targets import Figure, finish

from dropless import cluster
from dropless.course.catalogue import ROOT

RELEASE = "1bc73b5"
# Runs lab 00 as far as its first timeline.
FIRST_TIMELINE = """
import glob, nbclient, nbformat
[path] = glob.glob("workspace/labs/00-*.ipynb")
notebook = nbformat.read(path, 4)
client = nbclient.NotebookClient(notebook, timeout=None, resources={"metadata": {"path": "workspace/labs"}})
with client.setup_kernel():
    cells = (client.execute_cell(cell, index) for index, cell in enumerate(notebook.cells))
    next(cell for cell in cells if "Timeline of" in str(cell.get("outputs")))
"""


@contextmanager
def started(clone: Path, env: dict[str, str]) -> Iterator[float]:
    """Gives the seconds until JupyterLab listens."""
    began = time.perf_counter()
    with subprocess.Popen(
        ["make", "start"],
        cwd=clone,
        env=env,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        process_group=0,
    ) as make:
        try:
            next(line for line in make.stdout if line.startswith(b"Open http"))
            yield time.perf_counter() - began
        finally:
            os.killpg(make.pid, signal.SIGTERM)


def measure(commit: str) -> tuple[float, float]:
    """From nothing to the first timeline; and, in another clone, to JupyterLab with the cluster up."""
    with tempfile.TemporaryDirectory() as folder:
        first, second = Path(folder, "first"), Path(folder, "second")
        for clone in (first, second):
            subprocess.run(["git", "clone", "--quiet", "--no-checkout", ROOT, clone], check=True)
            subprocess.run(["git", "-C", clone, "checkout", "--quiet", commit], check=True)
        env = os.environ | {"DROPLESS_HOME": f"{folder}/home", "BROWSER": "true"}
        env |= {
            "PIP_NO_CACHE_DIR": "1",
            "UV_NO_CACHE": "1",
            "PATH": f"{first}/.venv/bin:{os.environ['PATH']}",
        }
        try:
            began = time.perf_counter()
            with started(first, env):
                subprocess.run(["python", "-c", FIRST_TIMELINE], cwd=first, env=env, check=True)
                timeline = time.perf_counter() - began
            with started(second, env | {"PATH": os.environ["PATH"]}) as jupyterlab:
                return timeline, jupyterlab
        finally:
            subprocess.run(["dropless", "down"], env=env, check=True)


def main() -> None:
    cluster.down(print)
    head = subprocess.check_output(["git", "-C", ROOT, "rev-parse", "HEAD"], text=True).strip()
    ours, theirs = measure(head), measure(sys.argv[1] if sys.argv[1:] else RELEASE)
    names = ("from nothing to lab 00's first timeline", "to JupyterLab, with the cluster up")
    rows = zip(names, ours, theirs, (0.7, 0.5), strict=True)
    finish([Figure(f"{name} ({a:.0f} s against {b:.0f} s)", a / b, most, "×") for name, a, b, most in rows])


if __name__ == "__main__":
    main()
