# SPDX-License-Identifier: GPL-2.0
"""The commands of kdb-select.sh, a function for each time that it enters kdb."""
from debugger import Kdb, check_lines, stopped
from outside import Guest

NOTHING, EVERYTHING = "Default: trace nothing", "Default: trace everything"
WAITS = "This takes effect on go"
ADDRESS = "0x[0-9a-f]{16}"


def tracer(name: str, on: int = 1) -> str:
    return f"Tracer: {name}, with tracing_on {on}"


def trace(name: str, module: str = "subject") -> str:
    return rf"trace {ADDRESS} {name} \[{module}\]"


def skip(name: str) -> str:
    return rf"skip {ADDRESS} {name} \[subject\]"


def check_settings(kdb: Kdb, default: str, exceptions: list[str], *rest: str) -> None:
    """The exceptions are given in the order of their names."""
    lines = kdb.ask("trp")
    listed = slice(1, 1 + len(exceptions))
    lines[listed] = sorted(lines[listed], key=lambda line: line.split()[2:])
    check_lines("trp", lines, [default, *exceptions, *rest])


def turn_off(kdb: Kdb) -> None:
    kdb.check("tre subject_leaf misspelt",
              "Nothing was changed: no traceable function matches misspelt")
    kdb.check("tre *", r"Nothing was changed: only \d+ changes can wait for go")
    kdb.check("trc subject_leaf", "diag: .*Improper argument count.*")
    kdb.check("trp all", "diag: .*Improper argument count.*")
    check_settings(kdb, NOTHING, [], tracer("nop"))
    kdb.check("trd")
    kdb.check("trd subject_fail")
    check_settings(kdb, NOTHING, [skip("subject_fail")], tracer("nop"), WAITS)


def two_functions(kdb: Kdb) -> None:
    check_settings(kdb, NOTHING, [skip("subject_fail")], tracer("nop", on=0))
    kdb.check("trc")
    kdb.check("tre subject_leaf subject_in?er", r"subject_in\?er matches 1")
    check_settings(kdb, NOTHING, [trace("subject_inner"), trace("subject_leaf")],
                   tracer("function"), WAITS)


def nothing(kdb: Kdb) -> None:
    kdb.check("trc")
    check_settings(kdb, NOTHING, [], tracer("function"), WAITS)


def all_but_one(kdb: Kdb) -> None:
    check_settings(kdb, NOTHING, [], tracer("function"))
    kdb.check("trd subject_leaf")
    kdb.check("tre")
    check_settings(kdb, EVERYTHING, [skip("subject_leaf")], tracer("function"), WAITS)


def namesakes(kdb: Kdb) -> None:
    check_settings(kdb, EVERYTHING, [skip("subject_leaf")], tracer("function"))
    kdb.check("trc")
    said, *definitions = kdb.ask("tre namesake")
    check_lines("tre namesake", [said, *definitions], [
        "namesake has 2 definitions, .*", rf"{ADDRESS} namesake \[subject\]",
        rf"{ADDRESS} namesake \[speaker\]"])
    kdb.check("trd")
    kdb.check(f"trd {definitions[0].split()[0]}")
    check_settings(kdb, NOTHING, [trace("namesake", "speaker"), skip("namesake")],
                   tracer("function"), WAITS)


def from_tracefs(kdb: Kdb) -> None:
    check_settings(kdb, NOTHING, [r"trace \*:mod:teller", skip("subject_fail"),
                                  trace("subject_inner"), trace("subject_outer")],
                   tracer("function_graph"))
    kdb.check("tre subject_fail")
    kdb.check("trd subject_inner")


def operate(guest: Guest) -> None:
    for session in (turn_off, two_functions, nothing, all_but_one, namesakes, from_tracefs):
        with stopped(guest) as kdb:
            session(kdb)
