"""Runs every lab, every exercise and incident matrix and every test marked `soak`, again and again, shuffled.

Each finished job adds a line to .soak.jsonl, so a soak that was stopped goes on where it was. A failure stays
on record: that test needs its passes afresh, and its runs are kept in _build/failed.
"""

import argparse
import json
import os
import random
import subprocess
import sys
from collections import Counter, defaultdict
from contextlib import nullcontext
from pathlib import Path

import slow_machine

from dropless.course import catalogue

sys.path.append(str(catalogue.ROOT / "tests"))
from harness import schedule
from harness.witness import GRADES, INCONCLUSIVE, WRONG

MATRICES = ["tests/cluster/test_exercises.py", "tests/cluster/test_generated_answers.py"]
LEAST_CONCLUSIVE = {"busy": 0.8, "swamped": 0}  # on these machines, a verdict may be inconclusive
MACHINES = {
    "": nullcontext,
    "busy": lambda: slow_machine.busy_loops(1),
    "swamped": lambda: slow_machine.busy_loops(6),
    "one-core": slow_machine.one_core,
    "bursts": lambda: slow_machine.busy_loops(os.process_cpu_count(), busy=3, period=6),
}


def tests(slow: bool) -> list[str]:
    """On a slow machine, only those that give verdicts."""
    command = [sys.executable, "-m", "pytest", "--quiet", "--collect-only", "-m"]
    listed = subprocess.check_output([*command, "soak or not soak", *MATRICES], text=True)
    listed += "" if slow else subprocess.check_output([*command, "soak", "tests"], text=True)
    notebooks = [f"labs/{lab.notebook.name}" for lab in catalogue.labs()]
    found = [line for line in listed.splitlines() if "::" in line]
    jobs = (test if test.startswith("tests/cluster/") else test.partition("::")[0] for test in found)
    return [*notebooks, *dict.fromkeys(jobs)]


def history(record: Path) -> dict[str, list[dict]]:
    jobs = defaultdict(list)
    for job in map(json.loads, record.read_text().splitlines()):
        jobs[job["test"]].append(job)
    return jobs


def in_a_row(jobs: list[dict], busy: bool) -> int:
    return [*(not job[WRONG] if busy else job["passed"] for job in reversed(jobs)), False].index(False)


def soak(chosen: list[str], record: Path, passes: int, busy: bool, pairs: bool) -> None:
    """Those with the fewest passes go first. One that fails is left for the next soak."""
    while True:
        before = history(record)
        counts = {test: in_a_row(before[test], busy) for test in chosen}
        if (fewest := min(counts.values(), default=passes)) >= passes:
            return
        due = [test for test in chosen if counts[test] == fewest]
        random.shuffle(due)
        print(f"Pass {fewest + 1} of {passes}: {len(due)} to run", flush=True)
        schedule.run([f"--record={record}", "--no-summary", "--no-loadscope-reorder", *due], True, pairs)
        after = history(record)
        chosen = [test for test in chosen if test not in due or in_a_row(after[test], busy) > fewest]


def report(chosen: list[str], record: Path, passes: int, machine: str) -> bool:
    busy = machine in LEAST_CONCLUSIVE
    jobs, grades = history(record), Counter()
    print(f"\n{'':44}runs  in a row  right  inconclusive  wrong")
    for test in chosen:
        # Since its last wrong verdict, or else that one.
        counted = jobs[test][-max(in_a_row(jobs[test], busy), 1) :] if busy else jobs[test]
        grades.update(ours := {grade: sum(job[grade] for job in counted) for grade in GRADES})
        name = test.rpartition("/")[2].rpartition("::")[2].rpartition("[")[2].rstrip("]")[:43]
        figures = len(jobs[test]), in_a_row(jobs[test], busy), *ours.values()
        print("{:44}{:4}{:10}{:7}{:14}{:7}".format(name, *figures))
    done = sum(in_a_row(jobs[test], busy) >= passes for test in chosen)
    conclusive = 1 - grades[INCONCLUSIVE] / grades.total() if grades.total() else 0
    print(f"{done} of {len(chosen)} have {passes} in a row {'with no wrong verdict' if busy else 'passed'}.")
    print(f"{grades.total()} verdicts: {grades[WRONG]} wrong, {conclusive:.1%} conclusive.")
    repeats = sum(len(job.get("repeats", ())) for test in chosen for job in jobs[test])
    print(f"Inconclusive trials that were repeated once, in all runs: {repeats}")
    return done == len(chosen) and conclusive >= LEAST_CONCLUSIVE.get(machine, 0)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("only", nargs="*", help="parts of names, such as incident- or labs/13")
    parser.add_argument("--passes", type=int, help="how many in a row each needs: 3, or 1 on a slow machine")
    parser.add_argument("--at-once", type=int, choices=[1, 2], help="paired jobs: 2, or 1 on a slow machine")
    slow = parser.add_mutually_exclusive_group()
    for name, text in (
        ("busy", "keep one core busy, and pass if no verdict is wrong and 80%% are conclusive"),
        ("swamped", "run six busy loops, and pass if no verdict is wrong"),
        ("one-core", "confine the tests and the whole cluster to one core"),
        ("bursts", "keep every core busy for 3 s in every 6"),
    ):
        slow.add_argument(
            f"--{name}", dest="machine", action="store_const", const=name, default="", help=text
        )
    options = parser.parse_args()
    os.chdir(catalogue.ROOT)
    machine = options.machine
    busy, passes = machine in LEAST_CONCLUSIVE, options.passes or (1 if machine else 3)
    chosen = [test for test in tests(bool(machine)) if any(part in test for part in options.only or [""])]
    if not chosen:
        parser.error(f"no test's name holds {' or '.join(options.only)}")
    (record := Path(f".soak-{machine}.jsonl" if machine else ".soak.jsonl")).touch()
    try:
        with MACHINES[machine]():
            soak(chosen, record, passes, busy, pairs=(options.at_once or (1 if machine else 2)) == 2)
    except KeyboardInterrupt:
        print("\nStopped. The same command goes on from here.")
    sys.exit(not report(chosen, record, passes, machine))


if __name__ == "__main__":
    main()
