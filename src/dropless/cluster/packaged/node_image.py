"""Builds what stands in for kindest/node: Debian's systemd and containerd, conda-forge's Kubernetes."""

import shutil
from pathlib import Path

from dropless.cluster import folders, tools
from dropless.cluster.engine import Engine
from dropless.cluster.home import fingerprint
from dropless.cluster.packaged import debian
from dropless.cluster.programs import side_by_side
from dropless.cluster.tools import KUBERNETES

REVISION = "2"  # raise it when a change to this code changes the image
FILES = Path(__file__).with_name("node")
NODE_PACKAGES = [
    *("systemd", "systemd-sysv", "dbus", "containerd", "crun", "containernetworking-plugins"),
    *("iptables", "iproute2", "conntrack", "mount", "procps", "hostname"),
]
SYSTEM_PACKAGES = ["base-files", "libc6", "dash", "iptables", "conntrack", "etcd-server", "catatonit"]
CONDA_PACKAGES = [*(f"kubernetes-{part}=={KUBERNETES}" for part in ("server", "node", "client")), "coredns"]
# On a few CPUs, Go's extra threads and early garbage collection cost more than they give. The units of
# the kubelet and containerd have the same.
GO_SETTINGS = "GOMAXPROCS=1 GOGC=250"
COMPONENTS = ["kube-apiserver", "kube-controller-manager", "kube-scheduler", "kube-proxy"]

# The names that kubeadm asks for. Here they are only names: nothing is pulled.
ETCD_TAG = "3.5.16-0"
PAUSE = "registry.k8s.io/pause:3.10.1"
SYSTEM_IMAGES = [
    *(f"registry.k8s.io/{component}:v{KUBERNETES}" for component in COMPONENTS),
    f"registry.k8s.io/etcd:{ETCD_TAG}",
    "registry.k8s.io/coredns/coredns:v1.12.1",
]


def _version() -> str:
    texts = [path.read_text() for path in sorted(FILES.rglob("*")) if path.is_file()]
    return fingerprint(
        REVISION, debian.SUITE, *NODE_PACKAGES, *SYSTEM_PACKAGES, *CONDA_PACKAGES, GO_SETTINGS, *texts
    )


TAG = f"localhost/dropless-packaged-node:{_version()}"


def build(engine: Engine) -> None:
    with folders.scratch() as folder:
        root, programs = folder / "node", folder / "conda" / "bin"

        def system_images() -> None:
            side_by_side(
                lambda: tools.install(CONDA_PACKAGES, programs.parent),
                lambda: debian.unpack(folder / "system", SYSTEM_PACKAGES),
            )
            _save_system_images(engine, programs, folder / "system", folder / "system.tar")

        side_by_side(system_images, lambda: debian.unpack(root, NODE_PACKAGES, variant="minbase"))
        shutil.copytree(FILES, root, dirs_exist_ok=True, copy_function=shutil.copyfile)
        for name in ("kubeadm", "kubelet", "kubectl"):
            shutil.copy(programs / name, root / "usr/bin")
        for path in ("etc/cni/net.d", "etc/kubernetes/manifests"):
            (root / path).mkdir(parents=True, exist_ok=True)
        (root / "kind/version").write_text(f"v{KUBERNETES}")
        _choose_units(root / "etc/systemd/system")
        (folder / "system.tar").rename(root / "kind/system.tar")
        debian.import_image(engine, root, TAG, "ENV container=docker", 'ENTRYPOINT ["sh", "/kind/boot.sh"]')


def _choose_units(units: Path) -> None:
    (units / "multi-user.target.wants/kubelet.service").symlink_to("../kubelet.service")
    # Nodes share the host's kernel and console, so their systemd must leave both alone.
    for unit in ("binfmt", "sysctl", "modules-load"):
        (units / f"systemd-{unit}.service").symlink_to("/dev/null")
    (units / "getty.target").symlink_to("/dev/null")


def _save_system_images(engine: Engine, programs: Path, root: Path, archive: Path) -> None:
    """All but pause are one image under many names, so that a node unpacks a single layer."""
    with folders.scratch() as pause:
        (root / "usr/local/bin").mkdir(parents=True, exist_ok=True)  # where kubeadm's kube-proxy pod looks
        for name in (*COMPONENTS, "coredns"):
            shutil.copy(programs / name, root / "usr/local/bin")
        for family in ("iptables", "ip6tables"):
            for suffix in ("", "-save", "-restore"):
                (root / f"usr/sbin/{family}{suffix}").symlink_to("xtables-nft-multi")
        # Only CoreDNS's pod names no command. This CoreDNS is too old for kubeadm's Corefile.
        shutil.copyfile(FILES / "kind/Corefile", root / "Corefile")
        (root / "Corefile").chmod(0o644)
        entrypoint = 'ENTRYPOINT ["sh", "-c", "exec coredns -conf /Corefile"]'
        debian.import_image(engine, root, SYSTEM_IMAGES[0], entrypoint, f"ENV {GO_SETTINGS}")
        shutil.copy(root / "usr/bin/catatonit", pause / "pause")
        debian.import_image(engine, pause, PAUSE, 'ENTRYPOINT ["/pause", "-P"]')
    for name in SYSTEM_IMAGES[1:]:
        engine.run("tag", SYSTEM_IMAGES[0], name)
    engine.save([*SYSTEM_IMAGES, PAUSE], archive)
    engine.run("rmi", *SYSTEM_IMAGES, PAUSE)  # they are not what their names say
