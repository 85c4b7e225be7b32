#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Each member of the trace_printk() family, also after its module has gone.
. "$FILES/lib.sh"

check() {
	same "$1" "$(bodies | sed 's/^[^ ]*: //')" <<'EOF'
constant
puts 100%d
plain at run time
format at run time 1 one
list 2 two
constant list 3 three
numbers -1 4294967295 -9223372036854775808 0x123456789abcdef c -2 -3 4 100%
widths [    1] [2    ] [00003] [   4] [ab]
pointers schedule 00:11:22:33:44:55
copied before
EOF
}

load speaker
pin 0
put /proc/speaker family
check messages
counts 8 ': speaker_family: '
has '^0x[0-9a-f]{8,16} : "copied %s\\n"$' printk_formats

unload speaker
load subject
check "messages of an unloaded module"

put trace
put options/trace_printk 0
run say
counts 0 '^[^#]'
put options/trace_printk 1

mkdir instances/log
put instances/log/options/trace_printk_dest 1
reads options/trace_printk_dest 0
run say 3
is "in the instance" "$(numbered said instances/log/trace)" 1-3
counts 0 '^[^#]'
put instances/log/options/trace_printk_dest 0
reads options/trace_printk_dest 1
run say 2
is "back at the top" "$(numbered said)" 1-2

put trace
run hardirq_say 100
counts 100 '\] d.h.. .*: subject_say: said [0-9]+$'
is "from an interrupt" "$(numbered said)" 1-100
