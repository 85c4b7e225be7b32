# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# Linux's preemptirq_delay_test is found at half a second, though its calls overrun the buffer.
# Neither idleness nor the time that a CPU is down is a section. The first tracer runs from boot.
# flavours: debug latency
# append: ftrace=preemptirqsoff ftrace_filter=kthread_should_stop
. "$FILES/lib.sh"

# finds MODE
finds() {
	put tracing_max_latency 0
	put tracing_on 1
	load preemptirq_delay_test test_mode="$1" delay=500000 cpu_affinity=1
	put tracing_on 0
	unload preemptirq_delay_test
	grep -qE '^# latency: 5[0-9]{5} us, .* CPU#1 ' trace
}

# stays_short COMMAND...: which takes a second.
stays_short() {
	put tracing_max_latency 0
	put tracing_on 1
	"$@"
	put tracing_on 0
	[ "$(cat tracing_max_latency)" -lt 900000 ]
}

unplug() {
	put /sys/devices/system/cpu/cpu1/online 0
	sleep 1
	put /sys/devices/system/cpu/cpu1/online 1
}

reads current_tracer preemptirqsoff
has '^# preemptirqsoff latency trace '
eventually stays_short sleep 1
eventually stays_short unplug

put buffer_size_kb 16
for case in irqsoff:irq preemptoff:preempt preemptirqsoff:irq; do
	put current_tracer "${case%:*}"
	eventually finds "${case#*:}"
	has "^#    \| task: ${case#*:}_test-[0-9]+ "
	has '^#  => started at: (execute_)?preemptirq'
	has '^#  => ended at:   (execute_)?preemptirq'
	has ' 5[0-9]{5}us : <stack trace>$'
	has '^ => preemptirq_delay_run$'

	kept=$(sed -nE 's|^# latency: .* #([0-9]+)/.*|\1|p' trace)
	counts "$kept" 'us.: '
	at_least "records written" "$(sed -nE 's|^# latency: .*/([0-9]+), .*|\1|p' trace)" $((kept + 1))
done
