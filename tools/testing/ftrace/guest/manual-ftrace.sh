# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# The examples of ftrace.rst.
# flavours: default
# cpus: 1
# not-on: arm64 arm
. "$FILES/manual.sh"

{ cd / && umount /sys/kernel/tracing; } || fail "cannot unmount"
typed ftrace/tracing-with-ftrace

dialogue ftrace/tracing-with-ftrace-2
dialogue ftrace/see-which-functions-run
dialogue ftrace/see-what-calls-what-and-how-long-it-takes

# This kernel has no BTF. manual-btf has the names.
script ftrace/see-arguments-and-results
has ' dd-.*: ksys_write\(0x1, 0x[0-9a-f]+, 0x309, .*\) <-do_syscall_64$' /tmp/said

# With an address of this kernel's.
typed ftrace/choose-functions 1
sed -i "s/0xffff[0-9a-f]*/0x$(tail -n 1 /tmp/said | cut -d' ' -f1)/" "$FILES/examples/ftrace/choose-functions"
dialogue ftrace/choose-functions

script ftrace/by-name
/bin/ls / > /dev/null
/bin/mount > /dev/null
put tracing_on 0
has '^ +mount-'
lacks '^ +ls-'

script ftrace/by-pid-and-cpu
has '^ +ls-.* iterate_dir <-'
lacks "^ +[a-z]+-$$ "

script ftrace/act-when-a-function-is-called
mkdir /tmp/1 /tmp/2 /tmp/3 /tmp/4 /tmp/5 /tmp/6
counts 5 '^ => vfs_mkdir$'
lacks traceoff set_ftrace_filter

dialogue ftrace/see-what-is-set-and-start-over

mkdir instances/net
define 'p:open do_sys_openat2'
put instances/net/events/kprobes/open/enable 1
refuses EBUSY reset 1
cat error_log > /tmp/said
shows ftrace/see-what-is-set-and-start-over-2
rmdir instances/net

script ftrace/put-your-own-lines-in-the-trace
has 'tracing_mark_write: test 3 begins$'

dialogue ftrace/count-calls-and-add-up-their-time '^  vfs_'
has '^  vfs_[a-z_]+ +[0-9]+( +[0-9.]+ us){3}' /tmp/said

dialogue ftrace/find-the-deepest-stack '^  [0-9]\)'
has '^  1\) +[0-9]+ +[0-9]+   [a-z_].*\+0x[0-9a-f]+/0x[0-9a-f]+$' /tmp/said
