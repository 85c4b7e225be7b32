#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# shellcheck disable=SC2016 # variables of histograms
# Histograms come, are cleared, read and go while their events fire on both CPUs.
. "$FILES/lib.sh"

start=events/sched/sched_waking
end=events/sched/sched_switch
made=events/synthetic/waited

for cpu in 1 2; do
	taskset $cpu sh -c 'while [ ! -e /tmp/stop ]; do /bin/true; done' &
done

has_entries() {
	grep -q '^{' "$1/hist"
}

for round in 1 2 3 4 5 6; do
	place=instances/$round
	mkdir $place
	put synthetic_events 'waited u64 usecs; char who[]; int prio; long stack[]'
	put $place/$start/trigger hist:keys=pid:t=common_timestamp.usecs,s=common_stacktrace
	put $place/$end/trigger 'hist:keys=next_pid:d=common_timestamp.usecs-$t:onmax($d).save(prev_comm):onmatch(sched.sched_waking).waited($d,next_comm,prio,$s)'
	put $made/trigger hist:keys=who,usecs.log2,stack.stacktrace
	put $place/set_event synthetic:waited
	eventually has_entries $made
	has ' waited: usecs=[0-9]+ who=[^ ]+ prio=[0-9]+ stack=STACK:$' $place/trace

	add $place/$start/trigger hist:keys=pid:t=common_timestamp.usecs,s=common_stacktrace:clear
	add $made/trigger hist:keys=who,usecs.log2,stack.stacktrace:clear
	is "hits that are in no entry" "$(awk '/hitcount: / { sum += $NF }
		/Hits:/ { print $2 - sum }' $made/hist)" 0

	# By hand, or with the instance.
	if [ $((round % 2)) = 1 ]; then
		put $place/$end/trigger
		put $place/$start/trigger
		reads $place/$start/enable 0
	fi
	rmdir $place || fail "cannot remove $place"
	put $made/trigger
	put synthetic_events
done
touch /tmp/stop
wait
