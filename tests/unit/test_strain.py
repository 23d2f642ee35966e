"""Signs of a busy machine: real runs with one step made late, which alone turns a failure inconclusive."""

import pytest
from msgspec.structs import replace

from dropless.checks import evaluate, machine, repeats
from dropless.course import judging, scenario
from dropless.errors import ClusterError, ExpectationFailed
from dropless.lab.experiment import refuse_if_strained
from dropless.notebook.expectation import expect
from dropless.run import Event, Pulse


def later(run, field, seconds, chosen=lambda _: True):
    moved = (replace(it, t=it.t + seconds) if it.t > 0 and chosen(it) else it for it in getattr(run, field))
    return replace(run, **{field: tuple(sorted(moved, key=lambda it: it.t))})


def with_events(run, *events):
    return replace(run, events=(*run.events, *events))


@pytest.mark.parametrize(
    ("name", "field", "seconds", "chosen", "sign"),
    [
        ("unready-and-back", "pod_states", 0.7, lambda _: True, "to report a readiness probe's verdict"),
        ("unready-and-back", "logs", 0.7, lambda line: line.event == "probe" and line.t > 3, "a probe came"),
        ("unready-and-back", "logs", 0.7, lambda line: line.event == "set", "an order took"),
        ("unready-and-back", "endpoints", 1.7, lambda _: True, "an endpoint followed its pod"),
        ("liveness-kill", "events", 1.7, lambda _: True, "to act on a liveness probe's verdict"),
        ("clean-stop", "events", 1.7, lambda _: True, "began to stop a pod"),
    ],
)
def test_a_late_step_is_named(recorded, name, field, seconds, chosen, sign):
    run = replace(recorded(name), requests=())
    assert machine.strain(run, keen=True) == ""
    assert sign in machine.strain(later(run, field, seconds, chosen))


def test_a_late_report_is_inconclusive_and_a_late_verdict_is_not(recorded):
    run = recorded("unready-and-back")
    assert evaluate("unready_on_time", later(run, "pod_states", 4)).status == "inconclusive"
    # The probes failed for longer than they should have had to, and the kubelet reported at once.
    fault = run.action("steer").t
    sooner = later(later(run, "actions", -4), "logs", -4, lambda it: it.event == "set" and it.t < fault + 1)
    assert evaluate("unready_on_time", replace(sooner, start=-4, actions=())).status == "failed"


def test_a_slow_restart_does_not_excuse_the_kill_before_it(recorded):
    run = recorded("frozen-on-busy-cores")
    assert "to restart a container" in machine.strain(run)
    assert evaluate("no_restarts", run).status == "failed"
    assert evaluate("no_restarts", replace(run, pulses=(Pulse(3, 2.5),))).status == "inconclusive"


@pytest.mark.parametrize(
    ("reasons", "message", "status"),
    [
        (["FailedScheduling"], "0/3 nodes are available: 2 Insufficient cpu.", "inconclusive"),
        (["FailedScheduling"], "0/3 nodes are available: 2 node(s) were unschedulable.", "failed"),
        (["FailedCreate"], "exceeded quota: dropless-class, requested: pods=1", "inconclusive"),
        (["Pulling"], "", "inconclusive"),
        (["Pulling", "Pulled"], "", "failed"),
        (["Pulling", "Failed"], "", "failed"),
    ],
)
def test_a_wait_that_ran_out_on_a_full_or_slow_cluster(recorded, reasons, message, status):
    run = with_events(recorded("clean"), *(Event(1, "web-x", reason, message) for reason in reasons))
    assert evaluate("finished", replace(run, gave_up="Waited.")).status == status


def test_a_container_that_was_still_being_created_excuses_giving_up(recorded):
    run = recorded("clean")
    new = next(pod for pod in run.pods if pod.created > 0)
    started = next(state.t for state in new.states if state.containers and state.containers[0].id)
    states = tuple(state for state in run.pod_states if state.t < started)
    stuck = replace(run, pod_states=states, logs=(), requests=(), gave_up="Waited.")
    assert evaluate("finished", stuck).status == "inconclusive"
    unmounted = with_events(stuck, *(Event(1, pod.name, "FailedMount", "") for pod in run.pods))
    assert evaluate("finished", unmounted).status == "failed"


