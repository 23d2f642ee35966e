"""Compares the CPU and the time of lab 07's ladder with those of another clone, in alternating runs.

Both clones need their .venv. Each run has a new cluster, and nothing else may use the machine.
"""

import argparse
import os
import subprocess
from pathlib import Path
from statistics import median

from targets import Figure, finish

from dropless.course import catalogue

# For either clone's Python. The CPU is the whole machine's, until the ladder's pods have gone.
MEASURE = """
import contextlib, io, json, time, psutil
from dropless.lab import Api, namespaces

def busy():
    times = psutil.cpu_times()
    return times.user + times.nice + times.system + times.irq + times.softirq

def until_pods_have_gone():
    time.sleep(8)
    while namespaces.terminating(Api()):
        time.sleep(2)

notebook = json.load(open("labs/07-zero-failure-release.ipynb"))
cells = ["".join(cell["source"]) for cell in notebook["cells"] if cell["cell_type"] == "code"]
ladder = next(number for number, cell in enumerate(cells) if "lab.compare(" in cell)
display = lambda *_: None
with contextlib.redirect_stdout(io.StringIO()):
    for cell in cells[:ladder]:
        if "!kubectl" not in cell and "expect(" not in cell:
            exec(cell.replace("keep=True", "keep=False"))
    until_pods_have_gone()
    cpu, began = busy(), time.monotonic()
    exec(cells[ladder])
    seconds = time.monotonic() - began
    until_pods_have_gone()
lost = [int(bool(run.failures)) for run in (one, two, three, four, bad, seven, eight)]
print(busy() - cpu, seconds, "".join(map(str, lost)))
"""


def measure(clone: Path, home: Path | None) -> tuple[float, float, str]:
    """CPU-seconds, seconds, and for each trial whether it lost requests."""
    env = os.environ | ({"DROPLESS_HOME": str(home)} if home else {})

    def run(program: str, *arguments: str) -> str:
        return subprocess.check_output(
            [clone / ".venv/bin" / program, *arguments], cwd=clone, env=env, text=True
        )

    run("dropless", "up")
    try:
        cpu, seconds, lost = run("python", "-c", MEASURE).split()
    finally:
        run("dropless", "down")
    print(f"{clone}: {float(cpu):.1f} CPU-seconds in {float(seconds):.1f} s; losses {lost}", flush=True)
    return float(cpu), float(seconds), lost


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("other", type=Path, help="the other clone")
    parser.add_argument("home", type=Path, help="a DROPLESS_HOME for it")
    parser.add_argument("--runs", type=int, default=3, help="of each")
    options = parser.parse_args()
    pairs = [
        (measure(catalogue.ROOT, None), measure(options.other.resolve(), options.home.resolve()))
        for _ in range(options.runs)
    ]
    cpu, seconds = (median(it[n] for it, _ in pairs) / median(it[n] for _, it in pairs) for n in (0, 1))
    differing = sum(ours[2] != theirs[2] for ours, theirs in pairs)
    finish(
        [
            Figure("CPU, against the other clone", cpu, 0.6, "×"),
            Figure("time, against the other clone", seconds, 1, "×"),
            Figure("runs with other conclusions", differing, 0, ""),
        ]
    )


if __name__ == "__main__":
    main()
