#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# What is shown after the reserved memory was changed from outside.
# append: memmap=128K$0x8000000 trace_instance=kept@0x8000000:128K
# open-memory: yes
# mem: 512M
# not-on: arm64 arm
. "$FILES/lib.sh"

cd instances/kept || fail "there is no instance"

INTACT='text delta: 0 data delta: 0'

case $(await_step) in
write)
	pin 0
	name writer
	load subject
	put set_ftrace_filter subject_leaf ksys_sync
	put current_tracer function
	put set_event task_rename
	name renamed
	put set_event
	sync
	run leaf 1500
	await_reset
	;;
torn)
	# One page is bad, and so are the names of the functions of the module.
	reads last_boot_info "$INTACT damaged pages: 1"
	counts 1 '^CPU:0 \[LOST [0-9]+ EVENTS\]$'
	lost=$(sed -n 's/^CPU:0 .LOST \([0-9]*\) .*/\1/p' trace)
	between "lost records" "$lost" 1 330
	counts $((1500 - lost)) ' renamed-.*: \[subject\]\+0x[0-9a-f]+ <-\[subject\]\+0x[0-9a-f]+$'
	load subject
	counts $((1500 - lost)) ' renamed-.*: subject_leaf <-run_leaf$'
	counts 1 ' sync-.*: ksys_sync <-'
	counts 1 ': task_rename: pid=[0-9]+ oldcomm=writer newcomm=renamed '
	await_reset
	;;
moved)
	reads last_boot_info 'text delta: -2097152 data delta: -2097152'
	counts 1 ' sync-.*: ksys_sync <-__[a-z0-9]+_sys_sync$'
	has ' renamed-.*: subject_leaf <-run_leaf$'
	await_reset
	;;
other-build)
	reads last_boot_info "$INTACT other build: 0102030405060708090a0b0c0d0e0f1011121314"
	counts 1 ' sync-.*: 0xffffffff[0-9a-f]{8} <-0xffffffff[0-9a-f]{8}$'
	has ' renamed-.*: subject_leaf <-run_leaf$'
	counts 1 ': task_rename: pid=0x[0-9a-f]+ \([0-9]+\) oldcomm=writer newcomm=renamed '
	await_reset
	;;
version-1)
	reads last_boot_info "$INTACT other build: 303132333435363738393a3b3c3d3e3f40414243"
	same trace "$(grep -v '^# \|^#$\|buffer started' trace | tr -s ' ' | sed 's/^ //')" <<-'EOF'
	first-71 [000] ..... 5.000002: early_one <-0xffffffff81001234
	first-71 [000] d.h11 5.000003: 0xffffffff81000500 <-0xffffffff81000600
	first-71 [000] d..2. 5.000003: early_two <-early_one
	0) | /* tick: n=0xfffffffb (-5) tag=abc word=hi again=ho */
	0) | /* hello */
	0) | /* Unknown type 41 */
	0) | /* (the format was not kept) */
	first-71 [000] ..... 5.000008: [late].init+0x14 <-0xffffffff81001234
	<idle>-0 [001] .n... 6.000002: 0xffffffff81000900 <-0xffffffff81000a00
	CPU:0 [LOST 5 EVENTS]
	##### reboot ####
	0) | 0xffffffff9a000100() {
	0) 1.000 us | 0xffffffff9a000200();
	0) 3.000 us | }
	0) 1.000 us | 0xffffffff9a000300();
	second-9 [000] ..... 1.000007: 0xffff888000001000 <-0xffffffff9a000400
	second-9 [000] ..... 1.000008: 0xffffffff9a000500(0x80000000, 0x0, 0xfffffffffffffffe, 0x7ffd5c2e1b40, 0x0, 0x0) <-0xffffffff9a000400
	EOF
	await_reset
	;;
random)
	reads last_boot_info "$INTACT"
	counts 0 '^[^#]'
	put trace_marker works
	counts 1 ': works$'
	;;
*)
	fail "no such step"
esac
