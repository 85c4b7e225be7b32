#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Each allocation fails in turn, as each file that can be written is changed and changed back
# under a running tracer. The old setting stays in force, with its records, and nothing leaks.
# flavours: debug
# append: trace_buf_size=16k
# leak-scan: yes
# timeout: 400
. "$FILES/lib.sh"
. "$FILES/controls.sh"
. "$FILES/starving.sh"

# So that a failure has something to spoil.
RECORD="echo 1 > reset; echo '$TREE teller_one' > set_ftrace_filter; echo function > current_tracer
	echo 1 > events/teller/pieces/enable"

shown_as() {
	known "$2" || return 0
	eval "$RECORD"
	default=$(cat "$2")
	case $2 in
	events/enable)
		# A thousand events, each of which allocates as the others do.
		put events/enable 0
		changes "$2" "$3" -s 173
		;;
	events/teller/enable | */trigger | set_event)
		changes "$2" "$3" -r . -u "$RECORD"
		;;
	*)
		changes "$2" "$3" -r .
		changes "$2" "$default" -r .
		;;
	esac
	put reset 1
}

acts_on() {
	known "$2" || return 0
	eval "$RECORD"
	if [ "$2" = free_buffer ]; then
		starve -w "$1" -r . -u "$RECORD" close "$2"
	elif [ "$1" = snapshot ]; then
		starve -r . -k snapshot -u "$RECORD" write "$2" "$3"
	else
		starve -w "$1" -r . -u "$RECORD" write "$2" "$3"
	fi
	put reset 1
}

holds_nothing() {
	known "$1" || return 0
	eval "$RECORD"
	starve -w current_tracer -r . -u : write "$1" "$2"
	put reset 1
}

options() {
	eval "$RECORD"
	put current_tracer function_graph
	for option in options/*; do
		known "$option"
		read -r on < "$option"
		# Some instance must have it, so the top one cannot just let go.
		[ "$option:$on" != options/trace_printk_dest:1 ] || continue
		changes "$option" $((!on)) -r .
		changes "$option" "$on" -r .
	done
	put reset 1
}

every_file
is_clean "afterwards"
