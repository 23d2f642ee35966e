"""Why each container of a rehearsal ended."""

from collections import Counter
from collections.abc import Sequence

from dropless.checks import exits
from dropless.run import Run


def sentences(runs: Sequence[Run], container: str, stop_signal: str) -> list[str]:
    """Those that ended alike share one. `stop_signal` is that container's."""
    told = Counter(
        (run.name, end.container, exits.why(run, pod, end, stop_signal if end.container == container else ""))
        for run in runs
        for pod in run.pods
        for end in pod.exits
    )
    return [
        f"{run}: the container {name} {why}{f' ({count} times)' if count > 1 else ''}."
        for (run, name, why), count in told.items()
    ]
