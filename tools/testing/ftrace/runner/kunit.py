# SPDX-License-Identifier: GPL-2.0
"""The KUnit suites, which the debug flavour runs while it boots. Each case is a result."""
import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from job import Job, Kernel, Result, boot_fault, judged, read


def cases(ktap: str) -> Iterator[Result]:
    suite = ""
    for line in ktap.splitlines():
        if match := re.fullmatch(r" {4}# Subtest: (.*)", line):
            suite = match[1]
        elif match := re.fullmatch(r" {4}(not )?ok \d+ (\S+)( # SKIP)?.*", line):
            fault = "failed" if match[1] else "skipped" if match[3] else None
            yield from judged(f"kunit/{suite}/{match[2]}", fault)
        elif re.match(r"not ok |ok .* # SKIP", line):
            yield from judged(f"kunit/{suite}", "the suite did not pass")


def run(kernel: Kernel, log: Path) -> list[Result]:
    script = log.with_suffix(".sh")
    script.write_text("cat /sys/kernel/debug/kunit/*/results\n")
    status = kernel.boot(script, log, settings={"APPEND": "kunit.enable=1", "KMEMLEAK": "1"})
    results = list(cases(read(log)))
    if status or not results:
        results += judged("kunit", boot_fault(status) or "no case ran")
    return results


def jobs(kernel: Kernel) -> Iterator[Job]:
    if kernel.flavour == "debug":
        yield Job("kunit", partial(run, kernel))
