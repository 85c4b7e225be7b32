#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# With traceoff_on_warning, the trace ends where the kernel warned.
# append: traceoff_on_warning
# warns: yes
# console: WARNING: .* subject_bottom
. "$FILES/lib.sh"

load subject
put set_ftrace_filter subject_leaf subject_bottom
put current_tracer function

reads /proc/sys/kernel/traceoff_on_warning 1
run warn
reads tracing_on 0
run leaf
is "calls" "$(called)" subject_bottom

put /proc/sys/kernel/traceoff_on_warning 0
put tracing_on 1
put trace
run warn
reads tracing_on 1
run leaf
is "calls" "$(called)" 'subject_bottom subject_leaf'
