"""What became of the backend, by its own log. `Run.without` keeps that, so a scenario's checks see it too."""

import re
from itertools import pairwise
from typing import NamedTuple

from dropless.run import BACKEND, Log, Run, Span, spans

USUAL = {"WORK": "200", "HANG": "no", "LATENCY_SECONDS": "0"}
PROMPT = re.compile(r"0(\.0\d*)?")  # under 0.1 s, which is too little to make a probe look late


class Load(NamedTuple):
    start: float
    end: float
    calls: dict[str, int]  # by kind of caller

    @property
    def rate(self) -> float:
        return sum(self.calls.values()) / (self.end - self.start)


def outages(run: Run) -> list[Span]:
    """From when it was steered away from the way it started until it was steered back, within the run."""
    at_start, now, changes = USUAL, USUAL, []
    for line in _lines(run, "start", "set"):
        given = {name: line.fields[name] for name in USUAL.keys() & line.fields}
        if line.event == "start":
            at_start = now = USUAL | given
        now = now | given
        changes.append((line.t, now != at_start))
    cut = (Span(max(start, run.start), min(end, run.end)) for start, end in spans(changes))
    return [span for span in cut if span.start < span.end]


def slows_answers(line: Log) -> bool:
    """Whether it shows a setting with which the demo app itself decides when a request gets its turn."""
    is_prompt = PROMPT.fullmatch(line.fields.get("LATENCY_SECONDS", "0"))
    return not is_prompt or any(line.fields.get(name, "0") != "0" for name in ("CPU_SECONDS", "WORKERS"))


def can_be_slow(run: Run) -> bool:
    """Whether it was ever set to answer late or not at all, or was not running."""
    settings = _lines(run, "start", "set")
    odd_answers = any(it.fields["now"] == "hung" or re.search("slow|stall", it.text) for it in settings)
    return not settings or odd_answers or any(map(slows_answers, settings)) or bool(_lines(run, "exit"))


def load(run: Run) -> list[Load]:
    """Needs LOG_LOAD_SECONDS. Only the intervals that lie wholly within the run."""
    return [
        Load(before.t, line.t, {name: int(n) for name, n in line.fields.items() if name != "queued"})
        for before, line in pairwise(_lines(run, "load"))
        if run.start <= before.t < line.t <= run.end
    ]


def _lines(run: Run, *events: str) -> list[Log]:
    return [line for line in run.logs if line.event in events and line.pod.startswith(f"{BACKEND}-")]
