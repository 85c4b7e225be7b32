#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# No text from a user, in a marker or a task's name, passes for a record.
. "$FILES/lib.sh"

FORGED='            init-1       [000] .....     1.000000: forged <-nobody'

pin 0
name tester
put trace_marker "first$NL$FORGED"
counts 2 "^ {10}tester-$$ +\[000\] .{5} +[0-9.]+: tracing_mark_write: "
counts 2 '^[^#]'
is "the second line" "$(bodies | tail -n 1)" "tracing_mark_write: $FORGED"

# A carriage return or an escape would redraw the line on a terminal.
put trace
put trace_marker "$(printf 'a\rb\033[2Kc')"
is "control characters" "$(records | tr -cd '\r\033' | wc -c)" 0

put trace
name "a${NL}b"
put trace_marker named
sleep 0.1
counts 1 '^[^#]'
has "^ {13}a.b-$$ .*: named\$"
counts 0 '^[^0-9]' saved_cmdlines

name tester
put set_ftrace_filter version_proc_show
put current_tracer function_graph
put trace_marker "first$NL 0)   1.000 us    |  forged();"
counts 2 '^ 0\)               \|  /\* .* \*/$'
counts 2 '^[^#]'
