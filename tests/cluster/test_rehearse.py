"""`dropless rehearse`, run as a learner would, on real servers that know nothing of the course."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from dropless import cluster
from dropless.cluster import choice, programs
from dropless.cluster.packaged import PackagedSource, debian
from dropless.course.catalogue import MANIFESTS

pytestmark = pytest.mark.soak  # lab 17 rehearses the demo app, before and after the advice

DROPLESS = Path(sys.executable).with_name("dropless")
NGINX = "rehearsal-test/nginx"  # no registry and no tag, so Kubernetes would always pull it
GUNICORN = "localhost/rehearsal-test/gunicorn:23"

SITE = "server { listen 80; location = / { return 200 'hello'; } location = /old { return 301 /; } }"
WSGI = """
import time

time.sleep(1)  # as a framework's imports would

def app(environ, start_response):
    start_response("200 OK", [("Content-Length", "5")])
    return [b"hello"]
"""


@pytest.fixture(scope="module")
def source():
    return choice.choose_source(choice.running_engines()[0], print)


@pytest.fixture(scope="module")
def nginx(source, tmp_path_factory):
    """Debian's has no shell, and unlike the stock image does not ask to be stopped with SIGQUIT."""
    engine, root = source.engine, tmp_path_factory.mktemp("nginx")
    if engine.has_image(NGINX):
        return
    if isinstance(source, PackagedSource):
        debian.unpack(root, ["base-files", "nginx"])
        (root / "etc/passwd").write_text("root:x:0:0::/:\nwww-data:x:33:33::/:\n")
        (root / "etc/group").write_text("root:x:0:\nwww-data:x:33:\n")
        (root / "etc/nginx/conf.d/default.conf").write_text(SITE)
        (root / "usr/bin/sh").unlink(missing_ok=True)
        debian.import_image(engine, root, NGINX, 'CMD ["nginx", "-g", "daemon off;"]')
    else:
        (root / "default.conf").write_text(SITE)
        (root / "Dockerfile").write_text(
            "FROM docker.io/library/nginx:1.28\nCOPY default.conf /etc/nginx/conf.d/\n"
        )
        engine.run("build", "--tag", NGINX, root)


@pytest.fixture(scope="module")
def gunicorn(source, tmp_path_factory):
    """With threads, because only then does it keep connections open."""
    if source.engine.has_image(GUNICORN):
        return
    context = tmp_path_factory.mktemp("gunicorn")
    programs.run(sys.executable, "-m", "pip", "install", "--target", context / "app", "gunicorn==23.0.0")
    (context / "app/hello.py").write_text(WSGI)
    command = ["python3", "-m", "gunicorn", "--bind=:8000", "--workers=2", "--threads=4", "hello:app"]
    (context / "Dockerfile").write_text(
        f"FROM {source.base_image}\nCOPY app /app\nWORKDIR /app\n"
        'RUN python3 -c "import hello, runpy, gunicorn.app.wsgiapp, gunicorn.workers.gthread"\n'
        f"CMD {json.dumps(command)}\n"
    )
    source.engine.run("build", "--tag", GUNICORN, context)


def plain(server):
    return list(yaml.safe_load_all((Path(__file__).with_name("own_services") / f"{server}.yaml").read_text()))


@pytest.fixture
def rehearse(tmp_path):
    def run(objects, *options):
        (tmp_path / "mine.yaml").write_text(yaml.safe_dump_all(objects))
        command = [DROPLESS, "rehearse", "mine.yaml", "--json", *options]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        print(done.stdout, done.stderr)
        return done

    return run


def following(changes, objects):
    """The objects with each snippet merged in by kubectl, exactly as the report prints it."""
    by_name = {(body["kind"], body["metadata"]["name"]): body for body in objects}
    for patch in (patch for change in changes for patch in yaml.safe_load_all(change["yaml"])):
        key = patch["kind"], patch["metadata"]["name"]
        if key in by_name:
            access = cluster.access()
            merge = access.kubectl, "patch", "--local", "-f", "-", "-o", "json", "-p", json.dumps(patch)
            patch = json.loads(programs.run(*merge, env=access.env, stdin=json.dumps(by_name[key])))
        by_name[key] = patch
    return list(by_name.values())


@pytest.mark.parametrize("server", ["nginx", "gunicorn"])
def test_plain_manifests_lose_requests_and_the_advice_ends_that(server, nginx, request, rehearse, tmp_path):
    request.getfixturevalue(server)
    before = rehearse(plain(server))
    assert before.returncode == 1
    verdict = json.loads(before.stdout)
    assert verdict["status"] == "failed"
    assert verdict["runs"][0]["failed"] > 0
    report = (tmp_path / "rehearsal.html").read_text()
    assert all(change["title"] in report for change in verdict["changes"])
    assert "correct-horse" not in report + before.stdout

    after = rehearse(following([change for change in verdict["changes"] if change["cures"]], plain(server)))
    assert after.returncode == 0
    lost = {run["name"] for run in json.loads(after.stdout)["runs"] if run["failed"]}
    assert lost == {"Process frozen"}


