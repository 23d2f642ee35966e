import copy
import json
import re
from pathlib import Path

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from dropless import manifest
from dropless.course import catalogue
from dropless.errors import BadInput
from dropless.explain import RULES, explain
from dropless.explain.findings import SEVERITIES
from dropless.explain.schema import SHAPES
from dropless.explain.shape import Fields, ListOf, Under
from dropless.manifest import LabelIndex, Selector

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=150)

HERE = Path(__file__).parent / "manifests"
SOUND = [document.body for document in manifest.load(HERE / "sound.yaml")]
CASES = [(found, it) for found, cases in manifest.read(HERE / "cases.yaml").items() for it in cases]
PLACES = {
    "spec": ["workload", "spec"],
    "pod": ["workload", "spec", "template", "spec"],
    "app": ["workload", "spec", "template", "spec", "containers", 0],
    "port": ["service", "spec", "ports", 0],
    "rule": ["budget", "spec"],
}


def changed(changes):
    objects = dict(zip(["workload", "service", "budget"], copy.deepcopy(SOUND), strict=True))
    for path, value in copy.deepcopy(changes).items():
        first, *rest = path.split(".")
        *parents, last = PLACES.get(first, [first]) + rest
        holder = objects
        for key in parents:
            holder = holder[key] if key == 0 else holder.setdefault(key, {})
        holder[last] = value
        if value is None:
            del holder[last]
    if sidecar := objects.pop("sidecar", None):
        objects["workload"]["spec"]["template"]["spec"]["containers"].append(sidecar)
    added = objects.pop("add", [])
    return [*objects.values(), *added]


@pytest.fixture(scope="module")
def explained(tmp_path_factory):
    path = tmp_path_factory.mktemp("explain") / "web.yaml"

    def explained(objects):
        path.write_text(json.dumps({"kind": "List", "items": objects}, indent=1))
        return explain(manifest.gather([path]))

    return explained


@pytest.mark.parametrize(("expected", "changes"), CASES, ids=[json.dumps(it)[:90] for _, it in CASES])
def test_a_change_gives_these_findings_and_no_others(explained, expected, changes):
    explanation = explained(changed(changes))
    assert {f"{it.severity} {it.rule}" for it in explanation.findings} == set(expected.split(", ")) - {""}
    assert explanation.exit_status == ("error" in expected)


def test_each_rule_has_a_case_at_its_gravest_and_none_graver():
    shown = [pair.split() for expected, _ in CASES if expected for pair in expected.split(", ")]
    gravest = {
        rule.name: min((it for it, name in shown if name == rule.name), key=SEVERITIES.index)
        for rule in RULES
    }
    assert gravest == {rule.name: rule.severity for rule in RULES}


def test_each_rule_names_a_lab():
    assert {rule.lab for rule in RULES} <= {lab.id for lab in catalogue.labs()}


def test_the_figures_of_a_sound_manifest(explained):
    [(_, figures)] = explained(SOUND).workloads
    [web] = figures.containers
    assert (figures.fewest_serving, figures.most_pods, figures.evictions_allowed) == (3, 4, 1)
    assert web.unready_after == ((4, 6), (5, 7))
    assert web.restart_after == ((20, 30), (22, 32))
    assert (web.boot_allowance, web.pre_stop, web.time_after_pre_stop) == (55, 5, 25)


