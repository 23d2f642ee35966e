"""Drawing. Nothing here needs an id, so any number of pictures can share a page."""

from collections.abc import Iterable
from typing import Literal

from markupsafe import Markup

from .markup import Attribute, Child, number, scrolling, tag
from .scale import Scale
from .theme import GREY, INK, MUTED, SANS, legible

WIDTH = 760
FONT = 11

type Point = tuple[float, float]
type Box = tuple[float, float, float, float]  # left, top, width, height
type Anchor = Literal["start", "middle", "end"]
type Shape = Literal["circle", "square", "diamond", "up", "down", "cross", "tick"]

# Each outline starts from the shape's centre.
_OUTLINES: dict[Shape, str] = {
    "circle": "m-3 0a3 3 0 1 0 6 0a3 3 0 1 0-6 0",
    "square": "m-3-3h6v6h-6z",
    "diamond": "m0-4l4 4-4 4-4-4z",
    "up": "m0-4l4 7h-8z",
    "down": "m0 4l4-7h-8z",
    "cross": "m-3-3l6 6m0-6l-6 6",
    "tick": "m0-3v6",
}


def svg(height: float, *parts: Child, label: str, width: float = WIDTH) -> Markup:
    """A drawing that shrinks a little to fit, and then scrolls. `label` is its text alternative."""
    return scrolling(
        tag(
            "svg",
            *parts,
            viewBox=f"0 0 {number(width)} {number(height)}",
            role="img",
            aria_label=label,
            fill=INK,
            style=f"display:block;width:100%;height:auto;min-width:{width * 0.85:.0f}px;"
            f"max-width:{width * 1.2:.0f}px;font:{FONT}px {SANS}",
        )
    )


def group(*parts: Child, x: float = 0, y: float = 0, **attributes: Attribute) -> Markup:
    return tag("g", *parts, transform=f"translate({number(x)} {number(y)})" if x or y else None, **attributes)


def text(
    x: float,
    y: float,
    *words: Child,
    anchor: Anchor = "start",
    colour: str = "",
    size: float | None = None,
    bold: bool = False,
) -> Markup:
    """Text that is centred on the height `y`. GREY makes it recede."""
    return tag(
        "text",
        *words,
        x=x,
        y=y + 0.35 * (size or FONT),
        text_anchor=None if anchor == "start" else anchor,
        font_size=size,
        font_weight=600 if bold else None,
        fill=legible(colour) if colour else None,
    )


def text_width(words: str, size: float = FONT) -> float:
    """A generous guess, since the reader's font is unknown. Settings, as in WORK=500, run wide."""
    return size * sum(0.74 if letter.isupper() or letter == "=" else 0.58 for letter in words)


def shorten(words: str, width: float, size: float = FONT) -> str:
    """Drops the middle of what does not fit: names differ at their ends."""
    room = max(int(len(words) * width / (text_width(words, size) or 1)), 3)
    return words if len(words) <= room else f"{words[: (room - 1) // 2]}…{words[-(room // 2) :]}"


def stroke(path: str, colour: str = INK, width: float = 1, dash: str = "", **more: Attribute) -> Markup:
    if not path:
        return Markup()
    thickness = None if width == 1 else width
    return tag(
        "path",
        d=path,
        fill="none",
        stroke=colour,
        stroke_width=thickness,
        stroke_dasharray=dash or None,
        **more,
    )


def trace(*lines: Iterable[Point]) -> str:
    """The path through each list of points, for `stroke`."""
    written = (" ".join(f"{number(x)} {number(y)}" for x, y in points) for points in lines)
    return "".join(f"M{points}" for points in written if points)


def boxes(found: Iterable[Box], colour: str = INK, **more: Attribute) -> Markup:
    """Any number of rectangles as one element."""
    path = "".join(
        f"M{number(x)} {number(y)}h{number(w)}v{number(h)}h{number(-w)}z" for x, y, w, h in found if w and h
    )
    return tag("path", d=path, fill=colour, **more) if path else Markup()


def markers(points: Iterable[Point], shape: Shape, colour: str = INK, **more: Attribute) -> Markup:
    path = "".join(dict.fromkeys(f"M{number(x)} {number(y)}{_OUTLINES[shape]}" for x, y in points))
    if shape in ("cross", "tick"):
        return stroke(path, colour, 1.7, "", **more)
    return tag("path", d=path, fill=colour, **more) if path else Markup()


def x_axis(scale: Scale, y: float, *, unit: str = "", top: float | None = None, finest: float = 0) -> Markup:
    """An axis at the height `y`, with grid lines up to `top`. Its labels take 20 units below it."""
    ticks = scale.ticks(int((scale.end - scale.start) / 50), finest)
    grid = [] if top is None else [[(scale(tick), top), (scale(tick), y)] for tick in ticks]
    notches = [[(scale(tick), y), (scale(tick), y + 4)] for tick in ticks]
    return group(
        stroke(trace(*grid), GREY, opacity=0.18),
        stroke(trace([(scale.start, y), (scale.end, y)], *notches), GREY),
        [
            text(scale(tick), y + 13, f"{tick:,g} {unit}".strip().replace("-", "−"), anchor="middle")
            for tick in ticks
        ],
        fill=MUTED,
    )


def y_axis(scale: Scale, left: float, right: float, *, finest: float = 0) -> Markup:
    """Grid lines from `left` to `right`, labelled on the left."""
    ticks = scale.ticks(max(int(abs(scale.end - scale.start) / 22), 2), finest)
    return group(
        stroke(trace(*([(left, scale(tick)), (right, scale(tick))] for tick in ticks)), GREY, opacity=0.18),
        [text(left - 7, scale(tick), f"{tick:,g}", anchor="end") for tick in ticks],
        fill=MUTED,
    )
