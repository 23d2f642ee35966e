"""Reading manifests as the API server does: a null field is an absent one."""

import re
from collections.abc import Mapping
from typing import Any

from dropless.errors import BadInput

type Spec = Mapping[str, Any]

_INT32_MAX = 2**31 - 1


def section(spec: Spec | None, *keys: str) -> Spec:
    """The mapping under these keys, or an empty one."""
    found = {} if spec is None else spec
    if not isinstance(found, Mapping):
        raise BadInput(f"Expected fields, found {found!r}.", "Check the indentation and dashes around it.")
    return section(found.get(keys[0]), *keys[1:]) if keys else found


def whole(spec: Spec, key: str, default: int) -> int:
    value = spec.get(key)
    if value is None:
        return default
    if type(value) is not int or not 0 <= value <= _INT32_MAX:
        raise BadInput(f"{key} is {value!r}.", "Give a whole number, 0 or more, without quotes or a unit.")
    return value


def of_total(key: str, amount: int | str, total: int, *, round_up: bool) -> int:
    """A number of pods, from a count or a percentage."""
    if type(amount) is int and amount >= 0:
        return amount
    if isinstance(amount, str) and re.fullmatch("[0-9]{1,9}%", amount):
        return (int(amount[:-1]) * total + (99 if round_up else 0)) // 100
    raise BadInput(
        f"{key} is {amount!r}.", "Give a whole number without quotes, or a percentage such as 25%."
    )


def pod_spec(workload: Spec) -> Spec:
    """The spec of a Pod, or of the pods that a workload makes. It is the workload's own dict, not a copy."""
    if workload.get("kind") == "Pod":
        return section(workload, "spec")
    owner = section(workload, "spec", "jobTemplate") or workload
    return section(owner, "spec", "template", "spec")


def containers(pod: Spec) -> list[Any]:
    """With its init containers last. They are the pod's own dicts."""
    return [*(pod.get("containers") or []), *(pod.get("initContainers") or [])]


def port_number(port: Any, *among: Spec) -> Any:
    """A port's name becomes its number, if one of these containers declares it."""
    named = {
        it.get("name"): it["containerPort"] for container in among for it in container.get("ports") or []
    }
    return named.get(port, port)


def container(workload: Spec, name: str | None = None) -> Spec:
    """The container of that name, native sidecars included, or else the first."""
    return container_in(pod_spec(workload), name)


def container_in(pod: Spec, name: str | None) -> Spec:
    for key in ("containers", "initContainers") if name else ("containers",):
        listed = pod.get(key) or []
        if not isinstance(listed, list):
            raise BadInput(f"{key} is not a list.", "Start each container with a dash: `- name: web`.")
        for found in map(section, listed):
            if name in (None, found.get("name")):
                return found
    cause = f"The pod has no container named {name!r}." if name else "The pod has no containers."
    raise BadInput(cause, "List it under `containers` in the pod's spec.")
