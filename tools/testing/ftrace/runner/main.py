# SPDX-License-Identifier: GPL-2.0
"""Build each flavour that FLAVOUR names and run the tests whose names match T."""
import argparse
import os
import re
import shutil
import subprocess
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path

import guest
import kunit
import native
from job import ARCH, HARNESS, TOP, Job, Kernel, Result, Verdict, judged, need, read
from selftests import Expectations

TAIL = 25  # lines of a failed test's log that are shown


def build(flavour: str) -> Kernel | None:
    os.environ["FLAVOUR"] = flavour
    made = subprocess.run([HARNESS / "image"], stdout=subprocess.PIPE, text=True, check=False)
    if made.returncode:
        return None
    image = Path(made.stdout.strip())
    return Kernel(flavour, image, TOP / "build/tests" / image.parents[3].name)


def stage(kernel: Kernel) -> list[Result]:
    failed = subprocess.run([HARNESS / "stage", kernel.image, kernel.folder],
                            check=False).returncode
    return judged("build", "a test module or program does not build") if failed else []


def run_job(kernel: Kernel, job: Job) -> tuple[list[Result], str]:
    """Returns the job's results, and what to print about them."""
    log = kernel.folder / "logs" / f"{job.name}.log"
    log.parent.mkdir(parents=True, exist_ok=True)
    log.touch()
    start = time.monotonic()
    try:
        results = job.run(log)
    except (OSError, ValueError, subprocess.CalledProcessError) as error:
        results = judged(job.name, f"cannot be run: {error}")
    seconds = time.monotonic() - start

    lines = [f"{result.verdict.value:<5} {seconds:4.0f}s  {result.name}"
             f"{': ' * bool(result.why)}{result.why}" for result in results]
    if any(result.verdict is Verdict.FAIL for result in results):
        lines += [f"    | {line}" for line in read(log).splitlines()[-TAIL:]]
        lines += [f"    log: {log.relative_to(TOP)}"]
    return results, "\n".join(lines)


def run_jobs(kernel: Kernel, jobs: list[Job]) -> list[Result]:
    need(sorted({package for job in jobs for package in job.packages}))
    shutil.rmtree(kernel.folder / "logs", ignore_errors=True)
    results = []
    pool = ThreadPoolExecutor(int(os.environ.get("JOBS") or len(os.sched_getaffinity(0))))
    try:
        for future in as_completed(pool.submit(run_job, kernel, job) for job in jobs):
            found, text = future.result()
            results += found
            print(text, flush=True)
    finally:
        pool.shutdown(cancel_futures=True)
    return results


def test_flavour(flavour: str, pattern: str, expectations: Expectations,
                 record: bool) -> list[Result]:
    print(f"== {ARCH} {flavour}", flush=True)
    kernel = build(flavour)
    if not kernel:
        return judged("build", "the kernel does not build")
    # A selftest that the list leaves out still runs when it is asked for by name.
    by_name = bool(re.match(r"(ftracetest|ring-buffer|livepatch)/.", pattern))
    jobs = list(expectations.jobs(kernel, by_name or record, record))
    if not record:
        jobs = [*native.jobs(kernel), *kunit.jobs(kernel), *guest.jobs(kernel), *jobs]
    jobs = [job for job in jobs if re.search(pattern or kernel.scope, job.name)]
    if not jobs and not pattern:
        return judged("tests", "this flavour has none")
    return stage(kernel) + run_jobs(kernel, jobs)


def summarise(results: list[tuple[str, Result]]) -> bool:
    counts = Counter(result.verdict for _, result in results)
    print()
    for flavour, result in results:
        if result.verdict is Verdict.FAIL:
            print(f"FAIL {flavour} {result.name}: {result.why}")
    if counts[Verdict.KNOWN]:
        print(f"Not counted: {counts[Verdict.KNOWN]} of Linux's selftests, listed as not passing.")
    print(f"{counts[Verdict.PASS]} passed, {counts[Verdict.FAIL]} failed")
    return not counts[Verdict.FAIL]


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--record", action="store_true",
                        help="run only Linux's selftests, and write their results to the list")
    record = parser.parse_args().record
    pattern = os.environ.get("T", "")
    try:
        re.compile(pattern)
    except re.error as error:
        sys.exit(f"T={pattern} is not a regular expression: {error}")

    expectations = Expectations()
    results = [(flavour, result) for flavour in (os.environ.get("FLAVOUR") or "default").split()
               for result in test_flavour(flavour, pattern, expectations, record)]
    if not results:
        sys.exit(f"No test's name matches T={pattern}")
    if record:
        expectations.save()
    return summarise(results)


if __name__ == "__main__":
    sys.exit(not main())
