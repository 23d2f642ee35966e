"""What the commands that run trials have in common: a line of progress, and a verdict at the end."""

import json
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NoReturn

import typer
lazy from rich.console import Console
lazy from rich.text import Text

from dropless.errors import printable_lines
lazy from dropless.checks import Verdict
lazy from dropless.lab import Experiment
lazy from dropless.lab.progress import progress

EXIT_STATUS = {"passed": 0, "failed": 1, "inconclusive": 3}


@contextmanager
def following() -> Iterator[Callable[[Experiment], float]]:
    with Console(stderr=True).status("Starting…") as status:

        def show(experiment: Experiment) -> float:
            status.update(Text(printable_lines(progress(experiment))))
            return 0.5

        yield show


def say(text: str) -> None:
    """On standard error, which a script does not parse."""
    if text:
        print(printable_lines(text), file=sys.stderr)


def finish(verdict: Verdict, as_json: bool, text: str, **more: object) -> NoReturn:
    facts = {name: getattr(verdict, name) for name in ("status", "requests", "failed", "reasons", "repeats")}
    print(json.dumps(facts | more) if as_json else printable_lines(text))
    raise typer.Exit(EXIT_STATUS[verdict.status])
