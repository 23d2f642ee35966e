"""Holds a manifest against the shapes of its fields, so that no rule has to doubt a type."""

import difflib
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple
from unicodedata import normalize

from .findings import Rule, quoted

_PLACEHOLDER = re.compile(r"\{\{|\$\{|^\$\(?[A-Z_]")


class Value(NamedTuple):
    wanted: str
    accepts: Callable[[Any], object]
    empty: object = None  # what a null means in a list or among labels


class ListOf(NamedTuple):
    item: Shape


class MapOf(NamedTuple):
    item: Shape


class Fields(NamedTuple):
    """With `others`, the API has more fields than these, and only a likely slip among them is reported."""

    known: Mapping[str, Shape]
    rule: Rule | None = None  # for faults here and below; by default that of the field above
    required: tuple[str, ...] = ()
    others: bool = False


class Under(NamedTuple):
    """A field that belongs to another topic than its neighbours."""

    rule: Rule
    shape: Shape


Shape = Value | ListOf | MapOf | Fields | Under | None


class Fault(NamedTuple):
    rule: Rule
    path: str
    message: str


class Unrendered(Exception):
    """Its argument is the path of a field that still holds a template."""


@dataclass
class Reading:
    """`clean` leaves out nulls, unknown fields and wrong values. After a wrong value, `whole` is false."""

    homes: Mapping[str, tuple[Rule, str]]  # where the fields that people misplace belong
    faults: list[Fault] = field(default_factory=list)
    whole: bool = True

    def clean(self, value: Any, shape: Shape, path: str, rule: Rule) -> Any:
        if isinstance(shape, Value):
            if value is None:
                value = shape.empty
            return value if shape.accepts(value) else self._wrong(value, shape.wanted, path, rule)
        if shape is None:
            return value
        if isinstance(shape, Under):
            return self.clean(value, shape.shape, path, shape.rule)
        if isinstance(shape, ListOf):
            if not isinstance(value, list):
                return self._wrong(value, "a list", path, rule)
            items = (self.clean(item, shape.item, f"{path}[{n}]", rule) for n, item in enumerate(value))
            return [item for item in items if item is not None]
        if isinstance(shape, Fields):
            rule = shape.rule or rule
        if not isinstance(value, dict | None):
            return self._wrong(value, "a mapping of fields", path, rule)
        if isinstance(shape, Fields):
            return self._fields(value or {}, shape, path, rule)
        pairs = (
            (key, self.clean(it, shape.item, f"{path}[{key}]", rule)) for key, it in (value or {}).items()
        )
        return {key: item for key, item in pairs if item is not None}

    def _fields(self, given: dict[str, Any], shape: Fields, path: str, rule: Rule) -> dict[str, Any] | None:
        kept = {}
        for key, value in given.items():
            below = f"{path}.{key}" if path else key
            if key not in shape.known:
                self._unknown(key, shape, below, rule, empty=value is None)
            elif (
                value is not None and (value := self.clean(value, shape.known[key], below, rule)) is not None
            ):
                kept[key] = value
        missing = [key for key in shape.required if kept.get(key, "") in ("", [])]
        for key in missing:
            if given.get(key) in (None, "", []):
                self.whole = False
                self.faults.append(Fault(rule, path, f"{_name(path)} has no {key}, which is required."))
        return None if missing else kept

    def _unknown(self, key: str, shape: Fields, path: str, rule: Rule, *, empty: bool) -> None:
        if key in self.homes and (shape.others or not similar(key, tuple(shape.known), 0.9)):
            home_rule, home = self.homes[key]
            rule, cure = home_rule if shape.others else rule, f"It belongs {home}."
        elif meant := similar(key, tuple(shape.known), 0.85 if shape.others else 0.6):
            inner = shape.known[meant]
            if shape.others and inner is None:
                return
            rule = (inner.rule if isinstance(inner, Fields | Under) else None) or rule
            cure = f"Did you mean {meant}?"
        elif shape.others or empty:
            return
        else:
            cure = f"The fields here are {', '.join(shape.known)}."
        fate = "kubectl refuses the object, and less strict tools drop the field"
        self.faults.append(Fault(rule, path, f"Unknown field {quoted(key)}: {fate}. {cure}"))

    def _wrong(self, value: Any, wanted: str, path: str, rule: Rule) -> None:
        if isinstance(value, str) and _PLACEHOLDER.search(value):
            raise Unrendered(path)
        self.whole = False
        message = f"{_name(path)} is {quoted(value)}, which the API server rejects. It must be {wanted}."
        self.faults.append(Fault(rule, path, message))


def _name(path: str) -> str:
    """The last two steps are enough beside a line number."""
    return ".".join(re.findall(r"(?:\[[^]]*\]|[^.])+", path)[-2:]) or "The object"


@lru_cache(maxsize=4096)
def similar(key: str, names: tuple[str, ...], cutoff: float) -> str | None:
    folded = {name.lower(): name for name in names}
    close = difflib.get_close_matches(
        re.sub("[-_]", "", normalize("NFKC", key[:64]).lower()), folded, 1, cutoff
    )
    return folded[close[0]] if close else None
