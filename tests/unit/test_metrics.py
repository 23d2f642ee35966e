"""The kubelet's pages of metrics, and the size of fleet that a machine has room for."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dropless.errors import ClusterError
from dropless.lab.capacity import GIB, POD_MEMORY, RESERVE, Room, available, room
from dropless.lab.metrics import PAGES, samples
from dropless.run import Sample, metered

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=80)
names = st.from_regex("[a-z][a-z0-9-]{0,8}", fullmatch=True)


@seeded
@given(st.lists(st.tuples(st.sampled_from(["ours", "ours-2"]), names, st.integers(0, 10**9))))
def test_only_our_namespaces_probes_are_kept(series):
    lines = [f"# TYPE {metered.PROBES} counter"]
    for namespace, pod, count in series:
        labels = f'container="web",namespace="{namespace}",pod="{pod}",probe_type="Readiness"'
        lines.append(f'{metered.PROBES}{{{labels},result="failed"}} {count:.9e}')
        lines.append(f"prober_probe_duration_seconds_count{{{labels}}} 1")
    assert list(samples("\n".join(lines), PAGES["metrics/probes"], 7, "node", "ours")) == [
        Sample(7, metered.PROBES, count, "node", pod, "Readiness failed")
        for namespace, pod, count in series
        if namespace == "ours"
    ]


def test_a_figure_for_cpu_keeps_its_own_time():
    page = f"{metered.NODE_CPU} 7.638872958 1798878998338\nnode_swap_usage_bytes 0 1798878998338\n"
    assert list(samples(page, PAGES["metrics/resource"], 1798879004, "node", "ours")) == [
        Sample(1798878998.338, metered.NODE_CPU, 7.638872958, "node")
    ]


@pytest.mark.parametrize(
    ("gib", "pods", "says"),
    [
        (22, 218, "the full 200 replicas"),
        (6, 200, "the full 200 replicas"),
        (2.5, 218, "60 replicas and not 200, for lack of memory: 2.5 GiB"),
        (0.8, 218, "10 replicas and not 200, for lack of memory"),
        (22, 109, "100 replicas and not 200, for lack of room on the workers"),
    ],
)
def test_it_says_how_many_it_runs_and_why(gib, pods, says):
    assert says in str(Room(int(gib * GIB), pods))


@seeded
@given(st.integers(0, 8 * GIB), st.integers(0, 240))
def test_the_fleet_is_the_largest_round_one_that_fits(memory, pods):
    fitting = [
        n for n in range(10, 201, 10) if n <= pods and n * POD_MEMORY + min(RESERVE, memory // 2) <= memory
    ]
    if fitting:
        assert Room(memory, pods).replicas == max(fitting)
    else:
        with pytest.raises(ClusterError, match="no room for even 10 replicas"):
            str(Room(memory, pods))


def test_free_memory_includes_the_cache_that_can_be_dropped():
    meminfo = "MemTotal:        8024876 kB\nMemFree:          211468 kB\nMemAvailable:    5120000 kB\n"
    assert available(meminfo) == 5120000 * 1024


@pytest.mark.parametrize(
    ("reading", "says"),
    [
        ("inotify: 128\ntasks: 90 of max", "20 replicas and not 200, for lack of inotify instances"),
        ("inotify: 512\ntasks: 148 of 2048", "190 replicas and not 200, for lack of tasks"),
        ("inotify: 512\ntasks: 90 of max", "the full 200"),
    ],
)
def test_the_kernels_limits_bound_the_fleet(reading, says):
    assert says in str(room([f"MemAvailable:   9000000 kB\n{reading}\n"] * 2, pods=218))
