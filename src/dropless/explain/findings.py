"""Rules, and what they find."""

from typing import Literal, NamedTuple

lazy from .objects import Object

type Severity = Literal["error", "warning", "note"]
type Topic = Literal["probes", "rollout", "shutdown", "budget"]

SEVERITIES: tuple[Severity, ...] = ("error", "warning", "note")


class Finding(NamedTuple):
    severity: Severity
    topic: Topic
    object: str
    file: str
    line: int
    message: str
    rule: str
    lab: str
    namespace: str | None


class Rule(NamedTuple):
    name: str
    severity: Severity  # the gravest that it gives
    topic: Topic
    lab: str
    finds: str

    def at(self, subject: Object, field: str, message: str, severity: Severity | None = None) -> Finding:
        """A finding on the line of `field`. A case that is less sure than the rule gives its own severity."""
        document = subject.document
        return Finding(
            severity or self.severity,
            self.topic,
            subject.title,
            str(document.path),
            document.line(field),
            message,
            self.name,
            self.lab,
            subject.stated_namespace,
        )


RULES: list[Rule] = []


def rule(name: str, severity: Severity, topic: Topic, lab: str, finds: str) -> Rule:
    RULES.append(Rule(name, severity, topic, lab, finds))
    return RULES[-1]


def quoted(value: object) -> str:
    """A value from the manifest, short enough for a sentence."""
    match value:
        case dict():
            return "a mapping"
        case list():
            return "a list"
        case bool():
            return str(value).lower()
    words = repr(value)
    return words if len(words) <= 60 else f"{words[:58]}…{words[-1]}"
