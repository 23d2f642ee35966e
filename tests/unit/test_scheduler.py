"""Who starts when. The CPU figures are given, and the queue is the real one, in a home of its own."""

import math
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dropless import Traffic, Trial
from dropless.course.catalogue import MANIFESTS
from dropless.errors import ClusterError
from dropless.lab import scheduler, sizes, waiter
from dropless.lab.generator import Cpu
from dropless.lab.journal import Journal
from dropless.lab.scheduler import PODS_PER_CPU, Scheduler, admit
from dropless.lab.until import Condition
from dropless.workload.traffic import cpu

QUIET = Cpu(2, 0.9, 0)
LADDER = [2.2, 3.2, 3.2, 2.2, 6.2, 2.2, 2.2]
some_sizes = st.lists(st.floats(1, 300), min_size=1, max_size=10)
machines = st.builds(Cpu, st.integers(1, 16), st.floats(0, 1), st.just(0))
speeds = st.floats(scheduler.SLOWEST, 1)


@pytest.fixture
def new(monkeypatch, tmp_path):
    monkeypatch.setenv("DROPLESS_HOME", str(tmp_path))
    monkeypatch.setattr(scheduler.namespaces, "terminating", lambda _: 0)
    api = SimpleNamespace(access=SimpleNamespace(seat=None))
    return lambda: Scheduler(SimpleNamespace(api=api, cpu=lambda _: QUIET))


def eventually(holds):
    deadline = time.monotonic() + 20
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def admitted(one, wanted, alone=False):
    with one.room(wanted, alone) as count:
        return count


@pytest.mark.parametrize(
    ("machine", "speed", "count"),
    [(QUIET, 1, 7), (Cpu(1, 0.9, 0), 1, 4), (QUIET, 0.25, 2), (Cpu(2, 0.2, 0), 1, 3), (Cpu(2, 0, 0), 1, 1)],
)
def test_a_slower_machine_starts_fewer_trials(machine, speed, count):
    assert admit(LADDER, 0, speed, machine, patient=False) == count


def test_it_first_waits_for_busy_cpus_unless_the_trials_are_small():
    assert admit(LADDER, 0, 1, Cpu(2, 0.2, 0), patient=True) == 0
    assert admit([2], 0, 1, Cpu(2, 0.2, 0), patient=True) == 1


def test_pods_that_are_stopping_take_room_too():
    assert admit(LADDER, 0, 1, QUIET, patient=True, stopping=3) == 7
    assert admit(LADDER, 0, 1, QUIET, patient=True, stopping=24) == 0
    assert admit(LADDER, 0, 1, QUIET, patient=False, stopping=24) == 4


@given(some_sizes, speeds, machines)
def test_any_trial_starts_in_the_end_on_any_machine(wanted, speed, machine):
    assert 1 <= admit(wanted, 0, speed, machine, patient=False) <= len(wanted)


@given(some_sizes, st.floats(1, 100), speeds, machines, st.booleans())
def test_trials_beside_others_never_pass_the_capacity(wanted, taken, speed, machine, patient):
    count = admit(wanted, taken, speed, machine, patient)
    assert not count or taken + sum(wanted[:count]) <= PODS_PER_CPU * machine.cpus * speed + 1e-6


@given(some_sizes, speeds, machines)
def test_idle_cpus_never_start_fewer(wanted, speed, machine):
    assert admit(wanted, 0, speed, machine._replace(idle=1), False) >= admit(wanted, 0, speed, machine, False)


def test_those_who_run_leave_less_room_for_others(new):
    with new().room([20], alone=False):
        assert admitted(new(), [3, 3, 3]) == 2
    assert admitted(new(), [3, 3, 3]) == 3


def test_one_that_needs_the_machine_waits_for_the_others_and_nobody_overtakes_it(new):
    alone, later, order = new(), new(), []

    def run(name, one, *request):
        with one.room(*request):
            order.append(name)

    with ThreadPoolExecutor() as threads, new().room([1], alone=False):
        threads.submit(run, "alone", alone, [math.inf], True)
        eventually(lambda: alone.waiting_for)
        threads.submit(run, "later", later, [1], False)
        eventually(lambda: later.waiting_for)
        order.append("first")
    assert order == ["first", "alone", "later"]


def test_a_cancelled_wait_leaves_the_queue(new):
    with new().room([1], alone=False):
        (cancelled := new()).cancelled.set()
        with pytest.raises(ClusterError, match="interrupted"):
            admitted(cancelled, [1], alone=True)
        assert admitted(new(), [1]) == 1


def test_a_killed_process_holds_no_room(new, tmp_path):
    ours = new()
    hold = "import fcntl, sys; fcntl.flock(f := open(sys.argv[1]), fcntl.LOCK_EX); print(flush=True); input()"
    (claim := tmp_path / "scheduler/0.claim").write_text("inf")
    command = [sys.executable, "-c", hold, claim]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as other:
        other.stdout.readline()
        with ThreadPoolExecutor() as threads:
            count = threads.submit(admitted, ours, [1])
            eventually(lambda: ours.waiting_for)
            other.kill()
            assert count.result() == 1


def test_overload_makes_room_smaller_until_runs_go_well_again(new):
    new().learn(overloaded=True)
    assert admitted(new(), LADDER) == 4
    new().learn(overloaded=False)
    new().learn(overloaded=False)
    assert admitted(new(), LADDER) == 7


def test_a_trial_is_as_large_as_its_pods_and_its_traffic():
    files, folder = ["backend.yaml", "deep.yaml"], MANIFESTS / "13-one-dependency"
    assert sizes.of(Trial("t", files, print, traffic=None), folder, None) == 4
    larger = Trial("t", files, print, traffic=Traffic(rate=400), fields={"spec.replicas": 9})
    assert sizes.of(larger, folder, None) == 12


def test_only_the_cpus_that_the_cluster_may_use_count():
    samples = [cpu.Sample(0, [0, 0]), cpu.Sample(1, [0, 1]), cpu.Sample(2, [1, 2])]
    assert cpu.usage(samples, {0}) == {"cpus": 1, "idle": 0.5, "full_seconds": 1}
    assert cpu.usage(samples, {0, 1}) == {"cpus": 2, "idle": 0.75, "full_seconds": 0}


@pytest.mark.parametrize(("share_lost", "limit"), [(0, 10), (0.5, 20), (1, 30)])
def test_a_wait_does_not_count_the_time_without_spare_cpu(monkeypatch, share_lost, limit):
    clock = SimpleNamespace(now=0, thread_time=lambda: 0)
    clock.monotonic = lambda: clock.now
    monkeypatch.setattr(waiter, "time", clock)
    journal = Journal(0)
    monkeypatch.setattr(journal.news, "wait", lambda left: setattr(clock, "now", clock.now + max(left, 0.5)))
    never = Condition("", lambda _: False)
    assert not waiter.wait(journal, lambda: None, never, 10, False, lambda waited: share_lost * waited)
    assert clock.now == pytest.approx(limit, abs=0.5)
