"""What a notebook shows for an explorer: widgets where a kernel runs, and the static form elsewhere."""

from functools import cached_property
from typing import Any

lazy import ipywidgets as w

from .. import cards
from ..markup import tag
from ..theme import BLUE
from .declaration import Declaration
from .static import static_html

# In JupyterLab's dark theme, a chosen button is only a slightly lighter grey.
_CHOSEN = f".dropless-controls button.mod-active {{ background: {BLUE}44; box-shadow: inset 0 -3px {BLUE} }}"


class Explorer:
    def __init__(self, declaration: Declaration) -> None:
        self.declaration = declaration

    @cached_property
    def html(self) -> str:
        """Works with no kernel and no network, any number of times on a page."""
        return static_html(self.declaration)

    def widget(self) -> Any:
        declaration = self.declaration
        controls = [
            w.ToggleButtons(
                options=[(control.caption(value), value) for value in control.values],
                value=control.start,
                description=control.label,
                tooltips=[f"{control.label}: {control.caption(value)}" for value in control.values],
                style={"button_width": "auto", "description_width": "initial"},
                layout={"margin": "0 20px 4px 0"},
            )
            for control in declaration.controls
        ]
        scene = w.HTML()

        def redraw(_: object = None) -> None:
            drawing, words = declaration.render([control.value for control in controls])
            scene.value = drawing + tag("div", words, role="status")

        for control in controls:
            control.observe(redraw, "value")
        redraw()
        panel = w.Box(controls, layout={"flex_flow": "row wrap"})
        panel.add_class("dropless-controls")
        return cards.live(w.HTML(tag("style", _CHOSEN) + declaration.heading()), panel, scene)

    def _repr_mimebundle_(self, include: object = None, exclude: object = None) -> dict[str, Any]:
        return {**self.widget()._repr_mimebundle_(), "text/html": self.html, "text/plain": repr(self)}

    def __repr__(self) -> str:
        declaration = self.declaration
        settings = ", ".join(f"{it.label}: {it.caption(it.start)}" for it in declaration.controls)
        return f"Explore: {declaration.title}\n{settings}\n{declaration.draw(*declaration.start).finding}"
