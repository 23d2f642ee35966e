"""What every view returns."""

from dataclasses import dataclass

from .markup import Child, tag


@dataclass(frozen=True, repr=False)
class Picture:
    """Self-contained HTML for a notebook or a page, and the same in words for a terminal."""

    html: str
    text: str

    @classmethod
    def of(cls, *parts: Child, text: str) -> Picture:
        # Notebooks and the book would typeset whatever lies between two dollar signs.
        classes = "dropless tex2jax_ignore mathjax_ignore"
        return cls(str(tag("div", *parts, class_=classes, style="margin:.3em 0;line-height:1.45")), text)

    def _repr_mimebundle_(self, include: object = None, exclude: object = None) -> dict[str, str]:
        return {"text/html": self.html, "text/plain": self.text}

    def __repr__(self) -> str:
        return self.text
