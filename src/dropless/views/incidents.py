"""What the learner on call is told: the symptom, the hints, and after a pass the debrief."""

import shlex

from msgspec import structs

lazy from dropless.course.exercise import Result
lazy from dropless.course.shift import Page

from .listings import console
from .mentions import lab_link
from .picture import Picture
from .questions import prose
from .timelines import timeline
from .verdicts import verdict


def briefing(page: Page, folder: str = "") -> Picture:
    """For a terminal, or else for a notebook from which `folder` leads to the learner's files."""
    incident = page.incident
    paths = [f"{folder}/{path.name}" if folder else str(path) for path in page.files]
    kubectl = f"kubectl -n {page.namespace}"
    apply = " ".join(["apply", *(f"-f {shlex.quote(path)}" for path in paths)])
    if folder:
        how = [
            f"In a terminal, reach it with `{kubectl}`",
            f"After editing its file, run `!kubectl {apply}` here",
        ]
    else:
        how = [
            'Point kubectl at the course\'s cluster: `eval "$(dropless env)"`',
            f"Look around: `{kubectl} get deploy,pods,svc,pdb`",
            f"Fix it with `kubectl edit`, or edit the file and run `{kubectl} {apply}`",
            "Then `dropless incident check`, or `dropless incident hint` if you are stuck",
        ]
    parts = [
        f"**Incident {incident.id}: {incident.scenario.title}**",
        incident.scenario.goal.strip(),
        "\n".join(f"- {step}" for step in how),
    ]
    pictures = [_said("\n\n".join(parts))]
    # A drain leaves nothing in the cluster to say why it stopped. Whoever ran it has this.
    if (before := page.before) and (drains := [it for it in before.actions if it.verb == "drain"]):
        log = "\n".join(dict.fromkeys((drains[-1].output or "").splitlines()))
        pictures.append(console(drains[-1].command, log, drains[-1].exit_status))
    return Picture("".join(it.html for it in pictures), "\n\n".join(it.text for it in pictures))


def hints(given: list[str]) -> Picture:
    return _said("\n\n".join(f"**Hint {n} of 3.** {hint.strip()}" for n, hint in enumerate(given, 1)))


def outcome(page: Page, result: Result) -> list[Picture]:
    """Short of a pass, only what happened."""
    if result.verdict.status != "passed":
        return [verdict(result.verdict), *([timeline(*result.runs)] if result.runs else [])]
    incident, before, lab = page.incident, page.before, page.incident.lab
    after = [structs.replace(run, name=f"After: {run.name}") for run in result.runs]
    return [
        verdict(result.verdict),
        _said(f"**The cause.** {incident.scenario.cause.strip()}"),
        timeline(*([structs.replace(before, name="Before")] if before else []), *after),
        _said(f"**One fix**\n\n{incident.debrief()}"),
        Picture.of(
            ["The lab ", lab_link(lab.id, lab.title), " measures this."],
            text=f"The lab {lab.title} (labs/{lab.notebook.name}) measures this.",
        ),
    ]


def _said(markdown: str) -> Picture:
    return Picture.of(prose(markdown), text=markdown.replace("**", ""))
