# SPDX-License-Identifier: GPL-2.0
"""A test's hands outside the guest: typing at its console, and QEMU's monitor.

If guest/NAME.py stands beside guest/NAME.sh, its operate(guest) runs while the script
does. The test fails if that raises anything, as it does if the guest ends too soon.
"""
import base64
import gzip
import json
import os
import re
import runpy
import threading
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from job import console_of


class Output:
    """A file that QEMU appends to. Unlike a socket, it never makes a serial port drop bytes."""

    def __init__(self, path: Path, ended: threading.Event) -> None:
        self.path, self.ended, self.seen = path, ended, 0

    def expect(self, pattern: str) -> str:
        """Wait for a match, in multi-line mode. Returns what came since the last, through it."""
        while True:
            last_look = self.ended.is_set()
            text = self.path.read_bytes().replace(b"\r", b"").decode("latin-1")
            if match := re.compile(pattern, re.MULTILINE).search(text, self.seen):
                start, self.seen = self.seen, match.end()
                return text[start:self.seen]
            if last_look:
                raise EOFError(f"the guest ended without printing /{pattern}/")
            self.ended.wait(0.02)


class Port(Output):
    """One of QEMU's "pipe" devices."""

    def __init__(self, name: Path, output: Path, ended: threading.Event) -> None:
        super().__init__(output, ended)
        output.write_bytes(b"")
        name.with_suffix(".out").symlink_to(output.resolve())
        os.mkfifo(name.with_suffix(".in"))
        self.input = name.with_suffix(".in").open("r+b", buffering=0)

    def type(self, text: str) -> None:
        self.input.write(text.encode())


class Guest:
    def __init__(self, folder: Path, log: Path) -> None:
        self.folder = folder
        self.fault: str | None = None
        self.ended = threading.Event()
        self.script = Output(log, self.ended)
        self.console = Port(folder / "console", console_of(log), self.ended)
        self.qmp = Port(folder / "monitor", folder / "replies", self.ended)
        self.greeted = False

    def monitor(self, command: str, **arguments: Any) -> Any:
        """Run a QMP command, such as "stop", "cont" or "inject-nmi", and return its result."""
        if not self.greeted:
            self.greeted = True
            self.qmp.expect(r'^\{"QMP".*\n')
            self.monitor("qmp_capabilities")
        self.qmp.type(json.dumps({"execute": command, "arguments": arguments}))
        reply = json.loads(self.qmp.expect(r'^\{"(return|error)".*\n').splitlines()[-1])
        if "error" in reply:
            raise RuntimeError(f"{command}: {reply['error']['desc']}")
        return reply["return"]

    def receive(self, name: str) -> bytes:
        """The file that the script gives to lib.sh's "send NAME"."""
        self.script.expect(rf"^begin {re.escape(name)}\n")
        return gzip.decompress(base64.b64decode(self.script.expect(r"^-\n")))

    def reset(self) -> None:
        """Press the reset button. Memory stays as it is, and the script starts again."""
        self.monitor("stop")
        self.console.expect(r"\Z")
        self.monitor("set-action", reboot="reset")
        self.monitor("system_reset")
        self.monitor("cont")
        self.console.expect("Linux version")
        self.monitor("set-action", reboot="shutdown")

    def step(self, name: str) -> None:
        """Answer the script's await_step, by which it tells one boot from another."""
        self.script.expect("^which step$")
        self.console.type(name + "\n")

    def reset_when_asked(self) -> None:
        """Answer the script's await_reset."""
        self.script.expect("^reset me\n")
        self.reset()

    @contextmanager
    def memory(self, address: int, size: int) -> Iterator[bytearray]:
        """Read and change physical memory, of a guest that has "open-memory: yes"."""
        with (self.folder / "memory").open("r+b") as file:
            data = bytearray(os.pread(file.fileno(), size, address))
            yield data
            os.pwrite(file.fileno(), data, address)


def operate(guest: Guest, program: Path, log: Path) -> None:
    try:
        runpy.run_path(str(program))["operate"](guest)
    except Exception as error:
        guest.fault = f"{program.name}: {str(error).partition(chr(10))[0] or repr(error)}"
        report = traceback.format_exc()
        try:
            guest.monitor("quit")
        except EOFError:
            pass
        guest.ended.wait()
        with log.open("a") as output:
            output.write(report)


@contextmanager
def operated(program: Path, log: Path) -> Iterator[Guest | None]:
    """Run the program, if there is one, beside a boot that is given OUTSIDE=guest.folder."""
    if not program.exists():
        yield None
        return
    with TemporaryDirectory() as folder:
        guest = Guest(Path(folder), log)
        thread = threading.Thread(target=operate, args=(guest, program, log))
        thread.start()
        try:
            yield guest
        finally:
            guest.ended.set()
            thread.join()
            guest.console.input.close()
            guest.qmp.input.close()
