"""Runs other programs, and turns their failures into errors that a learner can read."""

import os
import shutil
import subprocess
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from subprocess import PIPE
from typing import Literal

import psutil

from dropless.errors import ClusterError

type Report = Callable[[str], None]
type Word = str | Path

ASK_DOCTOR = "Run `dropless doctor`, then `dropless up` again."


def run(
    *command: Word,
    env: Mapping[str, str] | None = None,
    stdin: str = "",
    timeout: float | None = None,
    cure: str = ASK_DOCTOR,
) -> str:
    """Returns the program's output. `env` is laid over this process's environment."""
    try:
        result = subprocess.run(
            command,
            env={**os.environ, **(env or {})},
            input=stdin,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=timeout,
        )
    except subprocess.TimeoutExpired:
        raise failure(command, f"No answer in {timeout:g} s.", cure) from None
    except OSError as error:
        raise failure(command, str(error), cure) from None
    if result.returncode:
        raise failure(command, result.stdout + result.stderr, cure)
    return result.stdout


def pipe(
    *command: Word, file: Path, to: Literal["stdin", "stdout"], env: Mapping[str, str], cure: str = ASK_DOCTOR
) -> None:
    """For a program that may not open the file itself: Docker from a snap cannot read a hidden folder."""
    stdin = PIPE if to == "stdin" else subprocess.DEVNULL
    with (
        subprocess.Popen(
            command, env={**os.environ, **env}, stdin=stdin, stdout=PIPE, stderr=PIPE
        ) as process,
        ThreadPoolExecutor() as threads,
    ):
        assert process.stdout and process.stderr
        said = [process.stdout, process.stderr] if to == "stdin" else [process.stderr]
        messages = [threads.submit(stream.read) for stream in said]
        try:
            if process.stdin:
                with suppress(BrokenPipeError), process.stdin, file.open("rb") as source:
                    shutil.copyfileobj(source, process.stdin)
            else:
                with file.open("wb") as sink:
                    shutil.copyfileobj(process.stdout, sink)
        except BaseException:
            process.kill()
            raise
    if process.returncode:
        raise failure(command, b"".join(it.result() for it in messages).decode(errors="replace"), cure)


def side_by_side(*jobs: Callable[[], object]) -> None:
    """If several fail, raises the error of the first that is listed."""
    with ThreadPoolExecutor() as threads:
        for job in [threads.submit(job) for job in jobs]:
            job.result()


def failure(command: tuple[Word, ...], output: str, cure: str = ASK_DOCTOR) -> ClusterError:
    name = " ".join(Path(word).name for word in command[:2])
    last_lines = "".join(f"\n  {line}" for line in output.strip().splitlines()[-12:])
    return ClusterError(f"`{name}` failed:{last_lines}", cure)


def running(program: str, argument: Word) -> list[psutil.Process]:
    """Finds our own processes by an argument that only we pass. Unlike a pid file, this cannot go stale."""
    return [
        process
        for process in psutil.process_iter(["cmdline"])
        if (words := process.info["cmdline"]) and words[0] == program and str(argument) in words
    ]


def kill(processes: list[psutil.Process]) -> None:
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.kill()
