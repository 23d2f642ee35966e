"""Whose fault it is when a rehearsal's container does not start."""

import pytest
from msgspec.structs import replace

from dropless.errors import BadInput, ClusterError
from dropless.lab import mishaps


@pytest.fixture
def held_back(recorded):
    def run_with(message):
        run = recorded("clean")
        now = run.live_pods[0].now
        waiting = replace(
            now.containers[0], state="waiting", reason="CreateContainerConfigError", message=message
        )
        return replace(run, pod_states=(*run.pod_states, replace(now, t=run.end, containers=(waiting,))))

    return run_with


def test_a_missing_config_map_is_the_manifest_s_fault(held_back):
    run = held_back('configmap "checkout" not found')
    assert isinstance(mishaps.find(run), BadInput)
    assert mishaps.slow_node(run) is None


def test_one_that_reached_the_kubelet_late_is_waited_for_and_is_the_node_s_fault(held_back):
    run = held_back("failed to sync configmap cache: timed out waiting for the condition")
    assert mishaps.find(run) is None
    assert isinstance(mishaps.slow_node(run), ClusterError)
