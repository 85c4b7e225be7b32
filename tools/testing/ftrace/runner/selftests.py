# SPDX-License-Identifier: GPL-2.0
"""Linux's own selftests, unmodified, from its source, against the list selftests.expected.

Each case gets a fresh boot, so that a hang or a warning is charged to the right one.
"""
import re
import shutil
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

from job import HARNESS, TOP, Job, Kernel, Result, Verdict, boot_fault, judged, read

LIST = HARNESS / "selftests.expected"
NOT_RUN = "-"
TIMEOUT = 300

# The pid cases look for their pid anywhere in a line. No timestamp has seven digits in a row.
FTRACETEST = """
echo 4194304 >/proc/sys/kernel/pid_max
echo 1234000 >/proc/sys/kernel/ns_last_pid
[ ! -w / ] || {{ mkdir -p /lib/modules; ln -s "$FILES" "/lib/modules/$(uname -r)"; depmod; }}
[ ! -w / ] || {{ mkdir -p /etc; printf '%s\\n' root:x:0:0 other:x:1:1 | tee /etc/passwd >/etc/group; }}
busybox ip link set lo up
cd "$FILES/ftrace" && TERM=dumb ./ftracetest -v -l /tmp/logs test.d/{path}
[ $? -le 1 ]
"""


@dataclass
class Case:
    name: str
    expected: str = NOT_RUN
    host: bool = False  # needs the GNU tools of this machine's root


@cache
def linux() -> Path:
    return Path(subprocess.check_output([TOP / "scripts/series/source"], text=True).strip())


def selftest(name: str) -> Path:
    return linux() / "tools/testing/selftests" / name


@cache
def ftracetest_paths() -> dict[str, Path]:
    folder = selftest("ftrace/test.d")
    return {f"ftracetest/{path.stem}": path.relative_to(folder)
            for path in sorted(folder.rglob("*.tc"))}


def run_ftracetest(kernel: Kernel, case: Case, log: Path) -> tuple[int, list[str]]:
    script = log.with_suffix(".sh")
    script.write_text(FTRACETEST.format(path=ftracetest_paths().get(case.name, "missing.tc")))
    status = kernel.boot(script, log, TIMEOUT, [selftest("ftrace")],
                         {"HOST": "1" if case.host else ""})
    return status, re.findall(r"^\[\d+\].*\t\[([A-Z]+)\]$", read(log), re.MULTILINE)


def run_map_test(kernel: Kernel, case: Case, log: Path) -> tuple[int, list[str]]:
    script, folder = log.with_suffix(".sh"), log.with_suffix(".d")
    # The C library's kernel headers may be older than the interface.
    (folder / "linux").mkdir(parents=True)
    shutil.copy(linux() / "include/uapi/linux/trace_mmap.h", folder / "linux")
    subprocess.run(["cc", "-O2", "-static", "-D_GNU_SOURCE", "-I", folder, "-o",
                    folder / "map_test", selftest("ring-buffer/map_test.c")], check=True)
    script.write_text(f"$FILES/map_test -r {Path(case.name).name}\n[ $? -le 1 ]\n")
    status = kernel.boot(script, log, TIMEOUT, [folder / "map_test"])
    lines = re.findall(r"^(not )?ok \d+ (.*)", read(log), re.MULTILINE)
    return status, ["FAIL" if failed else "SKIP" if "# SKIP" in rest else "PASS"
                    for failed, rest in lines]


def run(kernel: Kernel, case: Case, record: bool, log: Path) -> list[Result]:
    suite = run_ftracetest if case.name.startswith("ftracetest/") else run_map_test
    status, outcomes = suite(kernel, case, log)
    if status or not outcomes:
        return judged(case.name, boot_fault(status) or "no result")
    got = ",".join(outcomes)
    if record:
        case.expected = got
    if case.expected not in (got, NOT_RUN):
        return judged(case.name, f"{got}, but the list says {case.expected}")
    if set(outcomes) == {"PASS"}:
        return judged(case.name, None)
    return [Result(case.name, Verdict.KNOWN if case.expected == got else Verdict.FAIL, got)]


class Expectations:
    """The list, and the cases that the source has gained since it was written."""

    def __init__(self) -> None:
        lines = read(LIST).splitlines()
        self.comments = [line for line in lines if line.startswith("#")]
        self.cases = {name: Case(name) for name in ftracetest_paths()}
        for number, line in enumerate(lines, 1):
            match line.partition("#")[0].split():
                case []:
                    pass
                case [name, expected, *flags] if flags in ([], ["host"]):
                    self.cases[name] = Case(name, expected, bool(flags))
                case _:
                    raise SystemExit(f"{LIST}:{number}: expected NAME RESULT [host]")

    def jobs(self, kernel: Kernel, everything: bool, record: bool) -> Iterator[Job]:
        for case in self.cases.values():
            usual = kernel.flavour == "default" and case.expected != NOT_RUN
            if usual or (everything and kernel.flavour != "off"):
                yield Job(case.name, partial(run, kernel, case, record),
                          ["iputils-ping"] if case.host else [])

    def save(self) -> None:
        rows = [f"{case.name:<54} {case.expected:<10} {'host' * case.host}".rstrip()
                for case in self.cases.values()]
        LIST.write_text("\n".join([*self.comments, "", *rows, ""]))
