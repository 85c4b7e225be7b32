# SPDX-License-Identifier: GPL-2.0
"""Linux's own selftests, unmodified, from its source, against the list selftests.expected.

Each case gets a fresh boot, so that a hang or a warning is charged to the right one.
"""
import re
import shutil
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache, partial
from pathlib import Path
from threading import Lock

from job import HARNESS, IS_CROSS, TOP, Job, Kernel, Result, Verdict, boot_fault, judged, read

LIST = HARNESS / "selftests.expected"
NOT_RUN = "-"
TIMEOUT = 300
USUAL_FLAVOURS = ("default", "distro", "arm64", "arm")

# The pid cases look for their pid anywhere in a line. No timestamp has seven digits in a row.
# A 32-bit kernel has no pid that long.
FTRACETEST = """
echo 30000 >/proc/sys/kernel/ns_last_pid
! echo 4194304 2>/dev/null >/proc/sys/kernel/pid_max || echo 1234000 >/proc/sys/kernel/ns_last_pid
[ ! -w / ] || {{ mkdir -p /lib/modules; ln -s "$FILES" "/lib/modules/$(uname -r)"; depmod; }}
[ ! -w / ] || {{ mkdir -p /etc; printf '%s\\n' root:x:0:0 other:x:1:1 | tee /etc/passwd >/etc/group; }}
busybox ip link set lo up
cd "$FILES/ftrace" && TERM=dumb ./ftracetest -v -l /tmp/logs test.d/{path}
[ $? -le 1 ]
"""

LIVEPATCH = """
cd "$FILES/livepatch" && KDIR=. bash ./{name}.sh
[ $? -le 4 ]
"""
LIVEPATCH_BUILD = """
. "$0" && in_kbuild "$1" -s M="$2/test_modules" modules && strip -g "$2"/test_modules/*.ko &&
find "$2/test_modules" -type f ! -name '*.ko' -delete &&
cc -O2 -o "$2/test_klp-call_getpid" "$2/test_klp-call_getpid.c"
"""
livepatch_building = Lock()


@dataclass
class Case:
    name: str
    usual: str = NOT_RUN
    host: bool = False  # needs the GNU tools of this machine's root
    by_flavour: dict[str, str] = field(default_factory=dict)

    def expected(self, flavour: str) -> str:
        return self.by_flavour.get(flavour, self.usual)

    def is_listed_for(self, flavour: str) -> bool:
        return self.expected(flavour) != NOT_RUN and flavour in (*USUAL_FLAVOURS, *self.by_flavour)

    def record(self, flavour: str, result: str) -> None:
        if flavour == "default":
            self.usual = result
        elif result != self.expected(flavour):
            self.by_flavour[flavour] = result

    def __str__(self) -> str:
        rest = ["host"] * self.host + [f"{key}={value}" for key, value in self.by_flavour.items()]
        return f"{self.name:<54} {self.usual:<10} {' '.join(rest)}".rstrip()


@cache
def linux() -> Path:
    return Path(subprocess.check_output([HARNESS / "source"], text=True).strip())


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
                         {"HOST": "1" if case.host and not IS_CROSS else ""})
    return status, re.findall(r"^\[\d+\].*\t\[([A-Z]+)\]$", read(log), re.MULTILINE)


def run_map_test(kernel: Kernel, case: Case, log: Path) -> tuple[int, list[str]]:
    script, folder = log.with_suffix(".sh"), log.with_suffix(".d")
    # The C library's kernel headers may be older than the interface.
    (folder / "linux").mkdir(parents=True)
    shutil.copy(linux() / "include/uapi/linux/trace_mmap.h", folder / "linux")
    subprocess.run(["bash", "-c", '. "$0" && guest_cc "$@"', HARNESS / "arch.sh", "-D_GNU_SOURCE",
                    "-I", folder, "-o", folder / "map_test", selftest("ring-buffer/map_test.c")],
                   check=True)
    script.write_text(f"$FILES/map_test -r {Path(case.name).name}\n[ $? -le 1 ]\n")
    status = kernel.boot(script, log, TIMEOUT, [folder / "map_test"])
    lines = re.findall(r"^(not )?ok \d+ (.*)", read(log), re.MULTILINE)
    return status, ["FAIL" if failed else "SKIP" if "# SKIP" in rest else "PASS"
                    for failed, rest in lines]


@cache
def build_livepatch(kernel: Kernel) -> Path:
    folder = kernel.folder / "livepatch"
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(selftest("livepatch"), folder)
    subprocess.run(["bash", "-c", LIVEPATCH_BUILD, HARNESS / "kernel.sh", kernel.output, folder],
                   check=True)
    return folder


def run_livepatch(kernel: Kernel, case: Case, log: Path) -> tuple[int, list[str]]:
    with livepatch_building:
        folder = build_livepatch(kernel)
    script = log.with_suffix(".sh")
    script.write_text(LIVEPATCH.format(name=Path(case.name).name))
    status = kernel.boot(script, log, 3 * TIMEOUT, [folder], {"HOST": "1"})
    parts = re.findall(r"^TEST: .*", read(log), re.MULTILINE)
    failed = re.search(r"^(ERROR|SKIP): ", read(log), re.MULTILINE) or any(
        not part.endswith("... ok") for part in parts)
    return status, ["FAIL" if failed else "PASS"] * bool(parts)


SUITES = {"ftracetest": run_ftracetest, "ring-buffer": run_map_test, "livepatch": run_livepatch}
HOST_PACKAGES = ["iputils-ping", "procps"]


def run(kernel: Kernel, case: Case, record: bool, log: Path) -> list[Result]:
    status, outcomes = SUITES[case.name.partition("/")[0]](kernel, case, log)
    if status or not outcomes:
        return judged(case.name, boot_fault(status) or "no result")
    got = ",".join(outcomes)
    if record:
        case.record(kernel.kind, got)
    expected = case.expected(kernel.kind)
    if expected not in (got, NOT_RUN):
        return judged(case.name, f"{got}, but the list says {expected}")
    if set(outcomes) == {"PASS"}:
        return judged(case.name, None)
    return [Result(case.name, Verdict.KNOWN if expected == got else Verdict.FAIL, got)]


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
                case [name, usual, *rest] if all(word == "host" or "=" in word for word in rest):
                    self.cases[name] = Case(name, usual, "host" in rest, dict(
                        word.split("=", 1) for word in rest if word != "host"))
                case _:
                    raise SystemExit(
                        f"{LIST}:{number}: expected NAME RESULT [host] [FLAVOUR=RESULT]...")

    def jobs(self, kernel: Kernel, everything: bool, record: bool) -> Iterator[Job]:
        for case in self.cases.values():
            # One that the list gives to other flavours cannot run in this one.
            elsewhere = case.by_flavour and case.expected(kernel.kind) == NOT_RUN
            if case.is_listed_for(kernel.kind) or (
                    everything and not elsewhere and kernel.flavour != "off"):
                yield Job(case.name, partial(run, kernel, case, record),
                          HOST_PACKAGES if case.host else [])

    def save(self) -> None:
        LIST.write_text("\n".join([*self.comments, "", *map(str, self.cases.values()), ""]))
