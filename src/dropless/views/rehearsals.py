"""A rehearsal: its verdict, the changes to try, and the evidence."""

from collections.abc import Sequence

from markupsafe import Markup

lazy from dropless.rehearsal import Rehearsal
lazy from dropless.rehearsal.advice import Change

from . import explanations
from .listings import commands, manifest
from .markup import tag
from .mentions import lab_link, with_code
from .picture import Picture
from .theme import BLUE, MUTED, RED, SANS, legible
from .timelines import timeline
from .verdicts import verdict

PROSE = f"max-width:890px;overflow-wrap:anywhere;font:13.5px/1.55 {SANS}"
MOST_LISTED = 50
HOW_TO_MERGE = "Merge each piece into the object that it names; `null` removes a field. Then rehearse again."


def in_brief(rehearsal: Rehearsal) -> list[Picture]:
    """For a terminal or a notebook."""
    said = (
        [_as_printed("The last lines of that container", rehearsal.last_lines)]
        if rehearsal.last_lines
        else []
    )
    blocked = [_said(_network(rehearsal))] if rehearsal.blocked else []
    return [verdict(rehearsal.verdict), *said, *blocked, *map(_change, rehearsal.changes)]


def in_full(rehearsal: Rehearsal) -> list[Picture]:
    pictures = [_said(rehearsal.traffic), verdict(rehearsal.verdict)]
    needed = [_change(change) for change in rehearsal.changes if change.cures]
    pictures += _section("What to change", [_said(HOW_TO_MERGE), *needed] if needed else [])
    pictures += _section("Worth considering", [_change(it) for it in rehearsal.changes if not it.cures])
    # Each on a scale of its own: a long wait for a probe would squeeze the others into a corner.
    pictures += _section(
        "What happened", [it for run in rehearsal.runs for it in (timeline(run), commands(run))]
    )
    pictures += _section("Why containers ended", list(map(_said, rehearsal.exits)))
    pictures += _section("Network", [_said(_network(rehearsal))])
    paper = Picture(explanations.html(rehearsal.explanation), explanations.text(rehearsal.explanation))
    pictures += _section("What the manifests say", [paper])
    return pictures + _section("How this differed from your files", list(map(_said, rehearsal.fitted)))


def _network(rehearsal: Rehearsal) -> str:
    allowed = f" Allowed: {', '.join(rehearsal.allowed)}." if rehearsal.allowed else ""
    if rehearsal.blocked is None:
        return f"Connections out of the cluster were blocked. This kernel cannot list them.{allowed}"
    if not rehearsal.blocked:
        return f"No pod tried a connection that is blocked.{allowed}"
    listed = ", ".join(rehearsal.blocked[:MOST_LISTED])
    more = f" and {len(rehearsal.blocked) - MOST_LISTED} more" * (len(rehearsal.blocked) > MOST_LISTED)
    return f"Blocked connections: {listed}{more}. To let one through, name it with `--allow`.{allowed}"


def _as_printed(title: str, lines: str) -> Picture:
    text = "\n".join([f"{title}:", *(f"  {line}" for line in lines.splitlines())])
    return Picture.of(tag("pre", text, style="max-width:890px;white-space:pre-wrap"), text=text)


def _section(title: str, pictures: Sequence[Picture]) -> list[Picture]:
    heading = tag("h2", title, style=f"margin:1.6em 0 .4em;font:600 18px {SANS}")
    return [Picture.of(heading, text=title), *pictures] if pictures else []


def _said(words: str) -> Picture:
    return Picture.of(tag("div", with_code(words), style=PROSE), text=words)


def _change(change: Change) -> Picture:
    colour = RED if change.cures else BLUE
    scope = f"For: {', '.join(change.cures)}" if change.cures else "Optional"
    head = tag(
        "div",
        tag("b", change.title, style=f"color:{legible(colour)}"),
        tag("span", scope, style=f"color:{MUTED}"),
        lab_link(change.lab),
        style="display:flex;flex-wrap:wrap;gap:0 12px",
    )
    snippet = Markup(manifest("change.yaml", change.snippet).html) if change.patches else ""
    style = f"{PROSE};margin:10px 0;padding:2px 11px;border-left:3px solid {colour}"
    told = [f"\n{change.title} ({scope}; lab {change.lab})", f"  {change.why}"]
    told += [f"    {line}" for line in change.snippet.splitlines()]
    return Picture.of(tag("div", head, with_code(change.why), snippet, style=style), text="\n".join(told))
