"""Carry a plan out: the images, then the trials, as many side by side as the machine has room for."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from kubernetes.utils import parse_quantity

from dropless.cluster import choice, own_images
from dropless.cluster.engine import Engine
from dropless.cluster.own_images import Image
from dropless.cluster.programs import Report
from dropless.course import judging, steps
from dropless.course.scenario import Test
from dropless.errors import NeedsWholeNodes
from dropless.explain.objects import dig
from dropless.lab import Api, Experiment, Generator, Trial, namespaces
from dropless.lab.guest import Guest
from dropless.lab.host import Host
from dropless.lab.isolation import Isolation

from . import references, scenario
from .fields import entries, pod_spec
from .fitting import Fitting
from .outcome import Rehearsal, conclude
from .plan import MOST_PODS, Plan
from .refusals import refuse

MEMORY_SHARE = 0.5  # of the engine's; the cluster itself and the pods of a release need the rest


def carry_out(plan: Plan, report: Report, on_progress: Callable[[Experiment], float]) -> Rehearsal:
    api = Api()
    if api.access.seat:
        raise NeedsWholeNodes("A rehearsal")
    engine = choice.choose_engine(report)
    images = _images(plan, engine)
    own_images.load(engine, images.values(), report)
    namespaces.remove_abandoned(api)
    generator = Generator(api)
    isolation = Isolation(api, engine, plan.options.destinations)
    on_nodes = {name: image.on_nodes for name, image in images.items()}
    fitting = Fitting(plan.documents, plan.target, on_nodes, isolation.addresses)
    rest, disruptions = scenario.at_rest(plan), scenario.tests(plan)
    tests = {test.name: test for test in (rest, *disruptions)}

    def start(*some: Test) -> Experiment:
        return Experiment(
            generator,
            Path(),
            _trials(plan, fitting, some),
            inconclusive=lambda run: judging.inconclusive(tests[run.name], run),
            most_at_once=_at_once(plan, engine),
            isolation=isolation,
        )

    resting = start(rest)
    runs = resting.result(on_progress)
    if judging.verdict([rest], runs).status == "passed":
        runs = start(*disruptions).result(on_progress) + runs
    return replace(
        conclude(plan, runs, images[plan.target.container.spec["image"]], fitting.notes),
        blocked=sorted(isolation.blocked) if isolation.is_listed else None,
        last_lines=next((stage.last_lines for stage in resting.stages if isinstance(stage, Host)), ""),
    )


def _images(plan: Plan, engine: Engine) -> dict[str, Image]:
    found = {name: own_images.find(engine, name) for name in plan.images}
    refuse(
        [
            f"{where}: {engine.program} has no image {name}."
            for name, where in plan.images.items()
            if not found[name]
        ],
        f"Build it under that name, or fetch it with `{engine.program} pull`. A rehearsal pulls nothing.",
    )
    return {name: image for name, image in found.items() if image}


def _trials(plan: Plan, fitting: Fitting, tests: Sequence[Test]) -> list[Trial]:
    target = plan.target
    guest = Guest(
        fitting.objects,
        target.workload.name,
        target.service.name,
        target.port_number,
        scenario.patience(target),
        has_dependencies=plan.pods > target.rollout.replicas,
        secrets=references.secret_values(plan.documents),
    )
    # Unless the manifest keeps its pods apart, one day they will all be on the node that is drained.
    pod = pod_spec(target.workload.document.body)
    spreads = pod.get("topologySpreadConstraints") or dig(pod, "affinity", "podAntiAffinity")
    return [
        Trial(
            test.name,
            target.workload.document.path,
            steps.script(test.steps),
            traffic=test.traffic,
            whole_nodes=True,
            start_on=None if spreads else 0,
            logs=False,
            guest=guest,
        )
        for test in tests
    ]


def _at_once(plan: Plan, engine: Engine) -> int:
    if plan.options.one_at_a_time:
        return 1
    memory = 1
    for document in plan.applied:
        for container in entries(pod_spec(document.body), "containers"):
            amounts = (dig(container, "resources", key, "memory") for key in ("requests", "limits"))
            with suppress(ValueError):  # the API server will name it
                memory += plan.replicas(document) * int(parse_quantity(str(next(filter(None, amounts), 0))))
    return max(1, min(MOST_PODS // plan.pods, int(MEMORY_SHARE * engine.capacity().memory / memory)))
