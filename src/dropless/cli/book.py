"""dropless book"""

import webbrowser
from contextlib import suppress
from threading import Thread
from typing import Annotated

import typer
lazy from rich.console import Console

lazy from dropless.book import site

Browser = Annotated[bool, typer.Option(help="Open it in a browser.")]


def book(
    build: Annotated[bool, typer.Option("--build", help="Build it afresh, and do not serve it.")] = False,
    port: Annotated[
        int, typer.Option(min=0, max=65535, help="The port on 127.0.0.1; 0 takes a free one.")
    ] = 0,
    browser: Browser = True,
) -> None:
    """Read the book, with a recorded run of every lab. It needs no cluster and no network."""
    with Console(stderr=True).status("Building the book"):
        html = site.build(force=build)
    if build:
        typer.echo(f"Built {html / 'index.html'}")
        return
    with site.server(html, port) as server, suppress(KeyboardInterrupt):
        url = f"http://127.0.0.1:{server.server_port}/"
        typer.echo(f"The book is at {url}\nPress Ctrl-C to stop.")
        if browser:
            # A browser in the foreground would wait for a server that has not started.
            Thread(target=webbrowser.open, args=[url], daemon=True).start()
        server.serve_forever()
