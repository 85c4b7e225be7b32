# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# hwlat's files, and where it samples in each mode, as the mask changes and CPUs come and go.
# append: ftrace=hwlat
# leak-scan: yes
. "$FILES/lib.sh"

H=hwlat_detector
CPU1=/sys/devices/system/cpu/cpu1/online

threads() {
	cat /proc/[0-9]*/comm 2> /dev/null | grep '^hwlatd' | sort | words
}

has_threads() {
	[ "$(threads)" = "$1" ]
}

# reporters [FILE]: each "task@cpu" that has a record.
reporters() {
	sed -nE 's/^ *(hwlatd[/0-9]*)-[0-9]+ +\[00([0-9])\].*/\1@\2/p' "${1:-trace}" | sort -u | words
}

has_enough() {
	[ "$(count '^ *hwlatd')" -ge 6 ] && [ "$(reporters | wc -w)" -ge "$1" ]
}

# reported_by TASK@CPU...: those and no others, once a report that was under way is in.
reported_by() {
	put trace
	eventually has_enough 1
	put trace
	eventually has_enough $#
	is "who reported" "$(reporters)" "$*"
}

pin 0
reads current_tracer hwlat
is "threads from boot" "$(threads)" hwlatd
reads tracing_thresh 10
put current_tracer nop
eventually has_threads ''
reads tracing_thresh 0

reads $H/width 500000
reads $H/window 1000000
reads $H/mode 'none [round-robin] per-cpu'
refuses EINVAL $H/width 1000001
has 'width: error: The width cannot be more than the window' error_log
refuses EINVAL $H/window 499999
refuses EINVAL $H/window 18446744073709552
refuses EINVAL $H/width soon
refuses EINVAL $H/mode sideways
has 'mode: error: No such mode' error_log
refuses EINVAL $H/mode none per-cpu
is "settings after refusals" "$(cat $H/width $H/window $H/mode | words)" \
	'500000 1000000 none [round-robin] per-cpu'
put $H/mode '[none] round-robin per-cpu'
reads $H/mode '[none] round-robin per-cpu'
put $H/mode round-robin

# Any virtual CPU loses a microsecond now and then. A new window counts at once.
put $H/width 5000
put $H/window 3600000000
put current_tracer hwlat
put tracing_thresh 1
put $H/window 15000
reported_by hwlatd@0 hwlatd@1

put tracing_cpumask 2
reported_by hwlatd@1
put $H/mode none
reported_by hwlatd@1
put tracing_cpumask 1
reported_by hwlatd@0

put $H/mode per-cpu
eventually has_threads 'hwlatd/0 hwlatd/1'
reported_by hwlatd/0@0
put tracing_cpumask 3
reported_by hwlatd/0@0 hwlatd/1@1
put $CPU1 0
reported_by hwlatd/0@0
put $CPU1 1
reported_by hwlatd/0@0 hwlatd/1@1

put $H/mode round-robin
put $CPU1 0
reported_by hwlatd@0
put $CPU1 1
reported_by hwlatd@0 hwlatd@1

# The threshold goes back as the tracer stops, and returns with it. A CPU that comes later gets a thread.
put current_tracer nop
reads tracing_thresh 0
put $CPU1 0
put $H/mode per-cpu
put current_tracer hwlat
reads tracing_thresh 1
put $CPU1 1
eventually has_enough 2
put tracing_on 0

# Taking a CPU down waits for its sample, and CPU 0 is here, so the trace is now at rest.
put $CPU1 0
cat trace > /tmp/trace
lines=$(count '^[^#]' /tmp/trace)
counts "$lines" '\] d.{4} +[0-9.]+: #[0-9 ]{5} inner/outer\(us\): [ 0-9]{3,}[0-9]/[0-9][0-9 ]{4,} ts:[0-9]+\.[0-9]{9} count:[1-9][0-9]*( nmi-.*)?$' /tmp/trace
is "the numbers of the reports" "$(bodies /tmp/trace | tr -d '#' | cut -d' ' -f1 | sort -n | words)" \
	"$(seq "$lines" | words)"
reads tracing_max_latency "$(sed -nE 's/.*\(us\): +([0-9]+)\/([0-9]+) .*/\1\n\2/p' /tmp/trace | sort -n | tail -n 1)"
put options/raw 1
is "the first report as numbers" "$(records | head -n 1 | cut -d' ' -f4-)" \
	"$(bodies /tmp/trace | sed -nE '1s/^#([0-9]+) .*: +([0-9]+)\/([0-9]+) +ts:([0-9]+)\.([0-9]+) .*/\2 \3 \4 \5 \1/p')"
put options/raw 0
put $CPU1 1

# A tracer that is refused costs the one that runs nothing. No delay reaches this maximum.
keeps_maximum() {
	put "$1/tracing_max_latency" 1000000000
	refuses EBUSY "$1/current_tracer" "$2"
	reads "$1/tracing_max_latency" 1000000000
}
put events/sched/sched_process_fork/trigger snapshot
keeps_maximum . wakeup_dl
put events/sched/sched_process_fork/trigger '!snapshot'

# One instance at a time, and removing it ends the threads.
mkdir instances/other
put instances/other/current_tracer wakeup_dl
keeps_maximum instances/other hwlat
put instances/other/current_tracer nop
put current_tracer nop
put instances/other/tracing_cpumask 2
put instances/other/current_tracer hwlat
eventually grep -q inner/outer instances/other/trace
is "who reported in the instance" "$(reporters instances/other/trace)" hwlatd/1@1
at_least "its maximum" "$(cat instances/other/tracing_max_latency)" 1
rmdir instances/other || fail "cannot remove the instance"
eventually has_threads ''

# Breakpoints pass through its NMI hooks, so no kprobe may stand there.
counts 2 'ftrace_nmi_(enter|exit)$' /sys/kernel/debug/kprobes/blacklist
