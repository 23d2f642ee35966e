"""`dropless rehearse`."""

from pathlib import Path
from typing import Annotated

import typer

lazy from dropless import manifest, rehearsal
lazy from dropless.rehearsal import report as reports
lazy from dropless.views.rehearsals import in_brief

from .cluster import Json
from .explain import Sources
from .reporting import finish, following, say


def rehearse(
    sources: Sources,
    path: Annotated[str, typer.Option(help="What to GET. It must answer with a 2xx status.")] = "/",
    port: Annotated[int | None, typer.Option(help="The Service's port, if it has several.")] = None,
    service: Annotated[str | None, typer.Option(help="The Service to test, if there are several.")] = None,
    rate: Annotated[float, typer.Option(help="Requests a second, from each of the two clients.")] = 30,
    timeout: Annotated[float, typer.Option(help="Seconds after which a request has failed.")] = 2,
    allow: Annotated[
        list[str] | None,
        typer.Option(metavar="HOST[:PORT]", help="Let the pods reach this, outside the cluster. Repeatable."),
    ] = None,
    one_at_a_time: Annotated[
        bool, typer.Option("--one-at-a-time", help="Run one copy of the service at a time, not up to four.")
    ] = False,
    report: Annotated[Path, typer.Option(help="Where to write the report.")] = Path("rehearsal.html"),
    as_json: Json = False,
) -> None:
    """Watch your own service at rest, then in a release, a pod deletion, a frozen process and a drain."""
    reports.check(report)
    options = rehearsal.Options(
        path=path,
        port=port,
        service=service,
        rate=rate,
        timeout=timeout,
        one_at_a_time=one_at_a_time,
        allow=allow or (),
    )
    plan = rehearsal.plan(manifest.gather(sources), options)
    say(f"Rehearsing {plan.target.workload.title}")
    with following() as show:
        result = rehearsal.carry_out(plan, say, show)
    if as_json and result.last_lines:
        say(result.last_lines)
    reports.write(result, report)
    text = "\n".join(
        [*(picture.text for picture in in_brief(result)), "", *result.fitted, f"Report: {report}"]
    )
    changes = [
        {"title": it.title, "why": it.why, "lab": it.lab, "cures": it.cures, "yaml": it.snippet}
        for it in result.changes
    ]
    runs = [
        {"name": run.name, "requests": len(run.requests), "failed": len(run.failures)} for run in result.runs
    ]
    verdict = result.verdict
    reasons = [f"{it.run}: {it.text}" for it in verdict.findings if it.status == verdict.status]
    facts = {"runs": runs, "changes": changes, "exits": result.exits, "blocked": result.blocked}
    finish(verdict, as_json, text, reasons=reasons, **facts, report=str(report))
