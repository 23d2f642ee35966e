"""One pod's end, close up."""

from collections.abc import Sequence

from msgspec import structs

from dropless.checks.causes import causes
from dropless.checks.on import race
from dropless.errors import BadInput
from dropless.run import Pod, Request, Run

from .history import pre_stop, shutdown
from .lanes import GAP, draw_lane
from .legend import Legend
from .milestones import Milestone, seen
from .picture import Picture
from .sheet import LEFT, Sheet, sheets, titled
from .strips import by_outcome
from .svg import WIDTH, Point, boxes, markers, stroke, text, text_width, trace
from .theme import AMBER, GREY, RED
from .words import lost

LINE = 18
MOST_LEVELS = 16  # of requests in flight at once


def last_seconds(run: Run, pod: Pod | str) -> Picture:
    """From the pod's deletion to its exit, step by step, over the requests that it answered or lost."""
    if not pod and run.deleted_pods:  # as in `run.failures[0].pod`, when no pod had answered that request
        pod = race.lost_most(run)
    pod = _find(run, pod if isinstance(pod, str) else pod.name)
    if (zero := pod.deleted) is None:
        raise BadInput(f"The pod {pod.name} was not deleted in this run.", "Name a pod that was.")
    answered = [request for request in run.requests if request.pod == pod.name and not request.failed]
    blamed = [pair for cause in causes(run) for pair in zip(cause.requests, cause.suspects, strict=True)]
    failed = [request for request, suspects in blamed if suspects == (pod.name,)]
    maybe = [request for request, suspects in blamed if pod.name in suspects and len(suspects) > 1]

    milestones = seen(run, pod, zero, answered + failed)
    ends = [milestone.end for milestone in milestones] + [r.t + r.latency for r in failed + maybe]
    length = 1.25 * max(0.4, max(ends) - zero)
    if declared := shutdown(run, pod):
        grace = declared.grace_period
        milestones.append(Milestone(zero, zero + grace, f"until +{grace} s", "grace period", None, GREY))
        length = max(length, 1.05 * grace) if grace <= 1.7 * length else length
    if hook := pre_stop(run, pod):
        milestones.append(Milestone(*hook, f"until +{hook.end - zero:.2f} s", "preStop hook", None, AMBER))
    start, end = zero - 0.18 * length, zero + length
    milestones.sort(key=lambda milestone: (milestone.start, milestone.shape is None))

    legend = Legend()
    (sheet,) = sheets([structs.replace(run, start=start, end=end, finished=True)], legend)
    sheet.run = structs.replace(sheet.run, end=min(end, run.end))
    guides = [_draw_milestone(sheet, milestone) for milestone in milestones]
    grid_top = sheet.row(GAP + 4)
    draw_lane(sheet, pod, ends=False)
    sheet.row(GAP)
    answered, failed, maybe = (
        [r for r in some if r.t + r.latency >= start and r.t <= end] for some in (answered, failed, maybe)
    )
    rows = [
        (f"{len(answered):,} answered", answered),
        *((lost(some), some) for some in by_outcome(failed)),
        (f"{len(maybe):,} maybe lost here", maybe),
    ]
    counts = [label for label, requests in rows if requests]
    for label, requests in rows:
        if requests:
            _draw_requests(sheet, label, requests, pod.version)
    sheet.guides(filter(None, guides))

    title = f"The last seconds of {pod.short_name}"
    told = "\n  ".join(
        [title, *(f"{m.when}: {m.what}" for m in milestones), f"requests: {', '.join(counts) or 'none'}"]
    )
    drawing = sheet.draw(told, grid_top=grid_top, zero=zero)
    return Picture.of(
        titled(title, run.name, "time counts from its deletion"), drawing, legend.draw(), text=told
    )


def _find(run: Run, name: str) -> Pod:
    for pod in run.pods:
        if name in (pod.name, pod.short_name):
            return pod
    known = ", ".join(pod.short_name for pod in run.pods[:10]) or "none"
    raise BadInput(f"The run {run.name!r} has no pod {name!r}.", f"Its pods: {known}.")


def _draw_milestone(sheet: Sheet, milestone: Milestone) -> Point | None:
    """Returns where its guide line begins."""
    start, end, when, what, shape, colour = milestone
    y, left, right = sheet.row(LINE) + LINE / 2, sheet.x(start), sheet.x(end)
    sheet.label(y, when, GREY)
    if shape is None:
        goes_on = end > sheet.x.high
        sheet.add(boxes([(left, y - 7, right - left, 14)], colour, opacity=0.3))
        sheet.add(
            text(left + 8, y, what),
            text(right - 3, y, "goes on →", anchor="end", colour=GREY) if goes_on else "",
        )
        return None if goes_on else (right, y + 7)
    if right > left:
        sheet.add(stroke(trace([(left, y), (right, y)], [(left, y - 4), (left, y + 4)]), colour, 1.5))
    fits = right + 9 + text_width(what) <= WIDTH
    words = text(
        right + 9 if fits else left - 9,
        y,
        what,
        anchor="start" if fits else "end",
        colour=RED if colour == RED else "",
    )
    sheet.add(markers([(right, y)], shape, colour), words)
    return right, y


def _draw_requests(sheet: Sheet, label: str, requests: Sequence[Request], version: str) -> None:
    """Each is a line from when it left until it ended. Those that overlap get levels of their own."""
    failed = requests[0].failed
    edges: list[float] = []
    placed = []
    for request in sorted(requests, key=lambda request: request.t):
        left, right = sheet.x(request.t), sheet.x(request.t + request.latency)
        level = next((level for level, edge in enumerate(edges) if edge <= left), len(edges))
        level = level if level < MOST_LEVELS else edges.index(min(edges))
        edges[level : level + 1] = [right + 2 if right - left > 6 else left]
        placed.append((left, right, 4 * level))
    top = sheet.row(4 * len(edges) + 14) + 9
    colour = RED if failed else sheet.colour(version)
    sheet.label(top + 2 * (len(edges) - 1), label, RED if failed else "", bold=failed)
    sheet.add(
        stroke(
            trace(*([(a, top + y), (b, top + y)] for a, b, y in placed if b - a > 3)),
            colour,
            1.2,
            opacity=0.6,
        )
    )
    starts = [
        (left, top + y) for left, right, y in placed if left > LEFT and (not failed or right - left > 3)
    ]
    sheet.add(markers(starts, "tick", colour))
    sheet.legend.add(
        "a request, from sending to its end", stroke(trace([(2, 3), (2, 9)], [(2, 6), (22, 6)]), GREY, 1.5)
    )
    if failed:
        sheet.add(
            sheet.legend.markers("it failed", [(right, top + y) for _, right, y in placed], "cross", RED)
        )
