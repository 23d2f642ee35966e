"""What a class is given, what a learner's file may hold, and which cells a shared cluster cannot run."""

import ast
import re
from datetime import UTC, datetime

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st
from IPython.core.inputtransformer2 import TransformerManager

from dropless import cluster, manifest, workload
from dropless.book import notebooks
from dropless.classroom.roster import read
from dropless.classroom.shared import Classroom, classroom, converge, joining, objects, registry, tickets
from dropless.cluster import seat
from dropless.course import catalogue, workspace
from dropless.errors import BadInput, ClusterError
from dropless.lab import pool
from dropless.notebook import recorded

IMAGES = registry.prefix("registry.example.com/training/")
SEAT = seat.Seat(1, "spring", "uid", "spring-ada", ["spring-ada-1"], IMAGES, datetime(2030, 1, 1, tzinfo=UTC))
TICKET = seat.Ticket(SEAT, {"server": "https://127.0.0.1:1"}, "token")
WHOLE_NODE = re.compile(r"whole_nodes|\.meter\(|capacity\.measure|\.rehearse\(|get nodes|/nodes/")


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("DROPLESS_HOME", str(tmp_path))
    return tmp_path


def test_learners_share_no_object_and_every_name_is_one_that_kubernetes_takes(tmp_path):
    (roster := tmp_path / "roster.csv").write_text(f"Name\nAda\nAda 1\n{'Wolfeschlegelstein ' * 5}\n李 华\n")
    plan = objects.Plan("a" * 24)
    bodies = [*plan.common(IMAGES), *(body for learner in read(roster) for body in plan.of(learner))]
    keys = [(body["kind"], body["metadata"].get("namespace"), body["metadata"]["name"]) for body in bodies]
    assert len(set(keys)) == len(keys)
    assert all(re.fullmatch(r"[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?", name) for *_, name in keys)
    assert {kind for kind, *_ in keys} == set(converge.KINDS)
    assert plan.staff not in {namespace for kind, namespace, _ in keys if kind == "RoleBinding"}


def test_whatever_a_learner_may_create_is_cleared_for_the_next_trial():
    creatable = {
        resource
        for rule in objects.RULES
        for resource in rule["resources"]
        if "create" in rule["verbs"] and "resourceNames" not in rule and "/" not in resource
    }
    assert creatable == {"events", *(plural for _, plural, _ in pool.LEFTOVERS)}


def test_the_course_names_no_quota_and_no_image_that_a_class_lacks():
    files = [
        path for path in catalogue.MANIFESTS.rglob("*.yaml") if "kind: ResourceQuota" in path.read_text()
    ]
    names = {it.name for path in files for it in manifest.load(path) if it.kind == "ResourceQuota"}
    assert names == {pool.LESSON_QUOTA}
    assert all(SEAT.with_images(image).startswith(IMAGES) for image in workload.IMAGES.values())


@pytest.mark.parametrize("name", ["", "Spring", "kube", "a" * 25, "spring-", "1st", "a,b=c"])
def test_a_bad_name_is_refused(name):
    with pytest.raises(BadInput, match="cannot be named"):
        objects.Plan(name)


@pytest.mark.parametrize(
    "address", ["training", "me/training", "https://r.example.com", "r.example.com/A", "-x.y"]
)
def test_an_address_that_an_engine_would_misread_is_refused(address):
    with pytest.raises(BadInput, match="not the address of a registry"):
        registry.prefix(address)


def test_the_images_are_for_the_nodes_that_take_pods():
    arm, intel = (
        {"metadata": {"name": "n"}, "spec": {}, "status": {"nodeInfo": {"architecture": it}}}
        for it in ("arm64", "amd64")
    )
    with pytest.raises(BadInput, match="n is arm64 and n is amd64"):
        registry.processor([arm, intel])
    assert registry.processor([arm | {"spec": {"taints": [{"effect": "NoSchedule"}]}}, intel]) == "amd64"


def test_a_cluster_without_the_sleep_action_is_refused():
    with pytest.raises(BadInput, match=r"v1\.29\.4-vendor\.1"):
        classroom.refuse_old_cluster({"minor": "29+", "gitVersion": "v1.29.4-vendor.1"})
    classroom.refuse_old_cluster({"minor": "30", "gitVersion": "v1.30.0"})


