# SPDX-License-Identifier: GPL-2.0
from outside import Guest


def operate(guest: Guest) -> None:
    guest.step("hang")
    guest.console.expect("^hanging now$")
    guest.reset()
    guest.step("read")
