import os
import subprocess
import sys
import threading

import psutil
import pytest

from dropless import cluster
from dropless.cli.cluster import env
from dropless.cluster import folders, home, startup, state
from dropless.course import start_page
from dropless.errors import ClusterError
from dropless.lab import owners


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    folder = tmp_path / "it's a $home"
    monkeypatch.setenv("DROPLESS_HOME", str(folder))
    return folder


@pytest.fixture
def finished_up():
    home.tool("kubectl").parent.mkdir(parents=True)
    home.tool("kubectl").touch()
    home.kubeconfig().touch()
    state.save(state.State("cluster", "images", []))


def test_no_access_without_a_cluster():
    with pytest.raises(ClusterError, match="dropless up"):
        cluster.access()


def test_no_access_to_an_unfinished_cluster(finished_up):
    state.forget()
    with pytest.raises(ClusterError, match="dropless up"):
        cluster.access()


def test_access_outranks_the_users_settings_and_does_not_grow(finished_up, folder, monkeypatch):
    monkeypatch.setenv("KUBECONFIG", "production")
    monkeypatch.setenv("NO_PROXY", "a.example")
    monkeypatch.setenv("no_proxy", "b.example")
    access = cluster.access()
    assert access.env["KUBECONFIG"] == str(folder / "kubeconfig")
    assert access.env["PATH"].split(os.pathsep)[0] == str(access.kubectl.parent)
    assert access.env["no_proxy"] == "a.example,b.example,127.0.0.1,localhost"
    for name, value in access.env.items():
        monkeypatch.setenv(name, value)
    assert cluster.access() == access


def test_a_shell_reads_env_back_unchanged(finished_up, folder, capsys):
    env()
    script = capsys.readouterr().out + 'printf %s "$KUBECONFIG"'
    assert subprocess.check_output(["sh", "-c", script], text=True) == str(folder / "kubeconfig")


def test_a_home_that_is_a_file_is_refused_and_kept(folder):
    folder.write_text("mine")
    with pytest.raises(ClusterError, match="DROPLESS_HOME"):
        cluster.up(print)
    assert folder.read_text() == "mine"


def test_a_cached_folder_is_complete_or_absent():
    def interrupted(draft):
        (draft / "half").touch()
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        folders.cached("thing", "1", interrupted)
    first = folders.cached("thing", "1", lambda draft: (draft / "whole").touch())
    assert [path.name for path in folders.cached("thing", "1", interrupted).iterdir()] == ["whole"]
    second = folders.cached("thing", "2", lambda draft: None)
    assert list(first.parent.iterdir()) == [second]


def test_access_waits_for_an_up_that_is_at_work_and_says_why(finished_up):
    said, waiting = [], threading.Event()
    with startup.announced(print) as report:
        report("Joining worker nodes")
        waiter = threading.Thread(target=startup.wait, args=[lambda it: (said.append(it), waiting.set())])
        waiter.start()
        waiting.wait()
        assert waiter.is_alive()
    waiter.join()
    assert "still starting" in said[0] and "Joining worker nodes" in said[1]
    assert startup.step() == ""


def test_a_failed_up_is_told_to_a_cell_and_on_the_start_page(folder, tmp_path):
    folder.mkdir()
    with pytest.raises(ClusterError), startup.announced(print) as report:
        report("Pulling <b>")
        start_page.write(tmp_path)
        assert r"is starting:** Pulling \<b\>" in (tmp_path / start_page.FILE).read_text()
        raise ClusterError("Could not pull.", "Log in.")
    with pytest.raises(ClusterError, match=r"did not start.\nCould not pull.\nLog in."):
        cluster.access()
    start_page.write(tmp_path)
    assert ">     Could not pull.\n>     Log in." in (tmp_path / start_page.FILE).read_text()


def test_an_owner_is_alive_for_as_long_as_its_process_whatever_the_clock_says(monkeypatch):
    code = "from dropless.lab import owners; print(owners.this_process(), flush=True); input()"
    with subprocess.Popen(
        [sys.executable, "-c", code], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as other:
        owner = other.stdout.readline().decode().strip()
        if psutil.LINUX:  # where a process's date is reckoned from the boot's
            moved = psutil.boot_time() + 60
            monkeypatch.setattr("psutil._pslinux.boot_time", lambda: moved)
        assert owners.is_alive(owner) and owners.is_alive(owners.this_process())
        other.kill()
    assert not owners.is_alive(owner)
