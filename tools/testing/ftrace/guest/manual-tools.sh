# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# The examples with other programs: perf, trace-cmd, blktrace and flamegraph.pl.
# flavours: default
# host: linux-perf trace-cmd blktrace libdevel-nytprof-perl
# cpus: 1
# timeout: 400
# not-on: arm64 arm
. "$FILES/manual.sh"

QUEUED='^ +7,0 .* Q +WS 0 \+ 8 '

# elsewhere NAME: in /tmp, and with leave to say how it is getting on.
elsewhere() {
	(cd /tmp && HOME=/tmp sh "$FILES/examples/$1" > /tmp/said 2>&1) || fail "$1 failed: $(cat /tmp/said)"
}

# write_until FILE: that shows a request. blkparse holds hundreds back, to sort them.
write_until() {
	busybox dd if=/dev/zero of=/dev/loop0 bs=4k count=200 oflag=direct conv=notrunc status=none
	grep -qE "$QUEUED" "$1"
}

elsewhere events/perf
perf script -i /tmp/perf.data -F trace:trace > /tmp/calls || fail "perf cannot read its file"
has ' vfs_read <-' /tmp/calls
lacks ' vfs_write <-' /tmp/calls

script ftrace-exports/traces-for-other-programs
has '"name":"vfs_read"' /tmp/trace.json
typed ftrace-exports/over-a-serial-line
{ echo noise && cat /tmp/said && echo noise; } | sed 's/$/\r/' > /tmp/serial.log
rm /tmp/trace.dat
elsewhere ftrace-exports/over-a-serial-line-2
has 'funcgraph_entry: .* vfs_read\(\) \{' /tmp/said

afresh
put set_ftrace_filter 'vfs_*'
put current_tracer callpath
ls / > /dev/null
put current_tracer nop
cat callpath/folded > /tmp/folded
elsewhere ftrace-answers/where-does-the-time-go-2
has '<title>vfs_[a-z]+ \([0-9,]+ ns, ' /tmp/ftrace-flame.svg

{ truncate -s 1M /tmp/disk && busybox losetup /dev/loop0 /tmp/disk; } || fail "cannot make a disk"
dialogue blk/an-example ' C  WS '
has ' C  WS 24 \+ 8 \[0\]$' /tmp/said

put /sys/block/loop0/trace/enable 1
(eventually grep -q 0 options/context-info; write_until /tmp/said; put tracing_on 0) &
typed blk/options
has "$QUEUED" /tmp/said
put /sys/block/loop0/trace/enable 0

afresh
: > /tmp/said
(eventually write_until /tmp/said; busybox killall -INT blktrace) &
# blkparse may say so once blktrace is interrupted, on any kernel.
COMPLAINT='Bad magic 0' typed blk/blktrace
wait $! || fail "blktrace showed no request"
