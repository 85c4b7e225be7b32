# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# What irqsoff and wakeup, with function-trace on, add to the delays of modules/staller.c.
# Runs in a guest of the latency flavour, and prints "name value" lines as costs/ does.
# A row is left out unless the tracer's report shows every call of the delay.
values=/sys/module/staller/parameters

# least COMMAND FILE MAX: the least that FILE holds after a delay; a timer tick adds to some.
least() {
	least=
	for _ in 1 2 3 4 5 6 7 8; do
		echo "$3" > tracing_max_latency
		echo 1 > tracing_on
		echo "$1" 0 > /proc/staller
		echo 0 > tracing_on
		read -r value < "$2"
		[ "$least" ] && [ "$least" -le "$value" ] || least=$value
	done
}

# measure TRACER COMMAND
measure() {
	echo nop > current_tracer
	echo 10 > $values/steps
	least "$2" $values/outer_ns 0
	short=$least
	echo 1000 > $values/steps
	least "$2" $values/outer_ns 0
	outer=$least
	least "$2" $values/inner_ns 0
	inner=$least

	echo "$1" > current_tracer
	least "$2" tracing_max_latency 0
	[ "$(grep -c 'staller_step <-' trace)" = 1000 ] || return
	echo "$1.reported $((least * 1000 - inner))"

	# As for nearly every delay, there has been a worse one.
	least "$2" $values/outer_ns 1000000
	echo "$1.real $((least - outer))"
	echo 10 > $values/steps
	least "$2" $values/outer_ns 1000000
	echo "$1.real_short $((least - short))"
}

insmod "$FILES/staller.ko" || exit
measure irqsoff irqs
measure wakeup hold
exit 0
