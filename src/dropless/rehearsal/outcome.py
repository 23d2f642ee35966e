"""What a rehearsal found."""

from collections.abc import Sequence
from dataclasses import dataclass

from msgspec import structs

from dropless.checks import Verdict
from dropless.cluster.own_images import Image
from dropless.course import judging
from dropless.errors import BadInput
from dropless.explain import Explanation, explain
from dropless.run import Run

from . import exits, scenario
from .advice import Change, advise
from .losses import Losses
from .plan import Plan


@dataclass(frozen=True, repr=False)
class Rehearsal:
    subject: str  # Deployment/shop
    traffic: str  # in a sentence
    verdict: Verdict
    runs: Sequence[Run]
    changes: Sequence[Change]
    fitted: Sequence[str]  # how what ran differed from the files
    explanation: Explanation
    exits: Sequence[str]  # why each container ended
    allowed: Sequence[str]
    blocked: Sequence[str] | None = ()  # address:port; None if the kernel cannot list them
    last_lines: str = ""  # of a container that kept ending; no report has them

    def run(self, name: str) -> Run:
        runs = {run.name: run for run in self.runs}
        if name not in runs:
            raise BadInput(f"The rehearsal has no run {name!r}.", f"Its runs: {', '.join(runs)}.")
        return runs[name]

    def _ipython_display_(self) -> None:
        """The notebook has shown it already."""


def conclude(plan: Plan, runs: Sequence[Run], image: Image, fitted: Sequence[str] = ()) -> Rehearsal:
    # A cordon binds every copy, but means something only to the one that is drained.
    runs = [run if run.name == scenario.DRAIN else structs.replace(run, nodes=()) for run in runs]
    named = {run.name: run for run in runs}
    tests = [test for test in (scenario.at_rest(plan), *scenario.tests(plan)) if test.name in named]
    verdict = judging.verdict(tests, [named[test.name] for test in tests])
    target, options = plan.target, plan.options
    traffic = (
        f"GET {options.path} to port {target.port} of the Service {target.service.name}, {options.rate:g} "
        f"times a second on fresh connections and as often on pooled ones, with {options.timeout:g} s to "
        "answer and no retry."
    )
    changes = advise(plan, Losses(runs, verdict), image)
    return Rehearsal(
        target.workload.title,
        traffic,
        verdict,
        runs,
        changes,
        fitted,
        explain(plan.documents),
        exits.sentences(runs, target.container.name, image.stop_signal),
        list(map(str, options.destinations)),
    )