DAEMONS = {"workload.kind": "DaemonSet", "spec.replicas": None}
SCALER = next(it["add"] for _, it in CASES if "add" in it)


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"spec.replicas": 10}, "at least 8 of 10 pods serving, at most 13 in all"),
        ({"spec.strategy.type": "Recreate"}, "at least 0 of 3 pods serving"),
        (
            {"spec.replicas": None, "add": SCALER},
            "at least 2 of 2 pods serving, at most 3 in all (autoscaled up to 9)",
        ),
        ({"workload.kind": "StatefulSet"}, "at least 2 of 3 pods serving, at most 3 in all"),
        ({"workload.kind": "StatefulSet", "spec.updateStrategy.type": "OnDelete"}, "no pod is replaced"),
        (
            {"workload.kind": "StatefulSet", "spec.updateStrategy.rollingUpdate.partition": 3},
            "no pod is replaced",
        ),
        (DAEMONS, "up to 1 node without a pod"),
        (DAEMONS | {"spec.updateStrategy.rollingUpdate.maxUnavailable": "10%"}, "up to 10% of the nodes"),
        (DAEMONS | {"spec.updateStrategy.rollingUpdate.maxUnavailable": "0%"}, "every node keeps a pod"),
        ({"spec.replicas": 6, "rule.maxUnavailable": "25%"}, "2 at a time, under budget web"),
        ({"budget": None}, "any number: no budget"),
        ({"app.startupProbe": None, "app.livenessProbe.initialDelaySeconds": 7}, "27 s guaranteed"),
        ({"app.livenessProbe.httpGet.port": "other"}, "no liveness probe runs"),
        ({"app.lifecycle.preStop": {"exec": {"command": ["sh", "-c", "sleep 4; quit"]}}}, "at most 26 s"),
        ({"app.livenessProbe.periodSecond": 1}, "Did you mean periodSeconds?"),
        ({"pod.livenessProbe": {}}, "It belongs in a container."),
    ],
)
def test_what_it_says(explained, changes, words):
    explanation = explained(changed(changes))
    assert words in repr(explanation)
    assert words in explanation._repr_html_()


def test_a_budget_counts_every_workload_that_it_selects(explained):
    canary = changed({"workload.metadata.name": "canary", "spec.replicas": 1})[0]
    explanation = explained(changed({"rule.maxUnavailable": None, "rule.minAvailable": 3, "add": [canary]}))
    assert [it.figures.evictions_allowed for it in explanation.workloads] == [1, 1]
    assert not explanation.findings


def test_a_pod_is_explained_unless_its_controller_is_given(explained):
    template = SOUND[0]["spec"]["template"]

    def owned(kind, name, owner, **fields):
        metadata = {"name": name, "ownerReferences": [owner], "managedFields": [{"fieldsV1": {"f:spec": {}}}]}
        return fields | {
            "kind": kind,
            "metadata": metadata | template["metadata"],
            "status": {"phase": "Running"},
        }

    replica_set = owned(
        "ReplicaSet",
        "web-5d",
        {"kind": "Deployment", "name": "web"},
        apiVersion="apps/v1",
        spec=SOUND[0]["spec"],
    )
    pod = owned(
        "Pod", "web-5d-x", {"kind": "ReplicaSet", "name": "web-5d"}, apiVersion="v1", spec=template["spec"]
    )
    for objects, kind in [
        ([*SOUND, replica_set], "Deployment"),
        (SOUND, "Deployment"),
        ([*SOUND[1:], replica_set], "Pod"),
    ]:
        explanation = explained([*objects, pod])
        assert [it.workload.kind for it in explanation.workloads] == [kind]
        assert not explanation.findings


def test_an_object_given_twice_counts_once_and_its_own_file_comes_first():
    small = changed({"spec.replicas": 2, "rule.maxUnavailable": None, "rule.minAvailable": 1})
    large = changed({"spec.replicas": 9, "rule.maxUnavailable": None, "rule.minAvailable": 6})
    files = [
        manifest.parse(yaml.safe_dump_all(it).encode(), name) for name, it in [("a", small), ("b", large)]
    ]
    explanation = explain(files[0] + files[1])
    assert [it.figures.evictions_allowed for it in explanation.workloads] == [1, 3]
    assert not explanation.findings


