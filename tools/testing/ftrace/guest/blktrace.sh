# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# blktrace and blkparse find known requests, through the ioctls and from the tracer's "bin".
# flavours: default debug defconfig
# host: blktrace
# cpus: 1
. "$FILES/lib.sh"

DEBUG=/sys/kernel/debug/block/loop0

pattern() {
	for what in 'if=/dev/zero of=/dev/loop0 oflag=direct bs=4k seek=3 count=1' \
		'if=/dev/loop0 of=/dev/null iflag=direct bs=8k skip=8 count=2'; do
		# shellcheck disable=SC2086 # a list of words
		busybox dd $what conv=notrunc status=none || fail "dd failed"
	done
}

# finds_pattern WHAT FILE
finds_pattern() {
	same "$1" "$(blkparse -q -f '%M,%m %a %d %S %n\n' -i - < "$2" | awk '$2 ~ /^[QC]$/ { $1 = $1; print }')" <<-EOF
	7,0 Q WS 24 8
	7,0 C WS 24 8
	7,0 Q RS 128 16
	7,0 C RS 128 16
	7,0 Q RS 144 16
	7,0 C RS 144 16
	EOF
}

# blktrace has started the trace once a message gets through.
is_running() {
	[ -e $DEBUG/msg ] && printf ready > $DEBUG/msg && grep -qa ready /tmp/relayed
}

{ truncate -s 1M /tmp/disk && busybox losetup /dev/loop0 /tmp/disk; } || fail "cannot make a disk"

blktrace -d /dev/loop0 -o - > /tmp/relayed &
eventually is_running
pattern
reads $DEBUG/dropped 0

# While the tracer runs it takes the records, and a message stays one line.
put current_tracer blk
printf 'one\n  7,0 two\n' > $DEBUG/msg
# A kernel with BLK_CGROUP gives it to the root cgroup.
is "the message" "$(bodies | sed 's/ 1,0 / /')" '  7,0    m   N one\x0a  7,0 two'
put current_tracer nop

kill -INT $!
wait $! || fail "blktrace failed"
finds_pattern "what blktrace saw" /tmp/relayed
reads /sys/block/loop0/trace/enable 0

put current_tracer blk
put trace_options bin,nocontext-info
put /sys/block/loop0/trace/enable 1
pattern
put tracing_on 0
cat trace_pipe > /tmp/piped
finds_pattern "what trace_pipe gave" /tmp/piped
