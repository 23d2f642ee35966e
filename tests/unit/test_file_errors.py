"""What the machine refuses gets a message, and no traceback."""

import errno
import os
import sys

import pytest

from dropless import cli
from dropless.checks import Finding, Verdict
from dropless.course import marks, progress, workspace
from dropless.course.exercise import Exercise

PASSED = Verdict((Finding("x", "passed", ""),))


@pytest.fixture
def command(monkeypatch, capsys):
    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["dropless", *arguments])
        with pytest.raises(SystemExit) as caught:
            cli.main()
        return caught.value.code, capsys.readouterr().err

    return run


@pytest.mark.parametrize(
    ("number", "said"), [(errno.ENOSPC, "Free some disk space"), (errno.EROFS, "Read-only")]
)
def test_a_verdict_that_cannot_be_saved_says_so_and_loses_nothing(tmp_path, monkeypatch, number, said):
    def refuse(_):
        raise OSError(number, os.strerror(number))

    assert marks.verdict(tmp_path, Exercise.find("07"), PASSED) == ""
    before = sorted(tmp_path.iterdir()), progress.load(tmp_path)
    monkeypatch.setattr(os, "fsync", refuse)
    told = marks.verdict(tmp_path, Exercise.find("07"), PASSED)
    assert said in told and progress.FILE in told
    assert (sorted(tmp_path.iterdir()), progress.load(tmp_path)) == before


def test_progress_that_cannot_be_read_is_named(tmp_path, monkeypatch, command):
    (tmp_path / progress.FILE).mkdir()
    monkeypatch.setenv(workspace.VARIABLE, str(tmp_path))
    status, said = command("list")
    assert status == 3 and said.startswith(f"{tmp_path / progress.FILE}: ")


@pytest.mark.parametrize("arguments", [["list"], ["check", "07"], ["incident", "start"]])
def test_a_deleted_working_directory_is_named(tmp_path, monkeypatch, command, arguments):
    monkeypatch.delenv(workspace.VARIABLE, raising=False)
    monkeypatch.chdir(tmp_path)
    tmp_path.rmdir()
    assert command(*arguments) == (
        2,
        "The current folder has been deleted.\nGo to one that exists, with `cd`.\n",
    )


@pytest.mark.parametrize("name", ["check", "explain", "rehearse"])
def test_a_terminal_escape_in_a_name_stays_text(command, name):
    status, said = command(name, "\x1b[2Jgone")
    assert status == 2 and "\x1b" not in said and "[2Jgone" in said
