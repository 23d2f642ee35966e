"""A scenario whose starter is deployed for the learner to find, with only its symptom told."""

from collections.abc import Iterator
from pathlib import Path

from dropless.errors import BadInput
from dropless.lab import Trial
from dropless.lab.edits import value
from dropless.manifest import Document

from . import catalogue, incidents, steps
from .catalogue import LabEntry
from .exercise import Exercise
from .scenario import Scenario


class Incident(Exercise):
    @classmethod
    def find(cls, name: str) -> Incident:
        return cls(incidents.find(name))

    def _validate(self, scenario: Scenario) -> None:
        super()._validate(scenario)
        onset = scenario.onset or scenario.trials[0]
        steps.validate(onset.steps)
        if not (scenario.cause and scenario.lab):
            raise BadInput("An incident needs `cause` and `lab`.", "Its debrief is made of them.")
        catalogue.find(scenario.lab)
        if scenario.fixes[0].fails or not any(fix.fails for fix in scenario.fixes):
            cure = "List the solution first, and at least one tempting fix with the check that it `fails`."
            raise BadInput("These `fixes` would prove nothing.", cure)
        if onset.env or any(test.start_from for test in (onset, *scenario.trials)):
            cure = "Remove `start_from`, and keep `env` out of the onset, or else the first trial."
            raise BadInput("The learner must find the starter itself in the cluster.", cure)

    @property
    def lab(self) -> LabEntry:
        return catalogue.find(self.scenario.lab)

    def onset(self, files: list[Path]) -> Trial:
        """What happens before the learner is called, and leaves the evidence."""
        return self._trial(self.scenario.onset or self.scenario.trials[0], files, f"incident {self.id}")

    def violations(self, starter: list[Document], given: list[Document]) -> Iterator[str]:
        yield from super().violations(starter, given)
        for document in given:
            if document.kind == "Deployment" and value(document.body, "spec.replicas") == 0:
                yield f"{document.where('spec.replicas')}: a service with no pods is not fixed. Scale it up."
