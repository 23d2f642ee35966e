"""dropless start"""

import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from threading import Thread
from typing import Annotated

import typer

from dropless.cli.book import Browser
from dropless.cli.cluster import make_ready
from dropless.course import workspace
from dropless.errors import ClusterError, DroplessError
lazy from dropless.book import site
lazy from dropless.cli import jupyterlab
lazy from dropless.cluster import choice, connection, seat, startup
lazy from dropless.course import marks, start_page

NO_CLUSTER = "If this machine cannot run a cluster, `dropless book` shows a recorded run of every lab."


def start(
    folder: Annotated[
        Path, typer.Argument(metavar="DIR", help="Where your work is kept.")
    ] = workspace.DEFAULT,
    port: Annotated[int, typer.Option(min=1, max=65535, help="On 127.0.0.1; if taken, one nearby.")] = 8888,
    browser: Browser = True,
) -> None:
    """Open the labs in JupyterLab, and start the cluster meanwhile. Your edits are never overwritten."""
    folder = folder.expanduser().resolve()
    # Before the cluster, so that a bad folder is refused at once.
    behind = workspace.install(folder)
    start_page.write(folder)
    in_class = seat.path().exists()
    try:
        make_ready() if in_class else choice.require_engine()
    except ClusterError as error:
        raise ClusterError(error.cause, f"{error.cure}\n{NO_CLUSTER}".strip()) from None
    if in_class:
        marks.publish(folder)
    for name in behind:
        typer.echo(
            f"Kept your {name}. The course has a newer one: move yours away and start again to get it."
        )
    then = "" if in_class else "; `dropless down` then stops the cluster"
    typer.echo(f"Your work is in {folder}. Ctrl-C stops JupyterLab{then}.")
    with nullcontext() if in_class else _up_in_background() as up:
        os.environ.update(workspace.environment(connection.environment(), folder))
        (book := Thread(target=_build_book, daemon=True)).start()

        def follow() -> None:
            # From then on, a cell or a command that needs the cluster waits for it.
            while up and up.poll() is None and not startup.step():
                time.sleep(0.02)
            Thread(target=_keep_page_current, args=(folder, book, up), daemon=True).start()

        jupyterlab.serve(folder, port, browser, before_listening=follow)


@contextmanager
def _up_in_background() -> Iterator[subprocess.Popen[bytes]]:
    """Its steps and errors go to this terminal. It is safe to stop at any point."""
    command = [sys.executable, "-P", "-m", "dropless", "up", "--json"]
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL) as up:
        try:
            yield up
        finally:
            up.terminate()


def _keep_page_current(folder: Path, book: Thread, up: subprocess.Popen[bytes] | None) -> None:
    """For as long as JupyterLab runs, since a failed `up` can be run again in its terminal."""
    shown = None
    while True:
        if up and (status := up.poll()) is not None:
            typer.echo(NO_CLUSTER if status else "The cluster is up.", err=True)
            up = None
        if (now := (startup.step(), startup.failure(), book.is_alive())) != shown:
            with suppress(DroplessError, OSError):  # a check reports a workspace that cannot be written
                start_page.write(folder, has_book=not book.is_alive())
            shown = now
        time.sleep(0.5)


def _build_book() -> None:
    """For the labs' links to their chapters. The labs themselves work without it."""
    try:
        site.build()
    except DroplessError as error:
        typer.echo(error, err=True)
