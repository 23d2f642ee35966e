"""How running text in a picture mentions a lab, or a piece of code."""

import re
from collections.abc import Callable

from markupsafe import Markup

from . import markup
from .markup import Child, tag
from .theme import BLUE, legible

# In users' text the quotes would be escaped.
_LAB_LINK = re.compile(r"href='([\w-]+)\.ipynb'")


def lab_link(lab: str, words: str = "") -> Markup:
    """For a notebook that lies beside that lab's. Anywhere else, use `relinked`."""
    return tag("a", words or f"Lab {lab[:2]}", href=f"{lab}.ipynb", style=f"color:{legible(BLUE)}")


def relinked(html: str, address: Callable[[str], str]) -> str:
    """With each link to a lab leading to the address that its id is given."""
    return _LAB_LINK.sub(lambda link: markup.html(t"href='{address(link[1])}'"), html)


def with_code(words: str) -> Child:
    """Backticks set code off. Nothing else is markup, since these words quote users' manifests."""
    return [tag("code", part) if index % 2 else part for index, part in enumerate(words.split("`"))]
