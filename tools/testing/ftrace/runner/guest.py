# SPDX-License-Identifier: GPL-2.0
"""The scripts in guest/, each on a fresh boot, as its header comments ask."""
import os
import re
import subprocess
from collections.abc import Iterator
from functools import partial
from itertools import takewhile
from pathlib import Path

from job import (ARCH, DID_NOT_END, HARNESS, IS_CROSS, Job, Kernel, Result, boot_fault,
                 console_of, judged, read)
from outside import operated


class Header:
    """The "# key: value" lines among the comments that a script begins with."""

    def __init__(self, script: Path) -> None:
        lines = map(str.strip, read(script).splitlines())
        comments = takewhile(lambda line: line[:1] in ("#", ""), lines)
        matches = (re.fullmatch(r"#\s*([a-z-]+):\s*(.*)", line) for line in comments)
        self.pairs = [(match[1], match[2]) for match in matches if match]

    def all(self, key: str) -> list[str]:
        return [value for name, value in self.pairs if name == key]

    def get(self, key: str, default: str = "") -> str:
        return " ".join(self.all(key)) or default

    def says(self, key: str) -> bool:
        return self.get(key) == "yes"


def console_fault(header: Header, console: Path) -> str | None:
    def grep(pattern: str) -> int:
        return subprocess.run(["grep", "-aqE", "-e", pattern, console], check=False).returncode

    for pattern in ["Kernel panic"] * header.says("dies") + header.all("console"):
        if grep(pattern) != 0:
            return f"the console lacks /{pattern}/"
    for pattern in header.all("console-not"):
        if grep(pattern) != 1:
            return f"the console has /{pattern}/, or that is no regular expression"
    return None


def run(kernel: Kernel, name: str, script: Path, header: Header, log: Path) -> list[Result]:
    noisy = header.says("warns") or header.says("dies")
    duration = int(os.environ.get("DURATION") or header.get("lasts")) if header.all("lasts") else 0
    timeout = int(header.get("timeout", "120")) + duration
    with operated(script.with_suffix(".py"), log) as guest:
        status = kernel.boot(script, log, timeout, settings={
            "APPEND": " ".join(header.all("append-virt" if IS_CROSS else "append-pc") +
                               header.all("append") + [f"DURATION={duration}"] * bool(duration)),
            "CPUS": header.get("cpus"),
            "MEM": header.get("mem"),
            "PARALLEL": "1" if header.says("parallel") else os.environ.get("PARALLEL", ""),
            "HOST": "1" if header.all("host") else "",
            "WARNS": "1" if noisy else "",
            "KMEMLEAK": "1" if kernel.flavour == "debug" and header.says("leak-scan") else "",
            "OUTSIDE": str(guest.folder) if guest else "",
            "RAM": str(guest.folder / "memory") if guest and header.says("open-memory") else "",
        })
    if guest and guest.fault:
        fault = guest.fault
    elif not header.says("dies"):
        fault = boot_fault(status)
    elif status != DID_NOT_END:
        fault = f"the kernel lived, and the script ended with status {status}"
    else:
        fault = None
    return judged(name, fault or console_fault(header, console_of(log)))


def is_for(kernel: Kernel, header: Header) -> bool:
    flavours = header.get("flavours", "default debug").split()
    if not IS_CROSS:
        return kernel.flavour in flavours
    return not header.all("host") and ARCH not in header.get("not-on").split() and (
        "default" in flavours or ARCH in flavours)


def jobs(kernel: Kernel) -> Iterator[Job]:
    for script in sorted(HARNESS.glob("guest/*.sh")):
        name, header = f"guest/{script.stem}", Header(script)
        if is_for(kernel, header):
            yield Job(name, partial(run, kernel, name, script, header),
                      header.get("host").split() + header.get("needs").split())