def test_a_control_plane_that_did_nothing_excuses_giving_up(recorded):
    run = replace(recorded("clean"), requests=(), logs=(), gave_up="Waited.")
    unplaced = replace(run, pod_states=tuple(state for state in run.pod_states if not state.node))
    unseen = replace(run, pod_states=(), replica_sets=(), deployments=run.deployments[:1])
    for stalled in (unplaced, unseen, replace(run, pod_states=())):
        assert "the control plane had not acted" in evaluate("finished", stalled).text
    refused = with_events(unplaced, *(Event(1, pod.name, "FailedScheduling", "") for pod in run.pods))
    assert evaluate("finished", refused).status == "failed"


@pytest.mark.parametrize(("check", "arguments"), [("that", (False, "So.")), ("exited_with", (9,))])
def test_a_slight_delay_keeps_a_run_from_contradicting_its_lab(recorded, check, arguments):
    run = recorded("long-hook")
    with pytest.raises(ExpectationFailed, match="contradicts the lab"):
        getattr(expect(run), check)(*arguments)
    refuse_if_strained(run, "Waited.")
    slight = replace(run, pulses=(Pulse(1, 0.7),))
    assert machine.strain(slight) == ""
    with pytest.raises(ClusterError, match=r"inconclusive.*0\.7 s to arrive"):
        getattr(expect(slight), check)(*arguments)


def test_a_delay_that_hid_a_boot_is_no_pass(recorded):
    lucky = evaluate("no_failed_requests", recorded("boot-hidden"))
    assert (lucky.status, "only a delay did" in lucky.text) == ("inconclusive", True)
    assert evaluate("no_failed_requests", recorded("clean")).status == "passed"


def test_an_exit_that_the_kubelet_had_not_reported_does_not_contradict_the_lab(recorded):
    run = recorded("exit-not-reported")
    with pytest.raises(ClusterError, match=r"still running 7 s later.*had not reported a container's end"):
        expect(run).killed_on_time(hang=True)
    never_exited = replace(run, logs=tuple(line for line in run.logs if line.event != "exit"))
    with pytest.raises(ExpectationFailed, match="still running"):
        expect(never_exited).killed_on_time(hang=True)


@pytest.mark.parametrize(
    ("field", "chosen", "sign"),
    [
        ("pod_states", lambda _: True, "to report a readiness probe's verdict"),
        ("logs", lambda line: line.fields.get("path") == "/health" and line.t > 3, "a probe came"),
    ],
)
def test_a_late_deep_probe_is_named_although_a_release_followed(recorded, field, chosen, sign):
    run = replace(recorded("deep-readiness-then-release"), requests=())
    assert machine.strain(run, keen=True) == ""
    assert sign in machine.strain(later(run, field, 0.7, chosen))


def test_a_readiness_probe_that_a_young_kubelet_delayed_does_not_contradict_the_lab(recorded):
    run = recorded("three-probes")
    skipped = replace(run, logs=tuple(line for line in run.logs if line.fields.get("path") != "/readyz"))
    skipped = replace(skipped, pod_states=tuple(replace(state, ready=False) for state in run.pod_states))
    assert repeats.reason(run) == ""
    assert "had not probed a started container" in repeats.reason(skipped)


def test_work_that_timed_out_with_no_cpu_limit_is_a_sign_of_overload(recorded):
    run = recorded("work-starved")
    assert "for a CPU" in repeats.reason(run)
    assert repeats.reason(replace(run, events=())) == ""


def test_a_probe_that_never_acted_is_no_pass_if_it_came_late(recorded):
    run = replace(recorded("unready-and-back"), requests=())
    test = scenario.Test(name=run.name, steps=[], passes_when=["no_restarts"])
    assert judging.verdict([test], [run]).status == "passed"
    late = later(run, "logs", 1.5, lambda line: line.event == "probe" and line.t > 3)
    assert "the probes may have missed the fault" in judging.verdict([test], [late]).reasons[0]


def test_a_failure_with_no_known_cause_is_repeated_after_any_sign_of_overload(recorded):
    run = recorded("exit-stamped-late")
    unexplained = replace(run, exits=(), events=())
    assert "to start a container" in repeats.reason(unexplained)
