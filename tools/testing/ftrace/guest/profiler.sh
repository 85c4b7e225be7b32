#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# The profiler counts exactly, for each CPU, and adds up the time.
# leak-scan: yes
. "$FILES/lib.sh"

# column CPU FUNCTION NUMBER
column() {
	awk -v name="$2" -v n="$3" '$1 == name { print int($n) }' "trace_stat/function$1"
}

restart() {
	put function_profile_enabled 0
	put function_profile_enabled 1
}

load subject
pin 0
reads function_profile_enabled 0
put set_ftrace_filter vfs_write
echo 1 > function_profile_enabled
taskset 2 dd if=/dev/zero of=/dev/null bs=1 count=5000 status=none
put function_profile_enabled 0
is "writes on CPU 1" "$(column 1 vfs_write 2)" 5000

put set_ftrace_filter "$TREE" subject_wait subject_spin subject_sleep
restart
reads function_profile_enabled 1
run tree 1000
run hardirq 7
put function_profile_enabled 0
run tree
is hits "$(awk 'NR > 2 { print $1, $2 }' trace_stat/function0 | sort | words)" \
	'subject_fail 1000 subject_inner 1000 subject_leaf 2007 subject_outer 1000'
is "CPU 1 after a restart" "$(tail -n +3 trace_stat/function1)" ''
same heading "$(head -n 2 trace_stat/function0)" <<'EOF'
  Function                               Hit    Time            Avg             s^2
  --------                               ---    ----            ---             ---
EOF
has '^  subject_leaf {26}2007    [0-9. us]{12}    [0-9. us]{12}    [0-9]' trace_stat/function0
is "the first row" "$(awk 'NR == 3 { print $1 }' trace_stat/function0)" subject_outer

restart
run wait 100
run wait 100
run sleep 300
between "total time" "$(column 0 subject_wait 3)" 170000 2000000
between "twice the average, less the total" \
	$((2 * $(column 0 subject_wait 5) - $(column 0 subject_wait 3))) -2 2
between "time asleep" "$(column 0 subject_sleep 3)" 250000 2000000

# The graph tracer runs beside it.
put current_tracer function_graph
put options/graph-time 0
put options/sleep-time 0
restart
run wait 400
run sleep 400
between "time without callees" "$(column 0 subject_wait 3)" 0 200000
between "the callee's time" "$(column 0 subject_spin 3)" 350000 3000000
between "time without sleep" "$(column 0 subject_sleep 3)" 0 200000
counts 1 'subject_spin'
