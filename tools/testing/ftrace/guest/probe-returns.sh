#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Return probes of each make report the result and the arguments, beside each other and a graph.
# flavours: default debug distro
# shellcheck disable=SC2016 # $arg1 and the like are the kernel's
. "$FILES/lib.sh"

load subject
all='$retval:u32 $arg1:u8 $arg8:u8 $arg3:u8 $arg7:u8 $arg2:u8 $arg1:u8'
define "r:t/hooked subject_sum $all" "r5:t/limited subject_sum $all" \
	"f:t/function subject_sum%return $all" "f5:t/few subject_sum%return $all"
mkdir instances/probes
put instances/probes/events/t/enable 1
put set_ftrace_filter subject_sum
for tracer in nop function_graph; do
	put current_tracer $tracer
	put instances/probes/trace
	run registers 1
	values='arg1=87654321 arg2=1 arg3=8 arg4=3 arg5=7 arg6=2 arg7=1'
	is "beside $tracer" "$(probed instances/probes/trace | sort | words)" \
		"few $values function $values hooked $values limited $values"
	counts 2 '(hooked|function): \(run_registers\+.* <- subject_sum' instances/probes/trace
done
is "the graph" "$(graph | grep -c subject_sum)" 1
put current_tracer nop
rmdir instances/probes

# The second register of a result takes a kretprobe. A tail call shares its return.
put dynamic_events
define 'r:pair subject_pair %ax %dx' 'r:tail subject_tail %ax' 'r:leaf subject_leaf $retval'
put trace
put events/kprobes/enable 1
run registers 1
is registers "$(probed | words)" 'pair arg1=0x2 arg2=0x3 leaf arg1=0x3 tail arg1=0x3'
# Only without frame pointers does the compiler make one.
if grep -q ' orc_sort_cmp$' /proc/kallsyms; then
	counts 3 '\(run_registers\+'
else
	counts 2 '\(run_registers\+'
	counts 1 'leaf: \(subject_tail\+'
fi
put events/kprobes/enable 0

# Both makes see the stack as the caller does.
put dynamic_events
define 'r:hooked subject_sum $stack0 $stack1' 'r1:limited subject_sum $stack0 $stack1'
put trace
put events/kprobes/enable 1
run registers 1
is stack "$(probed | sort | words)" 'hooked arg1=0x7 arg2=0x8 limited arg1=0x7 arg2=0x8'
put events/kprobes/enable 0

# Calls that return after their probe has gone, or has been enabled anew, are not reported.
put dynamic_events 'r:old subject_sleep $arg1 $arg2 $arg3'
put events/kprobes/enable 1
put trace
run sleep 2000 &
eventually grep -q msleep /proc/$!/wchan
put events/kprobes/enable 0
put dynamic_events 'r:new subject_sleep $arg1:u32'
put events/kprobes/enable 1
wait $! || fail "the sleeper failed"
run sleep 1
is "across a removal" "$(probed)" 'new arg1=1'
