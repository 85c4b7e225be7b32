#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Under a clock that entry code must call, each call is recorded once, and none of the
# clock's own, though its source may be a function that is traced.
. "$FILES/lib.sh"

load subject
pin 0
source=/sys/devices/system/clocksource/clocksource0
put buffer_size_kb 4000
# shellcheck disable=SC2046  # a word for each
put set_ftrace_filter subject_leaf $(grep -E '^(acpi_pm|jiffies|arch_counter)_read|^read_hpet' \
	available_filter_functions)
put set_ftrace_pid $$

for name in $(words < $source/available_clocksource); do
	put $source/current_clocksource "$name"
	for clock in boot global; do
		put trace_clock $clock
		put current_tracer function
		run leaf 3000
		put tracing_on 0
		counts 3000 ': subject_leaf <-'
		lacks '<-(ktime_get_.*_fast_ns|record_call_clock)'
		in_time_order
		put tracing_on 1

		put current_tracer function_graph
		run leaf 3000
		put tracing_on 0
		counts 3000 'subject_leaf \[subject\]\(\)'
		counts "$(count '\{$')" '\}'
		between "other lines" $(($(count '^[^#]') - 3000)) 0 2000
		put current_tracer nop
		put tracing_on 1
	done
done
