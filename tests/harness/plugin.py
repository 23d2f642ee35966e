"""A job is a notebook, a file of browser tests or one test of the cluster. One that fails keeps its runs.

It runs alone unless it is marked `paired`, as a lab is if its folder of manifests has a file `.paired`.
"""

import json
import os
import re
import shutil
import time
from collections import Counter
from pathlib import Path

import pytest

JOB = pytest.StashKey["Job"]()
TESTS = Path(__file__).parents[1]


def pytest_addoption(parser):
    parser.addoption("--record", type=Path, help="append a line of JSON to this file for each finished job")
    parser.addoption(
        "--keep", type=Path, default=TESTS.parent / "_build/failed", help="for failed jobs' runs"
    )


def pytest_configure(config):
    if not hasattr(config, "workerinput"):
        config.pluginmanager.register(Reporter(config))


@pytest.hookimpl(tryfirst=True)  # before -m chooses, and before xdist groups
def pytest_collection_modifyitems(items):
    for item in filter(is_cell, items):
        item.add_marker(pytest.mark.xdist_group(item.path.stem))
        if (TESTS.parent / "manifests" / item.path.stem / ".paired").exists():
            item.add_marker(pytest.mark.paired)


def is_cell(item):
    return item.path.suffix == ".ipynb"


def job_of(item):
    """None for a unit test."""
    if item.path.parent == TESTS / "cluster":
        return item.nodeid
    is_one_job = is_cell(item) or item.path.parent == TESTS / "browser"
    return os.path.relpath(item.path, TESTS.parent) if is_one_job else None


class Job:
    def __init__(self, item):
        from .witness import Witness

        self.test, self.began, self.passed = job_of(item), time.monotonic(), True
        self.name = re.sub(r"[^\w-]+", "-", item.name if "::" in self.test else item.path.stem).strip("-")[
            -90:
        ]
        self.witness = Witness(item.config.getoption("keep") / f"{self.name}-{time.time_ns() // 10**6}")
        self.witness.folder.mkdir(parents=True)
        if not is_cell(item):  # a kernel makes the file itself, which shows that it has the witness
            (self.witness.folder / "verdicts.jsonl").touch()

    def fail(self, report):
        self.passed = False
        with (self.witness.folder / "log.txt").open("a") as log:
            print(report.nodeid, report.longreprtext, report.capstdout, sep="\n", file=log)

    def end(self):
        from .witness import GRADES, RIGHT, WRONG

        folder, repeats = self.witness.folder, self.witness.repeats()
        grades = Counter(grade for grade, _ in self.witness.notes()) if self.has_notes else Counter()
        if self.passed:
            shutil.rmtree(folder)
        elif grades.keys() <= {RIGHT}:  # so no busy machine explains it
            grades[WRONG] += 1
        return {
            "test": self.test,
            "passed": self.passed,
            "seconds": round(time.monotonic() - self.began),
            **{grade: grades[grade] for grade in GRADES},
            "repeats": repeats,
            "kept": "" if self.passed else str(folder),
        }

    @property
    def has_notes(self):
        return (self.witness.folder / "verdicts.jsonl").exists()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_protocol(item, nextitem):
    if not job_of(item):
        return (yield)
    if JOB not in item.session.stash or item.session.stash[JOB].is_ending:
        item.session.stash[JOB] = Job(item)
    item.stash[JOB] = job = item.session.stash[JOB]
    job.is_ending = nextitem is None or job_of(nextitem) != job.test
    with pytest.MonkeyPatch.context() as patch:
        job.witness.keep_runs(patch.setattr)
        return (yield)


@pytest.fixture
def witness(request):
    return request.node.stash[JOB].witness


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item):
    if not is_cell(item):
        return (yield)
    from .witness import GRADES, INCONCLUSIVE, RIGHT, due

    job, kernel = item.stash[JOB], item.parent.kernel
    if not job.has_notes:
        code = (
            f"import sys; sys.path.append({str(TESTS)!r}); from harness.witness import Witness; "
            f"Witness({str(job.witness.folder)!r}).sit_in(shell)"
        )
        kernel.await_reply(kernel.execute_cell_input(f"exec({code!r}, {{'shell': get_ipython()}})"), 120)
    before = len(job.witness.notes())
    try:
        yield
    except Exception:
        given = sum(grade in GRADES for grade, _ in job.witness.notes()[before:])
        for _ in range(due(item.cell) - given):
            job.witness.note(INCONCLUSIVE, f"{item.name} stopped before this verdict.")
        raise
    if faults := [f"{grade}: {text}" for grade, text in job.witness.notes()[before:] if grade != RIGHT]:
        item.raise_cell_error("\n".join(faults))
    return None


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if job := item.stash.get(JOB, None):
        if report.failed:
            job.fail(report)
        # xdist carries this to the process that reports.
        report.job = job.end() if report.when == "teardown" and job.is_ending else {}
    return report


class Reporter:
    """Each failure as it happens, and a line for each job in place of dots."""

    def __init__(self, config):
        self._config = config
        self._repeats = []  # a count for each job

    def pytest_report_teststatus(self, report):
        if hasattr(report, "job") and report.when == "call" and report.passed:
            return "passed", "", "PASSED"
        return None

    def pytest_runtest_logreport(self, report):
        if report.failed and hasattr(report, "job"):
            self._say(f"\nFAILED {report.nodeid}\n{report.longreprtext}")
        if job := getattr(report, "job", None):
            outcome = "passed" if job["passed"] else f"FAILED; its runs are in {job['kept']}"
            self._say(f"{job['seconds']:4} s  {job['test']}  {outcome}")
            self._repeats.append(len(job["repeats"]))
            for repeat in job["repeats"]:
                self._say(f"        repeated {repeat}")
            if record := self._config.getoption("record"):
                with record.open("a") as file:
                    print(json.dumps(job), file=file)

    def pytest_sessionfinish(self):
        if self._repeats:
            self._say(f"Inconclusive trials that were repeated once: {sum(self._repeats)}")

    def _say(self, text):
        terminal = self._config.pluginmanager.get_plugin("terminalreporter")
        terminal.write_line(text)
        terminal.flush()
