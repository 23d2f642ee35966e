"""Progress survives other kernels, kills and damage, and the start page follows it."""

import json
import subprocess
import sys

import pytest
from markdown_it import MarkdownIt

from dropless.checks import Finding, Verdict
from dropless.course import marks, progress, standing, start_page
from dropless.course.exercise import Exercise
from dropless.course.incident import Incident
from dropless.course.progress import Entry
from dropless.errors import BadInput
from dropless.views.questions import folded

READINESS, HUNG = Exercise.find("01"), Incident.find("01")

WRITER = """
import os, pathlib, sys
from dropless.course import progress

if sys.argv[2] == "killed":
    os.fsync = lambda _: os.kill(os.getpid(), 9)
for _ in range(25):
    with progress.editing(pathlib.Path(sys.argv[1])) as done:
        done.exercises.setdefault("01-readiness", progress.Entry()).attempts += 1
"""


def verdict(status):
    return Verdict((Finding("check", status, ""),))


def writer(folder, fate):
    return subprocess.Popen([sys.executable, "-c", WRITER, folder, fate])


def test_attempts_hints_and_passes_are_counted_apart_for_exercises_and_incidents(tmp_path):
    for status in ("failed", "inconclusive", "passed", "failed"):
        marks.verdict(tmp_path, READINESS, verdict(status))
    for number in (2, 1):
        marks.hint(tmp_path, HUNG, number)
    done = progress.load(tmp_path)
    assert done.exercises == {"01-readiness": Entry(attempts=3, passes=1)}
    assert done.incidents == {"01-hung-pod": Entry(hints=2)}


def test_the_first_format_opens_whole_however_an_editor_saved_it(tmp_path):
    stored = {"version": 1, "exercises": {"gone": {"attempts": 2, "hints": 1, "passes": 1}}, "incidents": {}}
    text = json.dumps(stored, indent=2).replace("\n", "\r\n")
    (tmp_path / "progress.json").write_text(text, encoding="utf-8-sig")
    marks.hint(tmp_path, HUNG, 1)
    assert progress.load(tmp_path).exercises == {"gone": Entry(2, 1, 1)}


def test_kernels_that_write_at_once_lose_nothing(tmp_path):
    assert [process.wait() for process in [writer(tmp_path, "lives") for _ in range(4)]] == [0] * 4
    assert progress.load(tmp_path).exercises["01-readiness"].attempts == 100


def test_a_kill_in_the_middle_of_a_write_leaves_the_old_file_and_no_lock(tmp_path):
    marks.verdict(tmp_path, READINESS, verdict("passed"))
    assert writer(tmp_path, "killed").wait() == -9
    marks.verdict(tmp_path, READINESS, verdict("failed"))
    assert progress.load(tmp_path).exercises["01-readiness"] == Entry(attempts=2, passes=1)


@pytest.mark.parametrize(
    "damage", [b"", b'{"version": 1, "exer', b"\xff\x00", b"[]", b'{"version": 1, "incidents": {"a": 1}}']
)
def test_a_damaged_file_is_reported_and_kept(tmp_path, capsys, damage):
    (tmp_path / "progress.json").write_bytes(damage)
    marks.verdict(tmp_path, READINESS, verdict("passed"))
    [kept] = tmp_path.glob("progress-damaged-*")
    assert kept.read_bytes() == damage
    assert kept.name in capsys.readouterr().err
    assert kept.name in (tmp_path / start_page.FILE).read_text()
    assert progress.load(tmp_path).exercises["01-readiness"].passes == 1


def test_a_later_format_is_left_alone(tmp_path):
    (path := tmp_path / "progress.json").write_text('{"version": 2, "exercises": []}')
    with pytest.raises(BadInput, match="Upgrade"):
        marks.hint(tmp_path, HUNG, 1)
    assert path.read_text() == '{"version": 2, "exercises": []}'


def test_the_start_page_says_what_comes_next(tmp_path, monkeypatch):
    monkeypatch.setenv("DROPLESS_HOME", str(tmp_path / "home"))  # in which no cluster is starting

    def upcoming():
        return (tmp_path / start_page.FILE).read_text().splitlines()[2]

    start_page.write(tmp_path)
    assert "labs/00-" in upcoming()
    marks.verdict(tmp_path, Exercise.find("07"), verdict("failed"))
    assert "labs/07-" in upcoming()
    marks.verdict(tmp_path, Exercise.find("07"), verdict("passed"))
    assert "labs/08-" in upcoming()
    marks.verdict(tmp_path, Exercise.find("16"), verdict("passed"))
    assert "01-hung-pod" in upcoming()


def test_an_instructors_title_stays_text_on_the_start_page():
    title = "<img src=x> | [a](b) *c* &amp;"
    course = [*standing.items(None), standing.Item("incident", "theirs", title, title, Entry())]
    html = MarkdownIt().enable("table").render(start_page.markdown(course))
    assert "&lt;img src=x&gt; | [a](b) *c* &amp;amp;" in html


def test_opening_a_folded_hint_is_noticed():
    opened = []
    button, body = folded("Hint 1", "Look.", lambda: opened.append(1)).widget().children
    assert (opened, body.layout.display) == ([], "none")
    button.value = True
    assert (opened, body.layout.display) == ([1], None)
