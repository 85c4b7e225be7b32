# SPDX-License-Identifier: GPL-2.0
from outside import Guest


def operate(guest: Guest) -> None:
    guest.step("crash")
    guest.console.expect("end Kernel panic")
    # KASLR may choose the same place again.
    while True:
        guest.reset()
        guest.step("read")
        if "has moved" in guest.script.expect("^reset me\n|has moved"):
            return
