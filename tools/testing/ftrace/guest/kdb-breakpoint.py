# SPDX-License-Identifier: GPL-2.0
"""The commands of kdb-breakpoint.sh, a function for each time that it enters kdb."""
from debugger import Kdb, check_lines, stopped
from outside import Guest


def site_of(kdb: Kdb, name: str) -> int:
    """With IBT it is not the function's first byte."""
    return int(kdb.ask(f"trp | grep {name}")[0].split()[1], 16)


def set_breakpoint(kdb: Kdb) -> None:
    kdb.check("trd")
    kdb.check("tre subject_fail subject_leaf")
    kdb.ask(f"bp {site_of(kdb, 'subject_fail'):#x}")


def pass_breakpoint(kdb: Kdb) -> None:
    kdb.check("tr", "SEQ .*", ".* call subject_leaf <-run_leaf.*")


def clear_breakpoint(kdb: Kdb) -> None:
    """Neither the step that passed the breakpoint nor this one has had the site patched."""
    kdb.check("tr", "SEQ .*", ".* call subject_leaf <-run_leaf.*")
    site = site_of(kdb, "subject_fail")
    kdb.ask("bc 0")
    check_lines("ss", kdb.ask("ss")[-1:], [f"Entering kdb .* SS trap @ {site + 5:#x}"])


def operate(guest: Guest) -> None:
    for session in (set_breakpoint, pass_breakpoint, clear_breakpoint):
        with stopped(guest) as kdb:
            session(kdb)
