# SPDX-License-Identifier: GPL-2.0
"""Wakes the machine each time that it has gone to sleep."""


def operate(guest):
    for _ in range(3):
        while guest.monitor("query-status")["status"] != "suspended":
            guest.ended.wait(0.2)
        guest.monitor("system_wakeup")
        guest.console.expect("PM: suspend exit")
