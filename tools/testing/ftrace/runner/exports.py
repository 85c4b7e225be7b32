# SPDX-License-Identifier: GPL-2.0
"""Strict readers of trace, trace_json and trace_dat, for the tests of the last two."""
import json
import re
import subprocess
from collections import defaultdict
from dataclasses import dataclass
from decimal import Decimal
from tempfile import NamedTemporaryFile
from typing import Any

from outside import Guest

Event = dict[str, Any]

# The calls of the module subject's "tree", in the order in which they begin.
PATHS = ["subject_outer", "subject_outer;subject_inner",
         *2 * ["subject_outer;subject_inner;subject_leaf"], "subject_outer;subject_fail"]


def equal(what: str, got: Any, wanted: Any) -> None:
    if isinstance(got, list) and isinstance(wanted, list):
        for index, (one, other) in enumerate(zip(got, wanted)):
            assert one == other, f"{what}[{index}]: got {one!r}, wanted {other!r}"
        got, wanted, what = len(got), len(wanted), f"the length of {what}"
    assert got == wanted, f"{what}: got {got!r}, wanted {wanted!r}"


def unique(members: list[tuple[str, Any]]) -> Event:
    assert len(dict(members)) == len(members), f"a key occurs twice in {members}"
    return dict(members)


class Timeline:
    """A trace_json. It must be UTF-8 and JSON, its tasks named, and its slices nested."""

    def __init__(self, data: bytes) -> None:
        self.file = json.loads(data.decode("utf-8"), parse_float=Decimal, object_pairs_hook=unique)
        events = self.file["traceEvents"]
        self.names = {event["tid"]: event["args"]["name"] for event in events
                      if (event["ph"], event["name"]) == ("M", "thread_name")}
        self.slices = [event for event in events if event["ph"] == "X"]
        self.losses = [event for event in events if event.get("cat") == "loss"]
        self.instants = [event for event in events if event["ph"] == "i" and "s" not in event]
        self.returned = [event for event in self.slices if not is_unfinished(event)]
        self.markers = [event["name"] for event in self.instants if event.get("cat") == "marker"]
        self.lost = self.file["lost"]
        equal("the sum of the losses", sum(loss["args"]["lost"] for loss in self.losses), self.lost)
        equal("nameless tasks", {e["tid"] for e in self.slices + self.instants} - set(self.names),
              set())
        self.paths = self.nest()

    def nest(self) -> list[str]:
        """Each slice as "outer;inner", in the order in which they began."""
        stacks: dict[int, list[Event]] = defaultdict(list)
        paths = []
        for event in sorted(self.slices, key=lambda event: (event["ts"], -event["dur"])):
            stack = stacks[event["tid"]]
            while stack and end(stack[-1]) <= event["ts"]:
                stack.pop()
            assert not stack or end(event) <= end(stack[-1]), f"{event} overlaps {stack[-1]}"
            stack.append(event)
            paths.append(";".join(call["name"] for call in stack))
        return paths


def end(event: Event) -> Decimal:
    return event["ts"] + event["dur"]


def is_unfinished(event: Event) -> bool:
    return event.get("args", {}).get("unfinished", False)


@dataclass(frozen=True)
class Line:
    pid: int
    cpu: int
    time: Decimal
    text: str


def lines_of(text: str) -> list[Line]:
    """The records in the usual layout, or in trace-cmd's."""
    found = re.findall(r"^.{0,16}?-(\d+) +\[(\d+)\] *(?:\S{5} +)??([\d.]+): (.*)", text, re.MULTILINE)
    return [Line(int(pid), int(cpu), Decimal(time), " ".join(rest.split()))
            for pid, cpu, time, rest in found]


class Recording:
    """A trace_dat, which trace-cmd must read without complaint."""

    def __init__(self, data: bytes) -> None:
        self.data = data
        self.text = self.run("report", "-N")
        self.lines = lines_of(self.text)
        self.lost = sum(map(int, re.findall(r"^CPU:\d+ \[(\d+) EVENTS DROPPED\]$", self.text,
                                            re.MULTILINE)))

    def run(self, *command: str) -> str:
        with NamedTemporaryFile() as file:
            file.write(self.data)
            file.flush()
            done = subprocess.run(["trace-cmd", *command, "-i", file.name], capture_output=True,
                                  check=False)
        equal("trace-cmd's status and complaints", (done.returncode, done.stderr), (0, b""))
        return done.stdout.decode(errors="backslashreplace")


def receive_all(guest: Guest, name: str) -> tuple[str, Timeline, Recording]:
    """What the script gives to "send_all NAME"."""
    return (guest.receive(f"{name}.txt").decode(errors="backslashreplace"),
            Timeline(guest.receive(f"{name}.json")), Recording(guest.receive(f"{name}.dat")))
