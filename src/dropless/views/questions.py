"""A question that is answered before the experiment runs, and text that stays folded until asked for."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from string import ascii_uppercase
from typing import Any

from markdown_it import MarkdownIt
from markupsafe import Markup
lazy import ipywidgets as w

lazy from dropless.course.questions import Option, Question

from . import cards
from .listings import fenced
from .markup import Child, tag
from .picture import Picture
from .theme import AMBER, BLUE, GREEN, GREY, MONO, MUTED, RULE, WASH, legible

# Display metadata for an output that gives nothing away, so that the book leaves it open.
OPEN = {"dropless": {"fold": False}}

# A widget gets none of the page's styles for prose, so every element brings its own.
_STYLES = {
    "<p": "margin:.3em 0;padding:0",
    "<code": f"font-family:{MONO};font-size:.9em;color:inherit;background:{GREY}22;border-radius:3px",
}


def prose(markdown: str) -> Markup:
    """Markdown as HTML. Tags in it stay text."""
    parser = MarkdownIt("js-default")
    parser.add_render_rule(
        "fence", lambda _, tokens, at, *rest: str(fenced(tokens[at].info, tokens[at].content))
    )
    html = parser.render(markdown)
    for start, style in _STYLES.items():
        html = html.replace(f"{start}>", f"{start} style='{style}'>")
    return tag("div", Markup(html), style="min-width:0;line-height:1.45;overflow-wrap:anywhere")


@dataclass(frozen=True, repr=False)
class _Open(Picture):
    """Gives nothing away. Where a kernel runs, its widget takes the picture's place."""

    widget: Callable[[], Any] | None = None

    def _repr_mimebundle_(self, include: object = None, exclude: object = None) -> Any:
        live = self.widget()._repr_mimebundle_() if self.widget else {}
        return live | super()._repr_mimebundle_(), OPEN


def folded(title: str, markdown: str, on_open: Callable[[], None] | None = None) -> Picture:
    """A hint or a solution. Its plain text is the title alone, which spoils nothing."""
    summary = tag("summary", title, style="display:list-item;cursor:pointer;font-weight:600")
    style = f"border:1px solid {RULE};border-radius:6px;padding:.4em .8em;margin:0"
    still = Picture.of(tag("details", summary, prose(markdown), style=style), text=title)
    return _Open(still.html, title, partial(_live_fold, title, markdown, on_open) if on_open else None)


def _live_fold(title: str, markdown: str, on_open: Callable[[], None]) -> Any:
    """Not an Accordion, which no key can open."""
    button = w.ToggleButton(description=title, icon="caret-right")
    body = w.HTML(prose(markdown), layout={"display": "none", "margin": "0 1em"})

    def toggle(_: object) -> None:
        button.icon, body.layout.display = ("caret-down", None) if button.value else ("caret-right", "none")
        if button.value:
            on_open()

    button.observe(toggle, "value")
    return w.VBox([button, body])


def prediction(question: Question) -> Picture:
    still = quiz(question, "Predict")
    return _Open(still.html, still.text, lambda: Ballot(question).widget)


def quiz(question: Question, heading: str) -> Picture:
    """The question with each option's answer folded under it. It needs no script and no kernel."""
    options = list(zip(ascii_uppercase, question.shuffled(), strict=False))
    rows = [
        tag(
            "details",
            tag(
                "summary",
                tag("b", letter, style=f"flex:none;margin:.3em 0;color:{legible(BLUE)}"),
                prose(option.say),
                style="display:flex;gap:.8em;cursor:pointer;padding:.1em .7em",
            ),
            tag("div", _answer(option), style="padding:0 .7em .2em"),
            style=f"border:1px solid {RULE};border-radius:6px;margin:.4em 0;background:{WASH}",
        )
        for letter, option in options
    ]
    card = tag(
        "div", _ask(question, heading), rows, _note("Decide first, then open your choice."), style=cards.STYLE
    )
    lines = [f"{heading}: {question.ask.strip()}", *(f"  {key}. {it.say.strip()}" for key, it in options)]
    return Picture.of(card, text="\n".join(lines))


class Ballot:
    """The live form: choose an option, and reveal its answer in a second step."""

    def __init__(self, question: Question) -> None:
        self.options = question.shuffled()
        self.chosen = 0
        self.choices = [
            w.Button(description=key, tooltip=it.say, layout={"width": "40px", "flex": "none"})
            for key, it in zip(ascii_uppercase, self.options, strict=False)
        ]
        self.reveal = w.Button(description="Reveal the answer", layout={"display": "none"})
        self.reply = w.HTML(_note("Choose a letter. A wrong guess teaches more than none."))
        rows = [
            w.HBox([button, w.HTML(prose(option.say), layout={"flex": "1", "margin": "0 0 0 8px"})])
            for button, option in zip(self.choices, self.options, strict=True)
        ]
        self.widget = cards.live(w.HTML(_ask(question, "Predict")), *rows, self.reply, self.reveal)
        for button in self.choices:
            button.on_click(self._choose)
        self.reveal.on_click(self._reveal)

    def _choose(self, chosen: Any) -> None:
        self.chosen = self.choices.index(chosen)
        for button in self.choices:
            button.button_style = "primary" if button is chosen else ""
        self.reply.value = _note(
            f"You predict {chosen.description}. Run the experiment first, then come back."
        )
        self.reveal.layout.display = None

    def _reveal(self, _: Any) -> None:
        self.reply.value = _answer(self.options[self.chosen])
        self.reveal.layout.display = "none"


def _ask(question: Question, heading: str) -> Markup:
    style = (
        f"font-size:.8em;font-weight:700;letter-spacing:.06em;text-transform:uppercase;color:{legible(BLUE)}"
    )
    return tag("div", tag("div", heading, style=style), prose(question.ask))


def _answer(option: Option) -> Markup:
    colour, verdict = (GREEN, "✓ Right") if option.right else (AMBER, "✗ Not so")
    style = f"border-left:3px solid {colour};padding:0 .7em;margin:.4em 0;line-height:1.45"
    return tag("div", tag("b", verdict, style=f"color:{legible(colour)}"), prose(option.why), style=style)


def _note(text: Child) -> Markup:
    return tag(
        "div", text, role="status", style=f"font-size:.9em;line-height:1.45;margin:.3em 0;color:{MUTED}"
    )
