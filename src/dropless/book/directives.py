"""Quizzes, explorers and diagrams, each named by its directive's one argument."""

from pathlib import Path

from docutils import nodes
from markupsafe import Markup
from sphinx.util.docutils import SphinxDirective

from dropless.course import questions
from dropless.errors import DroplessError
from dropless.views.markup import scrolling
from dropless.views.questions import quiz
lazy from dropless.views.explorers import explorer


def raw(html: str) -> nodes.raw:
    return nodes.raw("", str(html), format="html")


class _Inlined(SphinxDirective):
    required_arguments = 1

    def html(self, name: str) -> str:
        raise NotImplementedError

    def source(self, name: str) -> Path:
        path = Path(self.env.srcdir, "book", name)
        self.env.note_dependency(str(path))
        return path

    def run(self) -> list[nodes.Node]:
        try:
            html = self.html(self.arguments[0])
        except (DroplessError, OSError) as error:
            raise self.error(str(error)) from None
        block = nodes.container("", raw(html), classes=[f"dropless-{self.name}"])
        if self.content:
            block += nodes.container("", *self.parse_content_to_nodes(), classes=["dropless-caption"])
        return [block]


class Quiz(_Inlined):
    def html(self, name: str) -> str:
        asked = questions.load(self.source(f"quizzes/{name}.yaml")).values()
        return "".join(quiz(it, f"Question {n} of {len(asked)}").html for n, it in enumerate(asked, 1))


class Explorer(_Inlined):
    def html(self, name: str) -> str:
        return explorer(name).html


class Diagram(_Inlined):
    """Not an <img>, so that currentColor follows the theme. Its body, if any, is a caption."""

    has_content = True

    def html(self, name: str) -> str:
        return scrolling(Markup(self.source(f"diagrams/{name}.svg").read_text(encoding="utf-8")))
