# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# hwlat reports a pause of the whole machine at its size and time, and owns up to an NMI.
#
# Either may fall between two samples, and a busy host makes a pause longer than was
# meant. So each is tried until it is seen as it should be.
. "$FILES/lib.sh"

# gaps: the longer of each report's two, its date in whole seconds, and what follows that.
gaps() {
	sed -nE 's/.*\(us\): +([0-9]+)\/([0-9]+) +ts:([0-9]+)\.[0-9]+/\1 \2 \3/p' trace |
		awk '{ $2 = $1 > $2 ? $1 : $2; $1 = ""; print }'
}

# soon COMMAND...: within the time that a few samples take.
soon() {
	for _ in 1 2 3 4 5; do
		"$@" && return
		sleep 0.1
	done
	return 1
}

# tried COMMAND: succeeds in one of 30 attempts, each on an empty trace.
tried() {
	for _ in $(seq 30); do
		put trace
		put tracing_max_latency 0
		"$1" && return
		records
	done
	fail "never came true: $1"
}

finds_pause() {
	before=$(date +%s)
	echo "pause me"
	read -r paused <&5
	soon grep -q inner/outer trace || return
	gaps > /tmp/gaps
	read -r gap date rest < /tmp/gaps
	echo "paused for $paused us, and found $gap"
	[ "$gap" -ge $((paused * 95 / 100)) ] && [ "$gap" -le $((paused * 120 / 100)) ] &&
		[ "$rest" = count:1 ] && [ "$(cat tracing_max_latency)" = "$gap" ] &&
		[ "$date" -ge "$before" ] && [ $((date + gap / 1000000)) -le "$(date +%s)" ]
}

# SysRq-l sends one NMI to each other CPU. A sample that stalls may get that of two attempts.
finds_nmi() {
	put /proc/sysrq-trigger l
	soon grep -q 'nmi-count:1$' trace
}

exec 5< /dev/console
pin 0
put tracing_cpumask 2
put hwlat_detector/width 100000
put hwlat_detector/window 100000
put tracing_thresh 600000
put current_tracer hwlat

tried finds_pause
has '^ +hwlatd-[0-9]+ +\[001\] d'
records
echo "no more"

# The other guests have no NMI.
on x86_64 || exit 0
put tracing_thresh 1
tried finds_nmi
gaps | grep 'nmi-count:1$' > /tmp/gaps
read -r gap _ _ total _ < /tmp/gaps
between "the NMI's part of the gap" "${total#nmi-total:}" 1 "$gap"
