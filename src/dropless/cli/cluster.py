"""The commands that concern the cluster alone."""

import json
import shlex
import shutil
import sys
import time
from collections.abc import Callable
from dataclasses import asdict, replace
from typing import Annotated

import typer

from dropless.errors import ClusterError, DroplessError, printable_lines
lazy from dropless import cluster
lazy from dropless.classroom.shared import joining
lazy from dropless.cluster import Finding, bug_report, seat

Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]


def progress() -> Callable[[str], None]:
    """Prints each step with the time so far, on stderr so that stdout stays the result."""
    start = time.monotonic()
    return lambda step: typer.echo(f"{time.monotonic() - start:4.0f} s  {step}", err=True)


def make_ready() -> None:
    """The class's cluster if one was joined, and else the course's own."""
    if seat.path().exists():
        joining.check(progress())
    else:
        cluster.up(progress())


def up(as_json: Json = False) -> None:
    """Start the course's cluster, or mend it. Safe to repeat and to interrupt."""
    make_ready()
    if as_json:
        typer.echo(json.dumps({"status": "up", "kubeconfig": str(cluster.access().kubeconfig)}))
    else:
        program = "dropless" if shutil.which("dropless") else shlex.quote(sys.argv[0])
        typer.echo(f'The cluster is up. For kubectl in this terminal: eval "$({program} env)"')
        typer.echo(f"Next: {program} start")


def down(as_json: Json = False) -> None:
    """Delete the course's cluster. Your work and the downloads stay."""
    cluster.down(progress())
    typer.echo(json.dumps({"status": "down"}) if as_json else "The cluster is down. To start it: dropless up")


def doctor(
    as_json: Json = False,
    report: Annotated[
        bool, typer.Option("--report", help="Add what a bug report needs, with no secret.")
    ] = False,
) -> None:
    """Look for what is known to break a cluster on this machine, and say how to cure it."""
    findings = [_class_cluster()] if seat.path().exists() else cluster.doctor()
    facts = bug_report.facts() if report else {}
    if report:
        findings = [
            replace(it, detail=bug_report.redacted(it.detail), cure=bug_report.redacted(it.cure))
            for it in findings
        ]
    if as_json:
        listed = [asdict(finding) for finding in findings]
        typer.echo(json.dumps({"facts": facts, "findings": listed} if report else listed, indent=2))
    else:
        for name, value in facts.items():
            typer.echo(
                printable_lines(f"{name}:{'\n' if '\n' in value else ' '}{value}").replace("\n", "\n  ")
            )
        for finding in findings:
            colour = {"ok": "green", "warning": "yellow", "problem": "red"}[finding.level]
            lines = f"{finding.subject}: {finding.detail}\n{finding.cure}".strip().splitlines()
            typer.echo(typer.style(f"{finding.level:9}", fg=colour) + f"\n{'':9}".join(lines))
    if any(finding.level == "problem" for finding in findings):
        raise typer.Exit(ClusterError.exit_status)


def env(as_json: Json = False) -> None:
    """Print the exports that point a terminal's kubectl at the cluster: eval "$(dropless env)"."""
    variables = cluster.access().env
    exports = (f"export {name}={shlex.quote(value)}" for name, value in variables.items())
    typer.echo(json.dumps(variables, indent=2) if as_json else "\n".join(exports))


def _class_cluster() -> Finding:
    try:
        make_ready()
    except DroplessError as error:
        return Finding("problem", "class", error.cause, error.cure)
    return Finding("ok", "class", "its cluster answers, and takes your kubeconfig")
