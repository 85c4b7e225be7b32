# SPDX-License-Identifier: GPL-2.0
from outside import Guest


def operate(guest: Guest) -> None:
    guest.step("write")
    guest.reset_when_asked()
    guest.step("read")
