"""From a bundle to a passed exercise, with an empty engine and no route. It needs root on Debian."""

import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

from dropless import workload
from dropless.cluster import programs
from dropless.cluster.home import home
from dropless.cluster.packaged import debian
from dropless.course import catalogue

pytestmark = pytest.mark.soak  # `make test` must also pass without root
LAB = "07-zero-failure-release"
# Starts JupyterLab, asks it for a chapter until the book is in place, and stops it.
START = """
import re, subprocess, time, urllib.request
start = subprocess.Popen(["dropless", "start", "--no-browser"], stdout=subprocess.PIPE, text=True)
try:
    address = next(line for line in start.stdout if line.startswith("Open "))
    server, token = re.search(r"(http://[^/]+).*([?].*)", address).groups()
    for _ in range(100):
        try:
            print(urllib.request.urlopen(f"{server}/static/labs/07-zero-failure-release.html{token}").read())
            break
        except urllib.error.HTTPError:
            time.sleep(0.1)
finally:
    start.kill()
"""


def timed(name, command, **options):
    began = time.monotonic()
    result = subprocess.run(command, capture_output=True, text=True, **options)
    print(f"{name}: {time.monotonic() - began:.0f} s\n{result.stderr}", end="", flush=True)
    assert result.returncode == 0, result.stdout + result.stderr
    return result


@pytest.fixture
def bundle(tmp_path):
    path = tmp_path / "course.run"
    print(timed("bundle", [Path(sys.executable).with_name("dropless"), "bundle", path]).stdout)
    yield path
    path.unlink()


@pytest.fixture
def room(tmp_path):
    """Runs a command as a learner would: with Python, an engine, and none of this machine's settings."""
    assert debian.is_root_on_debian(), "Only root on Debian can start an engine without a network."
    engine_home, laptop = tmp_path / "engine", tmp_path / "laptop"
    laptop.mkdir()
    if (home() / "built/engine").exists():  # saves a download
        shutil.copytree(home() / "built/engine", engine_home / "built/engine")
    engine_home.mkdir(exist_ok=True)
    with subprocess.Popen(
        [sys.executable, Path(__file__).with_name("room.py")],
        env=os.environ | {"DROPLESS_HOME": str(engine_home)},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        start_new_session=True,
    ) as keeper:
        engine = json.loads(keeper.stdout.readline())
        path = [f"{laptop}/dropless/.venv/bin", engine["env"]["PATH"].split(os.pathsep)[0], debian.PATH]
        env = {
            "HOME": str(laptop),
            "PATH": os.pathsep.join(path),
            "PYTHON": os.path.realpath(sys.executable),
            "DOCKER_HOST": engine["env"]["DOCKER_HOST"],
            "DROPLESS_HOME": str(laptop / "home"),
        }
        enter = ["nsenter", f"--target={engine['pid']}", "--net"]
        yield lambda name, *command: timed(name, [*enter, *command], cwd=laptop, env=env)
    shutil.rmtree(laptop)
    assert not engine_home.exists()
    assert not programs.running("unshare", engine_home / "docker")


def test_a_bundle_reaches_a_passed_exercise_with_no_route(bundle, room, tmp_path):
    assert room("images", "docker", "images", "--quiet").stdout == ""
    room("install", "sh", bundle)
    assert "Recorded run." in room("start", "python", "-c", START).stdout
    room("the rest of the cluster's start", "dropless", "env")
    room("what a rehearsal looks for", "docker", "image", "inspect", *workload.IMAGES.values())

    exercise = tmp_path / "laptop/workspace/manifests" / LAB / "exercise.yaml"
    exercise.write_bytes((catalogue.MANIFESTS / LAB / "fixes/solution.yaml").read_bytes())
    assert json.loads(room("check", "dropless", "check", "07", "--json").stdout)["status"] == "passed"

    # The engine's own bridges are all that the room ever had.
    links = json.loads(room("links", "ip", "--json", "--details", "link").stdout)
    inner = {it["ifname"] for it in links if it.get("linkinfo", {}).get("info_kind") == "bridge"}
    routes = json.loads(room("routes", "ip", "--json", "route").stdout)
    assert routes
    assert [it for it in routes if "gateway" in it or it["dev"] not in inner] == []
    assert not (tmp_path / "laptop/home/book/_build/.doctrees").exists(), "the book was built again"
    room("down", "dropless", "down")
