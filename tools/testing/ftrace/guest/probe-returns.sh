#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Return probes of each make report the result and the arguments, beside each other and a graph.
# flavours: default debug distro
# shellcheck disable=SC2016 # $arg1 and the like are the kernel's
. "$FILES/lib.sh"

load subject
# Named here, or BTF would name them.
all='arg1=$retval:u32 arg2=$arg1:u8 arg3=$arg8:u8 arg4=$arg3:u8 arg5=$arg7:u8 arg6=$arg2:u8 arg7=$arg1:u8'
# Linux has fprobes on x86 alone.
other=f
on x86_64 || other=r
define "r:t/hooked subject_sum $all" "r5:t/limited subject_sum $all" \
	"$other:t/function subject_sum%return $all" "${other}5:t/few subject_sum%return $all"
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
	# On arm, arguments on the stack take a kretprobe.
	on arm || counts 2 '(hooked|function): \(run_registers\+.* <- subject_sum' instances/probes/trace
done
is "the graph" "$(graph | grep -c subject_sum)" 1
put current_tracer nop
rmdir instances/probes

# The second register of a result takes a kretprobe. A tail call shares its return.
put dynamic_events
define "r:pair subject_pair $LOW $HIGH" "r:tail subject_tail $LOW" 'r:leaf subject_leaf $retval:x32'
put trace
put events/kprobes/enable 1
run registers 1
# arm returns the pair through memory.
on arm || has ' pair: .* arg1=0x2 arg2=0x3$'
is "the tail call" "$(probed | sed 1d | words)" 'leaf arg1=0x3 tail arg1=0x3'
if makes_tail_calls; then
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
limited=$(probed | sed -n 's/^limited //p')
case $ARCH in
x86_64) hooked='arg1=0x7 arg2=0x8' limited=$hooked ;;
arm64) hooked=$limited ;;
arm) hooked='arg1=0x5 arg2=0x6' ;; # Linux's kretprobes keep no stack pointer there.
esac
is stack "$(probed | sort | words)" "hooked $hooked limited $limited"
put events/kprobes/enable 0

# Calls that return after their probe has gone, or has been enabled anew, are not reported.
put dynamic_events 'r:old subject_sleep a=$arg1 b=$arg2 c=$arg3'
put events/kprobes/enable 1
put trace
run sleep 2000 &
eventually grep -q msleep /proc/$!/wchan
put events/kprobes/enable 0
put dynamic_events 'r:new subject_sleep arg1=$arg1:u32'
put events/kprobes/enable 1
wait $! || fail "the sleeper failed"
run sleep 1
is "across a removal" "$(probed)" 'new arg1=1'
