# SPDX-License-Identifier: GPL-2.0
"""Build the fuzzers whose names match T, and run them one at a time.

    main.py KBUILD_OUTPUT FOLDER SECONDS

What they learn stays in FOLDER for the next run. With SECONDS 0 they start afresh and make
a fixed number of inputs, which are the same each time.
"""
import os
import re
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import inputs


class Fuzzer(NamedTuple):
    program: str
    sources: str  # whose coverage is shown
    quick_runs: int
    length: int = 600  # of what it makes up


FUZZERS = {
    "words": Fuzzer("words", r"base/words\.c", 5000, 1000),
    "filter": Fuzzer("filter", r"filter/\w+\.c|keep_condition\.c", 20000),
    "patterns": Fuzzer("patterns", r"hook/patterns\.c", 10000, 200),
    "probe": Fuzzer("events", r"probe/\w+\.c|base/types\.c|event/(dynamic|synthetic_file)\.c", 3000),
    "spec": Fuzzer("spec", r"hist/(spec|term|describe)\.c", 10000),
    "hist": Fuzzer("events", r"hist/\w+\.c|trigger/\w+\.c", 1500),
    "recordmcount": Fuzzer("recordmcount", r"scripts/recordmcount\.c", 3000, 2000),
    "store": Fuzzer("store", r"store/\w+\.c|record/(read|cursor)\.c|output/raw\.c", 1500, 6000),
}


def show_coverage(fuzzer: Fuzzer, folder: Path) -> None:
    subprocess.run(["llvm-profdata", "merge", "-o", "profile", "default.profraw"], cwd=folder,
                   check=True)
    traced = subprocess.check_output(["llvm-cov", "export", "-format=lcov", "-instr-profile=profile",
                                      f"../../{fuzzer.program}"], cwd=folder, text=True)
    with (folder / "unreached").open("w") as unreached:
        for path, body in re.findall(r"^SF:(.*?)\n(.*?)^end_of_record", traced, re.M | re.S):
            if not re.search(f"({fuzzer.sources})$", path) or "/native/" in os.path.normpath(path):
                continue
            counts = re.findall(r"^DA:(\d+),(\d+)", body, re.M)
            missed = [int(number) for number, count in counts if count == "0"]
            name, lines = "/".join(Path(path).parts[-2:]), Path(path).read_text().splitlines()
            print(f"      {name:26} {len(counts) - len(missed):4} of {len(counts):4} lines")
            unreached.writelines(f"{name}:{number}:{lines[number - 1]}\n" for number in missed)


def run(name: str, folder: Path, seconds: int) -> bool:
    fuzzer = FUZZERS[name]
    for part in "seeds", "corpus":
        (folder / part).mkdir(parents=True, exist_ok=True)
    seeds = []
    for number, data in enumerate([*inputs.written(name), *inputs.generated(name)]):
        seeds.append(f"seeds/{number}")
        (folder / seeds[-1]).write_bytes(data)
    (folder / "dictionary").write_text(inputs.dictionary(name) or '"\\x00"\n')

    # First each seed whole, since fuzzing cuts it to the length. Leaks are counted, not traced.
    start = ["nice", f"../../{fuzzer.program}", "-timeout=60", "-detect_leaks=0",
             "-exact_artifact_path=failed"]
    search = [f"-seed_inputs={','.join(seeds)}", "-dict=dictionary", f"-max_len={fuzzer.length}",
              "-print_final_stats=1", "-reload=0"]
    search += [f"-max_total_time={seconds}", "corpus"] if seconds else [
        f"-runs={fuzzer.quick_runs}", "-seed=1"]
    for arguments in seeds, search:
        done = subprocess.run(start + arguments, cwd=folder, check=False, text=True,
                              errors="replace", stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                              env=os.environ | {"ASAN_OPTIONS": "detect_leaks=0:quarantine_size_mb=16",
                                                "UBSAN_OPTIONS": "print_stacktrace=1"})
        (folder / "log").write_text(done.stdout)
        if done.returncode:
            break

    if done.returncode:
        print(re.split(r"^(?:#\d+\t|Running: ).*\n", done.stdout, flags=re.M)[-1])
        failed = folder / (re.findall(r"^Running: (.*)", done.stdout, re.M) or ["failed"])[-1]
        print(f"FAIL  {name}, with this line for inputs/{name}.txt:")
        print(inputs.encode(failed.read_bytes()) if failed.exists() else "")
        return False
    runs = re.findall(r"number_of_executed_units: (\d+)", done.stdout)[-1]
    features = re.findall(r" ft: (\d+)", done.stdout)[-1]
    print(f"pass  {name}: {len(seeds)} seeds, {runs} runs, {features} features")
    if seconds:
        show_coverage(fuzzer, folder)
    return True


def main(kbuild: str, folder: str, seconds: str) -> int:
    sys.stdout.reconfigure(line_buffering=True)
    names = [name for name in FUZZERS if re.search(os.environ.get("T", ""), name)]
    if not names:
        sys.exit(f"no fuzzer's name matches T; there are: {' '.join(FUZZERS)}")
    Path(folder).mkdir(parents=True, exist_ok=True)
    make = ["make", "-s", "-C", folder, "-f", inputs.HERE / "Makefile",
            f"-j{os.environ.get('JOBS') or os.cpu_count()}", f"KBUILD={Path(kbuild).resolve()}",
            f"QUICK={'' if int(seconds) else 1}", *(FUZZERS[name].program for name in names)]
    if subprocess.run(make, check=False).returncode:
        return 1
    passed = sum(run(name, Path(folder, "runs", name), int(seconds)) for name in names)
    print(f"{passed} passed, {len(names) - passed} failed")
    return passed != len(names)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
