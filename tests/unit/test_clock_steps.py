"""A clock that is set during a run, or a machine that sleeps, gives no verdict."""

import time

import pytest
from msgspec import structs

from dropless.checks import evaluate, repeats
from dropless.lab.journal import Journal
from dropless.workload.traffic import clock


@pytest.fixture
def set_clock(monkeypatch):
    real = time.time
    return lambda seconds: monkeypatch.setattr(time, "time", lambda: real() + seconds)


def test_steps_in_both_directions_add_up_and_a_journal_does_not_jump(set_clock):
    steps, journal = clock.Steps(), Journal(0)
    assert steps.total() == 0
    set_clock(-3600)
    assert steps.total() == pytest.approx(3600, abs=clock.STEP)
    assert 0 <= journal.now < 3000
    set_clock(0)
    assert steps.total() == pytest.approx(7200, abs=clock.STEP)


@pytest.mark.parametrize(("name", "status"), [("no-probes", "failed"), ("clean", "passed")])
def test_such_a_run_neither_passes_nor_fails_and_is_repeated(recorded, name, status):
    assert evaluate("no_failed_requests", recorded(name)).status == status
    stepped = structs.replace(recorded(name), clock_step=1.5)
    assert evaluate("no_failed_requests", stepped).status == "inconclusive"
    assert "its clock was set, by 1.5 s" in repeats.reason(stepped)
