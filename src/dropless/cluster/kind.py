"""Creates and deletes the cluster, and loads images into it, with kind."""

import os
import subprocess
from collections.abc import Generator
from pathlib import Path

import yaml

from dropless.cluster import nodes, programs
from dropless.cluster.engine import Engine
from dropless.cluster.home import kubeconfig, tool
from dropless.cluster.source import Source

# Two of kind's steps. From the first on, kind leaves the nodes' containerd alone.
BOOTED = "Starting control-plane"
JOINING = "Joining worker nodes"


def config(source: Source) -> str:
    cluster = yaml.safe_load(Path(__file__).with_name("kind.yaml").read_text())
    if source.engine.api_port:
        cluster["networking"]["apiServerPort"] = source.engine.api_port
    source.adapt(cluster)
    return yaml.safe_dump(cluster)


def create(source: Source) -> Generator[str]:
    """Yields the name of each of kind's steps as it begins. Closing the iterator stops kind."""
    source.engine.run("tag", source.node_image, nodes.our_image())
    config_file = kubeconfig().with_name("kind.yaml")
    config_file.write_text(config(source))
    # With --retain, a kind that outlives a killed `up` cannot delete the next one's nodes.
    options = ("--image", nodes.our_image(), "--config", config_file, "--retain")
    command = _command("create", "cluster", "--kubeconfig", kubeconfig(), *options)
    output = []
    with subprocess.Popen(
        (*source.engine.scope, *command),
        env=os.environ | _env(source.engine),
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    ) as process:
        try:
            for line in process.stdout or ():
                output.append(line)
                if line.startswith(" • "):
                    yield line.encode("ascii", "ignore").decode().strip(" .\n")
        except BaseException:
            process.kill()
            raise
    if process.returncode:
        # kubeadm's log is long and ends in a stack trace; the cause is in the lines that say "error".
        errors = [line for line in output if line.lower().startswith(("error", "command output"))]
        raise programs.failure(command, "".join(errors or output))


def delete(engine: Engine) -> None:
    """Also clears away whatever an interrupted `create` left."""
    programs.kill(programs.running(str(tool("kind")), kubeconfig()))
    kubeconfig().with_suffix(".lock").unlink(missing_ok=True)
    if nodes.ours(engine):
        programs.run(*_command("delete", "cluster", "--kubeconfig", kubeconfig()), env=_env(engine))
    kubeconfig().unlink(missing_ok=True)


def load(engine: Engine, archive: Path) -> None:
    """An archive, because `kind load docker-image` fails with Podman and with Docker's containerd store."""
    programs.run(*_command("load", "image-archive", archive), env=_env(engine))


def _command(*arguments: programs.Word) -> tuple[programs.Word, ...]:
    return (tool("kind"), *arguments, "--name", nodes.CLUSTER)


def _env(engine: Engine) -> dict[str, str]:
    return engine.env | {"KIND_EXPERIMENTAL_PROVIDER": engine.program}
