"""All that an explorer has to say about itself. The live and the static form are both made from it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from markupsafe import Markup

from ..markup import Child, tag
from ..svg import svg
from ..theme import MUTED

type Value = int | str


@dataclass(frozen=True)
class Control:
    label: str
    values: Sequence[Value]
    start: Value
    unit: str = ""
    default: Value | None = None  # what Kubernetes takes if the field is left out

    def caption(self, value: Value) -> str:
        return f"{value} {self.unit}".strip() + (" (default)" if value == self.default else "")


class Scene(NamedTuple):
    drawing: Child
    finding: str
    reason: str


@dataclass(frozen=True)
class Declaration:
    title: str
    invitation: str  # something to try
    height: int  # of every drawing, so that the page holds still
    controls: Sequence[Control]
    draw: Callable[..., Scene]  # takes a value for each control, in their order

    @property
    def start(self) -> list[Value]:
        return [control.start for control in self.controls]

    def heading(self) -> Markup:
        invitation = tag("div", self.invitation, style=f"color:{MUTED};font-size:.9em")
        return tag("div", tag("b", f"Explore: {self.title}"), invitation, style="line-height:1.45")

    def render(self, values: Sequence[Value]) -> tuple[Markup, Markup]:
        """The drawing and the sentences. They are kept apart so that only the second is read aloud."""
        scene = self.draw(*values)
        words = tag(
            "div",
            tag("b", scene.finding),
            f" {scene.reason}",
            style="line-height:1.45;min-height:4.35em;margin-top:.6em",
        )
        return svg(self.height, scene.drawing, label=f"Diagram of {self.title}, described below"), words
