#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# What TP_printk() shows, what format files say, and that no string forges an event.
. "$FILES/lib.sh"

load teller
pin 0
put set_event teller
tell pieces 6
tell pieces 11
tell forge
rest='{0x102,0xa0b0} [02 01 b0 a0] 0201b0a0 (null) [  part|part  |pa]'
same text "$(bodies)" <<END
pieces: TELLER_RED greener G|0x4 $rest [ -6|0x6|-1] 0201 teller_first_probe [teller] 100%
pieces: TELLER_RED 0xb R|G|0x8 $rest [-11|0xb|-1] 0201 teller_first_probe [teller] 100%
text: first
text: sched_switch: prev_comm=forged
END

# Enums and sizes become numbers, but not inside a string.
has '^print fmt: "TELLER_RED %s.*\{ 1, "red" \}, \{ 6, "greener" \}.*\{ 2, "G" \}.*\(list\), 2, 2\)' \
	events/teller/pieces/format
has "^ID: $(cat events/teller/pieces/id)\$" events/teller/pieces/format

# Only memory that has stayed is read.
put trace
tell pointers
same pointers "$(bodies | sed 's/kept: .*/kept/')" <<END
pointer: in the module
pointer: swapper/0
pointer: (null)
pointer: (not kept
pointer: (not kept
END
put options/hash-ptr 0
counts 2 "not kept: [89a-f][0-9a-f]{$((2 * LONG - 1))}\)\$"

put trace
tell one 2
put options/fields 1
has ' count: n=0x2 \(2\) minus=0xfe \(-2\) thousands=0x7d0 \(2000\) .* four=two word=two again=two cpus=01,00'
put options/fields 0

# What fits in no page is counted as lost.
put trace
tell large 3000
tell large 5000
tell large 70000
tell one 1
counts 1 ' text: x{3000}$'
is lost "$(cpu_stat 0 'dropped events')" 2
