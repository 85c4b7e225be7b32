#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# The machine is suspended to RAM and woken, with every function traced. The calls that were
# open across the sleep return, time does not go back, and both CPUs are traced afterwards.
# flavours: debug
# parallel: yes
# append: acpi=force
# console: ACPI: PM: Low-level resume complete
# timeout: 300
. "$FILES/lib.sh"

load subject
pin 0
put /sys/power/mem_sleep deep
mkdir instances/outline
cd instances/outline || fail cd
put set_ftrace_filter pm_suspend acpi_suspend_enter x86_acpi_suspend_lowlevel \
	freeze_secondary_cpus thaw_secondary_cpus syscore_suspend syscore_resume
cd ../.. || fail cd

# Alone, the tracer has its own entry code. Beside the outline, it shares those functions.
put current_tracer function_graph
put /sys/power/state mem
put instances/outline/current_tracer function_graph
put instances/outline/options/funcgraph-tail 1
put /sys/power/state mem
put instances/outline/tracing_on 0
put set_ftrace_filter "$TREE"

same "the outline" "$(graph instances/outline/trace)" <<END
pm_suspend() {
  freeze_secondary_cpus();
  syscore_suspend();
  acpi_suspend_enter() {
    x86_acpi_suspend_lowlevel();
  } /* acpi_suspend_enter */
  syscore_resume();
  thaw_secondary_cpus();
} /* pm_suspend */
END

for cpu in 0 1; do
	put trace
	taskset $((1 << cpu)) sh -c 'echo tree > /proc/subject' || fail "cannot run on CPU $cpu"
	# Calls from before the filter changed may return at any time.
	is "a graph on CPU $cpu" "$(graph per_cpu/cpu$cpu/trace | grep -vF '} /*' | words)" \
		'subject_outer() { subject_inner() { subject_leaf(); subject_leaf(); } subject_fail(); }'
done

# The function tracer goes on where the graph is paused, while the CPU's state is brought back.
put current_tracer function
put set_ftrace_filter '*suspend*' '*resume*' '*processor_*'
put trace
put /sys/power/state mem
put tracing_on 0
cat per_cpu/cpu0/trace > /tmp/trace
has ': fpu__resume_cpu <-' /tmp/trace
has ': syscore_resume <-' /tmp/trace
in_time_order /tmp/trace
