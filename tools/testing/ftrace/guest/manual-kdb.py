# SPDX-License-Identifier: GPL-2.0
import re

from debugger import PROMPT, stopped
from manual import check_shown, example
from outside import Guest


def operate(guest: Guest) -> None:
    for name in "ftrace-crash/choose-what-is-traced", "ftrace-crash/read-the-trace-2":
        shown, said = [], []
        with stopped(guest) as kdb:
            for line in example(name):
                command = re.sub(PROMPT, "", line)
                if command == line:
                    shown.append(line)
                elif command != "go":
                    said += kdb.ask(command)
        check_shown(shown, said)
