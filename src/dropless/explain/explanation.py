"""From documents to figures and findings."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from dropless.manifest import Document
lazy from dropless.views.explanations import html, text

from . import rules
from .coverage import coverage
from .figures import Figures, figures
from .findings import SEVERITIES, Finding, Severity
from .matching import match
from .selecting import Selecting
from .unexplained import unexplained
from .workloads import Workload


class Explained(NamedTuple):
    workload: Workload
    figures: Figures


@dataclass(frozen=True, repr=False)
class Explanation:
    workloads: list[Explained]
    findings: list[Finding]  # the gravest first, then by file and line
    unexplained: list[Document]  # workloads of a kind that it does not know

    def count(self, severity: Severity) -> int:
        return sum(finding.severity == severity for finding in self.findings)

    @property
    def exit_status(self) -> int:
        return 1 if self.count("error") else 3 if self.unexplained else 0

    def plain(self) -> dict[str, Any]:
        """As `--json` prints it."""
        workloads = [
            {"object": it.title, "namespace": it.stated_namespace, "file": str(it.document.path)}
            | {"line": it.document.line(), "services": [service.name for service in it.services]}
            | _plain(numbers)
            for it, numbers in self.workloads
        ]
        unexplained = [
            {"object": f"{it.kind}/{it.name}", "file": str(it.path), "line": it.line()}
            for it in self.unexplained
        ]
        findings = [finding._asdict() for finding in self.findings]
        return {"workloads": workloads, "findings": findings, "unexplained": unexplained}

    def _repr_html_(self) -> str:
        return html(self)

    def __repr__(self) -> str:
        return text(self)


def explain(documents: Iterable[Document]) -> Explanation:
    """Raises BadInput for a field that still holds a template. Any other fault is a finding."""
    documents = list(documents)
    matched = match(documents)
    budgets = [it for it in matched.objects if isinstance(it, Selecting) and it.kind != "Service"]
    coverages = {budget: coverage(budget) for budget in budgets}
    return Explanation(
        [Explained(it, figures(it, coverages)) for it in matched.workloads if it.is_understood],
        sorted(
            dict.fromkeys(rules.findings(matched, coverages)),
            key=lambda it: (SEVERITIES.index(it.severity), it.file, it.line),
        ),
        unexplained(documents, matched),
    )


def _plain(value: Any) -> Any:
    if hasattr(value, "_asdict"):
        return {key: _plain(item) for key, item in value._asdict().items()}
    return [_plain(item) for item in value] if isinstance(value, list) else value
