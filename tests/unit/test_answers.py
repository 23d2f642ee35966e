"""What is locked in an answer, and what is only spelling. Nothing here needs a cluster."""

import dataclasses

import pytest
from harness import answers, edits
from msgspec.structs import replace

from dropless.course import adapt, liveness, pins, tampering
from dropless.course.exercise import Exercise
from dropless.errors import BadInput
from dropless.lab import files, live
from dropless.lab.edits import value
from dropless.run import Log

SCENARIOS = answers.scenarios()
each = pytest.mark.parametrize("exercise", SCENARIOS, ids=answers.title)


def documents(paths):
    written = [it for path in paths for it in files.documents(path) if live.is_written_by_hand(it.body)]
    return [dataclasses.replace(it, body=live.portable(it.body)) for it in written]


@pytest.fixture
def judged(tmp_path):
    """The refusals, and the objects as they would be applied."""

    def of(exercise, *changes, answer=None):
        exercise = Exercise.find(exercise) if isinstance(exercise, str) else exercise
        answer = answer or answers.written(exercise, exercise.scenario.fixes[0]).edited(*changes)
        starter = documents(exercise.answer(exercise.folder))
        given = adapt.aligned(documents(answer.case(tmp_path).files), starter)
        return list(exercise.violations(starter, given)), given

    return of


def test_there_are_300_generated_answers():
    assert sum(len(answers.generate(exercise)) for exercise in SCENARIOS) >= 300


@each
def test_no_generated_answer_is_refused_for_its_spelling(judged, exercise):
    for answer in answers.generate(exercise):
        assert judged(exercise, answer=answer)[0] == [], answer.name


@each
def test_the_goal_states_what_is_locked(exercise):
    scenario = exercise.scenario
    assert [name for name in pins.FIELDS if name not in scenario.editable and name not in scenario.goal] == []


def test_the_app_and_its_port_come_first(judged):
    _, [deployment, service] = judged("07", edits.sidecar, edits.metrics_port_first, edits.other_version)
    assert value(deployment.body, "container.name") == "web"
    assert adapt.env(value(deployment.body, "container"))["VERSION"] == "v1"
    assert value(service.body, "spec.ports.0.port") == 80


def test_a_locked_setting_is_locked_in_a_config_map_too(judged):
    def faultless(objects):
        objects[0]["data"]["WARM_SECONDS"] = "0"

    [refusal], _ = judged("07", edits.settings_in_a_config_map, faultless)
    assert "`WARM_SECONDS`" in refusal


@pytest.mark.parametrize("toleration", [{"operator": "Exists"}, {"key": "node.kubernetes.io/unschedulable"}])
def test_a_toleration_of_the_cordon_is_refused(judged, toleration):
    def tolerate(objects):
        edits.pods(objects)[0]["tolerations"] = [toleration]

    assert any("a cordoned node" in text for text in judged("16", tolerate)[0])


def test_a_locked_handler_is_named_by_its_line_and_not_printed(judged):
    def other_path(objects):
        edits.apps(objects)[0]["readinessProbe"]["httpGet"]["path"] = "/healthz"

    [refusal], _ = judged("08", other_path)
    assert "exercise.yaml:" in refusal
    assert "{" not in refusal


def test_another_workload_is_bad_input_unless_it_adds_replicas(judged):
    def another(labels):
        def add(objects):
            objects.append(edits.named("Pod", "extra", spec={}))
            objects[-1]["metadata"]["labels"] = labels

        return add

    assert "number is fixed" in judged("07", another({"app": "web"}))[0][0]
    with pytest.raises(BadInput, match=r"yaml:\d+: .*the Pod extra"):
        judged("07", another({"app": "tools"}))


def test_a_liveness_handler_is_tried_unless_readiness_asks_the_same(judged):
    def with_liveness(path):
        return lambda objects: edits.late_liveness(objects, httpGet={"path": path, "port": "http"})

    assert not liveness.needs_trial(judged("07", with_liveness("/readyz"))[1])
    _, given = judged("07", with_liveness("/alive"))
    assert liveness.needs_trial(given)
    [[deployment, _]] = liveness.trial("x", {given[0].path: given}).documents.values()
    assert value(deployment.body, "container.readinessProbe.httpGet.path") == "/alive"
    assert value(deployment.body, "container.livenessProbe") is None


def test_a_setting_that_changes_at_run_time_is_found_unless_the_trial_asked_for_it(recorded):
    exercise, run = Exercise.find("02"), recorded("unready-and-back")
    starter = documents(exercise.answer(exercise.folder))
    pod = run.pods[0]
    at_start = {"env": dict.fromkeys(pod.logged("start")[0].fields, "")}
    test = replace(exercise.scenario.trials[0], **at_start)
    assert pod.logged("set")
    assert tampering.find(exercise.scenario, test, starter, run) == ""
    hook = Log(0.1, pod.name, "web", "", "set", {"STOP": "drain", "now": "serving"})
    assert "`STOP`" in tampering.find(exercise.scenario, test, starter, replace(run, logs=(hook, *run.logs)))


def test_a_container_that_answers_in_the_apps_place_cannot_be_judged(judged):
    def other_server(objects):
        server = {"name": "other", "image": edits.IMAGE, "env": [{"name": "PORT", "value": "8085"}]}
        edits.pods(objects)[0]["containers"].append(
            server | {"ports": [{"name": "other", "containerPort": 8085}]}
        )
        edits.of_kind(objects, "Service")[0]["spec"]["ports"][0]["targetPort"] = "other"

    with pytest.raises(BadInput, match=r"does not listen on the targetPort other(?s:.*)to 8080"):
        judged("07", other_server)
