#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Debian's perf defines, records and removes probes.
# host: linux-perf
# timeout: 600
# flavours: default
# shellcheck disable=SC2016 # $retval is perf's
. "$FILES/lib.sh"

cd /tmp || exit 1
perf probe -q -a 'in=vfs_write n=%dx:u32' -a 'out=vfs_write%return $retval:s32' ||
	fail "perf probe"
perf record -q --no-buildid --no-bpf-event -g -e 'probe:*' -- \
	dd if=/dev/zero of=/dev/null bs=7 count=3 status=none || fail "perf record"
perf script > shown || fail "perf script"
counts 3 'probe:in: .* n=7$' shown
counts 3 'probe:out__return: .* arg1=7$' shown
counts 6 ' ksys_write' shown
perf probe -q -d 'probe:*' || fail "perf probe -d"
reads /sys/kernel/tracing/kprobe_events ''
