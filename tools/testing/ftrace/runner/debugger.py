# SPDX-License-Identifier: GPL-2.0
"""kdb, on the console of a guest that was booted with kgdboc=ttyS0."""
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from outside import Guest

PROMPT = r"\[\d+\]kdb> "
MORE = "more> "


class Kdb:
    def __init__(self, guest: Guest) -> None:
        self.console = guest.console

    def ask(self, command: str, until: str = PROMPT) -> list[str]:
        """Returns the lines of the answer, each with its words joined by single spaces."""
        self.console.type(command + "\r")
        self.console.expect(re.escape(command) + "\n")
        return self.lines(until)

    def lines(self, until: str) -> list[str]:
        return [" ".join(line.split()) for line in self.console.expect(until).split("\n")[:-1]]

    def press(self, key: str, until: str) -> list[str]:
        """Answer the pager."""
        self.console.type(key)
        return self.lines(until)

    def check(self, command: str, *patterns: str) -> None:
        """The answer has just these lines."""
        check_lines(command, self.ask(command), patterns)


def check_lines(what: str, lines: Sequence[str], patterns: Sequence[str]) -> None:
    assert len(lines) == len(patterns) and all(map(re.fullmatch, patterns, lines)), "\n".join(
        [f"{what} gave other lines", *lines[:30], "and not", *patterns[:30]])


@contextmanager
def stopped(guest: Guest) -> Iterator[Kdb]:
    """Wait until the guest enters kdb, and in the end let it go."""
    guest.console.expect("Entering kdb")
    guest.console.expect(PROMPT)
    kdb = Kdb(guest)
    kdb.check("set LINES 100000")
    yield kdb
    guest.console.type("go\r")
