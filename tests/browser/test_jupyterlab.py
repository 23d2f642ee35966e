"""JupyterLab as `dropless start` opens it, on the real cluster."""

import os
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from nbformat import v4
from playwright.sync_api import expect

from dropless.cluster import startup
from dropless.course import catalogue, questions

from . import audit

LAB = catalogue.find("10")
NAME, QUESTION = next(iter(questions.load(LAB.folder / "questions.yaml").items()))
EDITED = f"manifests/{LAB.id}/exercise.yaml"
NOTEBOOK = "labs/tour.ipynb"
CELLS = [f"lab.predict({NAME!r})", "lab.explore('shutdown-budget')", "lab.hints()", "lab.check()"]

# Told of each change, since polling would take the processor from the verdict.
FOLLOW_TIMELINE = """cell => {
    window.drawn = new Set();
    new MutationObserver(() => {
        const timeline = cell.querySelector("svg[aria-label^='Timeline of']");
        const running = cell.querySelector(".jp-InputPrompt").textContent.includes("*");
        if (timeline && running) drawn.add(timeline.innerHTML);
    }).observe(cell, { childList: true, subtree: true });
}"""


@pytest.fixture(scope="module")
def address(tmp_path_factory, built):
    """The book is built first, or `start` would build it beside the verdicts."""
    folder, private = tmp_path_factory.mktemp("workspace"), tmp_path_factory.mktemp("jupyter")
    cells = [
        v4.new_markdown_cell(f"[The manifest](../{EDITED})"),
        v4.new_code_cell(f"from dropless import Lab\n\nlab = Lab({LAB.id!r})"),
        *map(v4.new_code_cell, CELLS),
    ]
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    (folder / "labs").mkdir()
    nbformat.write(v4.new_notebook(cells=cells, metadata=kernel), folder / NOTEBOOK)
    # The user's own settings and open tabs are neither read nor changed.
    places = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "IPYTHONDIR")
    env = os.environ | {name: str(private / name) for name in places}
    command = [Path(sys.executable).with_name("dropless"), "start", folder, "--no-browser"]
    with subprocess.Popen(command, env=env, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE) as server:
        try:
            said = next((line for line in server.stdout if line.startswith(b"Open http")), None)
            assert said, "`dropless start` ended without an address"
            startup.wait(print)
            yield said.decode().split()[1]
        finally:
            server.terminate()


@pytest.fixture(scope="module")
def lab(context, address):
    """One tab for all the tests: JupyterLab is slow to load."""
    with context.new_page() as page:
        page.set_viewport_size({"width": 1400, "height": 2000})  # it draws only the cells in view
        found = audit.watch(page, address)
        page.goto(address)
        expect(page.locator(".jp-MarkdownViewer").get_by_role("link", name=LAB.title).first).to_be_visible()
        page.locator(".jp-DirListing-item", has_text="labs").dblclick()
        page.locator(".jp-DirListing-item", has_text=Path(NOTEBOOK).name).dblclick()
        # Not the toolbar's indicator, which is idle before there is a kernel.
        expect(page.locator("#jp-main-statusbar")).to_contain_text("| Idle")
        expect(run(cell(page, "import Lab")).locator(".jp-OutputArea-output")).to_have_count(0)
        yield page
        assert found == []


def cell(page, source):
    return page.locator(".jp-CodeCell", has=page.locator(".cm-content", has_text=source))


def run(cell):
    prompt = cell.locator(".jp-InputPrompt")
    before = prompt.text_content()
    prompt.click()
    cell.page.keyboard.press("ControlOrMeta+Enter")
    prompt.filter(has_not_text=before).filter(has_not_text="*").wait_for()
    return cell


def test_while_the_cluster_starts_the_start_page_follows_and_an_early_cell_waits(lab):
    first, page = cell(lab, "import Lab"), lab.locator(".jp-MarkdownViewer")
    with startup.announced(print) as report:
        lab.get_by_role("tab", name="start-here.md").click()
        for step in ("Preparing nodes", "Joining worker nodes"):
            report(step)
            expect(page).to_contain_text(f"The cluster is starting: {step}")
        lab.get_by_role("tab", name=Path(NOTEBOOK).name).click()
        first.locator(".jp-InputPrompt").click()
        lab.keyboard.press("ControlOrMeta+Enter")
        expect(first).to_contain_text("The cluster is still starting")
        expect(first.locator(".jp-InputPrompt")).to_contain_text("*")
    expect(first.locator(".jp-InputPrompt")).to_contain_text("[2]")
    expect(first).not_to_contain_text("Error")


def test_a_prediction_is_answered_and_then_revealed(lab):
    asked = run(cell(lab, "lab.predict"))
    for letter, option in zip("ABCDE", QUESTION.shuffled(), strict=False):
        asked.get_by_role("button", name=letter, exact=True).click()
        expect(asked).to_contain_text(f"You predict {letter}.")
        asked.get_by_role("button", name="Reveal the answer").click()
        expect(asked).to_contain_text("✓ Right" if option.right else "✗ Not so")


def test_an_explorer_redraws_when_a_control_moves(lab):
    explorer = run(cell(lab, "lab.explore"))
    words, drawing = explorer.get_by_role("status"), explorer.get_by_role("img")
    said, drawn = words.text_content(), drawing.inner_html()
    explorer.locator(".widget-toggle-button:not(.mod-active)").first.click()
    expect(words).not_to_have_text(said)
    assert drawing.inner_html() != drawn


def test_a_hint_opens_by_keyboard(lab):
    hints = run(cell(lab, "lab.hints"))
    texts = hints.locator(".widget-html").filter(visible=True)
    first = hints.get_by_role("button", name="Hint 1")
    expect(first).to_be_visible()
    expect(texts).to_have_count(0)
    first.press("Enter")
    expect(texts).to_have_count(1)


def test_an_exercise_fails_under_a_live_timeline_and_passes_once_edited(lab):
    check = cell(lab, "lab.check")
    check.evaluate(FOLLOW_TIMELINE)
    assert "✗ Failed" in run(check).text_content()
    assert lab.evaluate("drawn.size") > 1

    lab.get_by_role("link", name="The manifest").click()
    lab.locator(".jp-FileEditor .cm-content", has_text="kind:").click()
    lab.keyboard.press("ControlOrMeta+a")
    lab.keyboard.insert_text((LAB.folder / "fixes/solution.yaml").read_text())
    with lab.expect_response(lambda it: it.request.method == "PUT" and EDITED in it.url):
        lab.keyboard.press("ControlOrMeta+s")
    lab.get_by_role("tab", name=Path(NOTEBOOK).name).click()
    assert "✓ Passed" in run(check).text_content()
