"""`dropless explain`."""

import gc
import json
from typing import Annotated

import typer

lazy from dropless import manifest
lazy from dropless.explain import explain as explained

from .cluster import Json

Sources = Annotated[
    list[str], typer.Argument(metavar="FILE...", help="YAML or JSON files, folders, or - for standard input.")
]


def explain(sources: Sources, as_json: Json = False) -> None:
    """Say what a manifest's probes, rollout, shutdown and budget will do. Needs no cluster."""
    gc.disable()  # nothing read becomes garbage, and looking for some takes a third of the time
    try:
        explanation = explained(manifest.gather(sources))
    finally:
        gc.freeze()
        gc.enable()
    typer.echo(json.dumps(explanation.plain()) if as_json else repr(explanation))
    raise typer.Exit(explanation.exit_status)
