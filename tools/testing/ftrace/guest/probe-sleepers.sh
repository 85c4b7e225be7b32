#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# A return probe misses no return, however many tasks sleep in the function, unless it has a limit.
. "$FILES/lib.sh"

all_asleep() {
	[ "$(count ' in:')" = 40 ]
}

load subject
define 'p:in subject_sleep' 'r:out subject_sleep' 'r8:few subject_sleep'
put events/kprobes/enable 1
for _ in $(seq 40); do
	echo sleep 100000 > /proc/subject &
	sleepers="$sleepers $!"
done
eventually all_asleep
# shellcheck disable=SC2086 # a list
kill $sleepers
wait
counts 40 ' out:'
counts 8 ' few:'
reads kprobe_profile 'in 40 0 out 40 0 few 8 32'
