"""The log reader's parser, on files that grow as a container runtime writes them."""

import shutil

from hypothesis import given, settings
from hypothesis import strategies as st

from dropless.workload.logs.files import Namespace

TEXTS = st.text(st.characters(exclude_characters="\n", exclude_categories=["Cs"]), max_size=12)


def log_file(root, pod="shop_web-1_uid"):
    (root / pod / "app").mkdir(parents=True)
    return root / pod / "app/0.log"


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.lists(st.tuples(TEXTS, TEXTS), max_size=5), st.integers(1, 60))
def test_each_line_comes_once_and_whole_however_the_writes_are_cut(tmp_path_factory, halves, size):
    root = tmp_path_factory.mktemp("pods")
    written = "".join(f"T1 stdout P {first}\nT2 stdout F {second}\n" for first, second in halves).encode()
    namespace, read = Namespace(root, "shop"), []
    with log_file(root).open("wb", buffering=0) as file:
        for start in range(0, len(written), size):
            file.write(written[start : start + size])
            read += namespace.lines()
    namespace.close()
    assert read == [("web-1", "app", 0, f"T1 {first}{second}") for first, second in halves]


def test_rotation_and_removal_lose_nothing_and_other_namespaces_are_left_out(tmp_path):
    log_file(tmp_path, "shop-2_web-1_uid").write_text("T stdout F other\n")
    path, namespace = log_file(tmp_path), Namespace(tmp_path, "shop")
    with path.open("w", buffering=1) as old:
        assert namespace.lines() == []
        old.write("T stdout F before\n")
    path.rename(path.with_name("0.log.20270108"))
    with path.open("w", buffering=1) as new:
        new.write("T stdout F after\n")
        read = namespace.lines()
        new.write("T stderr F last\n")
    shutil.rmtree(path.parents[1])
    assert [line for *_, line in read + namespace.lines()] == ["T before", "T after", "T last"]
