"""Answers that nobody wrote: each scenario's own fixes, with the edits of edits.py. They are seeded."""

import copy
import random
from functools import partial
from typing import NamedTuple

import pytest
import yaml

from dropless import manifest
from dropless.course import catalogue, incidents
from dropless.course.exercise import Exercise
from dropless.course.incident import Incident
from dropless.course.proof import Case
from dropless.course.scenario import split

from . import edits

EDITS_AT_ONCE = 5  # so the three variants of a right fix have every harmless edit between them
DEADLINES = {
    "unready_within": "readinessProbe",
    "lost_only_within": "readinessProbe",
    "restarted_within": "livenessProbe",
}
BROKEN_LIVENESS = (
    {"httpGet": {"path": "/alive", "port": 8080}},
    {"tcpSocket": {"port": 8081}},
    {"exec": {"command": ["test", "-f", "/tmp/alive"]}},
)


class Answer(NamedTuple):
    name: str
    objects: list
    scripts: list
    fails: str

    def case(self, folder):
        path = folder / f"{self.name}.yaml"
        path.write_text(yaml.safe_dump({"apiVersion": "v1", "kind": "List", "items": self.objects}))
        return Case([*self.scripts, path], self.fails)

    def edited(self, *changes, fails=None):
        """None if the first does not apply. A later one that does not is left out."""
        answer = self._replace(fails=self.fails if fails is None else fails)
        for change in changes:
            if change(objects := copy.deepcopy(answer.objects)) is not False:
                name = getattr(change, "func", change).__name__
                answer = answer._replace(name=f"{answer.name}+{name}", objects=objects)
            elif change is changes[0]:
                return None
        return answer


def scenarios():
    exercises = [Exercise(lab.folder) for lab in catalogue.labs() if lab.has_exercise]
    return [*exercises, *map(Incident, incidents.folders().values())]


def title(exercise):
    return f"{'incident' if isinstance(exercise, Incident) else 'exercise'}-{exercise.id}"


def marks(exercise):
    is_paired = not exercise.needs_whole_nodes and (exercise.lab.folder / ".paired").exists()
    return [pytest.mark.paired] * is_paired


def generate(exercise):
    chance = random.Random(exercise.id)
    fixes = [written(exercise, fix) for fix in exercise.scenario.fixes if fix.fails != "pinned"]
    handlers = () if any("Probe" in field for field in exercise.scenario.pinned) else edits.OTHER_HANDLERS
    found = []
    for fix in fixes:
        harmless = chance.sample(edits.HARMLESS, len(edits.HARMLESS))
        some = [
            sorted(harmless[start : start + EDITS_AT_ONCE], key=edits.HARMLESS.index)
            for start in range(0, len(harmless), EDITS_AT_ONCE)
        ]
        found += [fix.edited(*it) for it in some[: 3 if fix is fixes[0] else 1]]
        found += [fix.edited(handler) for handler in handlers]
    for slow in _just_too_slow(exercise, fixes[0]):
        found += [slow, *(slow.edited(handler) for handler in handlers)]
    if "container.livenessProbe" not in exercise.scenario.pinned:
        late = partial(edits.late_liveness, **chance.choice(BROKEN_LIVENESS))
        found.append(fixes[0].edited(late, fails="liveness_passes"))
    if not fixes[0].scripts and not isinstance(exercise, Incident):
        found.append(fixes[0].edited(edits.steered_by_a_hook, fails="pinned"))
    return [it._replace(name=f"{number}-{it.name}") for number, it in enumerate(filter(None, found))]


def written(exercise, fix):
    paths = exercise.files_of(fix)
    objects = [it.body for path in paths if path.suffix != ".py" for it in manifest.load(path)]
    scripts = [path for path in paths if path.suffix == ".py"]
    return Answer(fix.files[0].rpartition("/")[2].partition(".")[0], objects, scripts, fix.fails)


def _just_too_slow(exercise, solution):
    for test in exercise.scenario.trials:
        for check, limit, _ in map(split, test.passes_when):
            # After a hang, a restart can end the failures as well.
            if check in DEADLINES and not (check == "lost_only_within" and "HANG" in str(test.steps)):
                edit = partial(edits.just_too_slow, probe=DEADLINES[check], seconds=limit[0])
                yield solution.edited(edit, fails=check)
