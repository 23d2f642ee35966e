"""Run a lab from top to bottom, and keep its outputs."""

import tempfile
import textwrap
import time
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import nbformat
from jupyter_client.kernelspec import KernelSpecManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbformat import NotebookNode
from rich.text import Text

from dropless.book import notebooks
from dropless.course import catalogue, workspace
from dropless.errors import BadInput, ExpectationFailed
from dropless.run import Span
from dropless.waits import cells, ledger
lazy from dropless import cluster
lazy from dropless.lab import Api, namespaces
lazy from dropless.lab.turns import CLEARING_SECONDS

CELL_LIMIT_SECONDS = 600

type OnCell = Callable[[NotebookNode], None]


def execute(
    notebook: Path, env: Mapping[str, str] | None = None, on_cell: OnCell | None = None
) -> NotebookNode:
    """The notebook after a clean run in its own folder. The file is left as it is.

    Each cell's metadata gets its wait, and the figures of `waits.cells`.
    `env` is added to the kernel's environment, and by default points at the course's cluster.
    """
    if env is None:
        env = cluster.access().env
        _let_pods_stop()
    node = notebooks.read(notebook)
    begun: list[tuple[NotebookNode, float]] = []
    spans: list[Span] = []

    def begin(cell: NotebookNode, **_: Any) -> None:
        begun.append((cell, time.time()))

    def end(cell: NotebookNode, **_: Any) -> None:
        spans.append(span := Span(begun[-1][1], time.time()))
        cell.metadata["dropless"] = {"seconds": round(span.end - span.start, 1)}
        if on_cell:
            on_cell(cell)

    client = NotebookClient(
        node,
        kernel_name="python3",
        timeout=CELL_LIMIT_SECONDS,
        force_raise_errors=True,
        coalesce_streams=True,
        store_widget_state=False,
        on_cell_execute=begin,
        on_cell_executed=end,
    )
    kernel = client.create_kernel_manager()
    kernel.transport_encryption = "auto"
    # With no folders to search, the only kernel is this interpreter.
    kernel.kernel_spec_manager = KernelSpecManager(kernel_dirs=[])
    try:
        with tempfile.TemporaryDirectory(prefix="dropless-") as folder:
            env = {**env, ledger.VARIABLE: folder}
            client.execute(cwd=str(notebook.parent), env=workspace.environment(env, None))
            experiments = ledger.experiments(Path(folder))
    except (CellExecutionError, CellTimeoutError, DeadKernelError) as error:
        source = textwrap.indent(begun[-1][0].source, "    ")
        cause = f"{notebook.name}: code cell {len(begun)} failed.\n{source}\n{_last_words(error)}"
        raise ExpectationFailed(cause, "The notebook is unchanged.") from None
    for (cell, _), figures in zip(begun, cells.figures(spans, experiments), strict=True):
        cell.metadata["dropless"] = figures
    notebooks.seal(node)
    return node


def record(
    notebook: Path, env: Mapping[str, str] | None = None, on_cell: OnCell | None = None
) -> NotebookNode:
    """Replace the notebook's outputs with those of a clean run."""
    run = execute(notebook, env, on_cell)
    # A run takes minutes: keep the prose that was edited meanwhile.
    current = notebooks.read(notebook)
    if notebooks.code_hash(current) != notebooks.code_hash(run):
        raise BadInput(f"{notebook.name}: its code was edited during the run.", "Record it again.")
    for cell, ran in zip(notebooks.code_cells(current), notebooks.code_cells(run), strict=True):
        cell.update(outputs=ran.outputs, execution_count=ran.execution_count, metadata=ran.metadata)
    notebooks.seal(current)
    if found := [*notebooks.faults(current), *notebooks.leaks(current, Path.home(), catalogue.ROOT)]:
        raise ExpectationFailed(f"{notebook.name}: {'; '.join(found)}.", "The notebook is unchanged.")
    workspace.write(notebook, f"{nbformat.writes(current)}\n".encode())
    return current


def _let_pods_stop() -> None:
    """Those of the lab before, which would count against this one."""
    api, deadline = Api(), time.monotonic() + CLEARING_SECONDS
    while namespaces.terminating(api) and time.monotonic() < deadline:
        time.sleep(0.5)


def _last_words(error: Exception) -> str:
    if isinstance(error, CellExecutionError):
        return Text.from_ansi(f"{error.ename}: {error.evalue}").plain
    if isinstance(error, CellTimeoutError):
        return f"It was still running after {CELL_LIMIT_SECONDS} s."
    return "The kernel died."
