#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# With BTF, arguments and results have their names and types, and never another function's.
# flavours: distro
# timeout: 300
. "$FILES/lib.sh"

PLAIN='\((0x[0-9a-f]+, ){5}0x[0-9a-f]+\)'

pin 0
load subject
put set_ftrace_filter ksys_write
put options/func-args 1
put current_tracer function
dd if=/dev/zero of=/dev/null bs=777 count=1 status=none
counts 1 ': ksys_write\(fd=1, buf=0x[0-9a-f]+, count=777\) <-'

# One module was there before the option was set, and one is still loading.
put set_ftrace_filter namesake ':mod:typed'
put trace
load typed
counts 1 ': namesake\(mine=10\) <-'
put set_ftrace_filter 'typed_*' namesake
put trace
put /proc/typed calls
run namesake 3
same func-args "$(bodies | sed 's/ <-.*//')" <<'EOF'
typed_numbers(minus=-2, byte=1, yes=true, count=777, mask=0x10000000000, pointer=0x7ffd5c2e1b40)
typed_nothing()
typed_structs(small={0xfffe0001}, pair={0xfffffffffffffff7, 0x50}, last=8, ...)
typed_spill(a=1, b=2, c=3, d=4, e=5, ...)
typed_varying(format=0x60, ...)
namesake(mine=9)
namesake(unused=3)
EOF

dmesg -c > /dev/null
run dump 1
dmesg > /tmp/log
counts 1 ': typed_spill\(a=1, b=2, c=3, d=4, e=5, \.\.\.\) <-' /tmp/log

# What is loaded under the same name need not have the same types.
unload typed
counts 5 ": typed_[a-z]+$PLAIN"
load typed
counts 5 ": typed_[a-z]+$PLAIN"
counts 1 'namesake\(unused=3\)'

put set_ftrace_filter typed_numbers typed_nothing typed_structs typed_varying subject_fail
put options/funcgraph-retval 1
put current_tracer function_graph
put /proc/typed calls
run tree
same funcgraph-retval "$(graph)" <<'EOF'
typed_numbers(); /* = -2 */
typed_nothing();
typed_structs(); /* = 0xfffffffe */
typed_varying(); /* = -100 */
subject_fail(); /* = -5 */
EOF
put options/funcgraph-retval-hex 1
is funcgraph-retval-hex "$(graph | sed -n 's/.*= \(.*\) .*/\1/p' | words)" \
	'0xfffffffe 0xfffffffe 0x9c 0xfffffffffffffffb'

put set_ftrace_filter subject_hardirq subject_leaf
put options/funcgraph-args 1
put trace
run hardirq
same funcgraph-args "$(graph | sed 's/work=0xffff[0-9a-f]*/work=/')" <<'EOF'
subject_hardirq(work=) {
  subject_leaf(value=0); /* = 0x1 */
}
EOF

# In the kernel no clone has names, and no function that shares its name, but most others do.
grep -v '\[' available_filter_functions | sort | uniq -d > /tmp/shared
put set_ftrace_filter "$(cat /tmp/shared)" '*.* *read* *open* *file*'
put current_tracer function
cat /proc/self/stat /proc/self/maps /proc/interrupts /proc/consoles /proc/misc > /dev/null
put tracing_on 0
bodies | awk -F '[(]' 'FILENAME != "-" { shared[$1]; next }
	{ print ($1 in shared ? "shared" : $1 ~ /\./ ? "clone" : "own"), $0 }' /tmp/shared - > /tmp/calls
has "^shared [a-z_0-9]+$PLAIN" /tmp/calls
has "^clone [a-z_0-9.]+$PLAIN" /tmp/calls
lacks '^(shared|clone) .*(=|\(\))' /tmp/calls
at_least "calls with names, in 100" $((100 * $(count '^own .*(=|\(\))' /tmp/calls) / $(count ^own /tmp/calls))) 80
