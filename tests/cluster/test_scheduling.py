"""Trials on a machine with little room, and the one repeat of an inconclusive trial."""

import time
from collections import Counter
from itertools import pairwise

import pytest

from dropless.course.catalogue import MANIFESTS
from dropless.lab import Experiment, Trial, namespaces, scheduler, stage
from dropless.lab.progress import schedule

FOLDER = MANIFESTS / "07-zero-failure-release"


def trial(name, script, replicas=1):
    options = {"traffic": None, "env": {"BOOT_SECONDS": 0}, "fields": {"spec.replicas": replicas}}
    return Trial(name, "plain.yaml", script, **options)


def live_namespaces(api):
    listed = api.get(namespaces.NAMESPACES, fieldSelector="status.phase=Active")["items"]
    return {it["metadata"]["name"] for it in listed}


@pytest.mark.paired
def test_with_room_for_one_the_trials_run_in_turn(generator, monkeypatch):
    monkeypatch.setattr(scheduler, "PODS_PER_CPU", 0.01)
    spans, said = [], set()

    def script(web):
        began = time.monotonic()
        web.observe(1)
        spans.append((began, time.monotonic()))

    experiment = Experiment(generator, FOLDER, [trial(it, script) for it in "abc"], inconclusive=lambda _: "")
    runs = experiment.result(lambda it: said.add(schedule(it)) or 0.1)
    assert [run.name for run in runs] == ["a", "b", "c"]
    assert all(earlier[1] < later[0] for earlier, later in pairwise(spans))
    assert "Trial 2 of 3: the machine has no room for all at once." in said


@pytest.mark.paired
def test_an_inconclusive_trial_is_repeated_once_and_only_its_second_namespace_is_kept(generator):
    used = []
    trials = [trial(name, lambda web: used.append((web.trial.name, web.namespace))) for name in ("a", "b")]
    experiment = Experiment(
        generator, FOLDER, trials, keep=True, inconclusive=lambda run: "slow" * (run.name == "a")
    )
    runs = experiment.result()
    left = live_namespaces(generator.api) & {namespace for _, namespace in used}
    for namespace in left:
        namespaces.remove(generator.api, namespace)
    assert [(run.name, run.repeated) for run in runs] == [("a", "slow"), ("b", "")]
    assert Counter(name for name, _ in used) == {"a": 2, "b": 1}
    assert left == set(dict(used).values()) == {it.namespace for it in experiment.stages}


@pytest.mark.paired
def test_many_pods_start_in_steps(generator, monkeypatch):
    monkeypatch.setattr(stage.Stage, "_step", 2)
    [run] = Experiment(generator, FOLDER, [trial("many", lambda web: web.scale(9), 5)]).result()
    assert list(dict.fromkeys(state.desired for state in run.deployments)) == [2, 4, 5, 7, 9]
    assert run.pods[4].created > min(pod.logs[0].t for pod in run.pods[:4])
