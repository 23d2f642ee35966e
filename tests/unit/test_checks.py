"""Causes and verdicts, on real runs and on real runs with one thing changed."""

import pytest
from msgspec.structs import replace

from dropless.checks import Verdict, causes, evaluate, machine
from dropless.checks.causes import evidence
from dropless.errors import BadInput
from dropless.model import Window
from dropless.run import Pulse


def status(check, run, *args, **named):
    return evaluate(check, run, *args, **named).status


def with_request(run, index, **changes):
    requests = list(run.requests)
    requests[index] = replace(requests[index], **changes)
    return replace(run, requests=tuple(requests))


def strained(run):
    return replace(run, pulses=(Pulse(1, 2.5),))


@pytest.mark.parametrize(
    ("name", "reasons"),
    [("no-probes", {"booting", "exited"}), ("readiness", {"exited"}), ("frozen", {"hung"}), ("clean", set())],
)
def test_every_failure_has_one_cause(recorded, name, reasons):
    run = recorded(name)
    found = causes(run)
    assert (
        sorted((request for cause in found for request in cause.requests), key=lambda r: r.t) == run.failures
    )
    assert {reason for cause in found for reason in cause.reasons} == reasons


def test_the_sentence_names_the_pod(recorded):
    run = recorded("frozen")
    [frozen] = [pod for pod in run.pods if pod.restarts]
    sentences = [cause.sentence for cause in causes(run)]
    assert sentences == [f"{len(run.failures)} timed out: they reached {frozen.short_name}, which hung"]


def test_a_failure_with_no_suspect_is_unknown_and_still_fails(recorded):
    run = with_request(recorded("clean"), 5, outcome="refused", status=0, pod="", connected=False)
    assert [cause.sentence for cause in causes(run)] == ["1 refused: cause unknown"]
    assert status("no_failed_requests", run) == "failed"
    assert status("no_failed_requests", strained(run)) == "inconclusive"


def test_strain_does_not_excuse_a_loss_that_the_manifest_caused(recorded):
    assert status("no_failed_requests", strained(recorded("readiness"))) == "failed"


def test_no_failures_passes_only_on_a_fair_test(recorded):
    run = recorded("clean")
    assert status("no_failed_requests", run) == "passed"
    assert status("no_failed_requests", replace(run, requests=run.requests[::10])) == "inconclusive"
    assert status("no_failed_requests", replace(run, requests=())) == "inconclusive"
    assert status("no_failed_requests", with_request(run, 50, lag=1.5)) == "inconclusive"
    assert status("no_failed_requests", replace(run, pod_states=())) == "inconclusive"


def test_a_healthy_machine_shows_no_strain(recorded):
    assert [machine.strain(recorded(name)) for name in ("clean", "readiness", "frozen")] == ["", "", ""]


def test_a_slow_node_shows_strain_even_without_traffic(recorded):
    busy = replace(recorded("frozen-on-busy-cores"), requests=(), pulses=())
    assert "to restart a container" in machine.strain(busy)
    assert status("restarted_within", busy, 5) == "inconclusive"
    assert status("restarted_within", recorded("frozen"), 5) == "failed"


def test_requests_lost_to_late_routing_show_strain(recorded):
    run = recorded("late-routing")
    assert all(cause.reasons == {"exited"} for cause in causes(run))
    assert "routing" in machine.strain(
        replace(run, pulses=(), requests=tuple(replace(r, lag=0) for r in run.requests))
    )


@pytest.mark.parametrize(
    ("check", "arguments", "passes", "fails"),
    [
        ("lost_requests", [], "readiness", "clean"),
        ("lost_requests", ["hung"], "frozen", "readiness"),
        ("at_most_failed", [30], "readiness", "frozen"),
        ("replaced_every_pod", [], "clean", "frozen"),
        ("no_restarts", [], "clean", "frozen"),
        ("routed_before_listening", [], "no-probes", "readiness"),
    ],
)
def test_a_check_tells_runs_apart(recorded, check, arguments, passes, fails):
    assert [status(check, recorded(name), *arguments) for name in (passes, fails)] == ["passed", "failed"]


def test_a_stall_lasts_until_the_undo(recorded):
    run = recorded("rollback")
    assert status("stalled_as_predicted", run.between(0, run.action("undo").t)) == "passed"
    assert status("stalled_as_predicted", run) == "failed"


def test_a_time_gets_one_allowance(recorded):
    run, window = recorded("clean"), Window(4, 6)
    statuses = [status("within", run, window, times, "It") for times in ([3.1, 6.9], [5, 7.1], 2.9, [])]
    assert statuses == ["passed", "failed", "failed", "failed"]
    assert status("within", strained(run), window, 7.1, "It") == "inconclusive"


def test_a_false_claim_and_a_wait_that_ran_out_both_fail(recorded):
    run = recorded("clean")
    assert [status("that", run, holds, "So.") for holds in (True, False)] == ["passed", "failed"]
    assert [status("finished", replace(run, gave_up=why)) for why in ("", "Waited.")] == ["passed", "failed"]


def test_a_verdict_on_nothing_does_not_pass():
    assert Verdict(()).status == "inconclusive"


def test_a_misspelt_check_is_refused(recorded):
    with pytest.raises(BadInput, match="no_failed_requests"):
        evaluate("no_failed_request", recorded("clean"))


def test_the_evidence_is_gathered_once_and_a_part_of_the_run_gets_its_own(recorded):
    run = recorded("readiness")
    assert evidence(run) is evidence(run)
    assert len(evidence(run)) == len(run.failures) > 0
    assert evidence(run.between(0, run.failures[0].t)) == []


def test_resets_just_before_the_runtime_stamped_the_exit_were_cut_off(recorded):
    assert evaluate("lost_requests", recorded("exit-stamped-late"), because="cut off").status == "passed"


def test_a_memory_kill_that_the_runtime_missed_is_still_told_apart(recorded):
    run = recorded("three-restarts")
    run = replace(run, exits=tuple(replace(end, reason="Error") for end in run.exits))
    finding = evaluate("restarts_told_apart", run)
    assert (finding.status, "The runtime missed" in finding.text) == ("passed", True)
