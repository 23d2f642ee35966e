"""`dropless incident`: break and fix."""

import json
from typing import Annotated

import typer

lazy from dropless.book import reports
lazy from dropless.course import proof, workspace
lazy from dropless.course.incident import Incident
lazy from dropless.course.shift import Page, Shift
lazy from dropless.lab import Api, Generator
lazy from dropless.views import incidents

from .cluster import Json
from .reporting import finish, following, say

app = typer.Typer(help="Diagnose and fix a broken service.", no_args_is_help=True)
Open = Annotated[str | None, typer.Argument(metavar="ID", help="Default: the one that you started last.")]


@app.command()
def start(
    name: Annotated[
        str | None, typer.Argument(metavar="ID", help="Its number, name or folder. Default: any unsolved.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Put a broken service in a namespace of its own, and tell its symptom."""
    with following() as on_progress:
        page = _shift().start(name, on_progress)
    _brief(page, as_json)


@app.command()
def hint(name: Open = None, as_json: Json = False) -> None:
    """The next of three hints."""
    hints = _shift().hints(name)
    print(json.dumps({"hints": hints}) if as_json else incidents.hints(hints))


@app.command()
def check(name: Open = None, as_json: Json = False) -> None:
    """Stage the disruption again, on what is live in the cluster now."""
    shift = _shift()
    page = shift.page(name)
    with following() as on_progress:
        result = shift.check(page, on_progress)
    say(result.unsaved)
    pictures = incidents.outcome(page, result)
    report = page.folder / ("debrief.html" if result.verdict.status == "passed" else "check.html")
    reports.write(report, page.incident.scenario.title, pictures)
    text = "\n\n".join([*(picture.text for picture in pictures), f"With its timelines: {report}"])
    finish(result.verdict, as_json, text, id=page.incident.id, report=str(report))


@app.command()
def reset(name: Open = None, as_json: Json = False) -> None:
    """Break it afresh. Your files are put aside, and your progress stays."""
    with following() as on_progress:
        page = _shift().reset(name, on_progress)
    _brief(page, as_json)


@app.command()
def close(name: Open = None) -> None:
    """Take it off the cluster, unsolved. Your files and your progress stay."""
    page = _shift().close(name)
    print(f"{page.incident.id} is closed. What was live is in {page.folder / 'live.yaml'}.")


@app.command()
def prove(
    name: Annotated[str, typer.Argument(metavar="ID", help="An incident's id, or its folder.")],
    as_json: Json = False,
) -> None:
    """For authors: show that the broken state fails, each fix passes, and each tempting fix fails."""
    incident = Incident.find(name)
    generator = Generator(Api())
    with following() as on_progress:
        attempts = [
            attempt
            for cases in proof.batches(incident)
            for attempt in proof.attempt(generator, incident, cases, on_progress)
        ]
    verdict = proof.verdict(attempts)
    conclusion = {"passed": "is sound", "failed": "is not sound", "inconclusive": "needs a quieter machine"}
    finish(verdict, as_json, "\n".join([*map(str, attempts), f"{incident.id} {conclusion[verdict.status]}."]))


def _shift() -> Shift:
    folder = workspace.find() or workspace.DEFAULT.absolute()
    if not (folder / workspace.MARKER).exists():
        workspace.install(folder)
        typer.echo(f"Your work is kept in {folder}.", err=True)
    return Shift(folder)


def _brief(page: Page, as_json: bool) -> None:
    if as_json:
        scenario = page.incident.scenario
        facts = {"id": page.incident.id, "title": scenario.title, "symptom": scenario.goal}
        print(json.dumps(facts | {"namespace": page.namespace, "files": list(map(str, page.files))}))
    else:
        print(incidents.briefing(page))
