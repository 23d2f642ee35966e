"""Deadlines and luck, on real runs in which one thing is changed."""

import copy

import pytest
from msgspec.structs import replace

from dropless import model
from dropless.checks import evaluate, luck, probe_failures
from dropless.run import Event


def changed(run, kind, **fields):
    """The same run with another probe, of which the app's log shows nothing."""
    run = replace(run, objects=copy.deepcopy(run.objects), requests=(), pulses=())
    probe = model.container(run.object("Deployment"))[f"{kind}Probe"]
    probe.pop("httpGet")
    probe.update(fields)
    return replace(run, logs=tuple(line for line in run.logs if line.event != "probe"))


@pytest.mark.parametrize("handler", ["exec", "grpc", "tcpSocket"])
def test_a_lucky_phase_is_no_pass_with_any_handler(recorded, handler):
    run = recorded("unready-and-back")
    assert evaluate("unready_within", changed(run, "readiness", **{handler: {}}), 7).status == "passed"
    slow = changed(run, "readiness", **{handler: {}}, periodSeconds=7, failureThreshold=1)
    for evidence in (slow, replace(slow, events=())):
        finding = evaluate("unready_within", evidence, 7)
        assert (finding.status, "just after a probe" in finding.text) == ("failed", True)


def test_a_restart_is_not_credited_to_the_readiness_probe(recorded):
    run = recorded("frozen")
    assert evaluate("unready_within", run, 30).status == "passed"
    [pod] = [it for it in run.pods if it.exits]
    ready_until_killed = tuple(
        replace(state, ready=True) if state.pod == pod.name and 0 < state.t < pod.exits[0].t else state
        for state in run.pod_states
    )
    late = changed(replace(run, pod_states=ready_until_killed), "readiness", failureThreshold=1000)
    assert "because its container was restarted" in (finding := evaluate("unready_within", late, 30)).text
    assert finding.status != "passed"


def test_a_cold_start_counts_only_if_a_probe_was_seen_to_hold_it_back(recorded):
    run = recorded("clean")
    assert luck.cold_start(run) == ""
    unseen = replace(run, events=tuple(event for event in run.events if event.reason != "Unhealthy"))
    assert evaluate("no_failed_requests", unseen).status == "inconclusive"


def test_pods_that_stopped_at_once_and_lost_nothing_were_lucky(recorded):
    run = recorded("readiness")
    saved = replace(run, requests=tuple(request for request in run.requests if not request.failed))
    finding = evaluate("no_failed_requests", saved)
    assert (finding.status, "stopped at once" in finding.text) == ("inconclusive", True)


@pytest.mark.parametrize(
    ("message", "how"),
    [
        ("Readiness probe failed: HTTP probe failed with statuscode: 404", "status"),
        (
            'Liveness probe failed: command timed out: "check --password hunter2" timed out after 1s',
            "timeout",
        ),
        (
            'Startup probe failed: Get "http://10.0.0.1/?hunter2": dial tcp: connect: connection refused',
            "refused",
        ),
        ("Readiness probe failed: cannot log in with hunter2", "other"),
    ],
)
def test_a_probes_failure_reads_the_same_without_what_it_printed(recorded, message, how):
    run = recorded("clean")
    pod, kept = run.pods[0], probe_failures.without_output(message)
    both = replace(run, events=tuple(Event(0, pod.name, "Unhealthy", text) for text in (message, kept)))
    first, second = probe_failures.of(both, pod)
    assert (first, first.how) == (second, how)
    assert "hunter2" not in kept


def test_a_restart_counts_before_the_status_shows_it(recorded):
    run = recorded("exit-not-reported")
    assert not run.restarts
    assert evaluate("no_restarts", run).status != "passed"


def test_enough_failed_probes_count_before_the_status_shows_them(recorded):
    run = recorded("unready-and-back")
    unreported = replace(run, pod_states=tuple(state for state in run.pod_states if state.t < 0))
    assert evaluate("stayed_ready", unreported).status != "passed"


def test_a_bare_pod_that_was_killed_and_left_so_was_not_restarted(recorded):
    run = recorded("exit-not-reported")
    bare = replace(run, pod_states=tuple(replace(state, replica_set="") for state in run.pod_states))
    assert evaluate("no_restarts", bare).status == "passed"


def test_a_rollout_of_one_deployment_is_no_switch(recorded):
    run = recorded("cutover")
    assert evaluate("cut_over", run, "v1", "v2", by_switch=True).status == "passed"
    rolled = replace(run, pod_states=tuple(replace(it, replica_set="web-1") for it in run.pod_states))
    assert evaluate("cut_over", rolled, "v1", "v2").status == "passed"
    assert evaluate("cut_over", rolled, "v1", "v2", by_switch=True).status == "failed"
