#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# A CPU hangs in a module with interrupts off, and the next boot shows where. The records
# then outlive another reset, with newer ones behind them, until they are cleared.
# append: reserve_mem=12M:4096:trace trace_instance=boot_map@trace
. "$FILES/lib.sh"

cd instances/boot_map || fail "there is no instance"

hung_there() {
	records per_cpu/cpu1/trace | grep -v ': later$' | tail -n 1 > /tmp/last
	has '^ +doomed-[0-9]+ +\[001\] d.... +[0-9.]+: hanger_spin <-hanger_hang$' /tmp/last
	# An interrupt may have come after this call, and before they were turned off.
	has ' doomed-.* hanger_hang <-' per_cpu/cpu1/trace
	has ' doomed-.* vfs_write <-ksys_write$' per_cpu/cpu1/trace
}

case $(await_step) in
hang)
	same last_boot_info "$(cat last_boot_info)" <<-EOF
	text delta:	0
	data delta:	0
	EOF
	counts 0 '^[^#]'
	[ ! -e ../../last_boot_info ] || fail "the top instance has last_boot_info"
	reads buffer_size_kb 5744
	put buffer_size_kb 5744
	refuses EBUSY buffer_size_kb 100
	has 'reserved memory' error_log
	refuses EBUSY buffer_subbuf_size_kb 8
	refuses EBUSY snapshot 1
	refuses EBUSY current_tracer wakeup
	has 'reserved memory has none' error_log
	! rmdir ../boot_map 2> /dev/null || fail "the instance was removed"

	load hanger "port=$(cat /sys/class/tty/ttyS0/port)"
	pin 1
	name doomed
	put set_ftrace_filter 'hanger_*' vfs_write
	put current_tracer function
	has '^hanger_spin .*tramp: ftrace_function_entry' ../../enabled_functions
	put set_ftrace_filter
	put trace
	put /proc/hanger hang
	;;
read)
	# Another module takes the addresses.
	load subject
	hung_there
	put options/sym-offset 1
	has ' hanger_spin\+0x[0-9a-f]+/0x[0-9a-f]+ \[hanger\] <-' per_cpu/cpu1/trace
	pin 1
	put trace_marker later
	is "the end" "$(tail -n 2 per_cpu/cpu1/trace | sed 's/.*: //' | words)" '##### reboot #### later'
	await_reset
	;;
again)
	hung_there
	is "the end" "$(tail -n 2 trace | sed 's/.*: //' | words)" '##### reboot #### later'
	put trace
	put trace_marker consumed
	is trace_pipe "$(head -n 1 trace_pipe | sed 's/.*: //')" consumed
	put trace_marker left
	await_reset
	;;
cleared)
	is "what is left" "$(bodies)" 'tracing_mark_write: left'
	put reset 1
	counts 0 '^[^#]'
	;;
*)
	fail "no such step"
esac
