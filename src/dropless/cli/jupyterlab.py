"""Runs JupyterLab on a workspace."""

import os
import secrets
import sys
from collections.abc import Callable
from pathlib import Path

import typer
lazy from jupyterlab.labapp import LabApp

from dropless.course import catalogue, workspace
lazy from dropless.book import site
lazy from dropless.course import start_page


def serve(folder: Path, port: int, browser: bool, before_listening: Callable[[], None]) -> None:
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
        "LabApp.extra_labextensions_path": catalogue.PACKAGE / "notebook" / "labextensions",
        "LabApp.news_url": None,
        "LabApp.check_for_updates_class": "jupyterlab.NeverCheckForUpdate",
        "LabApp.extension_manager": "readonly",
    }
    # As arguments, these outrank the user's own Jupyter configuration.
    arguments = [f"--{name}={value}" for name, value in settings.items()]
    server = LabApp.initialize_server(arguments)  # type: ignore[no-untyped-call]
    if codespace := os.environ.get("CODESPACE_NAME"):  # its port is forwarded under this name
        domain = os.environ.get("GITHUB_CODESPACES_PORT_FORWARDING_DOMAIN")
        server.web_app.settings["local_hostnames"].append(f"{codespace}-{server.port}.{domain}")
    before_listening()
    # It begins to listen in its loop's first turn, so the address works as soon as it is shown.
    server.io_loop.add_callback(typer.echo, f"Open http://127.0.0.1:{server.port}{first_page}?token={token}")
    server.start()
