# SPDX-License-Identifier: GPL-2.0
"""The manual's examples, for tests that find their output on the console."""
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from job import HARNESS, read


def example(name: str) -> list[str]:
    with TemporaryDirectory() as folder:
        subprocess.run([HARNESS / "examples/extract", folder], check=True)
        return read(Path(folder, name)).splitlines()


def shapes(lines: list[str]) -> list[str]:
    return subprocess.check_output(["sed", "-Ef", HARNESS / "examples/shape.sed"],
                                   input="\n".join(lines), text=True).splitlines()


def check_shown(shown: list[str], said: list[str]) -> None:
    """Each line that is shown has the shape of one that was said. It may end early, in "..."."""
    seen = shapes(said)
    for shape in shapes(shown):
        start = shape.removesuffix("...")
        assert any(line == shape or (start != shape and line.startswith(start))
                   for line in seen), "\n".join([f"no line is like {shape}", *said[-40:]])
