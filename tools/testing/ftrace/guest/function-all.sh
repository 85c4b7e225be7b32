#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# With no filter every function is hooked, and none once the tracer stops.
# flavours: default debug distro
. "$FILES/lib.sh"

for tracer in nop function function_graph; do
	has "(^| )$tracer( |\$)" available_tracers
done
reads current_tracer nop
reads tracing_on 1
reads enabled_functions ''
has 'set_ftrace_filter' README

available=$(count . available_filter_functions)
at_least "available functions" "$available" 10000
between dyn_ftrace_total_info "$(awk '{ print $1; exit }' dyn_ftrace_total_info)" \
	"$available" $((available * 2))

put tracing_on 0
put current_tracer function
reads current_tracer function
is "hooked functions" "$(count ' \(1\)' enabled_functions)" "$available"
pin 0
put set_ftrace_pid $$
put tracing_on 1
read -r _ < /proc/version
put tracing_on 0
counts 1 ': version_proc_show <-seq_read_iter$'
has ': vfs_read <-ksys_read$'

put current_tracer nop
reads enabled_functions ''
counts 0 '^[^#]'
