"""An explanation of manifests, for a terminal and for a notebook."""

from collections.abc import Iterator

from dropless.errors import printable
from dropless.explain import ContainerFigures, Detection, Explained, Explanation, Figures, Finding
from dropless.explain.findings import SEVERITIES

from .markup import Child, tag
from .mentions import lab_link, with_code
from .picture import Picture
from .theme import AMBER, BLUE, MONO, MUTED, RED, RULE, SANS, legible
from .words import count

COLOURS = {"error": RED, "warning": AMBER, "note": BLUE}


def text(explanation: Explanation) -> str:
    """Findings come last, where a terminal shows them, and each begins as a compiler's message does."""
    lines: list[str] = []
    for explained in explanation.workloads:
        lines.append("  ".join(_heading(explained)))
        lines += [f"  {label:<19}{words}".rstrip() for label, words in _rows(explained)]
        lines.append("")
    for it in explanation.findings:
        lines.append(f"{it.file}:{it.line}: {it.severity}: {_subject(it)} [{it.rule}, lab {it.lab}]")
        lines.append(f"  {it.message}")
    lines += _unexplained(explanation)
    lines += [""] * bool(explanation.findings or explanation.unexplained) + [_tally(explanation)]
    return "\n".join(map(printable, lines))


def html(explanation: Explanation) -> str:
    parts: list[Child] = [
        [_card(explained) for explained in explanation.workloads],
        [_finding(finding) for finding in explanation.findings],
        [tag("div", printable(line), style="margin-top:8px") for line in _unexplained(explanation)],
        tag("div", _tally(explanation), style="margin-top:8px;font-weight:600"),
    ]
    style = f"max-width:890px;overflow-wrap:anywhere;font:13.5px/1.5 {SANS}"
    return Picture.of(tag("div", parts, style=style), text="").html


def _card(explained: Explained) -> Child:
    title, about = map(printable, _heading(explained))
    rows = [
        [tag("div", label.strip(), style=f"color:{MUTED}"), tag("div", printable(words))]
        if words
        else tag("div", printable(label), style="grid-column:1/3;margin-top:4px;font-weight:600")
        for label, words in _rows(explained)
    ]
    return tag(
        "div",
        tag("b", title),
        tag("span", about, style=f"margin-left:9px;color:{MUTED}"),
        tag(
            "div",
            rows,
            style="display:grid;grid-template-columns:max-content 1fr;gap:1px 16px;margin-top:4px",
        ),
        style=f"margin-bottom:8px;padding:7px 11px;border:1px solid {RULE};border-radius:4px",
    )


def _finding(it: Finding) -> Child:
    colour = COLOURS[it.severity]
    return tag(
        "div",
        tag(
            "div",
            tag("b", it.severity.capitalize(), style=f"color:{legible(colour)}"),
            tag("span", printable(_subject(it))),
            tag("span", printable(f"{it.file}:{it.line}"), style=f"color:{MUTED};font:12px {MONO}"),
            lab_link(it.lab),
            style="display:flex;flex-wrap:wrap;align-items:baseline;gap:0 9px",
        ),
        with_code(printable(it.message)),
        style=f"margin-bottom:4px;padding:5px 11px;border-left:3px solid {colour};background:{colour}14",
    )


def _subject(finding: Finding) -> str:
    return finding.object + (f" in {finding.namespace}" if finding.namespace else "")


def _tally(explanation: Explanation) -> str:
    counts = ", ".join(count(explanation.count(severity), severity) for severity in SEVERITIES)
    left = f" Not checked: {count(len(explanation.unexplained), 'workload')}." * bool(explanation.unexplained)
    return f"{count(len(explanation.workloads), 'workload')}: {counts}.{left}"


def _unexplained(explanation: Explanation) -> list[str]:
    why = "Only a Deployment, StatefulSet, DaemonSet or Pod can be."
    return [f"{it.where()}: {it.kind}/{it.name} was not checked. {why}" for it in explanation.unexplained]


def _heading(explained: Explained) -> tuple[str, str]:
    workload = explained.workload
    namespace = f" in {workload.stated_namespace}" if workload.stated_namespace else ""
    return workload.title + namespace, workload.document.where()


def _rows(explained: Explained) -> Iterator[tuple[str, str]]:
    workload, figures = explained
    if workload.kind != "Pod":
        yield "In a release", _release(figures)
    yield (
        "Evictions allowed",
        "a drain leaves these pods" if workload.kind == "DaemonSet" else _evictions(figures),
    )
    for container in figures.containers:
        yield f"Container {container.name}", ""
        yield "  Out of service", _detection(container.unready_after, "readiness")
        yield "  Restarted", _detection(container.restart_after, "liveness")
        boot = container.boot_allowance
        yield "  Time to boot", "no limit" if boot is None else f"{boot:,.0f} s guaranteed"
        yield "  Time to stop", _stop(container)


def _release(figures: Figures) -> str:
    if (nodes := figures.unavailable_nodes) is not None:
        amount = count(nodes, "node") if isinstance(nodes, int) else f"{nodes} of the nodes"
        return f"up to {amount} without a pod" if nodes not in (0, "0%") else "every node keeps a pod"
    if figures.fewest_serving is None or figures.replicas is None:
        return "no pod is replaced until you act"
    scaled = f" (autoscaled up to {figures.max_replicas})" if figures.max_replicas != figures.replicas else ""
    pods = count(figures.replicas, "pod")
    return f"at least {figures.fewest_serving} of {pods} serving, at most {figures.most_pods} in all{scaled}"


def _evictions(figures: Figures) -> str:
    if not figures.budgets:
        return "any number: no budget"
    under = f"under budget {' and '.join(figures.budgets[:3])}"
    if figures.evictions_allowed is None:
        return f"unknown, {under}: the manifests do not give its number of pods"
    return (
        f"{figures.evictions_allowed} at a time, {under}" if figures.evictions_allowed else f"none, {under}"
    )


def _detection(detection: Detection | None, probe: str) -> str:
    if not detection:
        return f"only if it exits: no {probe} probe runs"
    return f"{detection.failure} after it fails, {detection.hang} after it hangs"


def _stop(container: ContainerFigures) -> str:
    left = f"{container.time_after_pre_stop:g} s"
    if container.pre_stop is None:
        return f"at most {left}, after a preStop of unknown length"
    return (
        f"{left}, after {container.pre_stop:g} s of preStop"
        if container.pre_stop
        else f"{left}, with no wait before it"
    )
