"""Who is stuck: learners by exercise and incident, from the bytes of their progress files."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from msgspec import structs

from dropless.course import incidents, progress
from dropless.course.progress import Entry

MAX_BYTES = 64 * 2**10  # a whole course's progress is 3 KiB
STUCK_AFTER = 3  # failed verdicts; the first is often the untouched starter's
RULE = f"not passed after {STUCK_AFTER} verdicts, or with all {progress.HINTS} hints open"

type Status = Literal["", "tried", "stuck", "passed"]
type State = Literal["stuck", "working", "finished", "not begun", "unreadable"]


class Task(NamedTuple):
    kind: Literal["exercise", "incident"]
    id: str

    def __str__(self) -> str:
        return f"{self.kind} {self.id}"


class Row(NamedTuple):
    name: str
    entries: dict[Task, Entry]  # those that the learner has touched
    problem: str = ""  # why there are none

    def status(self, task: Task) -> Status:
        if (entry := self.entries.get(task)) is None:
            return ""
        if entry.passes > 0:
            return "passed"
        return "stuck" if entry.attempts >= STUCK_AFTER or entry.hints >= progress.HINTS else "tried"

    def having(self, status: Status) -> list[Task]:
        return [task for task in self.entries if self.status(task) == status]


class Board(NamedTuple):
    tasks: list[Task]  # the course's. A row may hold others, such as an incident that only its learner has.
    rows: list[Row]

    def state(self, row: Row) -> State:
        if not row.entries:
            return "unreadable" if row.problem else "not begun"
        if row.having("stuck"):
            return "stuck"
        return "finished" if set(self.tasks) <= set(row.having("passed")) else "working"

    def stuck(self) -> dict[Task, list[Row]]:
        """Where most are stuck comes first."""
        found: dict[Task, list[Row]] = {}
        for row in self.rows:
            for task in row.having("stuck"):
                found.setdefault(task, []).append(row)
        return dict(sorted(found.items(), key=lambda item: (-len(item[1]), item[0])))

    def plain(self) -> dict[str, object]:
        learners = [
            {"name": row.name, "state": self.state(row), "problem": row.problem or None}
            | {
                f"{kind}s": {
                    task.id: {"status": row.status(task), **structs.asdict(entry)}
                    for task, entry in row.entries.items()
                    if task.kind == kind
                }
                for kind in ("exercise", "incident")
            }
            for row in self.rows
        ]
        return {
            "exercises": [task.id for task in self.tasks if task.kind == "exercise"],
            "incidents": [task.id for task in self.tasks if task.kind == "incident"],
            "learners": learners,
        }


def build(tasks: list[Task], handed: Iterable[tuple[str, bytes | OSError | None]]) -> Board:
    """`handed` has each learner's name and progress file: None if there is none, or why it would not open."""
    rows = [_row(name, data) for name, data in handed]
    return Board(tasks, sorted(rows, key=lambda row: row.name.casefold()))


def _row(name: str, data: bytes | OSError | None) -> Row:
    if data is None:
        return Row(name, {})
    if isinstance(data, OSError):
        return Row(name, {}, f"not readable: {data.strerror}")
    if data.startswith(b"PK"):
        return Row(name, {}, "a zip file: unpack it")
    if len(data) > MAX_BYTES:
        return Row(name, {}, f"larger than {MAX_BYTES >> 10} KiB")
    try:
        done = progress.parse(data)
    except (progress.Damaged, progress.Later) as error:
        return Row(name, {}, str(error))
    entries = {Task("exercise", key): entry for key, entry in done.exercises.items()}
    entries |= {Task("incident", key): entry for key, entry in done.incidents.items()}
    if not all(incidents.is_id(task.id) for task in entries):
        return Row(name, {}, "damaged: an exercise or incident has an id that none can have")
    return Row(name, {task: entries[task] for task in sorted(entries) if entries[task] != Entry()})
