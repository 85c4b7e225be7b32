#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# The options raw, hex and bin show the same numbers as the text does.
. "$FILES/lib.sh"

load subject
pin 1
put trace_clock counter
put set_ftrace_filter subject_leaf
put current_tracer function
run leaf

put trace_options sym-addr
records | tr -d '<>:' > /tmp/line
read -r _ _ _ time _ ip _ parent < /tmp/line
put trace_options nosym-addr
has "^$ip subject_leaf " available_filter_functions_addrs

put trace_options raw
is raw "$(records)" "$$ 1 $time $ip $parent"
put trace_options noraw

put trace_options hex
is hex "$(records | words)" "$(printf '%08x 00000001 %016x' $$ "$time") $ip $parent"
put trace_options nohex

put trace_options bin
tail -c $((16 + 2 * LONG)) trace > /tmp/binary
is "bin, pid and CPU" "$(od -An -N8 -tu4 /tmp/binary | words)" "$$ 1"
is "bin, the time" "$(od -An -j8 -N8 -tx8 /tmp/binary | words)" "$(printf %016x "$time")"
is "bin, the rest" "$(od -An -j16 "-tx$LONG" /tmp/binary | words)" "$ip $parent"
