"""What the cells after a trial that could not finish say, in a real IPython shell."""

import subprocess
import sys

SHELL = """
import sys
from IPython.core.interactiveshell import InteractiveShell
from dropless.errors import ClusterError
from dropless.notebook.stopped_cells import cells

def trial():
    raise ClusterError("No run.")

shell = InteractiveShell.instance(user_ns={"trial": trial}, colors="nocolor")
cells.watch()
*earlier, last = sys.argv[1:]
for cell in earlier:
    shell.run_cell(cell)
print("LAST")
shell.run_cell(last)
"""
STOPS = "size = 3\nfirst, second = runs = trial()"


def last_output(tmp_path, *cells):
    command = [sys.executable, "-c", SHELL, *cells]
    return subprocess.check_output(command, text=True, env={"HOME": tmp_path}).partition("LAST\n")[2].strip()


def test_each_later_cell_names_the_one_that_stopped(tmp_path):
    assert last_output(tmp_path, STOPS, "def f():\n    return first\nhalf = f()", "print(half)") == (
        "`half` is not set, because an earlier cell did not finish.\n"
        "Run the cell that begins with `size = 3` again, and then the cells after it."
    )


def test_an_earlier_run_of_the_same_name_is_not_used(tmp_path):
    assert "`runs` is not set" in last_output(tmp_path, "runs = 'earlier'", STOPS, "print(runs)")


def test_what_the_cell_did_set_stays_and_running_it_again_is_the_fix(tmp_path):
    cells = STOPS, "trial = lambda: (1, 2)", "print(size)", STOPS, "print(size, runs)"
    assert last_output(tmp_path, *cells) == "3 (1, 2)"


def test_a_misspelt_name_is_still_a_name_error(tmp_path):
    assert "NameError: name 'frist' is not defined" in last_output(tmp_path, STOPS, "frist")
