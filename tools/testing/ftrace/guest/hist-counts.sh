#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# shellcheck disable=SC2016 # variables of histograms
# Keys, values, modifiers and orders give exact tables, and a full one counts its drops.
. "$FILES/lib.sh"

event=events/teller/count

# tally LINE COUNT: the rows of that histogram after so many events.
tally() {
	put $event/trigger "$1"
	tell count "$2"
	rows $event
}

load teller
reads $event/hist ''

put $event/trigger 'hist:keys=parity:vals=n'
tell count 5
same "the file" "$(cat $event/hist)" <<'END'
# event histogram
#
# trigger info: hist:keys=parity:vals=hitcount,n:sort=hitcount:size=2048 [active]
#

{ parity:          0 } hitcount:          2  n:          6
{ parity:          1 } hitcount:          3  n:          9

Totals:
    Hits: 5
    Entries: 2
    Dropped: 0
END
is "records of an event that is off" "$(told)" ''

same "signed keys" "$(tally 'hist:keys=minus:vals=minus:sort=minus if n != 2' 3)" <<'END'
{ minus: -3 } hitcount: 1 minus: -3
{ minus: -1 } hitcount: 1 minus: -1
END
same "two orders" "$(tally 'hist:keys=parity,n.hex:sort=parity.descending,n.descending if n > 8' 12)" <<'END'
{ parity: 1, n: b } hitcount: 1
{ parity: 1, n: 9 } hitcount: 1
{ parity: 0, n: c } hitcount: 1
{ parity: 0, n: a } hitcount: 1
END
same "strings" "$(tally 'hist:keys=word,four,pointer:sort=word if minus > -4 || n == 8' 8)" <<'END'
{ word: one , four: one , pointer: one } hitcount: 2
{ word: three , four: thre , pointer: three } hitcount: 1
{ word: two , four: two , pointer: two } hitcount: 1
END
same "relative strings" "$(tally hist:keys=again 1)" <<'END'
{ again: one } hitcount: 1
END
same "powers" "$(tally 'hist:keys=n.log2:vals=hitcount.percent,n.graph:sort=n:nohitcount' 8)" <<'END'
{ n: ~ 2^0 } hitcount (%): 12.50 n:
{ n: ~ 2^1 } hitcount (%): 12.50 n: #
{ n: ~ 2^2 } hitcount (%): 25.00 n: #####
{ n: ~ 2^3 } hitcount (%): 50.00 n: ####################
END
same "buckets" "$(tally 'hist:keys=n.buckets=10:sort=n' 21)" <<'END'
{ n: ~ 0-9 } hitcount: 9
{ n: ~ 10-19 } hitcount: 10
{ n: ~ 20-29 } hitcount: 2
END
same "expressions" "$(tally 'hist:keys=$k:k=n*n+1:vals=$a,$b:a=$k*2-n,b=10/parity:sort=k' 2)" <<'END'
{ k: 2 } hitcount: 1 a: 3 b: 10
{ k: 5 } hitcount: 1 a: 8 b: 18446744073709551615
END

pin 1
name counter
tally hist:keys=common_pid.execname,common_cpu 2 > /tmp/rows
is "the task" "$(cat /tmp/rows)" "{ common_pid: counter [ $$], common_cpu: 1 } hitcount: 2"
put $event/trigger hist:keys=caller.sym,common_stacktrace
tell count 2
has '^\{ caller: \[[0-9a-f]+\] teller_count \[teller\] *, common_stacktrace:$' $event/hist
has '^         vfs_write\+0x' $event/hist
lacks 'histogram_hit|end_staged' $event/hist
has '^\} hitcount: +2$' $event/hist

put $event/trigger hist:keys=n:size=128
tell count 200
tell count 150
is "a full table" "$(tail -n 3 $event/hist | words)" 'Hits: 256 Entries: 128 Dropped: 94'
put $event/trigger hist:keys=n:size=8192:sort=n
tell count 5000
is "a large table" "$(rows $event | awk '$3 == NR && $6 == 1' | wc -l)" 5000

put events/teller/text/trigger hist:keys=text
tell forge
is "a line end in a key" "$(rows events/teller/text)" \
	'{ text: first\x0asched_switch: prev_comm=forged\x0a } hitcount: 1'

put events/raw_syscalls/sys_enter/trigger 'hist:keys=id.syscall if comm == "dd"'
writes 100
has '^\{ id: sys_write +\[ *[0-9]+\] \} hitcount: +100$' events/raw_syscalls/sys_enter/hist

# Two CPUs, and the same few keys.
put $event/trigger hist:keys=parity:vals=n
taskset 1 sh -c 'echo count 20000 > /proc/teller' &
tell count 20000
wait
same "two CPUs" "$(rows $event)" <<'END'
{ parity: 0 } hitcount: 20000 n: 200020000
{ parity: 1 } hitcount: 20000 n: 200000000
END
unload teller
