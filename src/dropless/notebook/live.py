"""One output that follows an experiment while it runs."""

import time

from IPython.display import display

from dropless import views
from dropless.lab import Experiment
from dropless.lab.progress import progress, schedule
from dropless.run import Run
from dropless.views import Picture
from dropless.views.questions import prose
from dropless.waits import ledger

MOST_IN_FULL = 4  # more timelines than this do not fit on a screen


class Live:
    def __init__(self, draw: bool, probes: bool = False) -> None:
        self._draws, self._probes = draw, probes
        self._output = display(_note("Starting…"), display_id=True)
        self._followed: dict[Experiment, None] = {}

    def __call__(self, experiment: Experiment) -> float:
        began = time.thread_time()
        self._followed[experiment] = None
        if self._draws and experiment.batch and experiment.batch.measuring and not experiment.waiting_for:
            self.draw(experiment.so_far(), schedule(experiment))
        else:
            self.note(progress(experiment))
        # Drawing must not take the processor from what is being measured.
        return max(0.5, 20 * (time.thread_time() - began))

    def draw(self, runs: list[Run], remark: str = "") -> None:
        above = [_note(remark)] if remark else []
        if len(runs) > MOST_IN_FULL:
            self.show(*above, views.overview(*runs))
        else:
            self.show(*above, views.timeline(*runs, probes=self._probes), views.commands(*runs))

    def note(self, markdown: str) -> None:
        self.show(_note(markdown))

    def show(self, *pictures: Picture) -> None:
        for experiment in self._followed:
            ledger.shown(stage.account for stage in experiment.stages)
        if self._output:  # there is none outside a kernel
            html, text = "".join(p.html for p in pictures), "\n\n".join(p.text for p in pictures)
            self._output.update(Picture(html, text))


def _note(markdown: str) -> Picture:
    return Picture.of(prose(markdown), text=markdown)
