"""Elements of HTML and SVG. A plain string is always text: only what `tag` made passes as markup."""

from collections.abc import Iterable
from string.templatelib import Template

from markupsafe import Markup, escape

type Child = str | Iterable[Child]
type Attribute = str | float | None


def tag(name: str, /, *children: Child, **attributes: Attribute) -> Markup:
    """`stroke_width` becomes stroke-width and `class_` class. An attribute that is None is left out."""
    written = "".join(
        f" {key.rstrip('_').replace('_', '-')}='{escape(value) if isinstance(value, str) else number(value)}'"
        for key, value in attributes.items()
        if value is not None
    )
    return Markup(f"<{name}{written}>{join(children)}</{name}>")


def join(child: Child) -> Markup:
    return escape(child) if isinstance(child, str) else Markup("".join(map(join, child)))


def html(template: Template) -> Markup:
    """For what `tag` cannot write, such as an element with no end tag. Each value is escaped."""
    return Markup("".join(part if isinstance(part, str) else escape(part.value) for part in template))


def number(value: float) -> str:
    """Finer than the eye can see, and no finer: pictures are stored in notebooks."""
    return f"{round(value, 2 if abs(value) < 1 else 1):g}"


def scrolling(*children: Child, style: str = "") -> Markup:
    """Scrolls sideways on a narrow screen, by keyboard too."""
    return tag("div", *children, tabindex=0, style=f"overflow-x:auto;{style}")