def test_the_current_context_is_never_assumed(tmp_path):
    tickets.write(TICKET, file := tmp_path / "config")
    with pytest.raises(BadInput, match="No cluster was named"):
        Classroom(file, None, "spring")
    with pytest.raises(BadInput, match="get-contexts"):
        Classroom(file, "another", "spring").down()


JSON = st.recursive(
    st.integers() | st.text(), lambda it: st.lists(it) | st.dictionaries(st.text(), it), max_leaves=6
)


@given(st.dictionaries(st.text(), JSON), JSON)
def test_defaults_are_no_change_but_a_missing_field_is(wanted, default):
    assert converge.is_within({"spec": wanted}, {"spec": {"default": default} | wanted, "status": default})
    assert not converge.is_within({"spec": wanted | {"more": default}}, {"spec": wanted | {"more": None}})


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_kubeconfig_survives_the_post_and_brings_no_program_along(tmp_path, encoding):
    config = TICKET.kubeconfig()
    config["users"][0]["user"]["exec"] = {"command": "true"}
    config["clusters"][0]["cluster"] = TICKET.cluster | {"certificate-authority": "elsewhere"}
    (file := tmp_path / "file").write_text(yaml.safe_dump(config), encoding=encoding, newline="\r\n")
    assert seat.read(file) == TICKET


@pytest.mark.parametrize("text", ["a: b", "- a", "plain", "clusters: []\nusers: []\nextensions: []"])
def test_any_other_file_is_refused(home, text):
    (file := home / "file").write_text(text)
    with pytest.raises(BadInput, match="your instructor sent"):
        joining.join(file, print)


def test_a_class_of_another_version_is_not_joined(home):
    other = seat.Seat(1, "spring", "uid", "home", [], "r.example.com/demo-app:00000000-", SEAT.expires)
    tickets.write(seat.Ticket(other, TICKET.cluster, "token"), file := home / "file")
    with pytest.raises(BadInput, match="another version"):
        joining.join(file, print)
    assert seat.load() is None


def test_a_workspace_follows_the_seat_and_keeps_what_was_edited(home):
    folder = home / "workspace"
    untouched, edited = (
        folder / "manifests" / catalogue.find(it).id / "exercise.yaml" for it in ("01", "02")
    )
    workspace.install(folder)
    edited.write_text("mine")
    tickets.write(TICKET, seat.path())
    workspace.install(folder)
    assert (IMAGES in untouched.read_text(), cluster.access().seat) == (True, SEAT)
    joining.leave()
    workspace.install(folder)
    assert (IMAGES in untouched.read_text(), edited.read_text()) == (False, "mine")
    with pytest.raises(ClusterError, match="not up"):
        cluster.access()


def names(source):
    """Those that a cell defines for later cells, and those that it takes from earlier ones."""
    tree = ast.parse(TransformerManager().transform_cell(source))
    found = [node for node in ast.walk(tree) if isinstance(node, ast.Name)]
    bound = {node.id for node in found if isinstance(node.ctx, ast.Store)}
    bound |= {node.name for node in tree.body if isinstance(node, ast.FunctionDef)}
    parameters = {node.arg for node in ast.walk(tree) if isinstance(node, ast.arg)}
    return bound, {node.id for node in found} - bound - parameters


@pytest.mark.parametrize("lab", catalogue.labs(), ids=lambda lab: lab.id)
def test_a_cell_that_runs_in_a_class_needs_no_node_and_no_cell_that_does_not_run(lab):
    missing = set()
    for cell in notebooks.code_cells(notebooks.read(lab.notebook)):
        defines, takes = names(cell.source)
        if recorded.TAG in cell.metadata.get("tags", []):
            missing |= defines
            continue
        assert not takes & missing, cell.source
        runs_now = re.sub(r"(?m)^(def |if mine:|\w+ = partial\().*\n?(^( .*)?\n?)*", "", cell.source)
        assert not WHOLE_NODE.search(runs_now), cell.source
        missing -= defines
