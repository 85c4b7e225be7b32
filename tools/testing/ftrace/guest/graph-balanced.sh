#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# With every function hooked, each return closes the call that its task made last:
# across fork, exec, signals and migration. Only a task's exit stays open.
# timeout: 300
# flavours: default debug distro
. "$FILES/lib.sh"

# balanced JOB TIMES FUNCTION CALLS: the graph of that work has so many calls of FUNCTION.
balanced() {
	put trace
	sh -c "echo \$\$ > set_ftrace_pid; echo 1 > tracing_on; exec $FILES/workload $1 $2" ||
		fail "$1 failed"
	put tracing_on 0
	is "records lost" $(($(cpu_stat 0 overrun) + $(cpu_stat 1 overrun))) 0

	is "$1" "$(awk -F ' \\| ' -v wanted="$3" '
		NF < 2 || /^#/ { next }
		{
			pid = $1
			sub(/.*-/, "", pid)
			pid += 0
			if ($1 ~ /workloa-/) ours[pid] = 1
			indent = match($2, /[^ ]/)
			split(substr($2, indent), word, /[ (]/)
			if (word[1] == "}") {
				top = --depth[pid]
				if (!bad[pid] && (stack[pid, top] != word[3] || column[pid, top] != indent))
					bad[pid] = NR ": " $0
			} else {
				calls += word[1] == wanted
				if ($2 !~ /\{$/) next
				top = depth[pid]++
				stack[pid, top] = word[1]
				column[pid, top] = indent
			}
		}
		END {
			for (pid in ours) {
				if (bad[pid]) print "out of place at line " bad[pid]
				exiting = !depth[pid]
				for (i = 0; i < depth[pid]; i++) exiting += stack[pid, i] == "do_exit"
				if (!exiting) print "task " pid " never left " stack[pid, 0]
			}
			print calls + 0
		}' trace)" "$4"
}

put tracing_on 0
put buffer_size_kb 20000
# The checkers of a debug kernel would multiply the lines to read.
put set_ftrace_notrace '*rcu*' '*spin_*lock*' '*stack*' '*text*'
! on x86_64 || add set_ftrace_notrace '*unwind*'
! grep -q ^preempt_count_ available_filter_functions || add set_ftrace_notrace 'preempt_count_*'
put options/function-fork 1
put current_tracer function_graph
put trace_options funcgraph-proc
put trace_options funcgraph-tail
put trace_options nofuncgraph-duration

balanced fork 3 kernel_clone 3
balanced exec 1 begin_new_exec 2
case $ARCH in
x86_64) balanced signal 10 __do_sys_rt_sigreturn 10 ;;
arm64) balanced signal 10 __arm64_sys_rt_sigreturn 10 ;;
arm) balanced signal 10 sys_sigreturn 10 ;;
esac
balanced migrate 10 sched_setaffinity 10
