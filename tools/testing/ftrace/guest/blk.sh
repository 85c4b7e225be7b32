# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# The blk tracer finds known requests in each of its formats, also when chosen at boot.
# flavours: default debug defconfig
# append: ftrace=blk trace_options=blk_classic
. "$FILES/lib.sh"

DISK=/sys/block/loop0/trace

transfer() {
	dd "$@" conv=notrunc status=none || fail "dd failed"
}

pattern() {
	transfer if=/dev/zero of=/dev/loop0 oflag=direct bs=4k seek=3 count=1
	transfer if=/dev/loop0 of=/dev/null iflag=direct bs=8k skip=8 count=2
}

# steps [FILE]: queue, issue and completion, with single spaces.
steps() {
	bodies "${1:-trace}" | awk '$2 ~ /^(Q|D|C|queue|issue|complete)$/ { $1 = $1; print }'
}

STEPS='7,0 Q WS 24 + 8 [dd]
7,0 D WS 24 + 8 [dd]
7,0 C WS 24 + 8 [0]
7,0 Q RS 128 + 16 [dd]
7,0 D RS 128 + 16 [dd]
7,0 C RS 128 + 16 [0]
7,0 Q RS 144 + 16 [dd]
7,0 D RS 144 + 16 [dd]
7,0 C RS 144 + 16 [0]'

# One CPU, so that the order does not depend on two clocks.
pin 0
{ truncate -s 1M /tmp/disk && losetup /dev/loop0 /tmp/disk; } || fail "cannot make a disk"
reads current_tracer blk
pattern
counts 0 '^[^#]'
put $DISK/enable 1
pattern

reads options/context-info 0
same "the classic header" "$(grep '^#' trace)" <<EOF
# tracer: blk
#
# DEV   CPU TIMESTAMP     PID ACT FLG
#  |     |     |           |   |   |
EOF
counts 1 '^  7,0    0 [ 0-9]{5}\.[0-9]{9} [ 0-9]{5}  Q  WS 24 \+ 8 \[dd\]$'
is "classic lines" "$(awk '$5 ~ /^[QDC]$/ { print $1, $5, $6, $7, $8, $9, $10 }' trace)" "$STEPS"

put trace_options noblk_classic
reads options/context-info 1
counts 2 '^#'
counts 1 '^ +dd-[0-9]+ +\[000\] .{5} +[0-9.]+:   7,0    Q  WS 24 \+ 8 \[dd\]$'
is "usual lines" "$(steps)" "$STEPS"

put options/verbose 1
is "verbose lines" "$(steps)" "$(echo "$STEPS" | sed 's/ Q / queue /; s/ D / issue /; s/ C / complete /')"
put options/verbose 0

# A snapshot keeps its text when the tracer has gone, and nothing more is recorded.
put snapshot 1
put current_tracer nop
pattern
is "the snapshot" "$(steps snapshot)" "$STEPS"
counts 0 '^[^#]'
put current_tracer blk

# The disk's filters, beside other records.
put $DISK/act_mask complete
put $DISK/start_lba 100
put $DISK/end_lba 130
pattern
put trace_marker over
same "filtered lines" "$(bodies)" <<EOF
  7,0    C  RS 128 + 16 [0]
tracing_mark_write: over
EOF

# bin gives a struct blk_io_trace: magic, sequence, time, sector, bytes, action, pid, device...
put trace
pattern
put trace_options bin,nocontext-info
tail -n +3 trace > /tmp/binary
is "the size of a binary record" "$(wc -c < /tmp/binary)" 48
is "its magic, sector, bytes and device" \
	"$(od -An -v -tx4 /tmp/binary | words | cut -d' ' -f1,5,7,10)" '65617407 00000080 00002000 00700000'
put options/context-info 1
is "its size after pid, CPU and time" "$(tail -n +3 trace | wc -c)" 64
put options/bin 0

put trace
put $DISK/act_mask issue
put options/stacktrace 1
pattern
counts 1 '<stack trace>'
counts 1 '=> blkdev_read_iter$'

put trace
put tracing_on 0
pattern
counts 0 '^[^#]'

mkdir instances/other
lacks blk instances/other/available_tracers
refuses EINVAL instances/other/current_tracer blk
