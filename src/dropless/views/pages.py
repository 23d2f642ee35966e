"""Pictures as one HTML file that asks nothing of any host."""

from markupsafe import Markup

from .markup import html, tag
from .picture import Picture
from .theme import SANS

POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:"
STYLE = f"""
:root {{ color-scheme: light dark }}
body {{ font: 15px/1.5 {SANS}; max-width: 920px; margin: 2em auto; padding: 0 1em }}
main > div {{ margin: 1.2em 0 !important }}
h1 {{ font-size: 1.6em; line-height: 1.2 }}
"""


def head(title: str, style: str, *more: Markup, policy: str = POLICY) -> Markup:
    meta = html(
        t"<meta charset='utf-8'><meta name='viewport' content='width=device-width,initial-scale=1'>"
        t"<meta http-equiv='Content-Security-Policy' content='{policy}'>"
    )
    return tag("head", meta, more, tag("title", title), tag("style", Markup(style)))


def page(title: str, *pictures: Picture) -> str:
    body = tag("main", tag("h1", title), (Markup(picture.html) for picture in pictures))
    parts = head(title, STYLE), tag("body", body)
    return f"<!doctype html>\n{tag('html', parts, lang='en')}\n"
