# SPDX-License-Identifier: GPL-2.0
"""Checks what exports-losses.sh sends, in its order."""
import re

from exports import Recording, Timeline, equal, is_unfinished
from job import SYS
from outside import Guest

WRITTEN = 6000


def history(guest: Guest, name: str) -> list[str]:
    """For each export, "r" for each run of records and "L" for each loss. All must add up."""
    events = Timeline(guest.receive(f"{name}.json")).file["traceEvents"]
    from_json = [(event["args"].get("lost"), event["args"].get("text", "").split()[-1:])
                 for event in events if event["ph"] == "i"]
    from_dat = [(lost, [number]) for lost, number in re.findall(
        r"\[(\d+) EVENTS DROPPED\]$| count: .* n (\d+)$",
        Recording(guest.receive(f"{name}.dat")).text, re.MULTILINE)]

    shapes = []
    for steps in from_json, from_dat:
        shape, passed = "", 0
        for lost, number in steps:
            passed += int(lost or 1)
            if not lost:
                equal(f"the next record of {name}", number, [str(passed)])
            shape += "L" if lost else "r"
        equal(f"the records and losses of {name}", passed, WRITTEN)
        shapes.append(re.sub("r+", "r", shape))
    return shapes


def operate(guest: Guest) -> None:
    for name, shape in ("partly", "rLr"), ("wholly", "rL"), ("paused", "r"), ("full", "rL"):
        equal(name, history(guest, name), [shape, shape])

    timeline, recording = Timeline(guest.receive("busy.json")), Recording(guest.receive("busy.dat"))
    assert timeline.lost and recording.lost, "nothing was overwritten"
    for line in recording.lines:
        assert re.match(r"funcgraph_e\w+: (-->|<--) [a-zA-Z_]|print: .* were lost$", line.text), line

    timeline = Timeline(guest.receive("crowd.json"))
    exits = timeline.slices + timeline.instants
    equal("exits", [(event["name"], is_unfinished(event)) for event in exits],
          1101 * [(f"{SYS}exit_group", True)])
    equal("tasks, and those followed to the end", (len(timeline.names), len(timeline.slices)),
          (1101, 1024))
