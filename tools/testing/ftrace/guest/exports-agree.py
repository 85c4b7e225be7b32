# SPDX-License-Identifier: GPL-2.0
"""Compares what exports-agree.sh sends, in its order."""
import re
from decimal import Decimal

from exports import (PATHS, Recording, Timeline, end, equal, is_unfinished, lines_of,
                     receive_all)
from job import SYS
from outside import Guest

TREE = ["subject_outer", "subject_inner", "subject_leaf", "subject_leaf", "subject_fail"]
IDLE = 4 * 1024 * 1024
RETURN = re.compile(r"^ *(\d+)\) .*-(\d+) *\| . *([\d.]+) us *\| +(?:\} /\* )?([\w.]+)", re.MULTILINE)


def same_graph(trace: str, timeline: Timeline, recording: Recording, timed: bool = True) -> None:
    """A leaf is shown at the time of its call, so only each CPU's returns are in order."""
    returns = [(int(cpu), int(pid), name, Decimal(us)) for cpu, pid, us, name in RETURN.findall(trace)]
    assert returns, "trace shows no return"

    exits = [(line.cpu, line.pid, found[1]) for line in recording.lines
             if (found := re.match(r"funcgraph_exit: <-- (\S+)", line.text))]
    equal("returns in trace_dat", sorted(exits, key=lambda one: one[0]),
          sorted((one[:3] for one in returns), key=lambda one: one[0]))

    slices = sorted((event["tid"] * (event["tid"] < IDLE), event["name"], event["dur"])
                    for event in timeline.returned)
    wanted = sorted(one[1:] for one in returns)
    equal("slices", [one[:2] for one in slices], [one[:2] for one in wanted])
    for (_, name, got), (_, _, us) in zip(slices * timed, wanted):
        # trace cuts digits off a long time.
        assert abs(got - us) <= Decimal("0.01") + us / 10000, f"{name} took {us}, not {got}"

    counts = re.search(r"entries-written: (\d+)/(\d+)", trace)
    lost = int(counts[2]) - int(counts[1]) if counts else 0
    equal("losses", (timeline.lost, recording.lost), (lost, lost))


def check_graphs(guest: Guest) -> None:
    trace, timeline, recording = receive_all(guest, "tree")
    same_graph(trace, timeline, recording)
    equal("paths", timeline.paths, 2 * PATHS)
    equal("results", [(event["cat"], event["args"]["ret"]) for event in timeline.slices],
          2 * [("subject", value) for value in ("0x21", "0x22", "0x32", "-5", "0x2d")])
    equal("trace-cmd's own graph", re.findall(r"\|  ( *subject_\w+)\(", recording.run("report")),
          2 * [" " * indent + name for indent, name in zip((0, 2, 4, 4, 2), TREE)])

    trace, timeline, recording = receive_all(guest, "moved")
    same_graph(trace, timeline, recording)
    call = f"{SYS}sched_setaffinity"
    equal("CPUs", [line.cpu for line in recording.lines if call in line.text], [0, 1, 1, 0])
    equal("paths", timeline.paths, 2 * [call, f"{call};__sched_setaffinity"] + ["subject_sleep"])
    equal("unfinished", [e["name"] for e in timeline.slices if is_unfinished(e)], ["subject_sleep"])

    trace, timeline, recording = receive_all(guest, "paused")
    same_graph(trace, timeline, recording)
    equal("paths", timeline.paths, 3 * ["vfs_write"])
    equal("unseen ends", [(e["name"], is_unfinished(e)) for e in timeline.instants],
          [("vfs_write", True)])

    trace, timeline, recording = receive_all(guest, "kept")
    same_graph(trace, timeline, recording)
    equal("paths", timeline.paths, PATHS)

    for sleep_time in 1, 0:
        trace, timeline, recording = receive_all(guest, f"whole{sleep_time}")
        same_graph(trace, timeline, recording, timed=bool(sleep_time))
        assert timeline.lost and len(timeline.slices) > 300, "the buffer was not full"
        assert all(end(event) > event["ts"] for event in timeline.slices), "a slice is empty"