@pytest.mark.parametrize(
    "changes",
    [{"app.image": "web:{{ .Values.tag }}"}, {"spec.replicas": "${REPLICAS}"}, {"spec.replicas": "{{ n }}"}],
)
def test_a_template_in_quotes_is_no_manifest(explained, changes):
    with pytest.raises(BadInput, match=r"web.yaml:\d+: this is an unrendered template"):
        explained(changed(changes))


def test_no_field_of_the_api_is_taken_for_a_slip():
    from kubernetes import client

    from dropless.explain.schema import HOMES
    from dropless.explain.shape import Reading

    def check(shape, model):
        while isinstance(shape, ListOf | Under):
            shape = shape[-1]
        if not isinstance(shape, Fields):
            return 0
        reading = Reading(HOMES)
        reading.clean({key: {} for key in model.attribute_map.values()}, shape, "", RULES[0])
        assert not [
            it for it in reading.faults if "Unknown" in it.message and it.path in model.attribute_map.values()
        ]
        assert shape.known.keys() - {"idleReplicaCount"} <= set(model.attribute_map.values())
        types = {
            key: re.search(r"V\d\w+", str(model.openapi_types[name]))
            for name, key in model.attribute_map.items()
        }
        return 1 + sum(
            check(it, getattr(client, types[key][0])) for key, it in shape.known.items() if types.get(key)
        )

    models = {
        kind: getattr(client, f"V{2 if group == 'autoscaling' else 1}{kind}", None) for group, kind in SHAPES
    }
    assert sum(check(shape, models[kind]) for (_, kind), shape in SHAPES.items() if models[kind]) > 100


def places(value):
    """Every (holder, key) below a value."""
    keys = value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else []
    return [place for key in keys for place in [(value, key), *places(value[key])]]


atoms = st.sampled_from(
    [None, True, 0, 1, -1, 2**40, 0.5, "", "http", "0%", "100%", "sh", "Pod", "a b", "\x1b[2J<b>", "In"]
)
junk = (
    atoms
    | st.lists(atoms, max_size=2)
    | st.dictionaries(st.sampled_from(["name", "port", "exec", "key"]), atoms, max_size=2)
)


@settings(seeded, max_examples=500)
@given(st.sampled_from(CASES), st.lists(st.tuples(st.integers(0, 10**6), junk), min_size=1, max_size=3))
def test_any_value_anywhere_is_explained_or_refused(explained, case, damage):
    objects = changed(case[1])
    for position, value in damage:
        holder, key = (found := places(objects))[position % len(found)]
        holder[key] = copy.deepcopy(value)
    try:
        explanation = explained(objects)
    except BadInput as error:
        assert "web.yaml" in error.cause and "\x1b" not in error.cause
        return
    assert json.loads(json.dumps(explanation.plain(), allow_nan=False)).keys() >= {"workloads", "findings"}
    assert "\x1b" not in repr(explanation)
    assert "[2J<b>" not in explanation._repr_html_()


labels = st.dictionaries(st.sampled_from("abc"), st.sampled_from("xyz"))
expressions = st.fixed_dictionaries(
    {
        "key": st.sampled_from("abc"),
        "operator": st.sampled_from(["In", "NotIn", "Exists", "DoesNotExist"]),
        "values": st.lists(st.sampled_from("xyz"), min_size=1),
    }
)


@seeded
@given(st.lists(labels), labels, st.lists(expressions, max_size=3))
def test_the_index_finds_what_each_operator_means(pods, wanted, expressions):
    def holds(pod, key, operator, values):
        return {
            "In": key in pod and pod[key] in values,
            "NotIn": key not in pod or pod[key] not in values,
            "Exists": key in pod,
            "DoesNotExist": key not in pod,
        }[operator]

    index = LabelIndex()
    for n, pod in enumerate(pods):
        index.add(pod, n)
    assert index.select(Selector.of({"matchLabels": wanted, "matchExpressions": expressions})) == [
        n
        for n, pod in enumerate(pods)
        if wanted.items() <= pod.items() and all(holds(pod, **it) for it in expressions)
    ]
