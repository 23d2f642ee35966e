"""Parser events to a tree of values with their lines.

PyYAML's own composer recurses without limit in C and lets a duplicate key win in silence, so it is not used.
"""

import json
import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import yaml

from dropless.manifest.scalars import Scalar, resolve

MAX_DEPTH = 100
MAX_VALUES = 2_000_000  # in all files, with aliases expanded
FEWER = "Give fewer objects, such as one namespace at a time."
MAX_ALIASED_VALUES = 200_000
_CHARACTERS_A_VALUE = 100  # a long text counts as many values, or its aliases could fill the memory

_SURROGATE_PAIR = re.compile(rb"(?i)(?<!\\)\\ud[89ab][0-9a-f]{2}\\ud[c-f][0-9a-f]{2}")
_TEXT_TAGS = ("!", "tag:yaml.org,2002:str", "tag:yaml.org,2002:timestamp")
_RESOLVED_TAGS = tuple(f"tag:yaml.org,2002:{name}" for name in ("int", "float", "bool", "null"))


class Refusal(Exception):
    """Well-formed YAML that cannot be used. Its arguments are a line, a cause and a cure."""


@dataclass(slots=True)
class Node:
    value: Scalar | list[Node] | dict[str, Node]
    line: int
    size: int = 1  # values in it, and levels below it, once aliases are expanded
    height: int = 0

    def plain(self) -> Any:
        """Fresh dicts and lists, so that editing one use of an anchor leaves the others alone."""
        if isinstance(self.value, dict):
            return {key: child.plain() for key, child in self.value.items()}
        if isinstance(self.value, list):
            return [child.plain() for child in self.value]
        return self.value


def documents(data: bytes, values_before: int = 0) -> Iterator[Node]:
    """The documents that are not empty."""
    if data.startswith(b"{"):  # JSON escapes an emoji as two halves, which YAML does not allow
        data = _SURROGATE_PAIR.sub(lambda pair: json.loads(b'"%s"' % pair[0]).encode(), data)
    builder = _Builder(data, values_before)
    for event in builder.events:
        if isinstance(event, yaml.DocumentStartEvent):
            builder.anchors.clear()
        elif isinstance(event, yaml.NodeEvent) and (node := builder.node(event, 0)).value is not None:
            yield node


class _Builder:
    def __init__(self, data: bytes, values: int) -> None:
        self.events: Iterator[Any] = iter(yaml.CSafeLoader(data).get_event, None)
        self.anchors: dict[str, Node] = {}
        self.aliased = 0
        self.values = values

    def node(self, event: Any, depth: int) -> Node:
        line = event.start_mark.line + 1
        self.values += 1
        if self.values > MAX_VALUES:
            raise Refusal(line, f"the input has more than {MAX_VALUES:,} values.", FEWER)
        if isinstance(event, yaml.AliasEvent):
            return self._alias(str(event.anchor), line, depth)
        if isinstance(event, yaml.ScalarEvent):
            node = Node(_scalar(event, line), line, 1 + len(event.value) // _CHARACTERS_A_VALUE)
        else:
            _check_depth(depth + 1, line)
            is_list = isinstance(event, yaml.SequenceStartEvent)
            value = self._items(depth + 1) if is_list else self._fields(depth + 1)
            node = Node(value, line)
            for child in value.values() if isinstance(value, dict) else value:
                node.size += child.size
                node.height = max(node.height, child.height + 1)
        if event.anchor:
            self.anchors[event.anchor] = node
        return node

    def _items(self, depth: int) -> list[Node]:
        items = []
        while not isinstance(event := next(self.events), yaml.SequenceEndEvent):
            items.append(self.node(event, depth))
        return items

    def _fields(self, depth: int) -> dict[str, Node]:
        fields: dict[str, Node] = {}
        written: dict[str, int] = {}
        while not isinstance(event := next(self.events), yaml.MappingEndEvent):
            self.values -= 1  # a key is no value
            key = self.node(event, depth)
            name = _field_name(key)
            value = self.node(next(self.events), depth)
            if name == "<<" and not getattr(event, "style", None):
                fields |= _merged(value)  # as in kubectl, it overrides the keys written above it
                continue
            if name in written:
                cause = f"duplicate key {name!r}, first given on line {written[name]}."
                raise Refusal(key.line, cause, "Keep one of the two. Between objects, put a line with ---.")
            written[name] = value.line = key.line
            fields[name] = value
        return fields

    def _alias(self, anchor: str, line: int, depth: int) -> Node:
        if anchor not in self.anchors:
            cause = f"*{anchor} refers to no anchor that is complete above it in this document."
            raise Refusal(line, cause, f"Define &{anchor} first or, if this is text, put it in quotes.")
        node = self.anchors[anchor]
        _check_depth(depth + node.height, line)
        self.aliased += node.size
        self.values += node.size - 1
        if self.aliased > MAX_ALIASED_VALUES:
            cause = f"aliases expand to more than {MAX_ALIASED_VALUES:,} values."
            raise Refusal(line, cause, "Remove aliases of aliases, or split the file.")
        return replace(node, line=line)


def _scalar(event: yaml.ScalarEvent, line: int) -> Scalar:
    if event.tag in _TEXT_TAGS or (event.style and not event.tag):
        return str(event.value)
    if event.tag and event.tag not in _RESOLVED_TAGS:
        cause = f"the tag {event.tag} is not supported."
        raise Refusal(line, cause, "Remove the tag or, if this is text, put it in quotes.")
    value = resolve(event.value)
    if value == math.inf:
        raise Refusal(line, f"{event.value} is not a number that JSON can hold.", "Put it in quotes.")
    return value


def _field_name(key: Node) -> str:
    if isinstance(key.value, list | dict) or key.value is None:
        raise Refusal(key.line, "this key is not text.", "Write `name: value`, with the name in quotes.")
    return key.value if isinstance(key.value, str) else json.dumps(key.value)


def _merged(node: Node) -> dict[str, Node]:
    fields: dict[str, Node] = {}
    for source in reversed(node.value) if isinstance(node.value, list) else [node]:
        if not isinstance(source.value, dict):
            raise Refusal(
                node.line, "<< can merge only mappings.", "Give it an alias of a mapping: `<<: *name`."
            )
        fields |= source.value
    return fields


def _check_depth(depth: int, line: int) -> None:
    if depth > MAX_DEPTH:
        raise Refusal(
            line, f"nested more than {MAX_DEPTH} levels deep.", "Check that this is the right file."
        )
