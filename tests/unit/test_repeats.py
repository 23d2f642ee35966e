"""Which runs are repeated, and that the learner is told."""

import pytest
from msgspec.structs import replace

from dropless import views
from dropless.checks import repeats
from dropless.checks.on import race
from dropless.course import judging, scenario
from dropless.run import Pulse

RELEASE = scenario.Test("Release", ["restart"], ["no_failed_requests"])
SLIGHT, SERIOUS = (Pulse(1, 0.7),), (Pulse(1, 2.5),)


@pytest.mark.parametrize(
    ("name", "changes", "reason"),
    [
        ("clean", {}, ""),
        ("no-probes", {}, ""),
        ("clean", {"gave_up": "Waited."}, ""),
        ("clean", {"pulses": SLIGHT}, ""),  # its requests all succeeded, and nothing in it is timed
        ("clean", {"pulses": SERIOUS}, "2.5 s to arrive"),
        ("clean", {"pulses": SLIGHT, "gave_up": "Waited."}, "0.7 s to arrive"),
        ("long-hook", {"pulses": SLIGHT}, "0.7 s to arrive"),
        ("late-routing", {}, "routing followed"),
        ("boot-hidden", {}, "only a delay did"),
        ("exit-not-reported", {}, "had not reported"),
    ],
)
def test_a_labs_trial_is_repeated_only_for_a_sign_of_overload(recorded, name, changes, reason):
    found = repeats.reason(replace(recorded(name), **changes))
    assert reason in found if reason else not found


def test_an_answer_is_repeated_if_inconclusive_and_never_if_it_failed_or_passed(recorded):
    assert "only a delay did" in judging.inconclusive(RELEASE, recorded("boot-hidden"))
    for name in ("no-probes", "clean"):
        assert judging.inconclusive(RELEASE, replace(recorded(name), pulses=SERIOUS)) == ""


def test_the_verdict_says_that_a_trial_was_repeated_and_why(recorded):
    why = judging.inconclusive(RELEASE, recorded("boot-hidden"))
    shown = views.verdict(judging.verdict([RELEASE], [replace(recorded("clean"), repeated=why)]))
    for form in (shown.text, shown.html):
        assert "“4 Restart” was repeated with the machine to itself" in form
        assert "only a delay did." in form
        assert "Close other programs" not in form


def test_a_failure_that_names_no_pod_is_drawn_on_the_pod_that_lost_most(recorded):
    run = recorded("readiness")
    assert run.failures[0].pod == ""
    assert race.losses(run)[run.deleted_pods.index(race.lost_most(run))] > 0
    assert views.last_seconds(run, run.failures[0].pod) == views.last_seconds(run, race.lost_most(run))
