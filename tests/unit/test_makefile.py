"""The Makefile's first step: a .venv of the right Python."""

import shutil
import subprocess
import sys
import tomllib

import pytest

from dropless import workload
from dropless.course.catalogue import ROOT

VERSION = (ROOT / ".python-version").read_text().strip()


@pytest.fixture
def clone(tmp_path):
    """With the .venv of an older Python, which fails the Makefile's test of its version."""
    for name in ("Makefile", ".python-version"):
        shutil.copy(ROOT / name, tmp_path)
    (tmp_path / ".venv/bin").mkdir(parents=True)
    for name in ("python", "pip"):
        (tmp_path / ".venv/bin" / name).symlink_to(shutil.which("false"))
    (tmp_path / ".venv/installed").touch()
    return tmp_path


def make(clone, python):
    command = ["make", f".venv/python-{VERSION}", f"PYTHON={python}"]
    return subprocess.run(command, cwd=clone, capture_output=True, text=True)


def test_an_older_venv_is_replaced_and_a_current_one_is_kept(clone):
    assert make(clone, sys.executable).returncode == 0
    assert subprocess.check_output([clone / ".venv/bin/python", "-V"], text=True).split()[1] in sys.version
    assert not (clone / ".venv/installed").exists()
    (clone / ".venv/installed").touch()
    (clone / f".venv/python-{VERSION}").unlink()
    assert make(clone, "false").returncode == 0
    assert (clone / ".venv/installed").exists()


def test_with_no_new_python_it_says_what_to_install_and_removes_nothing(clone):
    assert f"needs Python {VERSION} or newer" in make(clone, "false").stderr
    assert (clone / ".venv/installed").exists()


def test_the_package_and_the_demo_app_ask_for_the_same_python():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    assert (project["requires-python"], workload.PYTHON) == (f">={VERSION}", VERSION)


def test_a_learner_installs_no_tool_of_the_tests():
    command = ["make", "--dry-run", "--always-make", "start"]
    installs = [
        it for it in subprocess.check_output(command, cwd=ROOT, text=True).splitlines() if "uv_pip" in it
    ]
    assert [it.split()[2:] for it in installs] == [
        ["install", "--constraints", "requirements.txt", "--editable", "."]
    ]


def test_the_workflows_fit_githubs_schema():
    workflows = sorted((ROOT / ".github/workflows").glob("*.yml"))
    command = [
        sys.executable,
        "-m",
        "check_jsonschema",
        "--builtin-schema=vendor.github-workflows",
        *workflows,
    ]
    result = subprocess.run(command, capture_output=True, text=True)
    assert (len(workflows), result.returncode) == (2, 0), result.stdout