def test_the_production_ready_manifest_passes_both(rehearse):
    path = MANIFESTS / "17-your-own-service" / "production-ready.yaml"
    assert json.loads(programs.run(DROPLESS, "explain", path, "--json"))["findings"] == []
    assert rehearse(yaml.safe_load_all(path.read_text())).returncode == 0


def one_nginx(**container):
    objects = plain("nginx")
    objects[0]["spec"]["replicas"] = 1
    objects[0]["spec"]["template"]["spec"]["containers"][0] |= container
    return objects


@pytest.mark.parametrize(
    ("container", "options", "named"),
    [
        ({}, ["--path", "/old"], "GET /old answers 301, a redirect"),
        ({"image": "localhost/never-built:1"}, [], "has no image localhost/never-built:1"),
        ({"securityContext": {"seccompProfile": {"type": "Unconfined"}}}, [], "violates PodSecurity"),
    ],
)
def test_what_goes_wrong_before_any_disruption_is_no_verdict(nginx, rehearse, container, options, named):
    done = rehearse(one_nginx(**container), "--one-at-a-time", *options)
    assert (done.returncode, done.stdout) == (2, "")
    assert named in done.stderr


def test_a_crash_is_shown_without_the_secret_that_it_prints(rehearse, tmp_path):
    objects = one_nginx(
        image="localhost/demo-app:1",
        command=["sh", "-c", "echo cannot log in with $PASSWORD; exit 7"],
        envFrom=[{"secretRef": {"name": "api"}}],
    )
    done = rehearse([*objects, plain("gunicorn")[1]], "--one-at-a-time")
    assert done.returncode == 1
    assert "ended by itself, with exit code 7" in done.stdout
    assert "cannot log in with ***" in done.stderr
    assert "cannot log in" not in done.stdout + (tmp_path / "rehearsal.html").read_text()


def demo_app(settings, **container):
    """Sound, apart from what is given."""
    objects = list(yaml.safe_load_all((MANIFESTS / "17-your-own-service/rehearsed.yaml").read_text()))
    app = objects[0]["spec"]["template"]["spec"]["containers"][0]
    del app["envFrom"]
    app |= {"env": [{"name": name, "value": text} for name, text in settings.items()], **container}
    return objects


def probe(path, **timers):
    return {"httpGet": {"path": path, "port": "http"}, **timers}


SLOW_COMMAND = {"exec": {"command": ["sleep", "2"]}, "initialDelaySeconds": 8, "periodSeconds": 3}
HEAVY_BOOT = ["sh", "-c", "python3 -c 'sum(range(10**9))'; exec demo-app"]


@pytest.mark.parametrize(
    ("settings", "container", "named"),
    [
        ({}, {"livenessProbe": SLOW_COMMAND}, "The liveness command takes longer than its timeout of 1 s"),
        (
            {},
            {
                "command": HEAVY_BOOT,
                "resources": {"limits": {"cpu": "100m"}},
                "livenessProbe": probe("/livez", periodSeconds=2, terminationGracePeriodSeconds=1),
            },
            "Its CPU limit, 100m, makes a boot up to 10 times as slow",
        ),
        ({"READYZ": "redirect:/en/readyz"}, {}, "`/readyz` redirects (302) to a path that gives 404"),
        ({"PLAN": "4: LEAK_MB=200"}, {"resources": {"limits": {"memory": "64Mi"}}}, "(OOMKilled)"),
        ({"WORK": "200,200,500"}, {}, "failed before anything was disrupted (500)"),
    ],
    ids=["slow liveness", "slow boot", "redirect", "OOM", "errors"],
)
def test_a_service_that_is_broken_at_rest_fails_with_its_cause(
    rehearse, tmp_path, settings, container, named
):
    done = rehearse(demo_app(settings, **container))
    verdict = json.loads(done.stdout)
    assert (done.returncode, [run["name"] for run in verdict["runs"]]) == (1, ["At rest"])
    assert named in verdict["reasons"][0]
    assert named.split("`")[-1] in (tmp_path / "rehearsal.html").read_text()


def test_a_stop_signal_that_the_app_does_not_handle_is_named(rehearse):
    handles_only_sigterm = ["sh", "-c", "trap 'exit 2' QUIT; demo-app & wait"]
    done = rehearse(demo_app({}, image="localhost/demo-app:sigquit", command=handles_only_sigterm))
    verdict = json.loads(done.stdout)
    assert done.returncode == 1
    assert [change["lab"] for change in verdict["changes"] if change["cures"]] == ["10-signals"]
    assert "got SIGQUIT when its pod was deleted, and ended with exit code 2" in verdict["exits"][0]


def test_no_request_carries_a_header_that_the_user_did_not_ask_for(rehearse):
    done = rehearse(demo_app({"AUTH": "on", "PUBLIC_PATHS": "/readyz"}))
    assert (done.returncode, "GET / answers 401" in done.stderr) == (2, True)
