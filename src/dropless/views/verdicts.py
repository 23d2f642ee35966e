"""A verdict, by word and by symbol."""

from markupsafe import Markup

from dropless.checks.verdict import Finding, Status, Verdict

from .markup import tag
from .mentions import with_code
from .picture import Picture
from .theme import AMBER, GREEN, MUTED, RED, SANS, legible
from .words import count

MARKS: dict[Status, tuple[str, str]] = {
    "passed": ("✓", GREEN),
    "failed": ("✗", RED),
    "inconclusive": ("?", AMBER),
}


def verdict(verdict: Verdict) -> Picture:
    """One line if there is one finding. Otherwise the status, and then a line a finding."""
    symbol, colour = MARKS[verdict.status]
    status = f"{symbol} {verdict.status.capitalize()}"
    several_runs = len({finding.run for finding in verdict.findings}) > 1
    listed = verdict.findings if len(verdict.findings) > 1 else ()
    if listed:
        sent = count(verdict.requests, "request")
        note = f"{verdict.failed:,} of {sent} failed" if verdict.requests else ""
        note += ", which these checks allow" if verdict.failed and verdict.status == "passed" else ""
    else:
        note = verdict.findings[0].text if verdict.findings else "Nothing was checked."
    lines = [
        (finding, f"{finding.run}: {finding.text}" if several_runs and finding.run else finding.text)
        for finding in listed
    ]
    card = tag(
        "div",
        _line(
            tag("b", status, style=f"color:{legible(colour)};white-space:nowrap"), note, muted=bool(listed)
        ),
        [_line(_mark(finding), words) for finding, words in lines],
        [_line(Markup(), words, muted=True) for words in verdict.repeats],
        style=f"max-width:890px;padding:5px 11px;border-left:3px solid {colour};border-radius:0 4px 4px 0;"
        f"background:{colour}14;font:13.5px/1.55 {SANS}",
    )
    told = [
        f"{status}: {note}" if note else status,
        *(f"  {MARKS[f.status][0]} {words}" for f, words in lines),
        *verdict.repeats,
    ]
    return Picture.of(card, text="\n".join(told))


def _mark(finding: Finding) -> Markup:
    symbol, colour = MARKS[finding.status]
    return tag(
        "b", symbol, role="img", aria_label=finding.status, style=f"flex:0 0 .8em;color:{legible(colour)}"
    )


def _line(lead: Markup, words: str, *, muted: bool = False) -> Markup:
    return tag(
        "div",
        lead,
        tag("span", with_code(words), style=f"color:{MUTED}" if muted else None),
        style="display:flex;gap:9px",
    )
