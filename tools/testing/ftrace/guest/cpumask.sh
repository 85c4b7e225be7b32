#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Only the CPUs in tracing_cpumask record.
. "$FILES/lib.sh"

on_both() {
	put trace
	taskset 1 sh -c 'echo leaf 3 > /proc/subject'
	taskset 2 sh -c 'echo leaf 5 > /proc/subject'
	is "calls on each CPU with mask $(cat tracing_cpumask)" \
		"$(count subject_leaf per_cpu/cpu0/trace) $(count subject_leaf per_cpu/cpu1/trace)" "$1"
}

load subject
reads tracing_cpumask 3
put set_ftrace_filter subject_leaf
for tracer in function function_graph; do
	put current_tracer $tracer
	put tracing_cpumask 1
	on_both '3 0'
	put tracing_cpumask 2
	on_both '0 5'
	put tracing_cpumask 0
	on_both '0 0'
	put tracing_cpumask 3
	on_both '3 5'
done

put tracing_cpumask 2
refuses EINVAL tracing_cpumask zebra
reads tracing_cpumask 2
put tracing_on 0
put tracing_on 1
on_both '0 5'
