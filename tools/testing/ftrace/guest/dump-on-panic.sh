#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# A panic dumps the instances that ftrace_dump_on_oops names, and no others.
# Recording stops before the panic is reported.
# append: trace_instance=named trace_instance=unnamed ftrace_dump_on_oops=named
# dies: yes
# console: Kernel panic - not syncing: as the test asked
# console: tracing_mark_write: in the named instance
# console: us.: subject_bottom <-subject_middle
# console-not: us.: _printk <-
# console-not: in the other instance
# console-not: at the top
. "$FILES/lib.sh"

load subject
put instances/named/set_ftrace_filter subject_bottom _printk
put instances/named/current_tracer function
put instances/named/trace_marker in the named instance
put instances/unnamed/trace_marker in the other instance
put trace_marker at the top
run panic
fail "there was no panic"
