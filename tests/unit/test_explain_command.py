import io
import json
import re
import sys
from pathlib import Path

import pytest
import yaml

from dropless import cli
from dropless.course import catalogue
from dropless.explain import RULES
from dropless.manifest import sources, tree

SOUND = (Path(__file__).parent / "manifests" / "sound.yaml").read_text()
BLOCKED = SOUND.replace("maxUnavailable: 1", "maxUnavailable: 0")
CONFIG_MAP = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\n"


@pytest.fixture
def run(monkeypatch, capsys, tmp_path):
    """Writes the files, and gives the command's exit status and all that it printed."""

    def run(*arguments, files=(), stdin=b""):
        for name, content in dict(files).items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(content)
        monkeypatch.chdir(tmp_path)
        monkeypatch.setattr(sys, "argv", ["dropless", "explain", *arguments])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        with pytest.raises(SystemExit) as caught:
            cli.main()
        return caught.value.code, "".join(capsys.readouterr())

    return run


def test_only_an_error_fails(run):
    status, output = run(
        "-", stdin=SOUND.replace("lifecycle:", "resources:").replace("preStop", "limits").encode()
    )
    assert (status, output.splitlines()[-1]) == (0, "1 workload: 0 errors, 1 warning, 0 notes.")
    status, output = run("web.yaml", files={"web.yaml": BLOCKED})
    assert status == 1
    assert (
        "web.yaml:52: error: PodDisruptionBudget/web [budget-blocks-drain, lab 15-disruption-budgets]"
        in output
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_json_from_standard_input(run, encoding):
    status, output = run("--json", "-", stdin=BLOCKED.replace("\n", "\r\n").encode(encoding))
    [finding] = json.loads(output)["findings"]
    wanted = {
        "severity": "error",
        "topic": "budget",
        "object": "PodDisruptionBudget/web",
        "file": "<stdin>",
        "line": 52,
    }
    assert status == 1 and wanted.items() <= finding.items() and "maxUnavailable: 0" in finding["message"]


def test_null_fields_are_absent_ones(run):
    nulls = "          image: example/web:1\n          args:\n          command: ~\n          env: null\n"
    source = SOUND.replace("          image: example/web:1\n", nulls).replace(
        "  replicas: 3\n", "  replicas: 3\n  strategy:\n"
    )
    assert run("-", stdin=source.encode()) == run("-", stdin=SOUND.encode())


def test_a_folder_gives_its_manifests_once_and_nothing_else(run):
    workload, service, budget = BLOCKED.split("---\n")
    files = {
        "app/deep/web.YML": workload,
        "app/service.json": json.dumps(yaml.safe_load(service)),
        "app/budget.yaml": budget,
        "app/off.yaml": "# Source: chart/templates/off.yaml\n",
        "app/Chart.yaml": "apiVersion: v2\nname: web\n",
        "app/package.json": "[1]",
        "app/kustomization.yaml": "apiVersion: kustomize.config.k8s.io/v1beta1\nkind: Kustomization\n",
        "app/.git/broken.yaml": "[",
        "app/notes.txt": "[",
    }
    status, output = run("app", "app/deep/web.YML", "--json", files=files)
    assert status == 1
    assert [(it["services"], it["budgets"]) for it in json.loads(output)["workloads"]] == [(["web"], ["web"])]


def test_every_bad_file_is_named_with_its_line(run):
    files = {
        "app/a.yaml": SOUND,
        "app/b.yaml": SOUND.replace("  replicas: 3\n", "  replicas: 3\n" * 2),
        "app/c.yaml": SOUND.replace("replicas: 3", "replicas: {{ .Values.replicas }}"),
        "app/d.yaml": "apiVersion: v1\nmetadata: {name: a}\n",
        "app/e.yaml": "apiVersion: kustomize.config.k8s.io/v1beta1\nkind: Kustomization\npatches: []\n",
    }
    status, output = run("app", "absent.yaml", files=files)
    assert status == 2
    assert re.findall(r"(?m)^\S+: \w+ \w+", output) == [
        "app/b.yaml:7: duplicate key",
        "app/c.yaml:6: this is",
        "app/d.yaml:1: this object",
        "app/e.yaml:3: this Kustomization",
        "absent.yaml: No such",
    ]


def test_no_object_at_all_is_bad_input(run):
    status, output = run("-", ".", files={"values.yaml": "replicas: 3\n"})
    assert (status, output.splitlines()[0]) == (2, "<stdin>, .: there is no Kubernetes object here.")


@pytest.mark.parametrize(
    ("limit", "value", "words"),
    [("MAX_BYTES", 2000, "larger than"), ("MAX_FILES", 1, "1 files"), ("MAX_VALUES", 100, "100 values")],
)
def test_the_limits_hold_for_all_files_together(run, monkeypatch, limit, value, words):
    monkeypatch.setattr(tree if limit == "MAX_VALUES" else sources, limit, value)
    assert run("a.yaml", files={"a.yaml": SOUND, "b.yaml": SOUND})[0] == 0
    status, output = run(".")
    assert status == 2 and output.startswith("b.yaml") and words in output


def test_aliases_of_a_long_text_are_a_bomb(run):
    source = f"{CONFIG_MAP}a: &a {'x' * 100_000}\nb: [{'*a, ' * 1000}]\n"
    status, output = run("-", stdin=source.encode())
    assert status == 2 and output.startswith("<stdin>:5: aliases expand")


def test_names_stay_text(run):
    source = BLOCKED.replace("name: web", 'name: "[red]\\e]0;x\\a\\nweb"')
    for content, status in [(source, 1), ("[", 2), (source.replace("replicas: 3", "replicas: $N"), 2)]:
        found, output = run(".", files={"\x1b[2J.yaml": content})
        assert found == status and "\\x1b[2J.yaml:" in output and not {"\x1b", "\a"} & set(output)
    assert "Deployment/[red]\\x1b]0;x\\x07\\nweb" in run("-", stdin=source.encode())[1]


def test_the_reference_lists_every_rule():
    page = (catalogue.BOOK / "reference" / "explain.md").read_text(encoding="utf-8")
    rows = [
        f"| `{it.name}` | {it.severity} | {it.finds} | [{it.lab[:2]}](../../labs/{it.lab}.ipynb) |"
        for it in RULES
    ]
    assert sorted(re.findall(r"(?m)^\| `[a-z1-]+` \| (?:error|warning|note) \|.*", page)) == sorted(rows)


@pytest.mark.parametrize(
    ("text", "status", "said"),
    [
        ("resources: [web.yaml]", 0, "1 workload"),
        (
            "resources: [web.yaml]\nreplicas: [{name: web, count: 1}]",
            2,
            "kustomization.yaml:2: this Kustomization",
        ),
        ("resources: [web.yaml, ../base]", 2, "adds ../base"),
        ("helmCharts: [{name: web}]", 2, "kubectl kustomize"),
    ],
)
def test_a_kustomization_needs_no_kind(run, text, status, said):
    found, output = run(".", files={"kustomization.yaml": text, "web.yaml": SOUND})
    assert found == status and said in output


def other(api_version, kind, spec):
    return f"---\napiVersion: {api_version}\nkind: {kind}\nmetadata: {{name: x}}\nspec: {spec}\n"


POD = "{template: {spec: {containers: [{name: a, image: a}]}}}"


@pytest.mark.parametrize(
    ("source", "named"),
    [
        (other("argoproj.io/v1alpha1", "Rollout", POD), "Rollout/x"),
        (SOUND + other("argoproj.io/v1alpha1", "Rollout", "{workloadRef: {name: y}}"), "Rollout/x"),
        (SOUND + other("example.com/v1", "Shop", f"{{parts: [{POD}]}}"), "Shop/x"),
        (other("batch/v1", "Job", POD), "Job/x"),
        (SOUND + other("batch/v1", "Job", POD), ""),
        (CONFIG_MAP, ""),
    ],
)
def test_a_workload_that_was_not_understood_is_named_and_is_no_all_clear(run, source, named):
    status, output = run("-", stdin=source.encode())
    assert (status, re.findall(r"(\S+) was not checked", output)) == ((3, [named]) if named else (0, []))


def test_the_limit_on_values_holds_before_the_rest_is_parsed(run, monkeypatch):
    monkeypatch.setattr(tree, "MAX_VALUES", 100)
    status, output = run("-", stdin=f"{CONFIG_MAP}data: [{'1, ' * 200}\n}}broken".encode())
    assert status == 2 and "more than 100 values" in output
