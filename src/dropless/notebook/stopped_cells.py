"""When a cell stops early, the cells after it say which one to run again."""

import ast
import traceback
from types import TracebackType
from typing import Any

from IPython.core.getipython import get_ipython
from IPython.core.interactiveshell import ExecutionInfo, ExecutionResult

from dropless.errors import DroplessError


class MissingResult(DroplessError):
    """A cell needs a name that an earlier cell did not get to set."""


class StoppedCells:
    def __init__(self) -> None:
        self._shell: Any = None
        self._to_run: dict[str, str] = {}  # for each name that is not set, the cell to run again
        self._source = self.current = ""
        self.at_fault = ""  # the cell to run again if the current one stops

    def watch(self) -> None:
        """From now on, in this kernel."""
        if self._shell is None and (shell := get_ipython()):
            self._shell = shell
            shell.events.register("pre_run_cell", self._before)
            shell.events.register("post_run_cell", self._after)
            shell.set_custom_exc((NameError,), lambda _, *error, **options: self._show(*error, **options))

    def _before(self, cell: ExecutionInfo) -> None:
        self._source = cell.raw_cell or ""
        first_line = self._source.strip().partition("\n")[0]
        self.current = self.at_fault = f"the cell that begins with `{first_line}`"

    def _after(self, result: ExecutionResult) -> None:
        names = self._shell.user_ns
        self._to_run = {name: cell for name, cell in self._to_run.items() if name not in names}
        error = result.error_in_exec
        follows = isinstance(error, NameError) and error.name in self._to_run
        if error and (follows or isinstance(error, DroplessError | KeyboardInterrupt)):
            for name in _not_set(self._shell.transform_cell(self._source), error):
                names.pop(name, None)  # or a later claim would be checked against an earlier run
                self._to_run[name] = self.at_fault

    def _show(self, kind: type, error: NameError, trace: TracebackType, tb_offset: int | None = None) -> None:
        if cell := self._to_run.get(error.name or ""):
            self.at_fault = cell
            cause = f"`{error.name}` is not set, because an earlier cell did not finish."
            missing = MissingResult(cause, f"Run {cell} again, and then the cells after it.")
            self._shell.showtraceback((MissingResult, missing, None))
        else:
            self._shell.showtraceback((kind, error, trace), tb_offset=tb_offset)


def _not_set(code: str, error: BaseException) -> set[str]:
    """The names that the cell assigns, from the statement that raised the error on."""
    frames = traceback.walk_tb(error.__traceback__)
    line = next((number for frame, number in frames if frame.f_code.co_name == "<module>"), 0)
    assignments = (it for it in ast.parse(code).body if isinstance(it, ast.Assign))
    targets = (target for it in assignments if (it.end_lineno or 0) >= line for target in it.targets)
    nodes = (node for target in targets for node in ast.walk(target))
    return {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}


cells = StoppedCells()
