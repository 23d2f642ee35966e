"""What the pictures need to know of a Deployment's ReplicaSets."""

from collections import defaultdict
from collections.abc import Sequence

from dropless.run import ReplicaSetState, Run

type Histories = dict[str, list[ReplicaSetState]]  # by name

BURST = 0.5  # seconds. Resizes that follow each other this closely are listed as one move.


def histories_of(run: Run, deployment: str) -> Histories:
    """The ReplicaSets that had pods during the run, oldest first."""
    found = defaultdict(list)
    for state in run.replica_sets:
        if state.deployment == deployment and state.t <= run.end:
            found[state.name].append(state)
    return {
        name: states
        for name, states in sorted(found.items(), key=lambda item: item[1][-1].revision)
        if sizes_at(states, run.start)[0] or any(state.desired for state in states if state.t > run.start)
    }


def sizes_at(states: Sequence[ReplicaSetState], t: float) -> tuple[int, int]:
    """Desired and available. The second lags behind a scale-down, so it is capped by the first."""
    return next(((s.desired, min(s.available, s.desired)) for s in reversed(states) if s.t <= t), (0, 0))


def names_of(histories: Histories) -> dict[str, str]:
    """By version, unless that fails to tell them apart, as after a restart."""
    versions = {name: states[-1].version for name, states in histories.items()}
    if len(set(versions.values()) - {""}) == len(versions):
        return versions
    if len(versions) == 2:
        return dict(zip(versions, ("old", "new"), strict=True))
    return {name: f"revision {states[-1].revision}" for name, states in histories.items()}


def moves_of(run: Run, histories: Histories, names: dict[str, str]) -> list[tuple[str, str]]:
    """Every resize in order. The first few come within milliseconds, which no time axis can show."""
    resizes = sorted(
        (state.t, f"{state.desired - before:+}".replace("-", "−") + f" {names[name]}")
        for name, states in histories.items()
        for before, state in zip([0, *(state.desired for state in states)], states, strict=False)
        if state.desired != before and state.t >= run.start
    )
    moves: list[tuple[float, list[str]]] = []
    for t, words in resizes:
        if not moves or t - moves[-1][0] > BURST:
            moves.append((t, []))
        moves[-1][1].append(words)
    return [(f"{t:z.1f} s:", ", ".join(words)) for t, words in moves]
