# SPDX-License-Identifier: GPL-2.0
"""Freeze QEMU when hwlat-gaps.sh asks. The monitor's "stop" would stop the guest's clock too."""
import os
import signal
import time

from outside import Guest

PAUSE = 1.0


def operate(guest: Guest) -> None:
    while guest.script.expect(r"^(pause me|no more)\n").endswith("pause me\n"):
        # A signal for any of its threads stops them all.
        qemu = guest.monitor("query-cpus-fast")[0]["thread-id"]
        start = time.monotonic()
        os.kill(qemu, signal.SIGSTOP)
        try:
            time.sleep(PAUSE)
        finally:
            os.kill(qemu, signal.SIGCONT)
        guest.console.type(f"{round((time.monotonic() - start) * 1e6)}\n")
