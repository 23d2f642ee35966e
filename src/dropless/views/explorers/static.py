"""An explorer without a kernel: Python draws every state, and a script shows the one that is chosen."""

import base64
import json
import re
import zlib
from importlib.resources import files
from itertools import product

from markupsafe import Markup

from .. import cards
from ..markup import html, tag
from ..picture import Picture
from ..theme import BLUE, RULE
from .declaration import Control, Declaration


def static_html(declaration: Declaration) -> str:
    drawing, words = declaration.render(declaration.start)
    element = tag(
        "dropless-explorer",
        declaration.heading(),
        # A form of its own keeps these radio buttons apart from those of the next explorer.
        tag("form", [_choices(*each) for each in enumerate(declaration.controls)], autocomplete="off"),
        tag("div", drawing, data_part=0),
        tag("div", words, data_part=1, role="status"),
        data_states=_table(declaration),
        style=f"{cards.STYLE};--accent:{BLUE};--rule:{RULE}",
    )
    assets = [
        tag(name, Markup((files(__package__) / file).read_text("utf-8")))
        for name, file in [("style", "static.css"), ("script", "static.js")]
    ]
    return Picture.of(element, assets, text="").html


def _choices(number: int, control: Control) -> Markup:
    labels = [
        tag(
            "label",
            html(
                t"<input type='radio' name='{number}' value='{index}'{' checked' * (value == control.start)}>"
            ),
            control.caption(value),
        )
        for index, value in enumerate(control.values)
    ]
    return tag("fieldset", tag("legend", control.label), labels)


def _table(declaration: Declaration) -> str:
    """Every state in the order of `product`, as numbers of fragments of markup: most recur many times."""
    fragments: dict[str, int] = {}
    states = [
        [
            [fragments.setdefault(piece, len(fragments)) for piece in re.split("(?=<[^/])", str(part))]
            for part in declaration.render(values)
        ]
        for values in product(*(control.values for control in declaration.controls))
    ]
    table = json.dumps({"fragments": list(fragments), "states": states}, separators=(",", ":"))
    return base64.b64encode(zlib.compress(table.encode(), 9)).decode()
