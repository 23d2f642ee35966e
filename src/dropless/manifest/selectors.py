"""Label selectors, as Services, budgets and controllers use them."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any, NamedTuple

type Labels = Mapping[str, str]


class Requirement(NamedTuple):
    key: str
    operator: str
    values: frozenset[str]

    def holds(self, labels: Labels) -> bool:
        by_value = self.operator in ("In", "NotIn")
        found = labels.get(self.key) in self.values if by_value else self.key in labels
        return found == (self.operator in ("In", "Exists"))


class Selector(NamedTuple):
    """Every requirement must hold, so a selector with none matches everything."""

    requirements: tuple[Requirement, ...]

    @classmethod
    def of(cls, selector: Mapping[str, Any]) -> Selector:
        """From matchLabels and matchExpressions. A Service's selector is a matchLabels alone."""
        labels = (selector.get("matchLabels") or {}).items()
        expressions = selector.get("matchExpressions") or []
        return cls(
            tuple(Requirement(key, "In", frozenset([value])) for key, value in labels)
            + tuple(
                Requirement(it["key"], it["operator"], frozenset(it.get("values") or ()))
                for it in expressions
            )
        )

    def matches(self, labels: Labels) -> bool:
        return all(requirement.holds(labels) for requirement in self.requirements)


class LabelIndex[T]:
    """Finds what a selector matches without trying it on everything."""

    def __init__(self) -> None:
        self._items: list[tuple[Labels, T]] = []
        self._positions: defaultdict[tuple[str, str | None], list[int]] = defaultdict(list)

    def add(self, labels: Labels, item: T) -> None:
        for key, value in labels.items():
            self._positions[key, value].append(len(self._items))
            self._positions[key, None].append(len(self._items))
        self._items.append((labels, item))

    def select(self, selector: Selector) -> list[T]:
        """In the order of adding."""
        narrowing = [
            [self._positions.get((key, value), []) for value in (values if operator == "In" else [None])]
            for key, operator, values in selector.requirements
            if operator in ("In", "Exists")
        ]
        candidates = self._items
        if narrowing:
            fewest = min(narrowing, key=lambda lists: sum(map(len, lists)))
            candidates = [self._items[n] for n in sorted(n for positions in fewest for n in positions)]
        return [item for labels, item in candidates if selector.matches(labels)]
