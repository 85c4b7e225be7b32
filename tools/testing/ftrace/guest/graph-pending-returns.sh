#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# A task asleep in a hooked call comes back safely, whatever became of the tracer.
# leak-scan: yes
. "$FILES/lib.sh"

asleep() {
	grep -q msleep "/proc/$1/wchan"
}

sleeper() {
	sh -c 'trap "exit 0" USR1; echo sleep 100000 > /proc/subject' &
	pid=$!
	eventually asleep $pid
}

wake() {
	kill -USR1 $pid
	wait $pid || fail "the sleeper ended with status $?"
}

load subject
pin 0
put set_ftrace_filter subject_sleep proc_reg_write
put current_tracer function_graph

# A return makes sense without its call.
sleeper
put trace
wake
same "after clearing" "$(graph)" <<'EOF'
  } /* subject_sleep */
} /* proc_reg_write */
EOF

sleeper
put current_tracer nop
wake
counts 0 '^[^#]'

mkdir instances/gone
put instances/gone/set_ftrace_filter subject_sleep
put instances/gone/current_tracer function_graph
sleeper
rmdir instances/gone || fail "cannot remove the instance"
mkdir instances/new
trace_tree function_graph instances/new
wake
counts 0 '^[^#]' instances/new/trace
