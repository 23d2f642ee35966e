"""What a learner's machine downloads, and TLS as kubectl accepts it. Every server is on loopback."""

import hashlib
import io
import json
import runpy
import ssl
import subprocess
import tarfile
import threading
from contextlib import contextmanager
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest
import rattler

from dropless.cluster import Access, kubectl_release, own_images, tools
from dropless.cluster.home import tool
from dropless.course.catalogue import ROOT
from dropless.errors import ClusterError
from dropless.lab import Api


@contextmanager
def serving(folder, tls=None):
    with HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder)) as server:
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield f"{'https' if tls else 'http'}://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


@pytest.mark.parametrize(("platform", "path"), [("osx-64", "darwin/amd64"), ("linux-aarch64", "linux/arm64")])
def test_kubectl_comes_from_its_makers_where_conda_forge_has_none(tmp_path, monkeypatch, platform, path):
    (release := tmp_path / f"v{tools.KUBERNETES}/bin/{path}").mkdir(parents=True)
    (release / "kubectl").write_text("damaged")
    (release / "kubectl.sha256").write_text(hashlib.sha256(b"whole").hexdigest())
    asked = []
    monkeypatch.setenv("DROPLESS_HOME", str(tmp_path / "home"))
    monkeypatch.setattr(rattler.Subdir, "current", lambda: rattler.Subdir(platform))
    monkeypatch.setattr(
        tools, "install", lambda specs, to: (asked.append(specs), (to / "bin").mkdir(parents=True))
    )
    with serving(tmp_path) as address:
        monkeypatch.setattr(kubectl_release, "RELEASES", address)
        with pytest.raises(ClusterError, match="does not match its checksum"):
            tools.install_clients(print)
        (release / "kubectl").write_text("whole")
        tools.install_clients(print)
    assert asked == [[tools.KIND]] * 2
    assert tool("kubectl").read_text() == "whole" and tool("kubectl").stat().st_mode & 0o100


def test_an_older_clusters_certificate_is_accepted_and_a_wrong_one_is_named(tmp_path):
    def openssl(command):
        subprocess.run(["openssl", *command.split()], cwd=tmp_path, check=True, capture_output=True)

    # As an older EKS cluster's, this CA has no key identifier.
    (tmp_path / "old.cnf").write_text(
        "[req]\ndistinguished_name=dn\n[dn]\n[ca]\nbasicConstraints=critical,CA:true\nsubjectKeyIdentifier=none\n"
        "[server]\nsubjectAltName=IP:127.0.0.1\nauthorityKeyIdentifier=none\n"
    )
    new = "req -x509 -config old.cnf -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes"
    for name in ("ca", "other"):
        openssl(f"{new} -extensions ca -subj /CN={name} -keyout {name}.key -out {name}.pem")
    openssl(f"{new} -extensions server -subj /CN=api -CA ca.pem -CAkey ca.key -keyout api.key -out api.pem")
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(tmp_path / "api.pem", tmp_path / "api.key")
    (tmp_path / "readyz").write_text("ok")

    def api(address, ca):
        config = {
            "clusters": [{"name": "eks", "cluster": {"server": address, "certificate-authority": ca}}],
            "contexts": [{"name": "eks", "context": {"cluster": "eks"}}],
        }
        (tmp_path / "config").write_text(json.dumps(config))
        return Api(Access.named(tmp_path / "config", "eks"))

    with serving(tmp_path, tls) as address:
        assert api(address, "ca.pem").call("GET", "/readyz") == b"ok"
        with pytest.raises(ClusterError, match="its TLS certificate is refused: unable to get local issuer"):
            api(address, "other.pem")
        with pytest.raises(ClusterError, match="its TLS certificate is refused: Hostname mismatch"):
            api(address.replace("127.0.0.1", "localhost"), "ca.pem")
    with serving(tmp_path) as address, pytest.raises(ClusterError, match="answers, but TLS fails"):
        api(address.replace("http", "https"), "ca.pem")


def test_the_nodes_get_no_index_that_lists_platforms_which_were_not_pulled(tmp_path):
    files = {"oci-layout": "", "index.json": "", "blobs/sha256/ab": "{}"}
    files["manifest.json"] = json.dumps([{"Config": "blobs/sha256/ab"}])
    with tarfile.open(tmp_path / "saved", "w") as tar:
        for name, text in files.items():
            (member := tarfile.TarInfo(name)).size = len(text)
            tar.addfile(member, io.BytesIO(text.encode()))
    assert own_images.without_index(tmp_path / "saved", tmp_path / "copy") == "ab"
    with tarfile.open(tmp_path / "copy") as tar:
        assert tar.getnames() == ["blobs/sha256/ab", "manifest.json"]


def test_uv_gets_pips_index_proxy_and_certificates(tmp_path):
    listing = [
        ":env:.index-url='https://mirror.example/simple?a=b'",
        "global.index-url='https://old.example'",
        r"global.extra-index-url='\nhttps://a.example\nhttps://b.example'",
        f"install.find-links='{tmp_path} /no/such/folder'",
        "global.proxy='http://proxy.example:3128'",
    ]
    variables, flags = runpy.run_path(str(ROOT / "scripts/uv_pip.py"))["for_uv"]("\n".join(listing))
    assert variables["UV_INDEX_URL"] == "https://mirror.example/simple?a=b"
    assert variables["UV_EXTRA_INDEX_URL"] == "https://a.example https://b.example"
    assert variables["ALL_PROXY"] == "http://proxy.example:3128"
    assert flags == [f"--find-links={tmp_path}"]
