"""dropless start"""

import os
import secrets
import sys
from pathlib import Path
from threading import Thread
from typing import Annotated

import typer
lazy from jupyterlab.labapp import LabApp

from dropless.cli.book import Browser
from dropless.cli.cluster import make_ready
from dropless.course import workspace
from dropless.errors import ClusterError, DroplessError
lazy from dropless import cluster
lazy from dropless.book import site
lazy from dropless.course import marks, start_page

NO_CLUSTER = "If this machine cannot run a cluster, `dropless book` shows a recorded run of every lab."


def start(
    folder: Annotated[
        Path, typer.Argument(metavar="DIR", help="Where your work is kept.")
    ] = workspace.DEFAULT,
    port: Annotated[int, typer.Option(min=1, max=65535, help="On 127.0.0.1; if taken, one nearby.")] = 8888,
    browser: Browser = True,
) -> None:
    """Start the cluster and open the labs in JupyterLab. Your edits are never overwritten."""
    folder = folder.expanduser().resolve()
    # Before the cluster, so that a bad folder is refused at once.
    behind = workspace.install(folder)
    start_page.write(folder)
    try:
        make_ready()
    except ClusterError as error:
        raise ClusterError(error.cause, f"{error.cure}\n{NO_CLUSTER}".strip()) from None
    access = cluster.access()
    if access.seat:
        marks.publish(folder)
    for name in behind:
        typer.echo(
            f"Kept your {name}. The course has a newer one: move yours away and start again to get it."
        )
    then = "" if access.seat else "; `dropless down` then stops the cluster"
    typer.echo(f"Your work is in {folder}. Ctrl-C stops JupyterLab{then}.")
    os.environ.update(workspace.environment(access.env, folder))
    Thread(target=_build_book, daemon=True).start()
    _jupyterlab(folder, port, browser)


def _build_book() -> None:
    """For the labs' links to their chapters. The labs themselves work without it."""
    try:
        site.build()
    except DroplessError as error:
        typer.echo(error, err=True)


def _jupyterlab(folder: Path, port: int, browser: bool) -> None:
    # Searched first, so that the kernel named python3 is this interpreter.
    os.environ["JUPYTER_PATH"] = str(Path(sys.prefix, "share", "jupyter"))
    # Only a file can turn off the pop-up that offers Jupyter's news.
    no_news = b'{"disabledExtensions": {"@jupyterlab/apputils-extension:announcements": true}}'
    workspace.write(folder / ".jupyter" / "labconfig" / "page_config.json", no_news)
    rendered = (
        b'{"@jupyterlab/docmanager-extension:plugin": {"defaultViewers": {"markdown": "Markdown Preview"}}}'
    )
    workspace.write(folder / ".jupyter" / "labconfig" / "default_setting_overrides.json", rendered)
    os.environ["JUPYTER_CONFIG_PATH"] = str(folder / ".jupyter")
    os.chdir(folder)  # where terminals open

    token = secrets.token_hex(24)
    first_page = f"/lab/tree/{start_page.FILE}"
    # No start-up files: one of them could point kubectl at another cluster.
    shell = ["env", r"PS1=dropless \W \$ ", "bash", "--noprofile", "--norc"]
    settings = {
        "ServerApp.ip": "127.0.0.1",
        "ServerApp.port": port,
        "ServerApp.base_url": "/",
        "ServerApp.root_dir": folder,
        "ServerApp.open_browser": browser,
        "ServerApp.allow_root": os.geteuid() == 0,
        "ServerApp.log_level": "ERROR",
        "ServerApp.extra_static_paths": site.pages(),
        "ServerApp.terminado_settings": {"shell_command": shell},
        "IdentityProvider.token": token,
        "MappingKernelManager.transport_encryption": "auto",
        "LabApp.log_level": "ERROR",
        "LabApp.default_url": first_page,
        "LabApp.news_url": None,
        "LabApp.check_for_updates_class": "jupyterlab.NeverCheckForUpdate",
        "LabApp.extension_manager": "readonly",
    }
    # As arguments, these outrank the user's own Jupyter configuration.
    arguments = [f"--{name}={value}" for name, value in settings.items()]
    server = LabApp.initialize_server(arguments)  # type: ignore[no-untyped-call]
    # It begins to listen in its loop's first turn, so the address works as soon as it is shown.
    server.io_loop.add_callback(typer.echo, f"Open http://127.0.0.1:{server.port}{first_page}?token={token}")
    server.start()