def same_lines(trace: str, timeline: Timeline, recording: Recording) -> None:
    wanted = lines_of(trace)
    equal("who, where and when in trace_dat",
          [(line.pid, line.cpu, line.time) for line in recording.lines],
          [(line.pid, line.cpu, line.time) for line in wanted])
    equal("who, where and when in trace_json",
          [(e["tid"], e["args"]["cpu"], int(e["ts"] + Decimal("0.5"))) for e in timeline.instants],
          [(line.pid, line.cpu, int(line.time * 1000000)) for line in wanted])

    def text(event: dict) -> str:
        if event.get("cat") == "marker":
            return f"{event['args']['from']}: {event['name']}"
        if "from" in event["args"]:
            return f"{event['name']}{event['args'].get('with', '')} <-{event['args']['from']}"
        return " ".join(f"{event['name']}: {event['args']['text']}".split())

    equal("trace_json", [text(event) for event in timeline.instants], [one.text for one in wanted])


def texts(recording: Recording) -> list[str]:
    return [re.sub(r"^(function|b?print): ", "", line.text).replace(" <-- ", " <-")
            for line in recording.lines]


def check_events(guest: Guest) -> None:
    trace, timeline, recording = receive_all(guest, "printk")
    same_lines(trace, timeline, recording)
    equal("messages", texts(recording), ["subject_say: said 1", "subject_say: said 2"])

    trace, timeline, recording = receive_all(guest, "events")
    same_lines(trace, timeline, recording)
    wanted = [line.text for line in lines_of(trace)]
    equal("records", len(wanted), len(TREE) + 300 + 1 + 1)
    # trace-cmd has its own way with several conversions of teller:pieces.
    equal("trace_dat", [text for text in texts(recording) if not text.startswith("pieces")],
          [text for text in wanted if not text.startswith("pieces")])
    assert "teller_first_probe" in recording.run("dump", "--kallsyms"), "a field has no symbol"
    equal("systems", {event["cat"] for event in timeline.instants}, {"subject", "teller", "sched"})
    equal("tasks", set(re.findall(r"^ *(\S+)-\d+ +\[", recording.text, re.MULTILINE)), {"sh"})

    hidden = Recording(guest.receive("hidden.dat"))
    equal("records under kptr_restrict", len(hidden.lines), len(TREE) + 1)
    assert b"subject_" not in hidden.data, "a symbol shows in spite of kptr_restrict"

    trace, timeline, recording = receive_all(guest, "unloaded")
    same_lines(trace, timeline, recording)
    equal("functions", [text.split()[0] for text in texts(recording)], TREE + ["count:"])
    assert re.match(r"\((0x20|value=32)\b", timeline.instants[0]["args"]["with"]), timeline.instants[0]
    assert re.fullmatch(r"count: n=2 minus=-2 thousands=2000 parity=0 caller=\d+ pointer=\d+ "
                        r"four=two word=two again=two cpus=01( 00)*", texts(recording)[-1]), \
        texts(recording)[-1]


def check_odd_text(guest: Guest) -> None:
    _, timeline, recording = receive_all(guest, "odd")
    equal("names", list(timeline.names.values()), ['a"b;c\n\\\\xff\u00e9', " "])
    equal("markers", timeline.markers, [
        'say "x"; \\ \t\x1b\x7f "}]}\nnext',
        "\u00e9\u20ac\U0001f600 " r"\xff \xc0\xaf \xed\xa0\x80 \xf4\x90\x80\x80 \xe2\x82",
        900 * "\x01"])
    equal("tasks", re.findall(r"^ *(.*)-\d+ +\[000\]", recording.text, re.MULTILINE),
          2 * ['a"b;c?\\\\xff\u00e9'] + ["<...>"])


def check_clocks(guest: Guest) -> None:
    trace, timeline, recording = receive_all(guest, "counter")
    count = lines_of(trace)[0].time
    equal("the count", (timeline.instants[0]["ts"], recording.lines[0].time), (count, count))

    trace, timeline, recording = receive_all(guest, "tai")
    time, since = lines_of(trace)[0].time, timeline.instants[0]["ts"]
    origin = int(timeline.file["otherData"]["origin"])
    equal("the time", ((origin + 1000 * since + 500) // 1000, recording.lines[0].time),
          (time * 1000000, time))
    assert 1000 * since < 2 ** 50, "a double would round the time"


def operate(guest: Guest) -> None:
    _, timeline, recording = receive_all(guest, "empty")
    equal("records", (timeline.slices, timeline.instants, recording.lines), ([], [], []))
    check_graphs(guest)
    check_events(guest)
    check_odd_text(guest)
    check_clocks(guest)
