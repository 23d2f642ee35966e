"""The frame around whatever the learner answers or turns."""

from typing import Any

lazy import ipywidgets as w

from .theme import BLUE, RULE

_EDGE = f"4px solid {BLUE}"
STYLE = f"display:block;border:1px solid {RULE};border-left:{_EDGE};border-radius:6px;padding:.7em 1em"


def live(*widgets: Any) -> Any:
    return w.VBox(widgets, layout={"border_left": _EDGE, "padding": "4px 12px", "max_width": "70em"})
