# SPDX-License-Identifier: GPL-2.0
"""The commands of kdb-read.sh, a function for each time that it enters kdb."""
import re

from debugger import MORE, PROMPT, Kdb, check_lines, stopped
from outside import Guest

HEADING = "SEQ CPU PID TIME"
RULE = "-+"
HEX = "0x[0-9a-f]+"
OTHER_ARGS = f"(, {HEX}){{5}}"
DUMPED_LEAF = ".*us.: subject_leaf <-run_leaf"
DUMPED_MARK = ".*us.: tracing_mark_write: "


def line(number: int, text: str, cpu: int = 0) -> str:
    return rf"{number} {cpu} \d+ \d+\.\d{{6}} {text}"


def caller(name: str) -> str:
    return rf"<-{name}\+{HEX}/{HEX} \[subject\]"


def leaves(newest: int, oldest: int = 1) -> list[str]:
    return [line(number, f"call subject_leaf {caller('run_leaf')}")
            for number in range(newest, oldest - 1, -1)]


def nothing_recorded(kdb: Kdb) -> None:
    kdb.check("tr", "The trace has 0 records")
    kdb.check("ftdump", "Dumping ftrace buffer:", r"\(ftrace buffer empty\)")
    kdb.check("tr 1 2", "diag: .*Improper argument count.*")
    kdb.check("tr -1", "diag: .*Illegal numeric value")
    kdb.check("tree", "Unknown kdb command: 'tree'")
    kdb.check("ftdump x", "diag: .*Illegal numeric value")
    kdb.check("ftdump 0 99", "diag: .*Invalid cpu number")
    kdb.check("ftdump 0 -1 missing", "There is no instance missing")
    kdb.check("ftdump 0 0 a b", "diag: .*Improper argument count.*")


def calls_and_markers(kdb: Kdb) -> None:
    newest = [HEADING, line(1202, "event tracing_mark_write: first"),
              line(1202, "event tracing_mark_write: second 0+"), "0+7",
              line(1201, "event tracing_mark_write: on the other CPU", cpu=1)]
    kdb.check("tr", *newest, *leaves(1200))
    kdb.check("tr 1199", HEADING, *leaves(3))
    kdb.check("tr 1202", "The trace has 1202 records")
    kdb.check("tr | grep other", newest[-1])

    last = [DUMPED_MARK + "on the other CPU", DUMPED_MARK + "first",
            DUMPED_MARK + "second 0+", "0+7"]
    top = "Dumping ftrace buffer:"
    kdb.check("ftdump", top, RULE, *[DUMPED_LEAF] * 1200, *last, RULE)
    for skip in "1199", "-3":
        kdb.check(f"ftdump {skip}", top, r"\(older records left out: 1199\)", RULE, DUMPED_LEAF,
                  *last, RULE)
    kdb.check("ftdump 0 1", top, RULE, last[0], RULE)
    kdb.check("ftdump -5 1", top, RULE, last[0], RULE)
    kdb.check("ftdump 0 -1 on | grep write", DUMPED_MARK + "in an instance")

    kdb.check("set LINES 10")
    first, second = kdb.ask("tr 2", until=MORE), kdb.press(" ", until=MORE)
    assert 1 < len(first) < 10 and 1 < len(second) < 10, "the pages have the wrong size"
    check_lines("two pages", first + second, [HEADING, *leaves(1200)][:len(first + second)])
    check_lines("the end of tr", kdb.press("q", until=PROMPT), [""])
    kdb.ask("ftdump", until=MORE)
    check_lines("the end of ftdump", kdb.press("q", until=PROMPT), [""])


def arguments(kdb: Kdb) -> None:
    kdb.check("tr", HEADING, *(
        line(value + 1, rf"call subject_leaf\(0x{value}{OTHER_ARGS}\) {caller('run_leaf')} fp={HEX}")
        for value in (1, 0)))


# "run tree": what happens, to which function, called by which, and with what value.
TREE = [
    ("call", "outer", "run_tree", "0x20"),
    ("call", "inner", "subject_outer", "0x20"),
    ("call", "leaf", "subject_inner", "0x20"),
    ("return", "leaf", "subject_inner", "0x21"),
    ("call", "leaf", "subject_inner", "0x21"),
    ("return", "leaf", "subject_inner", "0x22"),
    ("return", "inner", "subject_outer", "0x32"),
    ("call", "fail", "subject_outer", "0x5"),
    ("return", "fail", "subject_outer", "-5"),
    ("return", "outer", "run_tree", "0x2d"),
]


def check_tree(kdb: Kdb, texts: list[str]) -> None:
    kdb.check("tr", HEADING, *reversed([line(*pair) for pair in enumerate(texts, 1)]))


def bare_graph(kdb: Kdb) -> None:
    check_tree(kdb, [f"{what} subject_{name}" for what, name, _, _ in TREE])
    kdb.check("ftdump | grep leaf", *[r".*\| subject_leaf \[subject\]\(\);"] * 2)


def full_graph(kdb: Kdb) -> None:
    check_tree(kdb, [
        rf"call subject_{name}\({value}{OTHER_ARGS}\) {caller(parent)} fp={HEX}" if what == "call"
        else f"return subject_{name} = {value} {caller(parent)}"
        for what, name, parent, value in TREE])


def overwritten(kdb: Kdb) -> None:
    lines = kdb.ask("tr")
    kept = int(lines[1].split()[0])
    check_lines("tr", lines,
                [HEADING, *leaves(kept), re.escape(f"CPU:0 [LOST {20000 - kept} EVENTS]")])


def operate(guest: Guest) -> None:
    for session in (nothing_recorded, calls_and_markers, arguments, bare_graph, full_graph,
                    overwritten):
        with stopped(guest) as kdb:
            session(kdb)
