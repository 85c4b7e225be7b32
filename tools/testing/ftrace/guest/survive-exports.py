# SPDX-License-Identifier: GPL-2.0
"""Checks what survive-exports.sh sends."""
import re
from decimal import Decimal

from exports import PATHS, end, equal, is_unfinished, receive_all
from outside import Guest

MARKS = [f"mark-{boot}-{cpu}" for boot in (1, 2, 3) for cpu in (1, 0)]
ORDER = [*MARKS[:2], "reboot", *MARKS[2:4], "reboot", *MARKS[4:]]
MICROSECOND = Decimal("0.000001")


def check(what: str, events: list[tuple[str, Decimal, int]], true: dict[str, Decimal]) -> None:
    """Each event is a name, a time in seconds and, for a reboot, the shift."""
    events.sort(key=lambda event: (event[1], event[0] != "reboot"))
    equal(f"the order in {what}", [name for name, _, _ in events], ORDER)
    seconds = 0
    for name, time, shift in events:
        if name == "reboot":
            seconds, rest = divmod(shift, 10**9)
            equal("the part of a second in a shift", rest, 0)
        else:
            assert abs(time - seconds - true[name]) <= MICROSECOND, (what, name, time, true[name])


def operate(guest: Guest) -> None:
    for step in "12":
        guest.step(step)
        guest.reset_when_asked()
    guest.step("3")

    text, timeline, recording = receive_all(guest, "all")
    true = {name: Decimal(time) for time, name in re.findall(r"([\d.]+) \|.*(mark-\d-\d)", text)}
    shown = [event for event in timeline.file["traceEvents"] if event["name"] in ORDER]
    check("trace_json", [(event["name"], event["ts"] * MICROSECOND,
                          int(event["args"].get("shift", 0))) for event in shown], true)
    check("trace_dat", [(found[1], line.time, int(found[2] or 0)) for line in recording.lines
                        if (found := re.search(r"(mark-\d-\d|reboot)(?:: shift=(\d+))?$", line.text))],
          true)

    equal("the tasks", [timeline.names[event["tid"]] for event in shown if event["name"] in MARKS],
          [f"boot-{mark[5]}" for mark in MARKS])
    equal("the calls", [path for path in timeline.paths if "subject" in path], PATHS)
    assert any(map(is_unfinished, timeline.slices)), "no call was left open"
    reboot = min(event["ts"] for event in shown if event["name"] == "reboot")
    assert max(map(end, timeline.slices)) < reboot, "a call outlasts its boot"
