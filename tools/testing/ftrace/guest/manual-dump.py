# SPDX-License-Identifier: GPL-2.0
from manual import check_shown, example
from outside import Guest


def operate(guest: Guest) -> None:
    guest.console.expect("Kernel panic")
    said = guest.console.expect(r"^-{33}\n(?s:.*)^-{33}\n").splitlines()
    check_shown(example("ftrace-crash/a-dump-on-the-console-3"), said)
    assert sum("us" in line and " <-" in line for line in said) == 200, "not 200 records"
