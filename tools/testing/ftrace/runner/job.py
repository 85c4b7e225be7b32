# SPDX-License-Identifier: GPL-2.0
"""What all kinds of test have in common: a kernel, a job, its results, and a guest."""
import os
import re
import subprocess
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum
from pathlib import Path

HARNESS = Path(__file__).resolve().parents[1]
TOP = HARNESS.parents[2]
ARCH = os.environ.get("ARCH") or "x86_64"
IS_CROSS = not ARCH.startswith("x86")
# How the functions of system calls begin.
SYS = {"arm64": "__arm64_sys_", "arm": "sys_"}.get(ARCH, "__x64_sys_")

# The exit statuses that qemu/boot keeps for itself.
WARNED, DID_NOT_END = 123, 124

# Under the checkers, ACPI and the keyboard would be most of a boot. With five-level paging,
# KASAN itself reports a fault if an interrupt comes while Linux identifies the boot CPU.
DEBUG_APPEND = "acpi=off i8042.nokbd i8042.noaux no5lvl"

# Without ACPI, a busy host makes the guest fail to time its counter. Its clock then stands still
# while interrupts are off, and a timed spin never ends. Any plausible rate prevents that.
NO_ACPI_APPEND = "tsc_early_khz=2500000"


class Verdict(Enum):
    PASS = "pass"
    FAIL = "FAIL"
    KNOWN = "known"  # did not pass, as the list of expected results says


@dataclass(frozen=True)
class Result:
    name: str
    verdict: Verdict
    why: str = ""


def judged(name: str, fault: str | None) -> list[Result]:
    return [Result(name, Verdict.FAIL, fault) if fault else Result(name, Verdict.PASS)]


@dataclass(frozen=True)
class Job:
    """One guest or one program. It writes its output to the path that it is given."""
    name: str
    run: Callable[[Path], list[Result]]
    packages: Sequence[str] = ()


@dataclass(frozen=True)
class Kernel:
    flavour: str
    image: Path
    folder: Path  # for the guests' files and the logs

    @property
    def output(self) -> Path:
        """Kbuild's output folder."""
        return self.image.parents[3]

    @property
    def kind(self) -> str:
        """What tests know the flavour as. On another architecture all are like its default."""
        return ARCH if IS_CROSS else self.flavour

    @property
    def scope(self) -> str:
        """The tests that a flavour is meant for, if its "# Tests:" line narrows them."""
        config = HARNESS / "config" / (ARCH * IS_CROSS) / f"{self.flavour}.config"
        return "|".join(re.findall(r"^# Tests: *(\S+)", read(config), re.MULTILINE))

    def boot(self, script: Path, log: Path, timeout: int = 120, files: Sequence[Path] = (),
             settings: Mapping[str, str] | None = None) -> int:
        """Run a script on a fresh boot. The settings and the status are qemu/boot's."""
        env = {**os.environ, **(settings or {}),
               "TIMEOUT": str(timeout), "CONSOLE": str(console_of(log))}
        if self.flavour == "debug":
            env["TIMEOUT"] = str(5 * timeout)
            env["APPEND"] = " ".join([DEBUG_APPEND, "" if env.get("KMEMLEAK") else "kmemleak=off",
                                      env.get("APPEND", "")])
        if self.flavour in ("debug", "latency"):
            env["APPEND"] = f"{NO_ACPI_APPEND} {env.get('APPEND', '')}"
        with log.open("wb") as output:
            return subprocess.run(
                [HARNESS / "qemu/boot", self.image, script, *self.folder.glob("files/*"), *files],
                env=env, stdout=output, stderr=subprocess.STDOUT, check=False).returncode


def console_of(log: Path) -> Path:
    return log.with_suffix(".console")


def boot_fault(status: int) -> str | None:
    return {0: None, WARNED: "the kernel warned or crashed",
            DID_NOT_END: "the guest gave no verdict"}.get(status, f"exit status {status}")


def read(path: Path) -> str:
    return path.read_text(encoding="utf-8", errors="replace")


def need(packages: Sequence[str]) -> None:
    subprocess.run(["bash", "-c", '. "$0" && need "$@"', HARNESS / "common.sh",
                    *packages], check=True)
