"""Fixed settings that changed while the app ran, by its own log. No manifest shows what a hook does."""

import shlex
from collections import Counter
from collections.abc import Iterator

from dropless.lab.edits import value
from dropless.manifest import Document
from dropless.run import Pod, Run
from dropless.workload.demo.settings import assignments, plan

from . import pins
from .adapt import env
from .scenario import Scenario, Test, split

FIXED = "is one of this exercise's fixed conditions"


def find(scenario: Scenario, test: Test, starter: list[Document], run: Run) -> str:
    locked = set(pins.locked_settings(scenario))
    given = {it.name: env(value(it.body, "container")) for it in starter if it.kind == "Deployment"}
    ours = {*test.env, *(name for _, _, named in map(split, test.steps) for name in named.get("env", {}))}
    for pod in (it for it in run.pods if it.deployment in given and it.now.containers):
        app = pod.now.containers[0].name
        for line in (it for it in pod.logged("start") if it.container == app):
            for name in sorted(locked - ours):
                expected, found = given[pod.deployment].get(name), line.fields.get(name)
                if not isinstance(expected, dict) and pins.differ(name, expected, found):
                    how = f"with `{name}={found}`" if found else f"without `{name}`"
                    return (
                        f"The app started {how}, and that setting {FIXED}. Do not change it in the command."
                    )
        for name in (
            name for change in _own_changes(run, pod) for name, _ in sorted(change) if name in locked
        ):
            return (
                f"Something in {pod.short_name} changed `{name}`, which {FIXED}. Remove the call of `steer`."
            )
    return ""


def _own_changes(run: Run, pod: Pod) -> Iterator[frozenset[tuple[str, str]]]:
    """The changes that neither a step of the trial nor a PLAN asked for."""
    steered = [it.command for it in run.actions if it.verb == "steer" and it.pod == pod.name]
    orders = [assignments(shlex.split(command.partition(" -- steer ")[2])) for command in steered]
    orders += [step for line in pod.logs if line.event for _, step in plan(line.fields.get("PLAN", ""))]
    made = Counter(
        frozenset(line.fields.items() - {("now", line.fields["now"])}) for line in pod.logged("set")
    )
    yield from made - Counter(frozenset(order.items()) for order in orders)
