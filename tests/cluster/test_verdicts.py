"""Ways of losing no request that must not pass, and mistakes that must be named."""

import json
import subprocess
import sys
import tempfile

import pytest

from dropless import Traffic, Trial
from dropless.checks import evaluate
from dropless.course.exercise import Exercise
from dropless.errors import BadInput
from dropless.lab import Experiment, Generator, namespaces

EXERCISE = Exercise.find("07")
SOLUTION = EXERCISE.lab.folder / "fixes/solution.yaml"


@pytest.fixture
def variant(tmp_path):
    def write(old, new):
        text = SOLUTION.read_text()
        assert old in text
        path = tmp_path / f"variant-{len(list(tmp_path.iterdir()))}.yaml"
        path.write_text(text.replace(old, new, 1))
        return path

    return write


def line_of(path, text):
    return next(number for number, line in enumerate(path.read_text().splitlines(), 1) if text in line)


def check(*arguments):
    command = [sys.executable, "-c", "from dropless.cli import main; main()", "check", "07", *arguments]
    return subprocess.run(command, capture_output=True, text=True, cwd=tempfile.gettempdir())


def test_a_service_that_serves_nothing_never_passes(generator, variant):
    none, faultless, unselected, paused = EXERCISE.judge(
        generator,
        [variant("replicas: 3", "replicas: 0")],
        [variant('value: "2"', 'value: "0"')],
        [variant("selector: {app: web}", "selector: {app: nothing}")],
        [variant("replicas: 3", "replicas: 3\n  paused: true")],
    )
    assert [result.verdict.status for result in (none, faultless, unselected, paused)] == ["failed"] * 4
    assert "`replicas`" in none.verdict.reasons[0]
    assert "`WARM_SECONDS`" in faultless.verdict.reasons[0]
    assert "selects no Ready pod" in unselected.verdict.reasons[0]
    assert "no pods" in paused.verdict.reasons[0]


@pytest.mark.paired
def test_a_service_that_does_not_come_up_fails_with_its_line_cause_and_fix(generator, variant):
    slips = {
        ("/readyz, port: http", "/readyz, port: htpp"): "has no port of that name. Use `http` or its number.",
        ("/readyz", "/readzy"): "asks for `/readzy` and gets 404. Give a path that the app serves.",
        ("targetPort: http", "targetPort: 80"): "Set `targetPort` to the port that the app listens on.",
    }
    paths = [variant(*slip) for slip in slips]
    results = EXERCISE.judge(generator, *([path] for path in paths))
    for ((_, new), said), path, result in zip(slips.items(), paths, results, strict=True):
        assert result.verdict.status == "failed"
        assert f"{path}:{line_of(path, new)}: " in result.verdict.reasons[0]
        assert said in result.verdict.reasons[0]


@pytest.mark.paired
def test_a_release_that_replaces_nothing_never_passes(carry_out):
    def same_again(web):
        web.release("prestop.yaml")
        web.observe(1)

    [run] = carry_out(Trial("same", "prestop.yaml", same_again, traffic=Traffic(rate=100)))
    assert len(run.requests) > 100
    assert not run.failures
    assert evaluate("no_failed_requests", run).status == "inconclusive"
    assert evaluate("replaced_every_pod", run).status == "failed"


@pytest.mark.paired
def test_a_starved_generator_is_inconclusive(generator):
    pod = Generator.manifest()
    pod["spec"]["containers"][0]["resources"] = {"limits": {"cpu": "100m"}}
    namespace = namespaces.create(generator.api, "starved")
    starved = Generator(generator.api, namespace, pod)
    too_much = Traffic(rate=1000)  # 100m of CPU is enough for about 300 a second
    trial = Trial("starved", SOLUTION, lambda web: web.release(env={"VERSION": "v2"}), traffic=too_much)
    [run] = Experiment(starved, SOLUTION.parent, [trial]).result()
    namespaces.remove(generator.api, namespace)
    finding = evaluate("no_failed_requests", run)
    assert finding.status == "inconclusive"
    assert "fell behind" in finding.text
    assert "fell behind" in run.repeated


@pytest.mark.paired
@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("periodSeconds: 1", "periodSeconds: 1: 2", ""),
        ("periodSeconds: 1", "periodSecond: 1", "no field `periodSecond`"),
        ("periodSeconds: 1", "periodSeconds: soon", "expected numeric"),
        ("periodSeconds: 1", "periodSeconds: -1", "must be greater than or equal to 0"),
        ("image: localhost/demo-app:1", "image: localhost/nothing:1", "no image localhost/nothing:1"),
        ("/readyz, port: http", "/readyz, port:http", "Write `port: http`"),
        ("{seconds: 3}", "{seconds:3}", "Write `seconds: 3`"),
        ("sleep: {seconds: 3}", "sleep: 3", "`sleep: {seconds: 3}`"),
        ("sleep: {seconds: 3}", "sleep: seconds:3", "Write `seconds: 3`"),
        ("periodSeconds: 1", "periodSeconds:1", "Write `periodSeconds: 1`"),
        ("kind: Service", "kind: Namespace", "whole cluster"),
        ("kind: Service", "kind: Servise", "no kind Servise"),
    ],
)
def test_a_mistake_is_named_with_its_file_and_line(variant, old, new, said):
    path = variant(old, new)
    done = check(path)
    assert done.returncode == 2
    assert f"{path}:{line_of(path, new)}:" in done.stderr
    assert said in done.stderr
    assert "Traceback" not in done.stderr


@pytest.mark.paired
def test_an_image_that_the_cluster_cannot_pull_is_named(carry_out, variant):
    path = variant("demo-app:1", "nothing:1")
    with pytest.raises(
        BadInput, match=f"{path}:{line_of(path, 'nothing:1')}: the cluster cannot get the image"
    ):
        carry_out(Trial("no image", path, lambda web: None))


@pytest.mark.paired
def test_the_command_line_reports_a_verdict_as_json():
    done = check(SOLUTION, "--json")
    verdict = json.loads(done.stdout)
    assert (done.returncode, verdict["status"], verdict["failed"]) == (0, "passed", 0)
    assert verdict["requests"] > 100
    assert verdict["reasons"]
    assert "No progress is recorded" in done.stderr
