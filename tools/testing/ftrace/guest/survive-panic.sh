#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# After a panic, each kind of record reads as it did before; in distro and on arm64, with the kernel moved.
# append-virt: reserve_mem=2M:4096:m trace_instance=kept^traceoff^traceprintk@m,sched_process_exit
# append-pc: memmap=2M$0x8000000 trace_instance=kept^traceoff^traceprintk@0x8000000:2M,sched_process_exit
# append: panic=0
# flavours: default debug distro
# warns: yes
# console-not: WARNING: |BUG: |Oops
. "$FILES/lib.sh"

cd instances/kept || fail "there is no instance"

# Short enough for the shell to count with.
base=$((0x$(grep -m 1 ' _stext$' /proc/kallsyms | sed 's/^ffff//; s/ .*//')))

reads tracing_on 0
reads options/trace_printk_dest 1
reads set_event sched:sched_process_exit

crash() {
	pin 0
	name writer
	put set_event
	put trace_clock mono
	load subject
	put set_ftrace_filter "$TREE sysrq_handle_crash"
	put current_tracer function_graph
	put tracing_on 1
	put trace_marker "base $base"

	load speaker
	put /proc/speaker family
	unload speaker

	load teller
	put set_event teller:text teller:pointer
	tell large 3
	tell pointers
	unload teller

	echo "p:probed subject_leaf value=$ARG1:u8" > ../../kprobe_events
	put set_event probed task_rename
	run tree
	name renamed

	put events/kmem/kmalloc/filter "common_pid == $$"
	put set_event kmalloc
	: < /proc/self/stat
	read -r _ < /proc/self/stat
	put set_event rcu_utilization
	eventually grep -q 'rcu_utilization: Start context switch' trace

	put set_event
	put /proc/sysrq-trigger c
}

case $(await_step) in
crash)
	crash
	;;
read)
	moved=$((base - $(sed -n 's/.* base \([0-9]*\) .*/\1/p' trace)))
	if [ "$moved" = 0 ] && grep -qE ' kaslr_(get_random_long|init)$' /proc/kallsyms; then
		await_reset
	fi
	echo "the kernel has moved by $moved"
	reads last_boot_info "text delta: $moved data delta: $moved"
	reads current_tracer nop
	has '\[mono\]' trace_clock
	load teller

	sed -nE '/^#/d; s/^[^|]*\|  +//; s,^/\* (.*) \*/$,\1,p' trace > /tmp/shown
	same messages "$(sed -n '2,11p' /tmp/shown | sed 's/^[a-z_]*: //')" <<-'EOF'
	constant
	puts 100%d
	plain at run time
	format at run time 1 one
	list 2 two
	constant list 3 three
	numbers -1 4294967295 -9223372036854775808 0x123456789abcdef c -2 -3 4 100%
	widths [    1] [2    ] [00003] [   4] [ab]
	pointers schedule 00:11:22:33:44:55
	copied before
	EOF
	counts 1 '^text: text=xxx$' /tmp/shown
	counts 5 "^pointer: string=\(0x[0-9a-f]{$((2 * LONG))}\)\$" /tmp/shown
	counts 1 '^probed: __probe_ip=0x[0-9a-f]+ \(subject_leaf\+.*\) value=0x20 \(32\)$' /tmp/shown
	counts 1 '\|  subject_outer \[subject\]\(\) \{$'
	counts 1 '\|    subject_fail \[subject\]\(\);$'
	counts 1 '^task_rename: pid=[0-9]+ oldcomm=writer newcomm=renamed ' /tmp/shown
	has '^kmalloc: call_site=single_open\+0x[0-9a-f]+/0x[0-9a-f]+ .* gfp_flags=GFP_KERNEL' /tmp/shown
	has '^rcu_utilization: Start context switch$' /tmp/shown
	is "the last record" "$(graph per_cpu/cpu0/trace | tail -n 1)" 'sysrq_handle_crash() {'

	has '"name":"text","cat":"teller"' trace_json
	has '"name":"subject_outer"' trace_json
	strings trace_dat > /tmp/dat
	has '^name: task_rename$' /tmp/dat
	has ' t subject_outer' /tmp/dat
	lacks '^name: (text|pointer)$' /tmp/dat

	put trace
	reads last_boot_info "text delta: 0 data delta: 0"
	has '^# tracer: nop$'
	;;
*)
	fail "no such step"
esac
