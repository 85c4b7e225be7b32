#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# trace_options and options/ are two views of the same switches.
. "$FILES/lib.sh"

for option in print-parent annotate context-info overwrite irq-info markers trace_printk record-cmd; do
	reads options/$option 1
done
for option in sym-offset sym-addr verbose raw hex bin block printk-msg-only latency-format \
	record-tgid disable_on_free pause-on-trace function-fork func_stack_trace; do
	reads options/$option 0
done

put set_ftrace_filter vfs_read
for tracer in function function_graph; do
	put current_tracer $tracer
	cat trace_options > /tmp/options
	while read -r word; do
		option=${word#no}
		[ "$option" != trace_printk_dest ] || continue
		[ "$option:$ARCH" != userstacktrace:arm ] || continue
		case $option in
		"$word") was=1 other=no$option ;;
		*) was=0 other=$option ;;
		esac
		read -r value < "options/$option"
		is "options/$option" "$value" "$was"
		put trace_options "$other"
		read -r value < "options/$option"
		is "options/$option after '$other'" "$value" $((!was))
		put "options/$option" "$was"
	done < /tmp/options
	is "options restored" "$(cat trace_options)" "$(cat /tmp/options)"
done

# A tracer's own are listed only while it runs.
for option in cpu overhead duration irqs; do
	has "^funcgraph-$option\$" trace_options
done
has '^sleep-time$' trace_options
has '^graph-time$' trace_options
lacks func_stack_trace trace_options
put current_tracer function
has '^nofunc_stack_trace$' trace_options
lacks funcgraph trace_options

refuses EINVAL trace_options no-such-option
refuses EINVAL options/raw 2
reads options/raw 0
