# SPDX-License-Identifier: GPL-2.0
"""The programs in native/, which run on this machine and are given Kbuild's output folder."""
import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from job import HARNESS, Job, Kernel, Result, judged

INTERPRETERS = {".sh": "bash", ".py": sys.executable}
TIMEOUT = 600


def run(kernel: Kernel, name: str, program: Path, log: Path) -> list[Result]:
    with log.open("wb") as output:
        status = subprocess.run(
            ["timeout", str(TIMEOUT), INTERPRETERS[program.suffix], program, kernel.output],
            stdin=subprocess.DEVNULL, stdout=output, stderr=subprocess.STDOUT,
            check=False).returncode
    return judged(name, f"exit status {status}" if status else None)


def jobs(kernel: Kernel) -> Iterator[Job]:
    if kernel.kind != "default":
        return
    for program in sorted(HARNESS.glob("native/*")):
        if program.suffix in INTERPRETERS:
            name = f"native/{program.stem}"
            yield Job(name, partial(run, kernel, name, program))
